package org.z80check.analysis.diff;

import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.hardware.HardwareNeeds;
import org.z80check.analysis.hardware.Need;
import org.z80check.analysis.result.Effort;
import org.z80check.analysis.result.Hazard;
import org.z80check.analysis.result.HazardKind;
import org.z80check.analysis.survey.HazardHunt;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.OnDemand;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Form;

/** What a new version no longer does to be safe from interrupts, the screen or a slow chip. Two that do the same then differ on the hardware. */
record LostGuards(Editions editions, Backstage backstage, Effort effort) {
    private static final Set<Access.Kind> ACCESSES =
            Set.of(Access.Kind.LOAD, Access.Kind.STORE, Access.Kind.IN, Access.Kind.OUT);

    /** Each as a phrase for what its status rests on. */
    ImmutableList<String> of(Twin twin) {
        MutableList<String> lost = Lists.mutable.empty();
        hazard(editions.after(), twin.now())
                .filter(unused -> hazard(editions.before(), twin.old()).isEmpty())
                .ifPresent(found -> lost.add("no interrupt coming, since the new version is interrupt-unsafe at "
                        + found.line().cite() + ": " + found.summary()));
        Exposure old = exposure(editions.before(), twin.old());
        Exposure now = exposure(editions.after(), twin.now());
        if (old.disables && !now.disables) {
            lost.add("no interrupt coming, since the new version has no `di`");
        } else if (now.guarded < old.guarded && now.open > old.open) {
            lost.add("no interrupt coming, since an access that came between `di` and `ei` no longer does");
        }
        boolean meantForVideo = HardwareNeeds.waitsForScreen(editions.before(), twin.old());
        ImmutableList<Need> before = needs(editions.before(), twin.old(), meantForVideo);
        needs(editions.after(), twin.now(), meantForVideo)
                .reject(need -> before.anySatisfy(known -> known.covers(need)))
                .collect(
                        need -> need.caveat().reason() + ", at "
                                + need.caveat().line().cite() + "; the old version was not seen to need that",
                        lost);

        return lost.toImmutable();
    }

    private ImmutableList<Need> needs(Atlas atlas, int entry, boolean meantForVideo) {
        try (OnDemand seeker = new OnDemand(atlas, entry, backstage, effort)) {
            return HardwareNeeds.of(atlas, entry, meantForVideo, seeker);
        }
    }

    private Optional<Hazard> hazard(Atlas atlas, int entry) {
        if (!atlas.traits(entry).suspect() && !atlas.isHandler(entry)) {
            return Optional.empty();
        }
        try (OnDemand seeker = new OnDemand(atlas, entry, backstage, effort)) {
            return new HazardHunt(atlas, entry, seeker)
                    .hazards()
                    .detectOptional(each -> each.kind() == HazardKind.INTERRUPT_UNSAFE);
        }
    }

    /** Accesses to memory and ports, by whether the last {@code di} or {@code ei} above them in their routine is a {@code di}. */
    private record Exposure(boolean disables, int guarded, int open) {}

    private static Exposure exposure(Atlas atlas, int entry) {
        boolean disables = false;
        int guarded = 0;
        int open = 0;
        for (int routine : atlas.closure(entry).toArray()) {
            boolean disabled = false;
            for (Form form : atlas.body(routine)
                    .instructions()
                    .toSortedList()
                    .flatCollect(
                            site -> atlas.build().decode(site).map(code -> code.form()).stream()
                                    .toList(),
                            Lists.mutable.<Form>empty())) {
                disabled = form.mnemonic().equals("di")
                        || (disabled && !form.mnemonic().equals("ei"));
                disables |= disabled;
                if (form.behaviour()
                        .taken()
                        .block()
                        .accesses()
                        .anySatisfy(access -> ACCESSES.contains(access.kind()))) {
                    guarded += disabled ? 1 : 0;
                    open += disabled ? 0 : 1;
                }
            }
        }
        return new Exposure(disables, guarded, open);
    }
}
