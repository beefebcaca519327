/** The back end that evaluates expressions on thousands of cases at once, with one bit of each case in a word. */
@NullMarked
package org.z80check.emulator.lanes;

import org.jspecify.annotations.NullMarked;
