package org.z80check.toolchain.assembler;

import java.util.Set;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.program.Segment;
import org.z80check.toolchain.dialect.Feature;
import org.z80check.toolchain.files.Sources;
import org.z80check.toolchain.link.AsmField;
import org.z80check.toolchain.link.Home;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;
import org.z80check.toolchain.syntax.Strings;

/** Directives that add data, reserve room or move the current address. */
record DataDirectives(Assembly assembly) {
    void values(AsmStatement statement, int size) {
        ImmutableList<Snippet> items = assembly.values().items(statement.operands());
        if (items.isEmpty()) {
            if (!assembly.grammar().any(Feature.EMPTY_DATA_RESERVES)) {
                throw statement.misuse("lacks a value");
            }
            reserve(size);
        }
        for (Snippet item : items) {
            if (item.isString() && size == 1) {
                for (byte character : assembly.names().bytes(item, Strings.bytes(item, assembly.grammar()))) {
                    put(AsmValue.of(character, item), size);
                }
            } else if (!item.isEmpty() || !item.equals(items.getLast())) {
                put(assembly.values().read(item), size);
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
        ImmutableList<AsmValue> pattern = items.drop(1).collect(assembly.values()::read);
        for (int i = 0; i < count; i++) {
            put(pattern.get(i % pattern.size()), size);
        }
    }

    void origin(AsmStatement statement) {
        Output output = assembly.output();
        int address = assembly.address(assembly.operand(statement));
        if (output.isDisplaced()) {
            throw statement.unsupported("an origin in code that is assembled for another address");
        }
        if (assembly.grammar().all(Feature.ORIGIN_MOVES_SECTION)
                && output.openSection().filter(section -> section.size() > 0).isPresent()) {
            throw statement.unsupported("an origin after the start of its section");
        }
        output.leave(Home.fixed(address));
    }

    /** A file's name, then perhaps the bytes to skip and the bytes to take, by position or by keyword. */
    void binary(AsmStatement statement, Sources sources) {
        AsmWords words = new AsmWords(statement, assembly);
        byte[] bytes = sources.binary(words.value());
        int start = 0;
        if (words.hasMore() && (words.accept("skip") || !Set.of("read", "fsize").contains(words.peek()))) {
            start = assembly.number(words.value(), 0, bytes.length, "an offset in this file");
        }
        int count = bytes.length - start;
        if (words.hasMore() && (words.accept("read") || !words.peek().equals("fsize"))) {
            count = assembly.number(words.value(), 0, count, "a length in this file");
        }
        if (words.accept("fsize")) {
            Snippet name = words.name();
            assembly.names().variable(name, AsmValue.of(bytes.length, name));
        }
        words.requireEnd();
        for (int i = 0; i < count; i++) {
            assembly.output().repeat(bytes[start + i], 1, Segment.Content.DATA);
        }
    }

    /** Pads to a multiple. A floating section is kept aligned, so that the padding is the same wherever it goes. */
    void align(AsmStatement statement) {
        ImmutableList<Snippet> items = assembly.operands(statement, 1, 2);
        int multiple = assembly.number(items.get(0), 1, 0x10000, "an alignment");
        int fill = items.size() > 1
                ? assembly.number(items.get(1), -128, 255, "a byte")
                : assembly.output().padding();
        pad(multiple, 0, fill, statement.body());
    }

    void pad(int multiple, int offset, int fill, Snippet source) {
        Output output = assembly.output();
        int padding = output.section().paddingFor(multiple, offset);
        output.repeat(fill, padding, output.isRam() ? Segment.Content.RESERVED : Segment.Content.DATA);
        demand(multiple, offset, source);
    }

    void displace(AsmStatement statement) {
        Home home = Home.fixed(assembly.address(assembly.operand(statement)));
        assembly.output().displace(() -> assembly.output().open("displaced", home));
    }

    void demand(int multiple, int offset, Snippet source) {
        if (assembly.output().isDisplaced()) {
            throw source.unsupported("alignment in code that is assembled for another address");
        }
        if (!assembly.output().section().align(multiple, offset)) {
            throw source.error(source.quoted() + " cannot hold together with the section's address or alignment");
        }
    }
}
