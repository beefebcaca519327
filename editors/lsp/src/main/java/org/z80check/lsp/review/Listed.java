package org.z80check.lsp.review;

import java.nio.file.Path;
import org.z80check.base.Location;
import org.z80check.workflow.job.Job;

/** A routine as a project file lists it, at a {@code line}. Its job has no unsaved text. */
public record Listed(Job job, Location line, Path corpus) {
    /** It tells the routines of all projects apart. */
    public String key() {
        return line.file() + "\n" + job.name();
    }
}
