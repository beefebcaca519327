package org.z80check.kernel.problem;

/** One way to give addresses to all that the program leaves open. {@code key} names it in stored cases, and {@code boundaries} are the built-in ones that it lies on. */
public record Layout(String key, String description, long boundaries) {
    public static final Layout USUAL = new Layout("usual", "", 0);
}
