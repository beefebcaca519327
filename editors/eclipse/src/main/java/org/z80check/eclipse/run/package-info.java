/** Runs the bundled command on a workspace's files, and marks what it finds. */
@NullMarked
package org.z80check.eclipse.run;

import org.jspecify.annotations.NullMarked;
