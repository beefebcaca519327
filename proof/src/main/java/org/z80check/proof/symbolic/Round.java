package org.z80check.proof.symbolic;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Register;

/**
 * One round of a loop, from any values of the registers and cells that it changes.
 *
 * @param before a variable for each of those
 * @param after what each then holds, where the round {@code goesOn} to the next and breaks no rule
 */
record Round(Map<Integer, Variable> before, Map<Integer, Expr> after, Expr goesOn, Expr cycles, long steps) {
    private static final int MOST_TRIES = 5;
    private static final int MOST_CELLS = 16;

    /** A path that has come back to the loop's head, and when it has broken a rule on the way. */
    record Lap(State back, Expr broken, long steps) {}

    /** It gives nothing unless the round keeps to fixed addresses. {@code run} gives a lap from a state, which it uses up. */
    static Optional<Round> of(State head, SymbolicBus.World world, Function<State, Optional<Lap>> run) {
        Map<Integer, Variable> before = new TreeMap<>();
        for (int i = 0; i < MOST_TRIES; i++) {
            State start = head.fork(Expr.ONE);
            start.guard = Guard.ALWAYS;
            start.feasible = Guard.ALWAYS;
            start.elapsed = Elapsed.NONE;
            start.backwardJumps = 0;
            start.way = null;
            before.forEach((place, variable) -> put(start, place, variable));
            Optional<Lap> lap = run.apply(start.fork(Expr.ONE))
                    .filter(each -> each.back().noiseReads == head.noiseReads
                            && each.back().banks.equals(head.banks));
            IntList cells = lap.map(each -> each.back().cells().differences(start.cells()))
                    .orElseGet(IntLists.mutable::empty);
            if (lap.isEmpty() || cells.size() > MOST_CELLS || cells.anySatisfy(cell -> cell > 0xFFFF)) {
                break;
            }
            State back = lap.get().back();
            List<Integer> changed = IntStream.concat(
                            Arrays.stream(Register.values())
                                    .filter(each -> each != Register.PC
                                            && !Objects.equals(back.slot(each.slot()), start.slot(each.slot())))
                                    .mapToInt(Register::slot),
                            cells.primitiveStream().map(Round::ofCell))
                    .filter(place -> !before.containsKey(place))
                    .boxed()
                    .toList();
            if (changed.isEmpty()) {
                Map<Integer, Expr> after = new TreeMap<>();
                before.keySet().forEach(place -> after.put(place, get(back, place, world)));
                return Optional.of(new Round(
                        before,
                        after,
                        back.guard.holds().and(lap.get().broken().not()),
                        back.cycles(),
                        lap.get().steps()));
            }
            changed.forEach(place -> before.put(
                    place,
                    Variable.free(
                            "round " + head.pc + " " + place,
                            0,
                            place < Register.SLOTS
                                    ? Register.values()[place].variable().max()
                                    : 0xFF)));
        }
        return Optional.empty();
    }

    /** A place is a register's slot, or a cell's number after those. */
    static int ofCell(int cell) {
        return Register.SLOTS + cell;
    }

    static Expr get(State state, int place, SymbolicBus.World world) {
        return place < Register.SLOTS
                ? Objects.requireNonNullElse(state.slot(place), Expr.ZERO)
                : state.cell(place - Register.SLOTS, world);
    }

    static void put(State state, int place, Expr value) {
        if (place < Register.SLOTS) {
            state.set(Register.values()[place].variable(), value);
        } else {
            state.write(place - Register.SLOTS, value);
        }
    }
}
