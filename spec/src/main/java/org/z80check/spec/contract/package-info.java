/** Internal: a contract after its options are chosen and its expressions are lowered to IR. */
@NullMarked
package org.z80check.spec.contract;

import org.jspecify.annotations.NullMarked;
