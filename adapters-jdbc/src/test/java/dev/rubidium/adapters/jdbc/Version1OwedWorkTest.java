package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.SETTINGS;
import static dev.rubidium.domain.key.GroupMatcher.groupEquals;
import static dev.rubidium.domain.key.JobKey.jobKey;
import static dev.rubidium.domain.key.TriggerKey.triggerKey;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rubidium.AlreadyExistsException;
import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.application.store.JobStore;
import dev.rubidium.domain.internal.stored.CallOff;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.occurrence.Origin;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.TriggerQuery;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The runs that a database of 0.1.0 owed, and its pauses with their exceptions, after the migration. */
class Version1OwedWorkTest {
    private static final long UNUSED_SEED = 1000;
    private static final String ORDER_1 = "551ad2891004baf1-1b8f9abdc00";
    private static final String UNSCHEDULED = "5c8e3ebe2a2946b6-1b8f9abdfe8";
    private static final String REPLACED = "31b54cf1b5673a92-1b8f9abdfe8";
    private static final String FOLLOW_UP = "f27b2468034330bd-1b8f9abdc00";
    private static final String ASKED_AFTER_PAUSE = "rubidium:24d89630dbf2c298-1b8f9abf758";
    private static final String ASKED_BEFORE_PAUSE = "rubidium:6fa2133b9f3f7a50-1b8f9abf758";
    private static final String ASKED_IN_PAUSED_GROUP = "rubidium:321993ddc7c342ca-1b8f9abf758";
    private static final String ASKED_AND_PAUSED = "rubidium:630c048cb5c9d5af-1b8f9abf758";

    /** The first list is what 0.1.0 ran from this database, except that its fixed delay also fired beside the retry. */
    @OnEveryDatabase
    void whatFiredBeforeFiresAndEachPauseIsLiftedByItsOwnCall(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = open(box, product);

            assertThat(firedAfterTenMinutes(box, node))
                    .containsExactlyInAnyOrder(
                            ASKED_AFTER_PAUSE,
                            "noon",
                            "order-1",
                            "unscheduled",
                            "half-paused-2",
                            "replaced",
                            "broken-2",
                            "polling",
                            "tried-twice");

            assertThat(firedBy(box, () -> node.resumeJob(jobKey("all-paused"))))
                    .containsExactly("all-paused-1", "all-paused-2");
            assertThat(firedBy(box, () -> node.resumeJob(jobKey("asked-before"))))
                    .containsExactly(ASKED_BEFORE_PAUSE);
            assertThat(firedBy(box, () -> node.resumeTriggers(groupEquals("kept"))))
                    .containsExactly("kept-1", "kept-2", ASKED_IN_PAUSED_GROUP);
            assertThat(firedBy(box, () -> node.resumeTrigger(triggerKey("order-2"))))
                    .containsExactly("order-2");
            assertThat(firedBy(box, () -> node.resetTriggerFromErrorState(triggerKey("daily"))))
                    .containsExactly("daily");
            assertThat(firedBy(box, () -> node.setLimit("closed", 1))).containsExactly("rubidium:" + FOLLOW_UP);
            assertThat(firedBy(box, node::resumeAll))
                    .containsExactly("asked-after", "broken-1", "half-paused-1", ASKED_AND_PAUSED);
            assertThat(node.owedRuns(OwedRunQuery.all()).items()).isEmpty();
            assertThat(node.triggers(TriggerQuery.all()).items())
                    .extracting(trigger -> trigger.key().name())
                    .containsExactly("daily", "noon", "polling", "replacement");
        }
    }

    @Test
    void aPauseOfEverythingWithAResumedGroupBecomesThePauseOfEachHeldTrigger() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Version1Fixture.load(box, Product.H2, Version1Fixture.OWED);
            Scheduler node = box.node(JdbcStore.url(box.url), SETTINGS.withName("other"), UNUSED_SEED);

            assertThat(firedAfterTenMinutes(box, node)).containsExactly("resumed");
            assertThat(node.pausedGroups()).isEqualTo(PausedGroups.NONE);
            assertThat(firedBy(box, node::resumeAll)).containsExactly("held");
        }
    }

    @Test
    void aOneOffThatWaitsForItsRetryHoldsItsKeyAndCanBeReplaced() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Scheduler node = open(box, Product.H2);
            Trigger again = Sandbox.trigger("order-1", "charge");

            assertThatThrownBy(() -> node.scheduleJob(again)).isInstanceOf(AlreadyExistsException.class);
            node.scheduleJobs(List.of(again), true);

            assertThat(firedAfterTenMinutes(box, node)).containsOnlyOnce("order-1");
        }
    }

    @Test
    void aFixedDelayWhoseRunIsGoneDoesNotStayBlocked() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Scheduler node = open(box, Product.H2);
            Version1Fixture.edit(
                    box,
                    "DELETE FROM rb_triggers WHERE job_name = 'poll' AND trigger_name <> 'polling'",
                    "UPDATE rb_triggers SET state = 2 WHERE trigger_name = 'polling'");

            assertThat(firedAfterTenMinutes(box, node))
                    .filteredOn("polling"::equals)
                    .hasSize(2);
        }
    }

    @Test
    void anOccurrenceThatWasBackfilledWhileItRanIsOneRun() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Scheduler node = open(box, Product.H2);
            Version1Fixture.edit(
                    box, "UPDATE rb_fired_triggers SET occurrence_id = '" + ORDER_1 + "' WHERE job_name = 'dropped'");

            assertThat(node.getOwedRun(ORDER_1).map(OwedRun::job)).contains(jobKey("dropped"));
        }
    }

    @Test
    void reservedDataKeysBecomeFieldsAndWhatWasCalledOffStaysSo() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Version1Fixture.load(box, Product.H2, Version1Fixture.OWED);
            Version1Fixture.edit(box, """
                    UPDATE rb_job_details SET saved_data = '{"data":{"rubidium:file":"jobs.yaml","cursor":7}}'
                    WHERE job_name = 'command'""");
            JobStore store = box.open();

            StoredJob job = store.read(reader -> reader.wholeJobs(Set.of(jobKey("command"))))
                    .get(jobKey("command"));
            Map<String, StoredRun> runs =
                    store.read(reader -> reader.wholeRuns(Set.of(ORDER_1, FOLLOW_UP, UNSCHEDULED, REPLACED)));

            assertThat(job.definition().metadata().asMap())
                    .isEqualTo(Map.of("rubidium:file", "jobs.yaml", "rubidium:command", Map.of("run", "true")));
            assertThat(job.definition().data().asMap()).containsOnlyKeys("region");
            assertThat(job.data().asMap()).containsOnlyKeys("cursor");
            assertThat(runs.get(ORDER_1).input().data().getLong("amount")).isEqualTo(4200);
            assertThat(runs.get(FOLLOW_UP).input().data().asMap()).containsOnlyKeys("region");
            assertThat(runs.get(FOLLOW_UP).input().origin())
                    .isEqualTo(new Origin.FollowUp(
                            jobKey("breaks"),
                            "367775c7ada488f9-1b8f9abdc00",
                            "java.lang.IllegalStateException: No paper"));
            assertThat(runs.get(UNSCHEDULED).callOff()).isEqualTo(CallOff.UNSCHEDULED);
            assertThat(runs.get(REPLACED).callOff()).isEqualTo(CallOff.NONE);
        }
    }

    /** The node migrates the database when it is first used. */
    private static Scheduler open(Sandbox box, Product product) throws SQLException {
        Version1Fixture.load(box, product, Version1Fixture.OWED);
        return box.node(JdbcStore.url(box.url), SETTINGS.withPollInterval(ofSeconds(10)), UNUSED_SEED);
    }

    /** Starts the node, and goes on until ten and a half minutes after the fixture's start. */
    private static List<String> firedAfterTenMinutes(Sandbox box, Scheduler node) {
        node.start();
        box.driver.advance(ofMinutes(10).plusSeconds(30).minus(Version1Fixture.STOPPED));
        return List.copyOf(box.fired);
    }

    private static List<String> firedBy(Sandbox box, Runnable call) {
        box.fired.clear();
        call.run();
        box.driver.advance(ofSeconds(2));
        return box.fired.stream().sorted().toList();
    }
}
