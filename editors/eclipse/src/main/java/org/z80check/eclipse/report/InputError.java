package org.z80check.eclipse.report;

import java.util.List;
import java.util.stream.Stream;

/** Input that the command could not use. */
public record InputError(String file, int line, int column, String problem, String advice) implements Item {
    @Override
    public String title() {
        return problem;
    }

    @Override
    public List<String> details() {
        return Stream.of(cite(), advice).filter(text -> !text.isEmpty()).toList();
    }

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }
}
