package org.z80check.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A source from {@code dialects/}, and the bytes that the real assembler gave for it. If it is {@code refused}, the
 * built-in assembler must say so; the real one's bytes are then {@code error} if it refuses too.
 */
record DialectCase(RealAssembler assembler, String source, boolean refused, String bytes) {
    static final String ERROR = "error";
    private static final Pattern CASE = Pattern.compile("(?ms)(.*?)^=>( refused;)? ?([^\\n]*)\\n+");

    static List<DialectCase> of(RealAssembler assembler) {
        String name = "/dialects/" + assembler.name().toLowerCase(Locale.ROOT).replace('_', '-') + ".cases";
        try (InputStream in = requireNonNull(DialectCase.class.getResourceAsStream(name), name)) {
            return parse(assembler, new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<DialectCase> parse(RealAssembler assembler, String text) {
        return CASE.matcher(text.replace("\r", ""))
                .results()
                .map(found -> new DialectCase(assembler, found.group(1), found.group(2) != null, found.group(3)))
                .toList();
    }

    static Stream<DialectCase> all() {
        return Stream.of(RealAssembler.values()).flatMap(assembler -> of(assembler).stream());
    }

    @Override
    public String toString() {
        return assembler + ": " + source.strip().replace("\n", " / ");
    }
}
