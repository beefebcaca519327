/** Internal: assembled sections, and how they become an image once addresses are known. */
@NullMarked
package org.z80check.toolchain.link;

import org.jspecify.annotations.NullMarked;
