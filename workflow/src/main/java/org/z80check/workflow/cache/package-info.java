/** A project's proofs, kept so that nothing is proved twice. */
@NullMarked
package org.z80check.workflow.cache;

import org.jspecify.annotations.NullMarked;
