/** Internal: source text, its statements and its expressions. */
@NullMarked
package org.z80check.toolchain.syntax;

import org.jspecify.annotations.NullMarked;
