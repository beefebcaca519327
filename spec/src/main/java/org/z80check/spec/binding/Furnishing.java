package org.z80check.spec.binding;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.hardware.Handler;
import org.z80check.kernel.problem.Cartridge;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.Role;

/** One layout's memory: the program, with the contract's variables and permissions laid over it. */
final class Furnishing {
    private final Contract contract;
    private final Program program;
    private final Addresses addresses;
    private final Cartridge cartridge;
    private final MemoryMap.Builder builder = new MemoryMap.Builder();
    private final Map<Variable, Expr> fixed = new LinkedHashMap<>();
    private final BitSet variedRom = new BitSet();
    private final ImmutableList<PlacedField> leftToSetup;
    private final RamBanks ram;
    private final PortCells ports;
    private final ImmutableMap<Integer, Handler.Excuse> excuses;
    private final Ownership ownership;
    private final MemoryMap memory;

    Furnishing(Binding binding, Addresses addresses) {
        this.addresses = addresses;
        contract = binding.contract();
        program = binding.program();
        Environment environment = contract.environment();
        ImmutableList<PlacedField> placedFields = binding.placedFields();
        contract.machinery()
                .labels()
                .each(each -> fixed.put(
                        each.variable(),
                        Expr.of(each.ofBank() ? addresses.bankOf(each.label()) : addresses.of(each.label()))));
        cartridge = new Insertion(binding, addresses).load(builder, EntryBank.stated(contract, fixed));
        Optional<Place.Absolute> setup = contract.convention().setup();
        if (environment.selfModifying()) {
            permitCode();
        }
        ram = new RamBanks(binding, builder);
        ports = new PortCells(binding, builder);
        leftToSetup = placedFields.select(placed -> setup.isPresent()
                && placed.role() == Role.TABLE
                && !placed.declaration().varied()
                && placed.inMemory()
                && !(placed.place() instanceof Place.Stack)
                && cells(placed).noneSatisfy(this::isRom));
        for (Declaration declaration : contract.declarations()) {
            ImmutableList<PlacedField> own =
                    placedFields.select(placed -> placed.variable().equals(declaration.name()));
            if (declaration.role() == Role.TABLE && !declaration.varied()) {
                takeValues(own);
            }
            own.detectOptional(PlacedField::inMemory).ifPresent(first -> {
                int offset = first.field().ownClause().isPresent()
                        ? 0
                        : first.field().offset();
                fixed.put(declaration.address(), Expr.of((addresses.of(first.place()) - offset) & 0xFFFF));
            });
        }
        placedFields.reject(placed -> fixed.containsKey(placed.entry())).each(this::declare);
        FieldPlacer.onePerPointer(placedFields)
                .each(placed -> cells(holder(placed)).each(this::vary));
        for (int depth = contract.limits().stack().orElse(Limits.DEFAULT_STACK); depth > 0; depth--) {
            builder.mark(addresses.sp() - depth, MemoryMap.PERMITTED);
        }
        cells(storage(new Place.Stack(0), 2)).each(cell -> builder.mark(cell, MemoryMap.INPUT));
        ownership = new Ownership(contract, placedFields, this);
        for (Storage.Cell cell : ownership.cells()) {
            builder.unmark(cell.address(), MemoryMap.PERMITTED);
            builder.mark(
                    cell.address(), ownership.isWritable(cell) && !isRom(cell.address()) ? MemoryMap.PERMITTED : 0);
        }
        if (environment.bankSwitching()) {
            cartridge.permitSwitching(builder);
        }
        ram.connect(builder, cartridge.windowCount());
        refuseSharedRamBanks(placedFields);
        excuses = excuse(placedFields).groupByUniqueKey(Handler.Excuse::cell);
        memory = builder.build();
    }

    /** The handler's pushes are the interrupt's, so what they do to the routine's arguments counts. */
    private ImmutableList<Handler.Excuse> excuse(ImmutableList<PlacedField> placedFields) {
        Span frame = new Span(addresses.sp(), Groups.argumentWords(contract, placedFields));
        IntList cells = ownership
                .guards()
                .collectInt(guard -> guard.cell().address())
                .select(cell -> contract.machinery().runningHandler().isPresent() && !frame.contains(cell));
        int first = cells.isEmpty() ? 0 : builder.addCells(cells.size());
        return Lists.immutable.withAll(cells.collectWithIndex((cell, i) -> new Handler.Excuse(cell, first + i)));
    }

    /** By the cell that each is for. */
    ImmutableMap<Integer, Handler.Excuse> excuses() {
        return excuses;
    }

    RamBanks ram() {
        return ram;
    }

    PortCells ports() {
        return ports;
    }

    MemoryMap memory() {
        return memory;
    }

    int stubKey(Place.Absolute stub) {
        int address = addresses.of(stub);
        return Trial.stubKey(address, memory.banking().windowAt(address) < 0 ? 0 : addresses.bankOf(stub));
    }

    Ownership ownership() {
        return ownership;
    }

    /** The fields of the tables that hold whatever the set-up routine leaves in them. */
    ImmutableList<PlacedField> leftToSetup() {
        return leftToSetup;
    }

    /** Whether a byte of a table that the program gives holds a variable too, so that each case must set it. */
    boolean isShared(PlacedField table, Storage.Cell cell) {
        return !memory.has(cell.address(), MemoryMap.GIVEN)
                && cartridge.shows(cell.address(), addresses.bankOf(table.place()));
    }

    /** The table entries that the program gives, and the address of each variable. */
    Map<Variable, Expr> fixed() {
        return fixed;
    }

    /** The storage of a place other than a port, lowest byte first. */
    ImmutableList<Storage> storage(Place place, int size) {
        if (place instanceof Place.Registers registers) {
            return registers.lowFirst().collect(Storage.InRegister::new);
        } else if (place instanceof Place.Flag flag) {
            return Lists.immutable.of(new Storage.InRegister(flag.flag()));
        }
        int start = addresses.of(place);
        MutableList<Storage> cells = Lists.mutable.empty();
        for (int i = 0; i < size; i++) {
            cells.add(new Storage.Cell(builder.canonical((start + i) & 0xFFFF)));
        }
        return cells.toImmutable();
    }

    ImmutableList<Storage> storage(PlacedField placed) {
        return placed.place() instanceof Place.Port
                ? ports.storage(placed)
                : storage(placed, placed.place(), placed.size());
    }

    /** The storage of the pointer that a field is behind. */
    ImmutableList<Storage> holder(PlacedField placed) {
        return storage(placed, placed.place().holderOrSelf(), 2);
    }

    private ImmutableList<Storage> storage(PlacedField placed, Place place, int size) {
        return storage(place, size)
                .collect(part -> part instanceof Storage.Cell plain
                        ? new Storage.Cell(ram.cell(placed, plain.address(), addresses.bankOf(place))
                                .orElse(plain.address()))
                        : part);
    }

    IntList cells(PlacedField placed) {
        return cells(storage(placed));
    }

    private static IntList cells(ImmutableList<Storage> storage) {
        return storage.selectInstancesOf(Storage.Cell.class).collectInt(Storage.Cell::address);
    }

    private void refuseSharedRamBanks(ImmutableList<PlacedField> placedFields) {
        MutableIntObjectMap<PlacedField> owners = IntObjectMaps.mutable.empty();
        for (PlacedField placed : placedFields.select(each -> each.place() instanceof Place.Label)) {
            int bank = addresses.bankOf(placed.place());
            cells(placed).reject(cell -> isRom(cell) || cell >= MemoryMap.FAR).each(cell -> {
                PlacedField other = owners.getIfAbsentPut(cell, placed);
                int otherBank = addresses.bankOf(other.place());
                if (otherBank != bank && otherBank * bank > 0) {
                    String both = "`" + placed.variable() + "` and `" + other.variable() + "`";
                    throw placed.clause()
                            .error(
                                    both + " have one address in different RAM banks",
                                    "z80check does not emulate the banks of this memory.");
                }
            });
        }
    }

    private void declare(PlacedField placed) {
        cells(placed).each(cell -> {
            if (placed.role().hasEntryValue()) {
                if ((contract.environment().bankSwitching()
                                || contract.machinery().bank().isPresent())
                        && builder.has(cell, MemoryMap.ROM)) {
                    throw placed.clause()
                            .error("`" + placed.variable() + "` is in ROM, so it cannot vary while banks may switch");
                }
                if (cell < MemoryMap.FAR) {
                    Insertion.requireShown(
                            cartridge,
                            addresses,
                            placed.place(),
                            placed.clause().location());
                }
                vary(cell);
            } else if (!isRom(cell)) {
                builder.unmark(cell, MemoryMap.GIVEN | MemoryMap.UNRESOLVED);
            }
        });
    }

    /** A case sets even ROM, but the routine may never write it. */
    private void vary(int cell) {
        variedRom.set(cell, isRom(cell));
        builder.unmark(cell, MemoryMap.GIVEN | MemoryMap.UNRESOLVED | MemoryMap.ROM | MemoryMap.MAPPER);
        builder.mark(cell, MemoryMap.INPUT);
    }

    private boolean isRom(int cell) {
        return builder.has(cell, MemoryMap.ROM) || variedRom.get(cell);
    }

    private void takeValues(ImmutableList<PlacedField> table) {
        Map<PlacedField, Expr> values = new LinkedHashMap<>();
        table.select(PlacedField::inMemory)
                .each(placed -> given(placed).ifPresent(stored -> values.put(placed, placed.decode(Expr.of(stored)))));
        // An image cannot tell reserved room from zeros.
        if (!program.isSource() && values.values().stream().allMatch(value -> value.is(0))) {
            return;
        }
        values.forEach((placed, value) -> {
            Variable entry = placed.entry();
            if ((value.min() < entry.min() || value.max() > entry.max()) && !leftToSetup.contains(placed)) {
                throw placed.clause()
                        .error(
                                program.name() + " gives " + placed.name() + " the value " + value
                                        + ", outside its range " + entry.min() + ".." + entry.max(),
                                "Widen the range, or write `vary " + placed.variable()
                                        + "` to ignore the program's values.");
            }
            fixed.put(entry, value.clamp(entry.min(), entry.max()));
        });
    }

    private OptionalLong given(PlacedField placed) {
        long stored = 0;
        int bank = addresses.bankOf(placed.place());
        for (int cell : cells(placed).toReversed().toArray()) {
            OptionalInt value = !cartridge.shows(cell, bank)
                    ? cartridge.read(bank, cell)
                    : builder.has(cell, MemoryMap.GIVEN) ? OptionalInt.of(builder.value(cell)) : OptionalInt.empty();
            if (value.isEmpty()) {
                return OptionalLong.empty();
            }
            stored = stored << 8 | value.getAsInt();
        }
        return OptionalLong.of(stored);
    }

    private void permitCode() {
        for (Segment segment : addresses.image().segments()) {
            boolean code = segment.content() == Segment.Content.CODE || segment.content() == Segment.Content.UNKNOWN;
            if (code && !segment.rom()) {
                segment.span().addresses().forEach(at -> builder.mark(at, MemoryMap.PERMITTED));
            }
        }
    }
}
