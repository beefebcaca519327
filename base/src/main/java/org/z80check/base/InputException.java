package org.z80check.base;

/** Input that z80check cannot use. It names the place, the cause and a way to mend it. */
public final class InputException extends RuntimeException {
    private final Location location;
    private final String problem;
    private final String advice;
    private boolean fatal;
    private boolean limitation;

    InputException(Location location, String problem, String advice) {
        super(location + ": " + problem + (advice.isEmpty() ? "" : "\n  " + advice));
        this.location = location;
        this.problem = problem;
        this.advice = advice;
    }

    public Location location() {
        return location;
    }

    public String problem() {
        return problem;
    }

    public String advice() {
        return advice;
    }

    /** On one line, for a report's notes. */
    public String sentence() {
        return (location() + ": " + problem() + ". " + advice()).strip();
    }

    /** Marks it as one that refuses the whole input, where others may be put off until their line is needed. */
    public InputException fatal() {
        fatal = true;
        return this;
    }

    public boolean isFatal() {
        return fatal;
    }

    /** Marks it as one where the input may be right, and z80check cannot tell what it means. */
    public InputException limitation() {
        limitation = true;
        return this;
    }

    public boolean isLimitation() {
        return limitation;
    }
}
