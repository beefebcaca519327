package org.z80check.optimizer.search;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Repertoire;
import org.z80check.optimizer.sift.Sieve;

/** Makes each small edit that pays, until none does: deletions, better jumps, and what has paid elsewhere. */
final class Tidying {
    private static final int LONGEST_DELETION = 4;
    private static final int WORK_PER_LINE = 3;

    private final Terrain terrain;
    private final Repertoire repertoire;
    private final Sieve sieve;
    private final MutableList<Instruction> original;
    private final Tariff tariff;

    Tidying(Terrain terrain, Sieve sieve, Tariff tariff) {
        this.terrain = terrain;
        this.sieve = sieve;
        original = terrain.confines().original().instructions();
        this.tariff = tariff;
        repertoire = terrain.repertoire();
    }

    /**
     * The code is right on the sieve's few examples, and each edit is right on all. Until one pays, it looks only near where the code is
     * unlike some that is {@code tidy} already.
     */
    Code tidy(Code start, Code tidy, ListIterable<Lesson> lessons) {
        Code code = start;
        BitSet seams = seams(start, tidy);
        double cost = estimate(code);
        for (int index = 0, quiet = 0;
                quiet < code.size() && cost < Double.POSITIVE_INFINITY;
                index = (index + 1) % code.size(), quiet++) {
            for (Code edited :
                    seams.get(index) || !code.equals(start) ? edits(code, index, lessons) : List.<Code>of()) {
                sieve.machine().charge((long) WORK_PER_LINE * code.size());
                Optional<Code> admitted = terrain.confines().admit(edited);
                if (admitted.isPresent() && estimate(admitted.get()) < cost - 1e-9) {
                    boolean isRight = sieve.confirm(admitted.get()).isPresent();
                    code = isRight ? admitted.get() : code;
                    cost = estimate(code);
                    if (isRight) {
                        quiet = -1;
                        break;
                    }
                }
            }
        }
        return code;
    }

    private static BitSet seams(Code code, Code other) {
        Set<List<Line>> neighbours = IntStream.range(1, other.size())
                .mapToObj(i -> List.of(other.get(i - 1), other.get(i)))
                .collect(Collectors.toSet());
        BitSet near = new BitSet();
        IntStream.range(0, code.size())
                .filter(i -> i == 0 || !neighbours.contains(List.of(code.get(i - 1), code.get(i))))
                .forEach(i -> near.set(Math.max(0, i - LONGEST_DELETION), i + LONGEST_DELETION));
        return near;
    }

    private double estimate(Code code) {
        return sieve.estimate(code).map(tariff::cost).orElse(Double.POSITIVE_INFINITY);
    }

    private MutableList<Code> edits(Code code, int index, ListIterable<Lesson> lessons) {
        MutableList<Code> edits = Lists.mutable.empty();
        lessons.each(lesson -> lesson.applyAt(code, index).ifPresent(edits::add));
        if (code.get(index) instanceof Instruction instruction && instruction.isFree()) {
            for (int end = index + 1;
                    end <= Math.min(code.size(), index + LONGEST_DELETION) && code.get(end - 1) instanceof Instruction;
                    end++) {
                edits.add(code.replace(index, end));
            }
            originals(code, instruction).each(own -> edits.add(code.with(index, own)));
            if (instruction.opcode().form().is("push")) {
                withoutPops(code, index, instruction, edits);
            }
            if (instruction.target() != null) {
                transfers(code, index, instruction, instruction.target(), edits);
            }
        }
        return edits;
    }

    /** The user's own lines that could stand for one that the search has made, with their comments and names. */
    private MutableList<Instruction> originals(Code code, Instruction made) {
        boolean isOwn =
                made.origin() != Line.FRESH && original.get(made.origin()).equals(made);
        return isOwn
                ? Lists.mutable.empty()
                : original.select(own -> own.opcode().equals(made.opcode())
                        && Objects.equals(own.target(), made.target())
                        && own.isFree()
                        && !code.lines().contains(own));
    }

    /** With one {@code pop}, or with all of the same pair. */
    private static void withoutPops(Code code, int index, Instruction push, MutableList<Code> edits) {
        Code withoutAll = code;
        for (int i = code.size() - 1; i > index; i--) {
            if (code.get(i) instanceof Instruction pop && pop.opcode().form().is("pop")) {
                edits.add(code.without(i).without(index));
                withoutAll = pop.opcode()
                                .form()
                                .operands()
                                .equals(push.opcode().form().operands())
                        ? withoutAll.without(i)
                        : withoutAll;
            }
        }
        edits.add(withoutAll.without(index));
    }

    private void transfers(Code code, int index, Instruction transfer, Label target, MutableList<Code> edits) {
        String condition = Repertoire.condition(transfer.opcode());
        Consumer<String> respell = mnemonic -> repertoire
                .transfer(mnemonic, condition)
                .filter(other -> !other.equals(transfer.opcode()))
                .ifPresent(other -> edits.add(code.with(index, transfer.withOpcode(other))));
        // For a call, this makes a jump of one that is the last thing done.
        respell.accept("jp");
        if (transfer.is(Opcode.Control.CALL)) {
            return;
        }
        respell.accept("jr");
        respell.accept("ret");
        repertoire.transfer("jp", "").ifPresent(always -> edits.add(code.with(index, transfer.withOpcode(always))));
        int arrival = target.isOutside() ? code.size() : code.nextInstruction(code.indexOf(target));
        if (arrival < code.size()
                && code.get(arrival) instanceof Instruction next
                && next.is(Opcode.Control.JUMP)
                && next.target() != null) {
            edits.add(code.with(index, transfer.withTarget(next.target())));
        }
        if (index + 1 < code.size()
                && code.get(index + 1) instanceof Instruction skipped
                && skipped.isFree()
                && !skipped.is(Opcode.Control.ONWARD)) {
            String mnemonic = skipped.opcode().isRelative()
                    ? "jp"
                    : skipped.opcode().form().mnemonic();
            Repertoire.opposite(transfer.opcode())
                    .flatMap(opposite -> repertoire.transfer(mnemonic, opposite))
                    .ifPresent(folded -> edits.add(code.replace(index, index + 2, skipped.withOpcode(folded))));
        }
        if (index > 0
                && code.get(index - 1) instanceof Instruction count
                && count.opcode().form().is("dec")) {
            repertoire
                    .find("djnz e")
                    .ifPresent(both -> edits.add(code.replace(index - 1, index + 1, transfer.withOpcode(both))));
        }
    }
}
