package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import java.sql.SQLException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The routes through the queues of due work, and through those behind blockers. */
final class Queues {
    private static final Columns<Blocker> BLOCKER =
            Columns.of("blocker", (blocker, row) -> row.add(Blockers.encode(blocker)));

    private final Tables tables;

    Queues(Tables tables) {
        this.tables = tables;
    }

    /** Which of a blocker's two queues hold anything. */
    record Heads(@Nullable Blocker blocker, boolean triggers, boolean runs) {
        static Heads read(Row row) throws SQLException {
            return new Heads(Blockers.decode(row.bytes()), row.timeOrNull() != null, row.timeOrNull() != null);
        }
    }

    static RowReader.NextDue readNextDue(Row row) throws SQLException {
        return new RowReader.NextDue(
                Instant.EPOCH.plus(row.number(), ChronoUnit.MICROS),
                row.timeOrNull(),
                row.timeOrNull(),
                row.timeOrNull());
    }

    /** The complement of the priority, which puts the highest first and cannot overflow. */
    static int rank(Queued queued) {
        return ~queued.priority();
    }

    /** The triggers behind a blocker or, given null, in the queue of due work. */
    Route triggers(@Nullable Blocker blocker) {
        return queue(Index.TRIGGER_QUEUE, blocker);
    }

    /** The same for runs, with the backfills last. */
    Route runs(@Nullable Blocker blocker) {
        return queue(Index.RUN_QUEUE, blocker);
    }

    Route dueTriggers(Set<String> jobTypes) {
        return triggers(null).where("job_type IN ?", jobTypes);
    }

    Route dueRuns(Set<String> jobTypes, boolean backfills) {
        return runs(null).where("backfill = ? AND job_type IN ?", backfills, jobTypes);
    }

    /** Looks at the queues of many blockers at once. That costs a small part of locking, and most of them are empty. */
    List<Heads> heads(Mappers mappers, Set<Blocker> blockers) {
        Sql trigger = behindEach(Index.TRIGGER_QUEUE);
        Sql run = behindEach(Index.RUN_QUEUE);
        List<Heads> heads = new ArrayList<>();
        tables.batches()
                .asTables(
                        BLOCKER,
                        blockers,
                        table -> heads.addAll(mappers.get(QueryMapper.class).heads(table, trigger, run)));
        return heads;
    }

    /** Everything that a trigger or run is queued behind. */
    Set<Blocker> blockers(Mappers mappers) {
        Set<Blocker> blockers = new HashSet<>();
        for (Index queue : List.of(Index.TRIGGER_QUEUE, Index.RUN_QUEUE)) {
            for (byte[] bytes : DistinctValues.read(tables, mappers, blocked(queue), "blocker")) {
                try {
                    blockers.add(Objects.requireNonNull(Blockers.decode(bytes)));
                } catch (IllegalArgumentException unreadable) {
                    // Its rows are read as having an error, and so wait for nothing.
                }
            }
        }
        return blockers;
    }

    private Sql behindEach(Index queue) {
        return blocked(queue).where("blocker = k0").head("queued_at");
    }

    private Route blocked(Index queue) {
        return Route.along(tables, queue).where("state = ?", RunRows.BLOCKED);
    }

    private Route queue(Index queue, @Nullable Blocker blocker) {
        return blocker == null
                ? Route.along(tables, queue).where("state = ? AND blocker = X''", RunRows.WAITING)
                : blocked(queue).where("blocker = ?", Blockers.encode(blocker));
    }
}
