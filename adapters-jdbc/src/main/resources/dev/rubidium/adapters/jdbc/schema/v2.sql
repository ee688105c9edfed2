-- Rubidium's schema, version 2.
-- Times are epoch milliseconds. Text and JSON are UTF-8 bytes, so that they compare exactly under any collation.

CREATE TABLE IF NOT EXISTS rb_schema_versions (
  version INT NOT NULL PRIMARY KEY
)${options};

CREATE TABLE IF NOT EXISTS rb_schedulers (
  id INT NOT NULL PRIMARY KEY,
  scheduler_name VARBINARY(600) NOT NULL UNIQUE,
  token BIGINT NOT NULL
)${options};

CREATE TABLE IF NOT EXISTS rb_group_pauses (
  scheduler INT NOT NULL PRIMARY KEY,
  revision BIGINT NOT NULL,
  paused_groups ${bytes}
)${options};

CREATE TABLE IF NOT EXISTS rb_members (
  scheduler INT NOT NULL,
  node BIGINT NOT NULL,
  node_name VARBINARY(600) NOT NULL,
  lease BIGINT NOT NULL,
  joined_at BIGINT NOT NULL,
  expelled TINYINT NOT NULL DEFAULT 0,
  PRIMARY KEY (scheduler, node)
)${options};

CREATE TABLE IF NOT EXISTS rb_member_check_ins (
  scheduler INT NOT NULL,
  node BIGINT NOT NULL,
  checked_in_at BIGINT NOT NULL,
  standby TINYINT NOT NULL,
  started_through BIGINT NOT NULL DEFAULT 0,
  job_types ${bytes},
  expelled TINYINT NOT NULL DEFAULT 0,
  PRIMARY KEY (scheduler, node)
)${options};

CREATE TABLE IF NOT EXISTS rb_run_limits (
  scheduler INT NOT NULL,
  limit_key VARBINARY(1202) NOT NULL,
  max_runs INT NOT NULL,
  PRIMARY KEY (scheduler, limit_key)
)${options};

CREATE TABLE IF NOT EXISTS rb_calendar_rules (
  scheduler INT NOT NULL,
  calendar_name VARBINARY(600) NOT NULL,
  definition ${bytes},
  PRIMARY KEY (scheduler, calendar_name)
)${options};

-- A job has a row in each of the next two tables, so that work can be added to it while its state is locked.
CREATE TABLE IF NOT EXISTS rb_job_refs (
  scheduler INT NOT NULL,
  job_group VARBINARY(600) NOT NULL,
  job_name VARBINARY(600) NOT NULL,
  job_type VARBINARY(600) NOT NULL,
  incarnation BIGINT NOT NULL,
  PRIMARY KEY (scheduler, job_group, job_name)
)${options};

CREATE TABLE IF NOT EXISTS rb_jobs (
  scheduler INT NOT NULL,
  job_group VARBINARY(600) NOT NULL,
  job_name VARBINARY(600) NOT NULL,
  job_type VARBINARY(600) NOT NULL,
  incarnation BIGINT NOT NULL,
  definition ${bytes},
  data_weight INT NOT NULL,
  user_data ${bytes},
  saved_weight INT NOT NULL,
  saved_data ${bytes},
  paused TINYINT NOT NULL,
  paused_by ${bytes},
  PRIMARY KEY (scheduler, job_group, job_name)
)${options};

CREATE INDEX rb_jobs_by_type ON rb_jobs (scheduler, job_type);

CREATE INDEX rb_jobs_by_pause ON rb_jobs (scheduler, paused, job_group, job_name);

CREATE TABLE IF NOT EXISTS rb_job_triggers (
  scheduler INT NOT NULL,
  trigger_group VARBINARY(600) NOT NULL,
  trigger_name VARBINARY(600) NOT NULL,
  job_group VARBINARY(600) NOT NULL,
  job_name VARBINARY(600) NOT NULL,
  incarnation BIGINT NOT NULL,
  priority INT NOT NULL,
  start_at BIGINT NOT NULL,
  given_start_at BIGINT,
  zone_id VARBINARY(100) NOT NULL,
  declared TINYINT NOT NULL,
  calendar_name VARBINARY(600),
  misfire_threshold BIGINT,
  schedule ${bytes},
  definition ${bytes},
  data_weight INT NOT NULL,
  user_data ${bytes},
  job_type VARBINARY(600) NOT NULL,
  state TINYINT NOT NULL,
  blocker VARBINARY(1202) NOT NULL,
  paused_by VARBINARY(3000),
  error VARBINARY(3000),
  not_before BIGINT,
  next_at BIGINT,
  planned_at BIGINT,
  anchor_at BIGINT,
  position_index BIGINT NOT NULL,
  jitter BIGINT NOT NULL,
  excluded TINYINT NOT NULL,
  moved_at BIGINT NOT NULL,
  previous_at BIGINT,
  times_fired BIGINT NOT NULL,
  failures INT NOT NULL,
  queued_at BIGINT NOT NULL,
  queue_rank INT NOT NULL,
  late_from BIGINT,
  PRIMARY KEY (scheduler, trigger_group, trigger_name)
)${options};

CREATE INDEX rb_job_triggers_by_job ON rb_job_triggers (scheduler, job_group, job_name, trigger_group, trigger_name);

CREATE INDEX rb_job_triggers_queue ON rb_job_triggers
  (scheduler, state, blocker, queued_at, queue_rank, trigger_group, trigger_name, late_from, misfire_threshold);

-- Most runs are made, claimed and ended without ever waiting. They stay in this table, which has no index to keep up.
CREATE TABLE IF NOT EXISTS rb_first_claims (
  scheduler INT NOT NULL,
  run_id VARBINARY(64) NOT NULL,
  job_group VARBINARY(600) NOT NULL,
  job_name VARBINARY(600) NOT NULL,
  job_incarnation BIGINT NOT NULL,
  trigger_group VARBINARY(600) NOT NULL,
  trigger_name VARBINARY(600) NOT NULL,
  planned_at BIGINT NOT NULL,
  origin TINYINT NOT NULL,
  backfill TINYINT NOT NULL,
  followed_run ${bytes},
  by_hand TINYINT NOT NULL,
  priority INT NOT NULL,
  limit_name VARBINARY(600),
  previous_fire_at BIGINT,
  next_fire_at BIGINT,
  trigger_incarnation BIGINT,
  position_next_at BIGINT,
  position_planned_at BIGINT,
  position_anchor_at BIGINT,
  position_index BIGINT NOT NULL,
  data_weight INT NOT NULL,
  user_data ${bytes},
  attempt INT NOT NULL,
  cause TINYINT NOT NULL,
  job_type VARBINARY(600) NOT NULL,
  due_at BIGINT,
  call_off TINYINT NOT NULL,
  node BIGINT NOT NULL,
  firing BIGINT NOT NULL,
  claimed_at BIGINT NOT NULL,
  reserved TINYINT NOT NULL,
  recoverable TINYINT NOT NULL,
  may_overlap TINYINT NOT NULL,
  held_limit VARBINARY(600),
  stop_request TINYINT NOT NULL,
  ignores_interrupt TINYINT NOT NULL,
  PRIMARY KEY (scheduler, run_id)
)${options};

CREATE TABLE IF NOT EXISTS rb_runs (
  scheduler INT NOT NULL,
  run_id VARBINARY(64) NOT NULL,
  job_group VARBINARY(600) NOT NULL,
  job_name VARBINARY(600) NOT NULL,
  job_incarnation BIGINT NOT NULL,
  trigger_group VARBINARY(600) NOT NULL,
  trigger_name VARBINARY(600) NOT NULL,
  planned_at BIGINT NOT NULL,
  origin TINYINT NOT NULL,
  backfill TINYINT NOT NULL,
  followed_run ${bytes},
  by_hand TINYINT NOT NULL,
  priority INT NOT NULL,
  limit_name VARBINARY(600),
  previous_fire_at BIGINT,
  next_fire_at BIGINT,
  trigger_incarnation BIGINT,
  position_next_at BIGINT,
  position_planned_at BIGINT,
  position_anchor_at BIGINT,
  position_index BIGINT NOT NULL,
  data_weight INT NOT NULL,
  user_data ${bytes},
  attempt INT NOT NULL,
  cause TINYINT NOT NULL,
  job_type VARBINARY(600) NOT NULL,
  due_at BIGINT,
  call_off TINYINT NOT NULL,
  node BIGINT NOT NULL,
  firing BIGINT NOT NULL,
  claimed_at BIGINT NOT NULL,
  reserved TINYINT NOT NULL,
  recoverable TINYINT NOT NULL,
  may_overlap TINYINT NOT NULL,
  held_limit VARBINARY(600),
  stop_request TINYINT NOT NULL,
  ignores_interrupt TINYINT NOT NULL,
  state TINYINT NOT NULL,
  blocker VARBINARY(1202) NOT NULL,
  not_before BIGINT,
  error VARBINARY(3000),
  queued_at BIGINT NOT NULL,
  queue_rank INT NOT NULL,
  PRIMARY KEY (scheduler, run_id)
)${options};

CREATE INDEX rb_runs_queue ON rb_runs (scheduler, state, blocker, backfill, queued_at, queue_rank, run_id);

CREATE INDEX rb_runs_by_job ON rb_runs (scheduler, job_group, job_name, run_id);

CREATE INDEX rb_runs_by_trigger ON rb_runs (scheduler, trigger_group, trigger_name, backfill, run_id);

CREATE TABLE IF NOT EXISTS rb_run_history (
  scheduler INT NOT NULL,
  outcome TINYINT NOT NULL,
  ended_at BIGINT NOT NULL,
  node BIGINT NOT NULL,
  firing BIGINT NOT NULL,
  job_group VARBINARY(600) NOT NULL,
  job_name VARBINARY(600) NOT NULL,
  run_id VARBINARY(64) NOT NULL,
  trigger_group VARBINARY(600) NOT NULL,
  trigger_name VARBINARY(600) NOT NULL,
  planned_at BIGINT NOT NULL,
  attempt INT NOT NULL,
  cause TINYINT NOT NULL,
  due_at BIGINT NOT NULL,
  started_at BIGINT NOT NULL,
  node_name VARBINARY(600) NOT NULL,
  missed BIGINT NOT NULL,
  detail ${bytes},
  run_input ${bytes},
  data_weight INT NOT NULL,
  user_data ${bytes},
  job_copy ${bytes},
  PRIMARY KEY (scheduler, outcome, ended_at, node, firing)
)${options};

CREATE INDEX rb_run_history_by_job ON rb_run_history (scheduler, job_group, job_name, outcome, ended_at, node, firing);

CREATE INDEX rb_run_history_by_trigger ON rb_run_history
  (scheduler, trigger_group, trigger_name, outcome, ended_at, node, firing);

CREATE INDEX rb_run_history_by_run ON rb_run_history (scheduler, run_id, outcome, ended_at, node, firing);

CREATE TABLE IF NOT EXISTS rb_activity (
  scheduler INT NOT NULL,
  minute_at BIGINT NOT NULL,
  node BIGINT NOT NULL,
  runs BIGINT NOT NULL,
  failures BIGINT NOT NULL,
  missed BIGINT NOT NULL,
  total_lateness BIGINT NOT NULL,
  max_lateness BIGINT NOT NULL,
  PRIMARY KEY (scheduler, minute_at, node)
)${options};

