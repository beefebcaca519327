package org.z80check.reports.words;

import org.z80check.kernel.problem.FindingKind;

/** What a kind of finding means, and what to do about it, for a reader who has not seen the manual. */
public record KindHelp(String meaning, String detail, String remedy) {
    public static KindHelp of(FindingKind kind) {
        return switch (kind) {
            case WRONG_RESULT ->
                new KindHelp(
                        "The routine gives a result that its contract does not expect.",
                        "An `expect` or `ensure` fails for the inputs shown.",
                        "Mend the routine, or rule the inputs out with `require` if they cannot occur.");
            case CLOBBERED_REGISTER ->
                new KindHelp(
                        "The routine changes a register or flag that it must preserve.",
                        "It differs on return, and is neither an output nor in `clobbers`.",
                        "Save and restore it, or add it to `clobbers` if no caller needs it.");
            case CLOBBERED_MEMORY ->
                new KindHelp(
                        "The routine changes memory that it must put back.",
                        "An input, a pointer, or the bits beside a bit-field differ on return.",
                        "Put the value back, or say in the contract that it may change.");
            case STRAY_WRITE ->
                new KindHelp(
                        "The routine writes memory that its contract does not give it.",
                        "The byte is outside its inputs, outputs, scratch and stack.",
                        "Check the address and the count, or declare the memory as `scratch`.");
            case BAD_RETURN ->
                new KindHelp(
                        "The routine returns with the wrong SP, or runs into memory that holds no program.",
                        "Its pushes and pops do not match, or a jump goes astray.",
                        "Balance the stack on this path. Give a `stub` for code that is not there.");
            case TIMEOUT ->
                new KindHelp(
                        "The routine halts, or does not return within the cycle budget.",
                        "A loop does not end for the inputs shown.",
                        "Check a count of zero and the loop's exit, or raise the `budget`.");
            case ILLEGAL_INSTRUCTION ->
                new KindHelp(
                        "The routine runs an opcode that the CPU does not define.",
                        "It has run into data, or was written for another CPU.",
                        "Check the jump that leads there, and the contract's `cpu`.");
            case STRAY_IO ->
                new KindHelp(
                        "The routine uses a port that its contract does not name.",
                        "No variable lives in that port, and no `allow ports` lists it.",
                        "Check the port's number, or add it to `allow ports`.");
            case OVER_BUDGET ->
                new KindHelp(
                        "The routine passes a stated limit on cycles, stack or size.",
                        "The limit is a `limit` in the contract, or a figure in a baseline.",
                        "Make the routine cheaper, or raise the limit or save the baseline again.");
        };
    }
}
