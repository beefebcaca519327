package org.z80check.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.z80check.workflow.job.Engine;
import org.z80check.workflow.job.Settings;
import picocli.CommandLine.Option;

/** The flags that say how hard to look, whatever the engine. */
final class SearchOptions {

    private static final int MOST_THREADS = 1024;

    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same cases.")
    private @Nullable Long seed;

    @Option(
            names = "--cases",
            paramLabel = "N",
            converter = Converters.ToCount.class,
            description = "How many cases to run.")
    private @Nullable Long cases;

    @Option(names = "--time", paramLabel = "30s", description = "How long to spend on each routine.")
    private @Nullable Duration time;

    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Converters.ToCount.class,
            description = "Default: one for each core.")
    private @Nullable Long threads;

    @Option(
            names = "--corpus",
            paramLabel = "DIR",
            description = "The archive of counterexamples. Default: counterexamples.")
    private @Nullable Path corpus;

    Settings settings(Console console, Optional<Engine> engine, long defaultSeed, Path defaultCorpus) {
        return new Settings(
                engine,
                seed == null ? defaultSeed : seed,
                cases == null ? OptionalLong.empty() : OptionalLong.of(cases),
                Optional.ofNullable(time),
                threads == null ? Runtime.getRuntime().availableProcessors() : (int) Math.min(MOST_THREADS, threads),
                Optional.of(corpus == null ? defaultCorpus : corpus),
                console.stop(),
                console::progress);
    }
}
