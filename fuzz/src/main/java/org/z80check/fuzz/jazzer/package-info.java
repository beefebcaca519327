/** Internal: coverage-guided fuzzing on Jazzer, steered by the emulated routine and not by the emulator. */
@NullMarked
package org.z80check.fuzz.jazzer;

import org.jspecify.annotations.NullMarked;
