/** Internal: what sets one assembler's language apart from another's, as data. */
@NullMarked
package org.z80check.toolchain.dialect;

import org.jspecify.annotations.NullMarked;
