package dev.rubidium.contract;

import static dev.rubidium.TriggerBuilder.newTrigger;
import static dev.rubidium.domain.key.GroupMatcher.groupEndsWith;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static dev.rubidium.domain.schedule.Schedules.calendarInterval;
import static dev.rubidium.domain.schedule.Schedules.cron;
import static dev.rubidium.domain.schedule.Schedules.dailyInterval;
import static dev.rubidium.domain.schedule.Schedules.every;
import static dev.rubidium.domain.schedule.Schedules.fixedDelay;
import static dev.rubidium.domain.schedule.Schedules.once;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.application.store.TriggerSelection;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.Queued;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.internal.stored.TriggerProgress;
import dev.rubidium.domain.internal.stored.TriggerStatus;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.schedule.CalendarMisfirePolicy;
import dev.rubidium.domain.schedule.Schedule;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import dev.rubidium.domain.trigger.OverlapPolicy;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.TriggerQuery;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Triggers at the port. */
abstract class TriggerRowContract extends PortFixture {
    private static final ZoneId PARIS = ZoneId.of("Europe/Paris");

    @Test
    void everyKindOfScheduleComesBackEqual() {
        List<Schedule> schedules = List.of(
                once(),
                once().onMisfire(SimpleMisfirePolicy.IGNORE),
                every(ofMillis(1500)),
                every(ofDays(1)).withRepeatCount(3).onMisfire(SimpleMisfirePolicy.RESCHEDULE_NEXT_WITH_EXISTING_COUNT),
                cron("0 0 2 L-3W * ?"),
                cron("*/5 9-17 * * 1-5").inZone(PARIS).onMisfire(CalendarMisfirePolicy.DO_NOTHING),
                calendarInterval(2, ChronoUnit.MONTHS).inZone(ZoneOffset.ofHours(-3)),
                dailyInterval(ofMinutes(20), LocalTime.of(9, 0), LocalTime.of(17, 30))
                        .onWeekdays()
                        .withRepeatCount(50)
                        .inZone(PARIS),
                fixedDelay(ofSeconds(30)).onMisfire(CalendarMisfirePolicy.FIRE_ONCE_NOW));
        StoredTrigger[] rows = IntStream.range(0, schedules.size())
                .mapToObj(
                        i -> row(newTrigger().withIdentity("t" + i).forJob(JOB).withSchedule(schedules.get(i))))
                .toArray(StoredTrigger[]::new);

        insert(rows);

        assertThat(find(TriggerQuery.all())).containsExactly(rows);
    }

    @Test
    void aTriggerComesBackWithEveryPart() {
        Trigger definition = due("t", 1)
                .withSchedule(every(ofHours(1)))
                .endAt(Instant.parse("9999-12-31T23:59:59.999Z"))
                .withPriority(Integer.MIN_VALUE)
                .withDescription("about \u00e9")
                .usingJobData(richData())
                .modifiedByCalendar("holidays")
                .withMisfireThreshold(ofMillis(5))
                .onOverlap(OverlapPolicy.SKIP)
                .withJitter(ofMinutes(2))
                .limitedBy("tenant")
                .build();
        StoredTrigger trigger = new StoredTrigger(
                withMetadata(definition, richData().put("trace", "abc")),
                Long.MIN_VALUE,
                second(1),
                PARIS,
                true,
                null,
                "type",
                new TriggerStatus(TriggerState.ERROR, null, "\u65e5".repeat(2000), "\u672c".repeat(2000), second(9)),
                new TriggerProgress(
                        new Position(second(4), second(3), second(2), 1L << 40),
                        1500,
                        true,
                        second(-2),
                        second(-1),
                        1L << 41,
                        6));

        insert(trigger);

        assertThat(stored(trigger.key())).isEqualTo(trigger);
        for (LockMode mode : List.of(LockMode.WAIT, LockMode.TRY)) {
            Locked<TriggerKey, StoredTrigger> locked =
                    store.transact(tx -> tx.lockTriggers(Set.of(trigger.key(), triggerKey("T")), mode));
            assertThat(locked).isEqualTo(Locked.of(Map.of(trigger.key(), trigger)));
        }
    }

    @Test
    void anUpdateWritesTheTypeStatusAndProgressAndNothingElse() {
        StoredTrigger original = row(due("t", 1).withDescription("original"));
        insert(original);
        TriggerStatus blocked = TriggerStatus.WAITING.blockedBy(new Blocker.ByLimit(new LimitKey.OfJob(JOB)));
        TriggerProgress progress = new TriggerProgress(Position.at(second(8)), 3, false, second(2), second(1), 1, 2);

        write(changes -> changes.triggers()
                .update(row(due("t", 5)).with(blocked, progress).withJobType("new")));
        assertThat(stored(original.key()))
                .isEqualTo(original.with(blocked, progress).withJobType("new"));

        StoredTrigger complete = original.paused("why").finished();
        write(changes -> changes.triggers().update(complete));
        assertThat(stored(original.key())).isEqualTo(complete);
    }

    @Test
    void aReplacedTriggerLeavesNoTraceOfTheOldOne() {
        insert(row(due("t", 1).modifiedByCalendar("old")));
        StoredTrigger replacement = row(due("t", 5).forJob(jobKey("other")));

        write(changes -> changes.triggers().replace(replacement));

        assertThat(find(TriggerQuery.all())).containsExactly(replacement);
        assertThat(select(new TriggerSelection.UsingCalendar("old"))).isEmpty();
        assertThat(select(new TriggerSelection.OfJobs(Set.of(JOB)))).isEmpty();
        assertThat(read(reader -> reader.nextDue(TYPES)).trigger()).isEqualTo(second(5));
    }

    @Test
    void namesAndGroupsAreExactAndSortByCodePoint() {
        insert(AWKWARD_NAMES.stream()
                .map(name -> row(triggerKey(name, name), JOB))
                .toArray(StoredTrigger[]::new));

        assertThat(read(StoreReader::triggerGroups)).isEqualTo(AWKWARD_NAMES);
        assertThat(names(find(TriggerQuery.all().ofJob(JOB)))).isEqualTo(AWKWARD_NAMES);
        assertThat(upcoming(99)).isEqualTo(AWKWARD_NAMES);
        assertThat(names(find(TriggerQuery.all().nameStartsWith("cust_")))).containsExactly("cust_ab");
        assertThat(names(find(TriggerQuery.all().inGroups(groupEndsWith("-ab")))))
                .containsExactly("cust-ab");
    }

    @Test
    void aSearchCombinesJobStateGroupAndPage() {
        JobKey other = jobKey("other");
        TriggerStatus awaitsRun = TriggerStatus.WAITING.blockedBy(null);
        insert(
                row(triggerKey("waiting", "a"), JOB),
                row(triggerKey("paused", "a"), JOB).paused("why"),
                row(triggerKey("paused-blocked", "b"), other).with(awaitsRun).paused("why"),
                row(triggerKey("blocked", "a"), JOB).with(awaitsRun),
                row(triggerKey("queued", "b"), JOB)
                        .with(TriggerStatus.WAITING.blockedBy(new Blocker.ByPause(new Pause.OfEverything()))),
                row(triggerKey("error", "b"), other).with(TriggerStatus.WAITING.failed("why")),
                row(triggerKey("complete", "b"), JOB).finished());
        TriggerQuery all = TriggerQuery.all();

        assertThat(names(find(all.inState(TriggerState.WAITING)))).containsExactly("waiting");
        assertThat(names(find(all.inState(TriggerState.PAUSED)))).containsExactly("paused", "paused-blocked");
        assertThat(names(find(all.inState(TriggerState.PAUSED_BLOCKED)))).containsExactly("paused", "paused-blocked");
        assertThat(names(find(all.inState(TriggerState.BLOCKED)))).containsExactly("blocked", "queued");
        assertThat(names(find(all.inState(TriggerState.ERROR)))).containsExactly("error");
        assertThat(names(find(all.inState(TriggerState.COMPLETE)))).containsExactly("complete");
        assertThat(find(all.inState(TriggerState.ACQUIRED))).isEmpty();
        assertThat(names(find(all.ofJob(other).inState(TriggerState.PAUSED)))).containsExactly("paused-blocked");
        assertThat(names(find(all.ofJob(JOB).inGroups(groupEquals("b"))))).containsExactly("complete", "queued");
        assertThat(names(find(all.ofJob(JOB).after(triggerKey("q", "a")))))
                .containsExactly("waiting", "complete", "queued");
        assertThat(names(read(reader -> reader.findTriggers(new TriggerSelection.All(), all.limit(1), 2))))
                .containsExactly("blocked", "paused");
    }

    @Test
    void selectionsCoverExactlyWhatTheyNameInKeyOrder() {
        TriggerKey first = triggerKey("z", "G");
        TriggerKey second = triggerKey("a", "g");
        TriggerKey third = triggerKey("b", "g");
        TriggerKey last = triggerKey("a", "h");
        StoredTrigger moved = row(third, jobKey("a", "x"));
        insert(
                row(first, jobKey("b", "x")),
                row(second, jobKey("a", "X")),
                moved.with(moved.status(), new TriggerProgress(moved.position(), 0, false, second(5), null, 0, 0)),
                row(due("t", 0).withIdentity(last).modifiedByCalendar("c")).finished());

        assertThat(select(new TriggerSelection.All())).containsExactly(first, second, third, last);
        assertThat(select(new TriggerSelection.InGroups(Set.of("g", "h", "none"))))
                .containsExactly(second, third, last);
        assertThat(select(new TriggerSelection.InJobGroups(Set.of("x", JOB.group()))))
                .containsExactly(first, third, last);
        assertThat(select(new TriggerSelection.InJobGroups(Set.of("X")))).containsExactly(second);
        assertThat(select(new TriggerSelection.OfJobs(Set.of(jobKey("a", "x"), jobKey("b", "x"), jobKey("b", "X")))))
                .containsExactly(first, third);
        assertThat(select(new TriggerSelection.OfJobs(Set.of(jobKey("a", "X")))))
                .containsExactly(second);
        assertThat(select(new TriggerSelection.UsingCalendar("c"))).containsExactly(last);
        assertThat(select(new TriggerSelection.UsingCalendar("C"))).isEmpty();
        assertThat(select(new TriggerSelection.MovedAfter(START))).containsExactly(third);
        assertThat(select(new TriggerSelection.MovedAfter(second(5)))).isEmpty();
    }

    @Test
    void aTriggersOwnPauseIsFoundInEveryState() {
        TriggerStatus paused = TriggerStatus.WAITING.paused("why");
        Blocker everything = new Blocker.ByPause(new Pause.OfEverything());
        insert(
                row(due("a", 0)).with(paused.failed("why")),
                row(due("b", 0)).with(paused.blockedBy(everything)),
                row(due("c", 0)).with(paused).finished(),
                row(due("d", 0)).with(paused),
                row(due("e", 0)).with(paused.blockedBy(null)),
                row(due("waiting", 0)),
                row(due("held", 0)).with(TriggerStatus.WAITING.blockedBy(everything)),
                row(due("complete", 0)).finished());

        assertThat(select(new TriggerSelection.WithOwnPause()))
                .extracting(TriggerKey::name)
                .containsExactly("a", "b", "c", "d", "e");
        assertThat(names(find(TriggerQuery.all().inState(TriggerState.PAUSED)))).containsExactly("b", "d", "e");
        assertThat(names(find(TriggerQuery.all().inState(TriggerState.COMPLETE))))
                .containsExactly("c", "complete");
    }

    @Test
    void aSearchWithinASelectionFindsOnlyWhatBothCover() {
        JobKey other = jobKey("job", "other");
        insert(
                row(triggerKey("a", "g"), JOB),
                row(triggerKey("b", "g"), other),
                row(triggerKey("c", "g"), other).paused("why"),
                row(triggerKey("d", "h"), other));
        TriggerSelection ofOther = new TriggerSelection.InJobGroups(Set.of("other"));
        TriggerSelection inG = new TriggerSelection.InGroups(Set.of("g"));
        TriggerQuery all = TriggerQuery.all();

        assertThat(names(find(ofOther, all.inState(TriggerState.WAITING)))).containsExactly("b", "d");
        assertThat(names(find(ofOther, all.inGroups(groupEquals("g"))))).containsExactly("b", "c");
        assertThat(find(ofOther, all.ofJob(JOB))).isEmpty();
        assertThat(names(find(inG, all.ofJob(other).inState(TriggerState.WAITING))))
                .containsExactly("b");
        assertThat(find(inG, all.inGroups(groupEquals("h")))).isEmpty();
        assertThat(names(find(new TriggerSelection.WithOwnPause(), all.ofJob(other))))
                .containsExactly("c");
    }

    @Test
    void thousandsOfRowsGoInOneTransaction() {
        Map<TriggerKey, StoredTrigger> rows = IntStream.range(0, 2500)
                .mapToObj(i -> row(due("t" + i, i * 37 % 100)))
                .collect(Collectors.toMap(StoredTrigger::key, row -> row));

        insert(rows.values().toArray(StoredTrigger[]::new));
        List<StoredTrigger> due = store.transact(tx -> tx.lockDueTriggers(TYPES, null, second(100), 9999));
        assertThat(due).isEqualTo(rows.values().stream().sorted(Queued.ORDER).toList());

        for (TriggerSelection many : List.of(
                new TriggerSelection.InJobGroups(Set.of(JOB.group())),
                new TriggerSelection.OfJobs(Set.of(JOB, jobKey("none"))))) {
            List<TriggerKey> keys =
                    allPages(100, (after, count) -> read(reader -> reader.triggerKeys(many, after, count)));
            assertThat(keys).isEqualTo(rows.keySet().stream().sorted().toList());
        }

        write(changes -> rows.values().forEach(row -> changes.triggers().update(row.paused("why"))));
        assertThat(read(reader -> reader.triggers(rows.keySet())).values())
                .hasSize(2500)
                .allMatch(row -> row.status().state() == TriggerState.PAUSED);

        write(changes -> rows.keySet().forEach(changes.triggers()::delete));
        assertThat(select(new TriggerSelection.All())).isEmpty();
    }

    private List<StoredTrigger> find(TriggerQuery query) {
        return find(new TriggerSelection.All(), query);
    }

    private List<StoredTrigger> find(TriggerSelection selection, TriggerQuery query) {
        return read(reader -> reader.findTriggers(selection, query, 99));
    }

    private List<TriggerKey> select(TriggerSelection selection) {
        List<TriggerKey> keys =
                allPages(2, (after, count) -> read(reader -> reader.triggerKeys(selection, after, count)));
        assertThat(find(selection, TriggerQuery.all()))
                .extracting(StoredTrigger::key)
                .isEqualTo(keys);
        return keys;
    }
}
