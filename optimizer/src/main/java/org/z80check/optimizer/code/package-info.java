/** Internal: a routine as a list of lines with symbolic operands, which is what the search edits. */
@NullMarked
package org.z80check.optimizer.code;

import org.jspecify.annotations.NullMarked;
