package org.z80check.spec.binding;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Model;
import org.z80check.spec.contract.Role;

/** The rules of a contract as IR: what must hold on return. */
public final class ContractRules {
    /** The model itself went wrong. It is judged like a rule, but reported as unusable input. */
    public static final RuleId MODEL_FAULT = new RuleId(FindingKind.WRONG_RESULT, "the model");

    public static final RuleId WRONG_SP = new RuleId(FindingKind.BAD_RETURN, "sp");
    public static final RuleId STACK_LIMIT = new RuleId(FindingKind.OVER_BUDGET, "stack");
    public static final RuleId CYCLE_LIMIT = new RuleId(FindingKind.OVER_BUDGET, "cycles");
    public static final RuleId SIZE_LIMIT = new RuleId(FindingKind.OVER_BUDGET, "size");

    private static final Set<Register> INTERNAL = EnumSet.of(Register.R, Register.WZ, Register.Q);

    private final BlockBuilder code = new BlockBuilder();
    private final Map<RuleId, MutableList<Expr>> broken = new LinkedHashMap<>();

    private final Map<Storage, Expr> onReturn = new HashMap<>();
    private final Slots slots;

    ContractRules(
            Contract contract,
            Cpu cpu,
            ImmutableList<PlacedField> placedFields,
            Furnishing furnishing,
            EntryState entry,
            SetupTables tables,
            int sp) {
        Substitution values = new Substitution();
        furnishing.fixed().forEach(values::replace);
        tables.asFilled().forEach(values::replace);
        Set<Variable> mentioned =
                Walk.variables(contract.model().expectations().flatCollect(ContractRules::expressions));
        for (PlacedField placed : placedFields) {
            Variable exit = placed.field().exit();
            if (placed.declaration().role() == Role.OUTPUT || mentioned.contains(exit)) {
                code.set(exit, placed.decode(furnishing.storage(placed).collect(this::onReturn)));
                values.replace(exit, code.get(exit));
            }
        }
        contract.model().faults().each(fault -> add(MODEL_FAULT, values.apply(fault.happens())));
        add(MODEL_FAULT, tables.anyOutOfRange());
        add(
                WRONG_SP,
                Register.SP
                        .variable()
                        .ne(Expr.of((sp + 2 + contract.convention().pops()) & 0xFFFF)));
        contract.model()
                .expectations()
                .each(each -> add(
                        new RuleId(FindingKind.WRONG_RESULT, each.subject()),
                        values.apply(each.holds()).not()));
        Slots early = new Slots(contract.slotCount(), 0);
        for (Register register : cpu.registers()) {
            if (!INTERNAL.contains(register)
                    && !contract.convention().clobbers().contains(register)) {
                Storage storage = new Storage.InRegister(register);
                add(
                        new RuleId(FindingKind.CLOBBERED_REGISTER, subject(register)),
                        differ(
                                storage,
                                early.before(register),
                                0xFF & ~furnishing.ownership().changeable(storage)));
            }
        }
        furnishing
                .ownership()
                .guards()
                .each(guard -> add(
                        new RuleId(FindingKind.CLOBBERED_MEMORY, guard.subject()),
                        differ(guard.cell(), entry.value(guard.cell(), code), guard.mask())));
        contract.limits()
                .stack()
                .ifPresent(limit -> add(STACK_LIMIT, Expr.of(limit).lt(Register.STACK_DEPTH.variable())));
        slots = new Slots(contract.slotCount(), broken.size());
        pack();
    }

    /** What a finding about a register is grouped under. */
    public static String subject(Register register) {
        return switch (register) {
            case IXH, IXL -> "ix";
            case IYH, IYL -> "iy";
            case IFF2 -> Register.IFF1.label();
            default -> register.isFlag() ? "f" : register.label();
        };
    }

    Block block() {
        return code.build();
    }

    /** The same rules, with an assignment of 0 or 1 for each check, in order. */
    Block unpacked() {
        ImmutableList<Assignment> each = Lists.immutable
                .withAll(broken.values())
                .collectWithIndex(
                        (conditions, i) -> new Assignment(Variable.free("check" + i, 0, 1), Expr.any(conditions)));
        return new Block(code.build().accesses(), each);
    }

    ImmutableList<RuleId> checks() {
        return Lists.immutable.withAll(broken.keySet());
    }

    Slots slots() {
        return slots;
    }

    private static ImmutableList<Expr> expressions(Model.Expectation expectation) {
        return expectation
                .expected()
                .map(each -> Lists.immutable.of(expectation.holds(), each.wanted(), each.actual()))
                .orElse(Lists.immutable.of(expectation.holds()));
    }

    private Expr differ(Storage storage, Expr before, int kept) {
        return onReturn(storage).and(kept).ne(before.and(kept));
    }

    private Expr onReturn(Storage storage) {
        return onReturn.computeIfAbsent(
                storage,
                unused -> storage instanceof Storage.InRegister in
                        ? in.register().variable()
                        : code.read(Access.Kind.PEEK, Expr.of(((Storage.Cell) storage).address())));
    }

    private void add(RuleId rule, Expr condition) {
        if (!condition.is(0)) {
            broken.computeIfAbsent(rule, unused -> Lists.mutable.empty()).add(condition.isTrue());
        }
    }

    private void pack() {
        int index = 0;
        for (MutableList<Expr> conditions : broken.values()) {
            Variable word = slots.broken(index / Slots.CHECKS_PER_WORD);
            int bit = index++ % Slots.CHECKS_PER_WORD;
            code.set(word, Expr.any(conditions).shl(bit).or(bit == 0 ? Expr.ZERO : code.get(word)));
        }
    }
}
