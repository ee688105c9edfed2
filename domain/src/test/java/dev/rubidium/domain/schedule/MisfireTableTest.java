package dev.rubidium.domain.schedule;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rubidium.domain.internal.timeline.Position;
import dev.rubidium.domain.internal.timeline.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvFileSource;

class MisfireTableTest {
    private static final Instant START = Instant.parse("2030-01-01T00:00:00Z");
    private static final int LISTED = 6;

    @ParameterizedTest(name = "{0} {1}: {2}")
    @CsvFileSource(resources = "/misfire.tsv", delimiter = '\t', numLinesToSkip = 1)
    void aLateTriggerFiresAtTheTimesInTheTable(ArgumentsAccessor row) {
        Instant end = row.get(5) == null ? null : START.plusSeconds(row.getLong(5));
        for (Schedule schedule : schedules(row)) {
            Timeline timeline = new Timeline(schedule, START, end, UTC, null);
            Position late = timeline.first(START).orElseThrow();
            for (int done = 0; done < row.getInteger(6); done++) {
                late = timeline.after(late).orElseThrow();
            }

            List<Instant> times = timeline.misfire(late, START.plusSeconds(row.getLong(7))).position().stream()
                    .flatMap(timeline::timesFrom)
                    .limit(LISTED + 1)
                    .toList();

            assertThat(times.stream()
                            .limit(LISTED)
                            .map(time ->
                                    String.valueOf(Duration.between(START, time).toSeconds()))
                            .collect(Collectors.joining(" ")))
                    .as(schedule.describe())
                    .isEqualTo(row.get(8) == null ? "" : row.getString(8));
            assertThat(times.size() > LISTED).isEqualTo(row.getString(9).equals("yes"));
        }
    }

    /** The cron rows hold for the other calendar kinds too. */
    private static List<Schedule> schedules(ArgumentsAccessor row) {
        Duration interval = Duration.ofSeconds(row.getLong(3));
        if (row.getString(0).equals("cron")) {
            CalendarMisfirePolicy policy = CalendarMisfirePolicy.valueOf(row.getString(1));
            return List.of(
                    Schedules.cron("0 0 * * * ?").onMisfire(policy),
                    Schedules.calendarInterval(1, ChronoUnit.HOURS).onMisfire(policy),
                    Schedules.dailyInterval(interval).onMisfire(policy));
        }
        SimpleMisfirePolicy policy = Arrays.stream(SimpleMisfirePolicy.values())
                .filter(candidate -> candidate.name().contains(row.getString(1)))
                .findFirst()
                .orElseThrow();
        int count = row.getString(4).equals("forever") ? Schedule.FOREVER : row.getInteger(4);
        return List.of(new SimpleSchedule(interval, count, policy));
    }
}
