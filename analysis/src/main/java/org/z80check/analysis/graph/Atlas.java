package org.z80check.analysis.graph;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.factory.primitive.LongSets;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.ImmutableIntSet;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Care;
import org.z80check.analysis.flow.Followed;
import org.z80check.analysis.flow.Follower;
import org.z80check.analysis.flow.Locations;
import org.z80check.analysis.flow.Needs;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.flow.Traits;
import org.z80check.analysis.result.Effort;
import org.z80check.base.Stop;
import org.z80check.base.Threads;
import org.z80check.emulator.program.Span;

/** A program's routines, by {@link Position}: what each does, and who calls it. Threads share one. */
public final class Atlas {
    /** Each routine is followed inside the first of its callers. */
    private static final long STACK_BYTES = 1L << 29;

    private final Build build;
    private final Registry registry;
    private final ImmutableIntSet handlers;
    private final ImmutableIntSet starts;
    private final MutableIntObjectMap<Body> bodies = IntObjectMaps.mutable.empty();
    private final MutableIntObjectMap<MutableIntSet> callers = IntObjectMaps.mutable.empty();
    private final MutableIntSet called = IntSets.mutable.empty();
    private final MutableIntSet computedTargets = IntSets.mutable.empty();
    private final MutableIntSet choices = IntSets.mutable.empty();
    private final MutableIntSet tables = IntSets.mutable.empty();
    private final MutableIntSet codeBytes = IntSets.mutable.empty();

    private Atlas(Build build, IntList wanted, Optional<Care> forTheRest, Effort effort) {
        this.build = build;
        registry = new Registry(
                build,
                effort.stop(),
                (done, found) ->
                        effort.progress().accept(new Effort.Headway("finding routines", Math.max(0, done), found)));
        Roots roots = new Roots(build, registry, effort.stop());
        wanted.each(registry::traits);
        forTheRest.ifPresent(care -> {
            registry.take(care);
            roots.followAll();
        });
        registry.settle(this::written, () -> new LooseData(build, registry, this::isCode).find());
        starts = roots.starts();
        registry.all().forEachKeyValue((entry, traits) -> {
            bodies.put(entry, Body.of(entry, traits.route(), build, this::isEntry));
            body(entry)
                    .callees()
                    .each(callee -> callers.getIfAbsentPut(callee, IntSets.mutable::empty)
                            .add(entry));
            traits.route().calls().each(edge -> called.add(Route.to(edge)));
            traits.route().tables().each(table -> tables.add(table.start()));
            Route.targets(LongSets.mutable
                            .withAll(traits.route().jumps())
                            .withAll(traits.route().calls())
                            .select(this::isComputed))
                    .each(targets -> {
                        computedTargets.addAll(targets);
                        if (targets.size() > 1) {
                            choices.addAll(targets);
                        }
                    });
        });
        handlers = roots.handlers()
                .newWithAll(
                        entries().select(entry -> callersOf(entry).isEmpty() && roots.endsAnInterrupt(body(entry))));
    }

    /** It holds the {@code wanted} routines even if nothing else shows them to be code. */
    public static Atlas of(Build build, IntList wanted, Effort effort) {
        return of(build, wanted, wanted.isEmpty() ? Care.USUAL : Care.LIGHT, effort);
    }

    /** {@code care} is for the routines that no wanted one leads to. */
    public static Atlas of(Build build, IntList wanted, Care care, Effort effort) {
        return onDeepStack(() -> new Atlas(build, wanted, Optional.of(care), effort));
    }

    /** One routine, and what it leads to. It knows nothing of callers, or of what other routines patch. */
    public static Atlas from(Build build, int entry, Effort effort) {
        return from(build, IntLists.immutable.of(entry), effort);
    }

    public static Atlas from(Build build, IntList entries, Effort effort) {
        return onDeepStack(() -> new Atlas(build, entries, Optional.empty(), effort));
    }

    public Build build() {
        return build;
    }

    /** In rising order. */
    public ImmutableIntList entries() {
        return registry.all().keySet().toSortedList().toImmutable();
    }

    public boolean has(int entry) {
        return registry.all().containsKey(entry);
    }

    public Traits traits(int entry) {
        return registry.known(entry).orElseThrow();
    }

    public Body body(int entry) {
        return requireNonNull(bodies.get(entry));
    }

    public IntList callersOf(int entry) {
        return callers.getIfAbsent(entry, IntSets.mutable::empty).toSortedList();
    }

    /** A routine and all that it can lead to. */
    public IntSet closure(int entry) {
        MutableIntSet all = IntSets.mutable.of(entry);
        for (MutableIntList pending = IntLists.mutable.of(entry); pending.notEmpty(); ) {
            pending.addAll(body(pending.removeAtIndex(pending.size() - 1))
                    .callees()
                    .select(callee -> has(callee) && all.add(callee)));
        }
        return all;
    }

    /** Whether some instruction calls it, as against jumping or running on into it. */
    public boolean isCalled(int entry) {
        return called.contains(entry);
    }

    /** Whether an interrupt goes there, at once or by one jump. */
    public boolean isHandler(int entry) {
        return handlers.contains(entry);
    }

    /** Whether the CPU or a loader goes there with no call. */
    public boolean isStart(int entry) {
        return starts.contains(entry);
    }

    /** Whether a jump goes there by way of a register or the stack. */
    public boolean isComputedTarget(int position) {
        return computedTargets.contains(position);
    }

    /** Whether such a jump may go elsewhere too. */
    boolean isOneOfSeveralTargets(int position) {
        return choices.contains(position);
    }

    /** Whether some routine starts to read the program's data there. */
    public boolean isTable(int position) {
        return tables.contains(position);
    }

    public boolean isInstruction(int position) {
        return registry.instructions().contains(position);
    }

    /** Whether a byte is part of an instruction that some routine runs. */
    public boolean isCode(int position) {
        return codeBytes.contains(position);
    }

    /** Whether some routine writes the program's own byte at an address. */
    public boolean isPatched(int address) {
        return registry.isPatched(address);
    }

    /** Follows a routine afresh, with as many of its callees as it can afford. */
    public Followed followClosely(int entry, Stop stop) {
        return follow(entry, Care.THOROUGH, stop);
    }

    public Followed follow(int entry, Care care, Stop stop) {
        return onDeepStack(() -> new Follower(registry, entry, care, stop).follow());
    }

    public Needs needs(int caller, int callee, Stop stop) {
        return onDeepStack(() -> new Follower(registry, caller, Care.LIGHT, stop).needsOf(callee));
    }

    private boolean isComputed(long edge) {
        int to = Position.address(Route.to(edge));
        return build.decode(Route.from(edge))
                .filter(code -> !code.targets().contains(to) && code.nextAddress() != to)
                .isPresent();
    }

    private boolean isEntry(int position) {
        return has(position)
                || (!build.hasByteAt(position)
                        && build.labels().globalAt(position).isPresent());
    }

    /** The program's own bytes that some routine writes. */
    private BitSet written() {
        registry.instructions()
                .each(position -> build.decode(position)
                        .ifPresent(code ->
                                IntStream.range(0, code.form().length()).forEach(i -> codeBytes.add(position + i))));
        BitSet patched = new BitSet();
        BitSet written = new BitSet();
        registry.all().each(traits -> written.or(traits.usage().changes()));
        Locations.addresses(written)
                .select(address -> build.hasByteAt(address) && !build.isRom(build.position(0, address)))
                .each(address -> {
                    // A walk that has no known end is listed by its first byte alone.
                    Span whole = build.labels()
                            .around(address)
                            .filter(span -> !isCode(address) && !isCode(span.start()))
                            .orElse(new Span(address, 1));
                    whole.addresses().filter(at -> at == address || !isCode(at)).forEach(patched::set);
                });
        return patched;
    }

    private static <T> T onDeepStack(Supplier<T> work) {
        return Threads.await(
                CompletableFuture.supplyAsync(work, task -> new Thread(null, task, "z80check", STACK_BYTES).start()));
    }
}
