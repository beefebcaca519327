/** Internal: what the HTML templates show. Templates read these records by reflection, and escape every string. */
@NullMarked
package org.z80check.reports.html;

import org.jspecify.annotations.NullMarked;
