package org.z80check.reports.words;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.result.Coverage;

/** How many of a routine's instructions, and of the two ways out of each conditional one, any case reached. */
public record Reached(int instructions, int allInstructions, int branches, int allBranches) {
    public static Reached of(Coverage coverage) {
        ImmutableList<Coverage.Instruction> conditional =
                coverage.instructions().select(Coverage.Instruction::conditional);
        return new Reached(
                coverage.instructions().count(Coverage.Instruction::reached),
                coverage.instructions().size(),
                conditional.count(Coverage.Instruction::taken) + conditional.count(Coverage.Instruction::notTaken),
                2 * conditional.size());
    }

    public String text() {
        return instructions + "/" + allInstructions + " instructions"
                + (allBranches == 0 ? "" : ", " + branches + "/" + allBranches + " branches");
    }
}
