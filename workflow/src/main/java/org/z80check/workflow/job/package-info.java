/** What the user asks for: a routine, its contract, and how hard to look. */
@NullMarked
package org.z80check.workflow.job;

import org.jspecify.annotations.NullMarked;
