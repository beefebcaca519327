package org.z80check.fuzz.jazzer;

import com.code_intelligence.jazzer.Jazzer;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.text.InputException;
import org.z80check.spec.binding.Binding;

/**
 * A child JVM's life, and Jazzer's target. Jazzer runs one campaign in a JVM and never returns, so this ends the JVM.
 * Orders come on standard input, where one more byte says to stop, and where the end says that the parent has died.
 */
public final class Worker {
    static final String FINISHED = "z80check-finished";

    private static final Duration GRACE = Duration.ofSeconds(2);

    private static @Nullable Stint stint;
    private static volatile boolean stopping;

    private Worker() {}

    /** {@code binder} makes the parent's binding again, from the words that select it. */
    public static void serve(String folder, Function<ImmutableList<String>, Binding> binder)
            throws IOException, InterruptedException {
        Workspace workspace = new Workspace(Path.of(folder));
        Orders orders;
        try {
            orders = Orders.read(new DataInputStream(System.in));
        } catch (EOFException e) {
            workspace.close();
            return;
        }
        Thread watcher = new Thread(() -> watchParent(workspace), "parent");
        watcher.setDaemon(true);
        watcher.start();
        stint = new Stint(
                binder.apply(orders.words()), orders, new JazzerFeedback(), workspace::addInput, Worker::send);
        Jazzer.main(new String[] {
            "--target_class=" + Worker.class.getName(),
            "--nohooks",
            // To libFuzzer, the seed 0 means a random one.
            "-seed=" + ((orders.seed() >>> 33) | 1),
            "-max_len=" + stint.inputLength(),
            // Reloading goes by the clock, so a run that should repeat does without.
            "-reload=" + (orders.repeatable() ? 0 : 1),
            "-reduce_inputs=0",
            "-timeout=0",
            "-rss_limit_mb=0",
            "-verbosity=0",
            "-artifact_prefix=" + workspace.scratch() + File.separator,
            workspace.inputs().toString(),
            workspace.seeds().toString()
        });
    }

    public static void fuzzerTestOneInput(byte[] input) {
        Stint current = Objects.requireNonNull(stint);
        try {
            if (current.run(input) && !stopping) {
                return;
            }
            current.report();
        } catch (InputException e) {
            send(WorkerReport.of(e));
        } catch (RuntimeException | Error e) {
            e.printStackTrace(System.err);
            end(1);
        }
        end(0);
    }

    private static void send(WorkerReport report) {
        System.out.println(report.line());
        System.out.flush();
    }

    private static void watchParent(Workspace workspace) {
        try {
            if (System.in.read() >= 0) {
                stopping = true;
                Thread.sleep(GRACE.toMillis());
                end(0);
            }
        } catch (IOException | InterruptedException e) {
            System.err.println("lost touch with the parent: " + e);
        }
        workspace.close();
        end(1);
    }

    /** libFuzzer takes any exit for a crash and sets its own status, so a good end is told in words. */
    private static void end(int status) {
        if (status == 0) {
            System.out.println(FINISHED);
            System.out.flush();
        }
        Runtime.getRuntime().halt(status);
    }
}
