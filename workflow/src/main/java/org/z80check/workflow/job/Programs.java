package org.z80check.workflow.job;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.set.SetIterable;
import org.jspecify.annotations.Nullable;
import org.z80check.base.InputException;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.toolchain.ProgramLoader;

/** Reads each program once, for all the routines of a run. Threads share one. Whoever keeps it longer must tell it of each edit. */
public final class Programs {

    /** {@code reading} has no unsaved text. */
    private record Request(Path file, ReadOptions reading, ImmutableMap<String, Long> constants) {}

    private final Map<Request, Lazy> read = new ConcurrentHashMap<>();

    /** A thread waits only for the program that it wants. */
    private static final class Lazy {
        private volatile @Nullable Program program;
        private @Nullable InputException failure;

        synchronized Program get(Supplier<Program> load) {
            try {
                program = program != null || failure != null ? program : load.get();
            } catch (InputException e) {
                failure = e;
            }
            return Optional.ofNullable(program).orElseThrow(() -> requireNonNull(failure));
        }
    }

    Program get(Path file, ReadOptions reading, ImmutableMap<String, Long> constants) {
        return read.computeIfAbsent(new Request(file, saved(reading), constants), unused -> new Lazy())
                .get(() -> ProgramLoader.load(file, reading, constants));
    }

    /** A routine's program, for when its contract is unusable: as any contract has had it read, or else by itself. */
    public Program withoutContract(Job job) {
        ReadOptions wanted = saved(job.reading()).withCpu(Optional.empty());
        return read.entrySet().stream()
                .filter(each -> each.getKey().file().equals(job.file())
                        && each.getKey().reading().withCpu(Optional.empty()).equals(wanted)
                        && each.getKey()
                                .reading()
                                .cpu()
                                .equals(job.reading().cpu().or(each.getKey().reading()::cpu)))
                .flatMap(each -> Stream.ofNullable(each.getValue().program))
                .findFirst()
                .orElseGet(() -> get(job.file(), job.reading(), Maps.immutable.empty()));
    }

    /** Drops the programs that depend on any of these files, and what it knows of those that could not be read. */
    public void forget(SetIterable<Path> changed) {
        read.entrySet()
                .removeIf(each -> each.getValue().program == null
                        || ProgramFiles.of(
                                        each.getKey().file(),
                                        each.getKey().reading(),
                                        Optional.ofNullable(each.getValue().program))
                                .containsAnyIterable(changed));
    }

    public void keepOnly(Predicate<Program> isInUse) {
        read.values()
                .removeIf(lazy ->
                        Optional.ofNullable(lazy.program).filter(isInUse).isEmpty());
    }

    private static ReadOptions saved(ReadOptions reading) {
        Companions all = reading.companions();
        return reading.withCompanions(new Companions(all.sources(), all.includes(), all.defines()));
    }
}
