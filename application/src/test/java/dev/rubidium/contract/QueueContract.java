package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.once;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The triggers and runs that are due, the late triggers, and the queues behind blockers. */
abstract class QueueContract extends PortFixture {
    private static final Blocker TENANT = new Blocker.ByLimit(new LimitKey.Named("tenant"));
    private static final Blocker ALONE = new Blocker.ByLimit(new LimitKey.OfJob(JOB));

    @Test
    void dueTriggersComeByTimeThenPriorityThenKeyAcrossJobTypes() {
        insert(
                row(due("last", 2).withPriority(Integer.MAX_VALUE)),
                row(due("b", 1)).withJobType("other"),
                row(due("lowest", 1).withPriority(Integer.MIN_VALUE)),
                row(due("c", 1)),
                row(due("a", 1).withSchedule(once().onMisfire(SimpleMisfirePolicy.IGNORE))),
                row(due("high", 1).withPriority(6).withMisfireThreshold(ofSeconds(1))),
                row(due("unknown", 0)).withJobType("MAIL"));
        Set<String> types = Set.of(TYPE, "other");

        assertThat(lockDue(types, null, second(2), 99)).containsExactly("high", "a", "b", "c", "lowest", "last");
        assertThat(lockDue(types, null, second(2), 3)).containsExactly("high", "a", "b");
        assertThat(upcoming(2)).containsExactly("unknown", "high");
        assertThat(read(reader -> reader.nextDue(types)).trigger()).isEqualTo(second(1));
    }

    @Test
    void theRangeIncludesBothEndsToTheMillisecond() {
        insert(row(due("a", 1)), row(due("b", 2)), row(due("c", 3)));

        assertThat(lockDue(TYPES, second(1), second(3), 9)).containsExactly("a", "b", "c");
        assertThat(lockDue(TYPES, second(1).plusMillis(1), second(3).minusMillis(1), 9))
                .containsExactly("b");
    }

    @Test
    void aTimeBefore1970IsDueFirst() {
        insert(row(due("now", 0)), row(due("old", 0).startAt(Instant.parse("1900-01-01T00:00:00Z"))));

        assertThat(lockDue(TYPES, null, START, 9)).containsExactly("old", "now");
    }

    @Test
    void onlyWaitingTriggersAreDue() {
        insert(
                row(due("paused", 0)).paused("why"),
                row(due("error", 0)).with(TriggerStatus.WAITING.failed("why")),
                row(due("complete", 0)).finished(),
                behind(TENANT, due("blocked", 0)));

        assertThat(lockDue(TYPES, null, second(999), 9)).isEmpty();
        assertThat(read(reader -> reader.nextDue(TYPES)).trigger()).isNull();
        assertThat(upcoming(9)).isEmpty();
        assertThat(misfired(second(999), 9)).isEmpty();
    }

    @Test
    void anUpdateMovesATriggerInTheQueue() {
        StoredTrigger first = row(due("first", 1));
        StoredTrigger paused = row(due("resumed", 3)).paused("why");
        StoredTrigger retyped = row(due("retyped", 0));
        insert(first, row(due("second", 2)), paused, retyped);

        write(changes -> {
            changes.triggers().update(first.with(first.status().postponedTo(second(4))));
            changes.triggers().update(paused.resumed());
            changes.triggers().update(retyped.withJobType("other"));
        });

        assertThat(lockDue(TYPES, null, second(4), 9)).containsExactly("second", "resumed", "first");
    }

    @Test
    void aTriggerHasMisfiredOnceItIsLaterThanItsThreshold() {
        StoredTrigger catchingUp = row(due("catching-up", 0));
        insert(
                row(due("default", 1)),
                row(due("strict", 30).withMisfireThreshold(ofSeconds(5))),
                row(due("lax", 0).withMisfireThreshold(ofSeconds(100))),
                row(due("postponed", 0)).with(TriggerStatus.WAITING.postponedTo(second(90))),
                row(due("ignores", 0).withSchedule(once().onMisfire(SimpleMisfirePolicy.IGNORE))),
                row(due("unknown", 0)).withJobType("other"),
                catchingUp.with(
                        catchingUp.status(),
                        new TriggerProgress(new Position(second(1), START, START, 0), 0, false, START, null, 0, 0)));

        assertThat(misfired(second(35), 9)).isEmpty();
        assertThat(misfired(second(61), 9)).containsExactly("strict");
        assertThat(misfired(second(61).plusMillis(1), 9)).containsExactly("default", "strict");
        assertThat(misfired(second(101), 9)).containsExactly("lax", "default", "strict", "postponed");
        assertThat(misfired(second(101), 2)).containsExactly("lax", "default");
    }

    @Test
    void eachLimitHasItsOwnQueue() {
        insert(
                behind(TENANT, due("t-third", 2)),
                behind(TENANT, due("t-second", 1)),
                behind(TENANT, due("t-first", 1).withPriority(9)),
                behind(ALONE, due("alone", 5)),
                behind(null, due("awaits its run", 0)));

        assertThat(read(StoreReader::blockers)).containsExactlyInAnyOrder(TENANT, ALONE);
        assertThat(lockBlocked(Map.of(TENANT, 2))).containsExactlyInAnyOrder("t-first", "t-second");
        assertThat(lockBlocked(Map.of(TENANT, 1, ALONE, 9, new Blocker.ByLimit(new LimitKey.Named("idle")), 1)))
                .containsExactlyInAnyOrder("t-first", "alone");
        assertThat(lockBlocked(Map.of(TENANT, 0))).isEmpty();
    }

    @Test
    void everyKindOfBlockerHasAQueueOfItsOwn() {
        String longest = "\u65e5".repeat(Names.MAX_LENGTH);
        List<Blocker> blockers = List.of(
                new Blocker.ByLimit(new LimitKey.Named(longest)),
                new Blocker.ByLimit(new LimitKey.OfJob(jobKey(longest, longest))),
                new Blocker.ByPause(new Pause.OfJob(jobKey(longest, longest))),
                new Blocker.ByPause(new Pause.OfTrigger(triggerKey(longest, longest))),
                new Blocker.ByPause(new Pause.OfTriggerGroup(longest)),
                new Blocker.ByPause(new Pause.OfJobGroup(longest)),
                new Blocker.ByPause(new Pause.OfEverything()));
        for (int i = 0; i < blockers.size(); i++) {
            insert(behind(blockers.get(i), due("t" + i, 0)));
            insert(owed("r" + i, 0).with(behind(blockers.get(i))));
        }

        assertThat(read(StoreReader::blockers)).containsExactlyInAnyOrderElementsOf(blockers);
        for (int i = 0; i < blockers.size(); i++) {
            Blocker blocker = blockers.get(i);
            List<Queued> locked = store.transact(tx -> tx.lockBlocked(Map.of(blocker, 9)));
            assertThat(locked)
                    .containsExactlyInAnyOrder(
                            behind(blocker, due("t" + i, 0)), owed("r" + i, 0).with(behind(blocker)));
        }
    }

    @Test
    void behindABlockerBackfillsComeAfterAllOtherRuns() {
        insert(
                backfill("backfill", 0).with(behind(TENANT)),
                owed("second", 2).with(behind(TENANT)),
                owed("first", 1).with(behind(TENANT)),
                backfill("alone", 0).with(behind(ALONE)));
        insert(behind(TENANT, due("early", 5)), behind(TENANT, due("late", 6)));

        assertThat(read(StoreReader::blockers)).containsExactlyInAnyOrder(TENANT, ALONE);
        assertThat(lockBlocked(Map.of(TENANT, 1, ALONE, 1))).containsExactlyInAnyOrder("first", "early", "alone");
        assertThat(lockBlocked(Map.of(TENANT, 2))).containsExactlyInAnyOrder("first", "second", "early", "late");
        assertThat(lockBlocked(Map.of(TENANT, 3))).contains("backfill");
        assertThat(heads(TENANT)).containsExactlyInAnyOrder("first", "early");
        assertThat(heads(ALONE)).isEmpty();
        assertThat(heads(null)).isEmpty();
    }

    @Test
    void dueRunsComeByTimeThenPriorityThenIdWithTheBackfillsApart() {
        insert(
                owed("last", 2),
                owed("b", 1).withJobType("other"),
                owed("a", 1),
                owed("lowest", JOB, triggerKey("t"), 1, input(new Origin.Manual(), Integer.MIN_VALUE)),
                owed("highest", JOB, triggerKey("t"), 1, input(new Origin.Manual(), Integer.MAX_VALUE)),
                owed("postponed", 0).with(new RunState.Waiting(null, second(3), null)),
                owed("unknown", 0).withJobType("MAIL"),
                backfill("old", -9),
                backfill("older", -10));
        insert(row(due("trigger", 7)));
        Set<String> types = Set.of(TYPE, "other");

        assertThat(lockDueRuns(types, false, null, second(3), 9))
                .containsExactly("highest", "a", "b", "lowest", "last", "postponed");
        assertThat(lockDueRuns(types, false, null, second(3), 2)).containsExactly("highest", "a");
        assertThat(lockDueRuns(types, false, second(2), second(3).minusMillis(1), 9))
                .containsExactly("last");
        assertThat(lockDueRuns(types, true, null, second(3), 9)).containsExactly("older", "old");
        assertThat(store.<RowReader.NextDue>read(reader -> reader.nextDue(types)))
                .isEqualTo(new RowReader.NextDue(START, second(7), second(1), second(-10)));
        assertThat(heads(null)).containsExactlyInAnyOrder("trigger", "unknown");
    }

    @Test
    void aRunIsDueOnlyWhileNothingHoldsIt() {
        List<StoredRun> held = List.of(
                owed("a", 0).with(firstClaim(1, 1)),
                owed("b", 0).with(laterClaim(1, 2)),
                owed("c", 0).with(behind(TENANT)),
                owed("d", 0).with(new RunState.Waiting(null, null, "why")));
        insert(held.toArray(StoredRun[]::new));
        assertThat(lockDueRuns(TYPES, false, null, second(999), 9)).isEmpty();
        assertThat(read(reader -> reader.nextDue(TYPES)).earliest()).isEmpty();

        write(changes -> held.forEach(run -> changes.runs().update(run, run.with(RunState.READY))));

        assertThat(lockDueRuns(TYPES, false, null, START, 9)).containsExactly("a", "b", "c", "d");
        assertThat(read(StoreReader::blockers)).isEmpty();
    }

    @Test
    void upcomingTriggersLeaveOutTheGivenGroupsAndJobs() {
        insert(
                row(triggerKey("in group", "g"), JOB),
                row(triggerKey("in job group"), jobKey("job", "g")),
                row(triggerKey("of job"), jobKey("other")),
                row(due("kept", 1)),
                row(due("also kept", 2).forJob(jobKey("other", "h"))));

        assertThat(names(read(reader -> reader.upcoming(
                        Set.of("g"), Set.of("g", "x"), Set.of(jobKey("other"), jobKey("job", "h")), 2))))
                .containsExactly("kept", "also kept");
    }

    @Test
    void aLimitIsAwaitedUntilItsQueueIsEmpty() {
        StoredTrigger released = behind(TENANT, due("released", 1));
        insert(released, behind(ALONE, due("deleted", 1)));

        write(changes -> {
            changes.triggers().update(released.with(released.status().released()));
            changes.triggers().delete(triggerKey("deleted"));
        });

        assertThat(read(StoreReader::blockers)).isEmpty();
        assertThat(lockDue(TYPES, null, second(1), 9)).containsExactly("released");
    }

    @Test
    void competingTransactionsTakeEachDueTriggerOnce() {
        insert(IntStream.range(0, 60).mapToObj(i -> row(due("t" + i, 0))).toArray(StoredTrigger[]::new));
        Function<StoreTransaction, List<String>> take = transaction -> {
            List<StoredTrigger> due = transaction.lockDueTriggers(TYPES, null, START, 4);
            ChangeSet changes = new ChangeSet();
            due.forEach(trigger -> changes.triggers().update(trigger.finished()));
            transaction.apply(changes);
            return names(due);
        };
        Supplier<List<String>> drain = () -> Stream.generate(() -> store.transact(take))
                .takeWhile(batch -> !batch.isEmpty())
                .flatMap(List::stream)
                .toList();

        List<String> taken = Stream.generate(() -> inBackground(drain)).limit(3).toList().stream()
                .flatMap(thread -> thread.join().stream())
                .toList();

        assertThat(taken).hasSize(60).doesNotHaveDuplicates();
    }

    private static StoredTrigger behind(Blocker blocker, TriggerBuilder trigger) {
        return row(trigger).with(TriggerStatus.WAITING.blockedBy(blocker));
    }

    private List<String> lockDue(Set<String> types, Instant from, Instant until, int count) {
        return names(store.transact(transaction -> transaction.lockDueTriggers(types, from, until, count)));
    }

    private List<String> lockDueRuns(Set<String> types, boolean backfills, Instant from, Instant until, int count) {
        return names(store.transact(transaction -> transaction.lockDueRuns(types, backfills, from, until, count)));
    }

    private List<String> heads(Blocker blocker) {
        return names(read(reader -> reader.heads(blocker, 1)));
    }

    private List<String> lockBlocked(Map<Blocker, Integer> counts) {
        return names(store.transact(transaction -> transaction.lockBlocked(counts)));
    }

    private List<String> misfired(Instant now, int count) {
        return read(reader -> reader.misfired(TYPES, now, ofSeconds(60), count)).stream()
                .map(TriggerKey::name)
                .toList();
    }
}
