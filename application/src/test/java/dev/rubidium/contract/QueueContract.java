package dev.rubidium.contract;

import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.once;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.TriggerBuilder;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The due triggers, the late ones, and those behind a limit. */
abstract class QueueContract extends PortFixture {
    private static final LimitKey TENANT = new LimitKey.Named("tenant");
    private static final LimitKey ALONE = new LimitKey.OfJob(JOB);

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
        assertThat(names(read(reader -> reader.upcoming(2)))).containsExactly("unknown", "high");
        assertThat(read(reader -> reader.nextDue(types)).dueAt()).isEqualTo(second(1));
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
                row(due("complete", 0)).movedTo(Optional.empty()),
                behind(TENANT, due("blocked", 0)));

        assertThat(lockDue(TYPES, null, second(999), 9)).isEmpty();
        assertThat(read(reader -> reader.nextDue(TYPES)).dueAt()).isNull();
        assertThat(names(read(reader -> reader.upcoming(9)))).isEmpty();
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
                catchingUp.movedTo(Optional.of(new Position(second(1), START, START, 0))));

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

        assertThat(read(StoreReader::awaitedLimits)).containsExactlyInAnyOrder(TENANT, ALONE);
        assertThat(lockWaiting(Map.of(TENANT, 2))).containsExactly("t-first", "t-second");
        assertThat(lockWaiting(Map.of(TENANT, 1, ALONE, 9, new LimitKey.Named("idle"), 1)))
                .containsExactlyInAnyOrder("t-first", "alone");
        assertThat(lockWaiting(Map.of(TENANT, 0))).isEmpty();
    }

    @Test
    void aLimitIsAwaitedUntilItsQueueIsEmpty() {
        StoredTrigger released = behind(TENANT, due("released", 1));
        insert(released, behind(ALONE, due("deleted", 1)));

        write(changes -> {
            changes.triggers().update(released.with(released.status().released()));
            changes.triggers().delete(triggerKey("deleted"));
        });

        assertThat(read(StoreReader::awaitedLimits)).isEmpty();
        assertThat(lockDue(TYPES, null, second(1), 9)).containsExactly("released");
    }

    @Test
    void competingTransactionsTakeEachDueTriggerOnce() {
        insert(IntStream.range(0, 60).mapToObj(i -> row(due("t" + i, 0))).toArray(StoredTrigger[]::new));
        Function<StoreTransaction, List<String>> take = transaction -> {
            List<StoredTrigger> due = transaction.lockDue(TYPES, null, START, 4);
            ChangeSet changes = new ChangeSet();
            due.forEach(trigger -> changes.triggers().update(trigger.movedTo(Optional.empty())));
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

    private static StoredTrigger behind(LimitKey limit, TriggerBuilder trigger) {
        return row(trigger).with(TriggerStatus.WAITING.blockedBy(limit));
    }

    private List<String> lockDue(Set<String> types, Instant from, Instant until, int count) {
        return names(store.transact(transaction -> transaction.lockDue(types, from, until, count)));
    }

    private List<String> lockWaiting(Map<LimitKey, Integer> counts) {
        return names(store.transact(transaction -> transaction.lockWaiting(counts)));
    }

    private List<String> misfired(Instant now, int count) {
        return read(reader -> reader.misfired(TYPES, now, ofSeconds(60), count)).stream()
                .map(TriggerKey::name)
                .toList();
    }
}
