/** Internal: results in each form that people and their tools read. */
@NullMarked
package org.z80check.reports;

import org.jspecify.annotations.NullMarked;
