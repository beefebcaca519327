/** Internal: the ways to come by candidates. */
@NullMarked
package org.z80check.optimizer.search;

import org.jspecify.annotations.NullMarked;
