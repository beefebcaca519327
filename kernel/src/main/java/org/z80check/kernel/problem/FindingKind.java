package org.z80check.kernel.problem;

import java.util.Locale;

/** The kinds of finding. */
public enum FindingKind {
    WRONG_RESULT(
            "The routine gives a result that its contract does not expect.",
            "An `expect` or `ensure` fails for the inputs shown.",
            "Mend the routine, or rule the inputs out with `require` if they cannot occur."),
    CLOBBERED_REGISTER(
            "The routine changes a register or flag that it must preserve.",
            "It differs on return, and is neither an output nor in `clobbers`.",
            "Save and restore it, or add it to `clobbers` if no caller needs it."),
    CLOBBERED_MEMORY(
            "The routine changes memory that it must put back.",
            "An input, a pointer, or the bits beside a bit-field differ on return.",
            "Put the value back, or say in the contract that it may change."),
    STRAY_WRITE(
            "The routine writes memory that its contract does not give it.",
            "The byte is outside its inputs, outputs, scratch and stack.",
            "Check the address and the count, or declare the memory as `scratch`."),
    BAD_RETURN(
            "The routine returns with the wrong SP, or runs into memory that holds no program.",
            "Its pushes and pops do not match, or a jump goes astray.",
            "Balance the stack on this path. Give a `stub` for code that is not there."),
    TIMEOUT(
            "The routine halts, or does not return within the cycle budget.",
            "A loop does not end for the inputs shown.",
            "Check a count of zero and the loop's exit, or raise the `budget`."),
    ILLEGAL_INSTRUCTION(
            "The routine runs an opcode that the CPU does not define.",
            "It has run into data, or was written for another CPU.",
            "Check the jump that leads there, and the contract's `cpu`."),
    STRAY_IO(
            "The routine uses a port that its contract does not name.",
            "No variable lives in that port, and no `allow ports` lists it.",
            "Check the port's number, or add it to `allow ports`."),
    OVER_BUDGET(
            "The routine passes a stated limit on cycles, stack or size.",
            "The limit is a `limit` in the contract, or a figure in a baseline.",
            "Make the routine cheaper, or raise the limit or save the baseline again."),
    WRONG_CALL(
            "The routine calls a stub with something that the stub does not expect.",
            "An `expect` of the stub fails at the call shown.",
            "Set the registers up before the call, or mend the stub's `expect`."),
    INTERRUPTED_ACCESS(
            "An interrupt can come between two accesses to a port that must be atomic.",
            "A handler that uses the port there spoils what the routine has begun.",
            "Put `di` before the first access and `ei` after the last."),
    BLOCKED_ACCESS(
            "The routine touches video memory while the Game Boy's screen is using it.",
            "A write is then lost, and a read gives garbage.",
            "Wait for rSTAT just before the access, or call the routine in the vertical blank.");

    /** What a kind means, and what to do about it, for a reader who has not seen the manual. */
    public record Help(String meaning, String detail, String remedy) {}

    @SuppressWarnings("ImmutableEnumChecker") // It holds only strings.
    private final Help help;

    FindingKind(String meaning, String detail, String remedy) {
        help = new Help(meaning, detail, remedy);
    }

    public Help help() {
        return help;
    }

    /** Whether its findings are grouped by instruction, so that there can be any number of them. */
    public boolean isStray() {
        return this == STRAY_WRITE || this == STRAY_IO;
    }

    /** Its name in reports, such as {@code wrong-result}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
