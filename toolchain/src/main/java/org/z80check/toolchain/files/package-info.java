/** Internal: finds the files that a user's files name. */
@NullMarked
package org.z80check.toolchain.files;

import org.jspecify.annotations.NullMarked;
