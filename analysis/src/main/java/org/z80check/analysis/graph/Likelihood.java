package org.z80check.analysis.graph;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.set.primitive.IntSet;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.analysis.build.Build;
import org.z80check.analysis.build.Decoded;
import org.z80check.analysis.flow.Callees;
import org.z80check.emulator.isa.Operand;
import org.z80check.emulator.program.Segment;

/** Tells code from data in an image, for a label or a vector that nothing is seen to go to. */
record Likelihood(Build build, Callees callees) {
    private static final int MOST_INSTRUCTIONS = 2000;
    private static final int MOST_LABELS = 8;
    private static final int NEAR = 0x80;

    /** What one label's bytes are like as code. {@code leadsTo} has the other labels that they go to. */
    private record Reading(boolean convincing, IntSet leadsTo) {}

    /** Code keeps to its labels, leads only to code, and either names another label or ends just where something else begins. */
    boolean isCode(int start) {
        if (build.contentAt(start) != Segment.Content.UNKNOWN) {
            return build.contentAt(start) == Segment.Content.CODE;
        }
        MutableIntSet seen = IntSets.mutable.of(start);
        for (Deque<Integer> pending = new ArrayDeque<>(List.of(start));
                !pending.isEmpty() && seen.size() < MOST_LABELS; ) {
            int label = pending.remove();
            Optional<Reading> reading = read(label).filter(found -> label != start || found.convincing());
            if (reading.isEmpty()) {
                return false;
            }
            reading.get()
                    .leadsTo()
                    .select(to -> build.hasByteAt(to) && callees.known(to).isEmpty() && seen.add(to))
                    .each(pending::add);
        }
        return true;
    }

    private Optional<Reading> read(int start) {
        MutableIntSet seen = IntSets.mutable.empty();
        MutableIntSet leadsTo = IntSets.mutable.empty();
        Deque<Integer> pending = new ArrayDeque<>(List.of(start));
        boolean namesLabel = false;
        boolean runsOn = false;
        int end = start;
        while (!pending.isEmpty() && seen.size() < MOST_INSTRUCTIONS) {
            int position = pending.pop();
            if (position != start && build.labels().globalAt(position).isPresent()) {
                runsOn = true;
                leadsTo.add(position);
            } else if (seen.add(position)) {
                Optional<Decoded> decoded = build.decode(position).filter(this::isPlausible);
                if (decoded.isEmpty() || !follow(decoded.get(), start, pending)) {
                    return Optional.empty();
                }
                decoded.get()
                        .targets()
                        .primitiveStream()
                        .limit(decoded.get().isCall() ? 0 : 1)
                        .flatMap(address -> build.seenFrom(position, address).stream())
                        .filter(to -> build.labels().globalAt(to).isPresent())
                        .forEach(leadsTo::add);
                namesLabel |= namesLabel(decoded.get());
                end = Math.max(end, position + decoded.get().form().length());
            }
        }
        boolean tidy =
                build.labels().namesAt(end).notEmpty() || !build.hasByteAt(end) || (isPadding(end) && end - start > 1);
        return Optional.of(new Reading(namesLabel || (tidy && !runsOn), leadsTo));
    }

    private boolean isPlausible(Decoded instruction) {
        int position = instruction.position();
        ImmutableList<Operand> operands = instruction.form().operands();
        boolean idle =
                instruction.form().mnemonic().equals("ld") && operands.get(0).equals(operands.get(1));
        return instruction.form().canonical()
                && !idle
                && !savesSpAnywhere(instruction)
                && !isPadding(position)
                && build.labels().after(position)
                        >= position + instruction.form().length();
    }

    /** SP is saved in a variable, or in the operand of the instruction that restores it. */
    private boolean savesSpAnywhere(Decoded instruction) {
        ImmutableList<Operand> operands = instruction.form().operands();
        return instruction.has(Operand.Kind.ADDRESS)
                && operands.getLast().text().equals("sp")
                && build.labels().namesAt(instruction.operand()).isEmpty()
                && (build.isRom(build.position(0, instruction.operand())) || !build.hasByteAt(instruction.operand()));
    }

    private boolean isPadding(int position) {
        return build.byteAt(position) == 0xFF || IntStream.range(0, 4).allMatch(i -> build.byteAt(position + i) == 0);
    }

    /** Says whether each target is a label, a routine or near at hand. */
    private boolean follow(Decoded instruction, int start, Deque<Integer> pending) {
        int position = instruction.position();
        for (int address : instruction.targets().toArray()) {
            OptionalInt target = build.seenFrom(position, address);
            int to = target.orElse(-1);
            boolean named = (target.isPresent() ? IntLists.immutable.of(to) : build.candidates(address))
                    .anySatisfy(at -> build.labels().namesAt(at).notEmpty()
                            || callees.known(at).isPresent());
            boolean near = to >= start && to - position < NEAR;
            if (address == instruction.nextAddress()) {
                pending.add(position + instruction.form().length());
            } else if (!named && !near) {
                return false;
            } else if (instruction.isCall()
                    && callees.known(to).filter(traits -> !traits.comesBack()).isEmpty()) {
                pending.add(position + instruction.form().length());
            } else if (!instruction.isCall()
                    && to >= start
                    && to < build.labels().after(position) + NEAR
                    && build.labels().globalAt(to).isEmpty()) {
                pending.add(to);
            }
        }
        return true;
    }

    /** A word of data is seldom the address of a routine, or of a variable that is accessed by name. */
    private boolean namesLabel(Decoded instruction) {
        OptionalInt target = build.seenFrom(instruction.position(), instruction.operand());
        if (instruction.operand() < 0x100 || target.isEmpty()) {
            return false;
        }
        int to = target.getAsInt();
        return instruction.targets().contains(instruction.operand())
                ? callees.known(to).isPresent() || build.labels().globalAt(to).isPresent()
                : instruction.has(Operand.Kind.ADDRESS)
                        && !build.isRom(to)
                        && build.labels().namesAt(to).notEmpty();
    }
}
