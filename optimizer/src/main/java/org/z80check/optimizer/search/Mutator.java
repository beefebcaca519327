package org.z80check.optimizer.search;

import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.isa.Operand;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Repertoire;
import org.z80check.optimizer.sift.Example;
import org.z80check.optimizer.sift.QuickMachine;

/** Makes one random edit of a window's code. Most make it wrong. */
final class Mutator {
    private final Palette palette;
    private final Repertoire repertoire;
    private final Dice dice;
    private final ImmutableList<Opcode> branches;
    private final MutableList<Label> exits;
    private final int longest;

    Mutator(Probe probe, Palette palette, Repertoire repertoire, Dice dice) {
        this.palette = palette;
        this.repertoire = repertoire;
        this.dice = dice;
        exits = probe.examples().collect(Example::exit).distinct();
        boolean returns = exits.remove(QuickMachine.RETURN);
        exits.remove(QuickMachine.END);
        branches = repertoire
                .branches()
                .select(each -> each.hasTarget() ? (each.traffic().changes() & ~palette.registers()) == 0 : returns);
        longest = probe.window().fragment().size() + 4;
    }

    /** It may give the same code. */
    Code edit(Code code) {
        int roll = dice.below(100);
        if (code.size() == 0 || roll < 12) {
            return code.size() < longest ? code.insert(dice.below(code.size() + 1), palette.instruction()) : code;
        }
        int index = dice.below(code.size());
        if (roll < 26) {
            return code.move(index, index + 1, dice.below(2) == 0 ? Math.max(0, index - 1) : dice.below(code.size()));
        }
        if (!(code.get(index) instanceof Instruction old) || !old.isFree()) {
            return code;
        }
        if (roll < 38) {
            return withoutLooseLabel(code.without(index), old);
        }
        if (roll < 54) {
            return withoutLooseLabel(code.with(index, palette.instruction()), old);
        }
        if (roll < 57) {
            return branch(
                    dice.below(2) == 0 && code.size() < longest ? code : withoutLooseLabel(code.without(index), old),
                    index);
        }
        if (roll < 61) {
            return Renaming.within(code, index, repertoire, palette.registers(), dice);
        }
        if (roll < 64) {
            return code.size() < longest
                    ? code.insert(dice.below(2) == 0 ? index : dice.below(code.size()), old)
                    : code;
        }
        if (!old.is(Opcode.Control.ONWARD) && !old.is(Opcode.Control.REPEAT)) {
            return rebranch(code, index, old);
        }
        return code.with(index, roll < 82 && old.opcode().values().notEmpty() ? revalued(old) : relative(old));
    }

    private Instruction revalued(Instruction old) {
        ImmutableList<Operand.Kind> kinds = old.opcode().values();
        return kinds.size() > 1 && dice.below(2) == 0
                ? old.withValues(old.first(), palette.varied(old.second(), kinds.getLast()))
                : old.withValues(palette.varied(old.first(), kinds.getFirst()), old.second());
    }

    private Instruction relative(Instruction old) {
        ImmutableList<Opcode> relatives = repertoire.relatives(old.opcode());
        for (int tries = 0; tries < 4 && relatives.notEmpty(); tries++) {
            Opcode other = Choices.one(relatives, dice);
            if (palette.allows(other)) {
                return other.values().equals(old.opcode().values())
                        ? Instruction.of(other).withValues(old.first(), old.second())
                        : palette.filled(other);
            }
        }
        return palette.instruction();
    }

    private Code branch(Code code, int index) {
        Opcode opcode = Choices.one(branches, dice);
        int at = Math.min(index, code.size());
        if (!opcode.hasTarget()) {
            return code.insert(at, Instruction.of(opcode));
        }
        if (exits.notEmpty() && dice.below(2) == 0) {
            return code.insert(at, Instruction.to(opcode, Choices.one(exits, dice)));
        }
        Label label = Label.fresh();
        return code.insert(at + dice.below(code.size() - at + 1), label).insert(at, Instruction.to(opcode, label));
    }

    private Code rebranch(Code code, int index, Instruction old) {
        Opcode other = Choices.one(branches, dice);
        if (old.is(Opcode.Control.CALL)) {
            return code;
        }
        return other.hasTarget() && old.target() == null
                ? branch(code.without(index), index)
                : withoutLooseLabel(code.with(index, old.withOpcode(other)), old);
    }

    private static Code withoutLooseLabel(Code code, Instruction removed) {
        Label target = removed.target();
        return target == null || code.indexOf(target) < 0 || code.jumpsTo(target)
                ? code
                : code.without(code.indexOf(target));
    }
}
