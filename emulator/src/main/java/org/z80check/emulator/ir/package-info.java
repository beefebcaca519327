/** Internal: the one small IR that instructions, models and rules all lower to. */
@NullMarked
package org.z80check.emulator.ir;

import org.jspecify.annotations.NullMarked;
