package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.json.JobJson;
import dev.rubidium.adapters.jdbc.sql.Columns;
import dev.rubidium.adapters.jdbc.sql.Row;
import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.adapters.jdbc.sql.Table;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.key.JobKey;
import java.sql.SQLException;
import java.util.List;
import org.apache.ibatis.annotations.Select;

/** The jobs, as rows and queries. */
interface JobMapper {
    String SELECT = "SELECT job_group, job_name, job_type, incarnation, definition, saved_data ";

    Table<JobKey, StoredJob> TABLE = Table.of(
            "rb_job_details",
            KeyColumns.JOB,
            StoredJob::key,
            Columns.of(
                    "job_type, incarnation, definition, saved_data",
                    (job, row) -> row.add(
                            job.definition().type().name(),
                            job.incarnation(),
                            JobJson.encode(job),
                            JobJson.encodeSavedData(job))));

    @Select(SELECT + "FROM #{keys} #{lock}")
    List<StoredJob> byKey(Sql keys, Sql lock);

    @Select(SELECT + """
            FROM rb_job_details ${PRIMARY} WHERE scheduler = ${scheduler} AND #{range}
            ORDER BY scheduler, job_group, job_name LIMIT #{count}""")
    List<StoredJob> page(Sql range, int count);

    static StoredJob read(Row row) throws SQLException {
        JobKey key = KeyColumns.job(row);
        String type = row.text();
        long incarnation = row.number();
        try {
            return JobJson.decode(key, type, incarnation, row.bytesOrNull(), row.bytesOrNull());
        } catch (IllegalArgumentException e) {
            return StoredJob.unreadable(key, type, incarnation, Defects.of(e));
        }
    }
}
