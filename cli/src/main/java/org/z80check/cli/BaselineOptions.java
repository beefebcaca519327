package org.z80check.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.z80check.workflow.compare.Baselines;
import picocli.CommandLine.Option;

/** The flags that save routines' sizes and worst cycles, and that hold routines to saved ones. */
final class BaselineOptions {
    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Fails a routine that is larger, or slower at worst, than in this file.")
    private @Nullable Path against;

    @Option(
            names = "--save-baseline",
            paramLabel = "FILE",
            description = "Saves each routine's size and exact worst cycles, unless one fails.")
    private @Nullable Path saveTo;

    Baselines baselines() {
        return new Baselines(Optional.ofNullable(against), Optional.ofNullable(saveTo));
    }
}
