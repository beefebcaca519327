package org.z80check.junit;

import net.jqwik.api.Arbitrary;
import org.z80check.api.Inputs;
import org.z80check.api.Routine;
import org.z80check.api.internal.ConfiguredRoutine;
import org.z80check.api.internal.Errors;
import org.z80check.api.internal.NamedInputs;
import org.z80check.fuzz.BoundaryEngine;
import org.z80check.fuzz.Sampler;
import org.z80check.fuzz.jqwik.CaseArbitrary;

/** Cases for a jqwik {@code @Property}. */
public final class RoutineArbitraries {
    private RoutineArbitraries() {}

    /**
     * The cases that the routine's contract admits, in every layout and with garbage. The contract's boundaries are
     * the edge cases. A failing case shrinks toward the usual layout, typical values and no garbage.
     */
    public static Arbitrary<Inputs> inputs(Routine routine) {
        ConfiguredRoutine configured = (ConfiguredRoutine) routine;
        return Errors.translating(() -> {
            Sampler sampler = configured.loaded().sampler();
            return new CaseArbitrary(sampler, new BoundaryEngine(sampler, configured.seed()).points())
                    .map(given -> NamedInputs.of(configured.loaded().binding(), given));
        });
    }
}
