package org.z80check.analysis.hardware;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.IntIntMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.result.Caveat;
import org.z80check.analysis.testbed.Seeker;
import org.z80check.analysis.testbed.Testbed;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Form;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Device;
import org.z80check.emulator.machine.Wiring;
import org.z80check.kernel.hardware.Alarm;
import org.z80check.kernel.hardware.AtomicPort;
import org.z80check.kernel.hardware.InterruptStack;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.hardware.Port;
import org.z80check.kernel.hardware.SlotPool;
import org.z80check.kernel.hardware.Timeline;

/** Has an interrupt come between a routine's accesses to a port, and where it reads the state of interrupts. */
final class InterruptNeeds {
    /** The first instruction that leaves interrupts on may be an {@code ei}, after which none comes. */
    private static final int MOMENTS_PER_ACCESS = 2;

    private static final int MOST_MOMENTS = 12;

    private record Moment(int count, int site, boolean readsIff) {}

    private final Testbed testbed;
    private final ImmutableList<Port> ports;
    private final ImmutableList<Alarm> alarms;
    private final WiredRuns runs;
    private final Map<String, Need> found = new TreeMap<>();

    private InterruptNeeds(ImmutableList<Port> ports, Testbed testbed) {
        this.testbed = testbed;
        this.ports = ports;
        SlotPool slots = new SlotPool(Testbed.DEVICE_SLOTS);
        Timeline time = new Timeline(slots, false);
        ImmutableList<AtomicPort> atomic = ports.collect(port -> new AtomicPort(slots, time, port));
        alarms = atomic.flatCollect(AtomicPort::alarms);
        InterruptStack stack = new InterruptStack(
                slots, time, testbed.linked(), testbed.machine().memory());
        Interrupts interrupts = new Interrupts(
                slots, time, Interrupts.OnEntry.ON, testbed.build().program(), stack, Optional.empty(), false);
        runs = new WiredRuns(
                testbed,
                new Wiring(
                        Lists.immutable
                                .<Device>of(slots, time)
                                .newWithAll(atomic)
                                .newWith(stack)
                                .newWith(interrupts),
                        interrupts.interludes(Lists.immutable.withAll(atomic)),
                        Optional.empty(),
                        Optional.empty()));
    }

    static ImmutableList<Need> of(ImmutableList<Port> ports, Seeker seeker) {
        InterruptNeeds needs = new InterruptNeeds(ports, seeker.testbed());
        MutableIntSet tried = IntSets.mutable.empty();
        needs.runs.forEachCase(
                () -> false, index -> needs.interrupt(seeker.draws().get(index), tried));
        return Lists.immutable.withAll(needs.found.values());
    }

    private void interrupt(IntUnaryOperator garbage, MutableIntSet triedSites) {
        Moments moments = new Moments();
        boolean endsEnabled = runs.run(at(0, garbage), moments) && testbed.register(Register.IFF1) != 0;
        for (Moment moment : moments.all
                .distinctBy(Moment::site)
                .reject(each -> triedSites.contains(each.site()))
                .take(MOST_MOMENTS)) {
            triedSites.add(moment.site());
            boolean returns = runs.run(at(moment.count(), garbage), (site, form) -> {});
            if (moment.readsIff() && endsEnabled && returns && testbed.register(Register.IFF1) == 0) {
                add(
                        "IFF2",
                        moment,
                        "no interrupt coming after this instruction, or an NMOS Z80 returns with interrupts disabled");
            }
            alarms.forEachWithIndex((alarm, i) -> alarm.take(testbed.machine())
                    .ifPresent(unused -> add(
                            "atomic " + ports.get(i),
                            moment,
                            "no handler using " + ports.get(i)
                                    + " between its accesses, since an interrupt can come after this instruction")));
        }
    }

    private void add(String subject, Moment moment, String words) {
        found.putIfAbsent(
                subject, new Need(subject, 0, new Caveat(testbed.build().line(moment.site()), words)));
    }

    private static IntUnaryOperator at(int moment, IntUnaryOperator garbage) {
        IntIntMap pins = Interrupts.after(moment);
        return key -> pins.containsKey(key) ? pins.get(key) : garbage.applyAsInt(key);
    }

    /** The instructions of a run after which an interrupt is worth trying. */
    private final class Moments implements WiredRuns.Listener {
        private final MutableList<Moment> all = Lists.mutable.empty();
        private int count;
        private int wanted;

        @Override
        public void ran(int site, Form form) {
            count++;
            wanted = form.behaviour()
                            .taken()
                            .block()
                            .accesses()
                            .anySatisfy(access -> access.kind() == Access.Kind.IN || access.kind() == Access.Kind.OUT)
                    ? MOMENTS_PER_ACCESS
                    : wanted;
            boolean readsIff = Interrupts.readsIff(form);
            if (testbed.register(Register.IFF1) != 0 && (readsIff || wanted-- > 0)) {
                all.add(new Moment(count, site, readsIff));
            }
        }
    }
}
