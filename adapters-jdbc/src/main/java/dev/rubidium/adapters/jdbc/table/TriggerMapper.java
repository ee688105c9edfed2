package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.Sql;
import dev.rubidium.application.store.StoreReader;
import dev.rubidium.domain.internal.limit.LimitKey;
import dev.rubidium.domain.internal.stored.StoredTrigger;
import dev.rubidium.domain.key.JobKey;
import dev.rubidium.domain.key.TriggerKey;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Select;

/** Queries of the triggers. Each orders by all the leading columns of its index, or H2 would sort. */
interface TriggerMapper {
    String SELECT = "SELECT " + TriggerRows.COLUMNS;
    String KEYS = "SELECT trigger_group, trigger_name ";
    String QUEUE = " FROM rb_triggers ${rb_triggers_queue} WHERE scheduler = ${scheduler} ";
    String WAITING = QUEUE + "AND state = 1 AND awaited_limit = X'' ";
    String QUEUE_COLUMNS = "scheduler, state, awaited_limit, queued_at, queue_rank, trigger_group, trigger_name";
    String IN_ORDER = " ORDER BY " + QUEUE_COLUMNS;

    @Select(SELECT + "FROM #{keys} #{lock}")
    List<StoredTrigger> byKey(Sql keys, Sql lock);

    @Select(SELECT + WAITING + "AND queued_at BETWEEN #{from} AND #{until} AND job_type IN #{types}" + IN_ORDER
            + " LIMIT #{count} #{lock}")
    List<StoredTrigger> due(Set<String> types, long from, Instant until, int count, Sql lock);

    @Select(SELECT + WAITING + IN_ORDER + " LIMIT #{count}")
    List<StoredTrigger> upcoming(int count);

    @Select("SELECT ${nowMicros}, (SELECT queued_at" + WAITING + "AND job_type IN #{types}" + IN_ORDER
            + " LIMIT 1) AS due_at")
    StoreReader.NextDue nextDue(Set<String> types);

    @Select(KEYS + WAITING + """
            AND queued_at <= #{now} AND late_from + COALESCE(misfire_threshold, #{threshold}) < #{now}
            AND job_type IN #{types}""" + IN_ORDER + " LIMIT #{count}")
    List<TriggerKey> misfired(Set<String> types, Instant now, Duration threshold, int count);

    @Select("#{queries}")
    List<StoredTrigger> union(Sql queries);

    @Select(
            SELECT
                    + "FROM rb_triggers #{index} WHERE scheduler = ${scheduler} AND #{filter} AND #{range} ORDER BY #{order} LIMIT #{count}")
    List<StoredTrigger> page(Sql index, Sql filter, Sql range, Sql order, int count);

    @Select("SELECT COUNT(*) FROM (SELECT state" + QUEUE + "AND #{states} LIMIT #{most}) counted")
    int countUpTo(Sql states, int most);

    @Select(KEYS + "FROM rb_triggers #{index} WHERE scheduler = ${scheduler} AND #{filter}")
    List<TriggerKey> keys(Sql index, Sql filter);

    @Select(KEYS + """
            FROM #{jobs} ${join} rb_triggers ${rb_triggers_by_job}
            ON scheduler = ${scheduler} AND job_group = k0 AND job_name = k1""")
    List<TriggerKey> keysOfJobs(Sql jobs);

    @Select("SELECT k0 FROM #{limits} WHERE (SELECT 1" + QUEUE + "AND state = 2 AND awaited_limit = k0 LIMIT 1) = 1")
    List<LimitKey> awaited(Sql limits);

    /** A scalar subquery stops at its first row, whereas MySQL may turn EXISTS into a join that reads them all. */
    @Select("""
            SELECT k0, k1 FROM #{jobs} WHERE (
              SELECT 1 FROM rb_triggers ${rb_triggers_by_job}
              WHERE scheduler = ${scheduler} AND job_group = k0 AND job_name = k1 AND #{filter} LIMIT 1) = 1""")
    List<JobKey> jobsWithTriggers(Sql jobs, Sql filter);
}
