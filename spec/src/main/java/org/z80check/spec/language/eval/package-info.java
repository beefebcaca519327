/** Internal: the meaning of a contract's expressions and types. */
@NullMarked
package org.z80check.spec.language.eval;

import org.jspecify.annotations.NullMarked;
