/** Internal: the compiler from IR to JVM bytecode. */
@NullMarked
package org.z80check.emulator.compile;

import org.jspecify.annotations.NullMarked;
