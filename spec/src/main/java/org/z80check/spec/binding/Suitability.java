package org.z80check.spec.binding;

import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.base.Location;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.Boundaries;
import org.z80check.kernel.problem.Boundary;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Field;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;

/** Refuses a contract and a program that do not go together. */
final class Suitability {
    private Suitability() {}

    static void checkContract(Contract contract, Program program) {
        Cpu cpu = program.cpu();
        for (Declaration declaration : contract.declarations()) {
            for (Field field : declaration.fields()) {
                PlaceClause clause = field.ownClause().orElse(declaration.clause());
                Place place = clause.place().holderOrSelf();
                boolean exists = place instanceof Place.Registers registers
                        ? cpu.registers().containsAllIterable(registers.lowFirst())
                        : place instanceof Place.Flag flag
                                ? cpu.flags().contains(flag.flag())
                                : !(place instanceof Place.Port) || cpu.hasPorts();
                if (!exists) {
                    throw clause.error(
                            "`" + declaration.name() + "` cannot be " + clause.text() + " on the " + cpu.label(),
                            "Choose another place, or another --cpu.");
                }
            }
        }
        contract.machinery().ports().select(each -> !cpu.hasPorts()).each(each -> {
            throw each.error(
                    "the " + cpu.label() + " has no ports", "Its hardware registers are memory, as in `at $FF00`.");
        });
        contract.machinery()
                .video()
                .filter(each -> !program.platform().isGameBoy())
                .ifPresent(each -> {
                    throw each.error(
                            "`video` is the Game Boy's screen, but " + program.name() + " is for the " + cpu.label(),
                            "For a video chip behind ports, see `spacing`.");
                });
        ImmutableList<Boundary> boundaries = contract.model().boundaries();
        if (boundaries.size() > Boundaries.MOST_DECLARED) {
            Location excess = boundaries.get(Boundaries.MOST_DECLARED).location();
            throw excess.error("a contract may have at most " + Boundaries.MOST_DECLARED + " boundaries");
        }
    }

    static void checkEntries(Binding binding) {
        Program program = binding.program();
        Trial usual = binding.usual().harness().trial();

        Optional<Place.Absolute> setup = binding.contract().convention().setup();
        Stream.of(
                        setup,
                        Optional.of(binding.entry()),
                        binding.contract().machinery().handler())
                .flatMap(Optional::stream)
                .forEach(place -> {
                    int address = binding.usual().addresses().of(place);
                    String shown = Disassembler.hexWord(address);
                    MemoryMap memory = usual.memory();
                    if (usual.stubAt(address, memory.initialBank(address)) != null) {
                        throw place.error("a stub stands at " + shown + ", so the routine there would never run");
                    }
                    if (!memory.has(memory.canonical(address), MemoryMap.EXECUTABLE)
                            && !mayBeCopied(binding, place, address)) {
                        String name = place instanceof Place.Label label ? "`" + label.name() + "` at " : "";
                        String advice = program.isSource()
                                ? "No code follows it."
                                : "Check that the image is whole, that the symbols belong to it, and --origin.";
                        throw Location.of(program.name()).error(name + shown + " is outside the program", advice);
                    }
                });
    }

    /** A set-up routine may copy the routine or the handler to where it runs. */
    private static boolean mayBeCopied(Binding binding, Place.Absolute place, int address) {
        return binding.contract()
                        .convention()
                        .setup()
                        .filter(setup -> !setup.equals(place))
                        .isPresent()
                && new SetupRun(
                                binding.usual().harness().trial(),
                                binding.problem().slots())
                        .mayWrite(address);
    }
}
