package dev.rubidium.benchmarks.chaos;

import dev.rubidium.OutcomeUnknownException;
import dev.rubidium.StoreException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** A part of the application that keeps making calls, on a thread of its own, and notes what they promise. */
interface Caller {
    /** Long enough for any fault of the database to be mended. */
    Duration PATIENCE = Duration.ofMinutes(3);

    /** Makes one round of calls, and rests. A call that was not acknowledged promises nothing. */
    void round(int number) throws InterruptedException, SQLException;

    default void callUntil(Instant end) throws InterruptedException {
        for (int number = 0; Instant.now().isBefore(end); number++) {
            try {
                round(number);
            } catch (StoreException | OutcomeUnknownException | SQLException databaseIsAway) {
                Thread.sleep(200);
            }
        }
    }

    /** Repeats a call, which must do no harm when repeated, until it is acknowledged. */
    static void insist(Runnable call) throws InterruptedException {
        Instant giveUp = Instant.now().plus(PATIENCE);
        while (true) {
            try {
                call.run();
                return;
            } catch (StoreException | OutcomeUnknownException databaseIsAway) {
                if (Instant.now().isAfter(giveUp)) {
                    throw new IllegalStateException("A call kept failing: " + databaseIsAway, databaseIsAway);
                }
                Thread.sleep(200);
            }
        }
    }
}
