package org.z80check.optimizer.text;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.base.Location;
import org.z80check.emulator.program.SourceFile;
import org.z80check.optimizer.code.Obstacle;
import org.z80check.optimizer.code.OperandText;
import org.z80check.optimizer.code.Territory;
import org.z80check.toolchain.dialect.Grammar;
import org.z80check.toolchain.syntax.Comments;

/**
 * A routine's lines in its source file, taken apart so that they can be put together again.
 *
 * @param from the index of its first line, and {@code to} that of the line after its last
 * @param pieces one for each of the territory's instructions, but for those that a macro or another file has made
 * @param frozen the instructions that only the lines around them, as they stand, can give
 */
public record Passage(SourceFile file, int from, int to, ImmutableIntObjectMap<Piece> pieces, BitSet frozen) {
    private static final Pattern LABEL = Pattern.compile("\\s*([\\w.@$#?]+|[-+]+|(?=:))\\s*(:{0,2})\\s*");
    private static final Pattern OPENS =
            Pattern.compile("(?i)(?:\\S+\\s+|\\s*)[.#]?(?:macro|rept|repeat|dup|for|irpc?)(?:\\s.*)?");
    private static final Pattern CLOSES = Pattern.compile("(?i)(?:\\S+\\s+|\\s*)[.#]?(?:endm|endmacro|endr|edup)\\s*");
    private static final Pattern CONDITIONAL =
            Pattern.compile("(?i)\\s*[.#]?(?:if\\w*|el(?:se|if|seif)|endif|endc)(?:\\W.*)?");
    private static final Pattern DEFINITION = Pattern.compile("(?i).*(?:\\b(?:equ|defl|defc|def|define)\\b|=).*");
    private static final Pattern LUA = Pattern.compile("(?i)\\s*(end)?lua(?:\\s.*)?");
    private static final Pattern COUNTS_LABELS = Pattern.compile(":(?:\\+\\+|--)");
    /** In lines, which is further than a relative jump can reach in most code. */
    private static final int NEARBY = 200;

    /**
     * An instruction's line, and those between it and the instruction before.
     *
     * @param above up to the last label that has a line to itself
     * @param lead what comes before the instruction on its line, which {@code labelled} says is more than space
     * @param rest what comes after it
     */
    record Piece(
            ImmutableList<Row> above,
            ImmutableList<String> between,
            String lead,
            Optional<String> labelled,
            String text,
            String rest) {
        ImmutableList<String> labels() {
            return above.flatCollect(row -> row.label().stream().toList())
                    .newWithAll(labelled.stream().toList());
        }
    }

    record Row(String text, Optional<String> label) {}

    /** Nothing, unless some of its instructions stand on lines of their own, outside any macro. */
    public static Optional<Passage> of(Territory territory, Grammar grammar) {
        Map<String, BitSet> enclosed = new HashMap<>();
        Map<String, ImmutableList<String>> code = new HashMap<>();
        MutableBag<Location> uses = territory
                .usual()
                .linked()
                .image()
                .lines()
                .collect(line -> lineOf(line.location()), Bags.mutable.empty());
        Optional<SourceFile> home = Optional.empty();
        NavigableMap<Integer, Location> plain = new TreeMap<>();
        for (int i = 0; i < territory.size(); i++) {
            Location at = territory.line(i).location().orElseThrow();
            Optional<SourceFile> file = territory
                    .program()
                    .sources()
                    .detectOptional(source -> source.name().equals(at.file()));
            if (file.isPresent()
                    && at.column() > 0
                    && home.map(known -> known.name().equals(at.file())).orElse(true)) {
                ImmutableList<String> lines =
                        code.computeIfAbsent(at.file(), unused -> Comments.strip(file.get(), grammar::all));
                if (!enclosed.computeIfAbsent(at.file(), unused -> enclosed(lines))
                                .get(at.line() - 1)
                        && uses.occurrencesOf(lineOf(at)) == 1
                        && (plain.isEmpty() || plain.lastEntry().getValue().line() < at.line())
                        && isAlone(
                                file.get().lines().get(at.line() - 1),
                                lines.get(at.line() - 1),
                                at.column() - 1,
                                territory.line(i).text())) {
                    home = file;
                    plain.put(i, at);
                }
            }
        }
        return home.map(file -> cut(territory, grammar, file, requireNonNull(code.get(file.name())), plain));
    }

    public boolean isNear(String fileName, int index) {
        return file.name().equals(fileName) && index >= from - NEARBY && index < to + NEARBY;
    }

    /** Whether an operand such as {@code :++} may count the anonymous labels in it. */
    public boolean countsLabels() {
        return IntStream.range(0, file.lines().size())
                .anyMatch(i -> isNear(file.name(), i)
                        && COUNTS_LABELS.matcher(file.lines().get(i)).find());
    }

    private static Passage cut(
            Territory territory,
            Grammar grammar,
            SourceFile file,
            ImmutableList<String> code,
            NavigableMap<Integer, Location> plain) {
        MutableIntObjectMap<Piece> pieces = IntObjectMaps.mutable.empty();
        BitSet frozen = territory.where(i -> !plain.containsKey(i));
        int from = start(grammar, code, plain);
        int next = from;
        for (Map.Entry<Integer, Location> each : plain.entrySet()) {
            int number = each.getKey();
            int line = each.getValue().line() - 1;
            ImmutableList<Row> gap = Lists.immutable.fromStream(IntStream.range(next, line)
                    .mapToObj(i -> new Row(file.lines().get(i), label(code.get(i), grammar))));
            ImmutableList<String> directives = Lists.immutable
                    .fromStream(IntStream.range(next, line).mapToObj(code::get))
                    .reject(text -> text.isBlank() || label(text, grammar).isPresent());
            refuse(
                    directives.newWithAll(number == 0 ? definitionsAbove(code, from) : List.of()),
                    directives,
                    territory.line(number).cite());
            boolean isRaw = directives.notEmpty()
                    || (number > 0 && !plain.containsKey(number - 1))
                    || gap.anySatisfy(
                            row -> row.text().contains("/*") != row.text().contains("*/"));
            if (isRaw) {
                frozen.set(Math.max(0, number - 1), number + 1);
            }
            if (!plain.containsKey(number + 1) && number + 1 < territory.size()) {
                frozen.set(number);
            }
            int above =
                    isRaw ? gap.size() : gap.detectLastIndex(row -> row.label().isPresent()) + 1;
            String written = file.lines().get(line);
            int column = each.getValue().column() - 1;
            String text = territory.line(number).text();
            pieces.put(
                    number,
                    new Piece(
                            gap.take(above),
                            gap.drop(above).collect(Row::text),
                            written.substring(0, column),
                            label(code.get(line).substring(0, column), grammar),
                            text,
                            written.substring(column + text.length())));
            next = line + 1;
        }
        return new Passage(file, from, next, pieces.toImmutable(), frozen);
    }

    private static void refuse(ImmutableList<String> definitions, ImmutableList<String> directives, String before) {
        if (definitions.anySatisfy(OperandText::hasCurrentAddress)) {
            throw new Obstacle("a line before " + before + " takes an address in its code");
        } else if (directives.anySatisfy(line -> CONDITIONAL.matcher(line).matches())) {
            throw new Obstacle("it is assembled conditionally before " + before
                    + ", and a variant would be right for one build alone");
        }
    }

    /** Those just above a line that add to the current address, as {@code speed equ $+1} does. */
    private static List<String> definitionsAbove(ImmutableList<String> code, int line) {
        return IntStream.iterate(line - 1, i -> i >= 0, i -> i - 1)
                .mapToObj(code::get)
                .takeWhile(text -> text.isBlank()
                        || LABEL.matcher(text).matches()
                        || DEFINITION.matcher(text).matches())
                .filter(text -> text.contains("+"))
                .toList();
    }

    /** A loop's own label, between the routine's and its first instruction, is part of it. */
    private static int start(Grammar grammar, ImmutableList<String> code, NavigableMap<Integer, Location> plain) {
        int first = plain.firstEntry().getValue().line() - 1;
        ImmutableList<Integer> labels = Lists.immutable.fromStream(IntStream.iterate(
                        first - 1,
                        i -> i >= 0
                                && (code.get(i).isBlank()
                                        || label(code.get(i), grammar).isPresent()),
                        i -> i - 1)
                .filter(i -> !code.get(i).isBlank())
                .boxed());
        boolean isLocal = plain.containsKey(0)
                && labels.size() > 1
                && code.get(labels.getFirst()).strip().matches("[-.@:].*");
        return isLocal ? labels.getFirst() : first;
    }

    private static Optional<String> label(String code, Grammar grammar) {
        Matcher label = LABEL.matcher(code);
        if (!label.matches()) {
            return Optional.empty();
        }
        String name = label.group(1);
        boolean isSure = !label.group(2).isEmpty()
                || (grammar.directive(name.toLowerCase(Locale.ROOT)).isEmpty()
                        && (label.start(1) == 0 || "+-.@".indexOf(name.charAt(0)) >= 0));
        return isSure ? Optional.of(name.isEmpty() ? ":" : name) : Optional.empty();
    }

    private static boolean isAlone(String written, String code, int column, String text) {
        String comment = written.substring(Math.min(written.length(), column + text.length()));
        return code.startsWith(text, column)
                && written.startsWith(text, column)
                && code.substring(column + text.length()).isBlank()
                && (code.substring(0, column).isBlank()
                        ? written.substring(0, column).replace('\u00a0', ' ').isBlank()
                        : LABEL.matcher(written.substring(0, column)).matches())
                && comment.contains("/*") == comment.contains("*/");
    }

    /** The lines in the bodies of macros and repeats. */
    private static BitSet enclosed(ImmutableList<String> code) {
        BitSet inside = new BitSet();
        int depth = 0;
        boolean inLua = false;
        for (int i = 0; i < code.size(); i++) {
            Matcher lua = LUA.matcher(code.get(i));
            inLua = lua.matches() ? lua.group(1) == null : inLua;
            depth = Math.max(
                    0,
                    depth
                            + (inLua
                                    ? 0
                                    : OPENS.matcher(code.get(i)).matches()
                                            ? 1
                                            : CLOSES.matcher(code.get(i)).matches() ? -1 : 0));
            inside.set(i, depth > 0);
        }
        return inside;
    }

    private static Location lineOf(Location location) {
        return new Location(location.file(), location.line(), 0);
    }
}
