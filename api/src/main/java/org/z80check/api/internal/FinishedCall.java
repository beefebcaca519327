package org.z80check.api.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.api.Call;
import org.z80check.api.Fault;
import org.z80check.api.Inputs;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Pair;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Observer;
import org.z80check.kernel.diagnosis.Diagnosis;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Scalar;
import org.z80check.kernel.problem.Storage;
import org.z80check.kernel.run.Runner;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.PlacedField;
import org.z80check.spec.contract.Role;

/** A copy of what one case left behind. */
final class FinishedCall implements Call {

    private final Binding binding;
    private final Inputs inputs;
    private final long[] registers;
    private final long[] stored;
    private final long cycles;
    private final boolean returned;
    private final List<Fault> faults;

    /** The contract must admit the case. */
    FinishedCall(Binding binding, Runner runner, Case given) {
        this.binding = binding;
        inputs = NamedInputs.of(binding, given);
        runner.observe(given, Observer.NONE, null);
        registers = Arrays.copyOf(runner.slots(), Register.SLOTS);
        cycles = runner.machine().cycles();
        returned = runner.ending() == Ending.RETURNED;
        stored = binding.placedFields()
                .collectLong(placed -> placed.role() == Role.TABLE
                        ? 0
                        : read(runner, binding.bound(given.layout()).storage(placed)))
                .toArray();
        faults = List.copyOf(Diagnosis.of(runner, given)
                .collect(finding -> FindingFault.of(binding, finding))
                .castToList());
    }

    @Override
    public Inputs inputs() {
        return inputs;
    }

    @Override
    public long get(String name) {
        int index =
                binding.placedFields().detectIndex(placed -> placed.name().equals(name) && placed.role() != Role.TABLE);
        if (index < 0) {
            throw Errors.unknown(
                    "output, input or scratch variable",
                    name,
                    binding.placedFields().collect(PlacedField::name));
        }
        requireReturn();
        PlacedField placed = binding.placedFields().get(index);
        Expr value = placed.decode(Expr.of(stored[index]));
        return (placed.field().type() == Scalar.BOOL ? value.isTrue() : value).min();
    }

    @Override
    public int register(String name) {
        String label = name.toLowerCase(Locale.ROOT);
        ImmutableList<Register> own = binding.program().cpu().registers();
        List<Register> highFirst = Stream.of(Pair.values())
                .filter(pair -> pair.label().equals(label))
                .map(pair -> List.of(pair.high(), pair.low()))
                .findFirst()
                .orElseGet(() -> own.select(each -> each.label().equals(label)).castToList());
        if (highFirst.isEmpty() || !own.containsAllIterable(highFirst)) {
            throw Errors.unknown("register", name, own.collect(Register::label));
        }
        requireReturn();
        return highFirst.stream()
                .mapToInt(each -> (int) registers[each.slot()])
                .reduce(0, (high, low) -> high << 8 | low);
    }

    @Override
    public long cycles() {
        return cycles;
    }

    @Override
    public List<Fault> faults() {
        return faults;
    }

    @Override
    public String toString() {
        String contract = binding.contract().name();
        return binding.program().name() + (faults.isEmpty() ? " keeps" : " breaks") + " contract " + contract + " with "
                + inputs + faults.stream().map(fault -> "\n" + fault).collect(Collectors.joining());
    }

    private void requireReturn() {
        if (!returned) {
            throw new IllegalStateException(toString());
        }
    }

    private static long read(Runner runner, ImmutableList<Storage> lowFirst) {
        long value = 0;
        for (Storage storage : lowFirst.asReversed()) {
            value = value << 8
                    | (storage instanceof Storage.InRegister in
                            ? runner.slots()[in.register().slot()]
                            : runner.machine().load(((Storage.Cell) storage).address()));
        }
        return value;
    }
}
