package org.z80check.eclipse.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value that the two builds leave unlike, with an input that shows it. */
public record Difference(
        String summary,
        Map<String, Long> inputs,
        Sides<Place> lines,
        @Nullable Reader reader) implements Paired {
    /** Where a caller uses the value. */
    public record Reader(String routine, @Nullable String file, int line, String label) implements Located {}

    @Override
    public String title() {
        return summary;
    }

    @Override
    public List<String> details() {
        List<String> text = new ArrayList<>(List.of(Words.input(inputs)));
        Optional.ofNullable(lines.before()).ifPresent(place -> text.add("Old: " + place.text()));
        Optional.ofNullable(lines.after()).ifPresent(place -> text.add("New: " + place.text()));
        if (reader != null) {
            text.add("Read by " + reader.routine() + " at " + reader.cite());
        }
        return text;
    }

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }

    Problem problemIn(String routine) {
        return new Problem(this, routine + " differs: " + summary + "\n" + Words.input(inputs));
    }
}
