package org.z80check.eclipse.report;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One run's JSON. Keys that the plug-in does not use are ignored. */
public record Report(List<? extends Outcome> results, List<InputError> errors) {
    /** A survey or a diff names its {@code command}, and has no {@code results}. */
    record Head(
            @Nullable String command,
            @Nullable List<Result> results,
            @Nullable List<InputError> errors) {}

    /** Empty if the text is not a whole report, as when the command was killed while writing it. */
    public static Optional<Report> parse(String json) {
        try {
            return Optional.ofNullable(new Gson().fromJson(json, Head.class)).map(head -> read(head, json));
        } catch (JsonParseException e) {
            return Optional.empty();
        }
    }

    public static Report of(InputError error) {
        return new Report(List.of(), List.of(error));
    }

    private static Report read(Head head, String json) {
        List<InputError> errors = Objects.requireNonNullElse(head.errors(), List.of());
        if (head.command() == null || !errors.isEmpty()) {
            return new Report(Objects.requireNonNullElse(head.results(), List.of()), errors);
        }
        Class<? extends Outcome> type = head.command().equals("survey") ? Survey.class : Diff.class;
        return new Report(List.of(new Gson().fromJson(json, type)), errors);
    }

    List<Finding> findings() {
        return results.stream()
                .flatMap(result -> result.children().stream())
                .filter(Finding.class::isInstance)
                .map(Finding.class::cast)
                .toList();
    }

    /** Every file that a check names, as the command wrote it. */
    public Stream<String> files() {
        Stream<Located> steps = findings().stream().flatMap(finding -> finding.trace().stream());
        return Stream.of(results.stream(), errors.stream(), findings().stream(), steps)
                .<Located>flatMap(items -> items)
                .map(Located::file)
                .filter(Objects::nonNull)
                .distinct();
    }
}
