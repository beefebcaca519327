/** What commands do with the archive. */
@NullMarked
package org.z80check.workflow.archive;

import org.jspecify.annotations.NullMarked;
