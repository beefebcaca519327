package org.z80check.kernel.result;

import java.time.Duration;
import java.util.Optional;

/** A long run so far. */
public record Progress(
        String name, String phase, long cases, Duration elapsed, int findings, Optional<Coverage> coverage) {}
