package org.z80check.kernel.problem;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.eclipse.collections.api.list.ImmutableList;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.FloatingSection;
import org.z80check.emulator.program.SourceLine;
import org.z80check.emulator.program.Symbol;

/** Names the addresses of one layout. */
public final class Listing {
    /** Past this, the nearest label says little. */
    private static final int FARTHEST_OFFSET = 0x400;

    private static final int NEARBY = 8;
    private static final Comparator<Symbol> SHORTEST =
            Comparator.<Symbol>comparingInt(each -> each.name().length()).thenComparing(Symbol::name);

    private final Linked linked;
    private final Linked usual;
    private final Supplier<Map<Integer, String>> variables;
    private final MemoryMap memory;
    private final Map<Integer, ListingLine> lines = new ConcurrentHashMap<>();
    private volatile @Nullable Index index;

    private record Index(
            Map<Integer, SourceLine> lines, NavigableMap<Integer, Symbol> labels, Map<Integer, String> fields) {}

    /** {@code variables} names cells by their canonical addresses. It is asked only if a report needs it. */
    public Listing(Linked linked, Linked usual, MemoryMap memory, Supplier<Map<Integer, String>> variables) {
        this.linked = linked;
        this.usual = usual;
        this.memory = memory;
        this.variables = variables;
    }

    public Linked linked() {
        return linked;
    }

    /** The instruction at an address, in the bank that is there on entry. */
    public ListingLine line(int address) {
        return line(address, memory.initialBank(address));
    }

    public ListingLine line(int address, int bank) {
        return lines.computeIfAbsent(key(address, bank), unused -> {
            Optional<SourceLine> line = Optional.ofNullable(index().lines()
                    .getOrDefault(key(address, bank), index().lines().get(key(address, 0))));
            String text = line.map(SourceLine::text)
                    .filter(written -> !written.isEmpty())
                    .orElseGet(() -> disassemble(address, bank));
            return new ListingLine(
                    inUsualLayout(address), bank, label(address, bank), line.map(SourceLine::location), text);
        });
    }

    /** A byte of data: a field, a place on the stack, a port, a label with an offset, or else the address. */
    public String name(int address) {
        if (address >= MemoryMap.FAR) {
            return Optional.ofNullable(index().fields().get(address))
                    .or(() -> memory.banking().ram().describe(address))
                    .orElse("a byte past the last of a port");
        } else if (address >= MemoryMap.PORTS_IN) {
            return "port " + Disassembler.hexByte(address);
        }
        String field = index().fields().get(memory.canonical(address));
        int fromSp = address - linked.sp();
        if (field == null && fromSp >= -linked.allowance() - NEARBY && fromSp < 2 * NEARBY + linked.pops()) {
            return "[sp" + (fromSp < 0 ? "" : "+") + fromSp + "]";
        }
        return field != null
                ? field
                : register(address)
                        .or(() -> beside(address))
                        .orElseGet(() -> label(address, memory.initialBank(address)));
    }

    private Optional<String> register(int address) {
        return linked.program().platform().registerAt(address);
    }

    /** Where the usual layout has the byte that this one has at an address. */
    public int inUsualLayout(int address) {
        ImmutableList<FloatingSection> sections = linked.program().floatingSections();
        for (int i = 0; i < sections.size(); i++) {
            int offset = address - linked.sections().get(i);
            int bank = sections.get(i).bank();
            if (offset >= 0 && offset < sections.get(i).size() && (bank == 0 || bank == memory.initialBank(address))) {
                return usual.sections().get(i) + offset;
            }
        }
        return address;
    }

    /** A byte of the program, or 0 where it has none. */
    public int programByte(int address, int bank) {
        boolean switched =
                bank != memory.initialBank(address) && memory.banking().banks().notEmpty();
        return switched ? memory.banking().read(bank, address) : memory.value(memory.canonical(address));
    }

    private Optional<String> beside(int address) {
        for (int distance = 1; distance <= NEARBY; distance++) {
            for (int offset : new int[] {distance, -distance}) {
                String field = index().fields().get(address - offset);
                if (field != null && !index().labels().containsKey(key(address, 0))) {
                    return Optional.of(field + (offset < 0 ? "" : "+") + offset);
                }
            }
        }
        return Optional.empty();
    }

    private String disassemble(int address, int bank) {
        if (!memory.has(memory.canonical(address), MemoryMap.EXECUTABLE) && bank == memory.initialBank(address)) {
            return "";
        }
        return Disassembler.text(linked.program().cpu(), at -> programByte(at, bank), address, target -> {
            Symbol symbol = index().labels()
                    .getOrDefault(
                            key(target, memory.initialBank(target)),
                            index().labels().get(key(target, 0)));
            return symbol != null ? symbol.name() : register(target).orElseGet(() -> Disassembler.hexWord(target));
        });
    }

    private String label(int address, int bank) {
        for (int inBank : new int[] {bank, 0}) {
            Map.Entry<Integer, Symbol> nearest = index().labels().floorEntry(key(address, inBank));
            int offset = nearest == null ? Integer.MAX_VALUE : key(address, inBank) - nearest.getKey();
            if (nearest != null && offset <= Math.min(address, FARTHEST_OFFSET)) {
                return nearest.getValue().name() + (offset == 0 ? "" : "+" + offset);
            }
        }
        return Disassembler.hexWord(address);
    }

    private Index index() {
        Index known = index;
        if (known == null) {
            known = new Index(new HashMap<>(), new TreeMap<>(), variables.get());
            for (SourceLine line : linked.image().lines()) {
                known.lines().putIfAbsent(key(line.address(), line.bank()), line);
            }
            for (Symbol symbol : linked.image().symbols().all()) {
                if (symbol.label() && symbol.value() >= 0 && symbol.value() <= 0xFFFF) {
                    int bank = memory.banking().windowAt((int) symbol.value()) < 0 ? 0 : symbol.bank();
                    known.labels().merge(key((int) symbol.value(), bank), symbol, BinaryOperator.minBy(SHORTEST));
                }
            }
            index = known;
        }
        return known;
    }

    private static int key(int address, int bank) {
        return bank << 16 | address;
    }
}
