package org.z80check.lsp.review;

import java.nio.file.Path;
import java.util.Optional;
import org.z80check.emulator.program.Program;
import org.z80check.emulator.program.SourceFile;
import org.z80check.lsp.text.Buffer;
import org.z80check.spec.language.ContractRequest;
import org.z80check.workflow.job.Job;

/**
 * A whole program. Its job has no unsaved text.
 *
 * @param project the file that lists it. Without one it may be a fragment, or for another CPU, so its faults are not shown
 */
public record Source(Job job, Optional<Path> project, Program program) {
    /** For the routine at a label, with no contract. A contract may have been what told the CPU. */
    public Job jobAt(String label) {
        return Job.of(job.file(), ContractRequest.of(Job.DEFAULT_CONTRACT).withEntry(label))
                .with(job.reading().withCpu(Optional.of(program.cpu())));
    }

    /** The text that it has of an open file. */
    public Optional<SourceFile> textOf(Buffer buffer) {
        return program.sources().detectOptional(file -> buffer.isNamed(file.name()));
    }

    /** Programs are kept for as long as their files are unchanged, and comparing two would take long. */
    @SuppressWarnings("ReferenceEquality")
    static boolean isSame(Program one, Program other) {
        return one == other;
    }
}
