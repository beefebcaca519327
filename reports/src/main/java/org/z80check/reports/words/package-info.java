/** Internal: the plain phrases that every kind of report shares. */
@NullMarked
package org.z80check.reports.words;

import org.jspecify.annotations.NullMarked;
