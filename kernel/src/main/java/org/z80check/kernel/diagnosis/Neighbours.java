package org.z80check.kernel.diagnosis;

import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.LongList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.ir.Variable;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.InputField;
import org.z80check.kernel.run.Runner;

/** Cases with other inputs that take the same path as a witness. They are looked for when first needed. */
final class Neighbours {
    private static final int MOST_TRIED = 64;

    private record Neighbour(Case given, ImmutableList<History.Branch> branches, LongList results) {}

    private final Runner runner;
    private final Case witness;
    private final History history;
    private final ImmutableList<Variable> results;
    private final Experiments experiments;
    private final LongList witnessResults;
    private @Nullable ImmutableList<Neighbour> found;

    /** The runner's slots hold what the witness has left in them. */
    Neighbours(Runner runner, Case witness, History history, ImmutableList<Variable> results, Experiments experiments) {
        this.experiments = experiments;
        this.runner = runner;
        this.witness = witness;
        this.history = history;
        this.results = results;
        witnessResults = resultsInSlots();
    }

    boolean resultVaries() {
        return all().anySatisfy(neighbour -> !neighbour.results().equals(witnessResults));
    }

    /** Those in which the instruction before a branch tests the same values. */
    ImmutableList<Case> withSameTest(History.Branch branch) {
        return all().select(neighbour -> neighbour.branches().contains(branch)).collect(Neighbour::given);
    }

    private ImmutableList<Neighbour> all() {
        if (found == null) {

            found = Lists.immutable.fromStream(IntStream.range(0, MOST_TRIED)
                    .mapToObj(this::varied)
                    .distinct()
                    .flatMap(given -> onSamePath(given).stream()));
        }
        return found;
    }

    /** Each input in turn goes to its ends and to some value between. After that, several change at once. */
    private Case varied(int index) {
        ImmutableList<InputField> inputs = runner.problem().inputs();
        SplittableRandom random = new SplittableRandom(index);
        long[] values = witness.inputs().toArray();
        boolean alone = index < Math.min(3 * values.length, MOST_TRIED * 3 / 4);
        for (int i = 0; i < values.length; i++) {
            Variable input = inputs.get(i).entry();
            if (alone ? i == index / 3 : random.nextBoolean()) {
                values[i] = switch (alone ? index % 3 : random.nextInt(3)) {
                    case 0 -> input.min();
                    case 1 -> input.max();
                    default -> random.nextLong(input.min(), input.max() + 1);
                };
            }
        }
        return witness.withInputs(values);
    }

    private Optional<Neighbour> onSamePath(Case given) {
        History other = history.another();
        return experiments
                .run(given, Experiments.NO_FLIP, other)
                .filter(outcome -> path(other).equals(path(history)))
                .map(outcome -> new Neighbour(given, other.branches(), resultsInSlots()));
    }

    private static ImmutableList<History.Step> path(History run) {
        return run.branches()
                .select(History.Branch::taken)
                .collect(History.Branch::step)
                .newWith(run.last());
    }

    private LongList resultsInSlots() {
        return results.collectLong(result -> runner.slots()[result.slot()]);
    }
}
