/** Internal: from a failing case to a finding, and from edges to coverage. */
@NullMarked
package org.z80check.kernel.diagnosis;

import org.jspecify.annotations.NullMarked;
