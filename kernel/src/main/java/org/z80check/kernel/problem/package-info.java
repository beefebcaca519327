/** Internal: what is to be checked, whoever has posed it. */
@NullMarked
package org.z80check.kernel.problem;

import org.jspecify.annotations.NullMarked;
