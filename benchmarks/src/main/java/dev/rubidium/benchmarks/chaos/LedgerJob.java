package dev.rubidium.benchmarks.chaos;

import dev.rubidium.Job;
import dev.rubidium.JobExecutionContext;
import dev.rubidium.domain.occurrence.Origin;
import java.io.IOException;
import java.util.concurrent.ThreadLocalRandom;

/** The one job class: it behaves as its kind says, between two lines of the ledger. */
record LedgerJob(Ledger ledger) implements Job {
    private static final int HANG_MILLIS = 5000;

    @Override
    public void execute(JobExecutionContext context) throws Exception {
        Kind kind = Kind.of(context.jobKey());
        String follows = context.origin() instanceof Origin.FollowUp cause ? cause.occurrenceId() : Ledger.NONE;
        ledger.began(
                context.firingId(),
                context.jobKey(),
                context.occurrence(),
                follows,
                Payloads.checksum(context.mergedData()));
        boolean succeeded = false;
        try {
            Thread.sleep(kind == Kind.HANGING && context.attempt() == 1 ? HANG_MILLIS : kind.workMillis);
            if (kind.isFlaky() && ThreadLocalRandom.current().nextBoolean()) {
                throw new IOException("This job fails every other time");
            }
            if (kind == Kind.OVERSIZED) {
                // JSON takes six bytes for each of these characters.
                context.jobData().put(Payloads.KEY, "\u0001".repeat(Payloads.LONGEST));
            }
            succeeded = true;
        } finally {
            ledger.ended(context.firingId(), succeeded);
        }
    }
}
