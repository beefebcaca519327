/** Internal: proves that no case breaks a rule, or finds one that does. */
@NullMarked
package org.z80check.proof;

import org.jspecify.annotations.NullMarked;
