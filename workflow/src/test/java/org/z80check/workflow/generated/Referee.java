package org.z80check.workflow.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Ending;
import org.z80check.emulator.machine.Interpreter;
import org.z80check.emulator.machine.Machine;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Observer;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Image;
import org.z80check.emulator.program.Placement;
import org.z80check.emulator.program.Program;
import org.z80check.kernel.problem.FindingKind;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.rules.Timeout;
import org.z80check.workflow.generated.Puzzle.Cell;
import org.z80check.workflow.generated.Puzzle.Part;
import org.z80check.workflow.generated.Puzzle.Region;
import org.z80check.workflow.generated.Puzzle.Use;

/** Runs a routine on the bare interpreter, and judges it by the manual's rules. It uses no binding and no prover. */
final class Referee implements Observer {
    private static final int SP = 0xD800;
    private static final int RECORD = 0xD0F0;
    private static final int RETURN = 0x7000;
    private static final int DEFAULT_STACK = 64;

    /** The kinds of rule that a run broke, and what it left in each variable. */
    record Run(Set<FindingKind> faults, Map<Part, Integer> after) {}

    private final Puzzle puzzle;
    private final Image image;
    private final Machine machine;
    private final Set<Integer> written = new HashSet<>();
    private int lowestSp;

    Referee(Puzzle puzzle, Program program) {
        this.puzzle = puzzle;
        image = program.link(Placement.anywhere(program));
        MemoryMap.Builder memory = new MemoryMap.Builder();
        image.segments()
                .each(segment ->
                        segment.bytes().forEachWithIndex((value, i) -> memory.give(segment.address() + i, value)));
        machine = new Machine(memory.build(), Register.SLOTS);
    }

    /** Every input that the puzzle admits. */
    static List<Map<Part, Integer>> inputs(Puzzle puzzle) {
        List<Map<Part, Integer>> all = List.of(Map.of());
        for (Part part : puzzle.parts().stream().filter(Part::hasEntryValue).toList()) {
            OptionalInt constant = puzzle.constant(part);
            all = all.stream()
                    .flatMap(known -> (constant.isPresent() ? constant.stream() : IntStream.rangeClosed(0, part.max()))
                            .mapToObj(value -> {
                                Map<Part, Integer> more = new HashMap<>(known);
                                more.put(part, value);
                                return more;
                            }))
                    .toList();
        }
        return all.stream()
                .filter(values -> puzzle.bound()
                        .map(bound -> values.get(bound.input()) <= values.get(bound.table()))
                        .orElse(true))
                .toList();
    }

    Run run(Map<Part, Integer> inputs, long garbage) {
        SplittableRandom random = new SplittableRandom(garbage);
        machine.begin(garbage);
        if (puzzle.setup()) {
            enter(inputs, random);
            call("prepare");
        }
        enter(inputs, random);
        Map<Cell, Integer> before = new EnumMap<>(Cell.class);
        Stream.of(Cell.values()).forEach(cell -> before.put(cell, read(cell)));
        call("routine");
        Map<Part, Integer> after = new HashMap<>();
        puzzle.parts().forEach(part -> after.put(part, read(part.cell()) >> part.low() & part.max()));
        Set<FindingKind> faults = accessFaults();
        for (Cell cell : Cell.values()) {
            int free = bits(cell, part -> part.use() != Use.KEPT_INPUT && part.use() != Use.TABLE);
            if (((before.get(cell) ^ read(cell)) & ~free) != 0
                    && (cell.region == Region.REGISTER || isWritable(address(cell)))) {
                faults.add(
                        cell.region == Region.REGISTER ? FindingKind.CLOBBERED_REGISTER : FindingKind.CLOBBERED_MEMORY);
            }
        }
        if (puzzle.sums().stream()
                .anyMatch(sum -> after.get(sum.output())
                        != (inputs.get(sum.left()) + inputs.get(sum.right()) + sum.constant()
                                & sum.output().max()))) {
            faults.add(FindingKind.WRONG_RESULT);
        }
        return new Run(faults, after);
    }

    @Override
    public void access(Access.Kind kind, int address, int value) {
        if (kind == Access.Kind.STORE) {
            written.add(address);
        }
    }

    @Override
    public void executed(int address, boolean taken, int next) {
        lowestSp = Math.min(lowestSp, (int) machine.slots()[Register.SP.slot()]);
    }

    private Set<FindingKind> accessFaults() {
        Set<FindingKind> faults = EnumSet.noneOf(FindingKind.class);
        int limit = puzzle.stackLimit().orElse(DEFAULT_STACK);
        for (int address : written) {
            int depth = SP - address;
            if (depth > limit && depth <= DEFAULT_STACK) {
                faults.add(FindingKind.OVER_BUDGET);
            } else if ((depth <= 0 || depth > limit) && !isWritable(address)) {
                faults.add(FindingKind.STRAY_WRITE);
            }
        }
        if (puzzle.stackLimit().isPresent() && SP - lowestSp > limit) {
            faults.add(FindingKind.OVER_BUDGET);
        }
        return faults;
    }

    private boolean isWritable(int address) {
        List<Part> there = puzzle.parts().stream()
                .filter(part -> part.cell().region != Region.REGISTER && address(part.cell()) == address)
                .toList();
        int lastArgument = puzzle.parts().stream()
                .filter(part -> part.cell().region == Region.STACK)
                .mapToInt(part -> part.cell().at)
                .max()
                .orElse(1);
        return there.isEmpty()
                ? address >= SP && address <= SP + (lastArgument | 1)
                : there.stream().anyMatch(part -> part.use() != Use.TABLE);
    }

    private void enter(Map<Part, Integer> inputs, SplittableRandom random) {
        puzzle.cpu()
                .registers()
                .each(register -> machine.slots()[register.slot()] =
                        random.nextLong(register.variable().max() + 1));
        for (Cell cell : Cell.values()) {
            boolean variable = cell.region != Region.MEMORY
                    || bits(cell, part -> puzzle.constant(part).isEmpty()) != 0;
            int value = variable ? random.nextInt(256) : read(cell);
            for (Part part :
                    inputs.keySet().stream().filter(each -> each.cell() == cell).toList()) {
                value = value & ~part.mask() | inputs.get(part) << part.low();
            }
            if (cell.region == Region.REGISTER) {
                machine.slots()[Register.valueOf(cell.name()).slot()] = value;
            } else {
                machine.store(address(cell), value, Machine.UNCHECKED);
            }
        }
        machine.slots()[Register.H.slot()] = RECORD >> 8;
        machine.slots()[Register.L.slot()] = RECORD & 0xFF;
        machine.slots()[Register.SP.slot()] = SP;
        machine.store(SP, RETURN & 0xFF, Machine.UNCHECKED);
        machine.store(SP + 1, RETURN >> 8, Machine.UNCHECKED);
        written.clear();
        lowestSp = SP;
    }

    private void call(String label) {
        Trial.Call call =
                new Trial.Call((int) image.symbols().find(label).orElseThrow().value(), false);
        Trial trial = new Trial(
                puzzle.cpu(),
                machine.memory(),
                IntObjectMaps.immutable.empty(),
                Lists.immutable.of(call),
                RETURN,
                100_000,
                Harness.monitors(Lists.immutable.of(new Timeout())),
                Lists.immutable.empty());
        assertThat(new Interpreter(trial, machine, this).run()).isEqualTo(Ending.RETURNED);
    }

    private int bits(Cell cell, Predicate<Part> wanted) {
        return puzzle.parts().stream()
                .filter(part -> part.cell() == cell)
                .filter(wanted)
                .mapToInt(Part::mask)
                .reduce(0, (a, b) -> a | b);
    }

    private int read(Cell cell) {
        return cell.region == Region.REGISTER
                ? (int) machine.slots()[Register.valueOf(cell.name()).slot()]
                : machine.load(address(cell));
    }

    private static int address(Cell cell) {
        return cell.at + (cell.region == Region.RECORD ? RECORD : cell.region == Region.STACK ? SP : 0);
    }
}
