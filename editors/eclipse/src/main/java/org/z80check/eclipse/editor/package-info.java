/** Colouring for contracts. */
@NullMarked
package org.z80check.eclipse.editor;

import org.jspecify.annotations.NullMarked;
