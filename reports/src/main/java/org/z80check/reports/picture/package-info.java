/** Internal: the geometry of a case's figures, and pictures of them. */
@NullMarked
package org.z80check.reports.picture;

import org.jspecify.annotations.NullMarked;
