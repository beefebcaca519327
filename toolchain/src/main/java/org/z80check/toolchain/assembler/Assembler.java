package org.z80check.toolchain.assembler;

import java.util.List;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.SourceFile;
import org.z80check.toolchain.dialect.Evidence;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.files.Sources;
import org.z80check.toolchain.link.AssembledProgram;
import org.z80check.toolchain.link.Definitions;
import org.z80check.toolchain.link.Section;
import org.z80check.toolchain.syntax.AsmBudget;

/** Assembles a program's sources, and links them. */
public final class Assembler {
    private Assembler() {}

    public static AssembledProgram assemble(String name, String text, AsmSettings settings) {
        AsmBudget budget = new AsmBudget();
        Sources sources = new Sources(name, text, settings.companions(), budget);
        boolean told = settings.dialect().isPresent() && settings.cpu().isPresent();
        Evidence evidence = new Evidence(told ? List.of() : sources.code());
        Cpu cpu = settings.cpu().orElseGet(() -> evidence.cpu(settings.dialect()));
        Grammar grammar = settings.dialect()
                .map(only -> new Grammar(Lists.immutable.of(only), true))
                .orElseGet(() -> evidence.grammar(cpu));
        AsmGuesses guesses = new AsmGuesses();
        return guesses.<Supplier<AssembledProgram>>settle(() -> read(new Pass(
                        cpu,
                        grammar,
                        sources,
                        budget.forAnotherPass(),
                        settings,
                        guesses,
                        Maps.mutable.empty(),
                        Lists.mutable.empty(),
                        Maps.mutable.empty(),
                        Lists.mutable.empty())))
                .get();
    }

    /** It gives what links the sources, which is only worth doing after the last pass. */
    private static Supplier<AssembledProgram> read(Pass pass) {
        ImmutableList<SourceFile> files = pass.sources().roots();
        // An assembler with no linker reads its files as one.
        ImmutableList<ImmutableList<SourceFile>> units = pass.grammar().any(Feature.LINKED)
                ? files.collect(Lists.immutable::of)
                : Lists.immutable.<ImmutableList<SourceFile>>of(files);
        ImmutableList<SourceReader> readers = units.collectWithIndex((unit, number) -> {
            SourceReader reader = new SourceReader(pass, number);
            reader.read(unit);
            return reader;
        });
        ImmutableList<Definitions.SourceNames> names = readers.collect(SourceReader::finish);
        return () -> program(pass, readers.getFirst().slots(), names);
    }

    private static AssembledProgram program(Pass pass, AsmSlots slots, ImmutableList<Definitions.SourceNames> names) {
        Sources sources = pass.sources();
        String name = sources.main().name();
        if (pass.setAside().notEmpty() && pass.sections().noneSatisfy(Section::hasOwnBytes)) {
            throw pass.setAside().getFirst();
        } else if (pass.sections().allSatisfy(section -> section.size() == 0)) {
            throw Location.of(name).error("there is no code in this file", "Name the file that holds the routine.");
        }
        sources.scripts().each(script -> LinkerScript.apply(script, pass.namedSections()));
        Platform platform = Platforms.of(pass.cpu(), pass.sections(), slots);
        return new AssembledProgram(
                new AssembledProgram.Provenance(
                        name,
                        pass.cpu(),
                        platform,
                        pass.grammar(),
                        sources.all(),
                        sources.binaries(),
                        sources.absent(),
                        pass.setAside().toImmutable()),
                pass.sections().toImmutable(),
                new Definitions(names, pass.grammar().all(Feature.NAMES_IGNORE_CASE)));
    }
}
