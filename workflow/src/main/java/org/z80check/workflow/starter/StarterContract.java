package org.z80check.workflow.starter;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.MutableSet;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.isa.Pair;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Symbol;
import org.z80check.kernel.rules.PreservedRegister;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.language.ContractLoader;
import org.z80check.spec.language.ContractRequest;

/** Drafts a contract from what a routine is seen to do. It has all but the expectation, which only the user knows. */
final class StarterContract {
    /** The room that an undefined name gets while the routine is watched. */
    private static final int ROOM = 256;

    private static final int MOST_UNDEFINED = 24;

    private final Program program;
    private final String entry;
    private final MutableSet<String> stubs = Sets.mutable.empty();
    private final MutableSet<String> names = Sets.mutable.empty();
    private final MutableList<String> variables = Lists.mutable.empty();
    private final MutableList<String> clobbered = Lists.mutable.empty();

    StarterContract(Program program, String entry) {
        this.program = program;
        this.entry = entry;
    }

    String text(String name) {
        Binding binding = watchable();
        Habits habits = new Habits(binding);
        for (int round = 0; round < 4 && habits.missingCode().notEmpty(); round++) {
            Binding known = binding;
            habits.missingCode().each(address -> stubs.add(labelAt(known, address)));
            binding = watchable();
            habits = new Habits(binding);
        }
        Set<String> pointers = memory(binding, habits);
        registers(habits, pointers);
        MutableList<String> lines = Lists.mutable.of(
                "contract " + name + " \"Say here what the routine is for.\"",
                "cpu " + program.cpu().label(),
                "entry " + entry,
                "",
                "// What the routine was seen to use. Give each a better name, and its real type and range, such as u8(0..159).");
        lines.withAll(variables)
                .with("")
                .with("// What it was seen to change. Take out the result, and whatever callers rely on.");
        lines.add(clobbered.isEmpty() ? "// clobbers f" : "clobbers " + clobbered.makeString(", "));
        if (habits.pops() > 0) {
            lines.add("pops " + habits.pops());
        }
        if (habits.ports().notEmpty()) {
            lines.add("allow ports "
                    + habits.ports().collect(Disassembler::hexByte).makeString(", "));
        }
        stubs.toSortedList()
                .each(stub ->
                        lines.add("stub " + stub + "   // Code that is not there. Add what it `clobbers` and `sets`."));
        lines.with("").add("// Until you say what the result should be, only side effects and this limit are checked.");
        lines.with("// output result: u8 in a").add("// expect result = ...");
        return lines.with("limit cycles " + Limits.DEFAULT_CYCLE_BUDGET).makeString("", "\n", "\n");
    }

    private Binding watchable() {
        MutableList<String> lines =
                Lists.mutable.of("contract watch", "entry " + entry, "limit cycles 1", "budget 50000");
        MutableList<String> undefined = program.undefinedNames()
                .toSortedList()
                .collect(StarterContract::quoted)
                .reject(stubs::contains);
        undefined.forEachWithIndex((label, i) -> lines.add(
                "scratch v" + i + ": u8[" + (undefined.size() > MOST_UNDEFINED ? 2 : ROOM) + "] at " + label));
        stubs.each(stub -> lines.add("stub " + stub));
        return new Binding(
                ContractLoader.parse(program.name(), lines.makeString("\n"), ContractRequest.of("")), program);
    }

    /** Declares the cells that it uses, and returns the pointers that they are behind. */
    private Set<String> memory(Binding binding, Habits habits) {
        MemoryMap memory = binding.problem().usual().trial().memory();
        NavigableMap<Integer, String> labels = labels(binding);
        Map<String, Habits.Use> uses = new TreeMap<>();
        MutableObjectIntMap<String> sizes = ObjectIntMaps.mutable.empty();
        Set<String> pointers = new HashSet<>();
        habits.cells().forEach((cell, use) -> {
            if (cell.pointer().isPresent()
                    || use.written()
                    || !memory.has(memory.canonical(cell.offset()), MemoryMap.GIVEN)) {
                Map.Entry<Integer, String> label = labels.floorEntry(cell.offset());
                String place = Disassembler.hexWord(cell.offset());
                int offset = 0;
                if (cell.pointer().equals(Optional.of("sp"))) {
                    place = "[sp+" + cell.offset() + "]";
                } else if (cell.pointer().isPresent()) {
                    place = "[" + cell.pointer().get() + "]";
                    offset = cell.offset();
                } else if (label != null && cell.offset() - label.getKey() < ROOM) {
                    place = quoted(label.getValue());
                    offset = cell.offset() - label.getKey();
                }
                uses.merge(place, use, Habits.Use::plus);
                sizes.put(place, Math.max(sizes.get(place), offset + 1));
                cell.pointer().ifPresent(pointers::add);
            }
        });
        uses.forEach((place, use) -> {
            String name = fresh(place.startsWith("[") || place.startsWith("$") ? "at_" + place : place);
            variables.add((use.readFirst() ? "input " : "scratch ") + name + ": u8"
                    + (sizes.get(place) > 1 ? "[" + sizes.get(place) + "]" : "") + " at " + place);
            if (use.readFirst() && use.written()) {
                clobbered.add(name);
            }
        });
        return pointers;
    }

    private void registers(Habits habits, Set<String> pointers) {
        Set<Register> inputs = new TreeSet<>(habits.read());
        inputs.removeIf(register -> register.compareTo(Register.IYL) > 0);
        Stream.of(Pair.values())
                .filter(pair -> pointers.contains(pair.label()))
                .forEach(pair -> inputs.removeAll(List.of(pair.high(), pair.low())));
        inputs.forEach(register -> variables.add("input " + fresh("in_" + register.label())
                + (register.isFlag() ? ": bool in " : ": u8 in ") + register.label()));
        habits.changed().stream()
                .filter(register -> register != Register.R && register != Register.WZ && register != Register.Q)
                .map(PreservedRegister::subject)
                .distinct()
                .forEach(clobbered::add);
    }

    private String labelAt(Binding binding, int address) {
        String label = labels(binding).get(address);
        return label == null ? Disassembler.hexWord(address) : quoted(label);
    }

    private static NavigableMap<Integer, String> labels(Binding binding) {
        NavigableMap<Integer, String> labels = new TreeMap<>();
        for (Symbol symbol : binding.usual().addresses().image().symbols().all()) {
            // A small constant is rarely an address.
            if (symbol.value() <= 0xFFFF && symbol.value() >= (symbol.label() ? 0 : 0x4000)) {
                labels.merge((int) symbol.value(), symbol.name(), BinaryOperator.minBy(Comparator.naturalOrder()));
            }
        }
        return labels;
    }

    private String fresh(String wanted) {
        String base = identifier(wanted);
        return Stream.iterate(base, name -> name + "_")
                .filter(names::add)
                .findFirst()
                .orElseThrow();
    }

    /** A name that the contract language takes. No register's has more than three letters. */
    static String identifier(String text) {
        String name = text.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^_|_$", "");
        return name.length() <= 3 || Character.isDigit(name.charAt(0)) ? "the_" + name : name;
    }

    static String quoted(String label) {
        return label.matches("[A-Za-z_][A-Za-z0-9_.]{3,}") ? label : '"' + label + '"';
    }
}
