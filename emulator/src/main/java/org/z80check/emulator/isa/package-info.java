/** Internal: instruction forms, decoding and disassembly, for both CPUs. */
@NullMarked
package org.z80check.emulator.isa;

import org.jspecify.annotations.NullMarked;
