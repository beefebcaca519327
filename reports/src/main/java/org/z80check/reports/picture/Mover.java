package org.z80check.reports.picture;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.result.Finding;
import org.z80check.kernel.run.Runner;

/** The inputs that move one figure along one axis, and change nothing else: each grows by {@code unit} for a pixel. */
record Mover(ImmutableList<InputField> fields, long unit) {
    private static final int MOST_FIELDS = 12;

    /** Whole pixels, and the usual fixed-point fractions of one. */
    private static final ImmutableLongList UNITS = LongLists.immutable.of(1, 16, 256);

    /** Finds them by experiment on the case in the runner's slots, which it leaves as they were. */
    static Optional<Mover> find(Runner runner, int figure, int dx, int dy) {
        Set<Variable> used =
                Walk.variables(runner.problem().drawings().get(figure).numbers());
        ImmutableList<InputField> candidates =
                runner.problem().freeInputs(runner.harness()).select(field -> used.contains(field.entry()));
        ImmutableList<Finding.Figure> before = Figures.of(runner);
        MutableList<Finding.Figure> wanted = before.toList();
        wanted.set(figure, Figures.moved(before.get(figure), dx, dy));
        int axis = dx != 0 ? 0 : 1;
        for (long unit : UNITS.toArray()) {
            ImmutableList<InputField> telling = candidates
                    .select(field -> field.entry().max() - field.entry().min() >= unit)
                    .select(field -> new Mover(Lists.immutable.of(field), unit).changesOnlyAxis(runner, figure, axis))
                    .take(MOST_FIELDS);
            for (int subset = 1; subset < 1 << telling.size(); subset++) {
                int chosen = subset;
                Mover mover = new Mover(telling.selectWithIndex((field, i) -> (chosen >> i & 1) != 0), unit);
                if (mover.tried(runner).equals(wanted)) {
                    return Optional.of(mover);
                }
            }
        }
        return Optional.empty();
    }

    void move(long[] slots, long pixels) {
        fields.each(field -> slots[field.entry().slot()] += pixels * unit);
    }

    /** The furthest that it can move toward 0, as a number of pixels that is not positive. */
    long least(long[] slots) {
        return fields.collectLong(
                        field -> (field.entry().min() - slots[field.entry().slot()]) / unit)
                .max();
    }

    long most(long[] slots) {
        return fields.collectLong(
                        field -> (field.entry().max() - slots[field.entry().slot()]) / unit)
                .min();
    }

    /** The figures after a move of one pixel. At the top of a range, a move back stands in, reversed. */
    private ImmutableList<Finding.Figure> tried(Runner runner) {
        ImmutableList<Finding.Figure> before = Figures.of(runner);
        int way = most(runner.slots()) > 0 ? 1 : least(runner.slots()) < 0 ? -1 : 0;
        move(runner.slots(), way);
        ImmutableList<Finding.Figure> after = Figures.of(runner);
        move(runner.slots(), -way);
        return before.collectWithIndex((figure, f) -> {
            long[] numbers = figure.numbers().toArray();
            after.get(f).numbers().forEachWithIndex((moved, i) -> numbers[i] += way * (moved - numbers[i]));
            return new Finding.Figure(figure.shape(), LongLists.immutable.of(numbers), figure.label());
        });
    }

    /** Numbers come in pairs, x then y. */
    private boolean changesOnlyAxis(Runner runner, int figure, int axis) {
        LongList before = Figures.of(runner).get(figure).numbers();
        LongList after = tried(runner).get(figure).numbers();
        return !before.equals(after)
                && IntStream.range(0, before.size()).allMatch(i -> i % 2 == axis || before.get(i) == after.get(i));
    }
}
