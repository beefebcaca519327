package org.z80check.optimizer.search;

import java.util.Collections;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.emulator.isa.Operand;
import org.z80check.fuzz.Dice;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Immediate;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.code.Opcode;
import org.z80check.optimizer.code.Repertoire;

/** Random rewrites of where values are kept. Like {@link FlowRewrites}, they leave it to the examples to say whether a register is free. */
record OperandRewrites(FlowRewrites flow) {
    private static final ImmutableList<String> REGISTERS = Lists.immutable.of("b", "c", "d", "e", "h", "l");
    private static final int FURTHEST_STEP = 3;

    /** A number, or a byte of memory, is kept in a register: in place of the memory, or as a copy of it. */
    Optional<Code> intoRegister(Code code) {
        Dice dice = flow.dice();
        return flow.pick(code, each -> each.opcode().values().size() == 1).map(index -> {
            Instruction chosen = (Instruction) code.get(index);
            String operand = valueOperand(chosen);
            String register = Choices.one(REGISTERS, dice);
            int way = dice.below(3);
            int from = way == 0 ? 0 : index + 1;
            Code changed = code.replace(
                    from,
                    code.size(),
                    code.slice(from, code.size())
                            .map(each -> each.opcode().values().size() == 1
                                            && each.first().equals(chosen.first())
                                            && valueOperand(each).equals(operand)
                                    ? repertoire()
                                            .respelled(each.opcode(), text -> text.equals(operand) ? register : text)
                                            .or(() -> repertoire()
                                                    .find(each.opcode()
                                                            .toString()
                                                            .replace("ldh", "ld")
                                                            .replace(operand, register)))
                                            .map(each::withOpcode)
                                            .orElse(each)
                                    : each));
            if (way == 0) {
                Optional<Opcode> load =
                        repertoire().find("ld " + register + "," + operand).filter(unused -> dice.below(2) == 0);
                return load.map(opcode -> changed.insert(
                                dice.below(2) == 0 ? 0 : dice.below(index + 1), Instruction.of(opcode, chosen.first())))
                        .orElse(changed);
            }
            String holder = chosen.opcode()
                    .form()
                    .operands()
                    .collect(Operand::text)
                    .detectIfNone(text -> !text.equals(operand), () -> "a");
            return repertoire()
                    .find("ld " + register + "," + holder)
                    .map(copy -> changed.insert(index + 1, Instruction.of(copy)))
                    .orElse(changed);
        });
    }

    /** Accesses by address or by an index register go through HL, which steps from each to the next. */
    Optional<Code> throughPointer(Code code) {
        Dice dice = flow.dice();
        return flow.pick(
                        code,
                        each -> each.opcode()
                                .values()
                                .anySatisfy(kind -> kind == Operand.Kind.ADDRESS || kind == Operand.Kind.INDEXED))
                .map(from -> {
                    String operand = valueOperand((Instruction) code.get(from));
                    int to = dice.below(2) == 0 ? code.size() : from + 1 + dice.below(code.size() - from);
                    MutableList<Line> lines = Lists.mutable.empty();
                    Optional<Immediate> pointer = Optional.empty();
                    if (!operand.equals("(nn)")) {
                        lines.with(Instruction.of(repertoire().get("push " + operand.substring(1, 3))))
                                .add(Instruction.of(repertoire().get("pop hl")));
                        pointer = Optional.of(Immediate.of(0));
                    }
                    for (Line line : code.slice(from, to).lines()) {
                        Optional<Opcode> indirect = line instanceof Instruction each
                                        && each.isFree()
                                        && each.opcode().values().notEmpty()
                                        && valueOperand(each).equals(operand)
                                ? repertoire().respelled(each.opcode(), text -> text.equals(operand) ? "(hl)" : text)
                                : Optional.empty();
                        if (indirect.isPresent()
                                && line instanceof Instruction each
                                && point(pointer, each.first(), operand.equals("(nn)"), lines)) {
                            pointer = Optional.of(each.first());
                            lines.add(each.withValues(each.second(), Immediate.NONE)
                                    .withOpcode(indirect.get()));
                        } else {
                            lines.add(line);
                        }
                    }
                    return code.replace(from, to, Code.of(lines));
                });
    }

    /** It tells whether HL can be brought there. */
    private boolean point(Optional<Immediate> pointer, Immediate wanted, boolean isAddress, MutableList<Line> lines) {
        int distance = pointer.filter(at -> at.name() == wanted.name())
                .map(at -> wanted.offset() - at.offset())
                .orElse(Integer.MAX_VALUE);
        if (Math.abs(distance) <= (isAddress ? 1 : FURTHEST_STEP)) {
            lines.addAll(Collections.nCopies(
                    Math.abs(distance), Instruction.of(repertoire().get(distance > 0 ? "inc hl" : "dec hl"))));
            return true;
        }
        return isAddress && lines.add(Instruction.of(repertoire().get("ld hl,nn"), wanted));
    }

    private static String valueOperand(Instruction instruction) {
        return instruction
                .opcode()
                .form()
                .operands()
                .detectOptional(operand -> operand.kind().bytes() > 0)
                .orElseThrow()
                .text();
    }

    private Repertoire repertoire() {
        return flow.terrain().repertoire();
    }
}
