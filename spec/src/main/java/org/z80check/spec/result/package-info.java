/** Internal: what a check found. */
@NullMarked
package org.z80check.spec.result;

import org.jspecify.annotations.NullMarked;
