package org.z80check.cli;

import java.util.concurrent.ThreadLocalRandom;
import org.z80check.base.Location;
import org.z80check.workflow.Workflows;
import org.z80check.workflow.job.Settings;
import picocli.CommandLine.Command;

@Command(name = "fuzz", description = "Runs coverage-guided cases on Jazzer, for --time or until Ctrl-C.")
final class FuzzCommand extends RunCommand {
    FuzzCommand() {
        super(Workflows.fuzz(FuzzWorker.class));
    }

    /** Runs on several machines, or on several nights, should differ. */
    @Override
    long defaultSeed() {
        return ThreadLocalRandom.current().nextLong(1, 1_000_000_000);
    }

    @Override
    void checkFlags(int routineCount, Settings settings) {
        if (settings.engine().isPresent()) {
            throw Location.of("--engine").error("`fuzz` runs on Jazzer", "Use `z80check check --engine`.");
        }
        if (routineCount > 1 && settings.isOpen()) {
            throw Location.of("--time")
                    .error(
                            "with no limit, only the first of " + routineCount + " routines would be fuzzed",
                            "Give a time for each, as in --time 10m, or name one routine.");
        }
    }

    @Override
    boolean runsTogether(Settings settings) {
        return false;
    }
}
