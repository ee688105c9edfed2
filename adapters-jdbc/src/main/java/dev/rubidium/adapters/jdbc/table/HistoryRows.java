package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.Codes;
import dev.rubidium.adapters.jdbc.json.DataJson;
import dev.rubidium.adapters.jdbc.json.JobJson;
import dev.rubidium.adapters.jdbc.json.RunJson;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Grid;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.domain.firing.FiringId;
import dev.rubidium.domain.history.Outcome;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.occurrence.Occurrence;
import dev.rubidium.domain.trigger.RunInput;
import dev.rubidium.query.HistoryQuery;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries of the history as rows. */
final class HistoryRows {
    static final String ID = "outcome, ended_at, node, firing";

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

    private static final String DETAILS = """
            run_id, trigger_group, trigger_name, planned_at, attempt, cause, due_at, started_at, node_name, detail,
            missed""";

    static final Table<RunId, Run> TABLE = Table.of(
            Index.HISTORY.table(),
            Columns.of(
                    ID,
                    (id, row) -> row.add(
                            OUTCOMES.of(id.outcome()),
                            id.endedAt(),
                            id.firing().node(),
                            id.firing().sequence())),
            Run::id,
            KeyColumns.JOB
                    .from(Run::job)
                    .then(Columns.of(DETAILS, HistoryRows::writeDetails))
                    .then(Columns.of("run_input, data_weight, user_data, job_copy", HistoryRows::writeKept)));

    private HistoryRows() {}

    /** What {@link #read} reads. */
    static String columns(DataColumns data) {
        return ID + ", job_group, job_name, " + DETAILS + ", run_input, "
                + data.select("data_weight", "user_data", "job_copy");
    }

    /** The entries of one outcome, oldest first. */
    static Route ofOutcome(Tables tables, Index index, Outcome outcome) {
        return Route.along(tables, index).where("outcome = ?", OUTCOMES.of(outcome));
    }

    /** The entries that match, newest first, through the index of the narrowest thing that the query names. */
    static Route matching(Tables tables, Outcome outcome, HistoryQuery query, @Nullable RunId before) {
        Index index = Index.HISTORY;
        Sql filter = query.from() == null ? Sql.of("TRUE") : Sql.of("ended_at >= ?", query.from());
        if (query.job() != null) {
            index = Index.HISTORY_BY_JOB;
            filter.syntax(" AND ").value(Owners.jobs(List.of(query.job())).condition());
        }
        if (query.trigger() != null) {
            index = Index.HISTORY_BY_TRIGGER;
            filter.syntax(" AND ")
                    .value(Owners.triggers(List.of(query.trigger())).condition());
        }
        if (query.occurrenceId() != null) {
            index = Index.HISTORY_BY_RUN;
            filter.syntax(" AND run_id = ").value(query.occurrenceId());
        }
        if (before != null) {
            filter.value(Sql.of(
                    " AND ended_at <= ? AND (ended_at < ? OR (node, firing) < (?, ?))",
                    before.endedAt(),
                    before.endedAt(),
                    before.firing().node(),
                    before.firing().sequence()));
        }
        return ofOutcome(tables, index, outcome).where(filter).backwards();
    }

    private static void writeDetails(Run entry, Grid row) {
        Occurrence occurrence = entry.occurrence();
        row.add(
                occurrence.id(),
                occurrence.trigger().group(),
                occurrence.trigger().name(),
                occurrence.plannedTime(),
                occurrence.attempt(),
                RunJson.CAUSES.of(occurrence.cause()),
                entry.dueAt(),
                entry.startedAt(),
                entry.node(),
                entry.detail(),
                entry.missed());
    }

    private static void writeKept(Run entry, Grid row) {
        RunInput input = entry.input();
        Run.JobCopy copy = entry.jobCopy();
        DataJson maps = input == null ? DataJson.NONE : DataJson.of(input);
        long copied = copy == null
                ? 0
                : copy.detail().data().weight() + copy.detail().metadata().weight();
        row.add(
                input == null ? null : RunJson.encodeInput(input),
                maps.weight() + copied,
                maps.encode(),
                copy == null ? null : JobJson.encodeCopy(copy));
    }

    static RunId readId(Row row) throws SQLException {
        return new RunId(OUTCOMES.constant(row.integer()), row.time(), new FiringId(row.number(), row.number()));
    }

    static Run read(Row row) throws SQLException {
        Run entry = new Run(
                readId(row),
                KeyColumns.job(row),
                new Occurrence(row.text(), KeyColumns.trigger(row), row.time(), row.integer(), KeyColumns.cause(row)),
                row.time(),
                row.time(),
                row.text(),
                row.textOrNull(),
                row.number(),
                null,
                null);
        byte[] input = row.bytesOrNull();
        try {
            DataJson maps = DataColumns.decode(row.number(), row.bytesOrNull());
            byte[] copy = row.bytesOrNull();
            return entry.keeping(
                    input == null ? null : RunJson.decodeInput(input, maps),
                    copy == null ? null : JobJson.decodeCopy(entry.job(), copy));
        } catch (IllegalArgumentException e) {
            // The entry can still be listed, but not run again.
            return entry;
        }
    }
}
