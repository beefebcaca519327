package org.z80check.toolchain.assembler;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.MutableMap;
import org.z80check.base.Suggestions;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmLimits;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** WLA-DX's lists of variables, which structs, enums and RAM sections share. */
final class AsmLayouts {
    private static final Map<String, Integer> ONE = Map.of(
            "db", 1, "byt", 1, "byte", 1, "dw", 2, "word", 2, "addr", 2, "dl", 3, "long", 3, "faraddr", 3, "dd", 4);
    private static final Map<String, Integer> MANY = Map.of("ds", 1, "dsb", 1, "dsw", 2, "dsl", 3, "dsd", 4);
    private static final Set<String> ENDS = Set.of(".ende", ".endst", ".ends", ".nextu", ".endu");

    private final Assembly assembly;
    private final Preprocessor preprocessor;
    private final MutableMap<String, AsmShape> structs = Maps.mutable.empty();
    private Snippet ending;
    private int depth;

    AsmLayouts(Assembly assembly, Preprocessor preprocessor) {
        this.assembly = assembly;
        this.preprocessor = preprocessor;
        this.ending = new Snippet("", assembly.output().place());
    }

    /** The bytes of a type such as {@code dw}. */
    static Optional<Integer> sizeOf(String type) {
        return Optional.ofNullable(ONE.get(type));
    }

    void struct(AsmStatement statement) {
        AsmWords words = new AsmWords(statement, assembly);
        Snippet name = words.name();
        OptionalInt size = words.accept("size") ? OptionalInt.of(assembly.size(words.value())) : OptionalInt.empty();
        words.requireEnd();
        AsmShape shape = padded(read(statement), size, name);
        structs.put(name.text(), shape);
        constant("_sizeof_" + name.text(), shape.size(), name);
        define(shape, name.text() + ".", name, (member, key) -> constant(key.text(), member.offset(), name));
    }

    void enumeration(AsmStatement statement) {
        AsmWords words = new AsmWords(statement, assembly);
        long start = assembly.number(words.value());
        boolean descending = words.accept("desc");
        words.accept("asc");
        boolean exported = words.accept("export");
        words.requireEnd();
        AsmShape shape = read(statement);
        if (descending
                && (shape.members().anySatisfy(member -> member.name().contains("."))
                        || shape.cells().size() != shape.members().size())) {
            throw statement.unsupported("a descending enum of anything but plain variables");
        }
        define(shape, "", statement.word(), (member, key) -> {
            long address = descending ? start - member.offset() - member.size() : start + member.offset();
            constant(key.text(), address, key);
            if (exported) {
                assembly.names().export(key.text());
            }
        });
    }

    /** Gives labels to the parts of a shape that starts at the current address. */
    void place(AsmShape shape, String prefix, Snippet source) {
        AsmExpr.SectionOffset start = assembly.output().section().here();
        define(shape, prefix, source, (member, key) -> {
            AsmExpr address = new AsmExpr.SectionOffset(start.section(), start.offset() + member.offset());
            assembly.names().member(key, AsmValue.of(address, source));
        });
    }

    /** {@code .dstruct name instanceof struct}, then values in order, or a block of them by name. */
    void instance(AsmStatement statement) {
        AsmWords words = new AsmWords(statement, assembly);
        Snippet name = words.peek().equals("instanceof") ? statement.word().withText("") : words.name();
        words.accept("instanceof");
        AsmShape shape = named(words.name());
        boolean labelled = !words.accept("nolabels");
        shape = words.accept("size")
                ? padded(shape, OptionalInt.of(assembly.size(words.value())), statement.body())
                : shape;
        labelled &= !words.accept("nolabels");
        Instance instance = new Instance(assembly, shape);
        if (words.accept("values")) {
            words.requireEnd();
            instance.readByName(statement, preprocessor);
        } else {
            words.accept("data");
            instance.readInOrder(statement, words);
        }
        if (!name.isEmpty()) {
            assembly.names().label(name);
            constant("_sizeof_" + name.text(), shape.size(), name);
            if (labelled) {
                place(shape, name.text() + ".", name);
            }
        }
        instance.add();
    }

    /** The variables up to the directive that ends the block. */
    AsmShape read(AsmStatement opening) {
        AsmLimits.NESTING.check(++depth, opening.location());
        AsmShape.Builder shape = new AsmShape.Builder(assembly.budget());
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

    private void union(Snippet first, AsmStatement opening, AsmShape.Builder shape) {
        int start = shape.position();
        int end = start;
        Snippet header = first;
        do {
            AsmShape branch = read(opening);
            shape.moveTo(start, header);
            shape.nest(header.afterWord().text(), branch, header);
            end = Math.max(end, shape.position());
            header = ending;
        } while (header.word().is(".nextu"));
        shape.moveTo(end, first);
    }

    private void variable(Snippet line, AsmShape.Builder shape) {
        boolean nameless = line.word().is("instanceof")
                || (line.startsWith(".") && line.word().text().length() > 1);
        String name = nameless ? "" : line.word().text();
        Snippet rest = nameless ? line : line.afterWord().without(":");
        String type = rest.word().lower();
        boolean alias = type.startsWith(".");
        String plain = alias ? type.substring(1) : type;
        AsmWords words = new AsmWords(rest.word(), rest.afterWord(), assembly);
        if (type.equals("instanceof")) {
            instances(name, words, shape, line);
        } else if (ONE.containsKey(plain) || MANY.containsKey(plain)) {
            int size = ONE.getOrDefault(plain, MANY.getOrDefault(plain, 1));
            int count = MANY.containsKey(plain) ? assembly.size(words.value()) : 1;
            shape.name(name, shape.position(), size * count, line);
            if (!alias) {
                shape.add(new AsmShape.Datum(size, count, AsmValue.of(0, line), true), line);
            }
        } else if (rest.isEmpty()) {
            shape.name(name, shape.position(), 0, line);
        } else {
            throw rest.unsupported(rest.quoted() + " in a list of variables");
        }
        words.requireEnd();
    }

    private void instances(String name, AsmWords words, AsmShape.Builder shape, Snippet line) {
        AsmShape inner = named(words.name());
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
        inner = withPadding(inner, line);
        if (count == 1) {
            shape.nest(name, inner, line);
            return;
        }
        shape.name(name, shape.position(), (int) Math.min(0x10000, (long) count * inner.size()), line);

        for (int i = 0; i < count; i++) {
            shape.nest(name + "." + (first + i), inner, line);
        }
    }

    private AsmShape named(Snippet name) {
        AsmShape shape = structs.get(name.text());
        if (shape == null) {
            throw name.error(
                    "there is no struct " + name.quoted(), Suggestions.didYouMean(name.text(), structs.keysView()));
        }
        return shape;
    }

    private static AsmShape padded(AsmShape shape, OptionalInt size, Snippet source) {
        if (size.orElse(shape.size()) < shape.size()) {
            throw source.error("the struct's " + shape.size() + " bytes do not fit the size that is given");
        }
        return new AsmShape(size.orElse(shape.size()), shape.members(), shape.cells());
    }

    /** The room that a {@code SIZE} has added becomes a part that takes no value. */
    private static AsmShape withPadding(AsmShape shape, Snippet source) {
        int room = shape.size() - (int) shape.cells().sumOfInt(cell -> cell.size() * cell.count());
        return room <= 0
                ? shape
                : new AsmShape(
                        shape.size(),
                        shape.members(),
                        shape.cells().newWith(new AsmShape.Datum(1, room, AsmValue.of(0, source), false)));
    }

    private void define(
            AsmShape shape, String prefix, Snippet source, BiConsumer<AsmShape.NamedPart, Snippet> definer) {
        for (AsmShape.NamedPart member : shape.members()) {
            definer.accept(member, source.withText(prefix + member.name()));
            constant("_sizeof_" + prefix + member.name(), member.size(), source);
        }
    }

    private void constant(String name, long value, Snippet source) {
        assembly.names().constant(source.withText(name), AsmValue.of((double) value, source));
    }
}
