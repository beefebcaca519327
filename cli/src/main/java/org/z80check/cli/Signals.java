package org.z80check.cli;

import java.util.List;
import org.z80check.base.Stop;

/** Makes Ctrl-C a request to stop, so that reports are still written and the exit code is still the verdict's. */
final class Signals {
    private static final int INTERRUPTED = 130;

    private Signals() {}

    /** A second signal ends the process at once. */
    static void onInterrupt(Stop stop) {
        Runnable handler = () -> {
            if (stop.isDue()) {
                System.exit(INTERRUPTED);
            }
            stop.request();
        };
        // The JDK keeps sun.misc.Signal for this use, but javac refuses it under -Werror.
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handlerType = Class.forName("sun.misc.SignalHandler");
            Object proxy = java.lang.reflect.Proxy.newProxyInstance(
                    Signals.class.getClassLoader(), new Class<?>[] {handlerType}, (self, method, args) -> {
                        handler.run();
                        return null;
                    });
            for (String name : List.of("INT", "TERM")) {
                signal.getMethod("handle", signal, handlerType)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
            }
        } catch (ReflectiveOperationException e) {
            // On such a JVM, Ctrl-C ends the process at once. Stored cases are written atomically, so none is harmed.
        }
    }
}
