/** Internal: errors, locations, text, files, JSON and threads. */
@NullMarked
package org.z80check.base;

import org.jspecify.annotations.NullMarked;
