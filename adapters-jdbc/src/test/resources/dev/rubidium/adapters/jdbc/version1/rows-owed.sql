-- More rows as Rubidium 0.1.0 wrote them: owed runs, and pauses with exceptions. Never edit this file.

INSERT INTO rb_schedulers (id, scheduler_name, token) VALUES
  (1, 'default', -8909132557802674517),
  (2, 'other', -8376365637375415835);

INSERT INTO rb_locks (scheduler, revision, paused_groups) VALUES
  (1, 2806878779314305368, '{"triggers":["broken","kept"]}'),
  (2, 1628292181531866351, '{"all":true,"resumedTriggers":["resumed"]}');

INSERT INTO rb_scheduler_state (scheduler, node, node_name, lease, joined_at) VALUES
  (1, 4551540825914036010, 'old', 15000, 1893974400000);

INSERT INTO rb_check_ins (scheduler, node, checked_in_at, standby, started_through, job_types) VALUES
  (1, 4551540825914036010, 1893974406000, 1, 0, '{"types":["note"]}');

INSERT INTO rb_limits (scheduler, limit_key, max_runs) VALUES
  (1, 'Lclosed', 0);

INSERT INTO rb_job_details (scheduler, job_group, job_name, job_type, incarnation, definition, saved_data) VALUES
  (1, 'DEFAULT', 'charge', 'note', 5054546281410241398, '{"durable":true,"retry":{"attempts":3,"delay":"PT10M","factor":1.0,"maxDelay":"PT10M","jitter":0.0}}', NULL),
  (1, 'DEFAULT', 'poll', 'note', 1816595569498469597, '{"durable":true,"retry":{"attempts":3,"delay":"PT10M","factor":1.0,"maxDelay":"PT10M","jitter":0.0}}', NULL),
  (1, 'DEFAULT', 'report', 'note', 7322770312917446788, '{"durable":true,"retry":{"attempts":3,"delay":"PT10M","factor":1.0,"maxDelay":"PT10M","jitter":0.0}}', NULL),
  (1, 'DEFAULT', 'alert', 'note', 3845614177930446071, '{"durable":true,"limit":"closed"}', NULL),
  (1, 'DEFAULT', 'breaks', 'note', 8303883159860025258, '{"durable":true,"onFailure":{"group":"DEFAULT","name":"alert"}}', NULL),
  (1, 'DEFAULT', 'all-paused', 'note', 4079714212996195733, '{"durable":true}', NULL),
  (1, 'DEFAULT', 'half-paused', 'note', 3772466047804675896, '{"durable":true}', NULL),
  (1, 'DEFAULT', 'plain', 'note', 6039873928135099550, '{"durable":true}', NULL),
  (1, 'DEFAULT', 'asked-before', 'note', 3830508079803690544, '{"durable":true}', NULL),
  (1, 'DEFAULT', 'asked-after', 'note', 3696868961650883944, '{"durable":true}', NULL),
  (1, 'DEFAULT', 'asked-alone', 'note', 7421367506197012201, '{"durable":true}', NULL),
  (1, 'DEFAULT', 'backfilled', 'note', 6029533247520485195, '{"durable":true}', NULL),
  (1, 'kept', 'inv', 'note', 3510298697916446819, '{"durable":true}', NULL),
  (1, 'DEFAULT', 'dropped', 'note', 1200971319176114911, '{"durable":true,"recover":true,"retry":{"attempts":3,"delay":"PT10M","factor":1.0,"maxDelay":"PT10M","jitter":0.0}}', NULL),
  (1, 'DEFAULT', 'moved', 'note', 3538235155590111922, '{"durable":true,"recover":true,"retry":{"attempts":3,"delay":"PT10M","factor":1.0,"maxDelay":"PT10M","jitter":0.0}}', NULL),
  (1, 'DEFAULT', 'second-try', 'note', 1752236695003844388, '{"durable":true,"recover":true,"retry":{"attempts":3,"delay":"PT5S","factor":1.0,"maxDelay":"PT5S","jitter":0.0}}', NULL),
  (1, 'DEFAULT', 'command', 'note', 4939301938679983871, '{"data":{"region":"eu","rubidium:command":{"run":"true"},"rubidium:file":"jobs.yaml"},"durable":true,"persistsData":true,"declared":[]}', NULL),
  (2, 'DEFAULT', 'plain', 'note', 5647701052654744851, '{"durable":true}', NULL);

INSERT INTO rb_triggers (scheduler, trigger_group, trigger_name, job_group, job_name, incarnation, priority, start_at, given_start_at, zone_id, declared, calendar_name, misfire_threshold, schedule, definition, job_type, state, awaited_limit, paused_by, error, not_before, next_at, planned_at, anchor_at, position_index, previous_at, times_fired, failures, queued_at, queue_rank, late_from) VALUES
  (1, 'DEFAULT', 'polling', 'DEFAULT', 'poll', 5191216714206877407, 5, 1893974400000, NULL, 'Z', 0, NULL, NULL, '{"kind":"delay","misfire":1,"delay":"PT5M"}', NULL, 'note', 1, '', NULL, NULL, NULL, 1893974700000, NULL, 1893974700000, 1, 1893974400000, 1, 0, 1893974700000, -6, 1893974700000),
  (1, 'DEFAULT', 'daily', 'DEFAULT', 'report', 179008858034742844, 5, 1893974400000, NULL, 'Z', 0, NULL, NULL, '{"kind":"simple","misfire":1,"interval":"PT24H","repeat":-1}', NULL, 'note', 1, '', NULL, NULL, NULL, 1894060800000, NULL, NULL, 1, 1893974400000, 1, 0, 1894060800000, -6, 1894060800000),
  (1, 'DEFAULT', 'rubidium:18tzxrpkbcyb4:2fbef1be9ec66b22-1b8f9abdc00', 'DEFAULT', 'second-try', 1070849206219679509, 5, 1893974405000, 1893974405000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"tried-twice","id":"2fbef1be9ec66b22-1b8f9abdc00","planned":"2030-01-07T00:00:00Z","attempt":2,"cause":3}}', 'note', 5, '', NULL, NULL, NULL, NULL, NULL, NULL, 0, 1893974405000, 1, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'rubidium:1bppxkvpnej62:151958520495cdf6-1b8f9abdc00', 'DEFAULT', 'charge', 4704115594039879532, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"order-2","id":"151958520495cdf6-1b8f9abdc00","planned":"2030-01-07T00:00:00Z","attempt":2,"cause":3}}', 'note', 3, '', 'trigger DEFAULT.order-2 was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'rubidium:218ce9a80nej8:27bf79ba2cf263c-1b8f9abdc00', 'DEFAULT', 'report', 2044624164529301593, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"daily","id":"27bf79ba2cf263c-1b8f9abdc00","planned":"2030-01-07T00:00:00Z","attempt":2,"cause":3}}', 'note', 3, '', 'trigger DEFAULT.rubidium:218ce9a80nej8:27bf79ba2cf263c-1b8f9abdc00 was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'rubidium:2lo5y2h1kl6vl:f27b2468034330bd-1b8f9abdc00', 'DEFAULT', 'alert', 1505238950642181248, 5, 1893974400000, 1893974400000, 'Z', 0, NULL, NULL, NULL, '{"data":{"region":"us","rubidium.cause":{"error":"java.lang.IllegalStateException: No paper","group":"DEFAULT","job":"breaks","occurrence":"367775c7ada488f9-1b8f9abdc00","outcome":"FAILED"}},"carried":{"group":"DEFAULT","name":"rubidium:follow-up","id":"f27b2468034330bd-1b8f9abdc00","planned":"2030-01-07T00:00:00Z","attempt":1,"cause":6}}', 'note', 2, 'Lclosed', NULL, NULL, NULL, 1893974400000, NULL, NULL, 0, NULL, 0, 0, 1893974400000, -6, NULL),
  (1, 'DEFAULT', 'rubidium:2xjmvea3gfznq:551ad2891004baf1-1b8f9abdc00', 'DEFAULT', 'charge', 1543649021108728646, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, '{"data":{"amount":4200},"carried":{"group":"DEFAULT","name":"order-1","id":"551ad2891004baf1-1b8f9abdc00","planned":"2030-01-07T00:00:00Z","attempt":2,"cause":3}}', 'note', 1, '', NULL, NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 1893975000000, -6, NULL),
  (1, 'DEFAULT', 'rubidium:35b70qji36tzn:480ae818ea5f16df-1b8f9abdc00', 'DEFAULT', 'poll', 3335385789638160810, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"polling","id":"480ae818ea5f16df-1b8f9abdc00","planned":"2030-01-07T00:00:00Z","attempt":2,"cause":3}}', 'note', 1, '', NULL, NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 1893975000000, -6, NULL),
  (1, 'DEFAULT', 'replacement', 'DEFAULT', 'moved', 8109535093185671178, 5, 1894752000000, 1894752000000, 'Z', 0, NULL, NULL, '{"kind":"simple","misfire":1,"interval":"PT24H","repeat":-1}', NULL, 'note', 1, '', NULL, NULL, NULL, 1894752000000, NULL, NULL, 0, NULL, 0, 0, 1894752000000, -6, 1894752000000),
  (1, 'DEFAULT', 'rubidium:3b2eggwfpc7mj:31b54cf1b5673a92-1b8f9abdfe8', 'DEFAULT', 'moved', 3581853679657368210, 5, 1893974401000, 1893974401000, 'Z', 1, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"replaced","id":"31b54cf1b5673a92-1b8f9abdfe8","planned":"2030-01-07T00:00:01Z","attempt":1,"cause":1}}', 'note', 5, '', NULL, NULL, NULL, NULL, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'rubidium:uevlqpir23xo:630c048cb5c9d5af-1b8f9abf758', 'DEFAULT', 'asked-alone', 1534069518745679443, 5, 1893974407000, 1893974407000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"rubidium:manual","id":"630c048cb5c9d5af-1b8f9abf758","planned":"2030-01-07T00:00:07Z","attempt":1,"cause":2}}', 'note', 3, '', 'trigger DEFAULT.rubidium:uevlqpir23xo:630c048cb5c9d5af-1b8f9abf758 was paused', NULL, NULL, 1893974407000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'all-paused-1', 'DEFAULT', 'all-paused', 2215768742522008538, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'job DEFAULT.all-paused was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'all-paused-2', 'DEFAULT', 'all-paused', 85687981878924534, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'job DEFAULT.all-paused was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'half-paused-1', 'DEFAULT', 'half-paused', 2424449867335311550, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'job DEFAULT.half-paused was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'half-paused-2', 'DEFAULT', 'half-paused', 4924564317111992671, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 1, '', NULL, NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 1893975000000, -6, 1893975000000),
  (1, 'kept', 'kept-1', 'DEFAULT', 'plain', 1594598304820002985, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'trigger group kept was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'kept', 'kept-2', 'DEFAULT', 'plain', 466033292319867493, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'trigger group kept was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'broken', 'broken-1', 'DEFAULT', 'plain', 912896718557240963, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'trigger group broken was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'broken', 'broken-2', 'DEFAULT', 'plain', 2347580539151290974, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 1, '', NULL, NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 1893975000000, -6, 1893975000000),
  (1, 'kept', 'rubidium:uevlqpir23xo:321993ddc7c342ca-1b8f9abf758', 'kept', 'inv', 4938422213101416629, 5, 1893974407000, 1893974407000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"kept","name":"rubidium:manual","id":"321993ddc7c342ca-1b8f9abf758","planned":"2030-01-07T00:00:07Z","attempt":1,"cause":2}}', 'note', 3, '', 'trigger group kept was paused', NULL, NULL, 1893974407000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'rubidium:uevlqpir23xo:6fa2133b9f3f7a50-1b8f9abf758', 'DEFAULT', 'asked-before', 3682178903961315999, 5, 1893974407000, 1893974407000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"rubidium:manual","id":"6fa2133b9f3f7a50-1b8f9abf758","planned":"2030-01-07T00:00:07Z","attempt":1,"cause":2}}', 'note', 3, '', 'job DEFAULT.asked-before was paused', NULL, NULL, 1893974407000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'asked-after', 'DEFAULT', 'asked-after', 2136437752959158694, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'job DEFAULT.asked-after was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'rubidium:uevlqpir23xo:24d89630dbf2c298-1b8f9abf758', 'DEFAULT', 'asked-after', 8780447344377250069, 5, 1893974407000, 1893974407000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"rubidium:manual","id":"24d89630dbf2c298-1b8f9abf758","planned":"2030-01-07T00:00:07Z","attempt":1,"cause":2}}', 'note', 1, '', NULL, NULL, NULL, 1893974407000, NULL, NULL, 0, NULL, 0, 0, 1893974407000, -6, NULL),
  (1, 'DEFAULT', 'noon', 'DEFAULT', 'backfilled', 7154281865477705431, 5, 1893974407000, NULL, 'Z', 0, NULL, NULL, '{"kind":"cron","misfire":1,"cron":"0 0 12 * * ?"}', NULL, 'note', 3, '', 'trigger DEFAULT.noon was paused', NULL, NULL, 1894017600000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (1, 'DEFAULT', 'rubidium:az2ak7jfmw21:63491d739ed14ed7-1b8f718ae00', 'DEFAULT', 'backfilled', 538390564533310794, 5, 1893974407000, 1893974407000, 'Z', 0, NULL, NULL, NULL, '{"carried":{"group":"DEFAULT","name":"noon","id":"63491d739ed14ed7-1b8f718ae00","planned":"2030-01-06T12:00:00Z","attempt":1,"cause":5}}', 'note', 1, '', NULL, NULL, NULL, 1893974407000, NULL, NULL, 0, NULL, 0, 0, 1893974407000, -6, NULL),
  (2, 'held', 'held', 'DEFAULT', 'plain', 901786206189100029, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 3, '', 'everything was paused', NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 0, 0, NULL),
  (2, 'resumed', 'resumed', 'DEFAULT', 'plain', 5670229035246733378, 5, 1893975000000, 1893975000000, 'Z', 0, NULL, NULL, NULL, NULL, 'note', 1, '', NULL, NULL, NULL, 1893975000000, NULL, NULL, 0, NULL, 0, 0, 1893975000000, -6, 1893975000000);

INSERT INTO rb_fired_triggers (scheduler, node, firing, job_group, job_name, job_incarnation, occurrence_id, trigger_group, trigger_name, planned_at, attempt, cause, carrier_group, carrier_name, trigger_incarnation, priority, limit_name, trigger_data, fired_at, recoverable, may_overlap, status) VALUES
  (1, 4551540825914036010, 7, 'DEFAULT', 'moved', 3538235155590111922, '31b54cf1b5673a92-1b8f9abdfe8', 'DEFAULT', 'replaced', 1893974401000, 1, 1, NULL, NULL, 3581853679657368210, 5, NULL, NULL, 1893974401000, 1, 1, 1),
  (1, 4551540825914036010, 8, 'DEFAULT', 'dropped', 1200971319176114911, '5c8e3ebe2a2946b6-1b8f9abdfe8', 'DEFAULT', 'unscheduled', 1893974401000, 1, 1, NULL, NULL, 6669337084654339766, 5, NULL, NULL, 1893974401000, 1, 1, 1),
  (1, 4551540825914036010, 9, 'DEFAULT', 'second-try', 1752236695003844388, '2fbef1be9ec66b22-1b8f9abdc00', 'DEFAULT', 'tried-twice', 1893974400000, 2, 3, 'DEFAULT', 'rubidium:18tzxrpkbcyb4:2fbef1be9ec66b22-1b8f9abdc00', 1070849206219679509, 5, NULL, NULL, 1893974405000, 1, 1, 1);

INSERT INTO rb_history (scheduler, outcome, ended_at, node, firing, job_group, job_name, occurrence_id, trigger_group, trigger_name, planned_at, attempt, cause, due_at, started_at, node_name, missed, detail, run_input) VALUES
  (1, 2, 1893974400000, 4551540825914036010, 1, 'DEFAULT', 'breaks', '367775c7ada488f9-1b8f9abdc00', 'DEFAULT', 'breaking', 1893974400000, 1, 1, 1893974400000, 1893974400000, 'old', 0, 'java.lang.IllegalStateException: No paper', '{"priority":5,"data":{"region":"us"}}'),
  (1, 2, 1893974400000, 4551540825914036010, 2, 'DEFAULT', 'report', '27bf79ba2cf263c-1b8f9abdc00', 'DEFAULT', 'daily', 1893974400000, 1, 1, 1893974400000, 1893974400000, 'old', 0, 'java.lang.IllegalStateException: No paper', '{"priority":5}'),
  (1, 2, 1893974400000, 4551540825914036010, 3, 'DEFAULT', 'charge', '551ad2891004baf1-1b8f9abdc00', 'DEFAULT', 'order-1', 1893974400000, 1, 1, 1893974400000, 1893974400000, 'old', 0, 'java.lang.IllegalStateException: No paper', '{"priority":5,"data":{"amount":4200}}'),
  (1, 2, 1893974400000, 4551540825914036010, 4, 'DEFAULT', 'charge', '151958520495cdf6-1b8f9abdc00', 'DEFAULT', 'order-2', 1893974400000, 1, 1, 1893974400000, 1893974400000, 'old', 0, 'java.lang.IllegalStateException: No paper', '{"priority":5}'),
  (1, 2, 1893974400000, 4551540825914036010, 5, 'DEFAULT', 'poll', '480ae818ea5f16df-1b8f9abdc00', 'DEFAULT', 'polling', 1893974400000, 1, 1, 1893974400000, 1893974400000, 'old', 0, 'java.lang.IllegalStateException: No paper', '{"priority":5}'),
  (1, 2, 1893974400000, 4551540825914036010, 6, 'DEFAULT', 'second-try', '2fbef1be9ec66b22-1b8f9abdc00', 'DEFAULT', 'tried-twice', 1893974400000, 1, 1, 1893974400000, 1893974400000, 'old', 0, 'java.lang.IllegalStateException: No paper', '{"priority":5}');
