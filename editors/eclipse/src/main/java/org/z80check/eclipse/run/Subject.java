package org.z80check.eclipse.run;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.jobs.ISchedulingRule;

/** What runs that replace each other have in common. As a rule, it keeps them in order without locking the file against its editor. */
record Subject(Topic topic, IFile file) implements ISchedulingRule {
    @Override
    public boolean contains(ISchedulingRule other) {
        return equals(other);
    }

    @Override
    public boolean isConflicting(ISchedulingRule other) {
        return equals(other);
    }
}
