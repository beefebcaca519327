package org.z80check.spec.run;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.spec.binding.RuleId;

/** What a case did. {@code broken} is empty if it kept the contract. */
public record Outcome(ImmutableList<RuleId> broken, long boundaries) {}
