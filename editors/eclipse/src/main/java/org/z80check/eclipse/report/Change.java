package org.z80check.eclipse.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One routine of a diff. */
public record Change(
        String name,
        Status status,
        Sides<Place> lines,
        Sides<Integer> bytes,
        Sides<Range> cycles,
        String grounds,
        List<String> restsOn,
        long cases,
        List<Difference> differences)
        implements Paired {
    @Override
    public String title() {
        return name + ": " + status.words;
    }

    @Override
    public List<String> details() {
        List<String> text =
                new ArrayList<>(List.of("Bytes: " + bytes.text(String::valueOf), "Time: " + cycles.text(Range::text)));
        if (cases > 0) {
            text.add("Both builds ran " + Words.count(cases, "case") + ".");
        }
        if (!grounds.isEmpty()) {
            text.add("Grounds: " + grounds);
        }
        text.addAll(Words.remarks(restsOn, List.of()));
        return text;
    }

    @Override
    public Severity severity() {
        return status.severity;
    }

    @Override
    public List<Difference> children() {
        return differences;
    }

    /** No answer is marked too, or a routine that differed before would look mended. */
    Stream<Problem> problems() {
        return status == Status.UNKNOWN
                ? Stream.of(new Problem(this, (title() + "\n" + grounds).strip()))
                : differences.stream().map(difference -> difference.problemIn(name));
    }
}
