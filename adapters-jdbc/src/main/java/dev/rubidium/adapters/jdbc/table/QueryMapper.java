package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.RowReader;
import dev.rubidium.domain.history.Run;
import dev.rubidium.domain.history.RunId;
import dev.rubidium.domain.internal.limit.Limit;
import dev.rubidium.domain.internal.stored.JobRef;
import dev.rubidium.domain.internal.stored.StoredJob;
import dev.rubidium.domain.internal.stored.StoredRun;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.util.List;
import org.apache.ibatis.annotations.Select;

/** Runs the queries that are put together from a {@link Route} or from keys: one method for each kind of result. */
interface QueryMapper {
    String QUERY = "#{query}";

    @Select(QUERY)
    List<Limit> limits(Sql query);

    @Select(QUERY)
    List<CalendarRows.Stored> calendars(Sql query);

    @Select(QUERY)
    List<JobRef> jobRefs(Sql query);

    @Select(QUERY)
    List<StoredJob> jobs(Sql query);

    @Select(QUERY)
    List<StoredTrigger> triggers(Sql query);

    @Select(QUERY)
    List<StoredRun> runs(Sql query);

    @Select(QUERY)
    List<Run> entries(Sql query);

    @Select("SELECT " + HistoryRows.ID + " FROM #{rows}")
    List<RunId> entryIds(Sql rows);

    @Select("SELECT job_group, job_name FROM #{rows}")
    List<JobKey> jobKeys(Sql rows);

    @Select("SELECT trigger_group, trigger_name FROM #{rows}")
    List<TriggerKey> triggerKeys(Sql rows);

    @Select("SELECT k0, k1 FROM #{jobs} WHERE #{head} IS NOT NULL")
    List<JobKey> jobsThatHave(Sql jobs, Sql head);

    /** The values of one binary column. */
    @Select(QUERY)
    List<byte[]> values(Sql query);

    @Select("SELECT COUNT(*) FROM #{rows}")
    int count(Sql rows);

    @Select("SELECT ${nowMicros}, #{trigger} AS trigger_at, #{run} AS run_at, #{backfill} AS backfill_at")
    RowReader.NextDue nextDue(Sql trigger, Sql run, Sql backfill);

    @Select("SELECT k0, #{trigger} AS trigger_at, #{run} AS run_at FROM #{blockers}")
    List<Queues.Heads> heads(Sql blockers, Sql trigger, Sql run);
}
