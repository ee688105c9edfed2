package dev.rubidium.quartz.importer;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;

/** The class that the sample XML names. */
public final class SampleJob implements Job {
    @Override
    public void execute(JobExecutionContext context) {}
}
