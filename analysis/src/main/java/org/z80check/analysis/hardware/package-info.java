/** Runs a routine that has no contract among the kernel's devices. */
@NullMarked
package org.z80check.analysis.hardware;

import org.jspecify.annotations.NullMarked;
