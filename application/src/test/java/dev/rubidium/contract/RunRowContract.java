package dev.rubidium.contract;

import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RunSelection;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.internal.stored.Blocker;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.trigger.RunInput;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Runs at the port, whether they wait or a node has them. */
abstract class RunRowContract extends PortFixture {
    private static final JobKey OTHER = jobKey("other");
    private static final RunInput LIVE = input(new Origin.Scheduled(true), 1);
    private static final RunInput BACKFILL = input(new Origin.Backfill(), 1);

    private static final List<RunState> STATES = List.of(
            new RunState.Claimed(
                    new FiringId(Long.MAX_VALUE, 1L << 40),
                    second(7),
                    true,
                    true,
                    false,
                    false,
                    "held",
                    RunState.Stop.CANCEL,
                    true),
            new RunState.Claimed(
                    new FiringId(0, 1), second(8), false, false, true, true, null, RunState.Stop.INTERRUPT, false),
            RunState.READY,
            new RunState.Waiting(new Blocker.ByPause(new Pause.OfJob(JOB)), second(99), null),
            new RunState.Waiting(null, second(3), "\u65e5".repeat(2000)));

    @Test
    void aRunComesBackWithEveryPartInEveryState() {
        Map<String, StoredRun> runs = new HashMap<>();
        for (RunState state : STATES) {
            for (Origin origin : ORIGINS) {
                StoredRun run = full("x".repeat(62) + (10 + runs.size()), origin, state);
                runs.put(run.id(), run);
            }
        }
        runs.put("plain", owed("plain", 0));
        Set<String> ids = new HashSet<>(runs.keySet());
        ids.add("PLAIN");

        insert(runs.values().toArray(StoredRun[]::new));

        assertThat(store.<Map<String, StoredRun>>read(reader -> reader.runs(ids)))
                .isEqualTo(runs);
        assertThat(store.<Map<String, StoredRun>>read(reader -> reader.wholeRuns(ids)))
                .isEqualTo(runs);
        for (LockMode mode : List.of(LockMode.WAIT, LockMode.TRY)) {
            Locked<String, StoredRun> locked = store.transact(tx -> tx.lockRuns(ids, mode));
            assertThat(locked).isEqualTo(Locked.of(runs));
        }
    }

    @Test
    void aRunKeepsEveryPartFromItsFirstClaimThroughEveryOtherState() {
        List<StoredRun> runs = List.of(
                full("a", ORIGINS.get(5), firstClaim(1, 1)),
                full("b", new Origin.Backfill(), firstClaim(1, 2)),
                owed("c", 0).with(firstClaim(1, 3)));
        insert(runs.toArray(StoredRun[]::new));

        for (RunState state : STATES) {
            List<StoredRun> before = runs;
            UnaryOperator<StoredRun> change =
                    run -> run.dueAgain(run.occurrence().retried(), run.dueAt().plusSeconds(1))
                            .withJobType(run.jobType() + "2")
                            .with(state);
            write(changes -> before.forEach(run -> changes.runs().update(run, change.apply(run))));

            runs = before.stream().map(change).toList();
            assertThat(before.stream().map(run -> stored(run.id()))).containsExactlyElementsOf(runs);
            assertThat(ids(new RunSelection.All())).containsExactly("a", "b", "c");
        }
    }

    @Test
    void anUpdateLeavesTheInputAndThePlaceAsTheyAre() {
        StoredRun stored = full("r", new Origin.Manual(), firstClaim(1, 1));
        insert(stored);
        StoredRun bare = new StoredRun(
                stored.jobKey(),
                stored.jobIncarnation(),
                input(new Origin.Manual(), stored.priority()),
                null,
                false,
                null,
                stored.occurrence(),
                stored.jobType(),
                stored.dueAt(),
                stored.callOff(),
                stored.state());

        write(changes -> changes.runs().update(bare, bare.with(RunState.READY)));

        assertThat(stored("r")).isEqualTo(stored.with(RunState.READY));
    }

    @Test
    void aRunIsDeletedFromAnyState() {
        List<StoredRun> runs = IntStream.range(0, STATES.size())
                .mapToObj(i -> owed("r" + i, 0).with(STATES.get(i)))
                .toList();
        insert(runs.toArray(StoredRun[]::new));
        insert(owed("stays", 0));

        write(changes -> runs.forEach(changes.runs()::delete));

        assertThat(ids(new RunSelection.All())).containsExactly("stays");
        assertThat(claimed(new ClaimSelection.All())).isEmpty();
        assertThat(read(StoreReader::blockers)).isEmpty();
    }

    @Test
    void selectionsCoverExactlyWhatTheyNameInOrder() {
        TriggerKey one = triggerKey("one");
        TriggerKey two = triggerKey("two");
        RunState.Waiting error = new RunState.Waiting(null, null, "why");
        insert(
                owed("1", JOB, one, 9, BACKFILL).with(error),
                owed("2", OTHER, two, 8, LIVE).with(firstClaim(1, 1)),
                owed("3", JOB, one, 7, LIVE).with(laterClaim(1, 2)),
                owed("4", JOB, one, 6, LIVE).with(firstClaim(1, 3)),
                owed("5", OTHER, two, 5, BACKFILL),
                owed("6", JOB, two, 4, LIVE).with(error),
                owed("7", jobKey("job", "other"), triggerKey("one", "other"), 3, LIVE),
                owed("8", jobKey("JOB"), triggerKey("ONE"), 2, LIVE).with(firstClaim(1, 4)));

        assertThat(ids(new RunSelection.All())).containsExactly("1", "2", "3", "4", "5", "6", "7", "8");
        assertThat(ids(new RunSelection.OfJobs(Set.of(JOB)))).containsExactly("1", "3", "4", "6");
        assertThat(ids(new RunSelection.OfJobs(Set.of(JOB, OTHER)))).containsExactly("1", "2", "3", "4", "5", "6");
        assertThat(ids(new RunSelection.OfTriggers(Set.of(one), true))).containsExactly("1", "3", "4");
        assertThat(ids(new RunSelection.OfTriggers(Set.of(one), false))).containsExactly("3", "4");
        assertThat(ids(new RunSelection.OfTriggers(Set.of(one, two), true)))
                .containsExactly("1", "2", "3", "4", "5", "6");
        assertThat(ids(new RunSelection.OfTriggers(Set.of(one, two), false))).containsExactly("2", "3", "4", "6");
        assertThat(ids(new RunSelection.InError())).containsExactly("1", "6");
    }

    @Test
    void theFirstRunUnderAKeyIsTheLowestThatIsNoBackfill() {
        StoredRun claimed = owed("2", JOB, triggerKey("claimed"), 9, LIVE).with(firstClaim(1, 1));
        StoredRun waiting = owed("4", JOB, triggerKey("waiting"), 9, LIVE);
        insert(
                owed("1", JOB, triggerKey("claimed"), 0, BACKFILL),
                claimed,
                owed("3", JOB, triggerKey("claimed"), 0, LIVE),
                waiting,
                owed("5", JOB, triggerKey("waiting"), 0, LIVE).with(firstClaim(1, 2)),
                owed("6", JOB, triggerKey("waiting"), 0, LIVE),
                owed("7", JOB, triggerKey("backfilled"), 0, BACKFILL),
                owed("8", JOB, triggerKey("none", "other"), 0, LIVE).with(firstClaim(1, 3)));
        Set<TriggerKey> keys =
                Set.of(claimed.triggerKey(), waiting.triggerKey(), triggerKey("backfilled"), triggerKey("none"));

        Map<TriggerKey, StoredRun> first = read(reader -> reader.firstRuns(keys));

        assertThat(first).isEqualTo(Map.of(claimed.triggerKey(), claimed, waiting.triggerKey(), waiting));
    }

    @Test
    void claimsAreSelectedByMemberRequestJobAndLimit() {
        insert(
                owed("both", 0).with(claim(2, 1, true, "tenant").askedTo(RunState.Stop.CANCEL)),
                owed("limited", OTHER, triggerKey("t"), 0, LIVE)
                        .with(claim(1, 10, false, "tenant").askedTo(RunState.Stop.INTERRUPT)),
                owed("plain", 0).with(laterClaim(1, 2)),
                owed("called off", jobKey("job", "other"), triggerKey("t"), 0, LIVE)
                        .with(firstClaim(1, 3))
                        .calledOff(CallOff.REPLACED, START),
                owed("waiting", 0));

        assertThat(claimed(new ClaimSelection.All())).containsExactly("plain", "called off", "limited", "both");
        assertThat(claimed(new ClaimSelection.OfMember(1))).containsExactly("plain", "called off", "limited");
        assertThat(claimed(new ClaimSelection.ToStop(1))).containsExactly("called off", "limited");
        assertThat(claimed(new ClaimSelection.Of(Set.of(JOB), Set.of()))).containsExactly("plain", "both");
        assertThat(claimed(new ClaimSelection.Of(Set.of(), Set.of("tenant")))).containsExactly("limited", "both");
        assertThat(claimed(new ClaimSelection.Of(Set.of(JOB), Set.of("tenant"))))
                .containsExactly("plain", "limited", "both");
        assertThat(claimed(new ClaimSelection.Of(Set.of(jobKey("JOB")), Set.of("tenant "))))
                .isEmpty();
    }

    @Test
    void thousandsOfRunsLeaveTheirFirstClaimsInOneTransaction() {
        List<StoredRun> runs = IntStream.range(1000, 3200)
                .mapToObj(i ->
                        owed("r" + i, JOB, triggerKey("t" + i % 1100), i, LIVE).with(firstClaim(1, i)))
                .toList();
        Set<TriggerKey> keys = runs.stream().map(StoredRun::triggerKey).collect(Collectors.toSet());
        insert(runs.toArray(StoredRun[]::new));
        assertThat(read(reader -> reader.firstRuns(keys)).keySet()).isEqualTo(keys);

        write(changes -> runs.forEach(run -> changes.runs().update(run, run.with(RunState.READY))));

        assertThat(names(store.transact(tx -> tx.lockDueRuns(TYPES, false, null, second(9999), 9999))))
                .isEqualTo(names(runs));
        assertThat(read(reader -> reader.firstRuns(keys)).keySet()).isEqualTo(keys);
        RunSelection ofJobs = new RunSelection.OfJobs(Set.of(JOB, OTHER));
        assertThat(ids(ofJobs, 100)).isEqualTo(names(runs));
        assertThat(ids(new RunSelection.OfTriggers(keys, false), 1000)).isEqualTo(names(runs));
    }

    private static StoredRun full(String id, Origin origin, RunState state) {
        return new StoredRun(
                jobKey("job", "jobs"),
                Long.MIN_VALUE,
                new RunInput(
                        origin,
                        richData(),
                        richData().put("b", 1),
                        richData().put("c", 2),
                        -3,
                        "tenant",
                        second(-20),
                        second(20)),
                new StoredRun.Place(0, new Position(second(4), second(3), second(2), 1L << 40)),
                true,
                null,
                new Occurrence(id, triggerKey("t", "g"), second(-9), 2, Occurrence.Cause.RECOVERY),
                "type \u00e9",
                second(1),
                CallOff.NO_RETRY,
                state);
    }

    private List<String> ids(RunSelection selection) {
        return ids(selection, 2);
    }

    private List<String> ids(RunSelection selection, int pageSize) {
        return allPages(pageSize, (after, count) -> read(reader -> reader.runIds(selection, after, count)));
    }

    private List<String> claimed(ClaimSelection selection) {
        return names(read(reader -> reader.claimed(selection)));
    }
}
