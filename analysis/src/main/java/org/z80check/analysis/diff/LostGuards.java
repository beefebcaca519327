package org.z80check.analysis.diff;

import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.Hazard;
import org.z80check.analysis.result.HazardKind;
import org.z80check.analysis.survey.HazardHunt;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.OnDemand;

/** What a new version no longer does to be safe from interrupts. Two that do the same then differ on the hardware. */
record LostGuards(Editions editions, Backstage backstage, Effort effort) {
    /** Each as a phrase for what its status rests on. */
    ImmutableList<String> of(Twin twin) {
        MutableList<String> lost = Lists.mutable.empty();
        hazard(editions.after(), twin.now())
                .filter(unused -> hazard(editions.before(), twin.old()).isEmpty())
                .ifPresent(found -> lost.add("no interrupt coming, since the new version is interrupt-unsafe at "
                        + found.line().cite() + ": " + found.summary()));
        if (disables(editions.before(), twin.old()) && !disables(editions.after(), twin.now())) {
            lost.add("no interrupt coming, since the new version has no `di`");
        }

        return lost.toImmutable();
    }

    private Optional<Hazard> hazard(Atlas atlas, int entry) {
        try (OnDemand seeker = new OnDemand(atlas, entry, backstage, effort)) {
            return new HazardHunt(atlas, entry, seeker)
                    .hazards()
                    .detectOptional(each -> each.kind() == HazardKind.INTERRUPT_UNSAFE);
        }
    }

    private static boolean disables(Atlas atlas, int entry) {
        return atlas.closure(entry)
                .anySatisfy(each -> atlas.body(each)
                        .instructions()
                        .anySatisfy(site -> atlas.build()
                                .decode(site)
                                .filter(code -> code.form().mnemonic().equals("di"))
                                .isPresent()));
    }
}
