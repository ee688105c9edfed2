package dev.rubidium.adapters.jdbc.table;

import dev.rubidium.adapters.jdbc.sql.SqlDialect;

/** The indexes that queries walk. Each names its columns after the scheduler, as far as they give an order. */
enum Index {
    LIMITS("rb_run_limits", "PRIMARY", "limit_key"),
    CALENDARS("rb_calendar_rules", "PRIMARY", "calendar_name"),
    JOBS("rb_jobs", "PRIMARY", "job_group, job_name"),
    JOBS_BY_TYPE("rb_jobs", "rb_jobs_by_type", "job_type"),
    JOBS_BY_PAUSE("rb_jobs", "rb_jobs_by_pause", "paused, job_group, job_name"),
    TRIGGERS("rb_job_triggers", "PRIMARY", "trigger_group, trigger_name"),
    TRIGGERS_BY_JOB("rb_job_triggers", "rb_job_triggers_by_job", "job_group, job_name, trigger_group, trigger_name"),
    TRIGGER_QUEUE(
            "rb_job_triggers",
            "rb_job_triggers_queue",
            "state, blocker, queued_at, queue_rank, trigger_group, trigger_name"),
    FIRST_CLAIMS("rb_first_claims", "PRIMARY", "run_id"),
    RUNS("rb_runs", "PRIMARY", "run_id"),
    RUNS_BY_JOB("rb_runs", "rb_runs_by_job", "job_group, job_name, run_id"),
    RUNS_BY_TRIGGER("rb_runs", "rb_runs_by_trigger", "trigger_group, trigger_name, backfill, run_id"),
    RUN_QUEUE("rb_runs", "rb_runs_queue", "state, blocker, backfill, queued_at, queue_rank, run_id"),
    HISTORY("rb_run_history", "PRIMARY", "outcome, ended_at, node, firing"),
    HISTORY_BY_JOB("rb_run_history", "rb_run_history_by_job", "job_group, job_name, outcome, ended_at, node, firing"),
    HISTORY_BY_TRIGGER(
            "rb_run_history",
            "rb_run_history_by_trigger",
            "trigger_group, trigger_name, outcome, ended_at, node, firing"),
    HISTORY_BY_RUN("rb_run_history", "rb_run_history_by_run", "run_id, outcome, ended_at, node, firing");

    private final String table;
    private final String indexName;
    private final String order;

    Index(String table, String indexName, String columns) {
        this.table = table;
        this.indexName = indexName;
        this.order = "scheduler, " + columns;
    }

    String table() {
        return table;
    }

    /** The table, held to this index. */
    String source(SqlDialect dialect) {
        return table + " " + dialect.useIndex(indexName);
    }

    /** Its columns. A query orders by all of them, even those that it fixes, or some databases would sort. */
    String order() {
        return order;
    }
}
