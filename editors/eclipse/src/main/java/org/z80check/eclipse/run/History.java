package org.z80check.eclipse.run;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.core.runtime.ListenerList;

/** The latest run of each file on each topic, for as long as Eclipse is open. */
public final class History {
    public static final History INSTANCE = new History();

    private final Map<Subject, Run> latest = new LinkedHashMap<>();
    private final ListenerList<Consumer<Run>> listeners = new ListenerList<>();

    private History() {}

    public synchronized List<Run> runs() {
        latest.keySet().removeIf(subject -> !subject.file().exists());
        return List.copyOf(latest.values());
    }

    /** The listener is called on the job's thread. Running the result removes it. */
    public Runnable listen(Consumer<Run> listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    void add(Run run) {
        synchronized (this) {
            latest.put(new Subject(run.mode().topic(), run.target().file()), run);
        }
        listeners.forEach(listener -> listener.accept(run));
    }
}
