/** Internal: from an instruction as written to its bytes. */
@NullMarked
package org.z80check.toolchain.instruction;

import org.jspecify.annotations.NullMarked;
