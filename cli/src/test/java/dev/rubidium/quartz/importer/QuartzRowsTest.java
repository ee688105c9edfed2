package dev.rubidium.quartz.importer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.pause.PausedGroups;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rows that a running Quartz leaves only now and then. */
class QuartzRowsTest {
    private static final Instant JANUARY_31 = Instant.parse("2041-01-31T09:00:00Z");

    @TempDir
    Path folder;

    @Test
    void eachStateAndOddRowGetsItsAnswer() throws Exception {
        try (QuartzFixture quartz = withOneJob()) {
            for (String state : List.of("ACQUIRED", "BLOCKED", "COMPLETE", "ERROR", "PAUSED_BLOCKED")) {
                monthly(quartz, state, state, JANUARY_31);
            }
            monthly(quartz, "drifted", "WAITING", Instant.parse("2041-03-28T09:00:00Z"));
            monthly(quartz, "misfired", "WAITING", Instant.parse("2041-03-30T10:11:12.013Z"));
            quartz.execute("""
                    INSERT INTO QRTZ_PAUSED_TRIGGER_GRPS VALUES ('billing', '_$_ALL_GROUPS_PAUSED_$_');
                    SET FOREIGN_KEY_CHECKS = 0;
                    ALTER TABLE QRTZ_CALENDARS MODIFY CALENDAR_NAME VARCHAR(250);
                    INSERT INTO QRTZ_CALENDARS VALUES ('billing', REPEAT('c', 201), ''), ('billing', 'damaged', 'junk');
                    INSERT INTO QRTZ_JOB_DETAILS VALUES ('billing', '', 'nameless', NULL, 'com.acme.Gone', 1, 0, 0, 0, NULL)""");

            ImportPlan plan = ImportPlan.read(
                    new QuartzDatabase(quartz.url(), null, null, "QRTZ_"), Optional.empty(), Optional.empty());

            assertThat(plan.snapshot().triggers())
                    .extracting(
                            at -> at.trigger().key().name() + " " + at.nextFireTime() + (at.paused() ? " paused" : ""))
                    .containsExactlyInAnyOrder(
                            "ACQUIRED " + JANUARY_31,
                            "BLOCKED " + JANUARY_31,
                            "ERROR " + JANUARY_31 + " paused",
                            "PAUSED_BLOCKED " + JANUARY_31 + " paused",
                            // On the 28th and the 31st, March would run twice.
                            "drifted 2041-03-31T09:00:00Z",
                            "misfired 2041-03-30T10:11:12.013Z");
            assertThat(plan.snapshot().pausedGroups()).isEqualTo(PausedGroups.NONE);
            assertThat(String.join("\n", plan.report().lines()))
                    .contains(
                            "g.COMPLETE: it has finished",
                            "the pause of all groups: it would hold trigger g.",
                            "has 201 characters",
                            "calendar damaged",
                            "The job name is empty",
                            "ERROR state");
        }
    }

    @Test
    void thePropertiesLeadToTheTablesAndSeveralSchedulersNeedAChoice() throws Exception {
        try (QuartzFixture quartz = withOneJob()) {
            quartz.execute("INSERT INTO QRTZ_PAUSED_TRIGGER_GRPS VALUES ('other', 'g')");
            assertThat(Outcome.of("import-quartz", "--url", quartz.url()).refused())
                    .contains("several schedulers: billing, other");
            assertThat(Outcome.of("import-quartz", "--url", quartz.url(), "--table-prefix", "X_")
                            .refused())
                    .containsIgnoringCase("X_JOB_DETAILS");
            assertThat(Outcome.of("import-quartz", "--url", quartz.url(), "--table-prefix", "x; --")
                            .refused())
                    .contains("A table prefix can have");

            Path file = Files.writeString(
                    folder.resolve("quartz.properties"),
                    Samples.text("quartz.properties").replaceAll(".*main.(user|password).*", "")
                            + "org.quartz.dataSource.main.URL=" + quartz.url());
            String store = "file:" + folder.resolve("store");
            assertThat(Outcome.of(
                                    "import-quartz",
                                    "--properties",
                                    file,
                                    "--store",
                                    store,
                                    "--scheduler",
                                    "moved",
                                    "--apply")
                            .succeeded())
                    .contains(
                            "rubidium.store = file:",
                            "rubidium.name = moved",
                            "Stored 1 job,",
                            "scheduler other: It shares these tables");
            assertThat(Outcome.of("jobs", "--store", store, "--scheduler", "moved")
                            .succeeded())
                    .contains("g.invoice");
        }
    }

    @Test
    void aGroupsPauseIsCarriedOnlyIfAllItsTriggersArePaused() throws Exception {
        try (QuartzFixture quartz = withOneJob()) {
            monthly(quartz, "resting", "PAUSED", JANUARY_31);
            quartz.execute("INSERT INTO QRTZ_PAUSED_TRIGGER_GRPS VALUES ('billing', 'g')");
            assertThat(Outcome.of("import-quartz", "--url", quartz.url()).succeeded())
                    .contains("Trigger group g is paused.");

            monthly(quartz, "resumed", "WAITING", JANUARY_31);

            assertThat(Outcome.of("import-quartz", "--url", quartz.url()).succeeded())
                    .contains("the pause of group g: it would hold trigger g.resumed")
                    .doesNotContain("Trigger group g is paused.");
        }
    }

    @Test
    void aQuartzThatFiresWithoutCheckingInIsPointedOut() throws Exception {
        try (QuartzFixture quartz = withOneJob()) {
            monthly(quartz, "monthly", "WAITING", JANUARY_31);
            assertThat(Outcome.of("import-quartz", "--url", quartz.url()).succeeded())
                    .contains("not clustered");
            quartz.execute("INSERT INTO QRTZ_SCHEDULER_STATE VALUES ('billing', 'old', 1000, 7500)");
            assertThat(Outcome.of("import-quartz", "--url", quartz.url()).succeeded())
                    .doesNotContain("not clustered");
            quartz.execute("UPDATE QRTZ_TRIGGERS SET PREV_FIRE_TIME = 60000");
            assertThat(Outcome.of("import-quartz", "--url", quartz.url()).succeeded())
                    .contains("not clustered");
        }
    }

    @Test
    void aStepOfAWholeHourIsCarriedAndADailyRunThatQuartzDoublesIsReported() throws Exception {
        try (QuartzFixture quartz = withOneJob()) {
            quartz.execute("""
                    INSERT INTO QRTZ_TRIGGERS VALUES ('billing', 'hourly', 'g', 'invoice', 'g', NULL, %1$d, -1, 5, 'WAITING', 'CRON', %1$d, 0, NULL, 0, NULL);
                    INSERT INTO QRTZ_CRON_TRIGGERS VALUES ('billing', 'hourly', 'g', '0 0/60 * * * ?', 'UTC');
                    INSERT INTO QRTZ_TRIGGERS VALUES ('billing', 'daily', 'g', 'invoice', 'g', NULL, %2$d, -1, 5, 'WAITING', 'DAILY_I', %2$d, 0, NULL, 0, NULL);
                    INSERT INTO QRTZ_SIMPROP_TRIGGERS VALUES ('billing', 'daily', 'g', 'HOUR', '1,2,3,4,5,6,7', '0,0,0,23,59,59', 24, 0, -1, 0, NULL, NULL, 0, 0)""".formatted(
                            JANUARY_31.toEpochMilli(),
                            Instant.parse("2041-01-31T05:00:00Z").toEpochMilli()));

            ImportPlan plan = ImportPlan.read(
                    new QuartzDatabase(quartz.url(), null, null, "QRTZ_"),
                    Optional.empty(),
                    Optional.of(ZoneId.of("America/New_York")));

            assertThat(plan.snapshot().triggers())
                    .extracting(at -> at.trigger().key().name())
                    .containsOnly("hourly", "daily");
            assertThat(String.join("\n", plan.report().lines()))
                    .contains("On 2041-11-03 the clocks go back. It fires once");
        }
    }

    private static QuartzFixture withOneJob() throws IOException, SQLException {
        QuartzFixture quartz = new QuartzFixture();
        quartz.execute(
                "INSERT INTO QRTZ_JOB_DETAILS VALUES ('billing', 'invoice', 'g', NULL, 'com.acme.NotHere', 1, 0, 0, 0, NULL)");
        return quartz;
    }

    private static void monthly(QuartzFixture quartz, String name, String state, Instant next) throws SQLException {
        quartz.execute("""
                INSERT INTO QRTZ_TRIGGERS VALUES ('billing', '%1$s', 'g', 'invoice', 'g', NULL, %3$d, -1, 5, '%2$s', 'CAL_INT', %4$d, 0, NULL, 0, NULL);
                INSERT INTO QRTZ_SIMPROP_TRIGGERS VALUES ('billing', '%1$s', 'g', 'MONTH', 'UTC', NULL, 1, 0, 0, 0, NULL, NULL, 0, 0)""".formatted(name, state, next.toEpochMilli(), JANUARY_31.toEpochMilli()));
    }
}
