/** Internal: the rules that need no contract, one to a file. */
@NullMarked
package org.z80check.kernel.rules;

import org.jspecify.annotations.NullMarked;
