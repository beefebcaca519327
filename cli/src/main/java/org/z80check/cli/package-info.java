/** Internal: the z80check command. */
@NullMarked
package org.z80check.cli;

import org.jspecify.annotations.NullMarked;
