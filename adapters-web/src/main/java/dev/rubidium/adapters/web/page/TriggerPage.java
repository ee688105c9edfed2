package dev.rubidium.adapters.web.page;

import dev.rubidium.Inspecting;
import dev.rubidium.NotFoundException;
import dev.rubidium.domain.cron.CronExpression;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.Pause;
import dev.rubidium.domain.schedule.CronSchedule;
import dev.rubidium.domain.schedule.SimpleSchedule;
import dev.rubidium.domain.trigger.TriggerState;
import dev.rubidium.query.HistoryQuery;
import dev.rubidium.query.OwedRun;
import dev.rubidium.query.OwedRunQuery;
import dev.rubidium.query.Page;
import dev.rubidium.query.TriggerInfo;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One trigger, with its next times, and the first owed runs and newest entries of the history under its key. */
public record TriggerPage(Instant now, TriggerInfo info, List<Instant> times, Page<OwedRun> owed, Page<Run> runs)
        implements View {

    /** The most owed runs, and the most entries of the history, that are shown for one key. */
    static final int RUNS = 10;

    static View read(Inspecting scheduler, TriggerKey key) {
        Optional<TriggerInfo> info = scheduler.getTrigger(key);
        Page<OwedRun> owed =
                scheduler.owedRuns(OwedRunQuery.all().ofTrigger(key).limit(RUNS));
        Page<Run> runs = scheduler.history(HistoryQuery.all().ofTrigger(key).limit(RUNS));
        if (info.isPresent()) {
            return new TriggerPage(scheduler.now(), info.get(), nextTimes(scheduler, info.get(), 10), owed, runs);
        }
        if (owed.items().isEmpty() && runs.items().isEmpty()) {
            throw new NotFoundException("Trigger " + key + " is not stored, and the history has no run under its key.");
        }
        return new GoneTriggerPage(scheduler.now(), key, owed, runs);
    }

    static List<Instant> nextTimes(Inspecting scheduler, TriggerInfo info, int count) {
        boolean once = info.trigger().schedule() instanceof SimpleSchedule simple && simple.isOneShot();
        if (once || info.state() == TriggerState.ERROR) {
            return info.nextFireTime().stream().toList();
        }
        try {
            return scheduler.preview(info.key(), count);
        } catch (NotFoundException e) {
            return List.of(); // It has fired for the last time since it was read.
        }
    }

    /** The pauses that hold it, apart from its own. */
    public List<Pause> otherPauses() {
        return info.pauses().stream()
                .filter(pause -> !(pause instanceof Pause.OfTrigger))
                .toList();
    }

    /** Its expression, if it has one. */
    public Optional<CronExpression> cron() {
        return info.trigger().schedule() instanceof CronSchedule cron
                ? Optional.of(cron.expression())
                : Optional.empty();
    }

    @Override
    public String template() {
        return "trigger";
    }
}
