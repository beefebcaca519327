/** Internal: cases, and running them. */
@NullMarked
package org.z80check.kernel.run;

import org.jspecify.annotations.NullMarked;
