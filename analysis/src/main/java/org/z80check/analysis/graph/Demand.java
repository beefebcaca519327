package org.z80check.analysis.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Position;
import org.z80check.analysis.flow.Needs;
import org.z80check.analysis.flow.Route;
import org.z80check.analysis.result.Difference;
import org.z80check.base.Stop;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.program.Segment;

/** Which of the registers that a routine leaves are of use to anyone. Threads share one. */
public final class Demand {
    private static final int MOST_CALLERS = 150;
    private static final int SMALLEST_BULK = 0x100;
    private static final int NEIGHBOURS = 12;
    private static final int CALL = 0xCD;
    private static final int JUMP = 0xC3;

    /** A register counts. There is no {@code reader} if that is because some caller is not known. */
    public record Reason(Optional<Difference.Reader> reader) {
        static final Reason UNKNOWN_CALLER = new Reason(Optional.empty());
    }

    private final Atlas atlas;
    private final Build build;
    private final Stop stop;
    private final Map<Long, Needs> needs = new ConcurrentHashMap<>();
    private final Map<Integer, Boolean> known = new ConcurrentHashMap<>();

    public Demand(Atlas atlas, Stop stop) {
        this.atlas = atlas;
        this.stop = stop;
        build = atlas.build();
    }

    /** It gives nothing if every caller is known, and none reads the register before it has another value. */
    public Optional<Reason> of(int entry, Register register) {
        boolean global = register.compareTo(Register.I) >= 0
                || atlas.entries()
                        .anySatisfy(each -> atlas.isHandler(each)
                                && atlas.traits(each).usage().reads(register));
        if (global) {
            return Optional.of(Reason.UNKNOWN_CALLER);
        }
        Optional<Reason> found = Optional.empty();
        Set<Long> seen = new HashSet<>(Set.of(Route.edge(entry, register.slot())));
        MutableIntSet asked = IntSets.mutable.empty();
        for (Deque<Long> pending = new ArrayDeque<>(seen); !pending.isEmpty(); ) {
            long next = pending.remove();
            int callee = Route.from(next);
            Register left = Register.values()[Route.to(next)];
            found = hasOnlyKnownCallers(callee) ? found : Optional.of(Reason.UNKNOWN_CALLER);
            for (int caller : callers(callee).toArray()) {
                if (asked.with(caller).size() > MOST_CALLERS || stop.isDue()) {
                    return Optional.of(Reason.UNKNOWN_CALLER);
                }
                Needs need =
                        needs.computeIfAbsent(Route.edge(caller, callee), unused -> atlas.needs(caller, callee, stop));
                Integer site = need.used().get(left);
                if (site != null) {
                    return Optional.of(new Reason(Optional.of(reader(caller, site))));
                }
                found = need.met() ? found : Optional.of(Reason.UNKNOWN_CALLER);
                need.passedOn().getOrDefault(left, Set.of()).stream()
                        .map(own -> Route.edge(caller, own.slot()))
                        .filter(seen::add)
                        .forEach(pending::add);
            }
        }
        return found;
    }

    /** The instruction may be in another of the caller's callees. */
    private Difference.Reader reader(int caller, int site) {
        int owner = IntLists.mutable
                .of(caller)
                .withAll(atlas.closure(caller).toSortedList())
                .detectIfNone(each -> atlas.body(each).instructions().contains(site), caller);
        return new Difference.Reader(build.name(owner), build.line(site));
    }

    /** A routine that only makes sense with its caller is followed with that caller. */
    private IntList callers(int callee) {
        MutableIntSet all = IntSets.mutable.empty();
        MutableIntSet seen = IntSets.mutable.empty();
        for (MutableIntList pending = atlas.callersOf(callee).toList(); pending.notEmpty(); ) {
            int caller = pending.removeAtIndex(pending.size() - 1);
            boolean part = atlas.traits(caller).toll().needsCaller()
                    && !atlas.traits(caller).usage().escapes()
                    && atlas.callersOf(caller).notEmpty()
                    && hasOnlyKnownCallers(caller);
            if (seen.add(caller) && part) {
                pending.addAll(atlas.callersOf(caller));
            } else if (!part) {
                all.add(caller);
            }
        }
        return all.toSortedList();
    }

    private boolean hasOnlyKnownCallers(int entry) {
        return known.computeIfAbsent(
                entry,
                unused -> atlas.callersOf(entry).anySatisfy(caller -> caller != entry)
                        && (!atlas.isOneOfSeveralTargets(entry) || isNamedByACaller(entry))
                        && !atlas.isStart(entry)
                        && !atlas.isHandler(entry)
                        && build.program().undefinedNames().isEmpty()
                        && build.program().setAside().isEmpty()
                        && !isMentionedElsewhere(entry));
    }

    /** A jump that may go anywhere in a page can seem to be the one caller of a routine that has none. It may land on the routine's own loop, too. */
    private boolean isNamedByACaller(int entry) {
        int address = Position.address(entry);
        IntPredicate names = site -> !atlas.body(entry).instructions().contains(site)
                && build.decode(site)
                        .filter(code -> code.targets().contains(address)
                                || (code.has(Operand.Kind.WORD) && code.operand() == address))
                        .isPresent();
        return atlas.callersOf(entry)
                .anySatisfy(each -> atlas.body(each).instructions().anySatisfy(names::test)
                        || atlas.traits(each)
                                .route()
                                .tables()
                                .anySatisfy(table -> table.addresses().anyMatch(at -> build.wordAt(at) == address)));
    }

    /** Code that was not found may call it, and a jump that was not followed may find its address in a table or a register. */
    private boolean isMentionedElsewhere(int entry) {
        int address = Position.address(entry);
        boolean escapes =
                atlas.entries().anySatisfy(each -> atlas.traits(each).usage().escapes());
        for (Segment segment : build.image().segments().reject(each -> each.content() == Segment.Content.RESERVED)) {
            for (int i = 1; i + 1 < segment.bytes().size(); i++) {
                if (((segment.bytes().get(i) & 0xFF) | (segment.bytes().get(i + 1) & 0xFF) << 8) == address) {
                    int position = build.position(segment.bank(), segment.address() + i);
                    int opcode = segment.bytes().get(i - 1) & 0xFF;
                    boolean mayMean = build.seenFrom(position, address).orElse(entry) == entry;
                    if (atlas.isCode(position)
                            ? isLooseOperand(position - 1, entry, mayMean, escapes)
                            : (!isAmidBulk(position)
                                    && ((mayMean && (escapes || opcode == CALL || opcode == JUMP))
                                            || (escapes && opcode == Position.bank(entry))))) {
                        return true;
                    }
                }
            }
        }
        return escapes && isBuiltOfHalves(address);
    }

    /** Graphics and maps hold every word somewhere. A pointer among them would have others near it. */
    private boolean isAmidBulk(int position) {
        return build.labels()
                        .around(position)
                        .filter(span -> span.size() > SMALLEST_BULK && !atlas.isCode(span.start()))
                        .isPresent()
                && IntStream.rangeClosed(position - NEIGHBOURS, position + NEIGHBOURS)
                        .filter(at -> Math.abs(at - position) > 1)
                        .map(build::wordAt)
                        .filter(word -> word >= 0x100 && word != build.wordAt(position))
                        .noneMatch(
                                word -> build.seenFrom(position, word).stream().anyMatch(atlas::has));
    }

    private boolean isLooseOperand(int position, int entry, boolean mayMean, boolean escapes) {
        int start = atlas.isInstruction(position) ? position : position - 1;
        return escapes
                && build.decode(start)
                        .filter(code -> code.has(Operand.Kind.WORD) && code.operand() == Position.address(entry))
                        .filter(code -> mayMean || !code.targets().contains(code.operand()))
                        .isPresent()
                && atlas.callersOf(entry)
                        .noneSatisfy(caller -> atlas.body(caller).instructions().contains(start)
                                && !mayKeep(caller, Position.address(entry)));
    }

    /** A caller may leave an address in a variable for others, as well as go there. */
    private boolean mayKeep(int caller, int address) {
        return atlas.traits(caller).route().storedBytes().containsAll(address & 0xFF, address >> 8);
    }

    private boolean isBuiltOfHalves(int address) {
        IntFunction<IntPredicate> loads = half -> position -> atlas.isInstruction(position)
                && build.decode(position)
                        .filter(code -> code.has(Operand.Kind.BYTE)
                                && code.operand() == half
                                && code.form().mnemonic().equals("ld"))
                        .isPresent();
        return atlas.entries()
                .anySatisfy(each -> atlas.body(each)
                        .instructions()
                        .anySatisfy(position -> loads.apply(address & 0xFF).test(position)
                                && IntStream.rangeClosed(position - 8, position + 8)
                                        .anyMatch(loads.apply(address >> 8))));
    }
}
