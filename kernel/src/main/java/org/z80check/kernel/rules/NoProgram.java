package org.z80check.kernel.rules;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Event;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.program.Segment;
import org.z80check.kernel.problem.Account;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Replayed;
import org.z80check.kernel.problem.Rule;

/** A call runs only bytes that the program gives, or that it has written itself. */
final class NoProgram extends Rule.Watching {
    private static final Expr IS_CODE = Monitor.has(MemoryMap.EXECUTABLE)
            .or(Monitor.has(MemoryMap.HELD).and(Monitor.has(MemoryMap.INPUT).not()));

    NoProgram() {
        super(FindingKind.BAD_RETURN, Monitor.ending(Ending.NO_PROGRAM, Event.FETCH, IS_CODE.not()));
    }

    @Override
    public Account explain(Replayed run) {
        int target = run.trips().getOnly().address();
        int bank = run.machine().bankAt(target);
        ImmutableList<Segment> segments = run.harness().linked().image().segments();
        boolean reserved = segments.anySatisfy(segment ->
                segment.content() == Segment.Content.RESERVED && segment.span().contains(target));
        boolean banked = bank > 0 && segments.anySatisfy(segment -> segment.bank() > 0 && segment.bank() != bank);
        String why = reserved
                ? "is only reserved room; give `ds` a fill value if it is meant to run"
                : "holds no program" + (banked ? " while bank " + bank + " is switched in" : "");
        return new Account("it goes to " + Disassembler.hexWord(target) + ", which " + why, run.atEnd());
    }
}
