package dev.rubidium.benchmarks.neighbours;

import static dev.rubidium.JobBuilder.newJob;
import static dev.rubidium.TriggerBuilder.newTrigger;

import dev.rubidium.JobBuilder;
import dev.rubidium.Scheduler;
import dev.rubidium.TriggerBuilder;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.schedule.Schedules;
import dev.rubidium.domain.schedule.SimpleMisfirePolicy;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/** Many like triggers of one job, in one group. One is stored through the API, and {@link Fill} copies it. */
enum Crowd {
    HEAVY,
    HEAVY_AND_LATE,
    /** Daily triggers that are two minutes late, so that a pause has work to hold and a resume has work to release. */
    GROUP,
    ONE_OFFS;

    static final String NAME = "crowd";
    static final JobKey JOB = new JobKey(NAME, NAME);
    static final TriggerKey ORIGINAL = new TriggerKey("original", NAME);

    private static final int DATA_LENGTH = 200_000;
    private static final Duration LATE = Duration.ofMinutes(2);

    boolean hasData() {
        return this == HEAVY || this == HEAVY_AND_LATE;
    }

    /** Stores the job and what it names, where they are missing, and a new original. */
    void storeOriginal(Scheduler client) {
        client.setLimit(NAME, 2);
        if (client.getCalendar(NAME).isEmpty()) {
            client.addCalendar(NAME, Calendar.holidays(LocalDate.EPOCH), false);
        }
        TriggerBuilder trigger = original().withIdentity(ORIGINAL).forJob(JOB);
        if (client.checkExists(JOB)) {
            client.scheduleJobs(List.of(trigger.build()), true);
        } else {
            JobBuilder job = newJob(Stage.JOB_TYPE).withIdentity(JOB).storeDurably(this != ONE_OFFS);
            client.scheduleJob((hasData() ? job.limitedBy(NAME) : job).build(), trigger.build());
        }
    }

    private TriggerBuilder original() {
        Instant now = Instant.now();
        Instant late = now.minus(LATE);
        return switch (this) {
            case HEAVY, HEAVY_AND_LATE ->
                newTrigger().startAt(this == HEAVY ? now : late).usingJobData("text", "x".repeat(DATA_LENGTH));
            case GROUP ->
                newTrigger()
                        .startAt(late)
                        .modifiedByCalendar(NAME)
                        .withSchedule(Schedules.every(Duration.ofDays(1)).onMisfire(SimpleMisfirePolicy.IGNORE));
            case ONE_OFFS -> newTrigger().startAt(now);
        };
    }
}
