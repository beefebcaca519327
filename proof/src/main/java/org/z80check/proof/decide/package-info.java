/** Internal: decides whether a condition can hold, by samples, by enumeration or by Z3. */
@NullMarked
package org.z80check.proof.decide;

import org.jspecify.annotations.NullMarked;
