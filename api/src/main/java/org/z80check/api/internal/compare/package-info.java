/** Internal: comparing variants with one another and with a baseline. */
@NullMarked
package org.z80check.api.internal.compare;

import org.jspecify.annotations.NullMarked;
