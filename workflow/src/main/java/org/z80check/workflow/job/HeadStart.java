package org.z80check.workflow.job;

import org.z80check.base.Threads;
import org.z80check.toolchain.ProgramLoader;

/** Loads the assembler and its tables on another core, while a command is still reading its flags and its project. */
public final class HeadStart {

    private HeadStart() {}

    public static void take() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Threads.POOL.execute(ProgramLoader::warmUp);
        }
    }
}
