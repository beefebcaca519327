package org.z80check.workflow;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.isa.Disassembler;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.program.Platform;
import org.z80check.kernel.hardware.Interrupts;
import org.z80check.kernel.problem.Harness;
import org.z80check.spec.binding.Binding;
import org.z80check.spec.binding.EntryBank;
import org.z80check.spec.binding.RamUse;
import org.z80check.spec.contract.Machinery;

/** What a verdict assumes of interrupts, banks and the screen. */
final class HardwarePremises {
    private HardwarePremises() {}

    static ImmutableList<String> of(Binding binding) {
        Machinery machinery = binding.contract().machinery();
        MutableList<String> all = ofRomBanks(binding);
        machinery.interrupts().ifPresent(state -> {
            if (state != Interrupts.OnEntry.ANY) {
                all.add("interrupts being " + (state == Interrupts.OnEntry.ON ? "enabled" : "disabled") + " on entry");
            }
            all.add("one interrupt per call, beside any that it waits for, which come at once, with "
                    + machinery
                            .handler()
                            .map(handler -> binding.problem()
                                            .usual()
                                            .listing()
                                            .line(binding.usual().addresses().of(handler))
                                            .label()
                                    + " as the handler")
                            .orElse("a handler that keeps every register and writes only below SP"));
        });
        machinery
                .video()
                .ifPresent(video -> all.add(
                        switch (video.value()) {
                            case OFF -> "the screen being off on entry";
                            case VBLANK -> "a call at the very start of the vertical blank, at normal speed";
                            case ANY, UNSTATED ->
                                "the screen being on, at normal speed, and drawing each line as slowly as it can";
                        }));
        if (machinery.video().isEmpty()
                && binding.problem().usual().trial().wiring().phase().isPresent()) {
            all.add("the screen being on when it is called");
        }
        for (RamUse use : binding.ramUses().select(each -> each.banks().notEmpty())) {
            if (use.ram().isInCartridge() && !use.switchable()) {
                all.add("cartridge RAM being enabled on entry, with bank " + use.home());
            } else if (!use.ram().isInCartridge()
                    && !use.declared()
                    && (use.isEmulated() || use.home() != use.ram().firstBank())) {
                all.add("bank " + use.home() + " of " + use.ram().label() + " being switched in on entry");
            }
        }
        if (binding.program().isSource()
                && binding.program().platform() == Platform.GAME_BOY_MBC5
                && binding.contract().environment().bankSwitching()) {
            all.add("the mapper being an MBC5");
        }
        return all.toImmutable();
    }

    private static MutableList<String> ofRomBanks(Binding binding) {
        Machinery machinery = binding.contract().machinery();
        boolean switching = binding.contract().environment().bankSwitching();
        Harness usual = binding.problem().usual();
        MutableList<String> all = Lists.mutable.empty();
        for (Banking.Window window : usual.trial().memory().banking().windows()) {
            boolean choice = binding.usual()
                    .addresses()
                    .image()
                    .segments()
                    .anySatisfy(segment -> segment.rom()
                            && window.span().contains(segment.address())
                            && segment.bank() != window.initialBank());
            boolean chosen = window.span()
                            .equals(EntryBank.window(binding.program().platform()))
                    && (machinery.bank().isPresent() || (machinery.keepsBank().isPresent() && switching));
            if (choice && !chosen && !window.span().contains(usual.entry())) {
                all.add("bank " + window.initialBank() + " being at "
                        + Disassembler.hexWord(window.span().start()) + " on entry");
            }
        }
        if (binding.program().isSource()
                && machinery.keepsBank().isPresent()
                && machinery.bank().isEmpty()
                && switching) {
            all.add("the ROM having " + usual.trial().memory().banking().banks().size() + " banks");
        }
        if (switching && machinery.keepsBank().isEmpty()) {
            all.add("callers not needing their bank switched back");
        }
        return all;
    }
}
