package org.z80check.optimizer.code;

import java.util.Objects;
import java.util.Optional;
import org.eclipse.collections.api.IntIterable;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/**
 * What every variant must keep to, whatever the examples say.
 *
 * @param fixedInPlace whether the frozen lines at its end must keep their addresses
 * @param kept the origins of instructions that must remain, though a jump may be changed
 */
public record Confines(
        Code original, Repertoire repertoire, int mostBytes, boolean fixedInPlace, ImmutableIntList kept) {
    public Confines keeping(IntIterable more) {
        return new Confines(
                original,
                repertoire,
                mostBytes,
                fixedInPlace,
                kept.newWithAll(more).distinct());
    }

    public Confines atMost(int bytes) {
        return new Confines(original, repertoire, bytes, fixedInPlace, kept);
    }

    /** The code as it could be assembled, if it is within them. */
    public Optional<Code> admit(Code candidate) {
        return reaching(candidate.trimmed())
                .filter(code -> code.size() > 0
                        && code.bytes() <= mostBytes
                        && ends(code)
                        && keepsFrozen(code)
                        && keepsOrigins(code)
                        && needsNoFilling(code));
    }

    /** With a {@code jp} for each {@code jr} that cannot reach. */
    private Optional<Code> reaching(Code code) {
        int[] offsets = new int[code.size() + 1];
        for (int i = 0; i < code.size(); i++) {
            offsets[i + 1] = offsets[i]
                    + (code.get(i) instanceof Instruction instruction
                            ? instruction.opcode().size()
                            : 0);
        }
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i) instanceof Instruction jump && jump.target() != null) {
                boolean isOutside = jump.target().isOutside();
                int target = isOutside ? 0 : code.indexOf(jump.target());
                if (target < 0) {
                    return Optional.empty();
                }
                int distance = offsets[target] - offsets[i + 1];
                if (jump.opcode().isRelative() && (isOutside ? !reachedBefore(jump) : distance != (byte) distance)) {
                    int index = i;
                    return repertoire
                            .transfer("jp", Repertoire.condition(jump.opcode()))
                            .filter(unused -> jump.isFree())
                            .flatMap(far -> reaching(code.with(index, jump.withOpcode(far))));
                }
            }
        }
        return Optional.of(code);
    }

    private boolean reachedBefore(Instruction jump) {
        return original.instructions()
                .anySatisfy(each -> each.opcode().isRelative() && Objects.equals(each.target(), jump.target()));
    }

    private boolean ends(Code code) {
        return code.get(code.size() - 1) instanceof Instruction last
                && (!last.opcode().fallsThrough() || last.equals(original.get(original.size() - 1)));
    }

    private boolean keepsFrozen(Code code) {
        int at = -1;
        for (int i = 0; i < original.size(); i++) {
            if (original.get(i).frozen()) {
                int next = nextFrozen(code, at + 1);
                boolean adjoins = i == 0 || original.get(i - 1).frozen();
                if (next == code.size() || !code.get(next).equals(original.get(i)) || (adjoins && next != at + 1)) {
                    return false;
                }
                at = next;
            }
        }
        return original.get(original.size() - 1).frozen()
                ? at == code.size() - 1
                : nextFrozen(code, at + 1) == code.size();
    }

    private static int nextFrozen(Code code, int from) {
        int index = from;
        while (index < code.size() && !code.get(index).frozen()) {
            index++;
        }
        return index;
    }

    private boolean keepsOrigins(Code code) {
        return kept.isEmpty()
                || code.instructions()
                        .select(each ->
                                each.target() != null || original.lines().contains(each))
                        .collectInt(Instruction::origin)
                        .containsAll(kept);
    }

    /** Bytes that are left over before a fixed tail must not be run. */
    private boolean needsNoFilling(Code code) {
        int tail = fixedInPlace ? code.frozenTail() : code.size();
        return tail == code.size()
                || code.bytes() >= original.bytes()
                || (tail > 0
                        && code.get(tail - 1) instanceof Instruction last
                        && !last.opcode().fallsThrough());
    }
}
