-- Times are milliseconds since the epoch. A body is one byte of format version, then JSON: bytea, because
-- text and jsonb reject NUL.

CREATE TABLE pawl.installation (
    is_the_one boolean PRIMARY KEY DEFAULT true CHECK (is_the_one),
    -- The server token.
    token uuid NOT NULL,
    -- What queues' keys are signed with.
    secret bytea NOT NULL,
    -- The key of the API's certificate authority, which every replica shares.
    authority bytea
);
INSERT INTO pawl.installation (token, secret)
VALUES (gen_random_uuid(), uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()));

-- A replica's lease on its shards. Deleting the row revokes it.
CREATE TABLE pawl.owners (
    id uuid PRIMARY KEY,
    replica text NOT NULL,
    batch bigint NOT NULL DEFAULT 0,
    expires_at timestamptz NOT NULL
);

CREATE TABLE pawl.shards (
    id smallint PRIMARY KEY,
    owner uuid REFERENCES pawl.owners ON DELETE SET NULL
);
INSERT INTO pawl.shards (id) SELECT generate_series(0, 255);

-- A namespace in one life. A deleted namespace is sealed, and its next user is another tenant.
CREATE TABLE pawl.tenants (
    id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    namespace text NOT NULL,
    cluster text NOT NULL,
    uid text NOT NULL,
    sealed boolean NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX tenants_by_namespace ON pawl.tenants (namespace) WHERE NOT sealed;

CREATE TABLE pawl.plans (
    tenant integer,
    id uuid,
    body bytea NOT NULL,
    PRIMARY KEY (tenant, id)
);

CREATE TABLE pawl.templates (
    tenant integer,
    name text,
    plan uuid NOT NULL,
    PRIMARY KEY (tenant, name),
    FOREIGN KEY (tenant, plan) REFERENCES pawl.plans
);

CREATE TABLE pawl.queues (
    tenant integer,
    name text,
    body bytea NOT NULL,
    PRIMARY KEY (tenant, name)
);

CREATE TABLE pawl.schedules (
    tenant integer,
    name text,
    body bytea NOT NULL,
    PRIMARY KEY (tenant, name)
);

-- The latest run of each name. A made-up name carries its run's id, and has no row here.
CREATE TABLE pawl.names (
    tenant integer,
    name text,
    run uuid NOT NULL,
    PRIMARY KEY (tenant, name)
);

-- Runs that have not ended. Rows come and go at the full rate of work, so vacuum must not wait for a share of them.
CREATE TABLE pawl.open_runs (
    tenant integer,
    id uuid,
    shard smallint NOT NULL,
    name text NOT NULL,
    plan uuid NOT NULL,
    template text,
    resource text,
    started_at bigint NOT NULL,
    -- A run that is not parked is in its owner's memory, and is folded at takeover.
    parked boolean NOT NULL,
    wake_at bigint CHECK (parked OR wake_at IS NULL),
    PRIMARY KEY (tenant, id)
) WITH (autovacuum_vacuum_scale_factor = 0.01, autovacuum_vacuum_cost_delay = 0, vacuum_truncate = false);
CREATE INDEX open_runs_by_wake ON pawl.open_runs (wake_at) WHERE wake_at IS NOT NULL;

-- The ready tasks of parked runs.
CREATE TABLE pawl.backlog (
    tenant integer,
    run uuid,
    queue text,
    shard smallint NOT NULL,
    priority integer NOT NULL,
    since bigint NOT NULL,
    tasks integer NOT NULL CHECK (tasks > 0),
    PRIMARY KEY (tenant, run, queue)
);
CREATE INDEX backlog_in_order ON pawl.backlog (tenant, queue, priority DESC, since);

-- A run's id begins with the time it was made, so these four are cut into days, which can be dropped whole.
CREATE TABLE pawl.ended_runs (
    tenant integer,
    id uuid,
    name text NOT NULL,
    plan uuid NOT NULL,
    template text,
    resource text,
    started_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    phase text NOT NULL,
    PRIMARY KEY (tenant, id)
) PARTITION BY RANGE (id);
CREATE TABLE pawl.ended_runs_rest PARTITION OF pawl.ended_runs DEFAULT;

-- One row for each commit that a run had a part in.
CREATE TABLE pawl.history (
    tenant integer,
    run uuid,
    seq bigint,
    body bytea NOT NULL,
    PRIMARY KEY (tenant, run, seq)
) PARTITION BY RANGE (run);
CREATE TABLE pawl.history_rest PARTITION OF pawl.history DEFAULT;

-- The fold of a run's history before `seq`.
CREATE TABLE pawl.checkpoints (
    tenant integer,
    run uuid,
    seq bigint NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (tenant, run)
) PARTITION BY RANGE (run);
CREATE TABLE pawl.checkpoints_rest PARTITION OF pawl.checkpoints DEFAULT;

-- What attempts have printed. A run has one writer, so within a run `position` is a cursor.
CREATE TABLE pawl.logs (
    tenant integer,
    run uuid,
    nonce bigint,
    byte_offset bigint,
    position bigint NOT NULL,
    step text NOT NULL,
    attempt integer NOT NULL,
    text bytea NOT NULL,
    PRIMARY KEY (tenant, run, nonce, byte_offset)
) PARTITION BY RANGE (run);
CREATE TABLE pawl.logs_rest PARTITION OF pawl.logs DEFAULT;
CREATE INDEX logs_in_order ON pawl.logs (tenant, run, position);
CREATE SEQUENCE pawl.log_positions;

-- A folder in the object store: an attempt's, or an upload's. Its row is written before its first file.
CREATE TABLE pawl.file_sets (
    tenant integer,
    id text,
    -- When to see next whether anything still needs it.
    review_at bigint NOT NULL,
    PRIMARY KEY (tenant, id)
);
CREATE INDEX file_sets_by_review ON pawl.file_sets (review_at);

-- The runs whose histories point into a set. An attempt's set is committed if its own run is among them.
CREATE TABLE pawl.file_uses (
    tenant integer,
    file_set text,
    run uuid,
    PRIMARY KEY (tenant, file_set, run)
);

-- Messages between runs: the sender's commit inserts one, and the receiver's commit deletes it.
CREATE TABLE pawl.inbox (
    tenant integer,
    id uuid,
    shard smallint NOT NULL,
    -- Orders one sender's messages. It is no cursor: different senders' commits become visible out of order.
    position bigint GENERATED ALWAYS AS IDENTITY,
    body bytea NOT NULL,
    PRIMARY KEY (tenant, id)
) WITH (vacuum_truncate = false);

-- The holders of each lock, and the waiters behind them.
CREATE TABLE pawl.claims (
    tenant integer,
    key text,
    position bigint,
    shard smallint NOT NULL,
    body bytea NOT NULL,
    PRIMARY KEY (tenant, key, position)
) WITH (vacuum_truncate = false);

-- The default compression costs more time than the rest of a commit. Not every build of Postgres has lz4.
DO $$
BEGIN
    ALTER TABLE pawl.history ALTER body SET COMPRESSION lz4;
    ALTER TABLE pawl.checkpoints ALTER body SET COMPRESSION lz4;
    ALTER TABLE pawl.logs ALTER text SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

-- Makes the partitions for today and the next two days.
CREATE FUNCTION pawl.prepare_days() RETURNS void LANGUAGE plpgsql SET lock_timeout = '1s' AS $$
DECLARE
    today bigint := floor(extract(epoch FROM now()) / 86400);
    day bigint;
    parent text;
BEGIN
    FOR day IN SELECT generate_series(today, today + 2) LOOP
        FOREACH parent IN ARRAY ARRAY['history', 'checkpoints', 'logs', 'ended_runs'] LOOP
            BEGIN
                EXECUTE format(
                    'CREATE TABLE IF NOT EXISTS pawl.%I PARTITION OF pawl.%I FOR VALUES FROM (%L) TO (%L)',
                    parent || '_' || to_char(date '1970-01-01' + day::integer, 'YYYYMMDD'),
                    parent,
                    rpad(lpad(to_hex(day * 86400000), 12, '0'), 32, '0'),
                    rpad(lpad(to_hex((day + 1) * 86400000), 12, '0'), 32, '0'));
            -- Rows of that day are in the default partition already, where the rest may follow them.
            EXCEPTION WHEN check_violation THEN NULL;
            END;
        END LOOP;
    END LOOP;
END $$;

-- One group commit: each table's changes as parallel arrays, behind the fence.
--
-- The planner is held to index lookups. These tables are often empty when it looks, and huge a second later.
CREATE FUNCTION pawl.commit_batch(
    owner_id uuid, expected_batch bigint, lease_seconds float8,
    history_tenant integer[], history_run uuid[], history_seq bigint[], history_body bytea[],
    was_tenant integer[], was_id uuid[], was_standing text[],
    run_tenant integer[], run_id uuid[], run_shard smallint[], run_name text[], run_plan uuid[], run_template text[],
    run_resource text[], run_started_at bigint[], run_standing text[], run_time bigint[],
    name_tenant integer[], name_name text[], name_run uuid[],
    checkpoint_tenant integer[], checkpoint_run uuid[], checkpoint_seq bigint[], checkpoint_body bytea[],
    backlog_tenant integer[], backlog_run uuid[], backlog_queue text[], backlog_shard smallint[],
    backlog_priority integer[], backlog_since bigint[], backlog_tasks integer[],
    sent_tenant integer[], sent_id uuid[], sent_shard smallint[], sent_body bytea[],
    consumed_tenant integer[], consumed_id uuid[],
    claim_tenant integer[], claim_key text[], claim_position bigint[], claim_shard smallint[], claim_body bytea[],
    log_tenant integer[], log_run uuid[], log_nonce bigint[], log_offset bigint[], log_step text[],
    log_attempt integer[], log_text bytea[],
    use_tenant integer[], use_set text[], use_run uuid[]
) RETURNS void LANGUAGE plpgsql
SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off SET enable_material = off
SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
BEGIN
    UPDATE pawl.owners SET batch = batch + 1, expires_at = clock_timestamp() + make_interval(secs => lease_seconds)
    WHERE id = owner_id AND batch = expected_batch;
    -- A fence that matches no row aborts nothing by itself.
    IF NOT FOUND THEN
        RAISE EXCEPTION 'owner % is not at batch %', owner_id, expected_batch USING ERRCODE = 'PW001';
    END IF;
    -- Whatever the database's default, nothing is acknowledged before it is on disk.
    IF current_setting('synchronous_commit') = 'off' THEN
        PERFORM set_config('synchronous_commit', 'on', true);
    END IF;

    IF history_run <> '{}' THEN
        INSERT INTO pawl.history
        SELECT unnest(history_tenant), unnest(history_run), unnest(history_seq), unnest(history_body);
    END IF;

    -- A run's row changes by being deleted from where it was and inserted where it now belongs.
    IF was_id <> '{}' THEN
        DELETE FROM pawl.open_runs WHERE ctid = ANY (ARRAY(
            SELECT (SELECT o.ctid FROM pawl.open_runs o WHERE o.tenant = w.tenant AND o.id = w.id)
            FROM unnest(was_tenant, was_id) w (tenant, id)));
    END IF;
    IF 'Parked' = ANY (was_standing) THEN
        DELETE FROM pawl.backlog WHERE ctid = ANY (ARRAY(
            SELECT unnest(ARRAY(SELECT b.ctid FROM pawl.backlog b WHERE b.tenant = w.tenant AND b.run = w.id))
            FROM unnest(was_tenant, was_id, was_standing) w (tenant, id, standing) WHERE w.standing = 'Parked'));
    END IF;
    IF 'Ended' = ANY (was_standing) THEN
        FOR i IN 1 .. cardinality(was_id) LOOP
            CONTINUE WHEN was_standing[i] <> 'Ended';
            DELETE FROM pawl.ended_runs WHERE tenant = was_tenant[i] AND id = was_id[i];
        END LOOP;
    END IF;
    IF run_standing && '{Resident,Parked}' THEN
        INSERT INTO pawl.open_runs
        SELECT tenant, id, shard, name, plan, template, resource, started_at, standing = 'Parked', time
        FROM unnest(run_tenant, run_id, run_shard, run_name, run_plan, run_template, run_resource, run_started_at,
                    run_standing, run_time) r (tenant, id, shard, name, plan, template, resource, started_at, standing, time)
        WHERE standing IN ('Resident', 'Parked');
    END IF;
    IF NOT run_standing <@ '{Resident,Parked}' THEN
        INSERT INTO pawl.ended_runs
        SELECT tenant, id, name, plan, template, resource, started_at, time, standing
        FROM unnest(run_tenant, run_id, run_name, run_plan, run_template, run_resource, run_started_at,
                    run_standing, run_time) r (tenant, id, name, plan, template, resource, started_at, standing, time)
        WHERE standing NOT IN ('Resident', 'Parked');
    END IF;

    IF name_run <> '{}' THEN
        INSERT INTO pawl.names SELECT unnest(name_tenant), unnest(name_name), unnest(name_run)
        ON CONFLICT (tenant, name) DO UPDATE SET run = excluded.run;
    END IF;
    IF checkpoint_run <> '{}' THEN
        INSERT INTO pawl.checkpoints
        SELECT unnest(checkpoint_tenant), unnest(checkpoint_run), unnest(checkpoint_seq), unnest(checkpoint_body)
        ON CONFLICT (tenant, run) DO UPDATE SET seq = excluded.seq, body = excluded.body;
    END IF;
    IF backlog_run <> '{}' THEN
        INSERT INTO pawl.backlog
        SELECT * FROM unnest(backlog_tenant, backlog_run, backlog_queue, backlog_shard, backlog_priority,
                             backlog_since, backlog_tasks);
    END IF;

    IF sent_id <> '{}' THEN
        INSERT INTO pawl.inbox (tenant, id, shard, body)
        SELECT unnest(sent_tenant), unnest(sent_id), unnest(sent_shard), unnest(sent_body);
    END IF;
    IF consumed_id <> '{}' THEN
        DELETE FROM pawl.inbox WHERE ctid = ANY (ARRAY(
            SELECT (SELECT i.ctid FROM pawl.inbox i WHERE i.tenant = c.tenant AND i.id = c.id)
            FROM unnest(consumed_tenant, consumed_id) c (tenant, id)));
    END IF;
    IF log_run <> '{}' THEN
        INSERT INTO pawl.logs
        SELECT tenant, run, nonce, byte_offset, nextval('pawl.log_positions'), step, attempt, text
        FROM unnest(log_tenant, log_run, log_nonce, log_offset, log_step, log_attempt, log_text)
            l (tenant, run, nonce, byte_offset, step, attempt, text)
        ON CONFLICT DO NOTHING;
    END IF;
    IF use_run <> '{}' THEN
        INSERT INTO pawl.file_uses SELECT unnest(use_tenant), unnest(use_set), unnest(use_run) ON CONFLICT DO NOTHING;
    END IF;
    -- A claim with no body is one that was released.
    IF claim_key <> '{}' THEN
        DELETE FROM pawl.claims WHERE ctid = ANY (ARRAY(
            SELECT (SELECT l.ctid FROM pawl.claims l WHERE (l.tenant, l.key, l.position) = (c.tenant, c.key, c.position))
            FROM unnest(claim_tenant, claim_key, claim_position) c (tenant, key, position)));
        INSERT INTO pawl.claims
        SELECT * FROM unnest(claim_tenant, claim_key, claim_position, claim_shard, claim_body) c (tenant, key, position, shard, body)
        WHERE body IS NOT NULL;
    END IF;
END $$;

-- What it takes to fold each of some runs. `parked` is null for one that has ended.
CREATE FUNCTION pawl.load_runs(tenants integer[], ids uuid[])
RETURNS TABLE (
    tenant integer, id uuid, name text, plan uuid, parked boolean,
    seq bigint, checkpoint bytea, entries bytea[], queues text[], priorities integer[], tasks integer[]
) LANGUAGE plpgsql STABLE
SET enable_seqscan = off SET enable_bitmapscan = off SET jit = off SET plan_cache_mode = force_generic_plan
AS $$
BEGIN
    RETURN QUERY
    SELECT w.tenant, w.id, r.name, r.plan, r.parked, coalesce(c.seq, 0), c.body,
        ARRAY(SELECT h.body FROM pawl.history h
              WHERE h.tenant = w.tenant AND h.run = w.id AND h.seq >= coalesce(c.seq, 0) ORDER BY h.seq),
        coalesce(b.queues, '{}'), coalesce(b.priorities, '{}'), coalesce(b.tasks, '{}')
    FROM unnest(tenants, ids) WITH ORDINALITY w (tenant, id, position)
    CROSS JOIN LATERAL (
        SELECT o.name, o.plan, o.parked FROM pawl.open_runs o WHERE o.tenant = w.tenant AND o.id = w.id
        UNION ALL
        SELECT e.name, e.plan, NULL FROM pawl.ended_runs e WHERE e.tenant = w.tenant AND e.id = w.id
        LIMIT 1
    ) r
    LEFT JOIN LATERAL (
        SELECT k.seq, k.body FROM pawl.checkpoints k WHERE k.tenant = w.tenant AND k.run = w.id LIMIT 1
    ) c ON true
    CROSS JOIN LATERAL (
        SELECT array_agg(l.queue) AS queues, array_agg(l.priority) AS priorities, array_agg(l.tasks) AS tasks
        FROM pawl.backlog l WHERE l.tenant = w.tenant AND l.run = w.id
    ) b
    ORDER BY w.position;
END $$;
