/** Internal: one case, instruction by instruction. */
@NullMarked
package org.z80check.spec.trace;

import org.jspecify.annotations.NullMarked;
