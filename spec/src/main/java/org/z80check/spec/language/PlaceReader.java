package org.z80check.spec.language;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.z80check.base.Location;
import org.z80check.base.Suggestions;
import org.z80check.emulator.isa.Cpu;
import org.z80check.emulator.isa.Register;
import org.z80check.emulator.program.Span;
import org.z80check.spec.contract.Place;
import org.z80check.spec.contract.PlaceClause;
import org.z80check.spec.language.eval.Evaluator;
import org.z80check.spec.language.syntax.PlaceSyntax;
import org.z80check.spec.language.syntax.RegisterNames;
import org.z80check.spec.language.syntax.Term;
import org.z80check.spec.language.syntax.Token;

/** Works out places, addresses and registers, for the CPU that the contract states. */
record PlaceReader(Evaluator evaluator, Optional<Cpu> cpu, Map<String, Long> constants) {
    private static final int LAST_ADDRESS = 0xFFFF;

    PlaceClause clause(PlaceSyntax syntax) {
        Optional<Span> bits = Optional.empty();
        if (syntax.bits().isPresent()) {
            int one = (int) evaluator.constant(syntax.bits().get().low(), "a bit's number", 0, 31);
            int other = (int) evaluator.constant(syntax.bits().get().high(), "a bit's number", 0, 31);
            bits = Optional.of(new Span(Math.min(one, other), Math.abs(other - one) + 1));
        }
        return new PlaceClause(
                place(syntax.where()),
                evaluator.constant(syntax.bank(), "a bank of RAM", 0, 15),
                bits,
                syntax.text(),
                syntax.location());
    }

    Place.Absolute absolute(PlaceSyntax.At at) {
        if (at.label().isEmpty()) {
            long address = evaluator.constant(at.offset().orElseThrow(), "an address", 0, LAST_ADDRESS);
            return new Place.Address((int) address, at.location());
        }
        String label = at.label().get().text();
        Long constant = constants.get(label);
        if (constant == null) {
            return new Place.Label(label, offset(at.offset()), at.location());
        }
        long address = constant + offset(at.offset());
        if (address < 0 || address > LAST_ADDRESS) {
            throw at.location().error("an address must be in 0..65535, not " + address);
        }
        return new Place.Address((int) address, at.location());
    }

    int port(Term number) {
        if (cpu.isPresent() && !cpu.get().hasPorts()) {
            throw number.error(
                    "the " + cpu.get().label() + " has no ports",
                    "Its hardware registers are memory, as in `at $FF00`.");
        }
        return (int) evaluator.constant(number, "a port's number", 0, LAST_ADDRESS);
    }

    /** The parts of a register, pair or flag, lowest first. {@code f} and {@code iff} are as wide as the CPU has them. */
    List<Register> registers(String name, Location location) {
        Optional<Place.Flag> flag = RegisterNames.flag(name);
        List<Register> parts =
                new ArrayList<>(flag.isPresent() ? List.of(flag.get().flag()) : RegisterNames.parts(name));
        if (parts.isEmpty()) {
            throw RegisterNames.isRegister(name)
                    ? location.error(
                            "`" + name + "` cannot be used here",
                            "For arguments on the stack, see `at [sp+2]` and `pops`.")
                    : location.error(
                            "`" + name + "` is not a register or flag",
                            (Suggestions.didYouMean(name, RegisterNames.names()) + " Memory takes `at`.").strip());
        }
        if (cpu.isPresent()) {
            parts.retainAll(cpu.get().registers().castToList());
            if (parts.isEmpty()) {
                throw location.error("the " + cpu.get().label() + " has no `" + name + "`");
            }
        }
        return parts;
    }

    /** A flag, or byte registers. */
    Place inRegisters(List<Token> highFirst) {
        List<Register> lowFirst = new ArrayList<>();
        for (Token name : highFirst) {
            List<Register> parts = registers(name.text(), name.location());
            Optional<Place.Flag> flag = RegisterNames.flag(name.text());
            if (flag.isPresent() && highFirst.size() == 1) {
                return flag.get();
            }
            if (parts.size() == 1 && parts.get(0) == Register.R) {
                throw name.error("`r` changes with every instruction, so it cannot hold a value");
            }
            for (Register part : parts) {
                if (part.variable().max() != 0xFF || part == Register.SHADOW_F) {
                    throw name.error(
                            "`" + name.text() + "` cannot hold a value",
                            "Use byte registers and pairs, or one flag, as in `flag.c`.");
                }
                if (lowFirst.contains(part)) {
                    throw name.error("this place has `" + part.label() + "` twice");
                }
            }
            lowFirst.addAll(0, parts);
        }
        return new Place.Registers(Lists.immutable.withAll(lowFirst));
    }

    private Place place(PlaceSyntax.Where where) {
        if (where instanceof PlaceSyntax.InRegisters registers) {
            return inRegisters(registers.names());
        } else if (where instanceof PlaceSyntax.InPort port) {
            return new Place.Port(port(port.number()), 0);
        } else if (where instanceof PlaceSyntax.Behind behind) {
            return new Place.Pointer(place(behind.holder()), offset(behind.offset()));
        } else if (where instanceof PlaceSyntax.OnStack stack) {
            int offset = offset(stack.offset());
            if (offset < 2) {
                throw stack.location().error("arguments on the stack start at [sp+2], above the return address");
            }
            return new Place.Stack(offset);
        }
        return absolute((PlaceSyntax.At) where);
    }

    private int offset(Optional<Term> term) {
        return term.isEmpty() ? 0 : (int) evaluator.constant(term.get(), "an offset", -LAST_ADDRESS, LAST_ADDRESS);
    }
}
