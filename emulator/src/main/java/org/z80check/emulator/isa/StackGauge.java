package org.z80check.emulator.isa;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Walk;

/**
 * Adds the measuring of stack depth to an instruction. Code loads SP both to make a frame and to use it as a data
 * pointer, at any distance. What tells the two apart is that a frame's address is computed from SP.
 */
final class StackGauge {
    /** An address that is far from SP differs in its high byte, so only the registers that hold those are followed. */
    private static final ImmutableList<Register> FOLLOWED = Lists.immutable.of(
            Register.A,
            Register.B,
            Register.D,
            Register.H,
            Register.IXH,
            Register.IYH,
            Register.SHADOW_B,
            Register.SHADOW_D,
            Register.SHADOW_H);

    /** Further down than this, SP has risen above its entry value. */
    private static final int DEEPEST = 0x8000;

    private final Semantics code;

    /** For each value that can come from SP, whether it does. */
    private final Map<Expr, Expr> fromStack = new HashMap<>();

    private StackGauge(Semantics code) {
        this.code = code;
        fromStack.put(Register.SP.variable(), Register.ON_STACK.variable());
        FOLLOWED.forEachWithIndex((register, bit) -> fromStack.put(
                register.variable(), Register.FROM_STACK.variable().bit(bit)));
    }

    static void measure(Semantics code) {
        StackGauge gauge = new StackGauge(code);
        code.build().accesses().each(gauge::followAccess);
        gauge.followRegisters();
        if (code.flow() != Behaviour.Flow.RETURN && !code.get(Register.SP).sameAs(Register.SP.variable())) {
            gauge.followSp();
        }
    }

    private void followAccess(Access access) {
        Expr saved = code.get(Register.FROM_STACK_AT);
        if (access.kind() == Access.Kind.LOAD) {
            fromStack.put(access.value(), access.address().eq(saved));
        } else if (access.kind() == Access.Kind.STORE) {
            Expr otherwise = access.address().eq(saved).select(Expr.of(Register.NOWHERE), saved);
            code.set(
                    Register.FROM_STACK_AT.variable(),
                    isFromStack(access.value()).select(access.address(), otherwise));
        }
    }

    private void followRegisters() {
        Expr bits = Register.FROM_STACK.variable();
        for (int bit = 0; bit < FOLLOWED.size(); bit++) {
            Register register = FOLLOWED.get(bit);
            Expr now = isFromStack(code.get(register));
            if (!now.sameAs(isFromStack(register.variable()))) {
                bits = bits.and(~(1L << bit)).or(now.shl(bit));
            }
        }
        code.set(Register.FROM_STACK, bits);
    }

    private void followSp() {
        Expr sp = code.get(Register.SP);
        Expr depth = code.get(Register.STACK_BASE).sub(sp).and(0xFFFF);
        if (!Walk.variables(List.of(sp)).contains(Register.SP.variable())) {
            Expr near = depth.signed(16).abs().lt(code.get(Register.STACK_ROOM));
            code.set(Register.ON_STACK, isFromStack(sp).or(near));
        }
        Expr counted =
                code.get(Register.ON_STACK).and(depth.lt(Expr.of(DEEPEST))).select(depth, Expr.ZERO);
        code.set(Register.STACK_DEPTH, code.get(Register.STACK_DEPTH).greatest(counted));
    }

    private Expr isFromStack(Expr value) {
        return Expr.any(Walk.variables(List.of(value)).stream()
                .map(variable -> fromStack.getOrDefault(variable, Expr.ZERO))
                .toList());
    }
}
