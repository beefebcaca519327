package org.z80check.cli;

import org.z80check.api.internal.Replay;
import org.z80check.api.internal.Search;
import org.z80check.api.internal.Settings;
import org.z80check.base.InputException;
import org.z80check.base.Location;
import org.z80check.spec.result.Result;
import picocli.CommandLine.Command;

@Command(name = "replay", description = "Runs the stored counterexamples, and nothing else.")
final class ReplayCommand extends RunCommand {
    ReplayCommand(Console console) {
        super(console);
    }

    @Override
    void checkFlags(Selection selection, Settings settings) {
        if (settings.engine().isPresent()) {
            throw new InputException(
                    Location.of("--engine"), "`replay` runs stored cases alone", "Use `z80check check --engine`.");
        }
    }

    @Override
    Result run(Search search) {
        return Replay.all(search);
    }
}
