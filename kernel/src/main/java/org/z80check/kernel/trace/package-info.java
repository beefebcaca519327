/** Internal: one case, instruction by instruction. */
@NullMarked
package org.z80check.kernel.trace;

import org.jspecify.annotations.NullMarked;
