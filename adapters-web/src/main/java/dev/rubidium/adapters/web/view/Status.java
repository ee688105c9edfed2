package dev.rubidium.adapters.web.view;

import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.value.DurationText;
import dev.rubidium.query.Health;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.RunningJob;
import dev.rubidium.query.TriggerInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/**
 * A state in a word or two, with its colour.
 *
 * @param why the reason, or empty
 */
public record Status(Tone tone, String label, String why) {
    /** Polling alone makes a trigger a little late, so less than this is not worth a word. */
    private static final Duration OVERDUE = Duration.ofSeconds(5);

    /** The colours, most alarming first. */
    public enum Tone {
        BAD,
        WARN,
        BUSY,
        GOOD,
        QUIET;

        /** The name of its style. */
        public String css() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How a run ended. */
    public static Status of(Run run) {
        Tone tone = switch (run.outcome()) {
            case SUCCEEDED -> Tone.GOOD;
            case FAILED, TIMED_OUT, LOST -> Tone.BAD;
            case MISSED, CANCELLED, VETOED -> Tone.WARN;
        };
        String times = run.missed() > 1 ? " ×" + Words.count(run.missed()) : "";
        return new Status(tone, Words.label(run.outcome()) + times, Words.summary(run));
    }

    /** Whether a trigger will fire, and why not. */
    public static Status of(TriggerInfo trigger, Instant now) {
        String why = Words.sentence(trigger.reason().orElse(""));
        return switch (trigger.state()) {
            case ERROR -> new Status(Tone.BAD, "Error", why);
            case PAUSED, PAUSED_BLOCKED -> new Status(Tone.WARN, "Paused", why);
            case BLOCKED -> new Status(Tone.BUSY, "Blocked", why);
            case COMPLETE -> new Status(Tone.QUIET, "Complete", "It has no further time");
            case WAITING, ACQUIRED -> waiting(trigger.nextFireTime().orElse(now), why, now);
        };
    }

    /** Whether an owed run will start, and why not. */
    public static Status of(OwedRun run, Instant now) {
        String why = Words.sentence(run.reason().orElse(""));
        return switch (run.state()) {
            case ERROR -> new Status(Tone.BAD, "Error", why);
            case PAUSED -> new Status(Tone.WARN, "Paused", why);
            case BLOCKED -> new Status(Tone.BUSY, "Blocked", why);
            case RESERVED -> new Status(Tone.BUSY, "Starting", why);
            case RUNNING -> new Status(Tone.BUSY, "Running", why);
            case WAITING -> waiting(run.dueAt(), why, now);
        };
    }

    /** Whether anyone has tried to stop a run. */
    public static Status of(RunningJob run) {
        return switch (run.firing().status()) {
            case RUNNING -> new Status(Tone.BUSY, "Running", "");
            case CANCEL_REQUESTED -> new Status(Tone.WARN, "Stopping", "");
            case IGNORING_INTERRUPT, IGNORING_CANCEL ->
                new Status(Tone.BAD, "Will not stop", "It was interrupted and still runs");
        };
    }

    /** Whether a node takes work. */
    public static Status of(Member node, Instant now) {
        if (!node.isLive(now)) {
            return new Status(Tone.BAD, "Silent", "Its lease has run out");
        }
        return node.standby() ? new Status(Tone.WARN, "Standby", "") : new Status(Tone.GOOD, "Live", "");
    }

    /** Whether work is getting done. */
    public static Status of(Health health) {
        return switch (health.status()) {
            case UP -> new Status(Tone.GOOD, "Healthy", "");
            case DEGRADED -> new Status(Tone.WARN, "Needs attention", "");
            case DOWN -> new Status(Tone.BAD, "Down", "");
        };
    }

    private static Status waiting(Instant due, String obstacle, Instant now) {
        if (!obstacle.isEmpty()) {
            return new Status(Tone.BAD, "Cannot run", obstacle);
        }
        Duration late = Duration.between(due, now);
        if (late.compareTo(OVERDUE) < 0) {
            return new Status(Tone.GOOD, "Waiting", "");
        }
        String why = "Due for %s and not taken: the nodes that can run it are busy";
        return new Status(Tone.WARN, "Overdue", why.formatted(DurationText.brief(late)));
    }
}
