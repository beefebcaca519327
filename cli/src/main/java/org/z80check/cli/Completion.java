package org.z80check.cli;

import picocli.AutoComplete;

/** Prints the completion script for bash and zsh. The build runs it, so the script always fits the flags. */
public final class Completion {
    private Completion() {}

    public static void main(String[] args) {
        Console console = Console.system();
        console.print(AutoComplete.bash("z80check", Main.commandLine(console)));
    }
}
