/** Internal: reads built programs: raw binaries, Intel HEX and cartridges. */
@NullMarked
package org.z80check.toolchain.image;

import org.jspecify.annotations.NullMarked;
