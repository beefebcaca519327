/** Internal: which files a verdict depends on, and when they change. */
@NullMarked
package org.z80check.workflow.watch;

import org.jspecify.annotations.NullMarked;
