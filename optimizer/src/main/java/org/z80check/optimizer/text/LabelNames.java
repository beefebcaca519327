package org.z80check.optimizer.text;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.code.OperandText;
import org.z80check.optimizer.code.Territory;
import org.z80check.toolchain.dialect.Feature;

/** What a variant's jumps call their targets. A label keeps its name where it can, and otherwise gets one like the routine's others. */
final class LabelNames {
    private final Territory territory;
    private final Habits habits;
    private final Code original;
    private final Code code;
    private final Map<Label, String> fresh = new HashMap<>();
    private final Optional<Passage> passage;
    private final Predicate<Label> keepsName;

    /** With no {@code passage}, it is for a listing. */
    LabelNames(
            Territory territory,
            Habits habits,
            Code original,
            Code code,
            Optional<Passage> passage,
            Predicate<Label> keepsName) {
        this.territory = territory;
        this.habits = habits;
        this.original = original;
        this.code = code;
        this.passage = passage;
        this.keepsName = keepsName;
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i) instanceof Instruction jump
                    && jump.target() != null
                    && !jump.target().isOutside()
                    && old(i, jump).isEmpty()
                    && !fresh.containsKey(jump.target())) {
                fresh.put(jump.target(), invent(code.closesLoop(i) ? "again" : "skip"));
            }
        }
    }

    /** The operand of the jump or call at an index. */
    String target(int index, Instruction jump) {
        return old(index, jump).orElseGet(() -> requireNonNull(fresh.get(jump.target())));
    }

    Optional<String> fresh(Label label) {
        return Optional.ofNullable(fresh.get(label));
    }

    /** Whether some jump still has a use for the lines that defined a label. */
    boolean usesOldName(Label label) {
        return IntStream.range(0, code.size())
                .anyMatch(i -> code.get(i) instanceof Instruction jump
                        && label.equals(jump.target())
                        && old(i, jump).isPresent());
    }

    /** How the original names the target of one of its instructions. */
    String written(int number) {
        return territory.operandTexts(number).getLast();
    }

    private Optional<String> old(int index, Instruction jump) {
        Label label = requireNonNull(jump.target());
        if (label.isOutside() || (jump.frozen() && passage.isPresent())) {
            return Optional.of(written(jump.frozen() ? jump.origin() : label.origin()));
        }
        if (label.origin() == Line.FRESH || !keepsName.test(label)) {
            return Optional.empty();
        } else if (passage.isEmpty()) {
            return territory.labelAt(label.origin());
        }
        return IntStream.range(0, original.size())
                .boxed()
                .filter(i -> original.get(i) instanceof Instruction own
                        && label.equals(own.target())
                        && passage.get().pieces().containsKey(own.origin()))
                .sorted(Comparator.comparing(i -> original.get(i).origin() != jump.origin()))
                .filter(i -> holds(written(original.get(i).origin()), i, index, label))
                .map(i -> written(original.get(i).origin()))
                .findFirst();
    }

    /** An anonymous label is found from the same side, past the same others. */
    private boolean holds(String text, int oldIndex, int index, Label label) {
        return !OperandText.dependsOnPlace(text)
                || (OperandText.isAnonymous(text)
                        && original.indexOf(label) < oldIndex == code.indexOf(label) < index
                        && anonymousBetween(original, oldIndex, label)
                                .containsAll(anonymousBetween(code, index, label)));
    }

    private List<Line> anonymousBetween(Code lines, int index, Label label) {
        int other = lines.indexOf(label);
        return lines.slice(Math.min(index, other) + 1, Math.max(index, other))
                .lines()
                .select(line -> line instanceof Label
                        && original.instructions()
                                .anySatisfy(each ->
                                        line.equals(each.target()) && OperandText.isAnonymous(written(each.origin()))));
    }

    private String invent(String word) {
        ImmutableList<String> known = passage.map(found -> found.pieces()
                        .toList()
                        .flatCollect(Passage.Piece::labels)
                        .toImmutable())
                .orElse(Lists.immutable.empty());
        String entry =
                territory.labelAt(0).map(label -> label.replaceAll("\\W", "_")).orElse("routine");
        boolean hasGlobals = passage.stream()
                .anyMatch(found -> found.pieces()
                        .keyValuesView()
                        .anySatisfy(each -> each.getOne() > 0
                                && each.getTwo().labels().anySatisfy(name -> name.matches("[A-Za-z]\\w*"))));
        String mark = known.detectOptional(name -> name.matches("[.@][A-Za-z_].*"))
                .map(name -> name.substring(0, 1))
                .orElse(
                        hasGlobals
                                ? ""
                                : habits.all(Feature.DOT_LOCALS) ? "." : habits.all(Feature.AT_CHILDREN) ? "@" : "");
        IntFunction<String> name = number -> habits.all(Feature.DOLLAR_LOCALS)
                ? (9000 + number) + "$"
                : (mark.isEmpty() ? entry + "_" : mark) + word + (number == 1 ? "" : number);
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(name)
                .filter(each -> !fresh.containsValue(each) && isUnused(each, mark))
                .findFirst()
                .orElseThrow();
    }

    private boolean isUnused(String name, String mark) {
        Pattern word = Pattern.compile(Pattern.quote(name) + "(?!\\w)", Pattern.CASE_INSENSITIVE);
        return territory
                .program()
                .sources()
                .noneSatisfy(file -> IntStream.range(0, file.lines().size())
                        .anyMatch(i -> (mark.isEmpty()
                                        || passage.filter(own -> own.isNear(file.name(), i))
                                                .isPresent())
                                && word.matcher(file.lines().get(i)).find()));
    }
}
