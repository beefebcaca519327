/** The view of results. */
@NullMarked
package org.z80check.eclipse.view;

import org.jspecify.annotations.NullMarked;
