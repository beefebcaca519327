package org.z80check.analysis.flow;

import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;
import org.z80check.analysis.build.Build;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.Block;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.program.Span;
import org.z80check.proof.symbolic.Lookup;

/** What an instruction's accesses mean on one strand. */
final class FlowBus implements Block.Effects {
    /** A strand with more cells than this keeps only that they were written. */
    private static final int MOST_CELLS = 300;

    private static final int CELLS_PER_STEP = 64;

    private final Run run;
    private final Build build;
    private final Mint mint;
    private final Sightings seen;
    private final Strand strand;
    private final Holdings holdings;
    private final int site;
    private final boolean direct;
    private final MutableIntList stackReads = IntLists.mutable.empty();
    private final MutableIntList stackWrites = IntLists.mutable.empty();

    /** An access is {@code direct} if the instruction spells its address out. */
    FlowBus(Run run, Strand strand, int site, boolean direct) {
        this.run = run;
        this.strand = strand;
        this.site = site;
        this.direct = direct;
        build = run.build();
        mint = run.mint();
        seen = run.seen();
        holdings = strand.holdings;
    }

    IntList stackReads() {
        return stackReads;
    }

    IntList stackWrites() {
        return stackWrites;
    }

    @Override
    public Expr read(Access.Kind kind, Expr address) {
        if (kind == Access.Kind.IN) {
            new Outside(run, strand, site).usePort(address, false);
            return mint.fetch(new Mint.Fetched(address.and(0xFF).add(MemoryMap.PORTS_IN), () -> "a port", false));
        }
        return kind == Access.Kind.NOISE ? mint.unknown(0, 0xFF) : load(address);
    }

    @Override
    public void write(Access.Kind kind, Expr address, Expr value) {
        if (kind == Access.Kind.OUT) {
            seen.use(value, site);
            new Outside(run, strand, site).usePort(address, true);
        } else {
            store(address, value);
        }
    }

    Expr load(Expr address) {
        if (address.isConstant()) {
            reach((int) address.min());
            return load((int) address.min());
        }
        Aim aim = aim(address);
        if (aim instanceof Aim.OnStack slot) {
            stackReads.add(slot.offset());
            return holdings.get(Locations.stack(slot.offset()));
        } else if (aim instanceof Aim.Among among) {
            return loadAmong(address, among);
        } else if (aim instanceof Aim.InFrame frame) {
            slotsFrom(frame).each(location -> seen.use(holdings.get(location), site));
            return frame.from() < 0 ? mint.unknown(0, 0xFF) : fetch(address, () -> "[sp+" + frame.from() + "]");
        }
        Optional<String> pointer = new Outside(run, strand, site).follow(address, aim, false);
        return pointer.isPresent() ? fetch(address, pointer::get) : mint.unknown(0, 0xFF);
    }

    void store(Expr address, Expr value) {
        if (address.isConstant()) {
            reach((int) address.min());
            noteStored(value);
            store((int) address.min(), value);
            return;
        }
        Aim aim = aim(address);
        if (aim instanceof Aim.OnStack slot) {
            stackWrites.add(slot.offset());
            holdings.set(Locations.stack(slot.offset()), value);
            return;
        }
        seen.use(value, site);
        noteStored(value);
        if (aim instanceof Aim.Among among) {
            storeAmong(among.addresses());
        } else if (aim instanceof Aim.InFrame frame) {
            slotsFrom(frame)
                    .reject(this::isSaved)
                    .each(location ->
                            holdings.set(location, mint.perhaps(mint.unknown(0, 0xFF), holdings.get(location))));
        } else {
            new Outside(run, strand, site).follow(address, aim, true);
            strand.forgetNumbers();
        }
    }

    private void noteStored(Expr value) {
        if (value.isConstant()) {
            seen.storedBytes.add((int) value.min());
        }
    }

    private void reach(int address) {
        if (!direct
                && strand.calls.size() == (strand.called ? 1 : 0)
                && strand.isOnStack()
                && !isHardware(address)
                && !build.hasByteAt(address)) {
            seen.reached.add(address);
        }
    }

    private Aim aim(Expr address) {
        Aim aim = run.aiming().at(address, strand, site);
        if (aim instanceof Aim.Among among && Lookup.isIndexed(among.addresses())) {
            run.tables()
                    .position(among.addresses().min(), strand)
                    .ifPresent(start -> seen.origins.add(Route.edge(site, start)));
        }
        if (aim instanceof Aim.Among among && mint.isCounted(address)) {
            among.addresses().reject(build::hasByteAt).each(seen.spelled::add);
        }
        if (!(aim instanceof Aim.OnStack)) {
            seen.use(address, site);
        }
        return aim;
    }

    private Expr load(int address) {
        if (build.hardware().isRegister(address)) {
            return new Outside(run, strand, site).readRegister(address);
        }
        int cell = build.canonical(address);
        OptionalInt position = run.tables().position(cell, strand);
        position.ifPresent(seen.spelled::add);
        if (position.isEmpty()) {
            return fromUnknownBank(Expr.of(address), address);
        } else if (run.tables().isSteady(position.getAsInt(), strand)
                && (!direct || build.isRom(position.getAsInt()))) {
            return run.tables().read(position.getAsInt(), site);
        } else if (build.isRom(position.getAsInt())) {
            return mint.unknown(0, 0xFF);
        }
        seen.named.set(Locations.cell(cell));
        if (isBanked(cell)) {
            readPerhaps(cell);
            return fetch(Expr.of(address), () -> variableAt(cell));
        }
        return holdings.get(Locations.cell(cell));
    }

    private Expr loadAmong(Expr address, Aim.Among among) {
        int lowest = among.addresses().min();
        OptionalInt position = run.tables().position(lowest, strand);
        seen.work += among.addresses().size() / CELLS_PER_STEP;
        among.addresses()
                .reject(at -> build.isRom(build.position(0, at)) || run.tables().isSteady(at, strand))
                .each(this::readPerhaps);
        if (position.isEmpty()) {
            return fromUnknownBank(address, lowest);
        } else if (among.lookup().isPresent() && run.tables().isSteady(position.getAsInt(), strand)) {
            return run.tables().read(among.lookup().get(), position.getAsInt(), strand, site);
        } else if (run.tables().isSteady(position.getAsInt(), strand)) {
            seen.walk(site, position.getAsInt());
            if (mint.isCounted(address)) {
                seen.table(
                        site, 0, new Span(position.getAsInt(), among.addresses().max() - lowest + 1));
            }
            return mint.unknown(0, 0xFF);
        }
        return fetch(address, () -> variableAt(lowest));
    }

    private void readPerhaps(int address) {
        int location = Locations.cell(build.hardware().isRegister(address) ? address : build.canonical(address));
        Expr value = holdings.listed(location);
        seen.named.set(location);
        if (value != null) {
            seen.use(value, site);
        }
        if ((value == null && !holdings.filled().get(location)) || isBanked(address)) {
            seen.reads.set(location);
        }
    }

    private Expr fromUnknownBank(Expr address, int lowest) {
        Expr bank = holdings.get(Locations.bank(build.banking().windowAt(lowest)));
        seen.use(bank, site);
        seen.varies = true;
        return mint.fetch(
                new Mint.Fetched(address, () -> Disassembler.hexWord(lowest), mint.isCallersChoice(bank.add(address))));
    }

    private void store(int address, Expr value) {
        int cell = build.canonical(address);
        int location = Locations.cell(cell);
        seen.spelled.add(cell);
        if (isHardware(address) || isBanked(cell)) {
            seen.use(value, site);
            if (isHardware(address)) {
                new Outside(run, strand, site).writeRegister(address, value);
                if ((value.range().ones()
                                & build.hardware()
                                        .remappingBits(
                                                address, build.banking().banks().size()))
                        != 0) {
                    seen.gap(site, Gap.unemulated());
                }
            } else {
                storeAmong(IntLists.immutable.of(address));
            }
            return;
        }
        seen.named.set(location);
        if (!strand.isStacked(address)) {
            seen.written.set(location);
        }
        if (!value.isConstant()) {
            seen.stored.add(new Sightings.Sink(value, site));
        }
        holdings.set(location, value);
        if (holdings.size() > MOST_CELLS) {
            spill();
        }
    }

    private void storeAmong(IntList addresses) {
        BitSet cells = new BitSet();
        seen.work += addresses.size() / CELLS_PER_STEP;
        addresses.each(at -> {
            if (isHardware(at)) {
                new Outside(run, strand, site).writeRegister(at, mint.unknown(0, 0xFF));
            } else {
                cells.set(Locations.cell(build.canonical(at)));
            }
        });
        seen.named.or(cells);
        seen.changes.or(cells);
        holdings.overwrite(cells, new BitSet());
    }

    private boolean isHardware(int address) {
        return build.hardware().isRegister(address) || build.isRom(build.position(0, address));
    }

    private boolean isBanked(int address) {
        return strand.ramSwitched && build.hardware().isBankedRam(address) && !strand.isStacked(address);
    }

    private Expr fetch(Expr address, Supplier<String> name) {
        return mint.fetch(new Mint.Fetched(address, name, mint.isCallersChoice(address)));
    }

    private String variableAt(int address) {
        return build.labels().variableAt(address).orElseGet(() -> Disassembler.hexWord(address));
    }

    /** An array in the frame ends with the frame. One among the arguments is known by its first byte. */
    private IntList slotsFrom(Aim.InFrame frame) {
        return frame.from() >= 0
                ? IntLists.immutable.of(Math.min(Locations.stack(frame.from()), Locations.FIRST_PORT - 1))
                : IntLists.immutable.of(holdings.listed()).select(location -> location < 0 && location >= frame.from());
    }

    /** No array holds a saved register, a saved frame pointer or a return address. */
    private boolean isSaved(int location) {
        Expr value = holdings.get(location);
        return isRegisterOnEntry(value)
                || Mint.isFromSp(value)
                || strand.calls.anySatisfy(call -> location == call.level() || location == call.level() + 1);
    }

    private static boolean isRegisterOnEntry(Expr value) {
        return value instanceof Variable variable && Locations.isRegister(variable.slot());
    }

    private void spill() {
        BitSet cells = new BitSet();
        BitSet surely = new BitSet();
        for (int location : IntLists.immutable
                .of(holdings.listed())
                .select(Locations::isCell)
                .toArray()) {
            if (!strand.isStacked(Locations.address(location)) && !isSaved(location)) {
                Set<Expr> values = mint.alternatives(holdings.get(location));
                surely.set(location, !values.remove(mint.onEntry(location)));
                values.forEach(each -> seen.use(each, site));
                cells.set(location);
            }
        }
        holdings.overwrite(cells, surely);
        cells.stream().forEach(holdings::remove);
    }
}
