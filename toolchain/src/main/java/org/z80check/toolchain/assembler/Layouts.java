package org.z80check.toolchain.assembler;

import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.emulator.text.Suggestions;
import org.z80check.toolchain.syntax.Expr;
import org.z80check.toolchain.syntax.Limits;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Value;

/** WLA-DX's lists of variables, which structs, enums and RAM sections share. */
final class Layouts {
    private static final Map<String, Integer> ONE = Map.of(
            "db", 1, "byt", 1, "byte", 1, "dw", 2, "word", 2, "addr", 2, "dl", 3, "long", 3, "faraddr", 3, "dd", 4);
    private static final Map<String, Integer> MANY = Map.of("ds", 1, "dsb", 1, "dsw", 2, "dsl", 3, "dsd", 4);
    private static final Set<String> ENDS = Set.of(".ende", ".endst", ".ends", ".nextu", ".endu");

    private final Assembly assembly;
    private final Preprocessor preprocessor;
    private final MutableMap<String, Shape> structs = Maps.mutable.empty();
    private Snippet ending;
    private int depth;

    Layouts(Assembly assembly, Preprocessor preprocessor) {
        this.assembly = assembly;
        this.preprocessor = preprocessor;
        this.ending = new Snippet("", assembly.output().place());
    }

    void struct(Statement statement) {
        Words words = new Words(statement, assembly);
        Snippet name = words.name();
        OptionalInt size = words.accept("size") ? OptionalInt.of(assembly.size(words.value())) : OptionalInt.empty();
        words.requireEnd();
        Shape shape = padded(read(statement), size, name);
        structs.put(name.text(), shape);
        constant("_sizeof_" + name.text(), shape.size(), name);
        define(shape, name.text() + ".", name, (member, key) -> constant(key.text(), member.offset(), name));
    }

    void enumeration(Statement statement) {
        Words words = new Words(statement, assembly);
        long start = assembly.number(words.value());
        boolean descending = words.accept("desc");
        words.accept("asc");
        words.accept("export");
        words.requireEnd();
        Shape shape = read(statement);
        if (descending
                && (shape.members().anySatisfy(member -> member.name().contains("."))
                        || shape.cells().size() != shape.members().size())) {
            throw statement.word().unsupported("a descending enum of anything but plain variables");
        }
        define(
                shape,
                "",
                statement.word(),
                (member, key) -> constant(
                        key.text(),
                        descending ? start - member.offset() - member.size() : start + member.offset(),
                        key));
    }

    /** Gives labels to the parts of a shape that starts at the current address. */
    void place(Shape shape, String prefix, Snippet source) {
        Expr.Address start = assembly.output().section().here();
        define(
                shape,
                prefix,
                source,
                (member, key) -> assembly.names()
                        .member(
                                key,
                                Value.of(new Expr.Address(start.section(), start.offset() + member.offset()), source)));
    }

    /** {@code .dstruct name instanceof struct data values} */
    void instance(Statement statement, DataDirectives data) {
        Words words = new Words(statement, assembly);
        Snippet name = words.peek().equals("instanceof") ? statement.word().withText("") : words.name();
        words.accept("instanceof");
        Shape shape = named(words.name());
        if (Set.of("values", "size", "nolabels").contains(words.peek())) {
            words.requireEnd();
        }
        words.accept("data");
        if (!name.isEmpty()) {
            assembly.names().label(name);
            constant("_sizeof_" + name.text(), shape.size(), name);
            place(shape, name.text() + ".", name);
        }
        if (shape.cells().sumOfInt(cell -> cell.size() * cell.count()) != shape.size()
                || shape.cells().anySatisfy(cell -> cell.count() != 1)) {
            throw statement.word().unsupported("data for a struct with arrays, unions or padding");
        }
        shape.cells().forEach(cell -> data.put(assembly.values().read(words.value()), cell.size()));
        words.requireEnd();
    }

    /** The variables up to the directive that ends the block. */
    Shape read(Statement opening) {
        Limits.NESTING.check(++depth, opening.word().location());
        Shape.Builder shape = new Shape.Builder(assembly.budget());
        Snippet line = preprocessor.nextOfBlock(opening).line();
        while (!ENDS.contains(line.word().lower())) {
            if (line.word().is(".union")) {
                union(line, opening, shape);
            } else {
                variable(line, shape);
            }
            line = preprocessor.nextOfBlock(opening).line();
        }
        ending = line;
        depth--;
        return shape.build();
    }

    private void union(Snippet first, Statement opening, Shape.Builder shape) {
        int start = shape.position();
        int end = start;
        Snippet header = first;
        do {
            Shape branch = read(opening);
            shape.moveTo(start, header);
            shape.nest(header.afterWord().text(), branch, header);
            end = Math.max(end, shape.position());
            header = ending;
        } while (header.word().is(".nextu"));
        shape.moveTo(end, first);
    }

    private void variable(Snippet line, Shape.Builder shape) {
        boolean nameless = line.word().is("instanceof")
                || (line.text().startsWith(".") && line.word().text().length() > 1);
        String name = nameless ? "" : line.word().text();
        Snippet rest = nameless ? line : line.afterWord().without(":");
        String type = rest.word().lower();
        boolean alias = type.startsWith(".");
        String plain = alias ? type.substring(1) : type;
        Words words = new Words(rest.word(), rest.afterWord(), assembly);
        if (type.equals("instanceof")) {
            instances(name, words, shape, line);
        } else if (ONE.containsKey(plain) || MANY.containsKey(plain)) {
            int size = ONE.getOrDefault(plain, MANY.getOrDefault(plain, 1));
            int count = MANY.containsKey(plain) ? assembly.size(words.value()) : 1;
            shape.name(name, shape.position(), size * count, line);
            if (!alias) {
                shape.add(new Shape.Cell(size, count, Value.of(0, line), true), line);
            }
        } else if (rest.isEmpty()) {
            shape.name(name, shape.position(), 0, line);
        } else {
            throw rest.unsupported(rest.quoted() + " in a list of variables");
        }
        words.requireEnd();
    }

    private void instances(String name, Words words, Shape.Builder shape, Snippet line) {
        Shape inner = named(words.name());
        int count = 1;
        int first = 1;
        while (words.hasMore()) {
            if (words.accept("size")) {
                inner = padded(inner, OptionalInt.of(assembly.size(words.value())), line);
            } else if (words.accept("startfrom")) {
                first = assembly.size(words.value());
            } else {
                words.accept("count");
                count = assembly.number(words.value(), 1, 0x10000, "a count");
            }
        }
        if (count == 1) {
            shape.nest(name, inner, line);
            return;
        }
        shape.name(name, shape.position(), (int) Math.min(0x10000, (long) count * inner.size()), line);

        for (int i = 0; i < count; i++) {
            shape.nest(name + "." + (first + i), inner, line);
        }
    }

    private Shape named(Snippet name) {
        Shape shape = structs.get(name.text());
        if (shape == null) {
            throw name.error(
                    "there is no struct " + name.quoted(), Suggestions.didYouMean(name.text(), structs.keysView()));
        }
        return shape;
    }

    private static Shape padded(Shape shape, OptionalInt size, Snippet source) {
        if (size.orElse(shape.size()) < shape.size()) {
            throw source.error("the struct's " + shape.size() + " bytes do not fit the size that is given");
        }
        return new Shape(size.orElse(shape.size()), shape.members(), shape.cells());
    }

    private void define(Shape shape, String prefix, Snippet source, BiConsumer<Shape.Member, Snippet> definer) {
        for (Shape.Member member : shape.members()) {
            definer.accept(member, source.withText(prefix + member.name()));
            constant("_sizeof_" + prefix + member.name(), member.size(), source);
        }
    }

    private void constant(String name, long value, Snippet source) {
        assembly.names().constant(source.withText(name), Value.of((double) value, source));
    }
}
