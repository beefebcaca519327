/** Shows that a routine's steps work out a product, a quotient, a root or a sum. */
@NullMarked
package org.z80check.proof.arithmetic;

import org.jspecify.annotations.NullMarked;
