package dev.rubidium.benchmarks.neighbours;

import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.adapters.jdbc.JdbcStore;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.key.GroupMatcher;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** What is done to a {@link Crowd}, which is due when the node starts. */
final class Crowds {
    private static final GroupMatcher GROUP = GroupMatcher.groupEquals(Crowd.NAME);

    /** The share of the watch for which a pause lasts, and the node sets aside what it holds. */
    private static final double PAUSED_SHARE = 0.15;

    private Crowds() {}

    static void behindLimit(Stage stage) throws Exception {
        stage.start(stage.newNode());
        stage.awaitEnd();
    }

    static void withoutLimit(Stage stage) throws Exception {
        Scheduler node = stage.newNode();
        node.removeLimit(Crowd.NAME);
        stage.start(node);
        stage.awaitEnd();
    }

    /** The pause holds the steady job too, so its lateness counts from the call that resumes. */
    static void pauseAll(Stage stage) throws Exception {
        Scheduler node = stage.start(stage.newNode());
        stage.steady.hold(Instant.now());
        stage.calls.own("pauseAll", node::pauseAll);
        stage.pass(PAUSED_SHARE);
        stage.steady.release(Instant.now());
        stage.calls.own("resumeAll", node::resumeAll);
    }

    static void delete(Stage stage) throws Exception {
        Scheduler node = stage.start(stage.newNode());
        stage.calls.own("deleteJob", () -> stage.require(node.deleteJob(Crowd.JOB), "the job was not there"));
    }

    static void pause(Stage stage) throws Exception {
        Scheduler node = stage.start(stage.newNode());
        stage.calls.own("pauseTriggers", () -> node.pauseTriggers(GROUP));
    }

    static void resume(Stage stage) throws Exception {
        pauseAndResume(stage, ResumePolicy.CATCH_UP);
    }

    static void resumeFromNow(Stage stage) throws Exception {
        pauseAndResume(stage, ResumePolicy.FROM_NOW);
    }

    private static void pauseAndResume(Stage stage, ResumePolicy policy) throws Exception {
        Scheduler node = stage.newNode();
        node.pauseTriggers(GROUP);
        stage.start(node);
        stage.pass(PAUSED_SHARE);
        stage.calls.own("resumeTriggers", () -> node.resumeTriggers(GROUP, policy));
    }

    /** The new calendar excludes the next time of every trigger. */
    static void changeCalendar(Stage stage) throws Exception {
        Scheduler node = stage.start(stage.newNode());
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        Calendar closed = Calendar.holidays(today.minusDays(1), today, today.plusDays(1));
        stage.calls.own("addCalendar", () -> node.addCalendar(Crowd.NAME, closed, true));
    }

    /** This would delete the steady job, so that runs under another scheduler's name, in the same heap and tables. */
    static void clear(Stage stage) throws Exception {
        Scheduler node = stage.newNode();
        node.start();
        stage.start(stage.builder(JdbcStore.url(stage.url())).name("other").build());
        stage.calls.own("clear", node::clear);
    }
}
