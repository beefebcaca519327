/** What each command does with one routine: the order of its steps, and its result. */
@NullMarked
package org.z80check.workflow;

import org.jspecify.annotations.NullMarked;
