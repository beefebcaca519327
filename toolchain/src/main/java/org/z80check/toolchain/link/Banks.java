package org.z80check.toolchain.link;

import java.util.Comparator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.z80check.base.InputException;
import org.z80check.emulator.program.Span;
import org.z80check.emulator.program.UnresolvedUse;

/** Gives each section a bank, and finds the sections with fixed addresses that are in each other's way. */
final class Banks {
    private record BankRegion(Span region, int bank) {}

    private Banks() {}

    /** Each section's bank. One that leaves the choice gets the first with room to spare for moving it about. */
    static ImmutableIntList choose(ImmutableList<Section> sections) {
        MutableObjectIntMap<BankRegion> used = ObjectIntMaps.mutable.empty();
        for (Section section : sections) {
            section.statedBank()
                    .ifPresent(bank ->
                            used.addToValue(new BankRegion(section.home().region(), bank), section.size()));
        }
        MutableIntList banks = IntLists.mutable.empty();
        for (Section section : sections) {
            Home home = section.home();
            int bank = home.bank().orElse(1);
            if (section.roams() && home.address().isPresent()) {
                while (isTaken(section, bank, sections, banks)) {
                    bank++;
                }
                used.addToValue(new BankRegion(home.region(), bank), section.size());
            } else if (section.roams()
                    && used.get(new BankRegion(home.region(), bank)) + section.size()
                            <= home.region().size()) {
                used.addToValue(new BankRegion(home.region(), bank), section.size());
            } else if (section.statedBank().isEmpty()) {
                // A section at a fixed address gets a bank that no other such section has.
                int need = home.address().isPresent() ? home.region().size() / 2 : section.size();
                while (!hasRoom(used.get(new BankRegion(home.region(), bank)), need, home.region())) {
                    bank++;
                }
                used.addToValue(new BankRegion(home.region(), bank), Math.max(need, section.size()));
            }
            banks.add(bank);
        }
        return banks.toImmutable();
    }

    /** Whether another section lies on its addresses in a bank. {@code banks} has those of the sections before it. */
    private static boolean isTaken(Section section, int bank, ImmutableList<Section> sections, IntList banks) {
        return sections.anySatisfy(other -> {
            int index = other.here().section();
            return (index < banks.size() ? banks.get(index) : other.statedBank().orElse(-1)) == bank
                    && other.home().address().isPresent()
                    && start(other) < end(section)
                    && start(section) < end(other);
        });
    }

    private static boolean hasRoom(int used, int need, Span region) {
        return used == 0 || used + need <= region.size() / 2;
    }

    /** The bytes that two sections give. Which of them counts depends on how the program is saved or paged. */
    static ImmutableList<UnresolvedUse> overlaps(ImmutableList<Section> sections, IntList banks) {
        Comparator<Section> byBank =
                Comparator.comparingInt(section -> banks.get(section.here().section()));
        MutableList<Section> fixed = sections.select(Section::isStored)
                .select(section -> section.home().address().isPresent())
                .toSortedList(byBank.thenComparingInt(Banks::start));
        MutableList<UnresolvedUse> overlaps = Lists.mutable.empty();
        Section furthest = fixed.getFirst();
        for (Section section : fixed.drop(1)) {
            boolean sameBank = byBank.compare(furthest, section) == 0;
            if (sameBank && start(section) < end(furthest)) {
                String problem = String.format(
                        "the bytes at $%04X overlap those that start at %s", start(section), furthest.location());
                InputException cause = section.location()
                        .error(problem, "Move one of them, or check the built image with --symbols.")
                        .limitation();
                overlaps.add(new UnresolvedUse(
                        new Span(start(section), Math.min(end(section), end(furthest)) - start(section)),
                        banks.get(section.here().section()),
                        new UnresolvedUse.SetAside(cause),
                        section.location()));
            }
            furthest = sameBank && end(furthest) > end(section) ? furthest : section;
        }
        return overlaps.toImmutable();
    }

    private static int start(Section section) {
        return section.home().address().orElseThrow();
    }

    private static int end(Section section) {
        return start(section) + section.size();
    }
}
