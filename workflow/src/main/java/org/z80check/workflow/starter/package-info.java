/** Writes a first contract for a routine. */
@NullMarked
package org.z80check.workflow.starter;

import org.jspecify.annotations.NullMarked;
