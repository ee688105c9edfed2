package dev.rubidium.adapters.jdbc;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.adapters.jdbc.Sandbox.JOB;
import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.inBackground;
import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.TriggerState;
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
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;

/** What the servers read and lock, which depends on their optimizers. */
class QueryPlanTest {
    private static final int ROWS = 12_000;
    private static final LimitKey LIMIT = new LimitKey.Named("tenant");
    private static final JobKey RARE_JOB = JobKey.jobKey("rare");

    @OnEveryServer
    void onATinyTableWorkByKeyNeverWaitsForOtherRows(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            String frugal = product == Product.MARIADB ? "" : "&sessionVariables=range_optimizer_max_mem_size=1";
            JobStore store = box.open(JdbcStore.url(box.url + frugal), SETTINGS);
            List<StoredTrigger> rows =
                    IntStream.range(10, 40).mapToObj(i -> row("t" + i)).toList();
            write(store, changes -> rows.forEach(changes.triggers()::insert));
            box.execute("ANALYZE TABLE rb_triggers");
            Set<TriggerKey> outer = rows.stream()
                    .map(StoredTrigger::key)
                    .filter(key -> !key.equals(rows.get(1).key()))
                    .collect(Collectors.toSet());

            int deleted = store.transact(holder -> {
                holder.lockTriggers(Set.of(rows.get(1).key()), LockMode.WAIT);
                return inBackground(() -> store.transact(other -> {
                            Collection<StoredTrigger> locked = other.lockTriggers(outer, LockMode.WAIT)
                                    .rows()
                                    .values();
                            ChangeSet updates = new ChangeSet();
                            locked.forEach(trigger -> updates.triggers().update(trigger.paused("test")));
                            other.apply(updates);
                            ChangeSet deletes = new ChangeSet();
                            outer.forEach(deletes.triggers()::delete);
                            other.apply(deletes);
                            return locked.size();
                        }))
                        .join();
            });

            assertThat(deleted).isEqualTo(29);
            List<StoredTrigger> left = store.read(reader -> reader.upcoming(5));
            assertThat(left).containsExactly(rows.get(1));
        }
    }

    @OnEveryServer
    void onATinyTableAnAcquisitionLeavesTheOtherRowsAndTheGapsFree(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            JobStore store = box.open();
            write(store, changes -> Stream.of("b", "d", "f").map(Sandbox::row).forEach(changes.triggers()::insert));
            box.execute("ANALYZE TABLE rb_triggers");

            List<StoredTrigger> rest = store.transact(first -> {
                first.lockDue(TYPES, null, START, 1);
                return inBackground(() -> {
                            write(store, changes -> changes.triggers().insert(row("a")));
                            return store.transact(second -> second.lockDue(TYPES, null, START, 9));
                        })
                        .join();
            });

            assertThat(rest).containsExactly(row("a"), row("d"), row("f"));
        }
    }

    @OnEveryServer
    void onLargeTablesNoQueryReadsMuchMoreThanItReturns(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            // Rows that the engine filters by itself would not be counted.
            String counted = "&sessionVariables=optimizer_switch='index_condition_pushdown=off'";
            JobStore store = box.open(JdbcStore.url(box.url + counted), SETTINGS);
            fill(store);
            Connection meter = box.connect();
            SoftAssertions softly = new SoftAssertions();
            for (var query : queries().entrySet()) {
                long before = rowsRead(meter);
                Collection<?> found = store.transact(query.getValue());
                softly.assertThat(found).as(query.getKey()).isNotEmpty();
                softly.assertThat(rowsRead(meter) - before).as(query.getKey()).isLessThan(ROWS / 4);
            }
            softly.assertAll();
        }
    }

    private static Map<String, Function<StoreTransaction, Collection<?>>> queries() {
        TriggerKey late = new TriggerKey("t22000", "g2");
        RunId early = run(50).id();
        TriggerQuery all = TriggerQuery.all();
        Map<String, Function<StoreTransaction, Collection<?>>> queries = new LinkedHashMap<>();
        queries.put("due", tx -> tx.lockDue(TYPES, null, START.plusSeconds(ROWS), 20));
        queries.put("due from", tx -> tx.lockDue(TYPES, START.plusSeconds(ROWS - 100), START.plusSeconds(ROWS), 20));
        queries.put("next due", tx -> List.of(tx.nextDue(TYPES)));
        queries.put("upcoming", tx -> tx.upcoming(20));
        queries.put("misfired", tx -> tx.misfired(TYPES, START.plusSeconds(100), Duration.ofSeconds(60), 1000));
        queries.put("waiting", tx -> tx.lockWaiting(Map.of(LIMIT, 20, new LimitKey.OfJob(JOB), 1)));
        queries.put("awaited", StoreTransaction::awaitedLimits);
        queries.put(
                "keys",
                tx -> tx.lockTriggers(Set.of(late, new TriggerKey("t10000", "g0")), LockMode.WAIT)
                        .rows()
                        .keySet());
        queries.put("one key", tx -> tx.triggers(Set.of(late)).keySet());
        queries.put("groups", StoreTransaction::triggerGroups);
        queries.put("job groups", StoreTransaction::jobGroups);
        queries.put("job types", StoreTransaction::jobTypes);
        queries.put("first page", tx -> tx.findTriggers(all, 20));
        queries.put("late page", tx -> tx.findTriggers(all.after(new TriggerKey("t21000", "g1")), 20));
        queries.put("prefix", tx -> tx.findTriggers(all.nameStartsWith("t2199"), 20));
        queries.put("common prefix", tx -> tx.findTriggers(all.nameStartsWith("t"), 20));
        queries.put("group suffix", tx -> tx.findTriggers(all.inGroups(GroupMatcher.groupEndsWith("2")), 20));
        queries.put("of a job", tx -> tx.findTriggers(all.ofJob(JOB).after(new TriggerKey("t21000", "g1")), 20));
        queries.put("of a rare job", tx -> tx.findTriggers(all.ofJob(RARE_JOB), 20));
        queries.put("errors of a job", tx -> tx.findTriggers(all.ofJob(RARE_JOB).inState(TriggerState.ERROR), 20));
        for (TriggerState state :
                List.of(TriggerState.WAITING, TriggerState.BLOCKED, TriggerState.PAUSED, TriggerState.ERROR)) {
            queries.put(
                    state.name(), tx -> tx.findTriggers(all.inState(state).after(new TriggerKey("t21000", "g0")), 20));
        }
        queries.put("jobs", tx -> tx.findJobs(JobQuery.all().nameStartsWith("j2199"), 20));
        queries.put("late jobs", tx -> tx.findJobs(JobQuery.all().after(JobKey.jobKey("j21000")), 20));
        queries.put("has triggers", tx -> tx.jobsWithTriggers(Set.of(JOB, RARE_JOB), Set.of(late)));
        queries.put("keys of a job", tx -> tx.triggerKeys(new TriggerSelection.OfJobs(Set.of(RARE_JOB))));
        queries.put(
                "carriers",
                tx -> List.of(tx.triggerKeys(new TriggerSelection.CarriersOf(Set.of(late, row("x").key())))));
        queries.put("history", tx -> tx.runs(Outcome.SUCCEEDED, null, null, null, 20));
        queries.put("old history", tx -> tx.runs(Outcome.SUCCEEDED, null, START, early, 20));
        queries.put("history of a job", tx -> tx.runs(Outcome.SUCCEEDED, JOB, null, null, 20));
        queries.put("old history of a job", tx -> tx.runs(Outcome.SUCCEEDED, JOB, null, early, 20));
        queries.put("history of a rare job", tx -> tx.runs(Outcome.SUCCEEDED, RARE_JOB, null, null, 20));
        queries.put("pruning", tx -> List.of(tx.deleteRunsThrough(run(ROWS).id(), 20)));
        return queries;
    }

    /** A third of the triggers each wait, queue and are paused, in three groups. The last one is in ERROR. */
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
                changes.jobs().insert(StoredJob.of(job("j" + (10_000 + i)), i));
                changes.runs().add(run(i));
            }
        });
    }

    private static Run run(int number) {
        Instant time = START.plusSeconds(number);
        Occurrence occurrence = Occurrence.of(TriggerKey.triggerKey("t"), 1, time, Occurrence.Cause.SCHEDULE);
        RunId id = new RunId(Outcome.SUCCEEDED, time, new FiringId(1, number));
        return new Run(id, number == 0 ? RARE_JOB : JOB, occurrence, time, time, "node", null, 0, null);
    }

    /** The steps that the whole server has taken through indexes. */
    private static long rowsRead(Connection meter) throws SQLException {
        long total = 0;
        try (Statement statement = meter.createStatement();
                ResultSet rows = statement.executeQuery("SHOW GLOBAL STATUS WHERE Variable_name IN"
                        + " ('Handler_read_next', 'Handler_read_prev', 'Handler_read_key')")) {
            while (rows.next()) {
                total += rows.getLong(2);
            }
        }
        return total;
    }
}
