/** Internal: reads the symbol files that toolchains write. */
@NullMarked
package org.z80check.toolchain.symbols;

import org.jspecify.annotations.NullMarked;
