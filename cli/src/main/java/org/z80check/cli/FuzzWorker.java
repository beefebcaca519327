package org.z80check.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.z80check.base.Stop;
import org.z80check.fuzz.jazzer.Worker;
import org.z80check.proof.Formulas;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** The main class of the JVMs that {@code z80check fuzz} starts. */
public final class FuzzWorker {
    @Mixin
    private RoutineOptions options = new RoutineOptions();

    private FuzzWorker() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        Worker.serve(
                args[0],
                words -> {
                    FuzzWorker worker = new FuzzWorker();
                    Converters.addTo(new CommandLine(worker))
                            .parseArgs(words.subList(1, words.size()).toArray(new String[0]));
                    return worker.options.job(Path.of(words.get(0))).bind().problem();
                },
                new Formulas(Stop.onRequest()));
    }
}
