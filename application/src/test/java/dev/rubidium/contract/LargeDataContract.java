package dev.rubidium.contract;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.application.store.ClaimSelection;
import dev.rubidium.application.store.LockMode;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.RunState;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.JobQuery;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Large data is fetched only when it is asked for, and survives the updates of a row that was read without it. */
abstract class LargeDataContract extends PortFixture {
    /** Its weight is four times the length of its JSON. */
    private static final JobDataMap LARGE = JobDataMap.of(Map.of("numbers", Collections.nCopies(5000, 1)));

    private static final JobDataMap SMALL = JobDataMap.of(Map.of("a", 1));
    private static final RunInput INPUT =
            new RunInput(new Origin.Manual(), SMALL, LARGE, SMALL, 1, "tenant", START, null);

    @Test
    void aJobsLargeDataSurvivesAPause() {
        JobDetail detail = newJob(TYPE)
                .withIdentity(JOB)
                .usingJobData(SMALL)
                .requestRecovery()
                .build();
        StoredJob job = new StoredJob(withMetadata(detail, SMALL), 1, Set.of(triggerKey("t")), null, LARGE, null);
        insert(job);

        StoredJob read = stored(JOB);
        write(changes -> changes.jobs().update(read.withPause("why")));

        assertLeftOut(read.data());
        assertThat(read.definition().requestsRecovery()).isTrue();
        assertThat(read.declaredTriggers()).isEqualTo(job.declaredTriggers());
        assertThat(whole(JOB)).isEqualTo(job.withPause("why"));
        assertLeftOut(store.transact(tx -> tx.lockJobStates(Set.of(JOB), LockMode.WAIT))
                .rows()
                .get(JOB)
                .data());
        assertLeftOut(read(reader -> reader.findJobs(JobQuery.all(), 9)).get(0).data());
    }

    @Test
    void aJobIsReadWithItsDataAgainOnceThatHasShrunk() {
        insert(job(JOB).withData(LARGE));

        write(changes -> changes.jobs().update(job(JOB).withData(SMALL)));

        assertThat(stored(JOB)).isEqualTo(job(JOB).withData(SMALL));
    }

    @Test
    void aTriggersLargeDataSurvivesAnUpdate() {
        StoredTrigger plain = row(due("t", 0).usingJobData(SMALL).limitedBy("tenant"));
        StoredTrigger trigger = plain.withDefinition(withMetadata(plain.definition(), LARGE), false);
        insert(trigger);

        StoredTrigger read =
                store.transact(tx -> tx.lockDueTriggers(TYPES, null, START, 9)).get(0);
        write(changes -> changes.triggers().update(read.paused("why")));

        assertLeftOut(read.definition().data());
        assertThat(read.ownLimit()).isEqualTo("tenant");
        assertLeftOut(stored(trigger.key()).definition().data());
        assertThat(read(reader -> reader.wholeTriggers(Set.of(trigger.key()))).values())
                .containsExactly(trigger.paused("why"));
    }

    @Test
    void aRunsLargeDataSurvivesTheEndOfItsFirstClaim() {
        StoredRun run = owed("r", JOB, triggerKey("t"), 0, INPUT).with(firstClaim(1, 1));
        insert(run);
        Supplier<StoredRun> whole =
                () -> read(reader -> reader.wholeRuns(Set.of("r"))).get("r");
        assertThat(whole.get()).isEqualTo(run);

        StoredRun read =
                read(reader -> reader.claimed(new ClaimSelection.All())).get(0);
        write(changes -> changes.runs().update(read, read.with(RunState.READY)));

        assertLeftOut(read.input().data());
        assertLeftOut(store.transact(tx -> tx.lockDueRuns(TYPES, false, null, START, 9))
                .get(0)
                .input()
                .data());
        assertThat(whole.get()).isEqualTo(run.with(RunState.READY));
    }

    @Test
    void theHistoryIsListedWithoutLargeData() {
        RunId id = new RunId(Outcome.FAILED, START, new FiringId(1, 1));
        Run.JobCopy copy = new Run.JobCopy(job(JOB).definition().withData(LARGE), 1);
        RunInput input = RunInput.of(new Origin.Manual(), SMALL);
        Run entry = new Run(id, JOB, owed("r", 0).occurrence(), START, START, "node", "why", 0, input, copy);
        write(changes -> changes.history().add(entry));

        Run listed = read(reader -> reader.history(Outcome.FAILED, HistoryQuery.all(), null, 9))
                .get(0);

        assertLeftOut(listed.input().data());
        assertThat(listed.input().origin()).isEqualTo(input.origin());
        assertThat(read(reader -> reader.wholeEntries(Set.of(id))).values()).containsExactly(entry);
    }

    /** A store that keeps its data on the heap has nothing to fetch. */
    private void assertLeftOut(JobDataMap data) {
        if (store.isDurable()) {
            assertThat(data.isUnread()).as("unread").isTrue();
            assertThat(data.weight()).isBetween(LARGE.weight(), 2 * LARGE.weight());
        }
    }
}
