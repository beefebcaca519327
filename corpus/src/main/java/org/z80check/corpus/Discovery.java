package org.z80check.corpus;

import org.eclipse.collections.api.list.ImmutableList;
import org.z80check.kernel.result.Finding;
import org.z80check.spec.binding.Binding;

/** Where a case was found, and what went wrong there. It is for people: replay works everything out afresh. */
public record Discovery(
        String routine,
        String cpu,
        ImmutableList<String> options,
        String kind,
        ImmutableList<String> boundaries,
        String summary) {

    public static Discovery of(String routine, Binding binding, Finding finding) {
        return new Discovery(
                routine,
                binding.program().cpu().label(),
                binding.contract().options().collect(option -> option.name() + "=" + option.value()),
                finding.rule().kind().label(),
                finding.boundaries(),
                finding.summary());
    }

    /** Such as {@code wrong-result on touching-edges}. */
    public String fault() {
        return kind + (boundaries.isEmpty() ? "" : " on " + boundaries.makeString(" and "));
    }
}
