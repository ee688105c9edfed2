package dev.rubidium.application.store;

import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.cluster.Member;
import dev.rubidium.domain.history.Activity;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.pause.PausedGroups;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that a transaction writes. It is not thread-safe. */
public final class ChangeSet {
    private final RowChanges<Long, Member> members = new RowChanges<>(Member::id);
    private final RowChanges<LimitKey, Limit> limits = new RowChanges<>(Limit::key);
    private final RowChanges<JobKey, StoredJob> jobs = new RowChanges<>(StoredJob::key);
    private final List<StoredJob> redefinedJobs = new ArrayList<>();
    private final RowChanges<TriggerKey, StoredTrigger> triggers = new RowChanges<>(StoredTrigger::key);
    private final RunChanges runs = new RunChanges();
    private final RowChanges<String, NamedCalendar> calendars = new RowChanges<>(NamedCalendar::name);
    private final List<Run> history = new ArrayList<>();
    private @Nullable PausedGroups pausedGroups;
    private @Nullable ActivityReport activity;

    /**
     * Members, with their check-ins. An update expels one: it stays listed, with its mark, but can no longer pass the
     * fence, check in or raise the mark.
     */
    public RowChanges<Long, Member> members() {
        return members;
    }

    /** Limits. An update writes the most runs. */
    public RowChanges<LimitKey, Limit> limits() {
        return limits;
    }

    /** Jobs. An update writes the pause and, unless it is unread or the job has a defect, the saved data. */
    public RowChanges<JobKey, StoredJob> jobs() {
        return jobs;
    }

    /**
     * Stored jobs that are written whole, with the type and incarnation that they have. That needs only
     * {@link StoreTransaction#lockJobStates}. None of them is in {@link #jobs()}.
     */
    public List<StoredJob> redefinedJobs() {
        return redefinedJobs;
    }

    /** Triggers. An update writes the job type, status and progress, and leaves even an unreadable definition alone. */
    public RowChanges<TriggerKey, StoredTrigger> triggers() {
        return triggers;
    }

    /** Runs. */
    public RunChanges runs() {
        return runs;
    }

    /** Calendars. An update writes what one excludes. */
    public RowChanges<String, NamedCalendar> calendars() {
        return calendars;
    }

    /** New entries of the history. */
    public List<Run> history() {
        return history;
    }

    /** The pauses of groups, if they are changed. */
    public @Nullable PausedGroups pausedGroups() {
        return pausedGroups;
    }

    /** Replaces the pauses of groups. */
    public void setPausedGroups(PausedGroups groups) {
        this.pausedGroups = groups;
    }

    /** One node's activity, if it is reported. */
    public @Nullable ActivityReport activity() {
        return activity;
    }

    /** Reports one node's activity. */
    public void setActivity(ActivityReport report) {
        this.activity = report;
    }

    /**
     * A calendar with its name.
     *
     * @param name what triggers call it
     * @param calendar what it excludes
     */
    public record NamedCalendar(String name, Calendar calendar) {}

    /**
     * One node's totals.
     *
     * @param node the node's id
     * @param minutes each replaces what this node has stored for that minute
     * @param deleteBefore if set, every node's minutes before this time are deleted
     */
    public record ActivityReport(
            long node, List<Activity> minutes, @Nullable Instant deleteBefore) {}
}
