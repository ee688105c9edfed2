package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.StoreException;
import dev.rubidium.adapters.jdbc.json.NamesJson;
import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Mapping;
import dev.rubidium.adapters.jdbc.sql.SizeLimit;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.application.duty.TimeSource;
import dev.rubidium.application.store.JobStore.Roster;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One scheduler's part of the tables. It makes the readers and transactions that work on a connection. */
public final class Tables {
    private final SqlDialect dialect;
    private final int scheduler;
    private final @Nullable TimeSource clock;
    private final Batches batches;
    private final Mapping mapping;
    private volatile PauseMapper.Revision knownPauses = new PauseMapper.Revision(0, PausedGroups.NONE);

    /** With a clock in place of the database's, if one is given. */
    public Tables(SqlDialect dialect, SizeLimit sizeLimit, int scheduler, @Nullable TimeSource clock) {
        this.dialect = dialect;
        this.scheduler = scheduler;
        this.clock = clock == null && !dialect.hasClock() ? TimeSource.SYSTEM : clock;
        this.batches = new Batches(dialect, sizeLimit, scheduler);
        this.mapping = new Mapping(dialect, sizeLimit, scheduler)
                .reads(Limit.class, LimitRows::read)
                .reads(CalendarRows.Stored.class, new CalendarRows()::read)
                .reads(JobKey.class, KeyColumns::job)
                .reads(JobRef.class, JobRows::readRef)
                .reads(StoredJob.class, JobRows::read)
                .reads(TriggerKey.class, KeyColumns::trigger)
                .reads(StoredTrigger.class, new TriggerRows()::read)
                .reads(StoredRun.class, RunDecoder::read)
                .reads(RunId.class, HistoryRows::readId)
                .reads(Run.class, HistoryRows::read)
                .reads(RowReader.NextDue.class, Queues::readNextDue)
                .reads(Queues.Heads.class, Queues.Heads::read)
                .reads(Activity.class, ActivityMapper::read)
                .reads(ActivityMapper.Slot.class, row -> new ActivityMapper.Slot(row.time(), row.number()))
                .reads(MemberMapper.Sighting.class, MemberMapper::read)
                .reads(PauseMapper.Revision.class, PauseMapper::read)
                .with(QueryMapper.class, ActivityMapper.class, MemberMapper.class, PauseMapper.class);
    }

    /** The database's dialect. */
    public SqlDialect dialect() {
        return dialect;
    }

    /** The mappers on a connection. */
    public Mappers mappers(Connection connection) {
        return mapping.on(connection);
    }

    /** Reads on a connection. */
    public StoreReader reader(Connection connection) {
        return new TableReader(this, mappers(connection));
    }

    /** Begins one of the store's own transactions, on a connection at READ COMMITTED. */
    public StoreTransaction transaction(Connection connection, Duration lockWait) {
        Mappers mappers = mappers(connection);
        return dialect.takesTurns()
                ? TurnTakingTransaction.inTurn(this, mappers, lockWait)
                : new TableTransaction(this, mappers, mappers, QueueLocking.IN_QUERY);
    }

    /** Joins a caller's transaction, with a view of the latest data from outside it. */
    public StoreTransaction joining(Connection connection, SideReads side) {
        return dialect.takesTurns()
                ? TurnTakingTransaction.ofCaller(this, mappers(connection))
                : new CallerTransaction(this, mappers(connection), side);
    }

    /** The random token of the scheduler with this id in the connection's database, whatever the snapshot. */
    public Optional<Long> token(Connection connection) {
        return mappers(connection)
                .get(MemberMapper.class)
                .token(dialect.takesTurns() ? new Sql() : dialect.lock(LockMode.SHARE));
    }

    /** Checks a member in, on a connection with auto-commit. */
    public Roster checkIn(Connection connection, long member, Set<String> jobTypes, boolean standby) {
        MemberMapper mapper = mappers(connection).get(MemberMapper.class);
        mapper.checkIn(member, clock == null ? null : clock.now(), NamesJson.encodeJobTypes(jobTypes), standby);
        List<MemberMapper.Sighting> all = mapper.asSeenBy(member);
        return new Roster(
                time(all.isEmpty() ? mapper.now() : all.get(0).now()),
                all.stream().map(MemberMapper.Sighting::member).toList());
    }

    /** Raises a member's mark, on a connection with auto-commit. A driver may count an unchanged row as none. */
    public boolean markStarted(Connection connection, long member, long sequence) {
        MemberMapper mapper = mappers(connection).get(MemberMapper.class);
        return mapper.markStarted(member, sequence) > 0 || mapper.countMarked(member, sequence) > 0;
    }

    Batches batches() {
        return batches;
    }

    int scheduler() {
        return scheduler;
    }

    /** The store's time, given the server's. */
    Instant time(long serverMillis) {
        return time(Instant.ofEpochMilli(serverMillis));
    }

    Instant time(Instant onServer) {
        return clock == null ? onServer : clock.now();
    }

    PausedGroups pausedGroups(Mappers mappers, Sql lock) {
        PauseMapper.Revision known = knownPauses;
        PauseMapper.Revision stored = mappers.get(PauseMapper.class)
                .pauses(known.number(), lock)
                .orElseThrow(() -> new StoreException(
                        "The scheduler's row in rb_group_pauses is gone. Restart the scheduler to create it again",
                        null));
        if (stored.number() == known.number()) {
            return known.pauses();
        }
        knownPauses = stored;
        return stored.pauses();
    }
}
