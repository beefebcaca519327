/** Internal: the contract language, from text to a lowered contract. */
@NullMarked
package org.z80check.spec.language;

import org.jspecify.annotations.NullMarked;
