/** Makes one routine the model of another. */
@NullMarked
package org.z80check.spec.compare;

import org.jspecify.annotations.NullMarked;
