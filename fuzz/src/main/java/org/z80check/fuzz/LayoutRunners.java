package org.z80check.fuzz;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.Harness;
import org.z80check.spec.run.Case;
import org.z80check.spec.run.Runner;

/** Runners for one thread that hops between layouts, since changing a runner's layout rewrites its whole memory. */
public final class LayoutRunners {
    private static final int MOST = 32;

    private final Binding binding;
    private final ImmutableList<Harness> harnesses;
    private final int spareSlots;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final @Nullable Runner[] runners = new Runner[MOST];

    public LayoutRunners(Binding binding, int spareSlots) {
        this.binding = binding;
        this.spareSlots = spareSlots;
        harnesses = binding.harnesses();
        harnesses.forEachWithIndex((harness, i) -> indexes.put(harness.layout().key(), i));
    }

    public int layouts() {
        return harnesses.size();
    }

    /** The usual layout is 0, and keeps a runner to itself. */
    public Runner in(int layout) {
        int place = layout == 0 ? 0 : 1 + layout % (MOST - 1);
        Runner runner = runners[place];
        if (runner == null) {
            runner = new Runner(binding, spareSlots);
            runners[place] = runner;
        }
        runner.use(harnesses.get(layout));
        return runner;
    }

    public int layoutOf(Case given) {
        return indexes.getOrDefault(given.layout(), 0);
    }

    public Runner of(Case given) {
        return in(layoutOf(given));
    }
}
