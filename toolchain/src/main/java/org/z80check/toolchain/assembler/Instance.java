package org.z80check.toolchain.assembler;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.emulator.program.Segment;
import org.z80check.toolchain.dialect.Directive;
import org.z80check.toolchain.syntax.AsmValue;
import org.z80check.toolchain.syntax.Snippet;

/** The values of a WLA-DX struct that {@code .dstruct} stores. What it leaves out is padding. */
final class Instance {
    private record Cell(AsmValue value, int size) {}

    private final Assembly assembly;
    private final AsmShape shape;
    private final NavigableMap<Integer, Cell> cells = new TreeMap<>();
    private int position;
    private int end;

    Instance(Assembly assembly, AsmShape shape) {
        this.assembly = assembly;
        this.shape = shape;
        this.end = shape.size();
    }

    void readInOrder(AsmStatement statement, AsmWords words) {
        if (shape.cells().sumOfInt(cell -> cell.size() * cell.count()) > shape.size()) {
            throw statement.unsupported("values in order for a struct with a union");
        }
        if (!shape.cells().allSatisfy(AsmShape.Datum::settable)) {
            throw statement.unsupported("values in order for a struct that has one with a SIZE inside it");
        }
        for (AsmShape.Datum cell : shape.cells()) {
            end = position + cell.size() * cell.count();
            if (words.hasMore()) {
                Snippet value = words.value();
                boolean string = value.isString() && value.startsWith("\"");
                if (cell.count() != 1 && !string) {
                    throw value.unsupported("a number for an array of a struct");
                }
                read(statement, Lists.immutable.of(value), string ? 1 : cell.size());
            }
            position = end;
        }
        words.requireEnd();
    }

    void readByName(AsmStatement opening, Preprocessor preprocessor) {
        for (AsmStatement line = preprocessor.nextOfBlock(opening);
                !line.line().is(".endst");
                line = preprocessor.nextOfBlock(opening)) {
            Snippet name = line.label();
            if (!name.isEmpty()) {
                AsmShape.NamedPart field = shape.members()
                        .detectOptional(member -> member.name().equals(name.text()))
                        .orElseThrow(() -> name.error("the struct has no field " + name.quoted()));
                position = field.offset();
                end = position + field.size();
            }
            if (line.directive()
                    .filter(Set.of(
                            Directive.BYTES,
                            Directive.WORDS,
                            Directive.TRIPLES,
                            Directive.LONGS,
                            Directive.MAPPED_BYTES)::contains)
                    .isPresent()) {
                read(
                        line,
                        assembly.values().items(line.operands()),
                        line.directive().get().itemSize());
            } else if (!line.body().isEmpty()) {
                throw line.body().unsupported(line.body().quoted() + " among a struct's values");
            }
        }
    }

    void add() {
        int offset = 0;
        for (Map.Entry<Integer, Cell> cell : cells.entrySet()) {
            if (cell.getKey() < offset) {
                throw cell.getValue().value().source().error("another value fills these bytes");
            }
            pad(cell.getKey() - offset);
            assembly.data().put(cell.getValue().value(), cell.getValue().size());
            offset = cell.getKey() + cell.getValue().size();
        }
        pad(shape.size() - offset);
    }

    private void read(AsmStatement statement, ImmutableList<Snippet> items, int size) {
        assembly.data().read(statement, items, size, value -> {
            if (position + size > end || cells.put(position, new Cell(value, size)) != null) {
                throw value.source().error("the struct's field has no room for this value");
            }
            position += size;
        });
    }

    private void pad(int count) {
        assembly.output().repeat(assembly.output().padding(), count, Segment.Content.DATA);
    }
}
