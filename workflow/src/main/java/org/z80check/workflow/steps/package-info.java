/** The steps of a search. Each takes a problem and a tally, and knows nothing of contracts. */
@NullMarked
package org.z80check.workflow.steps;

import org.jspecify.annotations.NullMarked;
