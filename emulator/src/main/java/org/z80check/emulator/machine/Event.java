package org.z80check.emulator.machine;

import java.util.Optional;
import org.z80check.emulator.isa.Behaviour;

/** What a {@link Monitor} can be told of. */
public enum Event {
    /** Time has passed. A back end may put this off until a loop goes round or the call returns. */
    CLOCK,
    /** An instruction is about to run. A stub is none. */
    FETCH,
    LOAD,
    STORE,
    IN,
    OUT,
    /** The CPU has stopped to wait for an interrupt. */
    HALT,
    /** It has run an opcode that it does not define. */
    ILLEGAL,
    RETURN;

    public boolean isAccess() {
        return this == LOAD || this == STORE || this == IN || this == OUT;
    }

    /** The event that follows an instruction, if one does. */
    public static Optional<Event> after(Behaviour.Flow flow) {
        return switch (flow) {
            case HALT -> Optional.of(HALT);
            case ILLEGAL -> Optional.of(ILLEGAL);
            case PLAIN, CALL, RETURN -> Optional.empty();
        };
    }
}
