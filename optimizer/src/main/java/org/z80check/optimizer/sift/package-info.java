/** Internal: runs candidates on examples, to find the few that are worth a proof. */
@NullMarked
package org.z80check.optimizer.sift;

import org.jspecify.annotations.NullMarked;
