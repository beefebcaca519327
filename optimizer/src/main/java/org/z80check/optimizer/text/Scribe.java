package org.z80check.optimizer.text;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.z80check.optimizer.code.Code;
import org.z80check.optimizer.code.Instruction;
import org.z80check.optimizer.code.Label;
import org.z80check.optimizer.code.Line;
import org.z80check.optimizer.code.Territory;

/** Writes the variants of one routine. */
public record Scribe(Territory territory, Optional<Passage> passage, Speller speller, Code original) {
    private static final String INDENT = "    ";

    /** See {@link Rewriter} for {@code renaming}. */
    public Rendition write(Code code, boolean renaming) {
        return passage.<Rendition>map(own -> new Rendition.Edit(
                        own.file(),
                        own.from(),
                        own.to(),
                        new Rewriter(territory, own, speller, original, code, renaming).write()))
                .orElseGet(() -> new Rendition.Paste(
                        listing(code), program -> new PatchedProgram(program, territory, speller.operands(), code)));
    }

    /** What the source calls other code. */
    public String nameOf(Label outside) {
        return territory.operandTexts(outside.origin()).getLast();
    }

    private ImmutableList<String> listing(Code code) {
        LabelNames names = new LabelNames(
                territory,
                speller.habits(),
                original,
                code,
                Optional.empty(),
                label -> label.origin() > 0 || code.indexOf(label) == 0);
        MutableList<String> lines = labelsAt(0);
        int tail = code.frozenTail();
        for (int i = 0; i < code.size(); i++) {
            Line line = code.get(i);
            if (i == tail) {
                lines.addAll(Collections.nCopies(territory.span().size() - code.bytes(), INDENT + "nop"));
            }
            if (line instanceof Label label) {
                names.fresh(label).ifPresent(name -> lines.add(name + ":"));
                if (i > 0 && i < tail && names.usesOldName(label)) {
                    lines.addAll(labelsAt(label.origin()));
                }
            } else if (line instanceof Instruction instruction) {
                lines.addAll(i >= tail && instruction.origin() > 0 ? labelsAt(instruction.origin()) : List.of());
                boolean isSame = instruction.target() == null
                        && instruction.origin() != Line.FRESH
                        && instruction.equals(original.instructions().get(instruction.origin()));
                lines.add(INDENT
                        + (isSame
                                ? speller.copy(territory.line(instruction.origin()))
                                : speller.spell(
                                        instruction,
                                        instruction.target() == null ? "" : names.target(i, instruction))));
            }
        }
        return lines.toImmutable();
    }

    private MutableList<String> labelsAt(int number) {
        return territory
                .labels()
                .toList()
                .select(label -> label.value() == territory.get(number).position())
                .collect(label -> label.name() + ":");
    }
}
