package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.DataJson;
import dev.rubidium.adapters.jdbc.json.JobJson;
import dev.rubidium.adapters.jdbc.sql.Batches;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Mappers;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.application.store.RowChanges;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import java.sql.SQLException;
import java.util.Collection;
import java.util.TreeMap;

/**
 * Jobs as rows. Each has two: its reference, which is shared by whoever adds work to it, and the job itself, which is
 * locked to change its state. So neither of them waits for the other.
 */
final class JobRows {
    static final String REF_COLUMNS = "job_group, job_name, job_type, incarnation";

    private static final Columns<StoredJob> REF = Columns.of(
            "job_type, incarnation",
            (job, row) -> row.add(job.definition().type().name(), job.incarnation()));

    private static final Columns<StoredJob> DEFINITION = Columns.<StoredJob>of(
                    "definition", (job, row) -> row.add(JobJson.encode(job)))
            .then(DataColumns.of(
                    job -> DataJson.of(job.definition().data(), job.definition().metadata())));
    private static final Columns<StoredJob> PAUSE =
            Columns.of("paused, paused_by", (job, row) -> row.add(job.pausedBy() != null, job.pausedBy()));

    private static final Columns<StoredJob> SAVED_DATA = Columns.of("saved_weight, saved_data", (job, row) -> {
        byte[] saved = JobJson.encodeSavedData(job);
        row.add(saved == null ? 0 : job.data().weight(), saved);
    });

    static final Table<JobKey, StoredJob> REFS = Table.of("rb_job_refs", KeyColumns.JOB, StoredJob::key, REF);

    static final Table<JobKey, StoredJob> TABLE =
            Table.of(Index.JOBS.table(), KeyColumns.JOB, StoredJob::key, REF.then(DEFINITION), PAUSE.then(SAVED_DATA));

    /** The same table, with an update that writes all but the reference. */
    static final Table<JobKey, StoredJob> WHOLE =
            TABLE.updating(StoredJob::key, DEFINITION.then(PAUSE).then(SAVED_DATA));

    private static final Table<JobKey, StoredJob> PAUSES = TABLE.updating(StoredJob::key, PAUSE);

    private JobRows() {}

    /** What {@link #read} reads. */
    static String columns(DataColumns data) {
        return REF_COLUMNS + ", paused_by, definition, "
                + data.select("data_weight + saved_weight", "user_data", "saved_data");
    }

    static void write(Batches batches, Mappers mappers, RowChanges<JobKey, StoredJob> changes) {
        if (changes.isEmpty()) {
            return;
        }
        batches.deleteAndInsert(mappers, REFS, changes);
        batches.deleteAndInsert(mappers, TABLE, changes);
        Collection<StoredJob> updated = new TreeMap<>(changes.updated()).values();
        batches.update(
                mappers, TABLE, updated.stream().filter(JobRows::hasItsData).toList());
        batches.update(
                mappers,
                PAUSES,
                updated.stream().filter(job -> !hasItsData(job)).toList());
    }

    private static boolean hasItsData(StoredJob job) {
        return job.defect() == null && !job.data().isUnread();
    }

    static JobRef readRef(Row row) throws SQLException {
        return new JobRef(KeyColumns.job(row), row.text(), row.number());
    }

    static StoredJob read(Row row) throws SQLException {
        JobRef ref = readRef(row);
        String pausedBy = row.textOrNull();
        byte[] definition = row.bytesOrNull();
        try {
            DataJson maps = DataColumns.decode(row.number(), row.bytesOrNull());
            return JobJson.decode(ref, definition, maps, row.bytesOrNull()).withPause(pausedBy);
        } catch (IllegalArgumentException e) {
            return StoredJob.unreadable(ref.key(), ref.type(), ref.incarnation(), Defects.of(e), pausedBy);
        }
    }
}
