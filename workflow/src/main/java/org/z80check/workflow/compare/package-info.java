/** Compares variants with each other, and with saved costs. */
@NullMarked
package org.z80check.workflow.compare;

import org.jspecify.annotations.NullMarked;
