package org.z80check.spec.binding;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.ImmutableIntObjectMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.z80check.emulator.ir.Access;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.isa.Behaviour;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.problem.Linked;
import org.z80check.kernel.problem.Storage;
import org.z80check.spec.contract.Environment;
import org.z80check.spec.contract.Place;

/** The blocks and stubs that stand in for the routine's caller and for missing code. */
record Stages(Binding binding, Addresses addresses, Furnishing furnishing, EntryState state, Devices devices) {
    /** A set-up routine is called from deeper in the stack, so that its SP is not the routine's. */
    private static final int SETUP_DEPTH = 2;

    /** What a case runs, up to and including the call of the routine. */
    ImmutableList<Trial.Stage> upToTheCall() {
        Linked linked = addresses.linked();
        MutableList<Trial.Stage> stages = Lists.mutable.empty();
        Set<Storage> poked = new LinkedHashSet<>(state.storage());
        BlockBuilder code = new BlockBuilder();
        binding.contract().convention().setup().ifPresent(setup -> {
            // Whatever the set-up leaves there, outputs, scratch and the stack are garbage on entry.
            Ownership ownership = furnishing.ownership();
            int room = Groups.allowance(binding.contract());
            poked.addAll(ownership.cells().select(ownership::isWritable).castToList());
            poked.addAll(furnishing.storage(new Place.Stack(-room), room).castToList());
            binding.placedFields()
                    .reject(placed -> placed.role().hasEntryValue())
                    .flatCollect(furnishing::storage, poked);
            BlockBuilder first = new BlockBuilder();
            switchIn(
                    first,
                    window -> window.span().contains(addresses.of(setup)),
                    window -> Expr.of(addresses.bankOf(setup) > 0 ? addresses.bankOf(setup) : window.initialBank()));
            Span frame = new Span(addresses.sp(), Groups.argumentWords(binding.contract(), binding.placedFields()));
            ImmutableList<Storage.Cell> cells = Lists.immutable.withAll(poked).selectInstancesOf(Storage.Cell.class);
            cells.each(cell -> poke(first, cell.address(), state.valueForSetup(cell, first)));
            cells.select(cell -> frame.contains(cell.address()))
                    .each(cell -> poke(first, cell.address() - SETUP_DEPTH, state.valueForSetup(cell, first)));
            int address = addresses.of(setup);
            linked.enter(first, storage -> state.valueForSetup(storage, first), addresses.sp() - SETUP_DEPTH, address);
            forgetCalls(first);
            furnishing.ram().enter(first);
            Trial.Call call = new Trial.Call(address, false);
            devices.enter(first, call);
            stages.add(new Trial.Compute(first.build()));
            stages.add(call);
            // A routine that may switch banks finds the other windows as the set-up has left them.
            boolean switches = binding.contract().environment().bankSwitching();
            switchIn(
                    code,
                    window -> !switches || window.span().contains(addresses.of(binding.entry())),
                    window -> Expr.of(window.initialBank()));
            for (PlacedField table : furnishing.leftToSetup()) {
                ImmutableList<Storage.Cell> own = furnishing.storage(table).selectInstancesOf(Storage.Cell.class);
                code.set(
                        table.exit(),
                        table.decode(own.collect(cell -> code.read(Access.Kind.PEEK, Expr.of(cell.address())))));
                own.reject(ownership::isWritable).each(poked::remove);
            }
        });
        Lists.immutable
                .withAll(poked)
                .selectInstancesOf(Storage.Cell.class)
                .each(cell -> poke(code, cell.address(), state.value(cell, code)));
        linked.enter(code, storage -> state.value(storage, code), addresses.sp(), addresses.of(binding.entry()));
        furnishing.ram().enter(code);
        Span last = EntryBank.window(binding.program().platform());
        EntryBank.chosen(binding, addresses, furnishing, code)
                .ifPresent(bank -> switchIn(code, window -> window.span().equals(last), window -> bank));
        Trial.Call call = new Trial.Call(addresses.of(binding.entry()), true);
        devices.enter(code, call);
        for (Register register : binding.program().cpu().registers()) {
            code.set(binding.problem().slots().before(register), code.get(register.variable()));
        }
        forgetCalls(code);
        return stages.with(new Trial.Compute(code.build())).with(call).toImmutable();
    }

    /** Neither the last case's calls of stubs count, nor the set-up routine's. */
    private void forgetCalls(BlockBuilder code) {
        binding.contract().environment().callConditions().each(each -> code.set(each.broken(), Expr.ZERO));
    }

    /** Writes the mapper as a caller would. */
    private void switchIn(BlockBuilder code, Predicate<Banking.Window> wanted, Function<Banking.Window, Expr> bank) {
        Banking banking = furnishing.memory().banking();
        for (Banking.Control control : banking.controls()) {
            Banking.Window window = banking.windows().get(control.window());
            if (wanted.test(window)) {
                poke(
                        code,
                        control.span().start(),
                        bank.apply(window).shr(control.shift()).and(control.mask()));
            }
        }
    }

    private static void poke(BlockBuilder code, int address, Expr value) {
        code.write(Access.Kind.POKE, Expr.of(address), value);
    }

    ImmutableIntObjectMap<Behaviour> stubs(SetupTables tables) {
        Substitution known = new Substitution(furnishing.fixed());
        tables.asFilled().forEach(known::replace);
        MutableIntObjectMap<Environment.Stub> placed = IntObjectMaps.mutable.empty();
        MutableIntObjectMap<Behaviour> stubs = IntObjectMaps.mutable.empty();
        binding.contract().environment().stubs().each(stub -> {
            int key = furnishing.stubKey(stub.at());
            Environment.Stub replaced = placed.put(key, stub);
            if (replaced != null && replaced.expects().notEmpty()) {
                throw stub.at()
                        .error(
                                "this stub is at the address of the one for "
                                        + replaced.expects().getFirst().callee()
                                        + ", whose `expect` would never be checked",
                                "Write the two as one stub.");
            }
            stubs.put(key, devices.wiring().stub(stub(stub, known)));
        });
        return stubs.toImmutable();
    }

    private Behaviour stub(Environment.Stub stub, Substitution known) {
        return Behaviour.define(binding.program().cpu(), 1, code -> {
            stub.expects().each(each -> new ExpectedCall(each).watch(code, known));
            for (Register register : stub.clobbers().toSortedList()) {
                Expr noise = code.read(Access.Kind.NOISE, Expr.of(binding.noiseSource(stub)));
                code.set(register, register == Register.INTERRUPT_MODE ? noise.rem(Expr.of(3)) : noise);
            }
            stub.results().each(result -> code.set(Register.of(result.target()), result.value()));
            if (stub.results().isEmpty()) {
                code.noteEffect(Expr.of(stub.at().hashCode() | 1L << 30));
            }
            code.ret();
            code.set(Register.SP, code.get(Register.SP).add(stub.pops()));
            code.tick(stub.cycles());
        });
    }
}
