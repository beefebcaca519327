/** Cases that are judged many at once, by the formula of the routine. */
@NullMarked
package org.z80check.fuzz.lanes;

import org.jspecify.annotations.NullMarked;
