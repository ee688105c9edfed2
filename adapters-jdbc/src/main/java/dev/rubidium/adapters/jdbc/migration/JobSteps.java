package dev.rubidium.adapters.jdbc.migration;

import dev.rubidium.adapters.jdbc.json.DataJson;
import dev.rubidium.adapters.jdbc.json.JobJson;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.application.store.ChangeSet;
import dev.rubidium.domain.data.JobDataMap;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Carries the jobs over. */
final class JobSteps {
    static final Step JOBS = Step.of("jobs", OldTable.JOBS, JobSteps::copy);

    /** The keys that the command line kept among a job's data. */
    private static final List<String> METADATA_KEYS = List.of("rubidium:file", "rubidium:command");

    private static final String REF_COLUMNS = "job_group, job_name, job_type, incarnation";

    private JobSteps() {}

    private static void copy(Page page, Step.Target target) throws SQLException {
        List<Optional<StoredJob>> jobs = page.tryRead(REF_COLUMNS + ", definition, saved_data", JobSteps::read);
        ChangeSet changes = new ChangeSet();
        for (int i = 0; i < jobs.size(); i++) {
            if (jobs.get(i).isPresent()) {
                changes.jobs().insert(jobs.get(i).get());
            } else {
                copyUnreadable(page.only(i));
            }
        }
        target.store().apply(changes);
    }

    private static StoredJob read(Row row) throws SQLException {
        JobRef ref = new JobRef(OldRows.jobKey(row), row.text(), row.number());
        byte[] definition = row.bytesOrNull();
        JobDataMap data = DataJson.decode(definition).data();
        JobDataMap metadata = new JobDataMap();
        METADATA_KEYS.stream().filter(data::containsKey).forEach(key -> metadata.put(key, data.get(key)));
        StoredJob job =
                JobJson.decode(ref, definition, DataJson.of(withoutMetadata(data), metadata), row.bytesOrNull());
        return job.withData(withoutMetadata(job.data()));
    }

    private static JobDataMap withoutMetadata(JobDataMap data) {
        JobDataMap rest = data.copy();
        METADATA_KEYS.forEach(rest::remove);
        return rest;
    }

    /** Version 2 reads its maps from the old definition too, so the job is as unreadable as it was, and can be mended. */
    private static void copyUnreadable(Page row) throws SQLException {
        row.copyTo("rb_job_refs", REF_COLUMNS, Map.of());
        row.copyTo(
                "rb_jobs",
                REF_COLUMNS + ", definition, saved_data",
                Map.of(
                        "user_data",
                        "definition",
                        "data_weight",
                        Page.lengthOf("definition"),
                        "saved_weight",
                        Page.lengthOf("saved_data"),
                        "paused",
                        "0"));
    }
}
