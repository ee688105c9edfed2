package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.SqlDialect;
import dev.rubidium.adapters.jdbc.sql.Statements;
import dev.rubidium.adapters.jdbc.table.Tables;
import dev.rubidium.application.store.LockMode;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies one scheduler from the old tables to the new, from wherever an earlier copy stopped. */
final class SchedulerCopy {
    static final String PROGRESS = "rb_v1_progress";

    static final String CREATE_PROGRESS = "CREATE TABLE IF NOT EXISTS " + PROGRESS
            + " (scheduler INT NOT NULL PRIMARY KEY, step INT NOT NULL, last_key VARBINARY(2500))${options}";

    /** The progress table counts these from 1, after the pauses of groups. Each needs those before it. */
    private static final List<Step> STEPS = List.of(
            Step.copying("nodes", OldTable.MEMBERS, "rb_members", "node, node_name, lease, joined_at"),
            Step.copying(
                    "check-ins",
                    OldTable.CHECK_INS,
                    "rb_member_check_ins",
                    "node, checked_in_at, standby, started_through, job_types"),
            Step.copying("limits", OldTable.LIMITS, "rb_run_limits", "limit_key, max_runs"),
            Step.copying("calendars", OldTable.CALENDARS, "rb_calendar_rules", "calendar_name, definition"),
            JobSteps.JOBS,
            PauseSteps.PAUSED_JOBS,
            PauseSteps.EXCEPTIONS,
            TriggerSteps.TRIGGERS,
            RunSteps.FIRINGS,
            RunSteps.CARRIERS,
            HistorySteps.UNCHANGED,
            HistorySteps.CHANGED);

    private static final Duration LOCK_WAIT = Duration.ofSeconds(5);
    private static final Duration REPORT_INTERVAL = Duration.ofSeconds(10);
    private static final Logger LOG = LoggerFactory.getLogger(SchedulerCopy.class);

    private final Connection connection;
    private final SqlDialect dialect;
    private final int scheduler;
    private final String name;
    private final Tables tables;
    private final Pages pages;
    private boolean done;
    private long reportedAt = System.nanoTime();

    /** The step in hand, and the key of the last row that it has carried over. */
    private record Progress(int step, String lastKey) {
        Progress nextStep() {
            return new Progress(step + 1, "");
        }
    }

    SchedulerCopy(Connection connection, SqlDialect dialect, int scheduler, String name, Tables tables) {
        this.connection = connection;
        this.dialect = dialect;
        this.scheduler = scheduler;
        this.name = name;
        this.tables = tables;
        this.pages = new Pages(connection, dialect, scheduler);
    }

    boolean isDone() {
        return done;
    }

    /** Commits one more page, if there is one. The lock on the progress lets two processes share the work. */
    void advance() throws SQLException {
        Progress before = Statements.first(
                        connection,
                        Sql.of(
                                "SELECT step, last_key FROM " + PROGRESS + " WHERE scheduler = ? ?",
                                scheduler,
                                dialect.lock(LockMode.WAIT)),
                        row -> new Progress(row.integer(), Objects.requireNonNullElse(row.textOrNull(), "")))
                .orElseThrow();
        if (before.step() > STEPS.size()) {
            connection.rollback();
            done = true;
            return;
        }
        Progress after =
                carry(before, new Step.Target(connection, scheduler, name, tables.transaction(connection, LOCK_WAIT)));
        Statements.execute(
                connection,
                Sql.of(
                        "UPDATE " + PROGRESS + " SET step = ?, last_key = ? WHERE scheduler = ?",
                        after.step(),
                        after.lastKey(),
                        scheduler));
        connection.commit();
    }

    /** Goes on to the next page that has rows, so that an empty step costs no commit. */
    private Progress carry(Progress from, Step.Target target) throws SQLException {
        if (from.step() == 0) {
            PauseSteps.copyGroups(target);
            return from.nextStep();
        }
        Progress at = from;
        for (; at.step() <= STEPS.size(); at = at.nextStep()) {
            Step step = STEPS.get(at.step() - 1);
            Optional<Page> page = !at.lastKey().isEmpty() || step.isNeeded().holds(target)
                    ? pages.after(step.table(), step.filter(), at.lastKey())
                    : Optional.empty();
            if (page.isPresent()) {
                step.work().run(page.get(), target);
                report(step, at);
                return new Progress(at.step(), page.get().lastKey());
            }
        }
        return at;
    }

    private void report(Step step, Progress at) {
        if (System.nanoTime() - reportedAt > REPORT_INTERVAL.toNanos()) {
            reportedAt = System.nanoTime();
            LOG.info("Migrating scheduler {}, step {} of {}: {}", name, at.step(), STEPS.size(), step.what());
        }
    }
}
