/** The ways to start a run, and its settings. */
@NullMarked
package org.z80check.eclipse.ui;

import org.jspecify.annotations.NullMarked;
