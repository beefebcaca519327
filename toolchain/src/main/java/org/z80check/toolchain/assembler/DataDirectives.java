package org.z80check.toolchain.assembler;

import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.emulator.program.Segment;
import org.z80check.toolchain.dialect.Dialect;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.files.Sources;
import org.z80check.toolchain.link.AsmField;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.syntax.AsmExpr;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Literals;
import org.z80check.toolchain.syntax.Snippet;

/** Directives that add data, reserve room or move the current address. */
record DataDirectives(Assembly assembly) {
    private static final Set<String> BINARY_KEYWORDS = Set.of("read", "fsize", "freadsize", "swap", "filter");

    void values(AsmStatement statement, int size) {
        ImmutableList<Snippet> items = assembly.values().items(statement.operands());
        if (items.isEmpty()) {
            if (!assembly.grammar().any(Feature.EMPTY_DATA_RESERVES)) {
                throw statement.misuse("lacks a value");
            }
            reserve(size);
        }
        read(statement, items, size, value -> put(value, size));
    }

    /** Gives each value of a list of data, and each character of its strings. */
    void read(AsmStatement statement, ImmutableList<Snippet> items, int size, Consumer<AsmValue> values) {
        Literals literals = assembly.names().literals();
        boolean always = assembly.grammar().all(Feature.MAPS_EVERY_STRING);
        boolean mapped = always || statement.is(Directive.MAPPED_BYTES) || statement.is(Directive.MAPPED_STRINGS);
        for (Snippet item : items) {
            Optional<String> text = size == 1 || always ? assembly.values().text(item) : Optional.empty();
            if (text.isPresent()) {
                if (mapped && !always && !text.get().matches("\\p{ASCII}*")) {
                    throw item.unsupported("characters outside ASCII in a mapped string");
                }
                ImmutableIntList codes = literals.values(text.get(), mapped);
                codes.forEachWithIndex((code, i) -> values.accept(
                        code == Dialect.UNKNOWN_BYTE && text.get().indexOf(code) >= 0
                                ? AsmValue.of(
                                        new AsmExpr.Failed(item.error("the date and time differ from build to build")),
                                        item)
                                : AsmValue.of(
                                        statement.is(Directive.MARKED_STRINGS) && i == codes.size() - 1
                                                ? code | 0x80
                                                : code,
                                        item)));
            } else if (statement.is(Directive.MAPPED_BYTES)) {
                int code = assembly.number(item, 0, 0xFF, "a character");
                values.accept(AsmValue.of(
                        literals.characters()
                                .find(Character.toString(code))
                                .map(IntList::getFirst)
                                .orElse(code),
                        item));
            } else if (!item.isEmpty() || !item.equals(items.getLast())) {
                values.accept(assembly.values().read(item));
            }
        }
    }

    void put(AsmValue value, int size) {
        AsmField field = new AsmField.Plain(size, assembly.grammar().all(Feature.TRUNCATES));
        assembly.output().field(field, value, Segment.Content.DATA);
    }

    void reserve(int count) {
        assembly.output().repeat(0, count, Segment.Content.RESERVED);
    }

    /** A count of items, then perhaps values that repeat to fill them. */
    void space(AsmStatement statement, int size, boolean zeros) {
        ImmutableList<Snippet> items =
                assembly.operands(statement, 1, assembly.grammar().all(Feature.FILL_PATTERNS) ? Integer.MAX_VALUE : 2);
        int count = assembly.size(items.get(0));
        if (items.size() == 1) {
            assembly.output().repeat(0, count * size, zeros ? Segment.Content.DATA : Segment.Content.RESERVED);
            return;
        }
        ImmutableList<AsmValue> pattern = items.drop(1)
                .reject(item -> item.isEmpty() && items.size() > 2 && item.equals(items.getLast()))
                .collect(assembly.values()::read);
        for (int i = 0; i < count; i++) {
            put(pattern.get(i % pattern.size()), size);
        }
    }

    void origin(AsmStatement statement) {
        Output output = assembly.output();

        ImmutableList<Snippet> items =
                assembly.operands(statement, 1, assembly.grammar().all(Feature.ORIGIN_TAKES_MORE) ? 2 : 1);
        int address = assembly.address(items.getFirst());
        if (output.isDisplaced()) {
            throw statement.unsupported("an origin in code that is assembled for another address");
        }
        if (assembly.grammar().all(Feature.ORIGIN_MOVES_SECTION)
                && output.openSection().filter(section -> section.size() > 0).isPresent()) {
            throw statement.unsupported("an origin after the start of its section");
        }
        output.leave(Home.fixed(address));
        items.drop(1).each(assembly.pages()::mapChosen);
    }

    /** A file's name, then perhaps the bytes to skip and the bytes to take, by position or by keyword. */
    void binary(AsmStatement statement, Sources sources, DataTables tables) {
        AsmWords words = new AsmWords(statement, assembly);
        Snippet name = words.value();
        byte[] file = sources.binary(
                assembly.grammar().all(Feature.MAPS_EVERY_STRING)
                        ? name.withText('"' + assembly.values().requireText(name) + '"')
                        : name);
        int start = 0;
        if (words.hasMore() && (words.accept("skip") || !BINARY_KEYWORDS.contains(words.peek()))) {
            start = fromEitherEnd(words.value(), file.length);
        }
        int count = file.length - start;
        if (words.hasMore() && (words.accept("read") || !BINARY_KEYWORDS.contains(words.peek()))) {
            count = fromEitherEnd(words.value(), count);
        }
        int swap = 0;
        Optional<Snippet> filter = Optional.empty();
        while (words.hasMore()) {
            switch (words.keyword()) {
                case "fsize" -> assembly.names().variable(words.name(), AsmValue.of(file.length, name));
                case "freadsize" -> assembly.names().variable(words.name(), AsmValue.of(count, name));
                case "swap" -> swap = 1;
                case "filter" -> filter = Optional.of(words.name());
                default -> throw words.unsupported();
            }
        }
        if (count % (swap + 1) != 0) {
            throw name.error("an odd number of bytes cannot be swapped");
        }
        MutableIntList bytes = IntLists.mutable.empty();
        for (int i = 0; i < count; i++) {
            bytes.add(file[start + (i ^ swap)] & 0xFF);
        }
        filter.ifPresentOrElse(
                macro -> tables.filter(macro, bytes.collect(Integer::toString).toImmutable(), ".db"),
                () -> bytes.each(value -> assembly.output().repeat(value, 1, Segment.Content.DATA)));
    }

    /** A negative one counts from the end. */
    private int fromEitherEnd(Snippet text, int length) {
        int number = assembly.number(text, -length, length, "an offset or a length in this file");
        return number < 0 ? length + number : number;
    }

    /** Pads to a multiple. A floating section is kept aligned, so that the padding is the same wherever it goes. */
    void align(AsmStatement statement) {
        ImmutableList<Snippet> items =
                assembly.operands(statement, assembly.grammar().all(Feature.ALIGNS_TO_FOUR) ? 0 : 1, 2);
        int multiple = items.isEmpty() ? 4 : assembly.number(items.get(0), 1, 0x10000, "an alignment");
        int fill = items.size() > 1
                ? assembly.number(items.get(1), -128, 255, "a byte")
                : assembly.output().padding();
        pad(multiple, 0, fill, statement.body());
    }

    void pad(int multiple, int offset, int fill, Snippet source) {
        Output output = assembly.output();
        requireInPlace(source);
        // How much is added is not known after a line of unknown size.
        output.section().doubt().ifPresent(cause -> output.hole(source, Segment.Content.DATA, cause));
        int padding = output.section().paddingFor(multiple, offset);
        output.repeat(fill, padding, output.isRam() ? Segment.Content.RESERVED : Segment.Content.DATA);
        demand(multiple, offset, source);
    }

    void displace(AsmStatement statement) {
        Home home = Home.fixed(assembly.address(assembly.operand(statement)));
        assembly.output().displace(() -> assembly.output().open("displaced", home));
    }

    void demand(int multiple, int offset, Snippet source) {
        requireInPlace(source);
        if (!assembly.output().section().align(multiple, offset)) {
            throw source.error(source.quoted() + " cannot hold together with the section's address or alignment");
        }
    }

    private void requireInPlace(Snippet alignment) {
        if (assembly.output().isDisplaced()) {
            throw alignment.unsupported("alignment in code that is assembled for another address");
        }
    }
}
