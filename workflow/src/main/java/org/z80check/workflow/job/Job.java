package org.z80check.workflow.job;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.z80check.base.InputException;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.program.Companions;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;
import org.z80check.toolchain.ProgramLoader;

/** A routine to check: where it is, and against what. */
public record Job(String name, Path file, ContractRequest contract, ReadOptions reading) {

    public static final String DEFAULT_CONTRACT = "collision";

    public static Job of(Path file) {
        return of(file, ContractRequest.of(DEFAULT_CONTRACT));
    }

    public static Job of(Path file, ContractRequest contract) {
        return new Job(file.toString(), file, contract, ReadOptions.NONE);
    }

    public Job with(String otherName, ContractRequest otherContract) {
        return new Job(otherName, file, otherContract, reading);
    }

    public Job with(ReadOptions other) {
        return new Job(name, file, contract, other);
    }

    public Job with(Companions other) {
        return with(reading.withCompanions(other));
    }

    public Binding bind() {
        return bind(new Programs());
    }

    /** The same, with the programs that other routines have read. */
    public Binding bind(Programs programs) {
        try {
            return bind(contract, programs);
        } catch (InputException e) {
            throw MixUps.explain(this, e);
        }
    }

    /** The program is read once, unless the contract offers it constants that are made of its own. */
    public Binding bind(ContractRequest request) {
        return bind(request, new Programs());
    }

    private Binding bind(ContractRequest request, Programs programs) {
        ContractLoader.ProgramReader reader = (cpu, constants) -> programs.get(file, reading(cpu), constants);
        Contract loaded = ContractLoader.load(request, reading.companions(), reader);
        return new Binding(
                loaded,
                reader.read(loaded.convention().cpu(), loaded.environment().constants()));
    }

    public Binding bind(Contract loaded) {
        return new Binding(
                loaded, load(loaded.convention().cpu(), loaded.environment().constants()));
    }

    public Program load(Optional<Cpu> statedCpu, ImmutableMap<String, Long> constants) {
        return ProgramLoader.load(file, reading(statedCpu), constants);
    }

    /** The job's own CPU wins over {@code statedCpu}. */
    private ReadOptions reading(Optional<Cpu> statedCpu) {
        return reading.withCpu(reading.cpu().or(() -> statedCpu));
    }

    /** The command-line words that select this routine and contract. */
    public ImmutableList<String> words() {
        MutableList<String> words = Lists.mutable.of(file.toString());
        BiConsumer<String, Object> flag =
                (flagName, value) -> words.with(flagName).add(value.toString());
        if (!contract.contract().equals(DEFAULT_CONTRACT)) {
            flag.accept("--contract", contract.contract());
        }
        contract.entry().ifPresent(value -> flag.accept("--entry", value));
        reading.forEachFlag((flagName, value) -> flag.accept("--" + flagName, value));
        contract.settings().each(value -> flag.accept("--set", value));
        contract.requirements().each(value -> flag.accept("--require", value));
        contract.places().each(value -> flag.accept("--place", value));
        if (contract.onePage()) {
            words.add("--one-page");
        }
        if (contract.packed()) {
            words.add("--packed");
        }
        return words.toImmutable();
    }

    /** What the archive calls it. No folder is named, since the archive moves between machines. */
    public String portableName() {
        return name.equals(file.toString())
                ? file.getFileName()
                        + contract.entry().map(entry -> " " + entry).orElse("")
                : name;
    }
}
