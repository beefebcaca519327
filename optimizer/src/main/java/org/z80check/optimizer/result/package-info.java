/** Internal: what a run of the optimiser came to. */
@NullMarked
package org.z80check.optimizer.result;

import org.jspecify.annotations.NullMarked;
