/** What the command's JSON says. Nothing here uses Eclipse. */
@NullMarked
package org.z80check.eclipse.report;

import org.jspecify.annotations.NullMarked;
