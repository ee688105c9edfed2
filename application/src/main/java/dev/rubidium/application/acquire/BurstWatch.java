package dev.rubidium.application.acquire;

import dev.rubidium.application.run.Assignment;
import dev.rubidium.domain.key.JobKey;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells which jobs take most of this node's runs while due work queues, so that other jobs can go past their backlog. */
final class BurstWatch {
    /** The queue's head must be this late before the order of due times is departed from. */
    private static final Duration BEHIND = Duration.ofMillis(500);

    private static final int RECENT_RUNS = 32;

    /** A job is in a burst if it has so many of the recent runs. */
    private static final int BURST_RUNS = 4;

    private final Deque<JobKey> recent = new ArrayDeque<>();

    void note(List<Assignment> started) {
        for (Assignment each : started.subList(Math.max(0, started.size() - RECENT_RUNS), started.size())) {
            recent.add(each.run().jobKey());
            if (recent.size() > RECENT_RUNS) {
                recent.remove();
            }
        }
    }

    /** The jobs in a burst, given the earliest due time; none unless that is well past. */
    Set<JobKey> jobsInBurst(@Nullable Instant head, Instant now) {
        if (head == null || head.plus(BEHIND).isAfter(now)) {
            return Set.of();
        }
        return recent.stream()
                .filter(job -> Collections.frequency(recent, job) >= BURST_RUNS)
                .collect(Collectors.toSet());
    }
}
