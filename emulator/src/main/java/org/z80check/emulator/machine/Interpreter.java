package org.z80check.emulator.machine;

import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Bus;
import org.z80check.emulator.ir.Tape;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;

/** Runs a trial an instruction at a time. It is the reference for the other back ends. */
public final class Interpreter implements Bus {
    private final Trial trial;
    private final Machine machine;
    private final Watch watch;
    private final Observer observer;
    private final long[] slots;
    private final IntUnaryOperator fetch;
    private boolean inCall;
    private int origin = Machine.UNCHECKED;

    public Interpreter(Trial trial, Machine machine, Observer observer) {
        this.trial = trial;
        this.machine = machine;
        this.observer = observer;
        slots = machine.slots();
        fetch = address -> machine.read(address, Machine.UNCHECKED);
        watch = machine.watch();
        watch.use(trial);
    }

    /** Runs the case that the machine has begun. Stages after a call that fails to return are left out. */
    public Ending run() {
        try {
            for (Trial.Stage stage : trial.stages()) {
                inCall = stage instanceof Trial.Call;
                if (stage instanceof Trial.Compute compute) {
                    run(compute.tape());
                } else if (stage instanceof Trial.Call call) {
                    call(call);
                }
            }
            return Ending.RETURNED;
        } catch (Watch.Ended e) {
            return e.ending();
        }
    }

    /** Runs the one instruction at PC. */
    public Behaviour.Flow step() {
        inCall = true;
        int address = (int) slots[Register.PC.slot()];
        Behaviour behaviour = stubAt(address);
        Form form = null;
        if (behaviour == null) {
            watch.raise(Event.FETCH, address, 0, origin);
            form = trial.cpu().decode(fetch, address);
            form.forEachOperandByte(
                    (register, offset) -> slots[register.slot()] = fetch.applyAsInt((address + offset) & 0xFFFF));
            behaviour = trial.wiring().behaviour(form);
        }
        observer.instruction(address, form, behaviour);
        boolean taken = true;
        if (behaviour.isConditional()) {
            run(behaviour.test());
            taken = observer.branch(slots[Register.TAKEN.slot()] != 0);
        }
        run(behaviour.arm(taken).tape());
        machine.setCycles(machine.cycles() + slots[Register.TICKS.slot()]);
        observer.executed(address, taken, (int) slots[Register.PC.slot()]);
        return behaviour.flow();
    }

    private void call(Trial.Call call) {
        machine.enter(call);
        LongCall loop = null;
        while (true) {
            int address = (int) slots[Register.PC.slot()];
            origin = call.origin(address);
            watch.tick(address, origin);
            // A device goes on changing while the rest of the machine repeats itself.
            if (machine.cycles() > Trial.LONG_CALL) {
                loop = loop == null ? new LongCall(machine) : loop;
                if (loop.repeats() && trial.wiring().isEmpty()) {
                    machine.setCycles(trial.cycleBudget() + 1);
                    continue;
                }
            }
            if (address == trial.returnAddress()) {
                machine.returnTo(address, origin);
                return;
            }
            if (trial.wiring().interludes().notEmpty()) {
                runInterludes(call);
            }
            int site = (int) slots[Register.PC.slot()];
            Event.after(step()).ifPresent(event -> watch.raise(event, site, 0, origin));
        }
    }

    private void runInterludes(Trial.Call call) {
        for (Behaviour interlude : trial.wiring().interludes()) {
            run(interlude.test());
            if (slots[Register.TAKEN.slot()] != 0) {
                int address = (int) slots[Register.PC.slot()];
                run(interlude.taken().tape());
                Event.after(interlude.flow()).ifPresent(event -> watch.raise(event, address, 0, origin));
                if (interlude.flow() == Behaviour.Flow.CALL) {
                    observer.interrupted(address);
                }
            }
        }
        boolean inHandler = trial.wiring()
                .inHandler()
                .filter(flag -> slots[flag.slot()] != 0)
                .isPresent();
        machine.setInHandler(inHandler);
        origin = inHandler ? Machine.UNCHECKED : call.origin((int) slots[Register.PC.slot()]);
    }

    private @Nullable Behaviour stubAt(int address) {
        return trial.stubs().isEmpty() ? null : trial.stubAt(address, machine.bankAt(address));
    }

    private void run(Tape tape) {
        tape.run(slots, machine.scratch(tape.length()), this);
    }

    @Override
    public int read(Access.Kind kind, int address) {
        int value =
                switch (kind) {
                    case LOAD -> machine.read(address, origin);
                    case PEEK -> machine.load(address);
                    case IN -> machine.in(address, origin);
                    case GARBAGE -> machine.garbage(address);
                    case NOISE -> machine.noise(address);
                    case STORE, POKE, OUT, COMPARE, FETCH -> throw new IllegalArgumentException(kind.name());
                };
        if (inCall) {
            observer.access(kind, address, value);
        }
        return value;
    }

    @Override
    public void write(Access.Kind kind, int address, int value) {
        if (inCall) {
            observer.access(kind, address, value);
        }
        switch (kind) {
            case STORE -> machine.store(address, value, origin);
            case POKE -> machine.store(address, value, Machine.HARNESS);
            case OUT -> machine.out(address, value, origin);
            case COMPARE -> {}
            case LOAD, PEEK, IN, GARBAGE, NOISE, FETCH -> throw new IllegalArgumentException(kind.name());
        }
    }
}
