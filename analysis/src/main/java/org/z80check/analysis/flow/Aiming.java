package org.z80check.analysis.flow;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.z80check.analysis.build.Build;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.ir.Walk;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Register;
import org.z80check.proof.symbolic.Lookup;
import org.z80check.proof.terms.Valuation;

/** Works out where the addresses and jumps of one routine can lead. */
final class Aiming {
    /** A byte that can move an address further than this is a pointer's high byte, and no index. */
    private static final int WIDEST = 0x2000;

    private static final long SOME_SP = 0x8000;
    private static final long OTHER_SP = 0x40F7;
    private static final int ENTRIES_PER_STEP = 32;
    private static final int DEEPEST_STACK_SUM = 32;

    private final Build build;
    private final Mint mint;
    private final Sightings seen;
    private final Map<Expr, OptionalInt> offsets = new HashMap<>();

    Aiming(Build build, Mint mint, Sightings seen) {
        this.build = build;
        this.mint = mint;
        this.seen = seen;
    }

    /** The {@link Strand#level} of a value of SP. */
    int level(Expr sp) {
        return sp.isConstant() ? Strand.FIXED + (int) sp.min() : stackOffset(sp).orElse(Strand.ADRIFT);
    }

    Aim at(Expr given, Strand strand, int site) {
        OptionalInt offset = stackOffset(given);
        if (offset.isPresent()) {
            return Locations.stack(offset.getAsInt()) < Locations.FIRST_PORT
                    ? new Aim.OnStack(offset.getAsInt())
                    : new Aim.Astray(OptionalInt.empty());
        }
        seen.varies = true;
        seen.work += 4 + Walk.nodes(List.of(given)).size() / 2;
        Expr address = withinTables(given, site);
        Bases bases = Bases.of(address, mint);
        if (bases.variables().contains(Mint.SP) && !bases.fixed()) {
            return new Aim.InFrame((short)
                    (new Valuation(Map.of(Mint.SP, SOME_SP), 0).of(mint.atFirst(address)) - SOME_SP));
        }
        Optional<Lookup> lookup = lookup(address, strand)
                .filter(known -> bases.variables().isEmpty()
                        || known.addresses().max() - known.addresses().min() < WIDEST);
        if (lookup.isPresent()) {
            return new Aim.Among(lookup.get().addresses(), lookup);
        }
        Optional<IntSet> counted = new Tabulation(mint, seen).of(address);
        if (counted.isPresent()) {
            return new Aim.Among(counted.get().toSortedList(), Optional.empty());
        } else if (address.range().size() <= WIDEST) {
            return new Aim.Among(
                    IntLists.immutable.withAll(IntStream.rangeClosed((int) address.min(), (int) address.max())),
                    Optional.empty());
        } else if (!bases.fixed()
                && bases.variables()
                        .allSatisfy(each -> each.hasSlot() || mint.fetched().containsKey(each))) {
            return new Aim.Behind(bases.variables());
        }
        Expr first = mint.atFirst(address);
        return new Aim.Astray(
                Bases.of(first, mint).variables().isEmpty() ? OptionalInt.of(atZero(first)) : OptionalInt.empty());
    }

    /** The values that an expression can take on a strand, unless they are too many. */
    Optional<Lookup> lookup(Expr value, Strand strand) {
        Optional<Lookup> lookup = Lookup.tightest(value, strand.facts::of);
        seen.work += 2
                + lookup.map(known -> known.addresses().size() / ENTRIES_PER_STEP)
                        .orElse(0);
        return lookup;
    }

    /** A value as it is while every index stays in its table. What lies past one is no address to follow. */
    Expr withinTables(Expr value, int site) {
        if (mint.overruns().isEmpty() || value.isConstant()) {
            return value;
        }
        return new Substitution(variable -> {
                    Integer table = mint.overruns().get(variable);
                    if (table != null) {
                        seen.gap(
                                site,
                                "its index can run past the end of the table at "
                                        + build.labels().describe(table));
                    }
                    return table == null ? variable : Expr.ZERO;
                })
                .apply(value);
    }

    /** Such as {@code [hl]}, {@code [wCursor]} or {@code [wMap+de]}. {@code [[hl]]} stands for any pointer that is found by way of HL. */
    String name(OptionalInt indexed, Variable pointer) {
        String table = indexed.isPresent() ? build.labels().describe(indexed.getAsInt()) + "+" : "";
        String holder = name(pointer);
        return holder.matches("\\[\\[(?!sp\\+\\d+]]).*") ? holder : "[" + table + holder + "]";
    }

    /** Where the table is that a word is added to, if the sum has more than a record's offset in it. */
    OptionalInt table(Expr address, Strand strand, Tables tables) {
        int base = atZero(mint.atFirst(address));
        return base < 0x100 || base >= 0xFF00
                ? OptionalInt.empty()
                : tables.position(base, strand).stream()
                        .filter(start -> build.labels().around(start).isPresent())
                        .findFirst();
    }

    /** The word whose high byte a location holds on entry. */
    Expr word(int high) {
        OptionalInt low = Locations.lowHalf(high);
        return mint.onEntry(high)
                .and(0xFF)
                .shl(8)
                .or(low.isPresent() ? mint.onEntry(low.getAsInt()) : mint.unknown(0, 0xFF));
    }

    private String name(Variable high) {
        int location = high.slot();
        if (!high.hasSlot()) {
            return requireNonNull(mint.fetched().get(high)).name().get();
        } else if (Locations.isCell(location)) {
            int address = Locations.address(location);
            return build.labels().variableAt(address).orElseGet(() -> Disassembler.hexWord(address - 1));
        } else if (Locations.isArgument(location)) {
            return "[sp+" + Math.max(0, location - Locations.stack(1)) + "]";
        } else if (Locations.isBank(location)) {
            return "bank";
        }
        String own = Register.of(high).label();
        OptionalInt low = Locations.lowHalf(location);
        return low.isEmpty()
                ? own
                : own.startsWith("i") ? own.substring(0, 2) : own.charAt(0) + Register.values()[low.getAsInt()].label();
    }

    private static int atZero(Expr address) {
        return (int) new Valuation(Map.of(), 0).of(address);
    }

    private OptionalInt stackOffset(Expr address) {
        return offsets.computeIfAbsent(address, unused -> {
            if (address.depth() > DEEPEST_STACK_SUM
                    || !Walk.variables(List.of(address)).equals(Set.of(Mint.SP))) {
                return OptionalInt.empty();
            }
            int one = (short) (new Valuation(Map.of(Mint.SP, SOME_SP), 0).of(address) - SOME_SP);
            int other = (short) (new Valuation(Map.of(Mint.SP, OTHER_SP), 0).of(address) - OTHER_SP);
            return one == other ? OptionalInt.of(one) : OptionalInt.empty();
        });
    }
}
