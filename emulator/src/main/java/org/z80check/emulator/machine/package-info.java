/** Internal: memory, machine state, and the interpreter. */
@NullMarked
package org.z80check.emulator.machine;

import org.jspecify.annotations.NullMarked;
