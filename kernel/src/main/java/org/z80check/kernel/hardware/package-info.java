/** Internal: interrupts, ports, banks and the screen, and the rules on them. */
@NullMarked
package org.z80check.kernel.hardware;

import org.jspecify.annotations.NullMarked;
