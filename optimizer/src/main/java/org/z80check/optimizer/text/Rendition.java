package org.z80check.optimizer.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.base.UserFiles;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SourceFile;

/** A variant as text, and what makes a program of it. */
public sealed interface Rendition {
    /** Other lines in the place of a source's, from the index {@code from} up to {@code to}. */
    record Edit(SourceFile file, int from, int to, ImmutableList<String> replacement) implements Rendition {
        public ImmutableList<String> lines() {
            return file.lines()
                    .take(from)
                    .newWithAll(replacement)
                    .newWithAll(file.lines().drop(to));
        }

        public String text() {
            return lines().makeString("", "\n", "\n");
        }

        /** The same edit of the file as it is saved. Each line that it had keeps its bytes, in whatever encoding. */
        public byte[] applyTo(byte[] saved) {
            Charset declared = UserFiles.charset(saved);
            Charset charset = declared.equals(UTF_8) ? ISO_8859_1 : declared;
            String whole = new String(saved, charset);
            String mark = new String("\uFEFF".getBytes(declared), charset);
            String start = whole.startsWith(mark) ? mark : "";
            String body = StringUtils.stripEnd(whole.substring(start.length()), "\u001a");
            List<String> raw = List.of(body.split("(?<=\n)|(?<=\r)(?!\n)"));
            UnaryOperator<String> bare = line -> StringUtils.stripEnd(line, "\r\n");
            UnaryOperator<String> ending =
                    line -> line.substring(bare.apply(line).length());
            String newline = StringUtils.defaultIfEmpty(
                    ending.apply(raw.get(Math.max(0, Math.min(from, raw.size() - 2)))), "\n");
            MutableList<String> middle = replacement.toList().collect(line -> {
                int old = file.lines().subList(from, to).indexOf(line);
                return old >= 0 ? bare.apply(raw.get(from + old)) : new String(line.getBytes(declared), charset);
            });
            return (start
                            + String.join("", raw.subList(0, from))
                            + middle.makeString(newline)
                            + ending.apply(raw.get(to - 1))
                            + String.join("", raw.subList(to, raw.size()))
                            + whole.substring(start.length() + body.length()))
                    .getBytes(charset);
        }
    }

    /** Lines to paste, which fit in the routine's place. */
    record Paste(ImmutableList<String> lines, UnaryOperator<Program> patch) implements Rendition {}
}
