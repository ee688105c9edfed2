package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.json.Codes;
import dev.rubidium.adapters.jdbc.json.Version1Json;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import dev.rubidium.domain.occurrence.Occurrence;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries the history over. */
final class HistorySteps {
    private static final Sql CHANGES = Sql.of("(run_input IS NOT NULL OR ?)", OldRows.RESERVED_NAME);

    /** Most entries are successes of a trigger. Those are the same in both versions, and stay in the database. */
    static final Step UNCHANGED = Step.of(
            "history of successes", OldTable.HISTORY, Sql.of("NOT ?", CHANGES), (page, target) -> copyAsItIs(page));

    static final Step CHANGED = Step.of("other history", OldTable.HISTORY, CHANGES, HistorySteps::convert);

    private static final Codes<Outcome> OUTCOMES = new Codes<>(
            "outcome",
            List.of(
                    Outcome.SUCCEEDED,
                    Outcome.FAILED,
                    Outcome.VETOED,
                    Outcome.TIMED_OUT,
                    Outcome.CANCELLED,
                    Outcome.LOST,
                    Outcome.MISSED));

    private static final String LEADING = "outcome, ended_at, node, firing, job_group, job_name, ";
    private static final String TRAILING = ", due_at, started_at, node_name, detail, missed, run_input";

    /** An entry without its input, and what that is made from if it kept one. */
    private record Entry(Run run, @Nullable OldOccurrence kept) {}

    private HistorySteps() {}

    private static void convert(Page page, Step.Target target) throws SQLException {
        List<Optional<Entry>> entries = page.tryRead(LEADING + OldRows.OCCURRENCE + TRAILING, HistorySteps::read);
        Map<TriggerKey, StoredTrigger> triggers = target.store()
                .triggers(entries.stream()
                        .flatMap(Optional::stream)
                        .map(entry -> entry.run().occurrence().trigger())
                        .filter(key -> !key.isReserved())
                        .collect(Collectors.toSet()));
        ChangeSet changes = new ChangeSet();
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i).orElse(null);
            if (entry == null) {
                copyAsItIs(page.only(i));
            } else {
                OldOccurrence kept = entry.kept();
                StoredTrigger trigger = triggers.get(entry.run().occurrence().trigger());
                changes.history().add(entry.run().keeping(kept == null ? null : kept.input(trigger), null));
            }
        }
        target.store().apply(changes);
    }

    private static Entry read(Row row) throws SQLException {
        RunId id = new RunId(OUTCOMES.constant(row.integer()), row.time(), new FiringId(row.number(), row.number()));
        JobKey job = OldRows.jobKey(row);
        Occurrence occurrence = OldRows.occurrence(row);
        Run run = new Run(
                id,
                job,
                occurrence.withOwnKey(),
                row.time(),
                row.time(),
                row.text(),
                row.textOrNull(),
                row.number(),
                null,
                null);
        byte[] json = row.bytesOrNull();
        if (json == null) {
            return new Entry(run, null);
        }
        Version1Json.Input input = Version1Json.input(json);
        return new Entry(run, new OldOccurrence(job, occurrence, input.data(), input.priority(), input.limit()));
    }

    /** An unreadable input keeps its bytes, and stays unreadable: the entry is listed, but cannot be run again. */
    private static void copyAsItIs(Page page) throws SQLException {
        page.copyTo(
                "rb_run_history",
                LEADING + "trigger_group, trigger_name, planned_at, attempt, cause" + TRAILING,
                Map.of("run_id", "occurrence_id", "data_weight", "0"));
    }
}
