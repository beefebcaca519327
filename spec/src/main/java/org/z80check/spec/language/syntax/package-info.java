/** Internal: the contract language's grammar, from text to statements. */
@NullMarked
package org.z80check.spec.language.syntax;

import org.jspecify.annotations.NullMarked;
