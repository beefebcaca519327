/** Internal: reads a routine's source, and writes a variant in its style. */
@NullMarked
package org.z80check.optimizer.text;

import org.jspecify.annotations.NullMarked;
