/** Internal: a contract bound to a program, in each of the layouts to try. */
@NullMarked
package org.z80check.spec.binding;

import org.jspecify.annotations.NullMarked;
