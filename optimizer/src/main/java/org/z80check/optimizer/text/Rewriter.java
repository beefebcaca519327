package org.z80check.optimizer.text;

import java.util.BitSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.z80check.base.UserFiles;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.code.Territory;

/** Puts a variant in the place of a routine's lines. A line that is still there stays as it was, and every comment that has a line to itself stays. */
final class Rewriter {
    private final Passage passage;
    private final Speller speller;
    private final MutableList<Instruction> originals;
    private final Code code;
    private final LabelNames names;
    private final MutableIntSet present;
    private final MutableIntSet labelsPresent;
    private final Set<String> targets;
    private final String indent;
    private final MutableIntSet written = IntSets.mutable.empty();
    private final BitSet aboveDone = new BitSet();
    private final BitSet betweenDone = new BitSet();
    private final MutableList<String> lines = Lists.mutable.empty();
    /** A label that will share the next instruction's line. */
    private String pending = "";

    /** With {@code renaming}, no label that may be dropped keeps its name. */
    Rewriter(Territory territory, Passage passage, Speller speller, Code original, Code code, boolean renaming) {
        this.passage = passage;
        this.speller = speller;
        this.code = code;
        originals = original.instructions();
        // The routine's own label stays at the top, whatever comes before the loop that it also closed.
        Predicate<Label> keepsName = label ->
                label.frozen() || ((label.origin() == 0 && !ownsFirstLabel()) ? code.indexOf(label) == 0 : !renaming);
        names = new LabelNames(territory, speller.habits(), original, code, Optional.of(passage), keepsName);
        present = code.instructions().collectInt(Instruction::origin).toSet();
        labelsPresent = code.lines()
                .selectInstancesOf(Label.class)
                .select(label -> label.frozen() || names.usesOldName(label))
                .collectInt(Label::origin)
                .toSet();
        targets = originals
                .select(each -> each.target() != null)
                .collect(each -> names.written(each.origin()))
                .toSet();
        indent = passage.pieces()
                .toList()
                .reject(piece -> piece.labelled().isPresent())
                .collect(Passage.Piece::lead)
                .toSortedBag()
                .topOccurrences(1)
                .collect(each -> each.getOne())
                .minOptional()
                .orElse("    ");
    }

    /** The passage's new lines. */
    ImmutableList<String> write() {
        if (!ownsFirstLabel()) {
            writeAbove(0, true);
        }
        writeOrphans(0);
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i) instanceof Instruction instruction) {
                write(i, instruction);
            } else if (code.get(i) instanceof Label label) {
                write(label);
            }
        }
        IntStream.range(0, originals.size()).forEach(this::writeComments);
        return lines.toImmutable();
    }

    private boolean ownsFirstLabel() {
        return piece(0).filter(first -> first.above().notEmpty()).isPresent();
    }

    private void write(Label label) {
        if (label.origin() != Line.FRESH && labelsPresent.contains(label.origin())) {
            writeAbove(label.origin(), true);
            if (!present.contains(label.origin())) {
                writeComments(label.origin());
            }
        }
        names.fresh(label).ifPresent(name -> add(name + ":"));
    }

    private void write(int index, Instruction instruction) {
        int origin = instruction.origin();
        Optional<Passage.Piece> piece = piece(origin);
        if (piece.isEmpty() && instruction.frozen()) {
            return;
        }
        boolean isFirst = piece.isPresent() && written.add(origin);
        if (isFirst) {
            writeComments(origin);
        }
        String target = instruction.target() == null ? "" : names.target(index, instruction);
        boolean isSame = piece.isPresent()
                && instruction.equals(originals.get(origin))
                && (target.isEmpty() || target.equals(names.written(origin)));
        String lead = !pending.isEmpty()
                ? pending
                : piece.filter(own -> own.labelled().isEmpty())
                        .map(Passage.Piece::lead)
                        .orElse(indent);
        pending = "";
        String rest = piece.map(Passage.Piece::rest)
                .filter(comment -> isFirst && (isSame || comment.indexOf(UserFiles.UNDECODED) < 0))
                .orElse("");
        lines.add(lead + (isSame ? piece.get().text() : speller.spell(instruction, target)) + rest);
        if (isFirst) {
            writeOrphans(origin + 1);
        }
    }

    /** The comments above instructions that are gone stay where they were, which is mostly above what has replaced them. */
    private void writeOrphans(int from) {
        for (int number = from;
                number < originals.size() && !present.contains(number) && !labelsPresent.contains(number);
                number++) {
            writeComments(number);
        }
    }

    private void writeComments(int number) {
        piece(number).ifPresent(piece -> {
            if (!labelsPresent.contains(number)) {
                writeAbove(number, originals.get(number).frozen());
            }
            if (!betweenDone.get(number)) {
                betweenDone.set(number);
                piece.between().each(line -> addComment(line, present.contains(number)));
            }
        });
    }

    /** A label that no jump of the original named is there for the reader, and stays. */
    private void writeAbove(int number, boolean withLabels) {
        Predicate<String> stays = name -> withLabels
                || (name.matches("[\\w.@]*[A-Za-z][\\w.@]*")
                        && targets.stream().noneMatch(target -> target.endsWith(name)));
        piece(number).filter(unused -> !aboveDone.get(number)).ifPresent(piece -> {
            aboveDone.set(number);
            piece.above()
                    .select(row -> row.label().map(stays::test).orElse(true))
                    .each(row -> addComment(row.text(), withLabels));
            if (piece.labelled().filter(stays).isPresent()) {
                // Comments come before the line that a label shares with its instruction.
                if (!betweenDone.get(number)) {
                    piece.between().each(this::add);
                }
                betweenDone.set(number);
                endPending();
                pending = piece.lead();
            }
        });
    }

    private void addComment(String line, boolean evenIfBlank) {
        if (evenIfBlank
                || !line.isBlank()
                || (lines.notEmpty() && !lines.getLast().isBlank())) {
            add(line);
        }
    }

    private void add(String line) {
        endPending();
        lines.add(line);
    }

    private void endPending() {
        if (!pending.isEmpty()) {
            lines.add(pending.stripTrailing());
        }
        pending = "";
    }

    private Optional<Passage.Piece> piece(int number) {
        return Optional.ofNullable(passage.pieces().get(number));
    }
}
