package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.calendar.Calendar;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.pause.PausedGroups;
import dev.rubidium.domain.trigger.TriggerOptions;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Carries the users' triggers over. */
final class TriggerSteps {
    static final Step TRIGGERS =
            Step.of("triggers", OldTable.TRIGGERS, Sql.of("NOT (?)", OldRows.RESERVED_NAME), TriggerSteps::copy);

    private TriggerSteps() {}

    private static void copy(Page page, Step.Target target) throws SQLException {
        List<Optional<OldTrigger>> rows = page.tryRead(OldTrigger.COLUMNS, OldTrigger.reader());
        Set<JobKey> ofPaused = new HashSet<>();
        Set<String> ofJittered = new HashSet<>();
        rows.stream().flatMap(Optional::stream).forEach(old -> {
            TriggerOptions options = old.stored().definition().options();
            if (old.pausedBy() != null) {
                ofPaused.add(old.stored().jobKey());
            }
            if (options.jitter() != null && options.calendar() != null) {
                ofJittered.add(options.calendar());
            }
        });
        Map<JobKey, StoredJob> jobs = target.store().jobs(ofPaused);
        Map<String, Calendar> calendars = target.store().calendars(ofJittered);
        PausedGroups groups = target.store().pausedGroups();
        ChangeSet changes = new ChangeSet();
        for (int i = 0; i < rows.size(); i++) {
            OldTrigger old = rows.get(i).orElse(null);
            if (old == null || old.stored().defect() != null) {
                copyUnreadable(page.only(i));
            }
            if (old != null) {
                StoredJob job = jobs.get(old.stored().jobKey());
                StoredTrigger trigger = old.converted(job != null && job.pausedBy() != null, groups, calendars);
                if (trigger.defect() == null) {
                    changes.triggers().insert(trigger);
                } else {
                    changes.triggers().update(trigger);
                }
            }
        }
        target.store().apply(changes);
    }

    /** Version 2 reads its data from the old definition too, so the row is as unreadable as it was, and can be mended. */
    private static void copyUnreadable(Page row) throws SQLException {
        row.copyTo(
                "rb_job_triggers",
                """
                trigger_group, trigger_name, job_group, job_name, incarnation, priority, start_at, given_start_at,
                zone_id, declared, calendar_name, misfire_threshold, schedule, definition, job_type, state, paused_by,
                error, not_before, next_at, planned_at, anchor_at, position_index, previous_at, times_fired, failures,
                queued_at, queue_rank, late_from""",
                Map.of(
                        "user_data", "definition",
                        "data_weight", Page.lengthOf("definition"),
                        "blocker", "awaited_limit",
                        "jitter", "0",
                        "excluded", "0",
                        "moved_at", "0"));
    }
}
