package org.z80check.cli;

import java.nio.file.Path;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.InputException;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.MixUps;
import org.z80check.workflow.starter.Starter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "init",
        description = "Writes a starter contract and z80check.toml for a routine, in the current folder.")
final class InitCommand extends Subcommand {

    @Parameters(paramLabel = "FILE", description = "A source file or an image.")
    private Path file = Path.of("");

    @Mixin
    private RoutineOptions options = new RoutineOptions();

    @Override
    public Integer call() {
        Job job = options.job(file);
        ImmutableList<Path> written;
        try {
            written = Starter.write(job, Path.of(""));
        } catch (InputException e) {
            throw MixUps.explain(job, e);
        }
        console()
                .print("Wrote " + written.makeString(" and ") + ".\nFinish " + written.get(0)
                        + ", then run `z80check check`.");
        return 0;
    }
}
