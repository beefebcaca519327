/** Internal: cases, and running them. */
@NullMarked
package org.z80check.spec.run;

import org.jspecify.annotations.NullMarked;
