package dev.rubidium.adapters.jdbc;

import static dev.rubidium.adapters.jdbc.Sandbox.JOB;
import static dev.rubidium.adapters.jdbc.Sandbox.job;
import static dev.rubidium.adapters.jdbc.Sandbox.number;
import static dev.rubidium.adapters.jdbc.Sandbox.trigger;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.Sandbox.Product;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.JobQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.TriggerQuery;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnreadableRowTest {
    private static final TriggerKey FIRST = TriggerKey.triggerKey("t10");
    private static final String IS_FIRST = " WHERE trigger_name = X'743130'";

    @OnEveryDatabase
    void ofTwentyOverdueTriggersNineteenRunAndTheUnreadableOneIsKeptInError(Product product) throws SQLException {
        try (Sandbox box = new Sandbox(product)) {
            Scheduler node = withTwentyTriggers(box);
            box.execute("UPDATE rb_job_triggers SET definition = X'7b6a756e6b'" + IS_FIRST);

            node.start();
            box.driver.advance(Duration.ofSeconds(1));

            assertOnlyTheFirstIsInError(box, node, "Not JSON");
            node.pauseTrigger(FIRST);
            assertThat(number(box.connect(), "SELECT COUNT(*) FROM rb_job_triggers WHERE definition = X'7b6a756e6b'"))
                    .isOne();
            assertThat(node.unscheduleJob(FIRST)).isTrue();
            assertThat(node.triggers(TriggerQuery.all()).items()).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            state = 99                        | Unknown state 99
            state = 0                         | Unknown state 0
            zone_id = X'4d6172732f426173'     | Mars/Bas
            schedule = X'7b7d'                | kind is missing
            user_data = X'5b5d'               | not a Map
            next_at = NULL                    | no next time
            misfire_threshold = -1            | misfire threshold
            job_name = X''                    | job name is empty
            """)
    void anyColumnThatMakesNoSenseHarmsOnlyItsOwnTrigger(String damage, String reason) throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Scheduler node = withTwentyTriggers(box);
            box.execute("UPDATE rb_job_triggers SET " + damage + IS_FIRST);

            node.start();
            box.driver.advance(Duration.ofSeconds(1));

            assertOnlyTheFirstIsInError(box, node, reason);
            assertThat(node.unscheduleJob(FIRST)).isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            user_data = X'7b6a756e6b'          | Not JSON
            state = 99                         | Unknown state 99
            state = 0                          | Unknown state 0
            origin = 99                        | Unknown origin 99
            origin = 1                         | name is missing
            call_off = 0                       | Unknown call-off 0
            job_name = X''                     | job name is empty
            limit_name = X''                   | limit name is empty
            """)
    void anyColumnThatMakesNoSenseHarmsOnlyItsOwnRun(String damage, String reason) throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Scheduler node = box.node();
            node.addJob(job("job"), false);
            node.triggerJob(JOB);
            box.execute("UPDATE rb_runs SET " + damage);
            node.triggerJob(JOB);

            node.start();
            box.driver.advance(Duration.ofSeconds(1));

            assertThat(box.fired).hasSize(1);
            assertThat(node.owedRuns(OwedRunQuery.all()).items())
                    .singleElement()
                    .satisfies(run -> {
                        assertThat(run.state()).isEqualTo(OwedRun.State.ERROR);
                        assertThat(run.reason().orElseThrow()).contains(reason);
                    });
        }
    }

    @Test
    void anUnreadableJobIsListedAndCanBeReplaced() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Scheduler node = withTwentyTriggers(box);
            box.execute("UPDATE rb_jobs SET definition = X'5b5d'");

            node.start();
            box.driver.advance(Duration.ofSeconds(1));

            assertThat(box.fired).isEmpty();
            assertThat(node.getTriggerState(FIRST)).contains(TriggerState.ERROR);
            assertThat(node.jobs(JobQuery.all()).items()).hasSize(1);
            node.addJob(job("job"), true);
            assertThat(node.getJobDetail(JOB)).contains(job("job"));
        }
    }

    @Test
    void unreadablePausesHoldEveryTriggerUntilAllIsResumed() throws SQLException {
        try (Sandbox box = new Sandbox(Product.H2)) {
            Scheduler node = withTwentyTriggers(box);
            box.execute("UPDATE rb_group_pauses SET revision = 7, paused_groups = X'00'");

            node.scheduleJob(trigger("new", "job"));

            assertThat(node.getTriggerState(TriggerKey.triggerKey("new"))).contains(TriggerState.PAUSED);
            node.resumeAll();
            assertThat(node.pausedGroups()).isEqualTo(PausedGroups.NONE);
        }
    }

    private static Scheduler withTwentyTriggers(Sandbox box) {
        Scheduler node = box.node();
        node.addJob(job("job"), false);
        node.scheduleJobs(
                IntStream.range(10, 30).mapToObj(i -> trigger("t" + i, "job")).toList(), false);
        return node;
    }

    private static void assertOnlyTheFirstIsInError(Sandbox box, Scheduler node, String reason) {
        assertThat(box.fired).hasSize(19).doesNotContain(FIRST.name());
        assertThat(node.triggers(TriggerQuery.all().inState(TriggerState.ERROR)).items())
                .singleElement()
                .satisfies(info -> {
                    assertThat(info.key()).isEqualTo(FIRST);
                    assertThat(info.reason().orElseThrow()).contains(reason);
                });
    }
}
