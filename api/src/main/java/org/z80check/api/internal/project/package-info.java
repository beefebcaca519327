/** Internal: project files, and the starter files that init writes. */
@NullMarked
package org.z80check.api.internal.project;

import org.jspecify.annotations.NullMarked;
