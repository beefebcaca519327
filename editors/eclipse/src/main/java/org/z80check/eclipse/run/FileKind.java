package org.z80check.eclipse.run;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What a file's name says that it is. plugin.xml lists the same endings for the context menu. */
enum FileKind {
    SOURCE("asm", "s", "z80", "sm83", "inc"),
    IMAGE("gb", "gbc", "sms", "gg", "bin", "rom", "ihx", "tap", "sna"),
    CONTRACT("contract"),
    PROJECT("toml"),
    OTHER;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> endings;

    FileKind(String... endings) {
        this.endings = List.of(endings);
    }

    static FileKind of(String name) {
        String ending = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Stream.of(values())
                .filter(kind -> kind.endings.contains(ending))
                .findFirst()
                .orElse(OTHER);
    }

    boolean isRoutine() {
        return this == SOURCE || this == IMAGE;
    }
}
