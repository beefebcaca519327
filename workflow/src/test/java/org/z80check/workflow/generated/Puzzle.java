package org.z80check.workflow.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.Stream;
import org.z80check.emulator.isa.Cpu;

/** A small contract, as plain data that both its text and the {@link Referee} are made from. */
record Puzzle(Cpu cpu, List<Part> parts, List<Sum> sums, boolean setup, OptionalInt stackLimit, Optional<Bound> bound) {
    static final int GIVEN_VALUE = 0xA6;
    static final int FILLED_VALUE = 0x5D;

    /** Where the set-up routine keeps the B that it saw. */
    static final int STASH = 0xC300;

    private static final int MOST_INPUT_BITS = 6;

    enum Region {
        REGISTER,
        MEMORY,
        RECORD,
        STACK
    }

    /** A byte. {@code at} is an address, or an offset from HL or SP. */
    enum Cell {
        B(Region.REGISTER, 0),
        C(Region.REGISTER, 0),
        D(Region.REGISTER, 0),
        RAM(Region.MEMORY, 0xC100),
        /** The program gives it a value. */
        GIVEN(Region.MEMORY, 0xC200),
        /** The set-up routine, if there is one, writes it. */
        FILLED(Region.MEMORY, 0xC280),
        FIRST(Region.RECORD, 0),
        SECOND(Region.RECORD, 1),
        LOW_ARGUMENT(Region.STACK, 2),
        HIGH_ARGUMENT(Region.STACK, 3),
        THIRD_ARGUMENT(Region.STACK, 4);

        final Region region;
        final int at;

        Cell(Region region, int at) {
            this.region = region;
            this.at = at;
        }

        String place() {
            return switch (region) {
                case REGISTER -> "in " + name().toLowerCase(Locale.ROOT);
                case MEMORY -> "at " + at;
                case RECORD -> "at [hl+" + at + "]";
                case STACK -> "at [sp+" + at + "]";
            };
        }
    }

    enum Use {
        KEPT_INPUT,
        CLOBBERED_INPUT,
        TABLE,
        SCRATCH,
        OUTPUT
    }

    /** A variable: some bits of a cell. */
    record Part(String name, Use use, Cell cell, int low, int width) {
        int max() {
            return (1 << width) - 1;
        }

        int mask() {
            return max() << low;
        }

        boolean hasEntryValue() {
            return use != Use.SCRATCH && use != Use.OUTPUT;
        }
    }

    /** An output is the sum of two values on entry and a constant, wrapped to its width. */
    record Sum(Part output, Part left, Part right, int constant) {}

    /** A requirement that one value is no more than another. */
    record Bound(Part input, Part table) {}

    static Puzzle random(Random random) {
        boolean setup = random.nextInt(3) == 0;
        List<Part> parts = new ArrayList<>();
        while (parts.stream().noneMatch(Part::hasEntryValue)
                || parts.stream().noneMatch(part -> part.use() == Use.OUTPUT)) {
            parts.clear();
            Stream.of(Cell.values())
                    .filter(cell -> random.nextInt(3) == 0)
                    .forEach(cell -> divide(cell, parts, random));
        }
        List<Part> sources = parts.stream().filter(Part::hasEntryValue).toList();
        List<Sum> sums = parts.stream()
                .filter(part -> part.use() == Use.OUTPUT)
                .map(output -> new Sum(output, pick(sources, random), pick(sources, random), random.nextInt(4)))
                .toList();
        Optional<Bound> bound = sources.stream()
                .filter(table -> table.use() == Use.TABLE
                        && (table.cell() == Cell.GIVEN || (setup && table.cell() == Cell.FILLED)))
                .filter(table -> !setup
                        || table.cell() == Cell.FILLED
                        || parts.stream()
                                        .filter(part -> part.cell() == table.cell())
                                        .count()
                                == 1)
                .flatMap(table -> sources.stream()
                        .filter(input -> input.use() != Use.TABLE)
                        .map(input -> new Bound(input, table)))
                .findFirst();
        OptionalInt limit =
                random.nextBoolean() ? OptionalInt.of(pick(List.of(2, 4, 8, 150), random)) : OptionalInt.empty();
        return new Puzzle(pick(List.of(Cpu.Z80, Cpu.SM83), random), parts, sums, setup, limit, bound);
    }

    static <T> T pick(List<T> all, Random random) {
        return all.get(random.nextInt(all.size()));
    }

    /** The value of a table that no case chooses. */
    OptionalInt constant(Part part) {
        boolean filled = setup && part.cell() == Cell.FILLED;
        return part.use() == Use.TABLE && (filled || part.cell() == Cell.GIVEN)
                ? OptionalInt.of((filled ? FILLED_VALUE : GIVEN_VALUE) >> part.low() & part.max())
                : OptionalInt.empty();
    }

    String text(boolean withModel) {
        List<String> lines =
                new ArrayList<>(List.of("contract puzzle", "entry routine", "cpu " + cpu.label(), "clobbers af, e"));
        for (Part part : parts) {
            String role =
                    switch (part.use()) {
                        case KEPT_INPUT, CLOBBERED_INPUT -> "input";
                        case TABLE, SCRATCH, OUTPUT -> part.use().name().toLowerCase(Locale.ROOT);
                    };
            String bits = part.width() == 8 ? "" : " bits " + part.low() + ".." + (part.low() + part.width() - 1);
            lines.add(role + " " + part.name() + ": u8 " + part.cell().place() + bits);
            lines.add(part.use() == Use.CLOBBERED_INPUT ? "clobbers " + part.name() : "");
        }
        sums.stream()
                .filter(unused -> withModel)
                .forEach(sum -> lines.add("expect %s = (%s + %s + %d) & %d"
                        .formatted(
                                sum.output().name(),
                                sum.left().name(),
                                sum.right().name(),
                                sum.constant(),
                                sum.output().max())));
        bound.ifPresent(known -> lines.add(
                "require " + known.input().name() + " <= " + known.table().name()));
        stackLimit.ifPresent(bytes -> lines.add("limit stack " + bytes));
        lines.add(setup ? "setup prepare" : "");
        return String.join("\n", lines);
    }

    private static void divide(Cell cell, List<Part> parts, Random random) {
        for (int low = 0, width; low < 8; low += width) {
            width = low == 0 && random.nextInt(6) == 0 ? 8 : 1 + random.nextInt(Math.min(3, 8 - low));
            Part part = new Part("v" + parts.size(), pick(List.of(Use.values()), random), cell, low, width);
            int taken = parts.stream()
                    .filter(Part::hasEntryValue)
                    .mapToInt(Part::width)
                    .sum();
            if (random.nextInt(3) > 0 && !(part.hasEntryValue() && taken + width > MOST_INPUT_BITS)) {
                parts.add(part);
                if (part.use() == Use.KEPT_INPUT && random.nextInt(5) == 0) {
                    parts.add(new Part("v" + parts.size(), Use.OUTPUT, cell, low, width));
                }
            }
        }
    }
}
