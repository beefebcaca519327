package org.z80check.eclipse.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.ui.console.ConsolePlugin;
import org.eclipse.ui.console.IConsole;
import org.eclipse.ui.console.IConsoleManager;
import org.eclipse.ui.console.MessageConsole;
import org.eclipse.ui.console.MessageConsoleStream;

/** Passes a run's text to the Console view, and keeps the start of it to explain a run that wrote no report. */
final class Log implements AutoCloseable {
    private static final String NAME = "z80check";
    private static final int LINES_KEPT = 5;
    private static final int MOST_CHARACTERS = 500_000;

    private final MessageConsoleStream stream = console().newMessageStream();
    private final List<String> first = new ArrayList<>();

    Log(String heading) {
        stream.println("> " + heading);
    }

    synchronized void add(String line) {
        if (!stream.isClosed()) {
            stream.println(line);
        }
        if (first.size() < LINES_KEPT) {
            first.add(line.strip());
        }
    }

    synchronized String start() {
        return String.join("\n", first);
    }

    @Override
    public synchronized void close() throws IOException {
        add("");
        stream.close();
    }

    private static synchronized MessageConsole console() {
        IConsoleManager manager = ConsolePlugin.getDefault().getConsoleManager();
        for (IConsole each : manager.getConsoles()) {
            if (each instanceof MessageConsole console && NAME.equals(console.getName())) {
                return console;
            }
        }
        MessageConsole console = new MessageConsole(NAME, null, null, UTF_8.name(), true);
        console.setWaterMarks(MOST_CHARACTERS / 2, MOST_CHARACTERS);
        manager.addConsoles(new IConsole[] {console});
        return console;
    }
}
