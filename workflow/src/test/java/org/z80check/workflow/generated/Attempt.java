package org.z80check.workflow.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import org.z80check.workflow.generated.Puzzle.Cell;
import org.z80check.workflow.generated.Puzzle.Part;

/** Writes a routine for a puzzle: a right one, with some habits thrown in that may or may not be faults. */
final class Attempt {
    private final Puzzle puzzle;
    private final Random random;
    private final List<String> lines = new ArrayList<>(List.of("org $0200", "routine:"));

    private Attempt(Puzzle puzzle, Random random) {
        this.puzzle = puzzle;
        this.random = random;
    }

    static String source(Puzzle puzzle, Random random) {
        Attempt attempt = new Attempt(puzzle, random);
        puzzle.sums().forEach(attempt::sum);
        for (int habits = random.nextInt(3); habits > 0; habits--) {
            attempt.habit();
        }
        attempt.emit(
                "ret; prepare:; ld a,b; ld (%d),a; ld a,%d; ld (%d),a; xor a; push af; pop af; ret",
                Puzzle.STASH, Puzzle.FILLED_VALUE, Cell.FILLED.at);
        attempt.emit("org %d; db %d", Cell.GIVEN.at, Puzzle.GIVEN_VALUE);
        return attempt.lines.stream()
                .map(line -> line.endsWith(":") ? line : "    " + line)
                .collect(Collectors.joining("\n"));
    }

    private void sum(Puzzle.Sum sum) {
        Part output = sum.output();
        read(sum.left());
        emit("ld e,a");
        read(sum.right());
        emit("add a,e");
        switch (random.nextInt(24)) {
            case 0 -> emit("cp %d; jr nz,skip%d; inc a; skip%2$d:", random.nextInt(6), lines.size());
            case 1 -> emit("ld e,a; ld a,d; and 1; add a,e");
            default -> {}
        }
        emit("add a,%d; and %d", sum.constant(), output.max());
        repeat("rlca", output.low());
        if (random.nextInt(16) > 0) {
            emit("ld e,a");
            access(output.cell(), "ld a,%s");
            emit("and %d; or e", 0xFF & ~output.mask());
        }
        access(output.cell(), "ld %s,a");
    }

    private void habit() {
        Part part = Puzzle.pick(puzzle.parts(), random);
        Cell cell = part.cell();
        switch (random.nextInt(8)) {
            case 0, 1, 2 -> {
                access(cell, "ld a,%s");
                emit(
                        Puzzle.pick(List.of("xor %d", "or %d", "and 255-%d"), random),
                        random.nextInt(3) > 0 ? part.mask() : 1 << random.nextInt(8));
                access(cell, "ld %s,a");
            }
            case 3 -> {
                Cell any = Puzzle.pick(List.of(Cell.values()), random);
                access(any, "ld a,%s");
                access(any, "ld %s,a");
            }
            case 4 -> {
                int size = Puzzle.pick(List.of(2, 100, 148, 149, 3000), random);
                emit("push hl; ld hl,-%d; add hl,sp; ld sp,hl; ld hl,%1$d; add hl,sp; ld sp,hl; pop hl", size);
            }
            case 5 ->
                emit(
                        "push hl; ld hl,-%d; add hl,sp; ld (hl),a; pop hl",
                        Puzzle.pick(List.of(1, 2, 3, 7, 62, 63, 149), random));
            case 6 -> emit(puzzle.setup() ? "ld a,(%d); ld b,a" : "push bc; ld b,a; pop bc", Puzzle.STASH);
            default -> emit("push de; ld d,a; pop de");
        }
    }

    private void read(Part part) {
        access(part.cell(), "ld a,%s");
        repeat("rrca", part.low());
        emit("and %d", part.max());
    }

    /** A record that the contract does not declare has no pointer, so RAM stands in for it. */
    private void access(Cell cell, String instruction) {
        boolean pointed = puzzle.parts().stream().anyMatch(part -> part.cell().region == Puzzle.Region.RECORD);
        switch (cell.region) {
            case REGISTER -> emit(instruction, cell.name().toLowerCase(Locale.ROOT));
            case MEMORY -> emit(instruction, "(" + cell.at + ")");
            case RECORD ->
                emit(
                        cell.at == 0 || !pointed ? instruction : "inc hl; " + instruction + "; dec hl",
                        pointed ? "(hl)" : "(" + Cell.RAM.at + ")");
            case STACK -> emit("push hl; ld hl," + (cell.at + 2) + "; add hl,sp; " + instruction + "; pop hl", "(hl)");
        }
    }

    private void repeat(String instruction, int times) {
        lines.addAll(Collections.nCopies(times, instruction));
    }

    private void emit(String instructions, Object... values) {
        lines.addAll(List.of(String.format(Locale.ROOT, instructions, values).split("; ", -1)));
    }
}
