/** Internal: turns a user's source, or image and symbols, into a program. */
@NullMarked
package org.z80check.toolchain;

import org.jspecify.annotations.NullMarked;
