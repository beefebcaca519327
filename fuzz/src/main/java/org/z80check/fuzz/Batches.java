package org.z80check.fuzz;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.kernel.run.Runner;
import org.z80check.kernel.run.Tally;

/** Runs numbered batches on several threads, and merges them in order, so that the thread count changes nothing. */
public final class Batches {
    /** The work of one batch, which must depend on its index alone. */
    public interface Work {
        void run(long index, Runner runner, Tally tally);

        /** Whether to drop the batches that follow those in the total. */
        default boolean isEnough(Tally total) {
            return false;
        }
    }

    /** A batch's tally, and what ended it early. */
    private record Done(Tally tally, @Nullable Throwable problem) {}

    private final Supplier<Runner> runners;
    private final int threads;
    private final Stop stop;
    private final Tally total;
    private final Runnable afterMerge;

    /** {@code afterMerge} may read {@code total}, since no other thread is changing it then. */
    public Batches(Supplier<Runner> runners, int threads, Stop stop, Tally total, Runnable afterMerge) {
        this.runners = runners;
        this.threads = threads;
        this.stop = stop;
        this.total = total;
        this.afterMerge = afterMerge;
    }

    /** Says whether all of them ran. The first always does. */
    public boolean run(long count, Work work) {
        Round round = new Round(count, work);
        Threads.together(Math.min(threads, count), round::work);
        return round.finish();
    }

    private final class Round {
        private final long count;
        private final Work work;
        private final AtomicLong next = new AtomicLong();
        private final Map<Long, Done> waiting = new HashMap<>();
        private long merged;
        private @Nullable Throwable problem;
        private volatile boolean broken;
        private volatile boolean enough;

        Round(long count, Work work) {
            this.count = count;
            this.work = work;
        }

        void work() {
            Runner runner = null;
            while (!broken && !enough && (next.get() == 0 || !stop.isDue())) {
                long index = next.getAndIncrement();
                if (index >= count) {
                    return;
                }
                Tally tally = new Tally();
                try {
                    runner = runner == null ? runners.get() : runner;
                    work.run(index, runner, tally);
                    merge(index, new Done(tally, null));
                } catch (AbandonedCaseException e) {
                    broken = true;
                    merge(index, new Done(tally, null));
                } catch (RuntimeException | Error e) {
                    broken = true;
                    merge(Math.max(index, mergedSoFar()), new Done(new Tally(), e));
                }
            }
        }

        private synchronized long mergedSoFar() {
            return merged;
        }

        private synchronized void merge(long index, Done done) {
            waiting.put(index, done);
            while (problem == null && !enough && waiting.containsKey(merged)) {
                Done ready = waiting.remove(merged++);
                total.absorb(ready.tally());
                problem = ready.problem();
                enough = work.isEnough(total);
            }
            if (!broken) {
                afterMerge.run();
            }
        }

        synchronized boolean finish() {
            if (problem instanceof RuntimeException exception) {
                throw exception;
            } else if (problem instanceof Error error) {
                throw error;
            }
            return merged == count && !broken;
        }
    }
}
