package org.z80check.corpus;

import java.nio.file.Path;

/** A stored case and its file. */
public record Entry(Path file, StoredCase stored) {}
