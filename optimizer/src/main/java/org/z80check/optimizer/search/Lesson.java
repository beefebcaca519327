package org.z80check.optimizer.search;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Immediate;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Line;

/** An edit that has paid in one place. It is tried wherever the same opcodes stand, which also brings together what threads have found apart. */
public record Lesson(Code before, Code after) {
    private static final int LONGEST = 14;

    /** What differs between two versions, if that is short. */
    static Optional<Lesson> between(Code old, Code now) {
        int shorter = Math.min(old.size(), now.size());
        int head = 0;
        while (head < shorter && old.get(head).equals(now.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && old.get(old.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
            tail++;
        }
        return Optional.of(new Lesson(old.slice(head, old.size() - tail), now.slice(head, now.size() - tail)))
                .filter(lesson -> lesson.before.size() > 0 && lesson.before.size() <= LONGEST);
    }

    /** Names and labels stand for whichever are there. */
    Optional<Code> applyAt(Code code, int index) {
        if (index + before.size() > code.size()) {
            return Optional.empty();
        }
        for (int i = 0; i < before.size(); i++) {
            if (!matches(before.get(i), code.get(index + i))) {
                return Optional.empty();
            }
        }
        Map<Line, Line> twins = new HashMap<>();
        Map<Integer, Immediate> names = new HashMap<>();
        for (int i = 0; i < before.size(); i++) {
            twins.put(before.get(i), code.get(index + i));
            if (before.get(i) instanceof Instruction old && code.get(index + i) instanceof Instruction now) {
                if (old.target() != null && now.target() != null) {
                    twins.put(old.target(), now.target());
                }
                if (old.first().isNamed()) {
                    names.put(old.first().name(), now.first().plus(-old.first().offset()));
                }
            }
        }
        after.lines().select(Label.class::isInstance).each(label -> twins.putIfAbsent(label, Label.fresh()));
        return Optional.of(code.replace(
                index,
                index + before.size(),
                Code.of(after.lines()
                        .collect(line -> twins.containsKey(line)
                                ? twins.get(line)
                                : adapted((Instruction) line, twins, names)))));
    }

    private static boolean matches(Line old, Line now) {
        return !now.frozen()
                && (old instanceof Instruction one
                        ? now instanceof Instruction other
                                && one.opcode().equals(other.opcode())
                                && one.first().isNamed() == other.first().isNamed()
                                && one.first().part() == other.first().part()
                                && one.isFree()
                                && other.isFree()
                        : now instanceof Label);
    }

    private static Instruction adapted(Instruction made, Map<Line, Line> twins, Map<Integer, Immediate> names) {
        Immediate twin = names.get(made.first().name());
        Immediate value = twin == null
                ? made.first()
                : new Immediate(
                        twin.name(),
                        made.first().part(),
                        twin.offset() + made.first().offset());
        Instruction fresh = Instruction.of(made.opcode()).withValues(value, made.second());
        return made.target() == null
                ? fresh
                : fresh.withTarget((Label) twins.getOrDefault(made.target(), made.target()));
    }
}
