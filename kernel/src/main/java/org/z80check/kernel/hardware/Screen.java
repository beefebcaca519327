package org.z80check.kernel.hardware;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Wiring;
import org.z80check.emulator.program.GameBoyMemory;
import org.z80check.emulator.program.GameBoyRegisters;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.LastCase;

/**
 * The Game Boy's screen, as its CPU sees it: in machine cycles of four dots. Each line is drawn as slowly as it can be.
 */
public final class Screen implements Guarding {
    /** Its state when the routine is called. */
    public enum Start {
        OFF,
        VBLANK,
        ANY,
        /** At any dot, and nothing is blocked. */
        UNSTATED
    }

    private static final int DOTS = 4;
    private static final int LINE = 456 / DOTS;
    private static final int LINES = 154;
    private static final int FRAME = LINES * LINE;
    private static final int VERTICAL_BLANK = 144 * LINE;

    private static final int INTERRUPT_STATES = 20;

    /** An interrupt in the middle of a wait counts for more progress than all accesses, so that the prover takes those cases last. */
    private static final int INTERRUPTED_BIT = 28;

    /** The search of OAM takes 80 dots, and drawing at most 289. */
    private static final int SEARCH_ENDS = 80 / DOTS;

    private static final int DRAWING_ENDS = (80 + 289 + DOTS - 1) / DOTS;

    private final Timeline time;
    private final Start start;
    private final IntSet given;
    private final boolean wakesAtVblank;

    /** Machine cycles since the top of some frame. */
    private final Variable beam;

    private final Variable first;
    private final Variable on;
    private final Variable compared;

    /** With no {@code video}, a routine that only puts back the garbage of LCDC does not turn the screen off. */
    private final Variable staysOn;

    /** Whether the beam has not been moved since the screen was turned on. */
    private final Variable fresh;

    private final Variable progress;

    /** Until the routine has looked at a screen that starts anywhere, it is as good as one that has been moved. */
    private final Variable settled;

    /** Whether it has read LY or STAT since it last made progress. */
    private final Variable waiting;

    private final Alarm blocked;

    /** The {@code given} registers read as the case says. It {@code wakesAtVblank} if that is what the handler is for. */
    public Screen(SlotPool slots, Timeline time, Start start, IntSet given, boolean wakesAtVblank) {
        this.time = time;
        this.start = start;
        this.given = given;
        this.wakesAtVblank = wakesAtVblank;
        beam = slots.number("the screen's beam", 40);
        first = slots.number("the beam on entry", 16);
        on = slots.flag("the screen is on");
        compared = slots.number("LYC", 8);
        staysOn = slots.flag("the screen stays on");
        fresh = slots.flag("the screen has been turned on");
        progress = slots.number("writes and reads of video memory", 30);
        settled = slots.flag("the screen has been seen");
        waiting = slots.flag("waiting for the screen");
        blocked = new Alarm(slots, FindingKind.BLOCKED_ACCESS, "video memory", this::words);
    }

    /** Whether an access to an address can be lost. */
    public static boolean canBlock(int address) {
        return GameBoyMemory.VIDEO_RAM.contains(address)
                || GameBoyMemory.OAM.contains(address)
                || address == GameBoyRegisters.BCPD
                || address == GameBoyRegisters.OCPD;
    }

    public Optional<Wiring.Phase> phase() {
        return start == Start.OFF || start == Start.VBLANK
                ? Optional.empty()
                : Optional.of(new Wiring.Phase(FRAME, progress, blocked.flag()));
    }

    /** The screen of a set-up routine is on, whatever the routine's is. With no {@code video}, the line is the garbage in LY. */
    @Override
    public void enter(BlockBuilder code, Trial.Call call) {
        Expr position =
                switch (call.checked() ? start : Start.OFF) {
                    case OFF -> Expr.ZERO;
                    case VBLANK -> Expr.of(VERTICAL_BLANK);
                    case ANY -> position(Chance.LINE.read(code), Chance.COLUMN.read(code));
                    case UNSTATED ->
                        position(
                                Chance.below(code.read(Access.Kind.GARBAGE, Expr.of(GameBoyRegisters.LY)), LINES),
                                Chance.COLUMN.read(code));
                };
        SlotPool.put(code, beam, position);
        SlotPool.put(code, first, position);
        code.set(settled, Expr.of(phase().isEmpty()));
        Expr enabled =
                code.read(Access.Kind.PEEK, Expr.of(GameBoyRegisters.LCDC)).bit(7);
        code.set(
                on,
                !call.checked() || start == Start.UNSTATED
                        ? Expr.ONE
                        : Expr.of(start != Start.OFF).and(given.contains(GameBoyRegisters.LCDC) ? enabled : Expr.ONE));
        code.set(staysOn, Expr.of(start == Start.UNSTATED).and(enabled.not()));
        code.set(fresh, Expr.ZERO);
        code.set(compared, code.read(Access.Kind.PEEK, Expr.of(GameBoyRegisters.LYC)));
    }

    private static Expr position(Expr line, Expr column) {
        return line.mul(Expr.of(LINE)).add(column);
    }

    @Override
    public Expr read(Step step, Access.Kind kind, Expr address, Expr usual) {
        if (kind != Access.Kind.LOAD) {
            return usual;
        }
        BlockBuilder code = step.code();
        Expr position = position(step);
        guard(code, position, address, false);
        Expr line = code.get(on).select(position.div(Expr.of(LINE)), Expr.ZERO);
        Expr flags = usual.shr(3).or(Expr.of(0x10)).shl(1).or(line.eq(code.get(compared)));
        Expr value = override(address, GameBoyRegisters.LY, line, usual);
        // The first line after the screen is turned on shows mode 0 in place of the search.
        Expr searchHidden = code.get(fresh).and(code.get(beam).add(delay(step)).lt(Expr.of(FRAME + SEARCH_ENDS)));
        value = override(
                address,
                GameBoyRegisters.STAT,
                flags.shl(2).or(searchHidden.select(Expr.ZERO, mode(code, position))),
                value);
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
            Expr control = address.eq(GameBoyRegisters.LCDC);
            Expr starts = control.and(code.get(on).not());
            moveTo(code, starts, Expr.of(FRAME - delay(step) % FRAME));
            SlotPool.putIf(code, starts, fresh, Expr.ONE);
            SlotPool.putIf(code, control, on, value.bit(7).or(code.get(staysOn)));
        }
    }

    @Override
    public void after(Step step) {
        pass(step.code(), step.code().get(Register.TICKS.variable()));
    }

    /** A handler that is not known takes any time, and so does a wait for one. */
    @Override
    public void interrupt(BlockBuilder code, Expr awaited) {
        Expr takesAnyTime = time.inHandler().isPresent() ? awaited : Expr.ONE;
        if (wakesAtVblank) {
            moveTo(code, takesAnyTime, Expr.of(VERTICAL_BLANK));
        } else {
            moveAnywhere(code, takesAnyTime);
        }
        pass(code, Expr.of(time.inHandler().isPresent() ? INTERRUPT_STATES : 0));
        SlotPool.put(code, progress, progress.add(awaited.not().and(waiting).shl(INTERRUPTED_BIT)));
    }

    @Override
    public void idle(BlockBuilder code) {
        moveAnywhere(code, Expr.ONE);
    }

    private void moveAnywhere(BlockBuilder code, Expr when) {
        moveTo(
                code,
                when.and(settled),
                position(Chance.LINE_AFTER_INTERRUPT.read(code), Chance.COLUMN_AFTER_INTERRUPT.read(code)));
    }

    private void pass(BlockBuilder code, Expr states) {
        SlotPool.put(code, beam, code.get(beam).add(states.add(DOTS - 1).div(Expr.of(DOTS))));
    }

    private void moveTo(BlockBuilder code, Expr when, Expr position) {
        code.set(settled, code.get(settled).or(when));
        SlotPool.putIf(code, when, beam, position);
        SlotPool.putIf(code, when, fresh, Expr.ZERO);
    }

    /** An instruction makes its accesses in its last machine cycles. */
    private static long delay(Step step) {
        return Math.max(0, step.ticks() / DOTS - step.accesses());
    }

    private Expr position(Step step) {
        return step.code().get(beam).add(delay(step)).rem(Expr.of(FRAME));
    }

    private Expr mode(BlockBuilder code, Expr position) {
        Expr column = position.rem(Expr.of(LINE));
        Expr visible = column.lt(Expr.of(SEARCH_ENDS))
                .select(Expr.of(2), column.lt(Expr.of(DRAWING_ENDS)).select(Expr.of(3), Expr.ZERO));
        return code.get(on).select(position.lt(Expr.of(VERTICAL_BLANK)).select(visible, Expr.ONE), Expr.ZERO);
    }

    private void guard(BlockBuilder code, Expr position, Expr address, boolean write) {
        Expr drawnFrom = address.within(GameBoyMemory.VIDEO_RAM.start(), GameBoyMemory.VIDEO_RAM.end() - 1)
                .or(address.eq(GameBoyRegisters.BCPD))
                .or(address.eq(GameBoyRegisters.OCPD));
        Expr searched = address.within(GameBoyMemory.OAM.start(), GameBoyMemory.OAM.end() - 1);
        Expr video = drawnFrom.or(searched);
        Expr looks = address.eq(GameBoyRegisters.STAT).or(address.eq(GameBoyRegisters.LY));
        Expr advances = time.inRoutine(code).and(write ? Expr.ONE : video);
        code.set(settled, code.get(settled).or(video).or(looks));
        code.set(waiting, code.get(waiting).or(looks.and(time.inRoutine(code))).and(advances.not()));
        SlotPool.put(code, progress, code.get(progress).add(advances));
        if (start != Start.UNSTATED) {
            Expr mode = mode(code, position);
            Expr busy = drawnFrom.and(mode.eq(3)).or(searched.and(mode.bit(1)));
            blocked.raise(
                    code,
                    busy.and(time.inRoutine(code)),
                    position.shl(17).or(address.shl(1)).or(Expr.of(write)));
        }
    }

    private String words(LastCase run, long detail) {
        int address = (int) (detail >> 1 & 0xFFFF);
        long position = detail >> 17;
        String name = run.harness().listing().name(address);
        String spelled = Disassembler.hexWord(address);
        return (start == Start.ANY ? "called at " + place(run.onReturn(first)) + ", " : "")
                + "it " + ((detail & 1) != 0 ? "writes " : "reads ") + name
                + (name.equals(spelled) ? "" : " (" + spelled + ")")
                + " at " + place(position) + ", while the screen "
                + (position % LINE < SEARCH_ENDS ? "is searching OAM" : "is drawing");
    }

    private static String place(long position) {
        return "dot " + position % LINE * DOTS + " of screen line " + position / LINE;
    }

    @Override
    public ImmutableList<Alarm> alarms() {
        return start == Start.UNSTATED ? Lists.immutable.empty() : Lists.immutable.of(blocked);
    }
}
