package org.z80check.optimizer.sift;

import java.util.Optional;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Label;

/** A stretch of some code that is entered only at its start, and can be searched by itself. */
public record Window(Code whole, int from, int to, Code fragment) {
    /** Nothing, if it has a frozen line or another way in. */
    public static Optional<Window> of(Code whole, int from, int to) {
        Code fragment = whole.slice(from, to);
        Code rest = whole.replace(from, to);
        if (fragment.hasFrozen()
                || fragment.nextInstruction(0) == fragment.size()
                || fragment.lines().anySatisfy(line -> line instanceof Label label && rest.jumpsTo(label))) {
            return Optional.empty();
        }
        // A jump to just past the window is no way out of its own.
        if (to < whole.size() && whole.get(to) instanceof Label next && fragment.jumpsTo(next)) {
            Label own = Label.fresh();
            fragment = fragment.retarget(next, own).plus(own);
        }
        return Optional.of(new Window(whole, from, to, fragment));
    }

    public Code with(Code replacement) {
        return whole.replace(from, to, replacement);
    }

    boolean holds(int line) {
        return line >= from && line < to;
    }
}
