package org.z80check.workflow.job;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.collections.api.map.ImmutableMap;
import org.jspecify.annotations.Nullable;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.ReadOptions;
import org.z80check.toolchain.ProgramLoader;

/** Reads each program once, for all the routines of a run. Threads share one. */
public final class Programs {

    private record Request(Path file, ReadOptions reading, ImmutableMap<String, Long> constants) {}

    private final Map<Request, Lazy> read = new ConcurrentHashMap<>();

    /** A thread waits only for the program that it wants. */
    private static final class Lazy {
        private @Nullable Program program;

        synchronized Program get(Request request) {
            program = program != null
                    ? program
                    : ProgramLoader.load(request.file(), request.reading(), request.constants());
            return program;
        }
    }

    Program get(Path file, ReadOptions reading, ImmutableMap<String, Long> constants) {
        Request request = new Request(file, reading, constants);
        return read.computeIfAbsent(request, unused -> new Lazy()).get(request);
    }
}
