package org.z80check.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Work beside the calling thread. No thread here keeps the JVM alive. */
public final class Threads {
    public static final Executor POOL = Executors.newCachedThreadPool(Threads::daemon);

    private Threads() {}

    public static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "z80check");
        thread.setDaemon(true);
        return thread;
    }

    public static CompletableFuture<Void> start(Runnable work) {
        return CompletableFuture.runAsync(work, POOL);
    }

    /** Runs the same work on this thread and on others, and waits for them all. */
    public static void together(long count, Runnable work) {
        List<CompletableFuture<Void>> others =
                LongStream.range(1, count).mapToObj(i -> start(work)).toList();
        work.run();
        others.forEach(Threads::await);
    }

    /** Waits for work, and throws what it has thrown. */
    public static <T> T await(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw ExceptionUtils.<RuntimeException>asRuntimeException(e.getCause());
        }
    }

    /** Passes on a process's output. It ends, exceptionally, if the process is killed. */
    public static CompletableFuture<Void> readLines(InputStream stream, Consumer<String> lines) {
        return start(() ->
                new BufferedReader(new InputStreamReader(stream, UTF_8)).lines().forEach(lines));
    }
}
