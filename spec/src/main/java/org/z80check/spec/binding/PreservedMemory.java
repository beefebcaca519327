package org.z80check.spec.binding;

import java.util.Optional;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.Culprit;
import org.z80check.kernel.problem.Discrepancies;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Judgement;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;
import org.z80check.kernel.problem.RuleId;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Role;

/** The guarded bits of a cell are on return as they were on entry. Its finding tells of all the guards that have its subject. */
record PreservedMemory(
        ImmutableList<PlacedField> fields, Furnishing furnishing, EntryState entry, Ownership.Guard guard)
        implements Rule.OnReturn {
    @Override
    public RuleId id() {
        return new RuleId(FindingKind.CLOBBERED_MEMORY, guard.subject());
    }

    @Override
    public Expr broken(Judgement state) {
        Expr excused = changes(guard.cell()).map(state::onReturn).orElse(Expr.ZERO);
        return state.differs(guard.cell(), entry.value(guard.cell(), state).xor(excused), guard.mask());
    }

    @Override
    public Account explain(Replayed run) {
        ToIntFunction<Storage> now = cell -> run.machine().load(((Storage.Cell) cell).address())
                ^ changes(cell).map(bits -> run.machine().load(bits.address())).orElse(0);
        ToIntFunction<Ownership.Guard> changed =
                each -> (run.onEntry(each.cell()) ^ now.applyAsInt(each.cell())) & each.mask();
        ImmutableList<Ownership.Guard> broken = furnishing
                .ownership()
                .guards()
                .select(each -> each.subject().equals(guard.subject()) && changed.applyAsInt(each) != 0);
        Culprit culprit = run.atLastWrite(broken.collect(Ownership.Guard::cell));
        Optional<Storage.Cell> overwritten = broken.collect(Ownership.Guard::cell)
                .detectOptional(cell -> now.applyAsInt(cell) != run.machine().load(cell.address()));
        if (overwritten.isPresent()) {
            return lostUpdate(run, overwritten.get(), now.applyAsInt(overwritten.get()), culprit);
        }
        Discrepancies values = Discrepancies.NONE;
        for (PlacedField placed : fields.select(this::isGuardedInput)) {
            long before = run.machine().slots()[placed.entry().slot()];
            long after = placed.decode(furnishing.storage(placed).collect(cell -> Expr.of(now.applyAsInt(cell))))
                    .min();
            values = after == before ? values : values.with(placed.name(), before, after);
        }
        if (values.expected().notEmpty()) {
            return new Account(values.changes() + ", and is not in `clobbers`", culprit, values);
        }
        for (Storage.Cell cell : broken.collect(Ownership.Guard::cell)) {
            values = values.with(run.harness().listing().name(cell.address()), run.onEntry(cell), now.applyAsInt(cell));
        }
        Ownership.Guard first = broken.getFirst();
        boolean whole = first.mask() == 0xFF
                && fields.noneSatisfy(placed -> placed.clause().bits().isPresent()
                        && furnishing.storage(placed).contains(first.cell()));
        String whose = whole
                ? "belongs to " + guard.subject()
                : "bit " + Integer.numberOfTrailingZeros(changed.applyAsInt(first)) + " is not the routine's to change";
        return new Account("the byte at " + values.changes() + ", and " + whose, culprit, values);
    }

    /** The cell that has the bits which a handler has changed in another. */
    private Optional<Storage.Cell> changes(Storage cell) {
        return Optional.ofNullable(furnishing.excuses().get(((Storage.Cell) cell).address()))
                .map(excuse -> new Storage.Cell(excuse.changes()));
    }

    private boolean isGuardedInput(PlacedField placed) {
        return placed.role() == Role.INPUT
                && placed.variable().equals(guard.subject())
                && placed.inMemory()
                && !placed.field().clobbered();
    }

    /** {@code unexcused} is the cell's last value without the handler's changes. */
    private static Account lostUpdate(Replayed run, Storage.Cell cell, int unexcused, Culprit culprit) {
        String name = run.harness().listing().name(cell.address());
        int left = run.machine().load(cell.address());
        return new Account(
                "it writes over the handler's change to " + name,
                culprit,
                Discrepancies.NONE.with(name, run.onEntry(cell) ^ unexcused ^ left, left));
    }
}
