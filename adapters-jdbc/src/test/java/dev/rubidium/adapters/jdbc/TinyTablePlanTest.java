package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.QueryPlanTest.claim;
import static dev.rubidium.adapters.jdbc.QueryPlanTest.owed;
import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.adapters.jdbc.Sandbox.START;
import static dev.rubidium.adapters.jdbc.Sandbox.TYPES;
import static dev.rubidium.adapters.jdbc.Sandbox.inBackground;
import static dev.rubidium.adapters.jdbc.Sandbox.row;
import static dev.rubidium.adapters.jdbc.Sandbox.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.TriggerKey;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the servers lock in nearly empty tables, which their optimizers would rather scan. */
class TinyTablePlanTest {
    @OnEveryServer
    void workByKeyNeverWaitsForOtherRows(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            String frugal = product == Product.MARIADB ? "" : "&sessionVariables=range_optimizer_max_mem_size=1";
            JobStore store = box.open(JdbcStore.url(box.url + frugal), SETTINGS);
            List<StoredTrigger> rows =
                    IntStream.range(10, 40).mapToObj(i -> row("t" + i)).toList();
            write(store, changes -> rows.forEach(changes.triggers()::insert));
            box.execute("ANALYZE TABLE rb_job_triggers");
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
            List<StoredTrigger> left = store.read(reader -> reader.upcoming(Set.of(), Set.of(), Set.of(), 5));
            assertThat(left).containsExactly(rows.get(1));
        }
    }

    @OnEveryServer
    void anAcquisitionLeavesTheOtherRowsAndTheGapsFree(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            JobStore store = box.open();
            write(store, changes -> Stream.of("b", "d", "f").map(Sandbox::row).forEach(changes.triggers()::insert));
            box.execute("ANALYZE TABLE rb_job_triggers");

            List<StoredTrigger> rest = store.transact(first -> {
                first.lockDueTriggers(TYPES, null, START, 1);
                return inBackground(() -> {
                            write(store, changes -> changes.triggers().insert(row("a")));
                            return store.transact(second -> second.lockDueTriggers(TYPES, null, START, 9));
                        })
                        .join();
            });

            assertThat(rest).containsExactly(row("a"), row("d"), row("f"));
        }
    }

    @OnEveryServer
    void runsMoveAndEndWithoutWaitingForOtherRuns(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            JobStore store = box.open();
            List<StoredRun> runs = IntStream.range(0, 5)
                    .mapToObj(i -> owed(i).with(claim(i, true)))
                    .toList();
            List<StoredRun> others = runs.subList(1, 5);
            write(store, changes -> {
                runs.forEach(changes.runs()::insert);
                changes.runs().insert(owed(9));
            });
            box.execute("ANALYZE TABLE rb_first_claims, rb_runs");

            List<StoredRun> taken = store.transact(holder -> {
                holder.lockRuns(Set.of(runs.get(0).id(), owed(9).id()), LockMode.WAIT);
                return inBackground(() -> {
                            write(
                                    store,
                                    changes -> others.forEach(
                                            run -> changes.runs().update(run, run.with(RunState.READY))));
                            List<StoredRun> due =
                                    store.transact(tx -> tx.lockDueRuns(TYPES, false, null, START.plusSeconds(9), 9));
                            write(
                                    store,
                                    changes ->
                                            due.forEach(run -> changes.runs().update(run, run.with(claim(7, false)))));
                            write(store, changes -> due.forEach(changes.runs()::delete));
                            return due;
                        })
                        .join();
            });

            assertThat(taken).containsExactly(owed(1), owed(2), owed(3), owed(4));
            List<String> left = store.read(reader -> reader.runIds(new RunSelection.All(), null, 9));
            assertThat(left).containsExactly(owed(0).id(), owed(9).id());
        }
    }
}
