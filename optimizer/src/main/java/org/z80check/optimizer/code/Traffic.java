package org.z80check.optimizer.code;

import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Register;

/** The registers and memory that an instruction uses and changes, read from its IR. A set of registers has a bit for each slot. */
public final class Traffic {
    /** The search leaves out what no program relies on: R, and the undocumented flags and latches. The proof does not. */
    public static final long TRACKED =
            (bit(Register.WZ) - 1 | bit(Register.SP)) & ~of(Register.BIT3, Register.BIT5, Register.R);

    public static final long FLAGS = bit(Register.IXH) - bit(Register.CARRY) & TRACKED;
    /** A, B, C, D, E, H and L. */
    public static final long MAIN = bit(Register.CARRY) - 1;

    public static final int SLOTS = Register.SP.slot() + 1;

    private final long[] sources = new long[SLOTS];
    private long changes;
    private long steering;
    private long stored;
    private boolean loads;
    private boolean stores;
    private boolean ports;

    public Traffic(Expr condition, Block... arms) {
        steering = registersIn(condition);
        long always = TRACKED;
        for (Block arm : arms) {
            arm.accesses().each(this::note);
            arm.assignments().each(this::note);
            always &= arm.assignments()
                    .collect(Assignment::target)
                    .select(Traffic::isTracked)
                    .sumOfLong(target -> 1L << target.slot());
        }
        slots(changes & ~always).forEach(slot -> sources[slot] |= 1L << slot);
    }

    public static long bit(Register register) {
        return 1L << register.slot();
    }

    public static long of(Register... registers) {
        return Stream.of(registers).mapToLong(Traffic::bit).sum();
    }

    public static boolean isTracked(Variable variable) {
        return Register.isOne(variable) && (TRACKED >> variable.slot() & 1) != 0;
    }

    public static IntStream slots(long registers) {
        return BitSet.valueOf(new long[] {registers}).stream();
    }

    /** Those of some registers whose slots pass a test. */
    public static long select(long registers, IntPredicate wanted) {
        return slots(registers).filter(wanted).mapToLong(slot -> 1L << slot).sum();
    }

    public long changes() {
        return changes;
    }

    public long uses() {
        return uses(TRACKED, true);
    }

    /** What it uses, if only some of the registers that it changes matter, and perhaps not what it stores. */
    public long uses(long wanted, boolean storeMatters) {
        long all = steering | (storeMatters ? stored : 0);
        for (long rest = wanted & changes; rest != 0; rest &= rest - 1) {
            all |= sources[Long.numberOfTrailingZeros(rest)];
        }
        return all;
    }

    public boolean stores() {
        return stores;
    }

    public boolean usesMemory() {
        return loads || stores;
    }

    public boolean usesPorts() {
        return ports;
    }

    private void note(Access access) {
        if (access.kind() != Access.Kind.COMPARE) {
            steering |= registersIn(access.address());
            stored |= access.kind().reads() ? 0 : registersIn(access.value());
            loads |= access.kind() == Access.Kind.LOAD;
            stores |= access.kind() == Access.Kind.STORE;
            ports |= access.kind() == Access.Kind.IN || access.kind() == Access.Kind.OUT;
        }
    }

    private void note(Assignment assignment) {
        Variable target = assignment.target();
        if (isTracked(target)) {
            changes |= 1L << target.slot();
            sources[target.slot()] |= registersIn(assignment.value());
        } else if (!Register.isOne(target) || target.sameAs(Register.PC.variable())) {
            steering |= registersIn(assignment.value());
        }
    }

    private static long registersIn(Expr value) {
        return Walk.variables(List.of(value)).stream()
                .filter(Traffic::isTracked)
                .mapToLong(each -> 1L << each.slot())
                .sum();
    }
}
