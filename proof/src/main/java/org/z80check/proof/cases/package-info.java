/** Takes a large question apart: by the values of a few inputs, by its alternatives, and by its comparisons. */
@NullMarked
package org.z80check.proof.cases;

import org.jspecify.annotations.NullMarked;
