package org.z80check.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.jspecify.annotations.Nullable;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.workflow.job.Job;
import picocli.CommandLine.Option;

/** The flags that say how to read a file. */
final class ProgramOptions {
    @Option(
            names = "--cpu",
            paramLabel = "z80|z80n|sm83",
            description = "Default: what the contract or the file shows, or else z80.")
    private @Nullable Cpu cpu;

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description =
                    "wla, rgbds, sjasmplus, pasmo, sdas, z88dk, spasm, tniasm or glass. Default: what the source shows.")
    private @Nullable String dialect;

    @Option(
            names = "--symbols",
            paramLabel = "FILE",
            description = "An image's symbol file. Default: the one beside it.")
    private List<Path> symbols = new ArrayList<>();

    @Option(
            names = "--origin",
            paramLabel = "ADDRESS",
            converter = Converters.ToAddress.class,
            description = "Where a raw binary is loaded.")
    private @Nullable Integer origin;

    @Option(
            names = "--source",
            paramLabel = "FILE",
            description = "Another source to link in. With an image, one that its lines are taken from.")
    private List<Path> sources = new ArrayList<>();

    @Option(
            names = "--include",
            paramLabel = "DIR|FILE",
            description = "A folder to search for included files, or a file to read before each source.")
    private List<Path> includes = new ArrayList<>();

    @Option(
            names = "--define",
            paramLabel = "NAME[=VALUE]",
            description = "Defines a name, as the assembler's -D does.")
    private List<String> defines = new ArrayList<>();

    /** The flags win over what a project file says, and a later one over an earlier. */
    Job over(Job base) {
        return over(base, symbols.size() - 1);
    }

    /** For the first or the second of two builds, each of which has a {@code --symbols} of its own. */
    Job overOneOfTwo(Job base, int which) {
        if (!symbols.isEmpty() && symbols.size() != 2) {
            throw Location.of("--symbols")
                    .error(
                            "each of the two builds needs its own",
                            "Give it twice: `--symbols OLD.sym --symbols NEW.sym`.");
        }
        return over(base, which);
    }

    private Job over(Job base, int which) {
        return base.with(new ReadOptions(
                        Optional.ofNullable(cpu),
                        Optional.ofNullable(dialect),
                        symbols.isEmpty() ? Optional.empty() : Optional.of(symbols.get(which)),
                        origin == null ? OptionalInt.empty() : OptionalInt.of(origin),
                        new Companions(
                                Lists.immutable.withAll(sources),
                                Lists.immutable.withAll(includes),
                                Lists.immutable.withAll(defines)))
                .over(base.reading()));
    }
}
