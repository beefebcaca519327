package org.z80check.kernel.run;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.problem.RuleId;

/** What a case did. {@code broken} is empty if it kept every rule. */
public record Outcome(ImmutableList<RuleId> broken, long boundaries) {}
