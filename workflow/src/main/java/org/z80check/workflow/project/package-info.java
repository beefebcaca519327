/** Project files, and the routines that an argument picks out. */
@NullMarked
package org.z80check.workflow.project;

import org.jspecify.annotations.NullMarked;
