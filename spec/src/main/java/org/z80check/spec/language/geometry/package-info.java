/** Internal: plane geometry in exact integers. */
@NullMarked
package org.z80check.spec.language.geometry;

import org.jspecify.annotations.NullMarked;
