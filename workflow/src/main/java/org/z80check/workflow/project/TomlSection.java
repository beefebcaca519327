package org.z80check.workflow.project;

import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;

/** One table of a project file, read with errors that name the line. */
record TomlSection(String file, TomlTable table, Location start) {
    void allowOnly(ImmutableList<String> known) {
        for (String key : table.keySet()) {
            if (!known.contains(key)) {
                String near = Suggestions.didYouMean(key, known);
                throw location(key)
                        .error(
                                "unknown key `" + key + "`",
                                near.isEmpty() ? "The keys here are " + known.makeString(", ") + "." : near);
            }
        }
    }

    Location location(String key) {
        return at(file, table.inputPositionOf(List.of(key)), start);
    }

    static Location at(String file, @Nullable TomlPosition position, Location otherwise) {
        return position == null ? otherwise : new Location(file, position.line(), position.column());
    }

    /** Text that names something, and so cannot be blank. */
    Optional<String> text(String key) {
        Optional<String> text = anyText(key);
        if (text.filter(String::isBlank).isPresent()) {
            throw location(key).error("`" + key + "` is empty", "Give it a value, or leave it out.");
        }
        return text;
    }

    Optional<String> anyText(String key) {
        return value(key, String.class, "text in quotes");
    }

    /** Text, or a number as it would be written in a flag. */
    Optional<String> word(String key) {
        return table.get(List.of(key)) instanceof Long number ? Optional.of(number.toString()) : text(key);
    }

    Optional<Boolean> flag(String key) {
        return value(key, Boolean.class, "true or false");
    }

    /** One text, or a list of them. */
    ImmutableList<String> texts(String key) {
        if (table.get(List.of(key)) instanceof TomlArray array) {
            return Lists.immutable
                    .withAll(array.toList())
                    .collect(item -> as(item, String.class, key, "a list of texts in quotes"));
        }
        return Lists.immutable.fromStream(text(key).stream());
    }

    /** A table such as {@code { edges = "exclusive" }}, or a list of texts, as {@code NAME=VALUE} words. */
    ImmutableList<String> pairs(String key) {
        if (!(table.get(List.of(key)) instanceof TomlTable pairs)) {
            return texts(key);
        }
        return Lists.immutable
                .withAll(pairs.entryPathSet())
                .collect(pair -> String.join(".", pair.getKey()) + "="
                        + (pair.getValue() instanceof Long || pair.getValue() instanceof Boolean
                                ? pair.getValue()
                                : as(pair.getValue(), String.class, key, "a table of texts and numbers")));
    }

    ImmutableList<TomlSection> sections(String key) {
        String wanted = "written as [[" + key + "]]";
        return value(key, TomlArray.class, wanted)
                .map(array -> Lists.immutable
                        .withAll(array.toList())
                        .collectWithIndex((item, i) -> new TomlSection(
                                file,
                                as(item, TomlTable.class, key, wanted),
                                at(file, array.inputPositionOf(i), start))))
                .orElse(Lists.immutable.empty());
    }

    private <T> Optional<T> value(String key, Class<T> type, String wanted) {
        return Optional.ofNullable(table.get(List.of(key))).map(value -> as(value, type, key, wanted));
    }

    private <T> T as(Object value, Class<T> type, String key, String wanted) {
        if (!type.isInstance(value)) {
            throw location(key).error("`" + key + "` must be " + wanted);
        }
        return type.cast(value);
    }
}
