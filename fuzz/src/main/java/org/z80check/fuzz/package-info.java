/** Internal: the engines that choose cases. */
@NullMarked
package org.z80check.fuzz;

import org.jspecify.annotations.NullMarked;
