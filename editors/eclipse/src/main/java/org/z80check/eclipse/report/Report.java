package org.z80check.eclipse.report;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** One run's JSON. Keys that the plug-in does not use are ignored. */
public record Report(List<Result> results, List<InputError> errors) {
    public Report {
        errors = Objects.requireNonNullElse(errors, List.of());
    }

    /** Empty if the text is not a whole report, as when the command was killed while writing it. */
    public static Optional<Report> parse(String json) {
        try {
            return Optional.ofNullable(new Gson().fromJson(json, Report.class));
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }

    public static Report of(InputError error) {
        return new Report(List.of(), List.of(error));
    }

    public List<Finding> findings() {
        return results.stream().flatMap(result -> result.findings().stream()).toList();
    }

    /** Every file that it names, as the command wrote it. */
    public Stream<String> files() {
        Stream<Located> steps = findings().stream().flatMap(finding -> finding.trace().stream());
        return Stream.of(results.stream(), errors.stream(), findings().stream(), steps)
                .<Located>flatMap(items -> items)
                .map(Located::file)
                .filter(Objects::nonNull)
                .distinct();
    }
}
