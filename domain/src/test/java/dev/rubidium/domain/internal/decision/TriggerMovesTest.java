package dev.rubidium.domain.internal.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TriggerMovesTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

    @Test
    void aRunThatEndedBeforeAFixedDelayFiredDoesNotMoveItBackToThatTime() {
        Trigger definition = new Trigger(
                new TriggerKey("t", "g"),
                new JobKey("j", "g"),
                Schedules.fixedDelay(Duration.ofSeconds(2)),
                null,
                null,
                5,
                JobDataMap.empty(),
                TriggerOptions.DEFAULTS);
        StoredTrigger fresh = StoredTrigger.of(definition, "type", 1, false, ZoneOffset.UTC, null, NOW);
        StoredTrigger fired = TriggerMoves.fired(fresh, fresh.timeline(null), NOW, Duration.ofMinutes(1));

        StoredTrigger next = TriggerMoves.afterOwnRuns(fired, Map.of(), NOW.minusSeconds(4));

        assertThat(next.nextFireTime()).isEqualTo(NOW.plusSeconds(2));
    }
}
