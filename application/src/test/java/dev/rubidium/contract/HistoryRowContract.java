package dev.rubidium.contract;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.query.HistoryQuery;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The history and the activity at the port. */
abstract class HistoryRowContract extends PortFixture {
    private static final JobKey OTHER = jobKey("other");

    private final Run oldest = run(Outcome.FAILED, JOB, 1, 9);
    private final Run tiedFirst = run(Outcome.FAILED, OTHER, 2, 2);
    private final Run tiedSecond = run(Outcome.FAILED, JOB, 2, 10);
    private final Run newest = run(Outcome.FAILED, JOB, 3, 1);
    private final Run success = run(Outcome.SUCCEEDED, JOB, 2, 5);

    @Test
    void aRunComesBackWithEveryPart() {
        Iterator<Origin> origins =
                Stream.generate(() -> ORIGINS).flatMap(List::stream).iterator();
        for (Outcome outcome : Outcome.values()) {
            Run run = new Run(
                    new RunId(outcome, second(9), new FiringId(Long.MAX_VALUE, 1L << 40)),
                    jobKey("job", "jobs"),
                    new Occurrence("id", triggerKey("t", "g"), second(1), 2, Occurrence.Cause.BACKFILL),
                    second(2),
                    second(3),
                    "n\u00f6de",
                    "\u65e5".repeat(Run.MAX_DETAIL_LENGTH),
                    1L << 40,
                    new RunInput(
                            origins.next(),
                            richData(),
                            richData().put("b", 1),
                            richData().put("c", 2),
                            8,
                            "tenant",
                            second(-1),
                            second(5)),
                    new Run.JobCopy(
                            withMetadata(
                                    newJob("type")
                                            .withIdentity("job", "jobs")
                                            .usingJobData(richData())
                                            .requestRecovery()
                                            .build(),
                                    richData()),
                            Long.MIN_VALUE));

            write(changes -> changes.history().add(run));

            assertThat(runs(outcome, null, null, null, 9)).containsExactly(run);
            Map<RunId, Run> whole = read(reader -> reader.wholeEntries(Set.of(run.id(), success.id())));
            assertThat(whole).isEqualTo(Map.of(run.id(), run));
        }
    }

    @Test
    void runsAreListedNewestFirstWithinTheirBounds() {
        record();

        assertThat(runs(Outcome.FAILED, null, null, null, 9)).containsExactly(newest, tiedSecond, tiedFirst, oldest);
        assertThat(runs(Outcome.FAILED, null, null, null, 1)).containsExactly(newest);
        assertThat(runs(Outcome.FAILED, JOB, second(2), null, 9)).containsExactly(newest, tiedSecond);
        assertThat(runs(Outcome.FAILED, null, null, tiedSecond.id(), 9)).containsExactly(tiedFirst, oldest);
        assertThat(runs(Outcome.FAILED, null, second(2), success.id(), 9)).containsExactly(tiedFirst);
        assertThat(runs(Outcome.FAILED, jobKey("JOB"), null, null, 9)).isEmpty();
        assertThat(runs(Outcome.LOST, null, null, null, 9)).isEmpty();
    }

    @Test
    void entriesAreFoundByTheirTriggerKeyAndByTheirRun() {
        Run first = run(Outcome.FAILED, JOB, "order", "a", 1, 1);
        Run retry = run(Outcome.FAILED, JOB, "order", "a", 2, 2);
        Run reused = run(Outcome.FAILED, OTHER, "order", "b", 3, 3);
        write(changes -> changes.history()
                .addAll(List.of(first, retry, reused, newest, run(Outcome.SUCCEEDED, JOB, "order", "a", 4, 4))));
        HistoryQuery ofOrder = HistoryQuery.all().ofTrigger(triggerKey("order"));

        assertThat(failures(ofOrder, null)).containsExactly(reused, retry, first);
        assertThat(failures(ofOrder.since(second(2)), reused.id())).containsExactly(retry);
        assertThat(failures(ofOrder.ofJob(OTHER), null)).containsExactly(reused);
        assertThat(failures(HistoryQuery.all().ofOccurrence("a"), null)).containsExactly(retry, first);
        assertThat(failures(ofOrder.ofOccurrence("a"), retry.id())).containsExactly(first);
        assertThat(failures(ofOrder.ofOccurrence("id"), null)).isEmpty();
        assertThat(failures(HistoryQuery.all().ofTrigger(triggerKey("ORDER")), null))
                .isEmpty();
    }

    @Test
    void aRunsSuccessIsFoundFromATimeOn() {
        record();
        BiFunction<String, Instant, Optional<Instant>> successOf =
                (id, from) -> read(reader -> reader.successOf(id, from));

        assertThat(successOf.apply("id", second(2))).contains(success.endedAt());
        assertThat(successOf.apply("id", second(2).plusMillis(1))).isEmpty();
        assertThat(successOf.apply("ID", START)).isEmpty();
    }

    @Test
    void aRunIsFoundByHowManyFollowIt() {
        record();
        Function<Integer, Optional<RunId>> behind = newer -> read(reader -> reader.entryBehind(Outcome.FAILED, newer));

        assertThat(behind.apply(0)).contains(newest.id());
        assertThat(behind.apply(2)).contains(tiedFirst.id());
        assertThat(behind.apply(4)).isEmpty();
    }

    @Test
    void theOldestRunsOfOneOutcomeAreDeletedInBatches() {
        record();
        Supplier<Integer> deleteTwo = () -> store.transact(tx -> tx.deleteEntriesThrough(tiedSecond.id(), 2));

        assertThat(deleteTwo.get()).isEqualTo(2);
        assertThat(runs(Outcome.FAILED, JOB, null, null, 9)).containsExactly(newest, tiedSecond);
        assertThat(runs(Outcome.FAILED, OTHER, null, null, 9)).isEmpty();
        assertThat(deleteTwo.get()).isEqualTo(1);
        assertThat(deleteTwo.get()).isZero();
        assertThat(runs(Outcome.FAILED, null, null, null, 9)).containsExactly(newest);
        assertThat(runs(Outcome.SUCCEEDED, null, null, null, 9)).containsExactly(success);
    }

    @Test
    void deletedRunsComeBackIfTheTransactionFails() {
        record();

        assertThatIllegalStateException()
                .isThrownBy(() -> store.transact(transaction -> {
                    transaction.deleteEntriesThrough(newest.id(), 9);
                    throw new IllegalStateException();
                }));

        assertThat(runs(Outcome.FAILED, null, null, null, 9)).hasSize(4);
    }

    @Test
    void eachNodeReplacesItsOwnMinutesAndAnyNodeDeletesOldOnes() {
        Activity old = new Activity(START, 1, 2, 3, 4, 5);
        Activity ofSecondNode = new Activity(second(60), 7, 0, 0, 1L << 40, 9);
        Activity grown = new Activity(second(60), 2, 1, 0, 0, 0);
        report(1, null, old, new Activity(second(60), 1, 0, 0, 0, 0));
        report(2, null, ofSecondNode);
        report(1, null, grown);
        assertThat(activity(START)).containsExactlyInAnyOrder(old, ofSecondNode, grown);
        assertThat(activity(second(60))).containsExactlyInAnyOrder(ofSecondNode, grown);

        report(3, second(60));

        assertThat(activity(START)).containsExactlyInAnyOrder(ofSecondNode, grown);
    }

    private void record() {
        write(changes -> changes.history().addAll(List.of(tiedSecond, newest, success)));
        write(changes -> changes.history().addAll(List.of(oldest, tiedFirst)));
    }

    private void report(long node, Instant deleteBefore, Activity... minutes) {
        write(changes -> changes.setActivity(new ChangeSet.ActivityReport(node, List.of(minutes), deleteBefore)));
    }

    private List<Activity> activity(Instant from) {
        return read(reader -> reader.activity(from));
    }

    private List<Run> runs(Outcome outcome, JobKey job, Instant from, RunId before, int count) {
        return read(
                reader -> reader.history(outcome, HistoryQuery.all().ofJob(job).since(from), before, count));
    }

    private List<Run> failures(HistoryQuery query, RunId before) {
        return read(reader -> reader.history(Outcome.FAILED, query, before, 9));
    }

    private static Run run(Outcome outcome, JobKey job, int end, int sequence) {
        return run(outcome, job, "t", "id", end, sequence);
    }

    private static Run run(Outcome outcome, JobKey job, String trigger, String runId, int end, int sequence) {
        Occurrence occurrence = new Occurrence(runId, triggerKey(trigger), START, 1, Occurrence.Cause.SCHEDULE);
        RunId id = new RunId(outcome, second(end), new FiringId(1, sequence));
        return new Run(id, job, occurrence, START, START, "node", null, 0, null, null);
    }
}
