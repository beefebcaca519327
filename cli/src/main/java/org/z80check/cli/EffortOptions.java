package org.z80check.cli;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Location;
import org.z80check.workflow.job.Engine;
import org.z80check.workflow.job.Proving;
import org.z80check.workflow.job.Settings;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how hard to look. */
final class EffortOptions {

    @Option(
            names = "--engine",
            paramLabel = "NAME",
            description = "Runs only boundary, random, jqwik or exhaustive cases.")
    private @Nullable Engine engine;

    @Mixin
    private final SearchOptions search = new SearchOptions();

    @Option(names = "--no-proof", description = "Only runs cases.")
    private boolean noProof;

    @Option(names = "--no-cache", description = "Neither reuses nor keeps a project's proofs.")
    private boolean noCache;

    Settings settings(Console console, long defaultSeed, Path defaultCorpus, Optional<Path> cache) {
        if (noProof && engine == Engine.EXHAUSTIVE) {
            throw Location.of("--no-proof")
                    .error("`--engine exhaustive` is a way to prove", "Leave out one of the two.");
        }
        Settings settings = search.settings(console, Optional.ofNullable(engine), defaultSeed, defaultCorpus);
        Optional<Proving> cached =
                cache.filter(unused -> !noCache).map(folder -> new Proving.Cached(folder, settings.time()));
        return settings.with(noProof ? Proving.NEVER : cached.orElse(Proving.AFRESH));
    }
}
