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
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.value.Names;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.job.RetryPolicy;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.key.JobKey;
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
                detail,
                richData().put("saved", 1),
                Long.MIN_VALUE,
                Set.of(triggerKey("a"), triggerKey("a", "b")),
                null);

        insert(job, job(JOB));

        assertThat(stored(job.key())).isEqualTo(job);
        assertThat(stored(JOB)).isEqualTo(job(JOB));
        for (LockMode mode : LockMode.values()) {
            Locked<JobKey, StoredJob> locked = store.transact(tx -> tx.lockJobs(Set.of(job.key(), jobKey("x")), mode));
            assertThat(locked).isEqualTo(Locked.of(Map.of(job.key(), job)));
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

        jobs.forEach(job -> assertThat(stored(job.key())).isEqualTo(job));
    }

    @Test
    void anUpdateWritesTheWholeJob() {
        insert(job(JOB));
        JobDetail other = newJob("other").withIdentity(JOB).usingJobData("a", 1).build();
        StoredJob changed = job(JOB).declaredAs(other, Set.of()).withData(JobDataMap.empty());

        write(changes -> changes.jobs().update(changed));

        assertThat(stored(JOB)).isEqualTo(changed);
        assertThat(read(StoreReader::jobTypes)).containsExactly("other");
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

        assertThat(stored(JOB).equals(job)).as("comes back equal").isTrue();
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

    private List<JobKey> find(JobQuery query, int count) {
        return read(reader -> reader.findJobs(query, count)).stream()
                .map(StoredJob::key)
                .toList();
    }
}
