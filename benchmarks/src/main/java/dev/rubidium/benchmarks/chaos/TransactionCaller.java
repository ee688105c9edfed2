package dev.rubidium.benchmarks.chaos;

import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.Scheduler;
import dev.rubidium.domain.key.TriggerKey;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import javax.sql.DataSource;

/**
 * Adds a due trigger to a busy job inside its own transaction, keeps that open, and commits or rolls back.
 *
 * @param longest the longest that a transaction stays open
 */
record TransactionCaller(Scheduler client, Promises promises, Random random, DataSource database, Duration longest)
        implements Caller {
    private static final List<Kind> BUSY_JOBS =
            List.of(Kind.LIMITED, Kind.FLAKY_RECOVERABLE, Kind.NON_CONCURRENT, Kind.WITH_DATA);

    @Override
    public void round(int number) throws InterruptedException, SQLException {
        Evidence.Slot slot = new Evidence.Slot(
                new TriggerKey(UUID.randomUUID().toString(), "within"),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));
        boolean commits = number % 3 != 1;
        if (!commits) {
            promises.withdrawn().add(slot);
        }
        try (Connection connection = database.getConnection()) {
            connection.setAutoCommit(false);
            client.within(connection)
                    .scheduleJob(newTrigger()
                            .withIdentity(slot.trigger())
                            .forJob(BUSY_JOBS
                                    .get(random.nextInt(BUSY_JOBS.size()))
                                    .key(0))
                            .startAt(slot.plannedTime())
                            .build());
            // Most are short, so that enough of them end between two faults of the database.
            Thread.sleep((long) Math.pow((double) longest.toMillis(), Math.sqrt(random.nextDouble())));
            if (commits) {
                connection.commit();
                promises.owed().add(slot);
            } else {
                connection.rollback();
            }
        }
    }
}
