package org.z80check.fuzz.jazzer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.code_intelligence.jazzer.Jazzer;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.base.Threads;
import org.z80check.kernel.problem.CaseFormula;
import org.z80check.kernel.problem.Problem;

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

    /** {@code poser} makes the parent's problem again, from the words that select it. */
    public static void serve(String folder, Function<List<String>, Problem> poser, CaseFormula.Maker formulas)
            throws IOException, InterruptedException {
        Workspace workspace = new Workspace(Path.of(folder));
        BufferedReader parent = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Orders orders =
                Wire.parse(Objects.toString(parent.readLine()), Orders.class).orElse(null);
        if (orders == null) {
            workspace.close();
            return;
        }
        Threads.POOL.execute(() -> watchParent(parent, workspace));
        stint = new Stint(
                poser.apply(orders.words()), formulas, orders, new JazzerFeedback(), workspace::addInput, Worker::send);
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
        Wire.send(report, System.out);
    }

    private static void watchParent(BufferedReader parent, Workspace workspace) {
        try {
            if (parent.read() >= 0) {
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
