package dev.rubidium.adapters.jdbc;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.adapters.jdbc.Sandbox.JOB;
import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.TriggerQuery;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/** What the servers read of large tables, which depends on their optimizers. */
class QueryPlanTest {
    private static final int ROWS = 12_000;
    private static final Blocker LIMIT = new Blocker.ByLimit(new LimitKey.Named("tenant"));
    private static final Instant END = START.plusSeconds(ROWS);
    private static final TriggerKey BUSY_KEY = TriggerKey.triggerKey("busy");
    private static final TriggerKey RARE_KEY = TriggerKey.triggerKey("rare");
    private static final JobKey RARE_JOB = JobKey.jobKey("rare", "rare");

    @OnEveryServer
    void noQueryReadsMuchMoreThanItReturns(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            // Rows that the engine filters by itself would not be counted.
            String counted = "&sessionVariables=optimizer_switch='index_condition_pushdown=off'";
            JobStore store = box.open(JdbcStore.url(box.url + counted), SETTINGS);
            fill(store);
            Connection meter = box.connect();
            SoftAssertions softly = new SoftAssertions();
            BiConsumer<String, Supplier<Collection<?>>> check = (name, query) -> {
                long before = rowsRead(meter);
                softly.assertThat(query.get()).as(name).isNotEmpty();
                softly.assertThat(rowsRead(meter) - before).as(name).isLessThan(ROWS / 4);
            };
            reads().forEach((name, query) -> check.accept(name, () -> store.read(query)));
            locks().forEach((name, query) -> check.accept(name, () -> store.transact(query)));
            softly.assertAll();
        }
    }

    private static Map<String, Function<StoreTransaction, Collection<?>>> locks() {
        Set<TriggerKey> keys = Set.of(new TriggerKey("t22000", "g2"), new TriggerKey("t10000", "g0"));
        Set<JobKey> jobs = Set.of(JobKey.jobKey("j10001"), JobKey.jobKey("j21000"));
        Blocker idle = new Blocker.ByLimit(new LimitKey.OfJob(JOB));
        Map<String, Function<StoreTransaction, Collection<?>>> queries = new LinkedHashMap<>();
        queries.put("due", tx -> tx.lockDueTriggers(TYPES, null, END, 20));
        queries.put("due from", tx -> tx.lockDueTriggers(TYPES, END.minusSeconds(100), END, 20));
        queries.put("due runs", tx -> tx.lockDueRuns(TYPES, false, null, END, 20));
        queries.put("due backfills", tx -> tx.lockDueRuns(TYPES, true, END.minusSeconds(100), END, 20));
        queries.put("blocked", tx -> tx.lockBlocked(Map.of(LIMIT, 20, idle, 1)));
        queries.put(
                "triggers", tx -> tx.lockTriggers(keys, LockMode.WAIT).rows().keySet());
        queries.put("jobs", tx -> tx.lockJobs(jobs, LockMode.TRY).rows().keySet());
        queries.put(
                "runs",
                tx -> tx.lockRuns(Set.of(owed(5).id(), owed(ROWS).id()), LockMode.TRY)
                        .rows()
                        .keySet());
        queries.put("pruning", tx -> List.of(tx.deleteEntriesThrough(entry(ROWS).id(), 20)));
        return queries;
    }

    private static Map<String, Function<StoreReader, Collection<?>>> reads() {
        Map<String, Function<StoreReader, Collection<?>>> queries = new LinkedHashMap<>();
        queries.put("next due", reader -> List.of(reader.nextDue(TYPES)));
        queries.put("upcoming", reader -> reader.upcoming(Set.of("g1"), Set.of(), Set.of(RARE_JOB), 20));
        queries.put("misfired", reader -> reader.misfired(TYPES, START.plusSeconds(100), Duration.ofSeconds(60), 1000));
        queries.put("blockers", StoreReader::blockers);
        queries.put("heads", reader -> reader.heads(LIMIT, 1));
        queries.put("groups", StoreReader::triggerGroups);
        queries.put("job groups", StoreReader::jobGroups);
        queries.put("job types", StoreReader::jobTypes);
        queries.put("jobs by name", reader -> reader.findJobs(JobQuery.all().nameStartsWith("j2199"), 20));
        queries.put("late jobs", reader -> reader.findJobs(JobQuery.all().after(JobKey.jobKey("j21000")), 20));
        queries.put("paused jobs", reader -> reader.pausedJobs(null, 20));
        queries.put("jobs in use", reader -> reader.jobsInUse(Set.of(JOB, RARE_JOB, JobKey.jobKey("j10001"))));
        queries.put(
                "first runs",
                reader -> reader.firstRuns(Set.of(BUSY_KEY, RARE_KEY)).keySet());
        queries.put("claimed", reader -> reader.claimed(new ClaimSelection.OfMember(1)));
        triggerQueries()
                .forEach(query -> queries.put(
                        query.toString(), reader -> reader.findTriggers(new TriggerSelection.All(), query, 20)));
        for (TriggerSelection selection : triggerSelections()) {
            queries.put(selection + " first", reader -> reader.triggerKeys(selection, null, 20));
            queries.put(
                    selection + " late", reader -> reader.triggerKeys(selection, new TriggerKey("t21000", "g1"), 20));
        }
        for (RunSelection selection : runSelections()) {
            queries.put(selection + " first run", reader -> reader.runIds(selection, null, 20));
            queries.put(
                    selection + " late run",
                    reader -> reader.runIds(selection, owed(ROWS - 500).id(), 20));
        }
        HistoryQuery all = HistoryQuery.all();
        for (HistoryQuery query : List.of(
                all,
                all.ofJob(JOB),
                all.ofJob(RARE_JOB),
                all.ofTrigger(BUSY_KEY),
                all.ofTrigger(RARE_KEY),
                all.ofJob(JOB).ofOccurrence(owed(1).id()))) {
            queries.put(query + " newest", reader -> reader.history(Outcome.SUCCEEDED, query, null, 20));
            queries.put(
                    query + " old",
                    reader -> reader.history(Outcome.SUCCEEDED, query, entry(50).id(), 20));
        }
        return queries;
    }

    private static Stream<TriggerQuery> triggerQueries() {
        TriggerQuery all = TriggerQuery.all();
        return Stream.concat(
                Stream.of(
                        all,
                        all.after(new TriggerKey("t21000", "g1")),
                        all.nameStartsWith("t2199"),
                        all.nameStartsWith("t"),
                        all.inGroups(GroupMatcher.groupEndsWith("2")),
                        all.ofJob(JOB).after(new TriggerKey("t21000", "g1")),
                        all.ofJob(RARE_JOB),
                        all.ofJob(RARE_JOB).inState(TriggerState.ERROR)),
                Stream.of(TriggerState.WAITING, TriggerState.BLOCKED, TriggerState.PAUSED, TriggerState.ERROR)
                        .map(state -> all.inState(state).after(new TriggerKey("t21000", "g0"))));
    }

    private static List<TriggerSelection> triggerSelections() {
        return List.of(
                new TriggerSelection.All(),
                new TriggerSelection.InGroups(Set.of("g2", "none")),
                new TriggerSelection.InJobGroups(Set.of(JOB.group())),
                new TriggerSelection.InJobGroups(Set.of(RARE_JOB.group())),
                new TriggerSelection.OfJobs(Set.of(JOB)),
                new TriggerSelection.OfJobs(Set.of(RARE_JOB)),
                new TriggerSelection.OfJobs(Set.of(JOB, RARE_JOB)),
                new TriggerSelection.OfJobs(Set.of(RARE_JOB, JobKey.jobKey("none"))),
                new TriggerSelection.WithOwnPause());
    }

    private static List<RunSelection> runSelections() {
        return List.of(
                new RunSelection.All(),
                new RunSelection.OfJobs(Set.of(JOB)),
                new RunSelection.OfJobs(Set.of(RARE_JOB)),
                new RunSelection.OfJobs(Set.of(JOB, RARE_JOB)),
                new RunSelection.OfJobs(Set.of(RARE_JOB, JobKey.jobKey("none"))),
                new RunSelection.OfTriggers(Set.of(BUSY_KEY), true),
                new RunSelection.OfTriggers(Set.of(RARE_KEY), false),
                new RunSelection.OfTriggers(Set.of(BUSY_KEY, RARE_KEY), false),
                new RunSelection.OfTriggers(Set.of(RARE_KEY, TriggerKey.triggerKey("none")), true),
                new RunSelection.InError());
    }

    /**
     * A third of the triggers each wait, queue and are paused, in three groups. Half of the runs are backfills, and half
     * of each kind queue. The last row of each table is the odd one out.
     */
    private static void fill(JobStore store) {
        write(store, changes -> {
            for (int i = 0; i <= ROWS; i++) {
                StoredTrigger trigger = row(newTrigger()
                        .withIdentity("t" + (10_000 + i), i == ROWS ? "g2" : "g" + i / 3 % 3)
                        .forJob(i == ROWS ? RARE_JOB : JOB)
                        .startAt(START.plusSeconds(i))
                        .build());
                TriggerStatus status = trigger.status();
                List<TriggerStatus> states = List.of(status, status.blockedBy(LIMIT), status.paused("test"));
                changes.triggers().insert(trigger.with(i == ROWS ? status.failed("test") : states.get(i % 3)));
                changes.jobs().insert(StoredJob.of(job("j" + (10_000 + i)), i).withPause(i == ROWS ? "test" : null));
                RunState waiting = new RunState.Waiting(i % 4 < 2 ? null : LIMIT, null, null);
                StoredRun run = owed(i, i % 2 == 0 ? new Origin.Manual() : new Origin.Backfill());
                changes.runs()
                        .insert(run.with(
                                i == ROWS
                                        ? new RunState.Waiting(null, null, "test")
                                        : i < 9 ? claim(i, i < 5) : waiting));
                changes.history().add(entry(i));
            }
        });
    }

    static StoredRun owed(int number) {
        return owed(number, new Origin.Manual());
    }

    private static StoredRun owed(int number, Origin origin) {
        JobRef job = new JobRef(number == ROWS ? RARE_JOB : JOB, Sandbox.TYPE, 1);
        Occurrence occurrence = occurrence(number, number == ROWS ? RARE_KEY : BUSY_KEY);
        return StoredRun.owed(job, occurrence, RunInput.of(origin, JobDataMap.empty()), null, occurrence.plannedTime());
    }

    static RunState claim(int sequence, boolean first) {
        return new RunState.Claimed(
                new FiringId(1, sequence), START, first, false, false, true, null, RunState.Stop.NONE, false);
    }

    /** The oldest entry is the odd one out. */
    private static Run entry(int number) {
        Occurrence occurrence = occurrence(number, number == 0 ? RARE_KEY : BUSY_KEY);
        Instant time = occurrence.plannedTime();
        RunId id = new RunId(Outcome.SUCCEEDED, time, new FiringId(1, number));
        return new Run(id, number == 0 ? RARE_JOB : JOB, occurrence, time, time, "node", null, 0, null, null);
    }

    private static Occurrence occurrence(int number, TriggerKey key) {
        return Occurrence.of(key, 1, START.plusSeconds(number), Occurrence.Cause.SCHEDULE);
    }

    /** The steps that the whole server has taken through indexes. */
    private static long rowsRead(Connection meter) {
        long total = 0;
        try (Statement statement = meter.createStatement();
                ResultSet rows = statement.executeQuery("SHOW GLOBAL STATUS WHERE Variable_name IN"
                        + " ('Handler_read_next', 'Handler_read_prev', 'Handler_read_key')")) {
            while (rows.next()) {
                total += rows.getLong(2);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return total;
    }
}
