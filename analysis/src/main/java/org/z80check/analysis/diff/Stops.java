package org.z80check.analysis.diff;

import java.util.Set;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.IntObjectMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Garbage;
import org.z80check.proof.symbolic.OpenRun;
import org.z80check.proof.symbolic.Opening;
import org.z80check.proof.symbolic.Ranking;

/** Where one version's paths are cut, so that they can be compared a stretch at a time. */
final class Stops {
    /** How much to cut. A halt, a DMA and a switch of RAM always are, since memory is not the same after them. */
    enum Cutting {
        LEAST,
        AT_CALLS,
        AT_CALLS_AND_LOOPS
    }

    private static final long FEW_STEPS = 400;

    private final Version version;
    private final Backstage backstage;
    private final Cutting cutting;
    private final IntPredicate isOpaque;
    private final MutableIntSet exits = IntSets.mutable.empty();
    private final MutableIntSet heads = IntSets.mutable.empty();
    private final IntObjectMap<MutableIntList> jumps;

    /** {@code isOpaque} says whether a routine is the same in both builds, so that it need not be looked into. */
    Stops(Version version, Backstage backstage, Cutting cutting, IntPredicate isOpaque) {
        this.version = version;
        this.backstage = backstage;
        this.cutting = cutting;
        this.isOpaque = isOpaque;
        Route route = version.traits().route();
        jumps = Route.targets(route.jumps());
        // Code that is not known comes back to an address that the routine has pushed, so the routine has not ended.
        exits.addAll(route.exits().reject(site -> route.lostAt().contains(site) && jumps.containsKey(site)));
        version.atlas()
                .closure(version.entry())
                .each(each -> exits.addAll(
                        version.atlas().traits(each).route().exits().reject(jumps::containsKey)));
        if (cutting == Cutting.AT_CALLS_AND_LOOPS) {
            Ranking ranking = new Ranking(position ->
                    jumps.getIfAbsent(position, IntLists.mutable::empty).toArray());
            ranking.of(version.entry());
            jumps.forEachKeyValue(
                    (from, targets) -> heads.addAll(targets.select(to -> to == from || ranking.isHead(to))));
        }
    }

    /** The address that stands for a {@code ret} after a jump to a routine, so that it compares with a call and a return. */
    int afterTailCall() {
        return backstage.returnAddress() + 1;
    }

    /** {@code unrelated} registers may hold anything, whatever they hold in the other version. */
    Opening opening(boolean first, Set<Register> unrelated) {
        Build build = version.build();
        return new Opening() {
            @Override
            public int shared(int key) {
                return Garbage.register(key).filter(unrelated::contains).isPresent()
                        ? Garbage.forSetup(key)
                        : version.shared(key);
            }

            @Override
            public boolean isPrivate(int cell) {
                return build.hardware().isRegister(cell)
                        || (backstage.isPrivate(cell) && (first || cell < backstage.sp()));
            }

            @Override
            public boolean stopsAt(int bank, int address, boolean nested) {
                int position = build.position(bank, address);
                return isCallee(position) || isBarrier(position) || (!nested && heads.contains(position));
            }

            @Override
            public boolean leavesAt(int bank, int address) {
                return address == afterTailCall() || exits.contains(build.position(bank, address));
            }
        };
    }

    /** Whether a path that comes to a position has entered a routine that is not looked into. A small one says more if it is. */
    boolean isCallee(int position) {
        Atlas atlas = version.atlas();
        if (!version.build().hasByteAt(position)) {
            return position != afterTailCall();
        } else if (cutting == Cutting.LEAST || !atlas.has(position) || !isOpaque.test(position)) {
            return false;
        }
        Traits traits = atlas.traits(position);
        boolean small = traits.toll().steps() <= FEW_STEPS
                && traits.cycles().max().isPresent()
                && !traits.usage().switchesRam();
        return !small
                && !traits.toll().needsCaller()
                && (atlas.isCalled(position)
                        || !version.followed().instructions().contains(position)
                        || atlas.traits(position).toll().size() > 40);
    }

    boolean meetsBarrier(OpenRun run) {
        return run.finishes()
                .anySatisfy(finish -> isBarrier(version.build().position(finish.bank(), finish.address())));
    }

    boolean isBarrier(int position) {
        Build build = version.build();
        return build.decode(position)
                .filter(code -> code.behaviour().flow() == Behaviour.Flow.HALT
                        || (code.behaviour().taken().block().stores()
                                && ((code.has(Operand.Kind.ADDRESS)
                                                && build.hardware().fencesMemory(code.operand()))
                                        || (code.has(Operand.Kind.HIGH_PAGE)
                                                && build.hardware().fencesMemory(0xFF00 + code.operand())))))
                .isPresent();
    }
}
