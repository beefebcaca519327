/** Internal: the workflows that the command line and the public API share. It may change in any release. */
@NullMarked
package org.z80check.api.internal;

import org.jspecify.annotations.NullMarked;
