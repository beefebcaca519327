/** Internal: findings, costs, coverage and verdicts. */
@NullMarked
package org.z80check.kernel.result;

import org.jspecify.annotations.NullMarked;
