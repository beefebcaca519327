/** Internal: carries out a source's statements, in one pass. */
@NullMarked
package org.z80check.toolchain.assembler;

import org.jspecify.annotations.NullMarked;
