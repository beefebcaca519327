package org.z80check.spec.result;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ImmutableList;

/** Whole sentences for a report. {@code warnings} tell of what the user may think was checked, and was not. */
public record Remarks(ImmutableList<String> notes, ImmutableList<String> warnings) {
    public static final Remarks NONE = new Remarks(Lists.immutable.empty(), Lists.immutable.empty());

    public Remarks noting(String note) {
        return new Remarks(notes.newWith(note), warnings);
    }

    public Remarks warning(String warning) {
        return new Remarks(notes, warnings.newWith(warning));
    }

    public Remarks and(Remarks later) {
        return new Remarks(notes.newWithAll(later.notes).distinct(), warnings.newWithAll(later.warnings));
    }

    public ImmutableList<String> all() {
        return notes.newWithAll(warnings);
    }
}
