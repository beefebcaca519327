/** Internal: finds a faster or smaller variant of a routine, and has it proved. */
@NullMarked
package org.z80check.optimizer;

import org.jspecify.annotations.NullMarked;
