package org.z80check.optimizer.search;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Immediate;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Repertoire;

/** Random rewrites of the flow graph. None checks that it is right, or that it pays: the examples and a tidying do. */
record FlowRewrites(Terrain terrain, Dice dice) {
    private static final int MOST_COPIES = 16;
    private static final int LONGEST_MOVE = 16;

    /** Some lines go elsewhere, as out of a loop. */
    Optional<Code> move(Code code) {
        int from = dice.below(code.size());
        int to = from + 1 + dice.below(Math.min(code.size() - from, dice.below(2) == 0 ? 2 : LONGEST_MOVE));
        return Optional.of(code.move(from, to, dice.below(code.size() - (to - from) + 1)));
    }

    /** What ends in a store and what starts with a load of the same variable come together, so that the value need not go through memory. */
    Optional<Code> bringTogether(Code code) {
        return pick(
                        code,
                        each -> each.opcode().traffic().stores()
                                && each.opcode().values().notEmpty())
                .flatMap(store -> {
                    Instruction stored = (Instruction) code.get(store);
                    Code after = code.slice(store + 1, code.size());
                    return pick(
                                    after,
                                    each -> each.opcode().traffic().usesMemory()
                                            && each.first().equals(stored.first()))
                            .map(offset -> {
                                int load = Math.max(store + 1, store + 1 + offset - dice.below(3));
                                if (dice.below(3) == 0) {
                                    return code.move(
                                            load,
                                            Math.min(code.size(), load + 1 + dice.below(LONGEST_MOVE)),
                                            store + 1);
                                }
                                int from = Math.max(0, store - dice.below(LONGEST_MOVE));
                                return code.move(from, store + 1, load - (store + 1 - from));
                            });
                });
    }

    /** What follows a branch goes out of line, so that the other way falls through. */
    Optional<Code> relocate(Code code) {
        return pick(code, each -> each.opcode().isConditional() && !each.is(Opcode.Control.CALL))
                .flatMap(branch -> {
                    int from = branch + 1;
                    IntList ends = indexes(
                            code.size() + 1, i -> i > from && (i == code.size() || code.get(i) instanceof Label));
                    if (ends.isEmpty()) {
                        return Optional.empty();
                    }
                    int to = ends.get(dice.below(ends.size()));
                    Label there = Label.fresh();
                    Label back = Label.fresh();
                    Code rest = code.replace(from, to, repertoire().jumpTo(there), back);
                    IntList gaps = indexes(
                            rest.size() + 1,
                            i -> i > 0
                                    && i != from + 1
                                    && rest.get(i - 1) instanceof Instruction last
                                    && !last.opcode().fallsThrough());
                    int gap = gaps.isEmpty() ? rest.size() : gaps.get(dice.below(gaps.size()));
                    return Optional.of(rest.replace(
                            gap,
                            gap,
                            code.slice(from, to)
                                    .insert(0, there)
                                    .plus(repertoire().jumpTo(back))));
                });
    }

    /** One way into a label gets its own copy of what follows. On a loop's jump, that puts its test at the end. */
    Optional<Code> copyTail(Code code) {
        return Choices.any(code.lines().selectInstancesOf(Label.class), dice).flatMap(label -> {
            int from = code.indexOf(label) + 1;
            int to = from;
            while (to < code.size()
                    && !(code.get(to++) instanceof Instruction last
                            && (!last.opcode().fallsThrough()
                                    || (last.opcode().isConditional() && dice.below(2) == 0)))) {
                to = dice.below(12) == 0 ? code.size() : to;
            }
            Label rejoin = Label.fresh();
            Code tail = code.slice(from, to).copy().plus(repertoire().jumpTo(rejoin));
            Code marked = code.insert(to, rejoin);
            IntList ways = indexes(
                    marked.size(),
                    i -> label.equals(marked.get(i))
                            || (marked.get(i) instanceof Instruction jump
                                    && label.equals(jump.target())
                                    && !jump.opcode().isConditional()));
            int way = ways.get(dice.below(ways.size()));
            return Optional.of(marked.replace(way, marked.get(way) instanceof Label ? way : way + 1, tail));
        });
    }

    /** A line jumps to another that starts the same ending. */
    Optional<Code> shareTail(Code code) {
        return pick(code, each -> true)
                .flatMap(one -> pick(code, ((Instruction) code.get(one))::doesAs)
                        .filter(other -> !other.equals(one))
                        .map(other -> {
                            Label shared = Label.fresh();
                            return code.with(one, repertoire().jumpTo(shared)).insert(other, shared);
                        }));
    }

    /** A loop's body is repeated: with the jump back for each copy, for the last alone, or for none. */
    Optional<Code> unroll(Code code) {
        IntList loops = indexes(code.size(), code::closesLoop);
        if (loops.isEmpty()) {
            return Optional.empty();
        }
        int end = loops.get(dice.below(loops.size()));
        Instruction jump = (Instruction) code.get(end);
        int start = code.indexOf(jump.target()) + 1;
        Code body = code.slice(start, end);
        boolean counts = jump.opcode().form().is("djnz");
        Optional<Integer> counter = pick(
                code.slice(0, start),
                each -> each.opcode().form().is("ld")
                        && each.opcode().values().notEmpty()
                        && !each.first().isNamed());
        int count =
                counter.map(i -> ((Instruction) code.get(i)).first().offset()).orElse(0);
        int copies = count > 1 && count <= MOST_COPIES && dice.below(2) == 0
                ? count
                : 2 + dice.below(dice.below(2) == 0 ? 3 : MOST_COPIES - 1);
        Code step = counts ? Code.of(Instruction.of(repertoire().get("dec b"))) : Code.EMPTY;
        Label out = Label.fresh();
        int kind = dice.below(4);
        Code between =
                switch (kind) {
                    case 0 ->
                        repertoire()
                                .transfer(
                                        "jp",
                                        counts
                                                ? "z"
                                                : Repertoire.opposite(jump.opcode())
                                                        .orElse(""))
                                .map(leave -> step.plus(Instruction.to(leave, out)))
                                .orElse(step);
                    case 1 -> step;
                    default -> Code.EMPTY;
                };
        Code unrolled = body;
        for (int i = 1; i < copies; i++) {
            unrolled = unrolled.plus(between).plus(body.copy());
        }
        Code result = code.replace(
                start, end + 1, (dice.below(2) == 0 ? unrolled.plus(jump) : unrolled.plus(between)).plus(out));
        if (kind == 2 && count > copies && count % copies == 0) {
            result = result.with(
                    counter.orElseThrow(),
                    ((Instruction) code.get(counter.orElseThrow()))
                            .withValues(Immediate.of(count / copies), Immediate.NONE));
        }
        return Optional.of(result);
    }

    /** A loop gives way to an instruction that repeats, which wants its count in BC and perhaps its pointers the other way round. */
    Optional<Code> repeatInOne(Code code) {
        IntList loops = indexes(code.size(), code::closesLoop);
        return Choices.any(repertoire().plain().select(each -> each.control() == Opcode.Control.REPEAT), dice)
                .filter(unused -> loops.notEmpty())
                .map(repeat -> {
                    int end = loops.get(dice.below(loops.size()));
                    int start = code.indexOf(((Instruction) code.get(end)).target());
                    Code count =
                            switch (dice.below(3)) {
                                case 0 -> Code.EMPTY;
                                case 1 ->
                                    Code.of(
                                            Instruction.of(repertoire().get(dice.below(2) == 0 ? "ld c,b" : "ld c,a")),
                                            Instruction.of(repertoire().get("ld b,n"), Immediate.of(0)));
                                default -> Code.of(Instruction.of(repertoire().get("ld b,n"), Immediate.of(0)));
                            };
                    Code swap = dice.below(3) == 0
                            ? Code.of(Instruction.of(repertoire().get("ex de,hl")))
                            : Code.EMPTY;
                    return code.replace(
                            start,
                            end + 1,
                            count.plus(swap).plus(Instruction.of(repeat)).plus(swap));
                });
    }

    Optional<Code> inline(Code code) {
        return pick(
                        code,
                        each -> each.is(Opcode.Control.CALL)
                                && terrain.callees().containsKey(each.target()))
                .map(index -> {
                    Instruction call = (Instruction) code.get(index);
                    Label back = Label.fresh();
                    Code body = requireNonNull(terrain.callees().get(call.target()))
                            .copy()
                            .map(each -> !each.is(Opcode.Control.RETURN)
                                    ? each
                                    : Instruction.to(
                                            repertoire()
                                                    .transfer("jp", Repertoire.condition(each.opcode()))
                                                    .orElseThrow(),
                                            back));
                    Code guard = Repertoire.opposite(call.opcode())
                            .flatMap(opposite -> repertoire().transfer("jp", opposite))
                            .map(skip -> Code.of(Instruction.to(skip, back)))
                            .orElse(Code.EMPTY);
                    return code.replace(index, index + 1, guard.plus(body).plus(back));
                });
    }

    /** The index of some free instruction of a kind. */
    Optional<Integer> pick(Code code, Predicate<Instruction> wanted) {
        IntList found = indexes(
                code.size(), i -> code.get(i) instanceof Instruction each && each.isFree() && wanted.test(each));
        return found.isEmpty() ? Optional.empty() : Optional.of(found.get(dice.below(found.size())));
    }

    private static IntList indexes(int end, IntPredicate wanted) {
        return IntLists.immutable.withAll(IntStream.range(0, end).filter(wanted));
    }

    private Repertoire repertoire() {
        return terrain.repertoire();
    }
}
