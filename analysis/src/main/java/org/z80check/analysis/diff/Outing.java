package org.z80check.analysis.diff;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.graph.Atlas;
import org.z80check.analysis.testbed.Backstage;
import org.z80check.analysis.testbed.RamViews;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Assignment;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.AbandonedCaseException;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;

/** What one version of a routine did with one input. */
final class Outing implements Observer {
    /** The address of a {@link Signal} that is a {@code halt}. */
    static final int HALT = MemoryMap.SIZE;

    private static final int LONGEST_STRIDE = 0x40;

    /** A write that the outside world sees: to a hardware register, or to a port's cell. */
    record Signal(int address, int value, int site) {}

    private final Version version;
    private final Testbed testbed;
    private final RamViews ram;
    private final MutableList<Signal> signals = Lists.mutable.empty();
    private final MutableIntIntMap writers = IntIntMaps.mutable.empty();
    private final MutableIntIntMap walked = IntIntMaps.mutable.empty();
    private final int[] setters = new int[Register.SLOTS];
    private final MutableIntIntMap resumptions = IntIntMaps.mutable.empty();
    private final MutableIntList widePorts = IntLists.mutable.empty();
    private final MutableIntList landings = IntLists.mutable.empty();
    private final MutableIntSet sites = IntSets.mutable.empty();
    private @Nullable Behaviour behaviour;
    private Ending ending = Ending.RETURNED;
    private int site;
    private boolean meaningless;
    private boolean strayed;
    private boolean halted;

    Outing(Version version, Testbed testbed, IntUnaryOperator garbage, long budget) {
        this.version = version;
        this.testbed = testbed;
        Arrays.fill(setters, -1);
        site = version.entry();
        ram = new RamViews(testbed, garbage, version::shared);
        try {
            ending = testbed.run(ram, budget, this);
        } catch (AbandonedCaseException e) {
            meaningless = true;
        }
        // Code that is not in the program, such as a BIOS, could do anything.
        Traits traits = version.traits();
        boolean left = traits.usage().escapes() && (behaviour == null || behaviour.flow() != Behaviour.Flow.RETURN);
        boolean needsCaller = traits.toll().needsCaller() && !traits.suspect();
        meaningless |= ending == Ending.UNDEFINED_NAME || (ending == Ending.NO_PROGRAM && (left || needsCaller));
        meaningless |= ending == Ending.TIMEOUT && halted;
    }

    Ending ending() {
        return ending;
    }

    /** Whether the input was none that a caller could give, or led where the routine cannot be run. */
    boolean isMeaningless() {
        return meaningless;
    }

    /** Whether an index ran into something that the other build has elsewhere, or a call came back to another bank than its own. */
    boolean strayed() {
        return strayed;
    }

    ListIterable<Signal> signals() {
        return signals;
    }

    /** Where the jumps that could not be followed have led, in order. */
    IntList landings() {
        return landings;
    }

    /** The ports that it has used which a Spectrum or a Next tells apart by their high byte too, in order. */
    IntList widePorts() {
        return widePorts;
    }

    RamViews ram() {
        return ram;
    }

    IntSet written() {
        return writers.keySet();
    }

    IntSet sites() {
        return sites;
    }

    int lastSite() {
        return site;
    }

    /** The last instruction to write a cell, or else the last of all. */
    int writer(int cell) {
        return writers.getIfAbsent(cell, site);
    }

    int writer(Register register) {
        return setters[register.slot()] < 0 ? site : setters[register.slot()];
    }

    @Override
    public void instruction(int address, @Nullable Form form, Behaviour next) {
        if (behaviour != null && version.isLostAt(site)) {
            land(testbed.position(address));
        }
        site = testbed.position(address);
        if (behaviour != null && behaviour.flow() == Behaviour.Flow.RETURN) {
            strayed |= resumptions.removeKeyIfAbsent(address, site) != site;
        }
        behaviour = next;
        sites.add(site);
        if (next.flow() == Behaviour.Flow.HALT) {
            halted = true;
            signals.add(new Signal(HALT, 0, site));
        } else if (next.flow() == Behaviour.Flow.CALL) {
            walked.clear();
            version.build()
                    .decode(site)
                    .ifPresent(call -> resumptions.put(
                            call.nextAddress(), site + call.form().length()));
        }
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        Build build = version.build();
        if (build.hardware().isWidePort(kind, address)) {
            widePorts.add(address);
        }
        if (kind == Access.Kind.OUT) {
            signals.add(new Signal(MemoryMap.PORTS_OUT + (address & 0xFF), value, site));
        } else if (kind == Access.Kind.LOAD || kind == Access.Kind.STORE) {
            int position =
                    testbed.position(testbed.backstage().room().contains(address) ? address : build.canonical(address));
            boolean hardware = build.hardware().isRegister(address) || build.isRom(position);
            judge(address, position, hardware);
            if (kind == Access.Kind.STORE && !testbed.backstage().room().contains(address)) {
                ram.store(address, value);
            }
            if (kind == Access.Kind.STORE && hardware) {
                signals.add(new Signal(address, value, site));
            } else if (kind == Access.Kind.STORE) {
                writers.put(position, site);
            }
        }
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        for (Assignment each : requireNonNull(behaviour).arm(taken).block().assignments()) {
            setters[each.target().slot()] = site;
        }
    }

    /** A pointer to code is any number, unless it leads where the program means to go. */
    private void land(int position) {
        Atlas atlas = version.atlas();
        if (version.build().labels().namesAt(position).isEmpty()
                && !atlas.has(position)
                && !atlas.isInstruction(position)) {
            throw new AbandonedCaseException();
        }
        landings.add(position);
    }

    private void judge(int address, int position, boolean hardware) {
        if (version.followed().pointerSites().contains(site)
                && !version.followed().spelled().contains(position)) {
            Backstage backstage = testbed.backstage();
            // A caller passes the address that its own build has, so one number cannot serve both where things have
            // moved.
            if (hardware
                    || version.build().hasByteAt(position)
                    || position != address
                    || backstage.room().contains(address)
                    || version.hasMoved(address)) {
                throw new AbandonedCaseException();
            }
        } else if (version.followed().pointerSites().contains(site) && (hardware || version.hasMoved(address))) {
            throw new AbandonedCaseException();
        }
        int last = walked.getIfAbsent(site, position);
        walked.put(site, position);
        strayed |= version.overruns(site, position)
                || (last != position
                        && !version.followed().spelled().contains(position)
                        && Math.abs(position - last) <= LONGEST_STRIDE
                        && !testbed.backstage().room().contains(address)
                        && Math.max(last, position) >= version.seam(Math.min(last, position)));
    }
}
