package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.DuplicateKeyException;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.StoreTransaction;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Atomicity, isolation and the scheduler's own rows. */
abstract class TransactionContract extends PortFixture {
    private static final LimitKey LIMIT = new LimitKey.Named("tenant");

    @Test
    void theTimeIsTheStoresClock() {
        clock.advance(ofMillis(1234));
        Instant now = START.plusMillis(1234);

        assertThat(read(StoreReader::now)).isEqualTo(now);
        assertThat(read(reader -> reader.nextDue(TYPES)).now()).isEqualTo(now);
    }

    @Test
    void workThatThrowsLeavesNothingBehind() {
        RuntimeException failure = new IllegalStateException("changed my mind");

        assertThatThrownBy(() -> store.transact(transaction -> {
                    lockAndApply(transaction, changes -> {
                        changes.jobs().insert(job(JOB));
                        changes.triggers().insert(row(due("t", 0)));
                        changes.runs().insert(owed("r", 0));
                        changes.setPausedGroups(PausedGroups.NONE.pausingAll());
                    });
                    throw failure;
                }))
                .isSameAs(failure);

        assertThat(stored(JOB)).isNull();
        assertThat(stored(triggerKey("t"))).isNull();
        assertThat(stored("r")).isNull();
        assertThat(read(StoreReader::pausedGroups)).isEqualTo(PausedGroups.NONE);
    }

    @Test
    void aTakenKeyRollsTheWholeTransactionBack() {
        List<Consumer<ChangeSet>> inserts = List.of(
                changes -> changes.jobs().insert(job(JOB)),
                changes -> changes.triggers().insert(row(due("t", 0))),
                changes -> changes.runs().insert(owed("r", 0)),
                changes -> changes.limits().insert(new Limit(LIMIT, 1)));
        inserts.forEach(this::write);
        insert(job(jobKey("old")));

        for (Consumer<ChangeSet> again : inserts) {
            assertThatThrownBy(() -> write(again.andThen(changes -> {
                        changes.jobs().delete(jobKey("old"));
                        changes.jobs().insert(job(jobKey("new")));
                    })))
                    .isInstanceOf(DuplicateKeyException.class);
            assertThat(stored(jobKey("old"))).isNotNull();
            assertThat(stored(jobKey("new"))).isNull();
        }
    }

    @Test
    void laterWritesOfATransactionBuildOnEarlierOnes() {
        StoredJob second = StoredJob.of(job(JOB).definition(), 99);
        insert(job(JOB));

        store.transact(transaction -> {
            lockAndApply(transaction, changes -> changes.jobs().delete(JOB));
            return lockAndApply(transaction, changes -> changes.jobs().insert(second));
        });
        assertThat(stored(JOB)).isEqualTo(second);

        assertThatThrownBy(() -> store.transact(transaction -> {
                    lockAndApply(transaction, changes -> changes.jobs().insert(job(jobKey("twice"))));
                    return lockAndApply(transaction, changes -> changes.jobs().insert(job(jobKey("twice"))));
                }))
                .isInstanceOf(DuplicateKeyException.class);
        assertThat(stored(jobKey("twice"))).isNull();
    }

    @Test
    void updatingOrDeletingAMissingRowWritesNothing() {
        write(changes -> {
            changes.jobs().update(job(JOB));
            changes.jobs().delete(jobKey("gone"));
            changes.triggers().update(row(due("t", 0)));
            changes.triggers().delete(triggerKey("gone"));
            changes.limits().update(new Limit(LIMIT, 1));
            changes.calendars().delete("gone");
            changes.members().delete(7L);
            changes.members().update(member(8));
            changes.runs().delete(owed("gone", 0));
            changes.runs().update(owed("waiting", 0), owed("waiting", 0).with(laterClaim(7, 1)));
            changes.runs().update(owed("claimed", 0).with(firstClaim(7, 2)), owed("claimed", 0));
        });

        assertThat(read(StoreReader::jobGroups)).isEmpty();
        assertThat(read(StoreReader::triggerGroups)).isEmpty();
        assertThat(read(StoreReader::members)).isEmpty();
        assertThat(store.<List<String>>read(reader -> reader.runIds(new RunSelection.All(), null, 9)))
                .isEmpty();
        assertThat(read(StoreReader::namedLimits)).isEmpty();
    }

    @Test
    void askingForNothingFindsNothing() {
        insert(job(JOB));
        insert(row(due("t", 0)));
        insert(owed("waiting", 0), owed("claimed", 0).with(firstClaim(1, 1)));

        store.transact(tx -> {
            assertThat(tx.lockCalendars(Set.of(), LockMode.SHARE)).isEmpty();
            assertThat(tx.lockLimits(Set.of(), LockMode.TRY).rows()).isEmpty();
            assertThat(tx.shareJobs(Set.of(), LockMode.SHARE).rows()).isEmpty();
            assertThat(tx.lockJobStates(Set.of(), LockMode.WAIT).rows()).isEmpty();
            assertThat(tx.lockJobs(Set.of(), LockMode.WAIT).rows()).isEmpty();
            assertThat(tx.lockTriggers(Set.of(), LockMode.WAIT).rows()).isEmpty();
            assertThat(tx.lockRuns(Set.of(), LockMode.TRY).rows()).isEmpty();
            assertThat(tx.lockDueTriggers(Set.of(), null, START, 10)).isEmpty();
            assertThat(tx.lockDueRuns(Set.of(), false, null, START, 10)).isEmpty();
            assertThat(tx.lockBlocked(Map.of())).isEmpty();
            assertThat(tx.nextDue(Set.of()).earliest()).isEmpty();
            assertThat(tx.misfired(Set.of(), second(999), ofSeconds(1), 10)).isEmpty();
            assertThat(tx.calendars(Set.of())).isEmpty();
            assertThat(tx.wholeEntries(Set.of())).isEmpty();
            assertThat(tx.jobsInUse(Set.of())).isEmpty();
            assertThat(tx.firstRuns(Set.of())).isEmpty();
            assertThat(tx.claimed(new ClaimSelection.Of(Set.of(), Set.of()))).isEmpty();
            assertThat(tx.runIds(new RunSelection.OfJobs(Set.of()), null, 9)).isEmpty();
            assertThat(tx.runIds(new RunSelection.OfTriggers(Set.of(), true), null, 9))
                    .isEmpty();
            assertThat(tx.triggerKeys(new TriggerSelection.OfJobs(Set.of()), null, 9))
                    .isEmpty();
            assertThat(tx.triggerKeys(new TriggerSelection.InGroups(Set.of()), null, 9))
                    .isEmpty();
            assertThat(tx.triggerKeys(new TriggerSelection.InJobGroups(Set.of()), null, 9))
                    .isEmpty();
            tx.apply(new ChangeSet());
            return true;
        });
    }

    @Test
    void dataOutlivesTheNodeThatWroteItAndIsHiddenFromOtherNames() {
        write(changes -> {
            changes.jobs().insert(job(JOB));
            changes.triggers().insert(row(due("t", 0)));
            changes.limits().insert(new Limit(LIMIT, 1));
            changes.members().insert(member(1));
            changes.runs().insert(owed("r", 0));
            changes.calendars().insert(new ChangeSet.NamedCalendar("c", Calendar.weekends()));
            changes.setPausedGroups(PausedGroups.NONE.pausingAll());
        });
        store.close();

        store = open(named.withName(named.name() + " "));
        assertThat(read(StoreReader::jobTypes)).isEmpty();
        assertThat(upcoming(9)).isEmpty();
        assertThat(stored("r")).isNull();
        assertThat(read(StoreReader::namedLimits)).isEmpty();
        assertThat(read(StoreReader::members)).isEmpty();
        assertThat(read(StoreReader::calendarNames)).isEmpty();
        assertThat(read(StoreReader::pausedGroups)).isEqualTo(PausedGroups.NONE);
        insert(job(JOB));
        write(changes -> changes.jobs().delete(JOB));

        store = open(named);
        assertThat(stored(JOB)).isEqualTo(job(JOB));
    }

    @Test
    void concurrentChangesOfALockedRowAreAllKept() {
        write(changes -> changes.limits().insert(new Limit(LIMIT, 0)));
        Function<StoreTransaction, Boolean> increment = transaction -> {
            Limit limit =
                    transaction.lockLimits(Set.of(LIMIT), LockMode.WAIT).rows().get(LIMIT);
            ChangeSet changes = new ChangeSet();
            changes.limits().update(new Limit(LIMIT, limit.maxRuns() + 1));
            transaction.apply(changes);
            return true;
        };

        Stream.generate(() -> inBackground(() -> Stream.generate(() -> store.transact(increment))
                        .limit(10)
                        .toList()))
                .limit(3)
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(read(StoreReader::namedLimits)).containsExactly(new Limit(LIMIT, 30));
    }

    @Test
    void everyNodeReadsThePausesOfGroupsAsTheyWereLastWritten() {
        JobStore other = open(named);
        PausedGroups paused = new PausedGroups(true, Set.copyOf(AWKWARD_NAMES), Set.of("jobs", "jobs "));

        for (PausedGroups pauses : List.of(paused, PausedGroups.NONE, paused.resumingJobs(Set.of("jobs")))) {
            write(changes -> changes.setPausedGroups(pauses));

            assertThat(other.read(StoreReader::pausedGroups)).isEqualTo(pauses);
            assertThat(other.read(StoreReader::pausedGroups)).isEqualTo(pauses);
            assertThat(store.transact(StoreTransaction::lockPausedGroups)).isEqualTo(pauses);
        }
    }

    @Test
    void everyKindOfCalendarComesBackEqual() {
        ZoneId tokyo = ZoneId.of("Asia/Tokyo");
        Map<String, Calendar> calendars = Map.of(
                "annual", Calendar.annual(MonthDay.of(2, 29), MonthDay.of(12, 25)),
                "monthly", Calendar.monthly(1, 31).inZone(tokyo),
                "daily", Calendar.daily(LocalTime.of(22, 0), LocalTime.of(6, 0, 1)),
                "office", Calendar.onlyBetween(LocalTime.of(9, 0), LocalTime.of(17, 0)),
                "cron", Calendar.cron("* * 0-7 ? * *"),
                "Chain",
                        Calendar.holidays(LocalDate.of(2030, 5, 1))
                                .basedOn(Calendar.weekends().inZone(tokyo).basedOn(Calendar.monthly(13))));
        write(changes ->
                calendars.forEach((name, rule) -> changes.calendars().insert(new ChangeSet.NamedCalendar(name, rule))));

        Map<String, Calendar> found = read(reader -> reader.calendars(calendars.keySet()));
        assertThat(found).isEqualTo(calendars);

        write(changes -> {
            changes.calendars().delete("daily");
            changes.calendars().replace(new ChangeSet.NamedCalendar("cron", Calendar.weekends()));
        });
        found = read(reader -> reader.calendars(Set.of("cron", "daily", "chain")));
        assertThat(found).isEqualTo(Map.of("cron", Calendar.weekends()));
        for (LockMode mode : List.of(LockMode.SHARE, LockMode.WAIT)) {
            Map<String, Calendar> locked = store.transact(tx -> tx.lockCalendars(Set.of("cron", "daily"), mode));
            assertThat(locked).isEqualTo(found);
        }
        assertThat(read(StoreReader::calendarNames)).containsExactly("Chain", "annual", "cron", "monthly", "office");
    }

    @Test
    void limitsOfJobsAreKeptApartFromNamedOnes() {
        Limit ofJob = new Limit(new LimitKey.OfJob(jobKey("b", "a")), 1);
        Limit lookalike = new Limit(new LimitKey.OfJob(jobKey("c", "a.b")), 1);
        Limit other = new Limit(new LimitKey.OfJob(jobKey("b.c", "a")), 1);
        List<Limit> byName = AWKWARD_NAMES.stream()
                .map(name -> new Limit(new LimitKey.Named(name), name.length()))
                .toList();
        write(changes -> Stream.concat(Stream.of(ofJob, lookalike, other), byName.stream())
                .forEach(changes.limits()::insert));
        write(changes -> changes.limits().delete(lookalike.key()));

        Locked<LimitKey, Limit> locked = store.transact(
                tx -> tx.lockLimits(Set.of(ofJob.key(), lookalike.key(), other.key(), LIMIT), LockMode.TRY));

        assertThat(locked).isEqualTo(Locked.of(Map.of(ofJob.key(), ofJob, other.key(), other)));
        assertThat(read(StoreReader::namedLimits)).isEqualTo(byName);
        Map<LimitKey, Limit> found = read(reader -> reader.limits(Set.of(ofJob.key(), lookalike.key())));
        assertThat(found).isEqualTo(Map.of(ofJob.key(), ofJob));
    }
}
