package org.z80check.reports.picture;

import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.LongLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableLongList;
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
        for (long unit : UNITS.toArray()) {
            ImmutableList<InputField> telling = candidates
                    .select(field -> field.entry().max() - field.entry().min() >= unit)
                    .select(field -> changesOnlyAxis(
                            before.get(figure),
                            new Mover(Lists.immutable.of(field), unit)
                                    .tried(runner)
                                    .get(figure),
                            dx != 0 ? 0 : 1))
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
        return before.collectWithIndex((figure, f) -> new Finding.Figure(
                figure.shape(),
                LongLists.immutable.withAll(IntStream.range(0, figure.numbers().size())
                        .mapToLong(i -> figure.numbers().get(i)
                                + way
                                        * (after.get(f).numbers().get(i)
                                                - figure.numbers().get(i)))),
                figure.label()));
    }

    /** Numbers come in pairs, x then y. */
    private static boolean changesOnlyAxis(Finding.Figure before, Finding.Figure after, int axis) {
        return !before.equals(after)
                && IntStream.range(0, before.numbers().size())
                        .allMatch(i -> i % 2 == axis
                                || before.numbers().get(i) == after.numbers().get(i));
    }
}
