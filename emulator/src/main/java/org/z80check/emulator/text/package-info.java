/** Internal: users' text files, places in them, and errors about them. */
@NullMarked
package org.z80check.emulator.text;

import org.jspecify.annotations.NullMarked;
