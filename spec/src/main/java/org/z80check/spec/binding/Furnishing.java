package org.z80check.spec.binding;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.Segment;
import org.z80check.emulator.text.InputException;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Declaration;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Limits;
import org.z80check.spec.contract.Role;
import org.z80check.spec.contract.Site;

/** One layout's memory: the program, with the contract's variables and permissions laid over it. */
final class Furnishing {
    private final Contract contract;
    private final Program program;
    private final Addresses addresses;
    private final Cartridge cartridge;
    private final MemoryMap.Builder builder = new MemoryMap.Builder();
    private final Map<Variable, Expr> fixed = new LinkedHashMap<>();
    private final BitSet variedRom = new BitSet();
    private final ImmutableList<Home> leftToSetup;
    private final Ownership ownership;
    private final MemoryMap memory;

    Furnishing(Contract contract, Program program, ImmutableList<Home> homes, Addresses addresses, Site entry) {
        this.contract = contract;
        this.program = program;
        this.addresses = addresses;
        // A routine that may switch banks must do so itself.
        ImmutableList<Site> named = homes.collect(Home::site)
                .newWithAll(contract.environment().stubs().collect(Environment.Stub::at));
        ImmutableList<Site> wanted = Lists.immutable
                .of(entry)
                .newWithAll(named.select(site ->
                        site instanceof Site.Label && !contract.environment().bankSwitching()));
        cartridge = new Cartridge(program.platform(), addresses, wanted);
        cartridge.load(builder);
        if (contract.environment().bankSwitching()) {
            cartridge.allowSwitching(builder, contract.location());
        } else {
            builder.banking(cartridge.fixedBanks());
        }
        if (contract.environment().selfModifying()) {
            permitCode();
        }
        leftToSetup = homes.select(home -> contract.convention().setup().isPresent()
                && home.declaration().role() == Role.TABLE
                && !home.declaration().varied()
                && home.inMemory()
                && !(home.site() instanceof Site.Stack)
                && cells(storage(home)).noneSatisfy(this::isRom));
        for (Declaration declaration : contract.declarations()) {
            ImmutableList<Home> own =
                    homes.select(home -> home.declaration().name().equals(declaration.name()));
            if (declaration.role() == Role.TABLE && !declaration.varied()) {
                takeValues(own);
            }
            own.detectOptional(Home::inMemory)
                    .ifPresent(first -> fixed.put(
                            declaration.address(),
                            Expr.of((addresses.of(first.site())
                                            - (first.field().ownPlace().isPresent()
                                                    ? 0
                                                    : first.field().offset()))
                                    & 0xFFFF)));
        }
        homes.reject(home -> fixed.containsKey(home.field().entry())).each(this::declare);
        addresses.pointers().forEachKey(holder -> cells(holder, 2).each(this::vary));
        contract.environment().ports().each(port -> {
            builder.mark(MemoryMap.PORTS_IN + port, MemoryMap.PERMITTED);
            builder.mark(MemoryMap.PORTS_OUT + port, MemoryMap.PERMITTED);
        });
        for (int depth = contract.limits().stack().orElse(Limits.DEFAULT_STACK); depth > 0; depth--) {
            builder.mark(addresses.sp() - depth, MemoryMap.PERMITTED);
        }
        cells(new Site.Stack(0), 2).each(cell -> builder.mark(cell, MemoryMap.INPUT));
        ownership = new Ownership(contract, homes, this);
        for (Storage.Cell cell : ownership.cells()) {
            builder.unmark(cell.address(), MemoryMap.PERMITTED);
            builder.mark(
                    cell.address(), ownership.isWritable(cell) && !isRom(cell.address()) ? MemoryMap.PERMITTED : 0);
        }
        refuseSharedRamBanks(homes);
        memory = builder.build();
    }

    MemoryMap memory() {
        return memory;
    }

    Ownership ownership() {
        return ownership;
    }

    /** The fields of the tables that hold whatever the set-up routine leaves in them. */
    ImmutableList<Home> leftToSetup() {
        return leftToSetup;
    }

    /** Whether a byte of a table that the program gives holds a variable too, so that each case must set it. */
    boolean isShared(Home table, Storage.Cell cell) {
        return !memory.has(cell.address(), MemoryMap.GIVEN)
                && cartridge.shows(cell.address(), addresses.bankOf(table.site()));
    }

    /** The table entries that the program gives, and the address of each variable. */
    Map<Variable, Expr> fixed() {
        return fixed;
    }

    /** The storage of a site, lowest byte first. */
    ImmutableList<Storage> storage(Site site, int size, boolean output) {
        if (site instanceof Site.Registers registers) {
            return registers.lowFirst().collect(Storage.InRegister::new);
        } else if (site instanceof Site.Flag flag) {
            return Lists.immutable.of(new Storage.InRegister(flag.flag()));
        } else if (site instanceof Site.Port port) {
            return Lists.immutable.of(
                    new Storage.Cell((output ? MemoryMap.PORTS_OUT : MemoryMap.PORTS_IN) + port.number()));
        }
        int start = addresses.of(site);
        return IntLists.immutable
                .withAll(IntStream.range(0, size))
                .collect(i -> new Storage.Cell(builder.canonical((start + i) & 0xFFFF)));
    }

    ImmutableList<Storage> storage(Home home) {
        return storage(home.site(), home.size(), home.declaration().role() == Role.OUTPUT);
    }

    private IntList cells(Site site, int size) {
        return cells(storage(site, size, false));
    }

    private static IntList cells(ImmutableList<Storage> storage) {
        return storage.selectInstancesOf(Storage.Cell.class).collectInt(Storage.Cell::address);
    }

    private void refuseSharedRamBanks(ImmutableList<Home> homes) {
        MutableIntObjectMap<Home> owners = IntObjectMaps.mutable.empty();
        for (Home home : homes.select(each -> each.site() instanceof Site.Label)) {
            cells(storage(home)).reject(this::isRom).each(cell -> {
                Home other = owners.getIfAbsentPut(cell, home);
                if (addresses.bankOf(other.site()) != addresses.bankOf(home.site())
                        && addresses.bankOf(other.site()) * addresses.bankOf(home.site()) > 0) {
                    throw new InputException(
                            home.location(),
                            "`" + home.declaration().name() + "` and `"
                                    + other.declaration().name() + "` have one address in different RAM banks",
                            "RAM banks are not emulated.");
                }
            });
        }
    }

    private void declare(Home home) {
        Role role = home.declaration().role();
        cells(storage(home)).each(cell -> {
            if (role.hasEntryValue()) {
                if (contract.environment().bankSwitching() && builder.has(cell, MemoryMap.ROM)) {
                    throw new InputException(
                            home.location(),
                            "`" + home.declaration().name() + "` is in ROM, so it cannot vary while banks may switch");
                }
                vary(cell);
            } else if (!isRom(cell)) {
                builder.unmark(cell, MemoryMap.GIVEN | MemoryMap.UNRESOLVED);
            }
            builder.mark(cell, home.inMemory() ? 0 : MemoryMap.PERMITTED);
        });
    }

    /** A case sets even ROM, but the routine may never write it. */
    private void vary(int cell) {
        variedRom.set(cell, isRom(cell));
        builder.unmark(cell, MemoryMap.GIVEN | MemoryMap.UNRESOLVED | MemoryMap.ROM);
        builder.mark(cell, MemoryMap.INPUT);
    }

    private boolean isRom(int cell) {
        return builder.has(cell, MemoryMap.ROM) || variedRom.get(cell);
    }

    private void takeValues(ImmutableList<Home> table) {
        Map<Home, Expr> values = new LinkedHashMap<>();
        table.select(Home::inMemory)
                .each(home -> given(home).ifPresent(stored -> values.put(home, home.decode(Expr.of(stored)))));
        // An image cannot tell reserved room from zeros.
        if (!program.isSource() && values.values().stream().allMatch(value -> value.is(0))) {
            return;
        }
        values.forEach((home, value) -> {
            Variable entry = home.field().entry();
            if ((value.min() < entry.min() || value.max() > entry.max()) && !leftToSetup.contains(home)) {
                throw new InputException(
                        home.location(),
                        program.name() + " gives " + home.field().name() + " the value " + value
                                + ", outside its range " + entry.min() + ".." + entry.max(),
                        "Widen the range, or write `vary " + home.declaration().name()
                                + "` to ignore the program's values.");
            }
            fixed.put(entry, value.clamp(entry.min(), entry.max()));
        });
    }

    private OptionalLong given(Home home) {
        long stored = 0;
        int bank = addresses.bankOf(home.site());
        for (int cell : cells(storage(home)).toReversed().toArray()) {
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
            for (int at = segment.address();
                    code && !segment.rom() && at < segment.span().end();
                    at++) {
                builder.mark(at, MemoryMap.PERMITTED);
            }
        }
    }
}
