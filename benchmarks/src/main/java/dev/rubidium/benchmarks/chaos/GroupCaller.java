package dev.rubidium.benchmarks.chaos;

import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.ResumePolicy;
import dev.rubidium.Scheduler;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.job.JobDetail;
import dev.rubidium.domain.key.GroupMatcher;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.trigger.Trigger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Stores a group too large for one step, pauses and resumes it, moves it with its calendar, and deletes it. */
record GroupCaller(Scheduler client) implements Caller {
    private static final int TRIGGERS = 2500;
    private static final String NAME = Kind.LARGE_GROUP.name();
    private static final int REST_MILLIS = 2000;

    @Override
    public void round(int number) throws InterruptedException {
        JobDetail job = Kind.LARGE_GROUP.job(0).build();
        Instant start = Instant.now().plus(Duration.ofDays(2));
        LocalDate day = LocalDate.ofInstant(start, ZoneOffset.UTC);
        List<Trigger> triggers = IntStream.range(0, TRIGGERS)
                .mapToObj(n -> newTrigger()
                        .withIdentity(Integer.toString(n), NAME)
                        .startAt(start)
                        .withSchedule(Schedules.every(Duration.ofDays(1)))
                        .modifiedByCalendar(NAME)
                        .build())
                .toList();
        GroupMatcher group = GroupMatcher.groupEquals(NAME);
        for (Runnable step : List.<Runnable>of(
                () -> {
                    client.addCalendar(NAME, Calendar.holidays(LocalDate.EPOCH), true);
                    client.scheduleJobs(Map.of(job, triggers), true);
                },
                () -> client.pauseTriggers(group),
                () -> client.resumeTriggers(group, number % 2 == 0 ? ResumePolicy.CATCH_UP : ResumePolicy.FROM_NOW),
                () -> client.addCalendar(NAME, Calendar.holidays(day.minusDays(1), day, day.plusDays(1)), true),
                () -> client.deleteJob(job.key()))) {
            Thread.sleep(REST_MILLIS);
            Caller.insist(step);
        }
    }
}
