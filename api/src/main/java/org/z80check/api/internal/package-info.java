/** Internal: what stands behind the public interfaces. It may change in any release. */
@NullMarked
package org.z80check.api.internal;

import org.jspecify.annotations.NullMarked;
