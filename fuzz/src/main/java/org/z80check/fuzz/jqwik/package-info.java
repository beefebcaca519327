/** Internal: a problem's cases as a jqwik Arbitrary. Every use of jqwik's internal and experimental API is here. */
@NullMarked
package org.z80check.fuzz.jqwik;

import org.jspecify.annotations.NullMarked;
