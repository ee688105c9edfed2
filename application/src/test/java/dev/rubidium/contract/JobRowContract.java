package dev.rubidium.contract;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.domain.key.GroupMatcher.anyGroup;
import static dev.rubidium.domain.key.GroupMatcher.groupContains;
import static dev.rubidium.domain.key.GroupMatcher.groupEndsWith;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.GroupMatcher.groupStartsWith;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.application.store.LockMode;
import dev.rubidium.application.store.Locked;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.query.JobQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Jobs at the port. */
abstract class JobRowContract extends PortFixture {
    @Test
    void aRedefinitionWritesTheDefinitionTheSavedDataAndThePause() {
        insert(job(JOB));
        StoredJob redefined = job(JOB).declaredAs(job(JOB).definition().withData(richData()), Set.of(triggerKey("a")))
                .withData(richData().put("saved", 1))
                .withPause("why");

        write(changes -> changes.redefinedJobs().add(redefined));

        assertThat(stored(JOB)).isEqualTo(redefined);
    }

    @Test
    void aJobComesBackWithEveryPart() {
        JobDetail detail = newJob("type \u00e9")
                .withIdentity("name", "group")
                .withDescription("\u65e5".repeat(Names.MAX_DESCRIPTION_LENGTH))
                .usingJobData(richData())
                .storeDurably()
                .requestRecovery()
                .concurrent(false)
                .persistData(true)
                .limitedBy("tenant")
                .withTimeout(ofMillis(1500))
                .withRetries(new RetryPolicy(4, ofMillis(10), 1.5, ofDays(2), 0.3))
                .pauseAfterFailures(3)
                .onFailureRun(jobKey("alarm", "ops"))
                .onSuccessRun(jobKey("next", "ops"))
                .build();
        StoredJob job = new StoredJob(
                withMetadata(detail, richData().put("owner", "ops")),
                Long.MIN_VALUE,
                Set.of(triggerKey("a"), triggerKey("a", "b")),
                null,
                richData().put("saved", 1),
                "why \u65e5");
        Set<JobKey> keys = Set.of(job.key(), jobKey("none"));

        insert(job, job(JOB));

        assertThat(stored(job.key())).isEqualTo(job);
        assertThat(stored(JOB)).isEqualTo(job(JOB));
        for (LockMode mode : List.of(LockMode.WAIT, LockMode.TRY)) {
            List<Locked<JobKey, StoredJob>> locked = List.of(
                    store.transact(tx -> tx.lockJobs(keys, mode)), store.transact(tx -> tx.lockJobStates(keys, mode)));
            assertThat(locked).containsOnly(Locked.of(Map.of(job.key(), job)));
        }
        for (LockMode mode : List.of(LockMode.SHARE, LockMode.TRY_SHARE)) {
            Locked<JobKey, JobRef> shared = store.transact(tx -> tx.shareJobs(keys, mode));
            assertThat(shared).isEqualTo(Locked.of(Map.of(job.key(), job.ref())));
        }
    }

    @Test
    void rowsOfOneBatchComeBackWholeHoweverTheyDiffer() {
        expectStoredWhole(jobsWithText(0, 1, 70_000, 300_000), RowChanges::insert);
        expectStoredWhole(jobsWithText(70_000, 40_000, 600, 0), RowChanges::update);
    }

    @Test
    void rowsOfOneBatchComeBackWholeWhenTheyShareALargeValue() {
        expectStoredWhole(jobsWithText(70_000, 70_000), RowChanges::insert);
        expectStoredWhole(jobsWithText(80_000, 80_000), RowChanges::update);
    }

    private static List<StoredJob> jobsWithText(int... lengths) {
        List<StoredJob> jobs = new ArrayList<>();
        long[] incarnations = {0, Long.MAX_VALUE, -1, Long.MIN_VALUE};
        for (int i = 0; i < lengths.length; i++) {
            StoredJob job = StoredJob.of(newJob("type").withIdentity("j" + i).build(), incarnations[i]);
            jobs.add(lengths[i] == 0 ? job : job.withData(JobDataMap.of(Map.of("text", "x".repeat(lengths[i])))));
        }
        return jobs;
    }

    private void expectStoredWhole(List<StoredJob> jobs, BiConsumer<RowChanges<JobKey, StoredJob>, StoredJob> change) {
        write(changes -> jobs.forEach(job -> change.accept(changes.jobs(), job)));

        jobs.forEach(job -> assertThat(whole(job.key())).isEqualTo(job));
    }

    @Test
    void anUpdateWritesThePauseAndTheSavedData() {
        StoredJob job =
                StoredJob.of(newJob(TYPE).withIdentity(JOB).usingJobData("a", 1).build(), 1);
        insert(job);

        for (StoredJob changed : List.of(job.withData(JobDataMap.empty()).withPause("why"), job)) {
            write(changes -> changes.jobs().update(changed));

            assertThat(stored(JOB)).isEqualTo(changed);
        }
    }

    @Test
    void aReplacedJobLeavesNoTraceOfTheOldOne() {
        insert(job(JOB).withData(richData()).withPause("why"));
        StoredJob other = StoredJob.of(newJob("other").withIdentity(JOB).build(), 2);

        write(changes -> changes.jobs().replace(other));

        assertThat(stored(JOB)).isEqualTo(other);
        assertThat(store.transact(tx -> tx.shareJobs(Set.of(JOB), LockMode.SHARE))
                        .rows())
                .containsValue(other.ref());
        assertThat(read(StoreReader::jobTypes)).containsExactly("other");
        assertThat(pausedJobs()).isEmpty();
    }

    @Test
    void pausedJobsAreListedByKeyUntilTheyAreResumed() {
        List<JobKey> paused = List.of(jobKey("b", "a"), jobKey("c", "a"), jobKey("a", "b"), jobKey("c", "b"));
        insert(paused.stream().map(key -> job(key).withPause("why")).toArray(StoredJob[]::new));
        insert(job(jobKey("b", "b")));
        assertThat(pausedJobs()).isEqualTo(paused);

        write(changes -> {
            changes.jobs().update(job(jobKey("c", "a")));
            changes.jobs().delete(jobKey("c", "b"));
        });

        assertThat(pausedJobs()).containsExactly(jobKey("b", "a"), jobKey("a", "b"));
    }

    @Test
    void aJobIsInUseWhileItHasATriggerOrARun() {
        Set<JobKey> jobs = Set.of(JOB, jobKey("waits"), jobKey("runs"), jobKey("runs", "other"), jobKey("none"));
        RunInput input = input(new Origin.Manual(), 1);
        StoredRun waiting = owed("1", jobKey("waits"), triggerKey("t"), 0, input);
        StoredRun running = owed("2", jobKey("runs"), triggerKey("t"), 0, input).with(firstClaim(1, 1));
        insert(row(due("t", 0)).finished());
        insert(waiting, running);

        store.transact(tx -> {
            assertThat(tx.jobsInUse(jobs)).containsExactlyInAnyOrder(JOB, jobKey("waits"), jobKey("runs"));
            lockAndApply(tx, changes -> {
                changes.triggers().delete(triggerKey("t"));
                changes.runs().delete(waiting);
                changes.runs().delete(running);
            });
            assertThat(tx.jobsInUse(jobs)).isEmpty();
            return true;
        });
    }

    @Test
    void theLargestAndDeepestDataFits() {
        Object nested = 1;
        for (int depth = 1; depth < JobDataMap.MAX_DEPTH; depth++) {
            nested = List.of(nested);
        }
        StoredJob job = StoredJob.of(
                newJob(TYPE)
                        .withIdentity(JOB)
                        .usingJobData("deep", nested)
                        .usingJobData("wide", "\u65e5".repeat(JobDataMap.MAX_SIZE - 300))
                        .build(),
                1);

        insert(job);

        assertThat(whole(JOB).equals(job)).as("comes back equal").isTrue();
    }

    @Test
    void namesAndGroupsAreExactAndSortByCodePoint() {
        insert(AWKWARD_NAMES.stream().map(name -> job(jobKey(name, "cust-ab"))).toArray(StoredJob[]::new));
        insert(AWKWARD_NAMES.stream().map(name -> job(jobKey("x", name))).toArray(StoredJob[]::new));
        write(changes -> changes.jobs().delete(jobKey("x", "cust-ab")));

        assertThat(read(StoreReader::jobGroups)).isEqualTo(AWKWARD_NAMES);
        assertThat(find(JobQuery.all().inGroups(groupEquals("cust-ab")), 99))
                .extracting(JobKey::name)
                .isEqualTo(AWKWARD_NAMES);
    }

    @Test
    void searchesHaveNoWildcardsAndPageByKey() {
        List<JobKey> keys = AWKWARD_NAMES.stream()
                .flatMap(group -> Stream.of("a%", "a_", "ab", "b").map(name -> jobKey(name, group)))
                .toList();
        insert(keys.stream().map(PortFixture::job).toArray(StoredJob[]::new));
        List<GroupMatcher> matchers = List.of(
                anyGroup(),
                groupEquals("cust-ab"),
                groupStartsWith("cust-a"),
                groupStartsWith("cust_"),
                groupStartsWith(""),
                groupEndsWith("b"),
                groupEndsWith(" "),
                groupContains("%"),
                groupContains("\\"),
                groupContains("none"));

        for (GroupMatcher groups : matchers) {
            for (String prefix : List.of("", "a", "a_", "A")) {
                JobQuery query =
                        JobQuery.all().inGroups(groups).nameStartsWith(prefix).limit(1);
                List<JobKey> found = new ArrayList<>();
                for (List<JobKey> page = find(query, 7); !page.isEmpty(); ) {
                    assertThat(page).hasSizeLessThanOrEqualTo(7);
                    found.addAll(page);
                    page = find(query.after(page.get(page.size() - 1)), 7);
                }
                assertThat(found)
                        .as("%s", query)
                        .isEqualTo(keys.stream()
                                .filter(key -> groups.matches(key) && key.name().startsWith(prefix))
                                .toList());
            }
        }
    }

    @Test
    void aGroupOrTypeIsListedUntilItsLastJobGoes() {
        insert(job(jobKey("a", "g")), job(jobKey("b", "g")));

        write(changes -> changes.jobs().delete(jobKey("a", "g")));
        assertThat(read(StoreReader::jobGroups)).containsExactly("g");
        assertThat(read(StoreReader::jobTypes)).isEqualTo(TYPES);

        write(changes -> changes.jobs().delete(jobKey("b", "g")));
        assertThat(read(StoreReader::jobGroups)).isEmpty();
        assertThat(read(StoreReader::jobTypes)).isEmpty();
    }

    private List<JobKey> pausedJobs() {
        return allPages(3, (after, count) -> read(reader -> reader.pausedJobs(after, count)));
    }

    private List<JobKey> find(JobQuery query, int count) {
        return read(reader -> reader.findJobs(query, count)).stream()
                .map(StoredJob::key)
                .toList();
    }
}
