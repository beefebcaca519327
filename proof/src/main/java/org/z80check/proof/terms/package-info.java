/** What every way of deciding a question needs to know of its terms, and what it may answer. */
@NullMarked
package org.z80check.proof.terms;

import org.jspecify.annotations.NullMarked;
