/** The public Java API, which starts at {@link org.z80check.api.Routine}. Later versions keep what is here working.
 * They may add methods to its interfaces, which are for calling and not for implementing. */
@NullMarked
package org.z80check.api;

import org.jspecify.annotations.NullMarked;
