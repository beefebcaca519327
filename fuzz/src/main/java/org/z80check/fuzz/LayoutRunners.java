package org.z80check.fuzz;

import java.util.HashMap;
import java.util.Map;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.kernel.problem.Case;
import org.z80check.kernel.problem.Layout;
import org.z80check.kernel.run.Runner;

/** Runners for one thread that hops between layouts, since changing a runner's layout rewrites its whole memory. */
public final class LayoutRunners {
    private static final int MOST = 32;

    private final Sampler sampler;
    private final ImmutableList<Layout> layouts;
    private final int spareSlots;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final @Nullable Runner[] runners = new Runner[MOST];

    public LayoutRunners(Sampler sampler, int spareSlots) {
        this.sampler = sampler;
        this.spareSlots = spareSlots;
        layouts = sampler.problem().harnesses().layouts();
        layouts.forEachWithIndex((layout, i) -> indexes.put(layout.key(), i));
    }

    public int layouts() {
        return layouts.size();
    }

    /** The usual layout is 0, and keeps a runner to itself. It also stands in for one that there is no room for. */
    public Runner in(int layout) {
        int place = layout == 0 ? 0 : 1 + layout % (MOST - 1);
        Runner runner = runners[place];
        if (runner == null) {
            runner = sampler.newRunner(spareSlots);
            runners[place] = runner;
        }
        runner.use(sampler.problem().harness(layouts.get(layout).key()));
        return runner;
    }

    public int layoutOf(Case given) {
        return indexes.getOrDefault(given.layout(), 0);
    }

    public Runner of(Case given) {
        return in(layoutOf(given));
    }
}
