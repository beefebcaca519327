package org.z80check.eclipse.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One way in which a routine breaks its contract, with the smallest case that shows it. */
public record Finding(
        String kind,
        List<String> boundaries,
        String summary,
        @Nullable String file,
        int line,
        String label,
        String instruction,
        String remark,
        List<String> hints,
        @Nullable String layout,
        @Nullable String stored,
        Map<String, Long> garbage,
        Map<String, Long> inputs,
        List<Figure> figures,
        List<Step> trace)
        implements Item {

    public Finding {
        trace = Objects.requireNonNullElse(trace, List.of());
    }

    @Override
    public String title() {
        return kind.replace('-', ' ') + (boundaries.isEmpty() ? "" : " on " + String.join(" and ", boundaries)) + ": "
                + summary;
    }

    @Override
    public List<String> details() {
        List<String> lines = new ArrayList<>();
        lines.add(String.join("   ", cite(), instruction, remark));
        if (layout != null) {
            lines.add("Layout: " + layout);
        }
        lines.addAll(hints);
        if (stored != null) {
            lines.add("Stored as " + stored);
        }
        return lines;
    }

    @Override
    public Severity severity() {
        return Severity.ERROR;
    }
}
