package org.z80check.workflow.cache;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.map.primitive.IntIntMap;
import org.eclipse.collections.api.tuple.primitive.IntObjectPair;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Consulted;
import org.z80check.emulator.machine.MemoryMap;
import org.z80check.emulator.machine.Monitor;
import org.z80check.emulator.machine.Trial;
import org.z80check.emulator.machine.Wiring;
import org.z80check.emulator.program.Span;
import org.z80check.kernel.problem.Harness;
import org.z80check.kernel.problem.Knowns;
import org.z80check.kernel.problem.Problem;

/**
 * Digests of all that a proof depends on. The prover sees a problem only through its harnesses, so these are digests of their IR and not of
 * any source. The program's bytes are apart, since only the proof tells which of them matter.
 */
final class Fingerprints {

    private Fingerprints() {}

    /** Of everything but what {@link #ofProgram} has. The {@code words} say who asks, and how. */
    static String ofRules(Problem problem, ImmutableList<String> words) {
        Digest digest = new Digest();
        digest.each(words, digest::text)
                .text(problem.program().cpu().name())
                .text(problem.program().platform().name());
        digest.each(problem.inputs(), field -> digest.expr(field.entry()));
        digest.each(problem.boundaries(), boundary -> digest.expr(boundary.holds()));
        digest.each(problem.allHarnesses(), harness -> add(harness, digest));
        return digest.hex();
    }

    /** Of what has been {@code consulted} in each layout, as it now is. */
    static String ofProgram(Problem problem, ImmutableList<Consulted> consulted) {
        Digest digest = new Digest();
        problem.allHarnesses().forEachInBoth(consulted, (harness, parts) -> {
            MemoryMap memory = harness.trial().memory();
            parts.cells().stream()
                    .forEach(cell ->
                            digest.number(cell).number(memory.attributes(cell)).number(memory.value(cell)));
            digest.number(-1);
            parts.romOffsets().stream()
                    .forEach(offset ->
                            digest.number(offset).number(memory.banking().read(offset / Banking.BANK_SIZE, offset)));
            digest.number(-1);
            digest.each(
                    Lists.mutable
                            .withAll(parts.wiredForms())
                            .sortThisBy(problem.program().cpu().forms()::indexOf),
                    form -> digest.behaviour(harness.trial().wiring().behaviour(form)));
        });
        return digest.hex();
    }

    private static void add(Harness harness, Digest digest) {
        Trial trial = harness.trial();
        Knowns knowns = harness.knowns();
        digest.text(harness.layout().key()).number(harness.layout().boundaries());
        digest.values(knowns.fixed())
                .values(knowns.derived())
                .values(knowns.settled())
                .expr(knowns.admits());
        digest.each(trial.stages(), stage -> {
            if (stage instanceof Trial.Compute compute) {
                digest.number(0).block(compute.block());
            } else if (stage instanceof Trial.Call call) {
                digest.number(1).number(call.entry()).flag(call.checked());
            }
        });
        digest.number(trial.returnAddress()).number(trial.cycleBudget()).monitors(trial.monitors());
        digest.each(
                trial.stubs().keyValuesView().toSortedListBy(IntObjectPair::getOne),
                stub -> digest.number(stub.getOne()).behaviour(stub.getTwo()));
        add(trial.memory(), digest);
        add(trial.wiring(), digest);
    }

    /** The functions of the RAM's banking follow from the platform, the spans, and the bank that shows on entry. */
    private static void add(MemoryMap memory, Digest digest) {
        Banking banking = memory.banking();
        digest.number(memory.size()).flag(memory.maySwitch()).expr(memory.region(Monitor.ADDRESS));
        add(memory.noiseSources(), digest);
        digest.each(banking.windows(), window -> add(window.span(), digest).number(window.initialBank()));
        digest.each(
                banking.controls(),
                control -> add(control.span(), digest)
                        .number(control.window())
                        .number(control.mask())
                        .number(control.shift())
                        .flag(control.zeroMeansOne()));
        digest.number(banking.banks().size())
                .each(banking.unresolved().toSortedList().collect(offset -> (long) offset), digest::number);
        digest.each(banking.ram().latches(), latch -> add(latch.span(), digest).number(latch.mask()));
        digest.each(banking.ram().windows(), window -> {
            add(window.span(), digest).number(window.elsewhere()).flag(window.canBeDisabled());
            add(window.starts(), digest);
            digest.number(banking.ramCell(Banking.AS_ON_ENTRY, window.span().start()));
        });
    }

    /** What the devices do is in the stages, the stubs and the forms that have been consulted. */
    private static void add(Wiring wiring, Digest digest) {
        digest.flag(wiring.isEmpty()).each(wiring.interludes(), digest::behaviour);
        digest.each(wiring.inHandler().stream().toList(), digest::expr);
        digest.each(wiring.unmodelled(), each -> digest.expr(each.flag()));
        digest.each(
                wiring.phase().stream().toList(),
                phase -> digest.number(phase.period()).expr(phase.progress()).expr(phase.mistimed()));
    }

    private static void add(IntIntMap map, Digest digest) {
        digest.each(
                map.keyValuesView().toSortedList(),
                each -> digest.number(each.getOne()).number(each.getTwo()));
    }

    private static Digest add(Span span, Digest digest) {
        return digest.number(span.start()).number(span.size());
    }
}
