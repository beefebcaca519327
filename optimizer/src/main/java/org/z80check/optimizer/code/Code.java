package org.z80check.optimizer.code;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/** Some lines, entered at the first. It is never changed. Searches make millions, so it is a bare array. */
public final class Code {
    public static final Code EMPTY = new Code(new Line[0]);

    private final Line[] lines;

    private Code(Line[] lines) {
        this.lines = lines;
    }

    public static Code of(Line... lines) {
        return new Code(lines);
    }

    public static Code of(List<? extends Line> lines) {
        return new Code(lines.toArray(new Line[0]));
    }

    public int size() {
        return lines.length;
    }

    public Line get(int index) {
        return lines[index];
    }

    /** A copy. */
    public MutableList<Line> lines() {
        return Lists.mutable.of(lines.clone());
    }

    public MutableList<Instruction> instructions() {
        return lines().selectInstancesOf(Instruction.class);
    }

    /** It is -1 for a label that is elsewhere. */
    public int indexOf(@Nullable Label label) {
        for (int i = 0; i < lines.length; i++) {
            if (lines[i] instanceof Label own && own.equals(label)) {
                return i;
            }
        }
        return -1;
    }

    /** The index of the first instruction from an index on, or else the size. */
    public int nextInstruction(int from) {
        int index = from;
        while (index < lines.length && lines[index] instanceof Label) {
            index++;
        }
        return index;
    }

    public Code slice(int from, int to) {
        return new Code(Arrays.copyOfRange(lines, from, to));
    }

    public Code replace(int from, int to, Line... others) {
        Line[] all = new Line[lines.length - (to - from) + others.length];
        System.arraycopy(lines, 0, all, 0, from);
        System.arraycopy(others, 0, all, from, others.length);
        System.arraycopy(lines, to, all, from + others.length, lines.length - to);
        return new Code(all);
    }

    public Code replace(int from, int to, Code other) {
        return replace(from, to, other.lines);
    }

    public Code with(int index, Line line) {
        return replace(index, index + 1, line);
    }

    public Code without(int index) {
        return replace(index, index + 1);
    }

    public Code insert(int index, Line... others) {
        return replace(index, index, others);
    }

    public Code plus(Line... others) {
        return insert(lines.length, others);
    }

    public Code plus(Code other) {
        return plus(other.lines);
    }

    /** {@code before} is an index among the lines that stay. */
    public Code move(int from, int to, int before) {
        return replace(from, to).replace(before, before, slice(from, to));
    }

    /** Each instruction that is free, changed. */
    public Code map(UnaryOperator<Instruction> change) {
        Line[] all = lines.clone();
        for (int i = 0; i < all.length; i++) {
            if (all[i] instanceof Instruction instruction && instruction.isFree()) {
                all[i] = change.apply(instruction);
            }
        }
        return new Code(all);
    }

    public Code retarget(Label from, Label to) {
        return map(each -> from.equals(each.target()) ? each.withTarget(to) : each);
    }

    /** The same with labels of its own, to stand beside this. */
    public Code copy() {
        Code copy = this;
        for (int i = 0; i < lines.length; i++) {
            if (lines[i] instanceof Label label) {
                Label own = Label.fresh();
                copy = copy.with(i, own).retarget(label, own);
            }
        }
        return copy;
    }

    public int bytes() {
        int sum = 0;
        for (Line line : lines) {
            sum += line instanceof Instruction instruction
                    ? instruction.opcode().size()
                    : 0;
        }
        return sum;
    }

    public boolean jumpsTo(Label label) {
        for (Line line : lines) {
            if (line instanceof Instruction instruction && label.equals(instruction.target())) {
                return true;
            }
        }
        return false;
    }

    public boolean hasFrozen() {
        return Stream.of(lines).anyMatch(Line::frozen);
    }

    /** The index from which all lines are frozen. */
    public int frozenTail() {
        return lines().detectLastIndex(line -> !line.frozen()) + 1;
    }

    /** Whether the line at an index jumps to an earlier one. */
    public boolean closesLoop(int index) {
        return lines[index] instanceof Instruction jump
                && jump.is(Opcode.Control.JUMP)
                && indexOf(jump.target()) >= 0
                && indexOf(jump.target()) < index;
    }

    /** Without the lines that nothing leads to, and with one label in each place. */
    public Code trimmed() {
        boolean[] kept = new boolean[lines.length];
        boolean[] seen = new boolean[lines.length];
        for (int i = 0; i < lines.length; i++) {
            if (i == 0 || lines[i].frozen()) {
                follow(i, kept, seen);
            }
        }
        Line[] rest = new Line[lines.length];
        int count = 0;
        for (int i = 0; i < lines.length; i++) {
            if (kept[i]) {
                rest[count++] = lines[i];
            }
        }
        Code code = count == lines.length ? this : new Code(Arrays.copyOf(rest, count));
        for (int i = code.size() - 1; i > 0; i--) {
            if (code.get(i - 1) instanceof Label one && code.get(i) instanceof Label other) {
                boolean keepsFirst = !other.frozen() && (one.frozen() || other.origin() == Line.FRESH);
                code = keepsFirst
                        ? code.without(i).retarget(other, one)
                        : one.frozen() ? code : code.without(i - 1).retarget(one, other);
            }
        }
        return code;
    }

    private void follow(int start, boolean[] kept, boolean[] seen) {
        for (int i = start; i < lines.length && !seen[i]; i++) {
            seen[i] = true;
            kept[i] |= lines[i] instanceof Instruction || lines[i].frozen();
            if (lines[i] instanceof Instruction instruction) {
                int target = instruction.target() == null ? -1 : indexOf(instruction.target());
                if (target >= 0) {
                    kept[target] = true;
                    follow(target, kept, seen);
                }
                if (!instruction.opcode().fallsThrough()) {
                    return;
                }
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Code that && Arrays.equals(lines, that.lines);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(lines);
    }
}
