package org.z80check.spec.binding;

import java.util.Map;
import java.util.Optional;
import org.z80check.emulator.ir.BlockBuilder;
import org.z80check.emulator.ir.Expr;
import org.z80check.emulator.ir.Substitution;
import org.z80check.emulator.ir.Variable;
import org.z80check.emulator.machine.Banking;
import org.z80check.emulator.machine.Chance;
import org.z80check.emulator.program.Platform;
import org.z80check.emulator.program.Span;
import org.z80check.spec.contract.Contract;
import org.z80check.spec.contract.Machinery;

/** The bank of ROM that the routine is called with: in a Game Boy's one window, or in the Sega mapper's last. */
public final class EntryBank {
    static final int LARGEST = 0x1FF;

    private EntryBank() {}

    public static Span window(Platform platform) {
        return new Span(platform.romEnd() - Banking.BANK_SIZE, Banking.BANK_SIZE);
    }

    /** What the contract states, as far as a layout's {@code fixed} values settle it. */
    static Optional<Expr> stated(Contract contract, Map<Variable, Expr> fixed) {
        return contract.machinery().bank().map(bank -> new Substitution(fixed).apply(bank.value()));
    }

    /** A routine in the window can be called only with its own bank. */
    static Expr admits(Binding binding, Addresses addresses, Furnishing furnishing) {
        int entry = addresses.of(binding.entry());
        Banking banking = furnishing.memory().banking();
        return stated(binding.contract(), furnishing.fixed())
                .map(bank -> {
                    Machinery.Stated<Expr> statement =
                            binding.contract().machinery().bank().orElseThrow();
                    if (bank.min()
                                    > Math.min(
                                            LARGEST,
                                            binding.program().isSource()
                                                    ? LARGEST
                                                    : banking.banks().size() - 1)
                            || bank.max() < 0) {
                        throw statement.error(binding.program().name() + " has no bank "
                                + (bank.isConstant() ? bank.min() : bank.min() + ".." + bank.max()));
                    }
                    int own = banking.bankAt(Banking.AS_ON_ENTRY, entry);
                    Expr possible = window(binding.program().platform()).contains(entry) ? bank.eq(own) : Expr.ONE;
                    if (possible.is(0)) {
                        throw statement.error(
                                "the routine itself is in bank " + own + ", so it cannot be called with another");
                    }
                    return possible;
                })
                .orElse(Expr.ONE);
    }

    /** To put back a bank that is not stated, a routine must work for any. It gives nothing if the window is as it was loaded. */
    static Optional<Expr> chosen(Binding binding, Addresses addresses, Furnishing furnishing, BlockBuilder code) {
        Contract contract = binding.contract();
        if (window(binding.program().platform()).contains(addresses.of(binding.entry()))) {
            return Optional.empty();
        }
        return stated(contract, furnishing.fixed())
                .or(() -> contract.machinery()
                        .keepsBank()
                        .filter(unused -> contract.environment().bankSwitching())
                        .map(unused -> {
                            int others = furnishing.memory().banking().banks().size() - 1;
                            Expr garbage = others > 0x100
                                    ? Chance.BANK
                                            .read(code)
                                            .or(Chance.BANK_HIGH.read(code).shl(8))
                                    : Chance.BANK.read(code);
                            return Chance.below(garbage, others).add(1);
                        }));
    }
}
