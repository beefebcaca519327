package org.z80check.eclipse.workbench.driver;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.ui.IStartup;

/** Runs inside Eclipse: plays the scenarios, writes down how they went, and closes the workbench. */
public final class Driver implements IStartup {
    @Override
    public void earlyStartup() {
        new Thread(Driver::play, "driver").start();
    }

    private static void play() {
        StringWriter outcome = new StringWriter();
        User user = new User();
        try {
            new Scenarios(user).playAll();
            outcome.write("passed");
        } catch (Exception | AssertionError | LinkageError e) {
            e.printStackTrace(new PrintWriter(outcome, true));
            user.screenshot("failure");
        }
        try {
            Files.writeString(Path.of(System.getProperty("driver.outcome")), outcome.toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            user.quit();
        }
    }
}
