/** Internal: a user's program, as the toolchain hands it over. */
@NullMarked
package org.z80check.emulator.program;

import org.jspecify.annotations.NullMarked;
