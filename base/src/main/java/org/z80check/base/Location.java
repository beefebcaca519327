package org.z80check.base;

import java.nio.file.Path;

/** A place in a user's file. Lines and columns count from 1; 0 means that the part is not known. */
public record Location(String file, int line, int column) {
    public static Location of(String file) {
        return new Location(file, 0, 0);
    }

    public static Location of(Path file) {
        return of(file.toString());
    }

    public InputException error(String problem) {
        return error(problem, "");
    }

    /** The advice is whole sentences, or empty where the problem says it all. */
    public InputException error(String problem, String advice) {
        return new InputException(this, problem, advice);
    }

    @Override
    public String toString() {
        return file + (line > 0 ? ":" + line : "") + (line > 0 && column > 0 ? ":" + column : "");
    }
}
