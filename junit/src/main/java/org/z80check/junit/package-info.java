/** JUnit 5, jqwik and Jazzer support for a {@link org.z80check.api.Routine}. Later versions keep what is here working. */
@NullMarked
package org.z80check.junit;

import org.jspecify.annotations.NullMarked;
