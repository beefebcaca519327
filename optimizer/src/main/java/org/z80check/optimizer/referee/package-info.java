/** Internal: what a variant is held to: a contract, or else the original. */
@NullMarked
package org.z80check.optimizer.referee;

import org.jspecify.annotations.NullMarked;
