package org.z80check.workflow;

import org.z80check.spec.binding.Binding;
import org.z80check.spec.result.Result;
import org.z80check.workflow.job.Job;
import org.z80check.workflow.job.Settings;

/** What a command does with one routine. */
public interface Workflow {
    Result run(Job job, Binding binding, Settings settings);
}
