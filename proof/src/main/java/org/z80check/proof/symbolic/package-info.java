/** Internal: runs a trial on expressions in place of numbers. */
@NullMarked
package org.z80check.proof.symbolic;

import org.jspecify.annotations.NullMarked;
