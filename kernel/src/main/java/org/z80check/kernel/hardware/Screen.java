package org.z80check.kernel.hardware;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Replayed;

/** The Game Boy's screen, as its CPU sees it. A dot is a T-state, and each line is drawn as slowly as it can be. */
public final class Screen implements Guarding {
    /** Its state when the routine is called. */
    public enum Start {
        OFF,
        VBLANK,
        ANY,
        /** At any dot, and nothing is blocked. */
        UNSTATED
    }

    private static final int DOTS_PER_LINE = 456;
    private static final int VISIBLE_LINES = 144;
    private static final int LINES = 154;
    private static final int DOTS_PER_FRAME = LINES * DOTS_PER_LINE;
    private static final int VERTICAL_BLANK = VISIBLE_LINES * DOTS_PER_LINE;
    private static final int SEARCH_DOTS = 80;
    private static final int LONGEST_DRAWING = 289;
    private static final int MACHINE_CYCLE = 4;

    private final Timeline time;
    private final Start start;
    private final IntSet given;
    private final boolean wakesAtVblank;

    /** The place in the frame, had the screen run as it does now since the call. */
    private final Variable origin;

    private final Variable first;
    private final Variable on;
    private final Variable compared;
    private final Alarm blocked;

    /** The {@code given} registers read as the case says. It {@code wakesAtVblank} if that is what the handler is for. */
    public Screen(SlotPool slots, Timeline time, Start start, IntSet given, boolean wakesAtVblank) {
        this.time = time;
        this.start = start;
        this.given = given;
        this.wakesAtVblank = wakesAtVblank;
        origin = slots.number("the screen's origin", 18);
        first = slots.number("the screen's first dot", 18);
        on = slots.flag("the screen is on");
        compared = slots.number("LYC", 8);
        blocked = new Alarm(slots, FindingKind.BLOCKED_ACCESS, "video memory", this::words);
    }

    /** The screen of a set-up routine is on, whatever the routine's is. */
    @Override
    public void enter(BlockBuilder code, Trial.Call call) {
        Expr dot =
                switch (call.checked() ? start : Start.OFF) {
                    case OFF -> Expr.ZERO;
                    case VBLANK -> Expr.of(VERTICAL_BLANK);
                    case ANY -> dot(Chance.LINE.read(code), Chance.COLUMN.read(code));
                    case UNSTATED ->
                        dot(
                                Chance.below(code.read(Access.Kind.GARBAGE, Expr.of(GameBoyRegisters.LY)), LINES),
                                Chance.COLUMN.read(code));
                };
        SlotPool.put(code, origin, dot);
        SlotPool.put(code, first, dot);
        code.set(on, Expr.of(start != Start.OFF || !call.checked()));
        code.set(compared, code.read(Access.Kind.PEEK, Expr.of(GameBoyRegisters.LYC)));
    }

    /** The CPU's accesses are four dots apart, and those that start a line are blocked for longest. */
    private static Expr dot(Expr line, Expr column) {
        return line.mul(Expr.of(DOTS_PER_LINE)).add(column.mul(Expr.of(MACHINE_CYCLE)));
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        if (kind != Access.Kind.LOAD) {
            return usual;
        }
        BlockBuilder code = step.code();
        Expr position = position(step);
        guard(code, position, address, false);
        Expr line = code.get(on).select(position.div(Expr.of(DOTS_PER_LINE)), Expr.ZERO);
        Expr flags = usual.shr(3).or(Expr.of(0x10)).shl(1).or(line.eq(code.get(compared)));
        Expr value = override(address, GameBoyRegisters.LY, line, usual);
        value = override(address, GameBoyRegisters.STAT, flags.shl(2).or(mode(code, position)), value);
        return start == Start.UNSTATED
                ? value
                : override(address, GameBoyRegisters.LCDC, code.get(on).shl(7).or(usual.and(0x7F)), value);
    }

    private Expr override(Expr address, int register, Expr value, Expr otherwise) {
        return given.contains(register) ? otherwise : address.eq(register).select(value, otherwise);
    }

    @Override
    public void write(Step step, Access.Kind kind, Expr address, Expr value) {
        if (kind == Access.Kind.STORE) {
            BlockBuilder code = step.code();
            guard(code, position(step), address, true);
            SlotPool.putIf(code, address.eq(GameBoyRegisters.LYC), compared, value);
            if (start != Start.UNSTATED) {
                Expr control = address.eq(GameBoyRegisters.LCDC);
                moveTo(code, control.and(code.get(on).not()), Expr.ZERO, moment(step));
                SlotPool.putIf(code, control, on, value.bit(7));
            }
        }
    }

    /** A handler that is not known takes any time, and so does a wait for one. */
    @Override
    public void interrupt(BlockBuilder code, Expr awaited) {
        Expr anywhere = dot(Chance.LINE_AFTER_INTERRUPT.read(code), Chance.COLUMN_AFTER_INTERRUPT.read(code));
        moveTo(
                code,
                time.inHandler().isPresent() ? awaited : Expr.ONE,
                wakesAtVblank ? Expr.of(VERTICAL_BLANK) : anywhere,
                time.now(code));
    }

    private void moveTo(BlockBuilder code, Expr when, Expr position, Expr now) {
        SlotPool.putIf(code, when, origin, position.add(DOTS_PER_FRAME).sub(now.rem(Expr.of(DOTS_PER_FRAME))));
    }

    /** An instruction makes its accesses in its last machine cycles. */
    private Expr moment(Step step) {
        return time.now(step.code()).add(Math.max(0, step.ticks() - (long) MACHINE_CYCLE * step.accesses()));
    }

    private Expr position(Step step) {
        return step.code().get(origin).add(moment(step)).rem(Expr.of(DOTS_PER_FRAME));
    }

    private Expr mode(BlockBuilder code, Expr position) {
        Expr dot = position.rem(Expr.of(DOTS_PER_LINE));
        Expr visible = dot.lt(Expr.of(SEARCH_DOTS))
                .select(
                        Expr.of(2),
                        dot.lt(Expr.of(SEARCH_DOTS + LONGEST_DRAWING)).select(Expr.of(3), Expr.ZERO));
        return code.get(on).select(position.lt(Expr.of(VERTICAL_BLANK)).select(visible, Expr.ONE), Expr.ZERO);
    }

    private void guard(BlockBuilder code, Expr position, Expr address, boolean write) {
        if (start != Start.UNSTATED) {
            Expr mode = mode(code, position);
            Expr drawnFrom = address.within(0x8000, 0x9FFF)
                    .or(address.eq(GameBoyRegisters.BCPD))
                    .or(address.eq(GameBoyRegisters.OCPD));
            Expr busy =
                    drawnFrom.and(mode.eq(3)).or(address.within(0xFE00, 0xFE9F).and(mode.bit(1)));
            blocked.raise(
                    code,
                    busy.and(time.inRoutine(code)),
                    position.shl(17).or(address.shl(1)).or(Expr.of(write)));
        }
    }

    private String words(Replayed run, long detail) {
        int address = (int) (detail >> 1 & 0xFFFF);
        long position = detail >> 17;
        String name = run.harness().listing().name(address);
        String spelled = Disassembler.hexWord(address);
        return (start == Start.ANY ? "called at " + place(run.onReturn(first)) + ", " : "")
                + "it " + ((detail & 1) != 0 ? "writes " : "reads ") + name
                + (name.equals(spelled) ? "" : " (" + spelled + ")")
                + " at " + place(position) + ", while the screen "
                + (position % DOTS_PER_LINE < SEARCH_DOTS ? "is searching OAM" : "is drawing");
    }

    private static String place(long position) {
        return "dot " + position % DOTS_PER_LINE + " of screen line " + position / DOTS_PER_LINE;
    }

    @Override
    public ImmutableList<Alarm> alarms() {
        return start == Start.UNSTATED ? Lists.immutable.empty() : Lists.immutable.of(blocked);
    }
}
