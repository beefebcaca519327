package org.z80check.optimizer.code;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.compile.CompiledForm;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;

/** A form, with what the search needs to know of it. There is one for each form, and threads share it. */
public final class Opcode {
    private static final Map<Form, Opcode> ALL = new ConcurrentHashMap<>();

    /** Where it goes when its condition holds. */
    public enum Control {
        ONWARD,
        JUMP,
        CALL,
        RETURN,
        /** To itself, as {@code ldir} does. */
        REPEAT,
        /** To an address that is in a register or in the opcode, or nowhere. */
        OTHER
    }

    private final Form form;
    private final Traffic traffic;
    private final Control control;
    private final ImmutableList<Operand.Kind> values;
    private final int size;
    private final int cycles;
    private final boolean fallsThrough;
    /** Racy, which can only compile it twice. */
    private @Nullable CompiledForm compiled;

    private Opcode(Form form) {
        this.form = form;
        Behaviour behaviour = form.behaviour();
        traffic = new Traffic(
                behaviour.condition(),
                behaviour.taken().block(),
                behaviour.notTaken().block());
        control = control(form);
        size = form.length();
        values = hasTarget()
                ? Lists.immutable.empty()
                : form.operands().collect(Operand::kind).select(kind -> kind.bytes() > 0);
        cycles = (int) behaviour.notTaken().assigned(Register.TICKS).min();
        fallsThrough = behaviour.isConditional()
                || behaviour.flow() == Behaviour.Flow.CALL
                || behaviour.flow() == Behaviour.Flow.HALT
                || control == Control.ONWARD;
    }

    public static Opcode of(Form form) {
        return ALL.computeIfAbsent(form, Opcode::new);
    }

    public Form form() {
        return form;
    }

    public Traffic traffic() {
        return traffic;
    }

    public Control control() {
        return control;
    }

    public boolean hasTarget() {
        return control == Control.JUMP || control == Control.CALL;
    }

    public boolean isRelative() {
        return control == Control.JUMP && size == 2;
    }

    public boolean isConditional() {
        return form.behaviour().isConditional();
    }

    public boolean fallsThrough() {
        return fallsThrough;
    }

    /** The kinds of its operands that have values, but for a target. */
    public ImmutableList<Operand.Kind> values() {
        return values;
    }

    public int size() {
        return size;
    }

    /** Its T-states, if any condition fails. */
    public int cycles() {
        return cycles;
    }

    /** It runs as if it stood at address 0, and leaves PC and TICKS in their slots. */
    public CompiledForm compiled() {
        CompiledForm known = compiled;
        if (known == null) {
            Behaviour behaviour = form.behaviour();
            known = CompiledForm.of(behaviour.condition(), pruned(behaviour.taken()), pruned(behaviour.notTaken()));
            compiled = known;
        }
        return known;
    }

    @Override
    public String toString() {
        return form.toString();
    }

    private static Block pruned(Behaviour.Arm arm) {
        Substitution atZero = new Substitution().replace(Register.PC.variable(), Expr.ZERO);
        return new Block(
                arm.block()
                        .accesses()
                        .reject(access -> access.kind() == Access.Kind.COMPARE)
                        .collect(access -> new Access(
                                access.kind(), access.address(), atZero.apply(access.value()), access.origin())),
                arm.block()
                        .assignments()
                        .select(each -> Traffic.isTracked(each.target()))
                        .newWithAll(Stream.of(Register.PC, Register.TICKS)
                                .map(own -> new Assignment(own.variable(), arm.assigned(own)))
                                .toList())
                        .collect(each -> new Assignment(each.target(), atZero.apply(each.value()))));
    }

    private static Control control(Form form) {
        Behaviour behaviour = form.behaviour();
        Set<Variable> deciding = Walk.variables(List.of(behaviour.taken().assigned(Register.PC)));
        boolean stated = deciding.contains(Register.OPERAND0.variable());
        return switch (behaviour.flow()) {
            case RETURN -> Control.RETURN;
            case CALL -> stated ? Control.CALL : Control.OTHER;
            case HALT, ILLEGAL -> Control.OTHER;
            case PLAIN ->
                stated
                        ? Control.JUMP
                        : behaviour.isConditional()
                                ? Control.REPEAT
                                : deciding.equals(Set.of(Register.PC.variable())) ? Control.ONWARD : Control.OTHER;
        };
    }
}
