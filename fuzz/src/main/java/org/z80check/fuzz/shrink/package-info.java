/** Internal: from failures to findings, each with the simplest case that shows it. */
@NullMarked
package org.z80check.fuzz.shrink;

import org.jspecify.annotations.NullMarked;
