/** Internal: from a program's bytes to editable code, and what must stay as it is. */
@NullMarked
package org.z80check.optimizer.lift;

import org.jspecify.annotations.NullMarked;
