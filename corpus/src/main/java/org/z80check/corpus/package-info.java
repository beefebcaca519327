/** Internal: the archive of counterexamples, and the format of its files. */
@NullMarked
package org.z80check.corpus;

import org.jspecify.annotations.NullMarked;
