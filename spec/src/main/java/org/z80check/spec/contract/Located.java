package org.z80check.spec.contract;

import org.z80check.base.InputException;
import org.z80check.base.Location;

/** Something that was written in a contract or on the command line, so that an error can point at it. */
public interface Located {
    Location location();

    default InputException error(String problem) {
        return location().error(problem);
    }

    default InputException error(String problem, String advice) {
        return location().error(problem, advice);
    }
}
