/** Internal: what stands behind the public interfaces. */
@NullMarked
package org.z80check.api.internal.facade;

import org.jspecify.annotations.NullMarked;
