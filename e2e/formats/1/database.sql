--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: pawl; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA pawl;


--
-- Name: stored_run; Type: TYPE; Schema: pawl; Owner: -
--

CREATE TYPE pawl.stored_run AS (
	tenant integer,
	id uuid,
	name text,
	plan uuid,
	parked boolean,
	seq bigint,
	checkpoint bytea,
	entries bytea[],
	queues text[],
	priorities integer[],
	tasks integer[]
);


--
-- Name: add_slices(bigint, bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.add_slices(at bigint, width bigint) RETURNS void
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    AS $$
DECLARE
    ahead bigint;
    one record;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('pawl slices'));
    ahead := greatest(at, (SELECT max(high) FROM pawl.slices));
    WHILE ahead < at + width + 5000 LOOP
        INSERT INTO pawl.slices VALUES (ahead, ahead + width);
        BEGIN
            FOR one IN SELECT * FROM pawl.sliced_tables() LOOP
                EXECUTE format('CREATE TABLE pawl.%I PARTITION OF pawl.%I FOR VALUES FROM (%L) TO (%L)',
                               one.parent || '_' || ahead, one.parent, pawl.first_id(ahead), pawl.first_id(ahead + width));
            END LOOP;
        -- Rows of that time are in the default partitions already, where the rest may follow them.
        EXCEPTION WHEN check_violation THEN NULL;
        END;
        ahead := ahead + width;
    END LOOP;
END $$;


--
-- Name: be_durable(); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.be_durable() RETURNS text
    LANGUAGE sql
    RETURN set_config('synchronous_commit'::text, COALESCE(NULLIF(current_setting('synchronous_commit'::text), 'off'::text), 'on'::text), true);


--
-- Name: beat(uuid, text, text, bytea, text, text, boolean, boolean, boolean, bigint, interval, boolean, interval, bigint, smallint, bigint, boolean); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.beat(me uuid, my_name text, my_address text, my_secret bytea, my_site text, my_site_name text, may_join boolean, is_first boolean, serves boolean, my_revision bigint, lease interval, may_evict boolean, seize_after interval, my_view bigint, my_slot smallint, my_batch bigint, is_spent boolean) RETURNS text
    LANGUAGE plpgsql
    SET lock_timeout TO '4s'
    AS $$
DECLARE
    known pawl.installation;
BEGIN
    PERFORM pawl.lock_roster();
    SELECT * INTO known FROM pawl.installation;
    IF known.secret <> my_secret THEN
        RAISE EXCEPTION 'the database is now that of another installation' USING ERRCODE = 'PW002';
    END IF;
    IF may_join OR known.site IS NULL THEN
        INSERT INTO pawl.sites VALUES (my_site, my_site_name, clock_timestamp()) ON CONFLICT DO NOTHING;
    END IF;
    UPDATE pawl.sites SET name = my_site_name, seen_at = CASE WHEN serves THEN clock_timestamp() ELSE seen_at END
    WHERE id = my_site;

    IF FOUND THEN
        -- A process of its name is known to be dead, so that one's lease is not waited out.
        DELETE FROM pawl.replicas
        WHERE id <> me AND ((is_first AND site = my_site AND name = my_name)
                            OR (may_evict AND expires_at < clock_timestamp()));
        INSERT INTO pawl.replicas AS r
        VALUES (me, my_site, my_name, my_address, CASE WHEN serves THEN clock_timestamp() END, my_revision,
                clock_timestamp() + lease)
        ON CONFLICT (id) DO UPDATE
        SET serving_since = CASE WHEN serves THEN coalesce(r.serving_since, excluded.serving_since) END,
            revision = excluded.revision, expires_at = excluded.expires_at;
        UPDATE pawl.installation i SET site = my_site
        WHERE i.site IS NULL OR (serves AND i.site <> my_site AND EXISTS (
            SELECT FROM pawl.sites s WHERE s.id = i.site AND s.seen_at < clock_timestamp() - seize_after));

        IF known.home <> pawl.home() THEN
            PERFORM pawl.restore('the database was restored from a dump');
        ELSIF my_batch > coalesce((SELECT batch FROM pawl.owners WHERE view = my_view AND slot = my_slot), 0) THEN
            PERFORM pawl.restore('the database has gone back in time, and has lost commits that were acknowledged');
            INSERT INTO pawl.owners VALUES (my_view, my_slot, me, my_batch, true)
            ON CONFLICT (view, slot) DO UPDATE SET batch = my_batch, revoked = true;
        ELSIF (is_spent AND my_view = known.view)
            OR pawl.candidates() <> ARRAY(SELECT replica FROM pawl.owners WHERE view = known.view ORDER BY slot) THEN
            PERFORM pawl.regroup();
        ELSE
            -- Nothing rests on a plain heartbeat, so it need not wait for the disk or for a standby.
            PERFORM set_config('synchronous_commit', 'off', true);
        END IF;
    END IF;

    RETURN (
        SELECT json_build_object(
            'token', i.token, 'view', i.view, 'revision', i.revision,
            'role', CASE WHEN i.site = my_site THEN 'Active'
                         WHEN EXISTS (SELECT FROM pawl.sites WHERE id = my_site) THEN 'Standby' ELSE 'Stranger' END,
            'holder', (SELECT name FROM pawl.sites WHERE id = i.site),
            'owners', ARRAY(SELECT replica FROM pawl.owners WHERE view = i.view AND i.site = my_site ORDER BY slot),
            'replicas', ARRAY(SELECT json_build_object('id', id, 'address', address, 'revision', revision)
                              FROM pawl.replicas WHERE site = my_site))
        FROM pawl.installation i);
END $$;


--
-- Name: begin_import(text, uuid, text); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.begin_import(wanted text, its_folder uuid, its_halt text) RETURNS integer
    LANGUAGE plpgsql
    AS $$
DECLARE
    target integer := (SELECT id FROM pawl.tenants WHERE namespace = wanted AND sealed_at IS NULL);
BEGIN
    IF EXISTS (SELECT FROM pawl.open_runs WHERE tenant = target) OR EXISTS (SELECT FROM pawl.ended_runs WHERE tenant = target)
        OR EXISTS (SELECT FROM pawl.file_sets WHERE tenant = target)
        -- Under another name, two runs would have one id.
        OR EXISTS (SELECT FROM pawl.tenants WHERE folder = its_folder AND sealed_at IS NULL AND namespace <> wanted) THEN
        RETURN NULL;
    END IF;
    -- It belongs to no cluster, so the first to have a namespace of this name takes it on.
    IF target IS NULL THEN
        INSERT INTO pawl.tenants (namespace, cluster, uid, revision) VALUES (wanted, '', '', 0) RETURNING id INTO target;
    END IF;
    UPDATE pawl.tenants SET folder = its_folder, halted = its_halt WHERE id = target;
    DELETE FROM pawl.names WHERE tenant = target;
    -- If it was exported from here, the sweep of its earlier life must leave its files alone.
    DELETE FROM pawl.file_sets
    WHERE tenant IN (SELECT id FROM pawl.tenants WHERE folder = its_folder AND sealed_at IS NOT NULL);
    RETURN target;
END $$;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: installation; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.installation (
    is_the_one boolean DEFAULT true NOT NULL,
    token uuid NOT NULL,
    secret bytea NOT NULL,
    authority bytea,
    site text,
    view bigint DEFAULT 0 NOT NULL,
    revision bigint DEFAULT 0 NOT NULL,
    halted text,
    home text,
    CONSTRAINT installation_is_the_one_check CHECK (is_the_one)
);


--
-- Name: replicas; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.replicas (
    id uuid NOT NULL,
    site text NOT NULL,
    name text NOT NULL,
    address text,
    serving_since timestamp with time zone,
    revision bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);


--
-- Name: candidates(); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.candidates() RETURNS uuid[]
    LANGUAGE sql STABLE
    RETURN ARRAY(SELECT r.id FROM (pawl.replicas r JOIN pawl.installation USING (site)) WHERE (r.serving_since IS NOT NULL) ORDER BY r.serving_since, r.id LIMIT 256);


--
-- Name: drop_slice(bigint, bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.drop_slice(slice_low bigint, cutoff bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $_$
DECLARE
    first uuid := pawl.first_id(slice_low);
    beyond uuid := (SELECT pawl.first_id(high) FROM pawl.slices WHERE low = slice_low);
    tenants integer[];
    ids uuid[];
    one record;
BEGIN
    IF to_regclass('pawl.history_' || slice_low) IS NOT NULL THEN
        IF (SELECT count(*) > 100000 OR sum(bytes) > 64 << 20 FROM (
                SELECT r.bytes FROM pawl.survivors(first, beyond, cutoff) s, LATERAL (
                    SELECT pg_column_size(h.body) AS bytes FROM pawl.history h WHERE h.tenant = s.tenant AND h.run = s.id
                    UNION ALL
                    SELECT pg_column_size(l.text) FROM pawl.logs l WHERE l.tenant = s.tenant AND l.run = s.id
                ) r LIMIT 100001) found) THEN
            RETURN false;
        END IF;
        LOCK TABLE ONLY pawl.history, ONLY pawl.checkpoints, ONLY pawl.logs, ONLY pawl.ended_runs;
        SELECT array_agg(s.tenant), array_agg(s.id) INTO tenants, ids FROM pawl.survivors(first, beyond, cutoff) s;
        FOR one IN SELECT parent, run, parent || '_' || slice_low AS part FROM pawl.sliced_tables() LOOP
            EXECUTE format('ALTER TABLE pawl.%I DETACH PARTITION pawl.%I', one.parent, one.part);
            EXECUTE format('INSERT INTO pawl.%I SELECT p.* FROM unnest($1, $2) s (tenant, id)
                            JOIN pawl.%I p ON p.tenant = s.tenant AND p.%I = s.id', one.parent, one.part, one.run)
            USING tenants, ids;
            EXECUTE format('DROP TABLE pawl.%I', one.part);
        END LOOP;
    END IF;
    UPDATE pawl.slices SET is_dropped = true WHERE low = slice_low;
    RETURN true;
END $_$;


--
-- Name: expire_runs(bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.expire_runs(cutoff bigint) RETURNS bigint
    LANGUAGE sql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET enable_material TO 'off'
    SET jit TO 'off'
    SET lock_timeout TO '500ms'
    AS $$
    WITH due AS MATERIALIZED (
        SELECT tenant, id FROM pawl.ended_runs WHERE resource IS NULL AND ended_at < cutoff ORDER BY ended_at LIMIT 1000
        FOR UPDATE SKIP LOCKED
    ),
    runs AS (DELETE FROM pawl.ended_runs t USING due WHERE t.tenant = due.tenant AND t.id = due.id),
    history AS (DELETE FROM pawl.history t USING due WHERE t.tenant = due.tenant AND t.run = due.id),
    checkpoints AS (DELETE FROM pawl.checkpoints t USING due WHERE t.tenant = due.tenant AND t.run = due.id),
    logs AS (DELETE FROM pawl.logs t USING due WHERE t.tenant = due.tenant AND t.run = due.id),
    names AS (DELETE FROM pawl.names t USING due WHERE t.run = due.id AND t.tenant + 0 = due.tenant)
    SELECT count(*) FROM due
$$;


--
-- Name: finish_import(integer[], boolean); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.finish_import(imported integer[], is_whole boolean) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    why text := 'it was imported';
    ahead bigint;
BEGIN
    PERFORM setval('pawl.positions', greatest(
        nextval('pawl.positions'),
        (SELECT max(position) FROM pawl.logs WHERE tenant = ANY (imported)),
        (SELECT max(position) FROM pawl.inbox WHERE tenant = ANY (imported))) + 1000000);
    UPDATE pawl.plans SET offered_at = now() WHERE tenant = ANY (imported);
    PERFORM pawl.regroup();
    ahead := pawl.next_revision(NULL);
    UPDATE pawl.installation SET halted = why WHERE is_whole;
    UPDATE pawl.tenants SET halted = coalesce(halted, CASE WHEN NOT is_whole THEN why END), revision = ahead
    WHERE id = ANY (imported);
    UPDATE pawl.catalog SET revision = ahead WHERE tenant = ANY (imported);
END $$;


--
-- Name: first_id(bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.first_id(at bigint) RETURNS uuid
    LANGUAGE sql IMMUTABLE
    RETURN (rpad(lpad(to_hex(GREATEST(at, (0)::bigint)), 12, '0'::text), 32, '0'::text))::uuid;


--
-- Name: forget_names(bigint, uuid); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.forget_names(slice_low bigint, first uuid) RETURNS uuid
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
DECLARE
    beyond uuid := (SELECT pawl.first_id(high) FROM pawl.slices WHERE low = slice_low);
    ahead uuid;
BEGIN
    first := coalesce(first, pawl.first_id(slice_low));
    SELECT run INTO ahead FROM pawl.names WHERE run >= first AND run < beyond ORDER BY run OFFSET 5000 LIMIT 1;
    -- A row that a commit holds is being given to a new run.
    DELETE FROM pawl.names WHERE ctid = ANY (ARRAY(
        SELECT n.ctid FROM pawl.names n
        WHERE n.run >= first AND n.run < coalesce(ahead, beyond)
            AND NOT EXISTS (SELECT FROM pawl.open_runs o WHERE o.tenant = n.tenant AND o.id = n.run)
            AND NOT EXISTS (SELECT FROM pawl.ended_runs e WHERE e.tenant = n.tenant AND e.id = n.run)
        FOR UPDATE OF n SKIP LOCKED));
    DELETE FROM pawl.slices WHERE low = slice_low AND ahead IS NULL;
    RETURN ahead;
END $$;


--
-- Name: halt(text); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.halt(why text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pawl.regroup(), pawl.next_revision(NULL);
    UPDATE pawl.installation SET halted = why;
END $$;


--
-- Name: claims; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.claims (
    tenant integer NOT NULL,
    key text NOT NULL,
    "position" bigint NOT NULL,
    shard smallint NOT NULL,
    body bytea NOT NULL
)
WITH (vacuum_truncate='false');


--
-- Name: names; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.names (
    tenant integer NOT NULL,
    name text NOT NULL,
    run uuid NOT NULL
);


--
-- Name: home(); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.home() RETURNS text
    LANGUAGE sql STABLE
    RETURN (ARRAY[('pawl.installation'::regclass)::oid, ('pawl.names'::regclass)::oid, ('pawl.claims'::regclass)::oid])::text;


--
-- Name: latest_runs(integer[], text[], uuid[]); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.latest_runs(tenants integer[], names text[], carried uuid[]) RETURNS SETOF pawl.stored_run
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    SELECT array_agg(tenant), array_agg(id) INTO tenants, carried FROM (
        SELECT w.tenant, coalesce((SELECT n.run FROM pawl.names n WHERE n.tenant = w.tenant AND n.name = w.name), w.id) AS id
        FROM unnest(tenants, names, carried) w (tenant, name, id) OFFSET 0
    ) latest WHERE id IS NOT NULL;
    IF carried IS NOT NULL THEN
        RETURN QUERY SELECT * FROM pawl.load_runs(tenants, carried);
    END IF;
END $$;


--
-- Name: load_runs(integer[], uuid[]); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.load_runs(tenants integer[], ids uuid[]) RETURNS SETOF pawl.stored_run
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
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


--
-- Name: lock_roster(); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.lock_roster() RETURNS void
    LANGUAGE sql
    RETURN pg_advisory_xact_lock((hashtext('pawl roster'::text))::bigint);


--
-- Name: next_revision(text); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.next_revision(writer text) RETURNS bigint
    LANGUAGE plpgsql
    AS $$
DECLARE
    ahead bigint;
BEGIN
    PERFORM pawl.be_durable();
    UPDATE pawl.installation SET revision = pawl.number_after(revision) WHERE writer IS NULL OR site = writer
    RETURNING revision INTO ahead;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'site % does not hold the shards', writer;
    END IF;
    -- Every view waits for this row, so its holder must not wait long for one that an import has.
    PERFORM set_config('lock_timeout', '500ms', true);
    RETURN ahead;
END $$;


--
-- Name: next_sleepers(integer[], smallint, smallint, uuid[], bigint, bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.next_sleepers(tenants integer[], first_shard smallint, last_shard smallint, passed_over uuid[], due bigint, most bigint) RETURNS TABLE(tenant integer, id uuid, bytes integer, wake_at bigint)
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    RETURN QUERY
    SELECT r.tenant, r.id, r.bytes, r.wake_at FROM unnest(tenants) t (id), LATERAL (
        (SELECT o.tenant, o.id, o.bytes, o.wake_at, row_number() OVER (ORDER BY o.wake_at) AS turn FROM pawl.open_runs o
         WHERE o.tenant = t.id AND o.wake_at <= due AND o.shard BETWEEN first_shard AND last_shard AND o.id <> ALL (passed_over)
         ORDER BY o.wake_at LIMIT most)
        UNION ALL
        (SELECT o.tenant, o.id, o.bytes, o.wake_at, NULL FROM pawl.open_runs o
         WHERE o.tenant = t.id AND o.wake_at > due AND o.shard BETWEEN first_shard AND last_shard AND o.id <> ALL (passed_over)
         ORDER BY o.wake_at LIMIT 1)
    ) r ORDER BY r.turn, r.wake_at LIMIT most;
END $$;


--
-- Name: number_after(bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.number_after(last bigint) RETURNS bigint
    LANGUAGE sql
    RETURN GREATEST((last + 1), ((EXTRACT(epoch FROM clock_timestamp()) * (1000)::numeric))::bigint);


--
-- Name: open_tenant(text, text, text, text); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.open_tenant(writer text, wanted text, in_cluster text, with_uid text) RETURNS TABLE(id integer, revision bigint)
    LANGUAGE plpgsql
    AS $$
DECLARE
    ahead bigint := pawl.next_revision(writer);
BEGIN
    UPDATE pawl.tenants SET sealed_at = now(), revision = ahead
    WHERE namespace = wanted AND sealed_at IS NULL AND cluster = in_cluster AND uid <> with_uid;
    RETURN QUERY
    INSERT INTO pawl.tenants AS t (namespace, cluster, uid, revision) VALUES (wanted, in_cluster, with_uid, ahead)
    ON CONFLICT (namespace) WHERE sealed_at IS NULL DO UPDATE SET cluster = in_cluster, uid = with_uid, revision = ahead
    RETURNING t.id, t.revision;
END $$;


--
-- Name: promote(text); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.promote(successor text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pawl.lock_roster();
    UPDATE pawl.installation SET site = successor;
    PERFORM pawl.regroup();
END $$;


--
-- Name: prune_runs(bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.prune_runs(cutoff bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET jit TO 'off'
    AS $$
DECLARE
    expiry timestamptz := to_timestamp(cutoff / 1000.0);
    one record;
    pruned bigint := 0;
    deleted bigint;
BEGIN
    FOR one IN SELECT tenant, run, seq FROM pawl.checkpoints WHERE run < pawl.first_id(cutoff) AND seq > 100000 LOOP
        DELETE FROM pawl.history h
        WHERE h.tenant = one.tenant AND h.run = one.run AND h.written_at < expiry AND h.seq < least(
            one.seq - 100000,
            (SELECT min(seq) + 10000 FROM pawl.history WHERE tenant = one.tenant AND run = one.run));
        GET DIAGNOSTICS deleted = ROW_COUNT;
        pruned := pruned + deleted;
        DELETE FROM pawl.logs l
        WHERE l.tenant = one.tenant AND l.run = one.run AND deleted > 0 AND l.written_at < (
            SELECT least(written_at, expiry) FROM pawl.history WHERE tenant = one.tenant AND run = one.run
            ORDER BY seq LIMIT 1);
    END LOOP;
    RETURN pruned;
END $$;


--
-- Name: purge_tenants(bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.purge_tenants(cutoff bigint) RETURNS bigint
    LANGUAGE plpgsql
    SET jit TO 'off'
    AS $_$
DECLARE
    gone integer;
    rest text;
    ended bigint;
BEGIN
    FOR gone IN SELECT id FROM pawl.tenants WHERE sealed_at < to_timestamp(cutoff / 1000.0) LOOP
        WITH open AS (
            DELETE FROM pawl.open_runs
            WHERE tenant = gone AND id IN (SELECT id FROM pawl.open_runs WHERE tenant = gone LIMIT 5000) RETURNING *
        ), moved AS (
            INSERT INTO pawl.ended_runs
            SELECT tenant, id, name, plan, template, NULL, labels, started_at, started_at, 'Terminated' FROM open
            ON CONFLICT DO NOTHING
        )
        SELECT count(*) INTO ended FROM open;
        IF ended > 0 THEN
            RETURN ended;
        END IF;
        UPDATE pawl.ended_runs SET resource = NULL WHERE tenant = gone AND resource IS NOT NULL;
        FOREACH rest IN ARRAY ARRAY['backlog', 'inbox', 'claims', 'catalog', 'schedules', 'plans'] LOOP
            EXECUTE format('DELETE FROM pawl.%I WHERE tenant = $1', rest) USING gone;
        END LOOP;
        DELETE FROM pawl.file_uses WHERE tenant = gone AND NOT EXISTS (SELECT FROM pawl.file_sets WHERE tenant = gone);
        -- The sweep of its files needs its folder.
        DELETE FROM pawl.tenants WHERE id = gone
            AND NOT EXISTS (SELECT FROM pawl.file_sets WHERE tenant = gone)
            AND NOT EXISTS (SELECT FROM pawl.ended_runs WHERE tenant = gone);
    END LOOP;
    RETURN 0;
END $_$;


--
-- Name: regroup(); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.regroup() RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pawl.lock_roster(), pawl.be_durable();
    UPDATE pawl.owners SET revoked = true WHERE view = (SELECT view FROM pawl.installation);
    UPDATE pawl.installation SET view = pawl.number_after(view);
    INSERT INTO pawl.owners (view, slot, replica)
    SELECT i.view, c.position - 1, c.id
    FROM pawl.installation i, unnest(pawl.candidates()) WITH ORDINALITY c (id, position);
END $$;


--
-- Name: remove_backlog(integer[], uuid[]); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.remove_backlog(tenants integer[], ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    DELETE FROM pawl.backlog WHERE ctid = ANY (ARRAY(
        SELECT unnest(ARRAY(SELECT b.ctid FROM pawl.backlog b WHERE b.tenant = w.tenant AND b.run = w.id))
        FROM unnest(tenants, ids) w (tenant, id)));
END $$;


--
-- Name: remove_claims(integer[], text[], bigint[]); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.remove_claims(tenants integer[], keys text[], positions bigint[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    DELETE FROM pawl.claims WHERE ctid = ANY (ARRAY(
        SELECT (SELECT c.ctid FROM pawl.claims c WHERE (c.tenant, c.key, c.position) = (w.tenant, w.key, w.position))
        FROM unnest(tenants, keys, positions) w (tenant, key, position)));
END $$;


--
-- Name: remove_ended_runs(integer[], uuid[]); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.remove_ended_runs(tenants integer[], ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    FOR i IN 1 .. cardinality(ids) LOOP
        DELETE FROM pawl.ended_runs WHERE tenant = tenants[i] AND id = ids[i];
        IF NOT FOUND THEN
            RAISE EXCEPTION 'retention has removed the run' USING ERRCODE = 'foreign_key_violation';
        END IF;
    END LOOP;
END $$;


--
-- Name: remove_messages(integer[], uuid[]); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.remove_messages(tenants integer[], ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    DELETE FROM pawl.inbox WHERE ctid = ANY (ARRAY(
        SELECT (SELECT i.ctid FROM pawl.inbox i WHERE i.tenant = w.tenant AND i.id = w.id)
        FROM unnest(tenants, ids) w (tenant, id)));
END $$;


--
-- Name: remove_open_runs(integer[], uuid[]); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.remove_open_runs(tenants integer[], ids uuid[]) RETURNS void
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
BEGIN
    DELETE FROM pawl.open_runs WHERE ctid = ANY (ARRAY(
        SELECT (SELECT o.ctid FROM pawl.open_runs o WHERE o.tenant = w.tenant AND o.id = w.id)
        FROM (SELECT unnest(tenants), unnest(ids)) w (tenant, id)));
END $$;


--
-- Name: restore(text); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.restore(why text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pawl.halt(why);
    UPDATE pawl.installation SET home = pawl.home(), token = gen_random_uuid();
END $$;


--
-- Name: settle(bigint, smallint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.settle(owner_view bigint, owner_slot smallint) RETURNS TABLE(batch bigint, revoked boolean)
    LANGUAGE sql
    SET lock_timeout TO '3s'
    AS $$
    SELECT pawl.be_durable();
    UPDATE pawl.owners SET batch = batch WHERE view = owner_view AND slot = owner_slot RETURNING batch, revoked;
$$;


--
-- Name: sliced_tables(); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.sliced_tables() RETURNS TABLE(parent text, run text)
    LANGUAGE sql IMMUTABLE
    AS $$
    VALUES ('history', 'run'), ('checkpoints', 'run'), ('logs', 'run'), ('ended_runs', 'id')
$$;


--
-- Name: survivors(uuid, uuid, bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.survivors(first uuid, beyond uuid, cutoff bigint) RETURNS TABLE(tenant integer, id uuid)
    LANGUAGE sql STABLE
    SET enable_seqscan TO 'off'
    SET enable_hashjoin TO 'off'
    SET enable_mergejoin TO 'off'
    SET jit TO 'off'
    AS $$
    (SELECT o.tenant, o.id FROM pawl.tenants t JOIN pawl.open_runs o ON o.tenant = t.id WHERE o.id >= first AND o.id < beyond)
    UNION ALL
    (SELECT tenant, id FROM pawl.ended_runs WHERE id >= first AND id < beyond AND resource IS NOT NULL)
    UNION ALL
    (SELECT tenant, id FROM pawl.ended_runs WHERE id >= first AND id < beyond AND resource IS NULL AND ended_at >= cutoff
     ORDER BY ended_at)
$$;


--
-- Name: tidy(bigint); Type: FUNCTION; Schema: pawl; Owner: -
--

CREATE FUNCTION pawl.tidy(cutoff bigint) RETURNS void
    LANGUAGE plpgsql
    SET jit TO 'off'
    SET lock_timeout TO '500ms'
    AS $$
DECLARE
    -- A run that began from such a plan is older than `cutoff`, even if its replica's catalog or clock was behind.
    retired timestamptz := to_timestamp(cutoff / 1000.0) - interval '5 minutes';
BEGIN
    UPDATE pawl.ended_runs e SET resource = NULL
    WHERE resource IS NOT NULL AND ended_at < cutoff
        AND NOT EXISTS (SELECT FROM pawl.names n WHERE n.tenant = e.tenant AND n.name = e.name AND n.run = e.id);

    -- One that is in use is not looked at again until another period has passed.
    WITH old AS MATERIALIZED (SELECT tenant, id FROM pawl.plans WHERE offered_at < retired FOR UPDATE SKIP LOCKED),
    used AS (
        SELECT tenant, plan AS id FROM pawl.catalog WHERE plan IS NOT NULL
        UNION SELECT tenant, plan FROM pawl.open_runs WHERE EXISTS (SELECT FROM old)
        UNION SELECT tenant, plan FROM pawl.ended_runs WHERE EXISTS (SELECT FROM old) AND id < pawl.first_id(cutoff)
    ),
    kept AS (UPDATE pawl.plans SET offered_at = now() WHERE (tenant, id) IN (TABLE old INTERSECT TABLE used))
    DELETE FROM pawl.plans WHERE (tenant, id) IN (TABLE old EXCEPT TABLE used);
END $$;


--
-- Name: backlog; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.backlog (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    queue text NOT NULL,
    shard smallint NOT NULL,
    priority integer NOT NULL,
    since bigint NOT NULL,
    tasks integer NOT NULL,
    bytes integer NOT NULL,
    CONSTRAINT backlog_tasks_check CHECK ((tasks > 0))
);


--
-- Name: catalog; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.catalog (
    tenant integer NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    plan uuid,
    body bytea,
    revision bigint NOT NULL
);


--
-- Name: checkpoints; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.checkpoints (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    body bytea NOT NULL
)
PARTITION BY RANGE (run);
ALTER TABLE ONLY pawl.checkpoints ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: checkpoints_1798915273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.checkpoints_1798915273969 (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    body bytea NOT NULL
);
ALTER TABLE ONLY pawl.checkpoints_1798915273969 ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: checkpoints_1799077273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.checkpoints_1799077273969 (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    body bytea NOT NULL
);
ALTER TABLE ONLY pawl.checkpoints_1799077273969 ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: checkpoints_rest; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.checkpoints_rest (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    body bytea NOT NULL
);


--
-- Name: ended_runs; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.ended_runs (
    tenant integer NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    plan uuid NOT NULL,
    template text,
    resource text,
    labels jsonb,
    started_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    phase text NOT NULL
)
PARTITION BY RANGE (id);


--
-- Name: ended_runs_1798915273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.ended_runs_1798915273969 (
    tenant integer NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    plan uuid NOT NULL,
    template text,
    resource text,
    labels jsonb,
    started_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    phase text NOT NULL
);


--
-- Name: ended_runs_1799077273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.ended_runs_1799077273969 (
    tenant integer NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    plan uuid NOT NULL,
    template text,
    resource text,
    labels jsonb,
    started_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    phase text NOT NULL
);


--
-- Name: ended_runs_rest; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.ended_runs_rest (
    tenant integer NOT NULL,
    id uuid NOT NULL,
    name text NOT NULL,
    plan uuid NOT NULL,
    template text,
    resource text,
    labels jsonb,
    started_at bigint NOT NULL,
    ended_at bigint NOT NULL,
    phase text NOT NULL
);


--
-- Name: file_sets; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.file_sets (
    tenant integer NOT NULL,
    id text NOT NULL,
    review_at bigint NOT NULL
);


--
-- Name: file_uses; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.file_uses (
    tenant integer NOT NULL,
    file_set text NOT NULL,
    run uuid NOT NULL
);


--
-- Name: history; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.history (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL,
    plain_bytes integer,
    body bytea NOT NULL
)
PARTITION BY RANGE (run);
ALTER TABLE ONLY pawl.history ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: history_1798915273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.history_1798915273969 (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL,
    plain_bytes integer,
    body bytea NOT NULL
);
ALTER TABLE ONLY pawl.history_1798915273969 ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: history_1799077273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.history_1799077273969 (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL,
    plain_bytes integer,
    body bytea NOT NULL
);
ALTER TABLE ONLY pawl.history_1799077273969 ALTER COLUMN body SET COMPRESSION lz4;


--
-- Name: history_rest; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.history_rest (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    seq bigint NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL,
    plain_bytes integer,
    body bytea NOT NULL
);


--
-- Name: positions; Type: SEQUENCE; Schema: pawl; Owner: -
--

CREATE SEQUENCE pawl.positions
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: inbox; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.inbox (
    tenant integer NOT NULL,
    id uuid NOT NULL,
    shard smallint NOT NULL,
    view bigint NOT NULL,
    "position" bigint DEFAULT nextval('pawl.positions'::regclass) NOT NULL,
    body bytea NOT NULL
)
WITH (vacuum_truncate='false');


--
-- Name: logs; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.logs (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    nonce bigint NOT NULL,
    byte_offset bigint NOT NULL,
    "position" bigint DEFAULT nextval('pawl.positions'::regclass) NOT NULL,
    step text NOT NULL,
    attempt integer NOT NULL,
    text bytea NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL
)
PARTITION BY RANGE (run);
ALTER TABLE ONLY pawl.logs ALTER COLUMN text SET COMPRESSION lz4;


--
-- Name: logs_1798915273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.logs_1798915273969 (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    nonce bigint NOT NULL,
    byte_offset bigint NOT NULL,
    "position" bigint DEFAULT nextval('pawl.positions'::regclass) NOT NULL,
    step text NOT NULL,
    attempt integer NOT NULL,
    text bytea NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY pawl.logs_1798915273969 ALTER COLUMN text SET COMPRESSION lz4;


--
-- Name: logs_1799077273969; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.logs_1799077273969 (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    nonce bigint NOT NULL,
    byte_offset bigint NOT NULL,
    "position" bigint DEFAULT nextval('pawl.positions'::regclass) NOT NULL,
    step text NOT NULL,
    attempt integer NOT NULL,
    text bytea NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY pawl.logs_1799077273969 ALTER COLUMN text SET COMPRESSION lz4;


--
-- Name: logs_rest; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.logs_rest (
    tenant integer NOT NULL,
    run uuid NOT NULL,
    nonce bigint NOT NULL,
    byte_offset bigint NOT NULL,
    "position" bigint DEFAULT nextval('pawl.positions'::regclass) NOT NULL,
    step text NOT NULL,
    attempt integer NOT NULL,
    text bytea NOT NULL,
    written_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);


--
-- Name: open_runs; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.open_runs (
    tenant integer NOT NULL,
    id uuid NOT NULL,
    shard smallint NOT NULL,
    name text NOT NULL,
    plan uuid NOT NULL,
    template text,
    resource text,
    labels jsonb,
    started_at bigint NOT NULL,
    bytes integer NOT NULL,
    parked boolean NOT NULL,
    wake_at bigint,
    CONSTRAINT open_runs_check CHECK ((parked OR (wake_at IS NULL)))
)
WITH (autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');


--
-- Name: owners; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.owners (
    view bigint NOT NULL,
    slot smallint NOT NULL,
    replica uuid NOT NULL,
    batch bigint DEFAULT 0 NOT NULL,
    revoked boolean DEFAULT false NOT NULL
)
WITH (fillfactor='50');


--
-- Name: plans; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.plans (
    tenant integer NOT NULL,
    id uuid NOT NULL,
    body bytea NOT NULL,
    offered_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: schedules; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.schedules (
    tenant integer NOT NULL,
    name text NOT NULL,
    body bytea NOT NULL
);


--
-- Name: sites; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.sites (
    id text NOT NULL,
    name text NOT NULL,
    seen_at timestamp with time zone NOT NULL
);


--
-- Name: slices; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.slices (
    low bigint NOT NULL,
    high bigint NOT NULL,
    is_dropped boolean DEFAULT false NOT NULL
);


--
-- Name: tenants; Type: TABLE; Schema: pawl; Owner: -
--

CREATE TABLE pawl.tenants (
    id integer NOT NULL,
    namespace text NOT NULL,
    cluster text NOT NULL,
    uid text NOT NULL,
    folder uuid DEFAULT gen_random_uuid() NOT NULL,
    halted text,
    sealed_at timestamp with time zone,
    revision bigint NOT NULL
);


--
-- Name: tenants_id_seq; Type: SEQUENCE; Schema: pawl; Owner: -
--

ALTER TABLE pawl.tenants ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME pawl.tenants_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: checkpoints_1798915273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.checkpoints ATTACH PARTITION pawl.checkpoints_1798915273969 FOR VALUES FROM ('01a2d7b4-b4f1-0000-0000-000000000000') TO ('01a2e15c-a171-0000-0000-000000000000');


--
-- Name: checkpoints_1799077273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.checkpoints ATTACH PARTITION pawl.checkpoints_1799077273969 FOR VALUES FROM ('01a2e15c-a171-0000-0000-000000000000') TO ('01a2eb04-8df1-0000-0000-000000000000');


--
-- Name: checkpoints_rest; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.checkpoints ATTACH PARTITION pawl.checkpoints_rest DEFAULT;


--
-- Name: ended_runs_1798915273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.ended_runs ATTACH PARTITION pawl.ended_runs_1798915273969 FOR VALUES FROM ('01a2d7b4-b4f1-0000-0000-000000000000') TO ('01a2e15c-a171-0000-0000-000000000000');


--
-- Name: ended_runs_1799077273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.ended_runs ATTACH PARTITION pawl.ended_runs_1799077273969 FOR VALUES FROM ('01a2e15c-a171-0000-0000-000000000000') TO ('01a2eb04-8df1-0000-0000-000000000000');


--
-- Name: ended_runs_rest; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.ended_runs ATTACH PARTITION pawl.ended_runs_rest DEFAULT;


--
-- Name: history_1798915273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.history ATTACH PARTITION pawl.history_1798915273969 FOR VALUES FROM ('01a2d7b4-b4f1-0000-0000-000000000000') TO ('01a2e15c-a171-0000-0000-000000000000');


--
-- Name: history_1799077273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.history ATTACH PARTITION pawl.history_1799077273969 FOR VALUES FROM ('01a2e15c-a171-0000-0000-000000000000') TO ('01a2eb04-8df1-0000-0000-000000000000');


--
-- Name: history_rest; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.history ATTACH PARTITION pawl.history_rest DEFAULT;


--
-- Name: logs_1798915273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.logs ATTACH PARTITION pawl.logs_1798915273969 FOR VALUES FROM ('01a2d7b4-b4f1-0000-0000-000000000000') TO ('01a2e15c-a171-0000-0000-000000000000');


--
-- Name: logs_1799077273969; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.logs ATTACH PARTITION pawl.logs_1799077273969 FOR VALUES FROM ('01a2e15c-a171-0000-0000-000000000000') TO ('01a2eb04-8df1-0000-0000-000000000000');


--
-- Name: logs_rest; Type: TABLE ATTACH; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.logs ATTACH PARTITION pawl.logs_rest DEFAULT;


--
-- Data for Name: backlog; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.backlog (tenant, run, queue, shard, priority, since, tasks, bytes) FROM stdin;
1	01a2d7b5-2a3a-7000-aa42-9f8c88aceec8	idle	200	0	1798915303994	1	4096
1	01a2d7b5-2a45-7000-8731-397e1f128315	idle	21	0	1798915304005	1	4096
\.


--
-- Data for Name: catalog; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.catalog (tenant, kind, name, plan, body, revision) FROM stdin;
1	template	everything	d1581b12-efa0-8eb8-b5aa-df38641ffac6	\N	1798915275858
1	template	order	c8cbbb07-40f4-8dac-9d54-c4b0f567d53e	\N	1798915276254
1	template	wait	702524f6-aea1-84d9-9453-da4fa9fe9470	\N	1798915276426
1	template	quick	4b5189bc-b97e-8526-a2db-f79afaea8e4b	\N	1798915276544
1	template	single	1b94291b-0b52-8e41-a1fc-24b49c33009c	\N	1798915276678
1	queue	outside	\N	\\x017b22636f6e63757272656e6379223a6e756c6c2c227065725f7365636f6e64223a6e756c6c2c22706175736564223a66616c73652c22636f6e666967223a7b227265766973696f6e223a327d2c22706f64223a6e756c6c2c22756964223a22222c226b65795f67656e65726174696f6e223a302c2269735f64656c65746564223a66616c73657d	1798915291749
1	schedule	tick	\N	\\x017b227363686564756c65223a7b2263726f6e223a223020302032392032202a222c227a6f6e65223a22555443222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c2c226f7665726c6170223a22536b6970222c2263617463685f7570223a7b2273656373223a312c226e616e6f73223a307d2c2273757370656e64223a66616c73657d2c2273696e6365223a22323032372d30312d30325431383a34313a33312e3937385a227d	1798915291981
\.


--
-- Data for Name: checkpoints_1798915273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.checkpoints_1798915273969 (tenant, run, seq, body) FROM stdin;
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	9	\\x0228b52ffda0d3990400d40b00169d5222304b550700f142b761a9f69f4622426bc5b95996d349d142b93d623368e06060800346004b004600fa19b5a4d0f2eab2593ed7f75c08297a5e7d42699be6ebfb2d1425a2d32067cbeb5bb1f1ea47630ac3dd787b59c8636631c694f576d94a18858d6dec7a763ee9a39370e4f32987e60092431ba24b2330d86a6c290633ae9f7bc03de5cee80a4229eaa70445e76aa118cae18ea62c8e39a31d8e8362e8b93bba3abf6ed8b16e9aa49763641733deb25a61b65ac24ee9d63cee6a817006fad892a183f0ae9a9e5bf68cddd009574c3f1f185b2e74e5f4cd4ffca4679ff4512b56365708037d241bc27d10f68bfba0488aae3a82dbe8b92369216e8e7df5820cd7ef5cfea49fd179a084d708ef0ad14f8484d30b8eb5abc5e293911e8138707dcf8d62438a27e0931e3a3b9baf10ac1dde228b4b767b7775b3cc3a18635946530e2b691ade6d0c43020f0029eac7f3afc49c03c802b0624db0891ba600bcc501bb680bbd3a6697aaf6d6cce15039b0b022e8a86c4601020010785d0e00f62161224067aa0e78a3d372b1c662acb018554b87fb0582dd0c65db66d46677858c61180604570055005600d51b3175ede9fc858510907de0d73b42d55e7a7edfbe07a7f80e35f85214d79e430c87b867bc87288ee0f8fd4c3a4ff1ed416a6b03aac30726ef784b93123224b685294d2aac1d84c7644c8e28653b9f0092933e5f5704f4f96a7c8a1f614ff39ee22ba833a1afc6b787364c10f15551fc7a68db127deca516820909b2cef15b82932c5845cfafaaaaaa3b005b69c1f9b12b6c8153fc7a2db4f5abf16da5d197e34fed48771a493f13aa5f013d4d28d1d357f30861832e1e0d228dc5362073944561c8a33493ae216f79ee0cbf2eda50b0b30ff5ab610ab12308ca2fc7a771de8255f4a471deafaa61f8b1a7464051c7af86e1dbd94f4f5f8d5fdb2e9cafc6b7f30655d544d19d8be11f868b46cba45d932c42e930e91c0a5bde439833e4f110697c355174e78aa23b19a6f8546ae9abfac02328d219ce910792248e49d71c46580c8521cf45e610de83edb553fc6a7868f4d808d62fc7af714289130075e9032dd9a39cbea0f08303ef7a09d2fbd07cb38cbccf43c65bf207b5041503b310554b5031f6548247b876131a584dcd120446cacd12744451a504713069d1011b
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	9	\\x0228b52ffda0b89e0400640c0006de5421404bac033873bf20ed50058a1191a8d6fc7519478d6509e2094bd8b1ce288a72204a004b004b009f4e3f0a2d9f2e9b25737dcf8d4d42cfa7cff82c6cbebe936d1c846413ca60516264e4f59db0cbd3215b7e88d16c0f56493b126aad85a80677a9238170b16c5dcfca21fda2182892391403ce3d80c350d6d431816229b61452ace2fab905dc53ee749e627c16fd7c9a45798a1a33d6d156738db98363af1d16d373b7f3744e1af25b0de1d1ea715bb58ac4a946782976f0439ac16b4f15877168778088e19ea27ee4443802fdd292a372903434c2d3d24f262e2db7797afa666639a4470ee99d4e58099f10047a47768c9bc4d8c9b249e33cce533b71a19edb79b6e1e6a59f1e0cd7ef5c3ea49f8bc23408491f244f4d3f0f0c945e786cb1a7288a967e3a4c3ca46f90b3030ee9a3b2b3f909b1982bde5384784ccf2d7b2efdf403aed65a6b66f02ae319ab1a1a4e21dc011300a1e6c7e55f700e20b3c3c084011280d70db8c41f07cc613280c20e9863d8f1b72df4ea985daada5b338743e5d0c28aa025b3190502001078851300366b78223069580788e31ad87045cc8f6136cdadd6da9db2c6d8307418be2d3983060e0606386e006e006e008fe22f8425be4f89c53f3d1550f3f402b80092a6cd729ff2fbca66fa797c032f8c0553f9f4aecbc590f3f8861a4a78143f1d84a7b55c5b0d814a834983073c1ac2e29b364ef3281e2f148db140bea4f235d79465ad54495d8a82cb42b5dcd194adcf556bd7e30d16db38f4e90b014755a892ae4d75380b557b0faa069d744d8fa77ceb167b5056f81e53b4354535c9a0623291aa2545ea4afaf18d4e3ccef3f46d66b118729ee2fbca83c5a378f628fe2e1adfa7dc4d2944f028be150ec5908317a9a0583063f1ad908f45e0856e9e72cef92c005fe7e0f1b5afec81b29f067a14bfe0cc66794a9078bce8c4537e016b0b2079147f1fc978caf9731d4d93a4bd632e65df9acabd03aa4797542e71abce5e4e3ec5ad8455a52da26c32a5426402157bd3a96567bb8734e429bfb2f59c32e763b3a96a91a9a47b5021ee55e5686dd6b33de523f54028e2562bbf194fdf7e1e8fdbe091f8293b8a5624a8c3d0a7cc3023ef138bbf0c03356bad45af15df58e2fb28be368b423f4f0743fc6d7402819b5edca78301519b59a47d62f14e6d20c4756a033de58321bef6d38c85e9fa7430c4e3a6693f4f2bfe366ecca7158f1bc8a14f2c3e8aaf012c2011050b2924b02a9e0f050004de0ac18491eabb23dd3c1478148a1818af8cb2635e41660de790c11619833991884fee238403a46660d1aba97513aa6c51fcd6c179e9d10d1d6df6023d936a9891f195604435c8507d921b69f83dab4b7a6ffc928f8f45c4fb2e110de0922b2ea918792af92364fd98b9542261ad2df9454adb928f28a694c001c145d7d8
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	25	\\x0228b52ffda0c4ca04003c120006ae7d21304b550700dbc1a0a916ffccab6838ce76c33030502c9e6c8d56fb58646060502a7500710076007ac481e8b696b2c98aaadf262a89f1298630a610e45064ece3f013ea88a19feb746721013a7c22f6bc040f319d44e67a846649980f4f37f4e17b46c649f4bc7e325144b43c7c2bd181644351740edf89d85cbff1f54a29110422d56b46a276f7504792ac72c92157e43dbc5c2ec1370bc2f22c5c0a5710bb51c10bf8f8425773019f5c2a745ae41d866b6c71012f9717ba0bb0ab806f65799c4b04f050a2e772097e464eb35ca78921bc0e5977345ee698638b317c131de87a0561b64f615e49abd7da5352b2a6a462b042d8190722ee25f856e233af6bb1d5981979bc7b1c48738ee16537f43d9b7e6885ebc2cf05069a4d3fd1b91ecbf02d179a4bf07b091eea447c1057030278e86986890ac3b4d244e5da1013110e1441d78e9e099561a2065eb66cfafa01f618c060331ec89e4f9cd075fac07bcc98811c0cc00e72838f05d62a5e75ac5d876796d944d7374b649cc31bdce185ae0358854e010e6f86aea186d3e6743965a7ae696bca9aaea6dbb4315d4c91a5c7d25dea5897f52d24c68728c793ec9a32dc266a8df654c2ae551b8d409e33d86ac6759aba15250ab8043fa1c85c0d8cc66e5d2783b5065fa70959b558198bd7e167075c827f3ab1ccab0113c037fd48664950ae0c2ffb091c0063fb788e2f680a402e99117002880072b03185f1077b15161c62200f36060707796390007c3dc6356e2410c8ca603902a662454aaab6129abde745b4974a2152965bf01619312c4f8a71e71902001078c57500eaf4282731604b9236d420088220d0b6fcffeb46da906dedd5a8fddf5c39daeea0a2a86a966ddb9cc9e6cade2925a19f81220000e701870244026702c6c15183a04a54c3060493c441c17001fb080c8ff7b0c2050ae11041864f1878b41a04198b4f1402800a8b04117c088ac1780978600546830044f0192a24d880607bc44121b0aa8a7953c3bb267d5bca64d89331a4d2382bc5dc4c426c9c5fb5945cf277aaa96c531a863cb9fba45176e77d0b62c6e3bd878a29d4a6933aa7f2344de9ea3cd570a76bc834e714118470700905c3e3e10a9030141110c1f60cf50c6003828c46a212061e8a60c25020f0580417bf243412c75b8cc016ea19886085e490c121610a0ffc7660240d0522f88d6f60800d082e850578343abdeddb276d49c7b43382cf128a043620983048f8241960156ac81956583fe77fa7e4c63ccd97ce55ec24c54a7d77f178ef2d3c4030493c03030fa460979f250e0c6c40b0251a8a08de2228e193031e8b20856f894382e113063620c84028a640e0b190f620f3c6ad4906752e743c9b1acfd4bca5ae6dc6255fb3bc9b5ab1fdc1310e89928021d49cfbbb2895cf564ad496e762ef99bcd5f2ba2fa3c356332b864be72b4aa94e7972da966ba56545a56eb378bcf7ded9c5439111acc012bf58345842c1f0780b48010fe3808fa70e5417c185076ab00122a8b0e178ea40f9680ee0d3310e16c176c0860708268c0303d81081a903160a042a2016ea55f7f0541a2198448070f80978e039a56df7bb9556a6c63c594b9e49d1cadd65868fe2b378bc87093bb4c567800842481c92839a3000f69b56cd24c6eae47f4ac9ed9edbccc95d8c975fbd243cde426265bebb7c62cf77c9f37779f61b974c7d3f3a6e8fe3f1de7b8a20e3930a0b8fd78020e3110787c76b4030512018155458d88020236930240d051e0b873e4030790989061e0bbb0f10acd0d42fb00141c423106aa11ec006041107957cc3e32185073942ba7ad6acee498e0a72dd63548bfb1e6eab15736a38bb794af5ebd909b544aa9bd49127dec4d65529d68717277a5da98b3c771d966ef8b03e6891b75fa8088c6ccf682806efc27ed6cb51d3299de25b1c6bfbe555f193fb2725f3e6695031f9da9a9ab1538e41455169a818a6ac2d9b64fb2a9726cfc3c8d30fd375ffa698c2c796e314e3c77459c3be6ad30b4b794c7b7a299d6a7ecfab2e6e0a1eef3d4c0e6a42428731a55c33ae2dea84d851b7a5991cd484637a911fe3661342a70b37c4214201daaeb9af265d2851712b8b33cf9634e5bb845453b3c6143cde7bcf402867981595e36cd2419e9296b2dc9861e39af3a7f3f63c493d5599e67185adb65f53f078ef213e021e46b7781736dcaeae269d451081500c1b10bc8029185870a4bd12dae389a94ca5a93ccd3d5ba795aa8f49dc7ed5143fac3cf5bbf1f64eb321e5a9da3d559349f6d6e51127d7c2ca27d60c9b523e5db394ceea79cc32a99671e59469d478bc85d48adabbf178efbd83d180e042b158bcef9ad4a89308101a8ae1f11eb647b4848a80ed13f60c140e58280e0b063c16106bd1628c9b56dd4df52a94ba28a5bef274ed94a9b11736ee5d4a31cbb8848af2ab74bb54ba3b9eea9549651abbafd92edd78bc85de545053e79c6deef28b53c9af9eeaac7219732e1545a61b8ff7500161b14a6d3136a7a459b6d25df16cc45036b351ffb389bb77195b5a6c7fbd62b6a90e52f9ec3c5fd9a443ca90bad1c4da8dc75bd83eb4b79733e3bcece65accf3d7f2d45fcec44cfd9f3fdc8cc77b6f1b10acb0483e82368d8a9714c813a73648ddb0e3f1de5b48ad9c3b2ade964dc9e4aff270f2e4ee94459df31656168f87c67d295db43467b26c318e375db79f5fbf783c5c6f5abc21755a67174d79987b96de9545153b68edc3f68c86fb0502d140a081178f331fa5dc9521f7d956579a7f4f6eeda461e546395ee5c3c64b2a8eca41bee5f82795c6f14aa692e72ea3b2ac839421f7d448db2f0e082042481c2ab443628a41689b71ef2c1b5a2a53529eedb049edd5cca1a47e4e3a78bcf776b5a072f078efbdf7108846e240201a09049fa122302cf54e3bb1d163f23855a9907b26369b49d9a483f6a46dc45a4e3a78bc8789098ac40227b56ac7dcb845b9663d5bb367398ed2d739c65562dd83c77b0f137f8162b11658b7d3c1e32dec6126313bcfe68dcab43ce51bf7d4e49ec99946adcf9cf4b49fe0c07b081b1064285aa281c7371649018860c2500883bc3d83a1180000e023241340481c5ae2f158707390c1e32d20b3ae346a46216ec6249bb25225f664a874bab3cb15a77574cc3e2f67a92a426bf96cfa67b698b34146000110c404c5800826141207c942c1f00b01129fc101022a820c454225f05055d5d3661b41067b0636209834142fe1905490a85fc9427d043c100d97ac86a2215e2e5c8e7741aedeab6bce3178bc87c96a280c4828601ae2a47bfc8fd1747729956b4f945c4aa6162755ed8a0c1eef3d04a291c0f68d6f40808a4034128876505396137751467bba77919a3d068ff7f0138a0610c14f1423f10c121405b4692ec5db5aacb12caa2a59234ff6c7d3a0c352510a99c3e61385d883545f35b3c6b4c5542bec138548e7346b29ddcda6245412af2bc9f7a4f2e7983cad3d5733cfb694674201ef3520a890f0122e600a044b108a818722c8481c26fc028f85e3788020a3c25f50c1c24306e311cfa088f009454b3400f80540a24824140320397c4291c0830ada230ecae1711054b444a382850708b65f7c0607c4373cd82ff05004934443c1f058041b106cea17890636204841b112073c52413061f80bf0780d0832162a035ca65aabfe7ea66994ae446b791ef54e3587253667d7e2e2bc161566927b3d5d956773ab64ddc6507b2dc95d6a5c50526e1315e3b99f3cdb73cb7fd354519d5a29b589a5e6653a8fe9954e952772eaf2f42be71cf7fbf2865c771de75966e5a3f664de2acff316d6cbe0f1102dc79cf93525b93c5a3cd5529ecd96b3947765058f87de8b8ca6769cf36cfe29cf524fe6fdd98c33e4506303b66f4a81606820ea51a7adddeec4927152b98d3ccf6acaf6da8b1db7f812142c6928f0585848074ade28f5b1b07da00242725013f05858d03e90825dd6032968df07c702e2e3c1030419ba6c74117c096ae12a48287c028fb727295aa27196fd207584126aefe5d675ddc2baebba78bc85d6fdc2d43f726f7632adf72cac3db939e56accd6b377ee831490116273ca2907a5e3bbbebbecfc7cb8b574df9eeb144f760ee51ee35631565ddd3e48017b75990bd3d46c52aae55636c69ebd0eca2d07ad9bd63dc63860099f1c1cf136ea4e48f714765eefe35e747db35e4fe5d4ca6ff75c36271737724e493d253cde7b0bc718078c605b28d82ff0e094be38a769596b9ca7ac95aa394f6ec724b7e1d3cab1aea7d49cf0780b681b436aa9d247ade4d63c99634f35cea473acfd48ed29098ff71088460249dc8e39c5dc5ac93bffd51339f774a775068210a8f20155848c4188182218224222223c07120b100441308cc4614f51e601126030101c180a14258719629422486008911109444444466653c3be011f11d16e952aacc2cef5291b877ad9829a8e246c76b307bb42285284e0a0403c123faa14de490e6ec52a103f282519345c21cc633ec48262071bf7b1d34155110a26e3818e9b477116a269ce311cc001cd1c0d0c3089a79b06381859f440752fe14d47d058d3e448e2dcfe0652d9f9a6d7c1e849b402dd2335bc8845470d6b3f7df3c7511eab9fcfc753e63f641d00a15fdd25127baa0b01783dda7d7f4224bff6400216264b9c8e9781a4c4068d94c13b5e66f4bb308917ba7f0bb8bd8caeb5ef4cc9138fea65bd9e2c80c4b95741066ef8823b73bf711eb432445a3c62c78e125191d103909b848ee23df2485d62c3b2ccc13af57496c888a3527672342fd64ae70ed331ab7de60deebc0ba06a96755177d2cddc3d34d58ebc903bdba9f9b41b01a1cf629b9082d9f1464309d0856463ea88f5ca1982c1093cab99710f3a44b9f0851d1c8eea6df0373fc334da502d80fead201ff42b984c3c165b098fe689abf9f13d9bc5a852408514127f7f50fa3deb98668762079f74e8901cc29da0266b9f61c474a5f89b2a32b132a19557051099dcd6aeaddf8ed1e822557ce8cacd960f8c62868c661bcc1fd4d29a95900f5ffac95cd3c1bc7c68d21ae5f7507c6718a1361664b30309d5095164e128d687f650941174b0d75a0bb9270b42545f881148c0b0ecbdfd8443297e25c99511125b004a330a815d1c27387c44541da1b4ebbaae40bb478125fb7ce06fe3c45b4de61a9758c449233a893364e8213ce739cb056675c17240482f1c7bc365002b8f9b9e013a2cbb08372c7403c6ecb4bbef43b3ca17f09d0c258678d743832baa6f0b48caec11787196c7b1cb372f689579e889ac51e98222a73b2916a9414861d119435dd3e2eb0a9a6e76a0645aeaac6ea79d587606517610916a3192d9719588af31065a7edcb286c31b3a407bc2b09bc0292ac34027b486f9008560b55dce9f3b28f21a5dbb1867525e709dc3e55e150a301f9748b11e43cf78225e3da71f76813ad26518e1372b107c96ed3fe748477f96b554038fcaf01ba07b77903e91975b54a859db65866897e5b8dcc93e4cf56b6bdc32600c6c132b451b1e88fc7f1944b2f012b58cf275480903d889533b9d726a7f21ab0036e7a7dcf511a81c54dea79c784cd414a104d68811eff63d5ef6ca08b985b4203210d294e20ac66cbbcfa4a80499143d734ca5d0a2c97b2cad501d3d10fd24cacfa6e8c5f93d5ebc2058111100d84c0c1c01488ef22abe05103bb4e17ef84da83240b0105f1351685b04c4e4f95b24b59b94207736f143630886f461c7051c810e08ecdd92e9cd13dc3b53196f60580df03b9bf3c893e2f28fbdb4e97c1b6ce298b5c03cd1aaaefb7f2bae04e5be3c6143c2f2f2045dd6c27ad79a7bde47e4b061b462ba67b35b460ecf889b4efd079283e689722e75a2f57011bf8e9177debb87afd6e72cee25cc26a504594a1ae6062eca129510b47aeab464cc09ba48f690abe34038da8363eebb2a661334a5052b919ac425e2c9568d14801077e89d50903a3764a21211447a9393a486754ace6ada0887fc8fe808662f025268f1a1315904520a8fd6970976d0a34ca22b2b93905380c14877258cd1596c5e527698594be799bce4a47924a726091d57ec924ac2dd5d8c4925886b2d09fb0aa59230511b92b40ed3228203
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	20	\\x0228b52ffda05ccd0400541200566e7e21304b550700dbc1a0465bfcd38790ca28f39fd250401d46b6bba652f0444141c12a740075007600ddd0f7ed9a838664b2d1a6669220ea3de45094312b08a142a7638faf50470afd7ca73b0904e8f108d9f5523cc4742299ef0f9a05a1363cbdd08fef2a1907d1f5fbca445269faf89ed2819a76128f6f846cbea7acd0a7b4a9b4a928465a2a6636146cbcd44b0ccae4e2c7d3e5527cb31c2c4fe2520f80153b7d2acc51c18b78f96259af223eb954ecc4c861c0e71a5b453c5d5e2c3300b322bee7f2389708e22144d7e5527c8d9c66f94e5343163f849fe116b7d75e636dc537d281be9fc86a7cccb558d2ea70ee509436a7e8844b21eb4143917c29bea77ceaf72d0461ae4176883b0c089175ac781a2b9ef6d3b5e9864ef8727c4d30506dfa91ced7e015df34d15c8ae74bf15023e4a37c0f04f1d0d30c2327c3f46ce474a008fa36c448259e361449e7cb3051134f9b36fdfd806b0dc068551ad0ae8facd077fa80713483b1d51a007b71b9782c01c66ab13218b3c7334b6da2ef9b4532cee30f6778b11c0c7fbcd6c165b8f0ad7bcbdeaeb7cfad73dbdc32b7ecd6b5656d11b6065b66fbd6f2da83b1261722d9501e9d53b5ee4425c83a5443685387a224902146630e7ea7a97bce28e0527c8524f33d40b71efb4e07c6707da70961c596826cb1c7d70eb814ff3462a9dfc322886ffaa1cc8230bf011c0060fb788eb7680a5c980313f007e40061b00985712d7b15011c62200f36060707796390007c3dc6556e2450c8cae03802a662454a557b6be6a0a1b2f252e946ca7235de222386e5c910ee3c0302001078b576005af7702731506b9236889d99999999904d1f9f35d2c66c372ce24624b972b5b1eb69769d791c47ab904c922b7b27198ae6c9cdcc540890024a026402085658240f815135e5f4f106ac084195a8860d082689838221027b080c8ff7b0420485708820c3270c3c8c2204198b4f1402800a8b0411fc078ac1780978600546830044f0192a24d880607bc44121b0cf8b99459e9453b96579a6569dfea9d3b132a8ec234f05754109f97a31851d4e944c6769dbb918d364be6b354b279582c77b0f1553c920e3ea9c4a6eead9ea3a151593ae25d49c5344f0c1c125140c8f872b40c250404004db33d433800d08321a894a18782882094381c063115cfc92d0481c6f11025ba86720821592c3058784293cf0db8191341488e037be61013620b81415e0a1cdbeec9a389dc2a86861049f2514096c40306190f04932c06a71a6a4e4b67fd328af4cdc9d4a0f4bf35d9a2a4e7b77f178ef2d384030493c03c3d3b3c481810d08b6444301c15b04257c72c06311a4f02d7148307cc2c006041908c514083c167c577369a9afe68fb29b5a89cc77b2412a3f2977bcd8a22dbb6e14db1f1ce390a80898af53d4bd7659b2f22bd76a9dea67b3bdaf6d6bf596969043adbc14527956a954f69dbf9cc9dd35cdfc32062d1eefbdc7bb782816042bb0c42f160d9650303cde0252c0033528c7d306aa8be0c20331c8001154d8703c6da0e530258077460d16c176c0060708268c0303d80081a903160a042a2016ea55f7683f262198407870f8097820a7a6aaa5a31073b95855fa9bcefe65795cf55a0a155e3cdec3841ddae22f40041f240ec9414d180019f19b66966386a5fa52c94c77a6b22cddbc73db45fb381e6fc193f7b6e7b55a2a9918529994eafc6e2d975bebbecd72e3f1de7b8a20e3930a0b8fd78020e3110787c76b4030512018145458d88020236930240d051e0b873a4030790989061e0b0e10acd0d42fb00141c423106aa11cc006041107957cc3e32185ea8c5cf99c9296291b7398b773569a843cd9b5ce55dea46b5c76b15be545dca86cfb297a78b520ef928e39667da376975c4ca72ad7b91c53a9293557aedbcb7aeb23f6625477a779a472d3763ae42af9d53a8bf9a66ebf50101899780645a7662f6d8a299b90a7c3c7a0e5858b73419acbb8ca4daaf3cf6289d2ea3d68f9304a47d329869566ed4dd167eaf56caa3b8defa6f18650ab43079d72ec39f814d49aded5b23bc5e57fd3cef56d322dc3beb54fa383c77b0f93839ac06c2d7536fce7ac7767699361dd4c0e6a8222b4a7f04109154d87d3f186384028e0bc3be64d15b6f9c93b9deb4ef6e7d339c4bc2867d06120944bbc86fd34ef96358bd62c53dd527c354a99ba57b29ace52d62663df98cd5974f078ef7d639120d8100f61bdb89af6e6a3069d721082088462d8806004a66060a1d33227f3abb55e6592cf7186a154df8ad8e955749a4b73a5062556755c2a5654ae639d46f1a7aa8354b5e57df498a410625d9aba3ce93b95da4e45ca998e2ed7983b19774da68dc1e3bdf70e4603820bc562f1bd8bdc24934078d0500c8ff7b03da22514046c9fb067a070c042715830e0b1908a1e3d08a9de2eccd2519cb23d53f9c53b4f5b4ec5cc50b7d2e69c65d6f1bb722e9dd4c33c3779a71af5742ea69453d61c63f0780b66111f77654c5bf3348e5496759d4d51677317d3ea24640c1eefa1e2015bbf90d9e7a4269f5d67bfea34ce5c2246a821a4d68b319e70f7b0766d94634ef6d3a9ca9d6cb14ee765bd5349bda83178bc8535879a765069d63ea6a4ffaa74a674fa712d59f92f54141753f078ef6d43eec5b58216a99552a71bd6a98a3b53ab4ae6a5b176d146a5f178ef2df09eb48e598b59572bfd8fa7f6773a57cee55c595d7f168f87ad382a8c156f05652a48e533d5597495f44d6e31d6168f87faaea82bad9763d9a83b93f9cec6cc49e6987357f4617b46c3fd02816820d05016b99921751aa9e25ceab7cac45ce77977a992d1b2560b17d4c74f27fca42695e5c68873315fb98ce954fc290bf256e6a64daad00ec922a46a8e336b2fe23da7d7d1d1a49adc15d59e778dc9c6bcb2f0e974ef27d5a6f48817f3613cde7bbc7ad2613cde7bef3d04a2913810884602c16728080cc894277ed5accbb29b3d95dacef26693116bc654bd014186a2251a789854d89df1780f131314890510ab855829b7c5db2573a7132df3cb0c7bdfa2cb78bcf730f111148b55748d331e6f61f993f632deee2cdb6a2b17439d0c1d935d5c538b5d29ce9f28442b4ac98d7165ef2d06a99fdee4df58240b8e52b76730140300003c8444820789434b3c1e0b8d12c2e32d24b426b1e6cdbcb1a37c4f2b554a9de6594995542185743b317aeaaf5435b1d15e29a5555c528e96a900022088098a01114c28240d928582e1170224fe82c3035404198a844ae0a1aaaa6cd01a0419ec19d88060d250bc84434241a27e250bf510f040345cb21a8ae6c8f538735a54d6f8b22e624678bc87c96a280c482880d471f35f875d95dc652abb74276285f3577d3d62ad09e1f1de43201a096cdff8c603a8084423816887a2a751daa425e941ae05295a4678bc879f503480087ea218896790a028c020765aa7d59eb172b21ce5e99a761eb54ab6dde68ca284b8a04f14821977f6c69471ef3c2dd5fa1385d8b4baa93bef3520a890f012223005822508c5c0431164240e137e81c77138409051e12350b0f090c178c43328207c42d1120d007e0190281209c500480e9f5024e08082f6888372782004152dd158708060fbc55f70407cc383fd020f45304934140c8f4530a1f04dfd22d1c00604292856e280871f0413868f80c76b4090b1501760538e8c32ab21ed64ada7a992e7f7d5416e8b7a544e314b99e7afed3cec3a11bb4ad7d46a77f4b8d6e9244548cf67d955c958ea4cdd2a5f8d1f84d6cd51dcb8b42fba277799ca76bcf355b9647b1abba6e6946d7e666d6865fba2f2dde97405713263dcce38c2e321726c1c773a7c3e0d9b95cda7b36c29c9cf90a786c7435e8e25772ebd6fa6472b97629d4a2196cd29a7d23f3660fba614088606a233c9b5d132ee5122579eed6ce7ae7212a9f557c52cbe04054b1a0a3c1616fc48de26b93916d61ca878901cd4043c1616d41c3881273d7082631c1c0ba91c0e1c20c8e82dac8be04b500b474142e113783c469a52e9356a1cb9397d5a62bb78977bc5f9ae9dc99d4e5feab37f31235705e91a458a96687451b4cc8a4a523e7eba8bd16ddda3bbad8bc75b30ba5dde7d63ab4a7b96fd95e994ce776e899033a631d7859102a64ea83023470715739277324dd33762ce9a53cf51d95b3a1f2197c921d73e4a75751929a059dde31ceaf367cf619918afe4e23a5b529b661574d82ba3bbe91cd4a048f8e4d0c9d795cd1aeed5548a3987df0fb726c6b2ac5de90eebf4d22bd33f6b9d54db1d8ff7de423aa84141b02d14ec1778145f4ca5549e71f33446793af49d6eb94be3a82c9f2fbaed6e8ae3f1169237566b92616394257267a5abe93ca5a4f45d6d79eaed8214a8c2195585084188182210225322223c07120b1004412810c4696d51e601126020101c2289032587116214228610428c2122222222242212437b061f118983151a865caa6488733c4359cbfdb307d94f74ef9fabdb45bc027da6592385bc72f7acf891b43b01888a59178e9127184846991de216a2e3c643dddb483d386d24e739d91857d07ad3251c2f9fc09a1161b927cdcc2901406269a6021c46163d5079c4707ca0fee05ddb3397a0a5c2283ad1eb852346bb4f03aa5aab16cd139ffa9bd0ab8d041bed69a5be1d6dd25c9f4424e336b0086d6ea604904ee3d157a95aaf89b3edd4cf1bdbc1eda94ed2ade8f82b5f364921eb3d2e0e8371deec393a1bbf13826cc7b66b17183a794d6b6dace241ae86c362176376018c116d27b3420f97a29d1dd0767753c9ab1f09454761a615da763626f81cc7a1a95b3876a7a17cd5ab184e50332c88e0b6a93384288f8442be018608987b62eabfa919b923b11ac4c035ae1cb08f47801d37c69b002f251ffe4d7898d9a1d8958a138919a7a94897de2cce7c9386ff523aa40e45408bcdf136e101ad6063211e76d1950015bdca89b08342f34d3a148ff0412905a8c1860997a21e8ba0bb4af4063f7c86977abf6cfca5c088c361fa1096bf462aeff0f24df78510d295c5525b73b1f757ace56689a610e594943679871c7634c5266e295c9973e83d6d7aaae9e5494520be4cdd8d51c4395819e22d206be1c2856281f28a222326b869b3bc36048059a927c24a065cfb2c6bde28b01b1a612c927817e84a678799dd2b2f3e386f2e053519a3ffd93345caa4e967c98a0c847182d62ead98fc0f0e59ca6aa889d05e71fa6db6bea5e30f1116fd2887f466c7b988a708f4a2d4def046e7f745d67a4d3d95e7866565a6d1f7e73e21935adda0bcfe5d89bea68bd900189cda403fca773f43d44e184bfa8317c4844b1ebc2529487daa098bbeb1d4352db4f6d47601be48eac84c97b631591e4509c447cbebc8b21dce025f7db79fb0dae759e09aeff24b82718f9064966178241812494d090a5e876e1f858b6c57a78e17af99ee43e12c46b6c9921bc970975f2af20e534dcee7118e8c0bc281e2c13f625be7dc29c469806cd4fd184c5fe6ccc12cb01592659f3c08a8b3203b91f92676f2a333c59b2222f870c6a801f9bc4a09371b08767ef9b441388954ee87346c93620497d2c7cf06f7cd6fdfa7529481fc146c9f01955834fb9440c211094b7a69a49d531023be8010ff9c30bd027b5669c39c3ea80f62a23a6e1875a5340571b865242cce386c0d7d9ca51a4993624e0fb24789a27b533fcb8c50cc623ebe30d9f2309cbff56c53ccc1f006a9db0eb6ddc9df74840190168a8322ca238840e69e4f82294dbc40ee94ca0fa7218ad1c7410bc0d71f50239523f33c37e6cb99caba78b3d9e1975c709227950a132386f26e04b079c7f248cc9387eede07c94fe278259016e64947631e304f9c622db682eae0283f225beb573ea7fae73d29c23952e646a0e8540f66ccd63c217e5327f4b02ee23f3df2707bbfe77bfcdd05d9c96c4236702448637e1f6394a8dcb8d59ff2a4644e76223925577f435eb4ba62fe214cdb349bdcfc16664f6ae214c45f8e2e2960fb77e099a0947a9f3346b58f11895727e98275a0bc95c0d038e4cbc2f9cd900cc8fde2c768920e4e29061a60262b67a54c08982b130e2a005422b62b112638a3f312b30aac5a6c4de52527dda2b91f41f5b87fa3b5e48156a7289578b9b5e4e6592a951c2eda25091ea6456405
\.


--
-- Data for Name: checkpoints_1799077273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.checkpoints_1799077273969 (tenant, run, seq, body) FROM stdin;
\.


--
-- Data for Name: checkpoints_rest; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.checkpoints_rest (tenant, run, seq, body) FROM stdin;
\.


--
-- Data for Name: claims; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.claims (tenant, key, "position", shard, body) FROM stdin;
1	paused	0	160	\\x017b2263616c6c6572223a7b226e616d65223a22706175736564222c2272756e223a2230316132643762352d306262372d373030302d623634382d643966396464643065386130222c226672616d65223a34322c2263616c6c223a31363935303830383332353234333834313035327d2c226c696d6974223a312c2268656c64223a747275657d
1	paused	1	160	\\x017b2263616c6c6572223a7b226e616d65223a22706175736564222c2272756e223a2230316132643762352d306262372d373030302d623634382d643966396464643065386130222c226672616d65223a34332c2263616c6c223a31343430393938373639353238363437303232357d2c226c696d6974223a312c2268656c64223a66616c73657d
1	open	0	13	\\x017b2263616c6c6572223a7b226e616d65223a226f70656e222c2272756e223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226672616d65223a34322c2263616c6c223a353432343533303436383938333039323931317d2c226c696d6974223a312c2268656c64223a747275657d
1	open	1	13	\\x017b2263616c6c6572223a7b226e616d65223a226f70656e222c2272756e223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226672616d65223a34332c2263616c6c223a31333135313331323131363834393633313637327d2c226c696d6974223a312c2268656c64223a66616c73657d
1	open	2	13	\\x017b2263616c6c6572223a7b226e616d65223a226f70656e222c2272756e223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226672616d65223a3130352c2263616c6c223a343834333935393330333138323737303536377d2c226c696d6974223a312c2268656c64223a66616c73657d
\.


--
-- Data for Name: ended_runs_1798915273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.ended_runs_1798915273969 (tenant, id, name, plan, template, resource, labels, started_at, ended_at, phase) FROM stdin;
1	01a2d7b4-c031-7000-947f-61ea0c23a06d	resource	702524f6-aea1-84d9-9453-da4fa9fe9470	\N	local/resource	{"team": "shop"}	1798915276849	1798915292057	Cancelled
1	01a2d7b4-fc11-7065-b52f-06b162a5433b	failed-shared	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915292205	1798915293325	Cancelled
1	01a2d7b4-fc11-7c62-8bd1-1e81920481aa	wait-01a2d7b4fc117c628bd11e81920481aa	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915292201	1798915293325	Cancelled
1	01a2d7b5-00cc-7995-a149-add38c8e98d6	quick-01a2d7b500cc7995a149add38c8e98d6	4b5189bc-b97e-8526-a2db-f79afaea8e4b	quick	\N	\N	1798915293391	1798915293391	Succeeded
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	failed	d1581b12-efa0-8eb8-b5aa-df38641ffac6	everything	\N	{"team": "shop"}	1798915292134	1798915293400	Failed
1	01a2d7b5-0113-791a-91f3-fa7651dda2e2	cancelled-shared	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915293474	1798915294574	Cancelled
1	01a2d7b5-0113-7a51-9337-7c5f3005774c	wait-01a2d7b501137a5193377c5f3005774c	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915293472	1798915294574	Cancelled
1	01a2d7b5-05aa-71f8-b74c-7be8408236cb	quick-01a2d7b505aa71f8b74c7be8408236cb	4b5189bc-b97e-8526-a2db-f79afaea8e4b	quick	\N	\N	1798915294638	1798915294638	Succeeded
1	01a2d7b5-00eb-7000-839d-b966869465c2	cancelled	d1581b12-efa0-8eb8-b5aa-df38641ffac6	everything	\N	{"team": "shop"}	1798915293419	1798915294644	Cancelled
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	terminated	d1581b12-efa0-8eb8-b5aa-df38641ffac6	everything	\N	{"team": "shop"}	1798915294678	1798915295737	Terminated
1	01a2d7b5-05f2-7b4c-babb-380ac0b85024	terminated-shared	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915294723	1798915295757	Terminated
1	01a2d7b5-05f2-753b-98e0-3abf5ea46c49	wait-01a2d7b505f2753b98e03abf5ea46c49	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915294719	1798915295757	Terminated
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	retried	c8cbbb07-40f4-8dac-9d54-c4b0f567d53e	order	\N	\N	1798915295844	1798915296011	Succeeded
\.


--
-- Data for Name: ended_runs_1799077273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.ended_runs_1799077273969 (tenant, id, name, plan, template, resource, labels, started_at, ended_at, phase) FROM stdin;
\.


--
-- Data for Name: ended_runs_rest; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.ended_runs_rest (tenant, id, name, plan, template, resource, labels, started_at, ended_at, phase) FROM stdin;
\.


--
-- Data for Name: file_sets; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.file_sets (tenant, id, review_at) FROM stdin;
\.


--
-- Data for Name: file_uses; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.file_uses (tenant, file_set, run) FROM stdin;
1	a7da31d3311bd48b01a2d7b4fbe67000b196fe1f4db0ad5a	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a
1	9efa674c6eb9458101a2d7b500eb7000839db966869465c2	01a2d7b5-00eb-7000-839d-b966869465c2
1	d006b4e25f1596fb01a2d7b505d6700083b9bb3990afddd2	01a2d7b5-05d6-7000-83b9-bb3990afddd2
1	57528cbc2ee9162101a2d7b50bb77000b648d9f9ddd0e8a0	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0
1	0c159a7f2b777b8001a2d7b510367000ae90fc3fc3f5df0d	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d
\.


--
-- Data for Name: history_1798915273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.history_1798915273969 (tenant, run, seq, written_at, plain_bytes, body) FROM stdin;
1	01a2d7b4-c031-7000-947f-61ea0c23a06d	0	2027-01-02 18:41:16.863747+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a31362e3834395a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d633033312d373030302d393437662d363165613063323361303664222c226e616d65223a227265736f75726365222c226e616d657370616365223a2264656661756c74222c226c6162656c73223a7b227465616d223a2273686f70227d2c2272657175657374223a2237396430373136362d313136342d383866652d396434642d613538653932353262376235222c2273656564223a31303039313238313131393731393730303930382c227265736f75726365223a226c6f63616c2f7265736f75726365227d2c22696e707574223a317d7d2c7b22506175736564223a7b2273757370656e646564223a747275657d7d5d7d5d
1	01a2d7b4-c031-7000-947f-61ea0c23a06d	1	2027-01-02 18:41:16.888932+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a31362e3838335a222c226576656e7473223a5b7b225369676e616c6c6564223a7b226e616d65223a226561726c79222c227061796c6f6164223a312c226b6579223a7b225265736f75726365223a226669727374227d7d7d5d7d5d
1	01a2d7b4-c0e8-7000-8749-b9f5aee73729	0	2027-01-02 18:41:17.033345+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a31372e3033325a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d633065382d373030302d383734392d623966356165653733373239222c226e616d65223a227469636b2d31373938393135323737222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a363939343331313330373139333831343335352c2274696d65223a22323032372d30312d30325431383a34313a31375a227d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b4-c32d-7000-bd29-c714de82d505	0	2027-01-02 18:41:17.621232+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a31372e3631335a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d633332642d373030302d626432392d633731346465383264353035222c226e616d65223a2273757065727365646564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2273696e676c65222c2272657175657374223a2234343736613466652d666135352d386630642d626137652d623930656131666138343932222c2273656564223a31313136313132393533323839363937353837377d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b225363686564756c6564223a5b31323536363835373537313339363631393635302c7b227175657565223a226f757473696465222c226163746976697479223a2273696e676c65222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b4-c32d-7000-bd29-c714de82d505	1	2027-01-02 18:41:17.649557+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a31372e3634375a222c226576656e7473223a5b7b224174223a5b312c302c7b224c6561736564223a5b22686f73742f31222c312c2236653839313866632d353362652d383632342d613230652d643538613430376163653634225d7d5d7d5d7d5d
1	01a2d7b4-c36b-7000-82bf-b2530eae4e7f	0	2027-01-02 18:41:17.683473+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a31372e3637355a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d633336622d373030302d383262662d623235333065616534653766222c226e616d65223a2271756172616e74696e6564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2273696e676c65222c2272657175657374223a2234343736613466652d666135352d386630642d626137652d623930656131666138343932222c2273656564223a31363030373931303834363234313139303238327d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b225363686564756c6564223a5b31353732343937343036323330353135383830362c7b227175657565223a226f757473696465222c226163746976697479223a2273696e676c65222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b4-c36b-7000-82bf-b2530eae4e7f	1	2027-01-02 18:41:17.710618+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a31372e3730395a222c226576656e7473223a5b7b224174223a5b312c302c7b224c6561736564223a5b22686f73742f31222c312c2236653839313866632d353362652d383632342d613230652d643538613430376163653634225d7d5d7d5d7d5d
1	01a2d7b4-c36b-7000-82bf-b2530eae4e7f	2	2027-01-02 18:41:31.079602+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33302e3931355a222c226576656e7473223a5b7b224174223a5b312c302c7b224c6f7374223a226974732072756e207761732071756172616e74696e6564227d5d7d2c7b224174223a5b312c302c7b225265717565756564223a323931393034393236303735333432373037327d5d7d5d7d5d
1	01a2d7b4-c031-7000-947f-61ea0c23a06d	2	2027-01-02 18:41:31.094254+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33312e3039335a222c226576656e7473223a5b7b224279223a2273797374656d3a736572766963656163636f756e743a64656661756c743a6465706c6f796572227d2c7b2241646f70746564223a226c6f63616c2f7265736f75726365227d5d7d5d
1	01a2d7b4-c031-7000-947f-61ea0c23a06d	3	2027-01-02 18:41:32.062849+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3035375a222c226576656e7473223a5b7b2243616e63656c526571756573746564223a2269747320576f726b666c6f772077617320656469746564227d2c7b22456e646564223a5b2243616e63656c6c6564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320576f726b666c6f772077617320656469746564222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b4-c32d-7000-bd29-c714de82d505	2	2027-01-02 18:41:32.109319+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3130375a222c226576656e7473223a5b7b224174223a5b312c302c2253757065727365646564225d7d2c7b224174223a5b312c302c7b225265717565756564223a393936313531353338363731323634363235367d5d7d5d7d5d
1	01a2d7b4-c32d-7000-bd29-c714de82d505	3	2027-01-02 18:41:32.116533+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3131365a222c226576656e7473223a5b7b224174223a5b312c302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-c36b-7000-82bf-b2530eae4e7f	3	2027-01-02 18:41:32.116533+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3131365a222c226576656e7473223a5b7b224174223a5b312c302c7b224c6561736564223a5b22686f73742f31222c322c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe4-7000-9544-84b372c63c6d	0	2027-01-02 18:41:32.133788+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3133325a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d666265342d373030302d393534342d383462333732633633633664222c226e616d65223a227265736f75726365222c226e616d657370616365223a2264656661756c74222c226c6162656c73223a7b227465616d223a2273686f70227d2c2272657175657374223a2231373264373832352d346431372d383734652d396232322d623465376663646233613138222c2273656564223a393637363439383838323331393537383436362c227265736f75726365223a226c6f63616c2f7265736f75726365227d2c22696e707574223a322c2264656c697665726564223a5b226669727374225d7d7d2c7b22506175736564223a7b2273757370656e646564223a747275657d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	0	2027-01-02 18:41:32.144088+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3133345a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d666265362d373030302d623139362d666531663464623061643561222c226e616d65223a226661696c6564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2265766572797468696e67222c226c6162656c73223a7b227465616d223a2273686f70227d2c2272657175657374223a2231383332326261632d353234632d386463322d623461362d363962373637386464313836222c2273656564223a313738373934343032353339313331353234342c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333233353335333031343735303935303139337d7d2c22696e707574223a7b226974656d73223a5b7b227072696365223a2032302e30302c20226964223a203132333435363738393031323334353637383930313233347d2c207b2262223a203165322c202261223a20225c7530306663227d2c20322e35302c202278225d2c226c6162656c223a22706c61696e222c22756e74696c223a22323032372d30312d30325431383a34313a34372e3132343337333132395a227d7d7d2c7b224174223a5b302c3130372c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b302c3130372c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e3133345a227d5d7d2c7b224174223a5b312c3130362c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c3130352c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b332c302c7b22456e7465726564223a5b322c305d7d5d7d2c7b224174223a5b332c302c7b2241737369676e6564223a7b226c6162656c223a22706c61696e227d7d5d7d2c7b224174223a5b332c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c312c7b22456e7465726564223a5b322c315d7d5d7d2c7b224174223a5b342c312c7b225363686564756c6564223a5b31323039353033343533323338383635363236372c7b227175657565223a226f757473696465222c226163746976697479223a2275706c6f6164222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	1	2027-01-02 18:41:32.148457+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3134385a222c226576656e7473223a5b7b224174223a5b342c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	2	2027-01-02 18:41:32.154169+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3135325a222c226576656e7473223a5b7b224174223a5b342c312c7b2246696c6564223a5b7b227265706f72742e747874223a227061776c3a2f2f6137646133316433333131626434386230316132643762346662653637303030623139366665316634646230616435612f7265706f72742e747874227d2c5b5d5d7d5d7d2c7b224174223a5b342c312c7b225265706f72746564223a5b31323039353033343533323338383635363236372c7b22537563636565646564223a2275706c6f61646564227d5d7d5d7d2c7b224174223a5b342c312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c322c7b22456e7465726564223a5b322c325d7d5d7d2c7b224174223a5b352c322c7b225363686564756c6564223a5b31363335323835383532333332363236373932362c7b227175657565223a225f706f6473222c226163746976697479223a22706f64222c22696e707574223a6e756c6c2c22706f64223a7b22696d616765223a2262757379626f783a312e3335222c22656e76223a7b224c4142454c223a22706c61696e227d2c22656e765f66726f6d223a5b5d2c227265736f7572636573223a6e756c6c7d7d5d7d5d7d2c7b224174223a5b352c322c7b224c6561736564223a5b22766d3a33393038332f383537363235633137313332222c312c6e756c6c5d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	3	2027-01-02 18:41:32.198338+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3137375a222c226576656e7473223a5b7b224174223a5b352c322c7b225265706f72746564223a5b31363335323835383532333332363236373932362c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c3130342c7b22456e7465726564223a5b322c335d7d5d7d2c7b224174223a5b372c332c7b22456e7465726564223a5b362c305d7d5d7d2c7b224174223a5b372c332c7b224177616974696e67223a2270616464696e67227d5d7d2c7b224174223a5b382c372c7b22456e7465726564223a5b362c315d7d5d7d2c7b224174223a5b392c342c7b22456e7465726564223a5b382c305d7d5d7d2c7b224174223a5b392c342c7b224177616974696e67223a2276657264696374227d5d7d2c7b224174223a5b31302c31302c7b22456e7465726564223a5b362c325d7d5d7d2c7b224174223a5b31302c31302c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d2c7b2261223a22c3bc222c2262223a3130302e307d2c322e352c2278225d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31312c392c7b22456e7465726564223a5b31302c305d7d5d7d2c7b224174223a5b31322c382c7b22456e7465726564223a5b31312c305d7d5d7d2c7b224174223a5b31322c382c7b225363686564756c6564223a5b31363932373937373039353733353837373333382c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d7d5d7d5d7d2c7b224174223a5b31332c392c7b22456e7465726564223a5b31302c315d7d5d7d2c7b224174223a5b31342c382c7b22456e7465726564223a5b31332c305d7d5d7d2c7b224174223a5b31342c382c7b225363686564756c6564223a5b3739343233393439393235393835303231392c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b2261223a22c3bc222c2262223a3130302e307d7d5d7d5d7d2c7b224174223a5b31352c31332c7b22456e7465726564223a5b362c335d7d5d7d2c7b224174223a5b31352c31332c7b224c6973746564223a7b226974656d73223a7b2252616e6765223a337d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31362c31322c7b22456e7465726564223a5b31352c305d7d5d7d2c7b224174223a5b31372c31312c7b22456e7465726564223a5b31362c305d7d5d7d2c7b224174223a5b31372c31312c7b225363686564756c6564223a5b323038333034373034303534353035363537342c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a307d5d7d5d7d2c7b224174223a5b31382c31322c7b22456e7465726564223a5b31352c315d7d5d7d2c7b224174223a5b31392c31312c7b22456e7465726564223a5b31382c305d7d5d7d2c7b224174223a5b31392c31312c7b225363686564756c6564223a5b3136363133323334383134363533343732342c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a317d5d7d5d7d2c7b224174223a5b32302c32372c7b22456e7465726564223a5b362c345d7d5d7d2c7b224174223a5b32312c32362c7b22456e7465726564223a5b32302c305d7d5d7d2c7b224174223a5b32322c32352c7b22456e7465726564223a5b32312c305d7d5d7d2c7b224174223a5b32332c32322c7b22456e7465726564223a5b32322c305d7d5d7d2c7b224174223a5b32342c32302c7b22456e7465726564223a5b32332c305d7d5d7d2c7b224174223a5b32352c31382c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b32362c31342c7b22456e7465726564223a5b32352c305d7d5d7d2c7b224174223a5b32362c31342c7b225363686564756c6564223a5b393332323831323335313038313333393334302c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b32372c32392c7b22456e7465726564223a5b362c355d7d5d7d2c7b224174223a5b32382c32382c7b22456e7465726564223a5b32372c305d7d5d7d2c7b224174223a5b32382c32382c7b225363686564756c6564223a5b373536383632303130363033363236353337342c7b227175657565223a226f757473696465222c226163746976697479223a22666c616b79222c22696e707574223a6e756c6c2c227072696f72697479223a332c22617474656d70745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2271756575655f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d7d5d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e3137375a227d5d7d2c7b224174223a5b32392c33322c7b22456e7465726564223a5b362c365d7d5d7d2c7b224174223a5b33302c33302c7b22456e7465726564223a5b32392c305d7d5d7d2c7b224174223a5b33302c33302c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e3137375a227d5d7d2c7b224174223a5b33312c33312c7b22456e7465726564223a5b32392c315d7d5d7d2c7b224174223a5b33312c33312c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33322c33352c7b22456e7465726564223a5b362c375d7d5d7d2c7b224174223a5b33332c33342c7b22456e7465726564223a5b33322c315d7d5d7d2c7b224174223a5b33332c33342c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33342c34332c7b22456e7465726564223a5b362c385d7d5d7d2c7b224174223a5b33352c34302c7b22456e7465726564223a5b33342c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e7465726564223a5b33352c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224578706563746564222c226d657373616765223a22222c2273746570223a2268616e646c6564227d7d7d5d7d2c7b224174223a5b33362c33362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b33372c33392c7b22456e7465726564223a5b33352c315d7d5d7d2c7b224174223a5b33382c33382c7b22456e7465726564223a5b33372c305d7d5d7d2c7b224174223a5b33392c33372c7b22456e7465726564223a5b33382c305d7d5d7d2c7b224174223a5b33392c33372c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b34302c34382c7b22456e7465726564223a5b362c395d7d5d7d2c7b224174223a5b34312c34342c7b22456e7465726564223a5b34302c305d7d5d7d2c7b224174223a5b34312c34342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33322e3137375a227d5d7d2c7b224174223a5b34322c35302c7b22456e7465726564223a5b362c31305d7d5d7d2c7b224174223a5b34322c35302c7b22526571756573746564223a7b226b6579223a226661696c6564222c226c696d6974223a312c2263616c6c223a31333631363532373739313131313030393539367d7d5d7d2c7b224174223a5b34332c35342c7b22456e7465726564223a5b362c31325d7d5d7d2c7b224174223a5b34332c35342c7b22526571756573746564223a7b226b6579223a226661696c6564222c226c696d6974223a312c2263616c6c223a3234363631343930333630333634393635347d7d5d7d2c7b224174223a5b34342c35352c7b22456e7465726564223a5b362c31335d7d5d7d2c7b224174223a5b34342c35352c7b2243616c6c6564223a7b2263616c6c223a373934393631383130333936343130333035392c226964223a2230316132643762342d666331312d376336322d386264312d316538313932303438316161222c226e616d65223a22776169742d3031613264376234666331313763363238626431316538313932303438316161222c2274656d706c617465223a2277616974222c22696e707574223a317d7d5d7d2c7b224174223a5b34352c35382c7b22456e7465726564223a5b362c31345d7d5d7d2c7b224174223a5b34352c35382c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b312c325d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b34362c35372c7b22456e7465726564223a5b34352c305d7d5d7d2c7b224174223a5b34372c35362c7b22456e7465726564223a5b34362c305d7d5d7d2c7b224174223a5b34372c35362c7b2243616c6c6564223a7b2263616c6c223a393239303537303938313638363537343339302c226964223a2230316132643762342d666331312d373036352d623532662d303662313632613534333330222c226e616d65223a226661696c65642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b34382c35372c7b22456e7465726564223a5b34352c315d7d5d7d2c7b224174223a5b34392c35362c7b22456e7465726564223a5b34382c305d7d5d7d2c7b224174223a5b34392c35362c7b2243616c6c6564223a7b2263616c6c223a373432343535373630363738353931353239362c226964223a2230316132643762342d666331312d376131302d616332332d643533313062636536336364222c226e616d65223a226661696c65642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35302c35392c7b22456e7465726564223a5b362c31355d7d5d7d2c7b224174223a5b35302c35392c7b2243616c6c6564223a7b2263616c6c223a373330333733363037383336353130353831352c226964223a2230316132643762342d666331312d373962322d386662382d316565383961326564303339222c226e616d65223a226661696c65642d6465746163686564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35312c36302c7b22456e7465726564223a5b362c31365d7d5d7d2c7b224174223a5b35312c36302c7b2243616c6c6564223a7b2263616c6c223a31353439323237343032373638323638323434322c226964223a2230316132643762342d666331312d376462632d613864622d616663623231396134646537222c226e616d65223a226c6174652d3031613264376234666331313764626361386462616663623231396134646537222c2274656d706c617465223a226c617465222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35322c36352c7b22456e7465726564223a5b362c31375d7d5d7d2c7b224174223a5b35332c36312c7b22456e7465726564223a5b35322c305d7d5d7d2c7b224174223a5b35332c36312c7b225363686564756c6564223a5b3632333036343330323536393833323931302c7b227175657565223a2269646c65222c226163746976697479223a2269646c65222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b35342c37302c7b22456e7465726564223a5b362c31385d7d5d7d2c7b224174223a5b35352c36362c7b22456e7465726564223a5b35342c305d7d5d7d2c7b224174223a5b35352c36362c7b225363686564756c6564223a5b333130353031313238353338353531343132312c7b227175657565223a226f757473696465222c226163746976697479223a22646f75627466756c222c22696e707574223a6e756c6c2c226865617274626561745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2266696c6573223a7b22676976656e2f7265706f72742e747874223a227061776c3a2f2f6137646133316433333131626434386230316132643762346662653637303030623139366665316634646230616435612f7265706f72742e747874227d7d5d7d5d7d2c7b224174223a5b35362c37382c7b22456e7465726564223a5b362c31395d7d5d7d2c7b224174223a5b35372c37362c7b22456e7465726564223a5b35362c305d7d5d7d2c7b224174223a5b35372c37362c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e3137375a227d5d7d2c7b224174223a5b35382c37352c7b22456e7465726564223a5b35372c305d7d5d7d2c7b224174223a5b35392c37312c7b22456e7465726564223a5b35382c305d7d5d7d2c7b224174223a5b35392c37312c7b225363686564756c6564223a5b313530363837323933313232333733323238322c7b227175657565223a226f757473696465222c226163746976697479223a226c617465222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36302c39322c7b22456e7465726564223a5b362c32305d7d5d7d2c7b224174223a5b36312c39302c7b22456e7465726564223a5b36302c305d7d5d7d2c7b224174223a5b36322c38332c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b36332c37392c7b22456e7465726564223a5b36322c305d7d5d7d2c7b224174223a5b36332c37392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33322e3137375a227d5d7d2c7b224174223a5b36342c3130332c7b22456e7465726564223a5b362c32315d7d5d7d2c7b224174223a5b36352c39392c7b22456e7465726564223a5b36342c305d7d5d7d2c7b224174223a5b36362c39372c7b22456e7465726564223a5b36352c305d7d5d7d2c7b224174223a5b36372c39332c7b22456e7465726564223a5b36362c305d7d5d7d2c7b224174223a5b36372c39332c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33322e3137375a227d5d7d2c7b224174223a5b34312c34342c2254696d65724669726564225d7d2c7b224174223a5b34312c34342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b34312c34342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36382c34372c7b22456e7465726564223a5b34302c315d7d5d7d2c7b224174223a5b36392c34362c7b22456e7465726564223a5b36382c305d7d5d7d2c7b224174223a5b37302c34352c7b22456e7465726564223a5b36392c305d7d5d7d2c7b224174223a5b37302c34352c7b225363686564756c6564223a5b31323730373939313334363435383334323636302c7b227175657565223a226f757473696465222c226163746976697479223a2274696479222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36332c37392c2254696d65724669726564225d7d2c7b224174223a5b36332c37392c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36332c37392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36322c38332c224f776564225d7d2c7b224174223a5b36322c38332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c7b22456e7465726564223a5b36312c315d7d5d7d2c7b224174223a5b37322c38342c7b22456e7465726564223a5b37312c305d7d5d7d2c7b224174223a5b37322c38342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33322e3137375a227d5d7d2c7b224174223a5b36372c39332c2254696d65724669726564225d7d2c7b224174223a5b36372c39332c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36372c39332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36362c39372c224f776564225d7d2c7b224174223a5b36362c39372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37332c39382c7b22456e7465726564223a5b36352c315d7d5d7d2c7b224174223a5b37332c39382c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b37322c38342c2254696d65724669726564225d7d2c7b224174223a5b37322c38342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b37322c38342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c224f776564225d7d2c7b224174223a5b37312c38382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37342c38392c7b22456e7465726564223a5b36312c325d7d5d7d2c7b224174223a5b37342c38392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224661696c6564222c226d657373616765223a22222c2273746570223a2262726f6b656e227d7d7d5d7d2c7b224174223a5b37342c38392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b37362c38362c7b22456e7465726564223a5b37352c305d7d5d7d2c7b224174223a5b37372c38352c7b22456e7465726564223a5b37362c305d7d5d7d2c7b224174223a5b37372c38352c7b225363686564756c6564223a5b323932363839343230323039333633373736312c7b227175657565223a226f757473696465222c226163746976697479223a22686f70656c657373222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b4-fc11-7c62-8bd1-1e81920481aa	0	2027-01-02 18:41:32.205839+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3230315a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d666331312d376336322d386264312d316538313932303438316161222c226e616d65223a22776169742d3031613264376234666331313763363238626431316538313932303438316161222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2230303030303030302d303030302d303030302d303030302d303030303030303030303030222c2273656564223a3433383038383836373431313737303137382c226c696e65616765223a7b22706172656e74223a7b226e616d65223a226661696c6564222c2272756e223a2230316132643762342d666265362d373030302d623139362d666531663464623061643561222c226672616d65223a34342c2263616c6c223a373934393631383130333936343130333035397d2c22616e636573746f7273223a5b2230316132643762342d666265362d373030302d623139362d666531663464623061643561225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323739363639343830313632303730383639387d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323739363639343830313632303730383639387d7d2c22696e707574223a317d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b4-fc11-7065-b52f-06b162a5433b	0	2027-01-02 18:41:32.211368+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3230355a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d666331312d373036352d623532662d303662313632613534333362222c226e616d65223a226661696c65642d736861726564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a363433333535323732313439333737373532362c226c696e65616765223a7b22706172656e74223a7b226e616d65223a226661696c6564222c2272756e223a2230316132643762342d666265362d373030302d623139362d666531663464623061643561222c226672616d65223a34372c2263616c6c223a393239303537303938313638363537343339307d2c22616e636573746f7273223a5b2230316132643762342d666265362d373030302d623139362d666531663464623061643561225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323739363639343830313632303730383639387d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323739363639343830313632303730383639387d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d2c7b224a6f696e6564223a7b226e616d65223a226661696c6564222c2272756e223a2230316132643762342d666265362d373030302d623139362d666531663464623061643561222c226672616d65223a34392c2263616c6c223a373432343535373630363738353931353239367d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	17	2027-01-02 18:41:32.303681+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3330335a222c226576656e7473223a5b7b224174223a5b32382c32382c7b225265706f72746564223a5b323335313931363031353530303534343533332c7b224661696c6564223a7b2274797065223a2242757379222c226d657373616765223a22747279206c61746572222c2264657461696c73223a3530332c2273746570223a22666c616b79227d7d5d7d5d7d2c7b224174223a5b32382c32382c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b32372c32392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a35312e33333733393632395a227d5d7d5d7d5d
1	01a2d7b4-fc11-79b2-8fb8-1ee89a2ed0d0	0	2027-01-02 18:41:32.211368+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3230355a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762342d666331312d373962322d386662382d316565383961326564306430222c226e616d65223a226661696c65642d6465746163686564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a31303930353034303830313735343930353934352c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323739363639343830313632303730383639387d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	4	2027-01-02 18:41:32.211368+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e32315a222c226576656e7473223a5b7b224174223a5b34322c35302c224772616e746564225d7d2c7b224174223a5b37382c34392c7b22456e7465726564223a5b34322c305d7d5d7d2c7b224174223a5b37382c34392c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	5	2027-01-02 18:41:32.213902+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3231325a222c226576656e7473223a5b7b224174223a5b35302c35392c7b22416e737765726564223a7b22537563636565646564223a7b226964223a2230316132643762342d666331312d373962322d386662382d316565383961326564306430222c226e616d65223a226661696c65642d6465746163686564227d7d7d5d7d2c7b224174223a5b35302c35392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e3231325a227d5d7d2c7b224174223a5b31322c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31342c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31372c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31392c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32362c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35352c36362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35392c37312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37302c34352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37372c38352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	6	2027-01-02 18:41:32.219329+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3231375a222c226576656e7473223a5b7b224174223a5b32362c31342c7b225265706f72746564223a5b393332323831323335313038313333393334302c7b22537563636565646564223a2231313062663230322d666238362d383163342d383665342d616139383834303461343463227d5d7d5d7d2c7b224174223a5b32362c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32352c31382c224f776564225d7d2c7b224174223a5b32352c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37392c31392c7b22456e7465726564223a5b32342c315d7d5d7d2c7b224174223a5b37392c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b37392c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38302c31372c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b38312c31362c7b22456e7465726564223a5b38302c305d7d5d7d2c7b224174223a5b38322c31352c7b22456e7465726564223a5b38312c305d7d5d7d2c7b224174223a5b38322c31352c7b225363686564756c6564223a5b31383038303132333432393230303134303630342c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b38322c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	7	2027-01-02 18:41:32.225398+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3232335a222c226576656e7473223a5b7b224174223a5b38322c31352c7b225265706f72746564223a5b31383038303132333432393230303134303630342c7b22537563636565646564223a2234376661373436302d656532312d386638322d393338662d633062396134346166353935227d5d7d5d7d2c7b224174223a5b38322c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38312c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38302c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32342c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38332c32312c7b22456e7465726564223a5b32332c315d7d5d7d2c7b224174223a5b38332c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32332c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38342c32342c7b22456e7465726564223a5b32322c315d7d5d7d2c7b224174223a5b38342c32342c7b22456e64696e67223a22536b6970706564227d5d7d2c7b224174223a5b38342c32342c7b224c656674223a22536b6970706564227d5d7d2c7b224174223a5b32322c32352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33322e3137385a227d5d7d2c7b224174223a5b32312c32362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c2254696d65724669726564225d7d2c7b224174223a5b38352c32362c7b22456e7465726564223a5b32302c315d7d5d7d2c7b224174223a5b38362c32352c7b22456e7465726564223a5b38352c305d7d5d7d2c7b224174223a5b38372c32322c7b22456e7465726564223a5b38362c305d7d5d7d2c7b224174223a5b38382c32302c7b22456e7465726564223a5b38372c305d7d5d7d2c7b224174223a5b38392c31382c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39302c31342c7b22456e7465726564223a5b38392c305d7d5d7d2c7b224174223a5b39302c31342c7b225363686564756c6564223a5b393034363036383931353239333430353732322c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39302c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	8	2027-01-02 18:41:32.229249+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3232385a222c226576656e7473223a5b7b224174223a5b39302c31342c7b225265706f72746564223a5b393034363036383931353239333430353732322c7b22537563636565646564223a2235323631366532322d653239642d383530622d616464372d393638666433306339373331227d5d7d5d7d2c7b224174223a5b39302c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38392c31382c224f776564225d7d2c7b224174223a5b38392c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39312c31392c7b22456e7465726564223a5b38382c315d7d5d7d2c7b224174223a5b39312c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b39312c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39322c31372c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39332c31362c7b22456e7465726564223a5b39322c305d7d5d7d2c7b224174223a5b39342c31352c7b22456e7465726564223a5b39332c305d7d5d7d2c7b224174223a5b39342c31352c7b225363686564756c6564223a5b383736343333323636373837383335363634372c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39342c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	9	2027-01-02 18:41:32.23615+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3233355a222c226576656e7473223a5b7b224174223a5b39342c31352c7b225265706f72746564223a5b383736343333323636373837383335363634372c7b22537563636565646564223a2233343634303864382d643732372d383362352d616661652d363864363262353637613332227d5d7d5d7d2c7b224174223a5b39342c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39332c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39322c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38382c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39352c32312c7b22456e7465726564223a5b38372c315d7d5d7d2c7b224174223a5b39352c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38372c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39362c32342c7b22456e7465726564223a5b38362c315d7d5d7d2c7b224174223a5b39372c32332c7b22456e7465726564223a5b39362c305d7d5d7d2c7b224174223a5b39372c32332c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	10	2027-01-02 18:41:32.237839+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3233375a222c226576656e7473223a5b7b224174223a5b31322c382c7b225265706f72746564223a5b31363932373937373039353733353837373333382c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31322c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31312c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39382c392c7b22456e7465726564223a5b31302c325d7d5d7d2c7b224174223a5b39392c382c7b22456e7465726564223a5b39382c305d7d5d7d2c7b224174223a5b39392c382c7b225363686564756c6564223a5b3539383037383930343338303235343136362c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a322e357d5d7d5d7d2c7b224174223a5b39392c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	11	2027-01-02 18:41:32.241941+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3234315a222c226576656e7473223a5b7b224174223a5b31342c382c7b225265706f72746564223a5b3739343233393439393235393835303231392c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31342c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31332c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130302c392c7b22456e7465726564223a5b31302c335d7d5d7d2c7b224174223a5b3130312c382c7b22456e7465726564223a5b3130302c305d7d5d7d2c7b224174223a5b3130312c382c7b225363686564756c6564223a5b393539363533343836343332373836393236312c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a2278227d5d7d5d7d2c7b224174223a5b3130312c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	12	2027-01-02 18:41:32.251309+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3234385a222c226576656e7473223a5b7b224174223a5b31372c31312c7b225265706f72746564223a5b323038333034373034303534353035363537342c7b22537563636565646564223a2239313534336663642d386235362d386238342d383665302d316237656462326239366164227d5d7d5d7d2c7b224174223a5b31372c31312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31352c31332c22536174697366696564225d7d2c7b224174223a5b31362c31322c7b224c656674223a22537563636565646564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	13	2027-01-02 18:41:32.256558+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3235365a222c226576656e7473223a5b7b224174223a5b37372c38352c7b225265706f72746564223a5b323932363839343230323039333633373736312c7b224661696c6564223a7b2274797065223a22476f6e65222c226d657373616765223a2269742063616e6e6f7420626520756e646f6e65222c2273746570223a22686f70656c657373227d7d5d7d5d7d2c7b224174223a5b37372c38352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37362c38362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b3130322c38322c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b3130332c38312c7b22456e7465726564223a5b3130322c305d7d5d7d2c7b224174223a5b3130342c38302c7b22456e7465726564223a5b3130332c305d7d5d7d2c7b224174223a5b3130342c38302c7b225363686564756c6564223a5b333930333633383230303138373432313235302c7b227175657565223a226f757473696465222c226163746976697479223a22756e646f222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b3130342c38302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	14	2027-01-02 18:41:32.266221+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3236355a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b373536383632303130363033363236353337342c66616c73655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a31373835363237373435313434373035343437387d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e3236355a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e3236355a227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	15	2027-01-02 18:41:32.283201+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e32385a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b31373835363237373435313434373035343437382c747275655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a323335313931363031353530303534343533337d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e32385a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c322c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33322e32385a227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	16	2027-01-02 18:41:32.293846+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33322e3239315a222c226576656e7473223a5b7b224174223a5b32382c32382c7b22436865636b706f696e746564223a35307d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	18	2027-01-02 18:41:33.179335+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3137375a222c226576656e7473223a5b7b224174223a5b35372c37362c2254696d65724669726564225d7d2c7b224174223a5b35372c37362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2254696d656f7574222c226d657373616765223a227468652074696d656f757420706173736564222c2273746570223a226c617465227d7d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	19	2027-01-02 18:41:33.319751+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3331345a222c226576656e7473223a5b7b225369676e616c6c6564223a7b226e616d65223a2276657264696374222c227061796c6f6164223a226661696c222c226b6579223a6e756c6c7d7d2c7b224174223a5b392c342c7b22546f6f6b223a5b2276657264696374222c305d7d5d7d2c7b224174223a5b392c342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130352c362c7b22456e7465726564223a5b382c315d7d5d7d2c7b224174223a5b3130362c352c7b22456e7465726564223a5b3130352c305d7d5d7d2c7b224174223a5b3130362c352c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a22546f6c64222c226d657373616765223a22222c2264657461696c73223a5b315d2c2273746570223a226775696c7479227d7d7d5d7d2c7b224174223a5b3130362c352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b3130352c362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b382c372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b362c3130342c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a22546f6c64222c226d657373616765223a22222c2264657461696c73223a5b315d2c2273746570223a226775696c7479227d7d7d5d7d2c7b224174223a5b372c332c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b39372c32332c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b39362c32342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b38362c32352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b38352c32362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b32302c32372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b32372c32392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33302c33302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33312c33312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b32392c33322c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33332c33342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33322c33352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33392c33372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33382c33382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33372c33392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33352c34302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b3130372c34322c7b22456e7465726564223a5b33342c315d7d5d7d2c7b224174223a5b3130382c34312c7b22456e7465726564223a5b3130372c305d7d5d7d2c7b224174223a5b3130382c34312c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e3331345a227d5d7d2c7b224174223a5b37382c34392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34322c35302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34332c35342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35332c36312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35322c36352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b37332c39382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b3130392c39362c7b22456e7465726564223a5b36352c305d7d5d7d2c7b224174223a5b3131302c39352c7b22456e7465726564223a5b3130392c305d7d5d7d2c7b224174223a5b3131312c39342c7b22456e7465726564223a5b3131302c305d7d5d7d2c7b224174223a5b3131312c39342c7b225363686564756c6564223a5b31323235393334343034393939373036353735302c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a2263306162303231382d663736342d386664662d613564322d636337313439663466323763227d5d7d5d7d2c7b224174223a5b3130382c34312c2254696d65724669726564225d7d2c7b224174223a5b3130382c34312c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b3130382c34312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130372c34322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b33342c34332c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fc11-7065-b52f-06b162a5433b	1	2027-01-02 18:41:33.327417+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3332355a222c226576656e7473223a5b7b2243616e63656c526571756573746564223a2269747320706172656e74206661696c6564206e6f206c6f6e6765722077616e7473206974227d2c7b224174223a5b312c302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b302c312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b22456e646564223a5b2243616e63656c6c6564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e74206661696c6564206e6f206c6f6e6765722077616e7473206974222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b4-fc11-7c62-8bd1-1e81920481aa	1	2027-01-02 18:41:33.327417+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3332355a222c226576656e7473223a5b7b2243616e63656c526571756573746564223a2269747320706172656e74206661696c6564206e6f206c6f6e6765722077616e7473206974227d2c7b224174223a5b312c302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b302c312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b22456e646564223a5b2243616e63656c6c6564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e74206661696c6564206e6f206c6f6e6765722077616e7473206974222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	20	2027-01-02 18:41:33.334305+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3333315a222c226576656e7473223a5b7b224174223a5b35312c36302c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2263616e63656c6c6564222c2273746570223a226d697373696e67222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b35312c36302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34392c35362c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2263616e63656c6c6564222c2273746570223a22736861726564222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b34392c35362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34382c35372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34372c35362c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e74206661696c6564206e6f206c6f6e6765722077616e7473206974222c2273746570223a22736861726564222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b34372c35362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34362c35372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34352c35382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34342c35352c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e74206661696c6564206e6f206c6f6e6765722077616e7473206974222c2273746570223a226368696c64222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b34342c35352c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	21	2027-01-02 18:41:33.339719+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3333395a222c226576656e7473223a5b7b224174223a5b3131312c39342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	22	2027-01-02 18:41:33.344835+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3334345a222c226576656e7473223a5b7b224174223a5b31392c31312c7b225265706f72746564223a5b3136363133323334383134363533343732342c7b22537563636565646564223a2230366436396162642d396638332d383735352d623261372d643130343032646637313031227d5d7d5d7d2c7b224174223a5b31392c31312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b31382c31322c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b31352c31332c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	23	2027-01-02 18:41:33.351306+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3334385a222c226576656e7473223a5b7b224174223a5b35352c36362c7b225265706f72746564223a5b333130353031313238353338353531343132312c7b22537563636565646564223a2234663332653863342d623739342d386633302d623066622d316537343936373636373930227d5d7d5d7d2c7b224174223a5b35352c36362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35342c37302c224f776564225d7d2c7b224174223a5b3131322c36392c7b22456e7465726564223a5b35342c305d7d5d7d2c7b224174223a5b3131332c36382c7b22456e7465726564223a5b3131322c305d7d5d7d2c7b224174223a5b3131342c36372c7b22456e7465726564223a5b3131332c305d7d5d7d2c7b224174223a5b3131342c36372c7b225363686564756c6564223a5b393336393339313630303639363937323738302c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a5b2275706c6f61646564222c2234663332653863342d623739342d386633302d623066622d316537343936373636373930225d7d5d7d5d7d2c7b224174223a5b3131342c36372c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	24	2027-01-02 18:41:33.362565+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3336315a222c226576656e7473223a5b7b224174223a5b35392c37312c7b225265706f72746564223a5b313530363837323933313232333733323238322c7b22537563636565646564223a2236633038333735622d396231352d383735312d393832302d316665663433626138386565227d5d7d5d7d2c7b224174223a5b35392c37312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35382c37352c224f776564225d7d2c7b224174223a5b3131352c37342c7b22456e7465726564223a5b35382c305d7d5d7d2c7b224174223a5b3131362c37332c7b22456e7465726564223a5b3131352c305d7d5d7d2c7b224174223a5b3131372c37322c7b22456e7465726564223a5b3131362c305d7d5d7d2c7b224174223a5b3131372c37322c7b225363686564756c6564223a5b31373739323434363235323837343335353630362c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b3131372c37322c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	25	2027-01-02 18:41:33.368089+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3336375a222c226576656e7473223a5b7b224174223a5b37302c34352c7b225265706f72746564223a5b31323730373939313334363435383334323636302c7b22537563636565646564223a2236363437663531312d373332352d386230322d613931622d353931636135333936396532227d5d7d5d7d2c7b224174223a5b37302c34352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36392c34362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36382c34372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b34302c34382c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	26	2027-01-02 18:41:33.372556+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3337325a222c226576656e7473223a5b7b224174223a5b39392c382c7b225265706f72746564223a5b3539383037383930343338303235343136362c7b22537563636565646564223a2236303166633135332d633861362d383761632d386261342d393062663738643431643232227d5d7d5d7d2c7b224174223a5b39392c382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b39382c392c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	27	2027-01-02 18:41:33.378387+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3337385a222c226576656e7473223a5b7b224174223a5b3130312c382c7b225265706f72746564223a5b393539363533343836343332373836393236312c7b22537563636565646564223a2233386139623961632d623531632d383830342d386661362d333236303662323236633430227d5d7d5d7d2c7b224174223a5b3130312c382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b3130302c392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b31302c31302c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	28	2027-01-02 18:41:33.384182+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3338335a222c226576656e7473223a5b7b224174223a5b3130342c38302c7b225265706f72746564223a5b333930333633383230303138373432313235302c7b22537563636565646564223a2266666662343464312d376134372d383039642d616434392d373037383164323137333632227d5d7d5d7d2c7b224174223a5b3130342c38302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130332c38312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130322c38322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36312c39302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b36302c39322c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	29	2027-01-02 18:41:33.389916+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3338385a222c226576656e7473223a5b7b224174223a5b3131312c39342c7b225265706f72746564223a5b31323235393334343034393939373036353735302c7b22537563636565646564223a2261383062393566642d336562662d383031652d626366362d613236306430356537633561227d5d7d5d7d2c7b224174223a5b3131312c39342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131302c39352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130392c39362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36352c39392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b36342c3130332c224f776564225d7d2c7b224174223a5b3131382c3130322c7b22456e7465726564223a5b36342c305d7d5d7d2c7b224174223a5b3131392c3130312c7b22456e7465726564223a5b3131382c305d7d5d7d2c7b224174223a5b3132302c3130302c7b22456e7465726564223a5b3131392c305d7d5d7d2c7b224174223a5b3132302c3130302c7b2243616c6c6564223a7b2263616c6c223a31373631323730353937353338383533323332332c226964223a2230316132643762352d303063632d373939352d613134392d616464333863386539386436222c226e616d65223a22717569636b2d3031613264376235303063633739393561313439616464333863386539386436222c2274656d706c617465223a22717569636b222c22696e707574223a6e756c6c7d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	5	2027-01-02 18:41:35.879784+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3837395a222c226576656e7473223a5b7b224174223a5b382c312c7b225265706f72746564223a5b363630303232313530323635323139323530392c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b382c312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b372c322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b302c392c7b224c656674223a224661696c6564227d5d7d2c7b22456e646564223a5b224661696c6564222c7b224661696c6564223a7b2274797065223a224e6f56616e222c226d657373616765223a22222c2273746570223a2273686970227d7d5d7d5d7d5d
1	01a2d7b5-00cc-7995-a149-add38c8e98d6	0	2027-01-02 18:41:33.394454+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3339315a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303063632d373939352d613134392d616464333863386539386436222c226e616d65223a22717569636b2d3031613264376235303063633739393561313439616464333863386539386436222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a22717569636b222c2272657175657374223a2230303030303030302d303030302d303030302d303030302d303030303030303030303030222c2273656564223a323432383233303533353034373631313133392c226c696e65616765223a7b22706172656e74223a7b226e616d65223a226661696c6564222c2272756e223a2230316132643762342d666265362d373030302d623139362d666531663464623061643561222c226672616d65223a3132302c2263616c6c223a31373631323730353937353338383533323332337d2c22616e636573746f7273223a5b2230316132643762342d666265362d373030302d623139362d666531663464623061643561225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323739363639343830313632303730383639387d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323739363639343830313632303730383639387d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e3339315a227d5d7d2c7b224174223a5b312c302c2254696d65724669726564225d7d2c7b224174223a5b312c302c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b312c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b302c312c7b224c656674223a22537563636565646564227d5d7d2c7b22456e646564223a5b22537563636565646564222c7b22537563636565646564223a6e756c6c7d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	30	2027-01-02 18:41:33.396429+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3339325a222c226576656e7473223a5b7b224174223a5b3131342c36372c7b225265706f72746564223a5b393336393339313630303639363937323738302c7b22537563636565646564223a2232363661336333612d643835372d383634612d623465632d326461306437373261383037227d5d7d5d7d2c7b224174223a5b3131342c36372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131332c36382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131322c36392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b35342c37302c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d2c7b226174223a22323032372d30312d30325431383a34313a33332e3339365a222c226576656e7473223a5b7b224174223a5b3132302c3130302c7b22416e737765726564223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b3132302c3130302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131392c3130312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131382c3130322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36342c3130332c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	31	2027-01-02 18:41:33.400456+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e345a222c226576656e7473223a5b7b224174223a5b3131372c37322c7b225265706f72746564223a5b31373739323434363235323837343335353630362c7b22537563636565646564223a2239393261643232392d623839642d383166382d396665302d393030656162376262316335227d5d7d5d7d2c7b224174223a5b3131372c37322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131362c37332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131352c37342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b35382c37352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35372c37362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b35362c37382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b362c3130342c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b322c3130352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b312c3130362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b302c3130372c7b224c656674223a224661696c6564227d5d7d2c7b22456e646564223a5b224661696c6564222c7b224661696c6564223a7b2274797065223a22546f6c64222c226d657373616765223a22222c2264657461696c73223a5b315d2c2273746570223a226775696c7479227d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	0	2027-01-02 18:41:33.423294+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3431395a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303065622d373030302d383339642d623936363836393436356332222c226e616d65223a2263616e63656c6c6564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2265766572797468696e67222c226c6162656c73223a7b227465616d223a2273686f70227d2c2272657175657374223a2262663139616130342d373338362d386632662d396263302d353136616533373361376565222c2273656564223a383030333533383536363336343433313636372c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333233353335333031343735303935303139337d7d2c22696e707574223a7b226974656d73223a5b7b227072696365223a2032302e30302c20226964223a203132333435363738393031323334353637383930313233347d2c207b2262223a203165322c202261223a20225c7530306663227d2c20322e35302c202278225d2c226c6162656c223a22706c61696e222c22756e74696c223a22323032372d30312d30325431383a34313a34382e3431373034333537325a227d7d7d2c7b224174223a5b302c3130372c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b302c3130372c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e3431395a227d5d7d2c7b224174223a5b312c3130362c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c3130352c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b332c302c7b22456e7465726564223a5b322c305d7d5d7d2c7b224174223a5b332c302c7b2241737369676e6564223a7b226c6162656c223a22706c61696e227d7d5d7d2c7b224174223a5b332c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c312c7b22456e7465726564223a5b322c315d7d5d7d2c7b224174223a5b342c312c7b225363686564756c6564223a5b31313435353538323138303134333038393032352c7b227175657565223a226f757473696465222c226163746976697479223a2275706c6f6164222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	1	2027-01-02 18:41:33.430025+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3432395a222c226576656e7473223a5b7b224174223a5b342c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	2	2027-01-02 18:41:33.434546+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3433325a222c226576656e7473223a5b7b224174223a5b342c312c7b2246696c6564223a5b7b227265706f72742e747874223a227061776c3a2f2f3965666136373463366562393435383130316132643762353030656237303030383339646239363638363934363563322f7265706f72742e747874227d2c5b5d5d7d5d7d2c7b224174223a5b342c312c7b225265706f72746564223a5b31313435353538323138303134333038393032352c7b22537563636565646564223a2275706c6f61646564227d5d7d5d7d2c7b224174223a5b342c312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c322c7b22456e7465726564223a5b322c325d7d5d7d2c7b224174223a5b352c322c7b225363686564756c6564223a5b393631343532343834393635343433313033382c7b227175657565223a225f706f6473222c226163746976697479223a22706f64222c22696e707574223a6e756c6c2c22706f64223a7b22696d616765223a2262757379626f783a312e3335222c22656e76223a7b224c4142454c223a22706c61696e227d2c22656e765f66726f6d223a5b5d2c227265736f7572636573223a6e756c6c7d7d5d7d5d7d2c7b224174223a5b352c322c7b224c6561736564223a5b22766d3a33393038332f383537363235633137313332222c312c6e756c6c5d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	3	2027-01-02 18:41:33.464748+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3435395a222c226576656e7473223a5b7b224174223a5b352c322c7b225265706f72746564223a5b393631343532343834393635343433313033382c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c3130342c7b22456e7465726564223a5b322c335d7d5d7d2c7b224174223a5b372c332c7b22456e7465726564223a5b362c305d7d5d7d2c7b224174223a5b372c332c7b224177616974696e67223a2270616464696e67227d5d7d2c7b224174223a5b382c372c7b22456e7465726564223a5b362c315d7d5d7d2c7b224174223a5b392c342c7b22456e7465726564223a5b382c305d7d5d7d2c7b224174223a5b392c342c7b224177616974696e67223a2276657264696374227d5d7d2c7b224174223a5b31302c31302c7b22456e7465726564223a5b362c325d7d5d7d2c7b224174223a5b31302c31302c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d2c7b2261223a22c3bc222c2262223a3130302e307d2c322e352c2278225d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31312c392c7b22456e7465726564223a5b31302c305d7d5d7d2c7b224174223a5b31322c382c7b22456e7465726564223a5b31312c305d7d5d7d2c7b224174223a5b31322c382c7b225363686564756c6564223a5b353532323831393835373639363337323132342c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d7d5d7d5d7d2c7b224174223a5b31332c392c7b22456e7465726564223a5b31302c315d7d5d7d2c7b224174223a5b31342c382c7b22456e7465726564223a5b31332c305d7d5d7d2c7b224174223a5b31342c382c7b225363686564756c6564223a5b31353031353630313630353938303631393031392c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b2261223a22c3bc222c2262223a3130302e307d7d5d7d5d7d2c7b224174223a5b31352c31332c7b22456e7465726564223a5b362c335d7d5d7d2c7b224174223a5b31352c31332c7b224c6973746564223a7b226974656d73223a7b2252616e6765223a337d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31362c31322c7b22456e7465726564223a5b31352c305d7d5d7d2c7b224174223a5b31372c31312c7b22456e7465726564223a5b31362c305d7d5d7d2c7b224174223a5b31372c31312c7b225363686564756c6564223a5b353535373631313137363138333735303032332c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a307d5d7d5d7d2c7b224174223a5b31382c31322c7b22456e7465726564223a5b31352c315d7d5d7d2c7b224174223a5b31392c31312c7b22456e7465726564223a5b31382c305d7d5d7d2c7b224174223a5b31392c31312c7b225363686564756c6564223a5b393336393730343438383436333834303434342c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a317d5d7d5d7d2c7b224174223a5b32302c32372c7b22456e7465726564223a5b362c345d7d5d7d2c7b224174223a5b32312c32362c7b22456e7465726564223a5b32302c305d7d5d7d2c7b224174223a5b32322c32352c7b22456e7465726564223a5b32312c305d7d5d7d2c7b224174223a5b32332c32322c7b22456e7465726564223a5b32322c305d7d5d7d2c7b224174223a5b32342c32302c7b22456e7465726564223a5b32332c305d7d5d7d2c7b224174223a5b32352c31382c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b32362c31342c7b22456e7465726564223a5b32352c305d7d5d7d2c7b224174223a5b32362c31342c7b225363686564756c6564223a5b31313630363033373639383734363337373436352c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b32372c32392c7b22456e7465726564223a5b362c355d7d5d7d2c7b224174223a5b32382c32382c7b22456e7465726564223a5b32372c305d7d5d7d2c7b224174223a5b32382c32382c7b225363686564756c6564223a5b393230383735313837363433363339333637382c7b227175657565223a226f757473696465222c226163746976697479223a22666c616b79222c22696e707574223a6e756c6c2c227072696f72697479223a332c22617474656d70745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2271756575655f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d7d5d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e3435395a227d5d7d2c7b224174223a5b32392c33322c7b22456e7465726564223a5b362c365d7d5d7d2c7b224174223a5b33302c33302c7b22456e7465726564223a5b32392c305d7d5d7d2c7b224174223a5b33302c33302c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e3435395a227d5d7d2c7b224174223a5b33312c33312c7b22456e7465726564223a5b32392c315d7d5d7d2c7b224174223a5b33312c33312c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33322c33352c7b22456e7465726564223a5b362c375d7d5d7d2c7b224174223a5b33332c33342c7b22456e7465726564223a5b33322c315d7d5d7d2c7b224174223a5b33332c33342c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33342c34332c7b22456e7465726564223a5b362c385d7d5d7d2c7b224174223a5b33352c34302c7b22456e7465726564223a5b33342c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e7465726564223a5b33352c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224578706563746564222c226d657373616765223a22222c2273746570223a2268616e646c6564227d7d7d5d7d2c7b224174223a5b33362c33362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b33372c33392c7b22456e7465726564223a5b33352c315d7d5d7d2c7b224174223a5b33382c33382c7b22456e7465726564223a5b33372c305d7d5d7d2c7b224174223a5b33392c33372c7b22456e7465726564223a5b33382c305d7d5d7d2c7b224174223a5b33392c33372c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b34302c34382c7b22456e7465726564223a5b362c395d7d5d7d2c7b224174223a5b34312c34342c7b22456e7465726564223a5b34302c305d7d5d7d2c7b224174223a5b34312c34342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e3435395a227d5d7d2c7b224174223a5b34322c35302c7b22456e7465726564223a5b362c31305d7d5d7d2c7b224174223a5b34322c35302c7b22526571756573746564223a7b226b6579223a2263616e63656c6c6564222c226c696d6974223a312c2263616c6c223a31303137333533343330373332393530393435377d7d5d7d2c7b224174223a5b34332c35342c7b22456e7465726564223a5b362c31325d7d5d7d2c7b224174223a5b34332c35342c7b22526571756573746564223a7b226b6579223a2263616e63656c6c6564222c226c696d6974223a312c2263616c6c223a3235303635383235303335383335373134317d7d5d7d2c7b224174223a5b34342c35352c7b22456e7465726564223a5b362c31335d7d5d7d2c7b224174223a5b34342c35352c7b2243616c6c6564223a7b2263616c6c223a323635383235343033343933303532323337372c226964223a2230316132643762352d303131332d376135312d393333372d376335663330303537373463222c226e616d65223a22776169742d3031613264376235303131333761353139333337376335663330303537373463222c2274656d706c617465223a2277616974222c22696e707574223a317d7d5d7d2c7b224174223a5b34352c35382c7b22456e7465726564223a5b362c31345d7d5d7d2c7b224174223a5b34352c35382c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b312c325d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b34362c35372c7b22456e7465726564223a5b34352c305d7d5d7d2c7b224174223a5b34372c35362c7b22456e7465726564223a5b34362c305d7d5d7d2c7b224174223a5b34372c35362c7b2243616c6c6564223a7b2263616c6c223a31303434343436363337343337393336383535372c226964223a2230316132643762352d303131332d373931612d393166332d666137363531646461326266222c226e616d65223a2263616e63656c6c65642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b34382c35372c7b22456e7465726564223a5b34352c315d7d5d7d2c7b224174223a5b34392c35362c7b22456e7465726564223a5b34382c305d7d5d7d2c7b224174223a5b34392c35362c7b2243616c6c6564223a7b2263616c6c223a31303337343838353439383334343635353634302c226964223a2230316132643762352d303131332d373864332d616566612d323132336434346438393130222c226e616d65223a2263616e63656c6c65642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35302c35392c7b22456e7465726564223a5b362c31355d7d5d7d2c7b224174223a5b35302c35392c7b2243616c6c6564223a7b2263616c6c223a31333138323030323534383734323934373930382c226964223a2230316132643762352d303131332d376665382d613535632d646434616164616666313232222c226e616d65223a2263616e63656c6c65642d6465746163686564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35312c36302c7b22456e7465726564223a5b362c31365d7d5d7d2c7b224174223a5b35312c36302c7b2243616c6c6564223a7b2263616c6c223a363932323335363236363733393637343238332c226964223a2230316132643762352d303131332d376337622d396639652d663637363738626337326536222c226e616d65223a226c6174652d3031613264376235303131333763376239663965663637363738626337326536222c2274656d706c617465223a226c617465222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35322c36352c7b22456e7465726564223a5b362c31375d7d5d7d2c7b224174223a5b35332c36312c7b22456e7465726564223a5b35322c305d7d5d7d2c7b224174223a5b35332c36312c7b225363686564756c6564223a5b31363836333433393732343933333431353437372c7b227175657565223a2269646c65222c226163746976697479223a2269646c65222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b35342c37302c7b22456e7465726564223a5b362c31385d7d5d7d2c7b224174223a5b35352c36362c7b22456e7465726564223a5b35342c305d7d5d7d2c7b224174223a5b35352c36362c7b225363686564756c6564223a5b383137383432333339303533333230393937342c7b227175657565223a226f757473696465222c226163746976697479223a22646f75627466756c222c22696e707574223a6e756c6c2c226865617274626561745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2266696c6573223a7b22676976656e2f7265706f72742e747874223a227061776c3a2f2f3965666136373463366562393435383130316132643762353030656237303030383339646239363638363934363563322f7265706f72742e747874227d7d5d7d5d7d2c7b224174223a5b35362c37382c7b22456e7465726564223a5b362c31395d7d5d7d2c7b224174223a5b35372c37362c7b22456e7465726564223a5b35362c305d7d5d7d2c7b224174223a5b35372c37362c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e3435395a227d5d7d2c7b224174223a5b35382c37352c7b22456e7465726564223a5b35372c305d7d5d7d2c7b224174223a5b35392c37312c7b22456e7465726564223a5b35382c305d7d5d7d2c7b224174223a5b35392c37312c7b225363686564756c6564223a5b31313034393436323131333033303330313639352c7b227175657565223a226f757473696465222c226163746976697479223a226c617465222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36302c39322c7b22456e7465726564223a5b362c32305d7d5d7d2c7b224174223a5b36312c39302c7b22456e7465726564223a5b36302c305d7d5d7d2c7b224174223a5b36322c38332c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b36332c37392c7b22456e7465726564223a5b36322c305d7d5d7d2c7b224174223a5b36332c37392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e3435395a227d5d7d2c7b224174223a5b36342c3130332c7b22456e7465726564223a5b362c32315d7d5d7d2c7b224174223a5b36352c39392c7b22456e7465726564223a5b36342c305d7d5d7d2c7b224174223a5b36362c39372c7b22456e7465726564223a5b36352c305d7d5d7d2c7b224174223a5b36372c39332c7b22456e7465726564223a5b36362c305d7d5d7d2c7b224174223a5b36372c39332c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e3435395a227d5d7d2c7b224174223a5b34312c34342c2254696d65724669726564225d7d2c7b224174223a5b34312c34342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b34312c34342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36382c34372c7b22456e7465726564223a5b34302c315d7d5d7d2c7b224174223a5b36392c34362c7b22456e7465726564223a5b36382c305d7d5d7d2c7b224174223a5b37302c34352c7b22456e7465726564223a5b36392c305d7d5d7d2c7b224174223a5b37302c34352c7b225363686564756c6564223a5b31373431343833333035353631363132343538312c7b227175657565223a226f757473696465222c226163746976697479223a2274696479222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36332c37392c2254696d65724669726564225d7d2c7b224174223a5b36332c37392c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36332c37392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36322c38332c224f776564225d7d2c7b224174223a5b36322c38332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c7b22456e7465726564223a5b36312c315d7d5d7d2c7b224174223a5b37322c38342c7b22456e7465726564223a5b37312c305d7d5d7d2c7b224174223a5b37322c38342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e3435395a227d5d7d2c7b224174223a5b36372c39332c2254696d65724669726564225d7d2c7b224174223a5b36372c39332c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36372c39332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36362c39372c224f776564225d7d2c7b224174223a5b36362c39372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37332c39382c7b22456e7465726564223a5b36352c315d7d5d7d2c7b224174223a5b37332c39382c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b37322c38342c2254696d65724669726564225d7d2c7b224174223a5b37322c38342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b37322c38342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c224f776564225d7d2c7b224174223a5b37312c38382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37342c38392c7b22456e7465726564223a5b36312c325d7d5d7d2c7b224174223a5b37342c38392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224661696c6564222c226d657373616765223a22222c2273746570223a2262726f6b656e227d7d7d5d7d2c7b224174223a5b37342c38392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b37362c38362c7b22456e7465726564223a5b37352c305d7d5d7d2c7b224174223a5b37372c38352c7b22456e7465726564223a5b37362c305d7d5d7d2c7b224174223a5b37372c38352c7b225363686564756c6564223a5b31313433313537323935343733303930333538332c7b227175657565223a226f757473696465222c226163746976697479223a22686f70656c657373222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0113-7a51-9337-7c5f3005774c	0	2027-01-02 18:41:33.4737+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3437325a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303131332d376135312d393333372d376335663330303537373463222c226e616d65223a22776169742d3031613264376235303131333761353139333337376335663330303537373463222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2230303030303030302d303030302d303030302d303030302d303030303030303030303030222c2273656564223a31313438383232363635343035333732393039362c226c696e65616765223a7b22706172656e74223a7b226e616d65223a2263616e63656c6c6564222c2272756e223a2230316132643762352d303065622d373030302d383339642d623936363836393436356332222c226672616d65223a34342c2263616c6c223a323635383235343033343933303532323337377d2c22616e636573746f7273223a5b2230316132643762352d303065622d373030302d383339642d623936363836393436356332225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393438333934303234303330373830373638327d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393438333934303234303330373830373638327d7d2c22696e707574223a317d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	4	2027-01-02 18:41:33.4737+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3437325a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e3437325a227d5d7d2c7b224174223a5b31322c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31342c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31372c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31392c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32362c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35352c36362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35392c37312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37302c34352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37372c38352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0113-791a-91f3-fa7651dda2e2	0	2027-01-02 18:41:33.4759+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3437345a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303131332d373931612d393166332d666137363531646461326532222c226e616d65223a2263616e63656c6c65642d736861726564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a373939363535373239313034373336323632342c226c696e65616765223a7b22706172656e74223a7b226e616d65223a2263616e63656c6c6564222c2272756e223a2230316132643762352d303065622d373030302d383339642d623936363836393436356332222c226672616d65223a34372c2263616c6c223a31303434343436363337343337393336383535377d2c22616e636573746f7273223a5b2230316132643762352d303065622d373030302d383339642d623936363836393436356332225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393438333934303234303330373830373638327d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393438333934303234303330373830373638327d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d2c7b224a6f696e6564223a7b226e616d65223a2263616e63656c6c6564222c2272756e223a2230316132643762352d303065622d373030302d383339642d623936363836393436356332222c226672616d65223a34392c2263616c6c223a31303337343838353439383334343635353634307d7d5d7d5d
1	01a2d7b5-0113-7fe8-a55c-dd4aadaff10a	0	2027-01-02 18:41:33.4759+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3437345a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303131332d376665382d613535632d646434616164616666313061222c226e616d65223a2263616e63656c6c65642d6465746163686564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a333434323439373438353530373632393031312c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393438333934303234303330373830373638327d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	5	2027-01-02 18:41:33.4759+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3437355a222c226576656e7473223a5b7b224174223a5b34322c35302c224772616e746564225d7d2c7b224174223a5b37382c34392c7b22456e7465726564223a5b34322c305d7d5d7d2c7b224174223a5b37382c34392c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	6	2027-01-02 18:41:33.487036+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3437395a222c226576656e7473223a5b7b224174223a5b32362c31342c7b225265706f72746564223a5b31313630363033373639383734363337373436352c7b22537563636565646564223a2231323032363130652d356435302d386264352d623631632d363639646234663635373536227d5d7d5d7d2c7b224174223a5b32362c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32352c31382c224f776564225d7d2c7b224174223a5b32352c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37392c31392c7b22456e7465726564223a5b32342c315d7d5d7d2c7b224174223a5b37392c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b37392c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38302c31372c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b38312c31362c7b22456e7465726564223a5b38302c305d7d5d7d2c7b224174223a5b38322c31352c7b22456e7465726564223a5b38312c305d7d5d7d2c7b224174223a5b38322c31352c7b225363686564756c6564223a5b31373337353233303536323038373933383537312c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d5d7d2c7b226174223a22323032372d30312d30325431383a34313a33332e3438365a222c226576656e7473223a5b7b224174223a5b35302c35392c7b22416e737765726564223a7b22537563636565646564223a7b226964223a2230316132643762352d303131332d376665382d613535632d646434616164616666313061222c226e616d65223a2263616e63656c6c65642d6465746163686564227d7d7d5d7d2c7b224174223a5b35302c35392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38322c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	7	2027-01-02 18:41:33.490575+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3438395a222c226576656e7473223a5b7b224174223a5b38322c31352c7b225265706f72746564223a5b31373337353233303536323038373933383537312c7b22537563636565646564223a2234376663383233662d383730332d383963372d616139622d643462393536303434316333227d5d7d5d7d2c7b224174223a5b38322c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38312c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38302c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32342c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38332c32312c7b22456e7465726564223a5b32332c315d7d5d7d2c7b224174223a5b38332c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32332c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38342c32342c7b22456e7465726564223a5b32322c315d7d5d7d2c7b224174223a5b38342c32342c7b22456e64696e67223a22536b6970706564227d5d7d2c7b224174223a5b38342c32342c7b224c656674223a22536b6970706564227d5d7d2c7b224174223a5b32322c32352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33332e34365a227d5d7d2c7b224174223a5b32312c32362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c2254696d65724669726564225d7d2c7b224174223a5b38352c32362c7b22456e7465726564223a5b32302c315d7d5d7d2c7b224174223a5b38362c32352c7b22456e7465726564223a5b38352c305d7d5d7d2c7b224174223a5b38372c32322c7b22456e7465726564223a5b38362c305d7d5d7d2c7b224174223a5b38382c32302c7b22456e7465726564223a5b38372c305d7d5d7d2c7b224174223a5b38392c31382c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39302c31342c7b22456e7465726564223a5b38392c305d7d5d7d2c7b224174223a5b39302c31342c7b225363686564756c6564223a5b373734323536353534383532373739373636312c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39302c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	8	2027-01-02 18:41:33.509638+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3530375a222c226576656e7473223a5b7b224174223a5b39302c31342c7b225265706f72746564223a5b373734323536353534383532373739373636312c7b22537563636565646564223a2265336562666362642d656661382d386436622d393962622d666230643436646161373838227d5d7d5d7d2c7b224174223a5b39302c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38392c31382c224f776564225d7d2c7b224174223a5b38392c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39312c31392c7b22456e7465726564223a5b38382c315d7d5d7d2c7b224174223a5b39312c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b39312c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39322c31372c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39332c31362c7b22456e7465726564223a5b39322c305d7d5d7d2c7b224174223a5b39342c31352c7b22456e7465726564223a5b39332c305d7d5d7d2c7b224174223a5b39342c31352c7b225363686564756c6564223a5b31323131343637393936333934353832363031382c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39342c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	9	2027-01-02 18:41:33.514711+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3531325a222c226576656e7473223a5b7b224174223a5b39342c31352c7b225265706f72746564223a5b31323131343637393936333934353832363031382c7b22537563636565646564223a2265626434333531642d643462642d386336612d623733332d623231626263613539326464227d5d7d5d7d2c7b224174223a5b39342c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39332c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39322c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38382c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39352c32312c7b22456e7465726564223a5b38372c315d7d5d7d2c7b224174223a5b39352c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38372c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39362c32342c7b22456e7465726564223a5b38362c315d7d5d7d2c7b224174223a5b39372c32332c7b22456e7465726564223a5b39362c305d7d5d7d2c7b224174223a5b39372c32332c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	10	2027-01-02 18:41:33.521514+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3532315a222c226576656e7473223a5b7b224174223a5b31322c382c7b225265706f72746564223a5b353532323831393835373639363337323132342c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31322c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31312c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39382c392c7b22456e7465726564223a5b31302c325d7d5d7d2c7b224174223a5b39392c382c7b22456e7465726564223a5b39382c305d7d5d7d2c7b224174223a5b39392c382c7b225363686564756c6564223a5b31333938303133313233383939343130393039352c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a322e357d5d7d5d7d2c7b224174223a5b39392c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	11	2027-01-02 18:41:33.527232+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3532365a222c226576656e7473223a5b7b224174223a5b31342c382c7b225265706f72746564223a5b31353031353630313630353938303631393031392c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31342c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31332c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130302c392c7b22456e7465726564223a5b31302c335d7d5d7d2c7b224174223a5b3130312c382c7b22456e7465726564223a5b3130302c305d7d5d7d2c7b224174223a5b3130312c382c7b225363686564756c6564223a5b31303430393032353835303930353733353231342c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a2278227d5d7d5d7d2c7b224174223a5b3130312c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	12	2027-01-02 18:41:33.533368+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3533325a222c226576656e7473223a5b7b224174223a5b31372c31312c7b225265706f72746564223a5b353535373631313137363138333735303032332c7b22537563636565646564223a2232666639343865332d393432322d386361342d393636632d303532646530306637646138227d5d7d5d7d2c7b224174223a5b31372c31312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31352c31332c22536174697366696564225d7d2c7b224174223a5b31362c31322c7b224c656674223a22537563636565646564227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	13	2027-01-02 18:41:33.544347+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3534335a222c226576656e7473223a5b7b224174223a5b37372c38352c7b225265706f72746564223a5b31313433313537323935343733303930333538332c7b224661696c6564223a7b2274797065223a22476f6e65222c226d657373616765223a2269742063616e6e6f7420626520756e646f6e65222c2273746570223a22686f70656c657373227d7d5d7d5d7d2c7b224174223a5b37372c38352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37362c38362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b3130322c38322c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b3130332c38312c7b22456e7465726564223a5b3130322c305d7d5d7d2c7b224174223a5b3130342c38302c7b22456e7465726564223a5b3130332c305d7d5d7d2c7b224174223a5b3130342c38302c7b225363686564756c6564223a5b31303833353635353837303234353336363836392c7b227175657565223a226f757473696465222c226163746976697479223a22756e646f222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b3130342c38302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	14	2027-01-02 18:41:33.551239+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e35355a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b393230383735313837363433363339333637382c66616c73655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a383139303533333838313337303639373239337d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e35355a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e35355a227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	15	2027-01-02 18:41:33.555854+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3535355a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b383139303533333838313337303639373239332c747275655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a393234333839393138323330333032393035317d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e3535355a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c322c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33332e3535355a227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	16	2027-01-02 18:41:33.560459+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e35365a222c226576656e7473223a5b7b224174223a5b32382c32382c7b22436865636b706f696e746564223a35307d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	17	2027-01-02 18:41:33.568439+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33332e3536375a222c226576656e7473223a5b7b224174223a5b32382c32382c7b225265706f72746564223a5b393234333839393138323330333032393035312c7b224661696c6564223a7b2274797065223a2242757379222c226d657373616765223a22747279206c61746572222c2264657461696c73223a3530332c2273746570223a22666c616b79227d7d5d7d5d7d2c7b224174223a5b32382c32382c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b32372c32392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a35342e3538383535313937325a227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	18	2027-01-02 18:41:34.462078+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3436315a222c226576656e7473223a5b7b224174223a5b35372c37362c2254696d65724669726564225d7d2c7b224174223a5b35372c37362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2254696d656f7574222c226d657373616765223a227468652074696d656f757420706173736564222c2273746570223a226c617465227d7d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	30	2027-01-02 18:41:34.642643+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e36345a222c226576656e7473223a5b7b224174223a5b3131322c36372c7b225265706f72746564223a5b31313937323931323634343235333134333630322c7b22537563636565646564223a2233353130396632642d626130632d383861652d626266372d626262356163353632396534227d5d7d5d7d2c7b224174223a5b3131322c36372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131312c36382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131302c36392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b35342c37302c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d2c7b226174223a22323032372d30312d30325431383a34313a33342e3634325a222c226576656e7473223a5b7b224174223a5b3131382c3130302c7b22416e737765726564223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b3131382c3130302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131372c3130312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131362c3130322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36342c3130332c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	9	2027-01-02 18:41:37.439304+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3433345a222c226576656e7473223a5b7b224174223a5b39342c31352c7b225265706f72746564223a5b323930303833333535383735383432373331362c7b22537563636565646564223a2237373331346566392d646334362d386136342d623364612d373237303033393436306264227d5d7d5d7d2c7b224174223a5b39342c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39332c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39322c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38382c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39352c32312c7b22456e7465726564223a5b38372c315d7d5d7d2c7b224174223a5b39352c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38372c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39362c32342c7b22456e7465726564223a5b38362c315d7d5d7d2c7b224174223a5b39372c32332c7b22456e7465726564223a5b39362c305d7d5d7d2c7b224174223a5b39372c32332c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	19	2027-01-02 18:41:34.571816+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e35375a222c226576656e7473223a5b7b2243616e63656c526571756573746564223a226974207761732063616e63656c6c6564227d2c7b224174223a5b372c332c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b392c342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b382c372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b39372c32332c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b39362c32342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b38362c32352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b38352c32362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b32302c32372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b32372c32392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33302c33302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33312c33312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b32392c33322c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33332c33342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33322c33352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33392c33372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33382c33382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33372c33392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b33352c34302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b3130352c34322c7b22456e7465726564223a5b33342c315d7d5d7d2c7b224174223a5b3130362c34312c7b22456e7465726564223a5b3130352c305d7d5d7d2c7b224174223a5b3130362c34312c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e35375a227d5d7d2c7b224174223a5b37382c34392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34322c35302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34332c35342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35332c36312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35322c36352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b37332c39382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b3130372c39362c7b22456e7465726564223a5b36352c305d7d5d7d2c7b224174223a5b3130382c39352c7b22456e7465726564223a5b3130372c305d7d5d7d2c7b224174223a5b3130392c39342c7b22456e7465726564223a5b3130382c305d7d5d7d2c7b224174223a5b3130392c39342c7b225363686564756c6564223a5b353139393637363836323031323537343935322c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a2266306162633461612d646161632d383336612d626662612d653836626138616232323166227d5d7d5d7d2c7b224174223a5b3130362c34312c2254696d65724669726564225d7d2c7b224174223a5b3130362c34312c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b3130362c34312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130352c34322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b33342c34332c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-0113-791a-91f3-fa7651dda2e2	1	2027-01-02 18:41:34.575641+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3537345a222c226576656e7473223a5b7b2243616e63656c526571756573746564223a2269747320706172656e742063616e63656c6c6564206e6f206c6f6e6765722077616e7473206974227d2c7b224174223a5b312c302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b302c312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b22456e646564223a5b2243616e63656c6c6564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e742063616e63656c6c6564206e6f206c6f6e6765722077616e7473206974222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b5-0113-7a51-9337-7c5f3005774c	1	2027-01-02 18:41:34.575641+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3537345a222c226576656e7473223a5b7b2243616e63656c526571756573746564223a2269747320706172656e742063616e63656c6c6564206e6f206c6f6e6765722077616e7473206974227d2c7b224174223a5b312c302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b302c312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b22456e646564223a5b2243616e63656c6c6564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e742063616e63656c6c6564206e6f206c6f6e6765722077616e7473206974222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	20	2027-01-02 18:41:34.579895+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3537395a222c226576656e7473223a5b7b224174223a5b35312c36302c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2263616e63656c6c6564222c2273746570223a226d697373696e67222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b35312c36302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34392c35362c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2263616e63656c6c6564222c2273746570223a22736861726564222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b34392c35362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34382c35372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34372c35362c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e742063616e63656c6c6564206e6f206c6f6e6765722077616e7473206974222c2273746570223a22736861726564222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b34372c35362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34362c35372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34352c35382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b34342c35352c7b22416e737765726564223a7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e742063616e63656c6c6564206e6f206c6f6e6765722077616e7473206974222c2273746570223a226368696c64222c22726574727961626c65223a66616c73657d7d7d5d7d2c7b224174223a5b34342c35352c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	21	2027-01-02 18:41:34.5827+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3538325a222c226576656e7473223a5b7b224174223a5b3130392c39342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	22	2027-01-02 18:41:34.586279+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3538345a222c226576656e7473223a5b7b224174223a5b31392c31312c7b225265706f72746564223a5b393336393730343438383436333834303434342c7b22537563636565646564223a2263646233323137302d643433332d383563372d626464652d393837343039386637663433227d5d7d5d7d2c7b224174223a5b31392c31312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b31382c31322c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b31352c31332c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	23	2027-01-02 18:41:34.595309+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e35395a222c226576656e7473223a5b7b224174223a5b35352c36362c7b225265706f72746564223a5b383137383432333339303533333230393937342c7b22537563636565646564223a2263366137636332322d316136312d386463632d626335662d663631346637306134396437227d5d7d5d7d2c7b224174223a5b35352c36362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35342c37302c224f776564225d7d2c7b224174223a5b3131302c36392c7b22456e7465726564223a5b35342c305d7d5d7d2c7b224174223a5b3131312c36382c7b22456e7465726564223a5b3131302c305d7d5d7d2c7b224174223a5b3131322c36372c7b22456e7465726564223a5b3131312c305d7d5d7d2c7b224174223a5b3131322c36372c7b225363686564756c6564223a5b31313937323931323634343235333134333630322c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a5b2275706c6f61646564222c2263366137636332322d316136312d386463632d626335662d663631346637306134396437225d7d5d7d5d7d2c7b224174223a5b3131322c36372c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	24	2027-01-02 18:41:34.599305+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3539365a222c226576656e7473223a5b7b224174223a5b35392c37312c7b225265706f72746564223a5b31313034393436323131333033303330313639352c7b22537563636565646564223a2231306230393134662d653861612d383566622d623766642d336265303831353935343439227d5d7d5d7d2c7b224174223a5b35392c37312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35382c37352c224f776564225d7d2c7b224174223a5b3131332c37342c7b22456e7465726564223a5b35382c305d7d5d7d2c7b224174223a5b3131342c37332c7b22456e7465726564223a5b3131332c305d7d5d7d2c7b224174223a5b3131352c37322c7b22456e7465726564223a5b3131342c305d7d5d7d2c7b224174223a5b3131352c37322c7b225363686564756c6564223a5b373234323937363732363533333531313136332c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b3131352c37322c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	25	2027-01-02 18:41:34.606749+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3630365a222c226576656e7473223a5b7b224174223a5b37302c34352c7b225265706f72746564223a5b31373431343833333035353631363132343538312c7b22537563636565646564223a2231666536613062352d323132332d383136312d623034322d656334633965383066343236227d5d7d5d7d2c7b224174223a5b37302c34352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36392c34362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36382c34372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b34302c34382c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	26	2027-01-02 18:41:34.613778+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3631335a222c226576656e7473223a5b7b224174223a5b39392c382c7b225265706f72746564223a5b31333938303133313233383939343130393039352c7b22537563636565646564223a2237663830616635622d343231622d383332662d616435632d336466353735346338623230227d5d7d5d7d2c7b224174223a5b39392c382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b39382c392c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	27	2027-01-02 18:41:34.620575+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e36325a222c226576656e7473223a5b7b224174223a5b3130312c382c7b225265706f72746564223a5b31303430393032353835303930353733353231342c7b22537563636565646564223a2234373364313862612d363262322d386266372d623338662d396137303863383138643939227d5d7d5d7d2c7b224174223a5b3130312c382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b3130302c392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b31302c31302c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	28	2027-01-02 18:41:34.631936+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3633315a222c226576656e7473223a5b7b224174223a5b3130342c38302c7b225265706f72746564223a5b31303833353635353837303234353336363836392c7b22537563636565646564223a2234363562656264372d323263392d386434342d396139612d343864303538616236396161227d5d7d5d7d2c7b224174223a5b3130342c38302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130332c38312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130322c38322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36312c39302c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b36302c39322c7b224c656674223a2243616e63656c6c6564227d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	29	2027-01-02 18:41:34.635341+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3633345a222c226576656e7473223a5b7b224174223a5b3130392c39342c7b225265706f72746564223a5b353139393637363836323031323537343935322c7b22537563636565646564223a2266623033373539302d623063372d383636642d386435392d383762653464396630346337227d5d7d5d7d2c7b224174223a5b3130392c39342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130382c39352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130372c39362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36352c39392c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b36342c3130332c224f776564225d7d2c7b224174223a5b3131362c3130322c7b22456e7465726564223a5b36342c305d7d5d7d2c7b224174223a5b3131372c3130312c7b22456e7465726564223a5b3131362c305d7d5d7d2c7b224174223a5b3131382c3130302c7b22456e7465726564223a5b3131372c305d7d5d7d2c7b224174223a5b3131382c3130302c7b2243616c6c6564223a7b2263616c6c223a383837383930353731343633393637313831342c226964223a2230316132643762352d303561612d373166382d623734632d376265383430383233366362222c226e616d65223a22717569636b2d3031613264376235303561613731663862373463376265383430383233366362222c2274656d706c617465223a22717569636b222c22696e707574223a6e756c6c7d7d5d7d5d7d5d
1	01a2d7b5-05aa-71f8-b74c-7be8408236cb	0	2027-01-02 18:41:34.638653+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3633385a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303561612d373166382d623734632d376265383430383233366362222c226e616d65223a22717569636b2d3031613264376235303561613731663862373463376265383430383233366362222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a22717569636b222c2272657175657374223a2230303030303030302d303030302d303030302d303030302d303030303030303030303030222c2273656564223a31323631393434383534333530343634393035332c226c696e65616765223a7b22706172656e74223a7b226e616d65223a2263616e63656c6c6564222c2272756e223a2230316132643762352d303065622d373030302d383339642d623936363836393436356332222c226672616d65223a3131382c2263616c6c223a383837383930353731343633393637313831347d2c22616e636573746f7273223a5b2230316132643762352d303065622d373030302d383339642d623936363836393436356332225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393438333934303234303330373830373638327d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393438333934303234303330373830373638327d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e3633385a227d5d7d2c7b224174223a5b312c302c2254696d65724669726564225d7d2c7b224174223a5b312c302c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b312c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b302c312c7b224c656674223a22537563636565646564227d5d7d2c7b22456e646564223a5b22537563636565646564222c7b22537563636565646564223a6e756c6c7d5d7d5d7d5d
1	01a2d7b5-00eb-7000-839d-b966869465c2	31	2027-01-02 18:41:34.645234+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3634345a222c226576656e7473223a5b7b224174223a5b3131352c37322c7b225265706f72746564223a5b373234323937363732363533333531313136332c7b22537563636565646564223a2264353530363138312d393835312d383161392d623065642d373938633233653633663538227d5d7d5d7d2c7b224174223a5b3131352c37322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131342c37332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3131332c37342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b35382c37352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35372c37362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b35362c37382c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b362c3130342c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b322c3130352c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b312c3130362c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b302c3130372c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b22456e646564223a5b2243616e63656c6c6564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a226974207761732063616e63656c6c6564222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	0	2027-01-02 18:41:34.679004+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3637385a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303564362d373030302d383362392d626233393930616664646432222c226e616d65223a227465726d696e61746564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2265766572797468696e67222c226c6162656c73223a7b227465616d223a2273686f70227d2c2272657175657374223a2236303037376231642d643162362d383536362d383430322d333031633832643537346131222c2273656564223a31303731393334393438313633383638333431312c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333233353335333031343735303935303139337d7d2c22696e707574223a7b226974656d73223a5b7b227072696365223a2032302e30302c20226964223a203132333435363738393031323334353637383930313233347d2c207b2262223a203165322c202261223a20225c7530306663227d2c20322e35302c202278225d2c226c6162656c223a22706c61696e222c22756e74696c223a22323032372d30312d30325431383a34313a34392e3636373837343831375a227d7d7d2c7b224174223a5b302c3130372c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b302c3130372c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3637385a227d5d7d2c7b224174223a5b312c3130362c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c3130352c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b332c302c7b22456e7465726564223a5b322c305d7d5d7d2c7b224174223a5b332c302c7b2241737369676e6564223a7b226c6162656c223a22706c61696e227d7d5d7d2c7b224174223a5b332c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c312c7b22456e7465726564223a5b322c315d7d5d7d2c7b224174223a5b342c312c7b225363686564756c6564223a5b31343938393836373239343130303133333632372c7b227175657565223a226f757473696465222c226163746976697479223a2275706c6f6164222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	1	2027-01-02 18:41:34.683126+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3638325a222c226576656e7473223a5b7b224174223a5b342c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	2	2027-01-02 18:41:34.685184+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3638345a222c226576656e7473223a5b7b224174223a5b342c312c7b2246696c6564223a5b7b227265706f72742e747874223a227061776c3a2f2f6430303662346532356631353936666230316132643762353035643637303030383362396262333939306166646464322f7265706f72742e747874227d2c5b5d5d7d5d7d2c7b224174223a5b342c312c7b225265706f72746564223a5b31343938393836373239343130303133333632372c7b22537563636565646564223a2275706c6f61646564227d5d7d5d7d2c7b224174223a5b342c312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c322c7b22456e7465726564223a5b322c325d7d5d7d2c7b224174223a5b352c322c7b225363686564756c6564223a5b31313234333034383231313734313230373333382c7b227175657565223a225f706f6473222c226163746976697479223a22706f64222c22696e707574223a6e756c6c2c22706f64223a7b22696d616765223a2262757379626f783a312e3335222c22656e76223a7b224c4142454c223a22706c61696e227d2c22656e765f66726f6d223a5b5d2c227265736f7572636573223a6e756c6c7d7d5d7d5d7d2c7b224174223a5b352c322c7b224c6561736564223a5b22766d3a33393038332f383537363235633137313332222c312c6e756c6c5d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	3	2027-01-02 18:41:34.713977+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3730365a222c226576656e7473223a5b7b224174223a5b352c322c7b225265706f72746564223a5b31313234333034383231313734313230373333382c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c3130342c7b22456e7465726564223a5b322c335d7d5d7d2c7b224174223a5b372c332c7b22456e7465726564223a5b362c305d7d5d7d2c7b224174223a5b372c332c7b224177616974696e67223a2270616464696e67227d5d7d2c7b224174223a5b382c372c7b22456e7465726564223a5b362c315d7d5d7d2c7b224174223a5b392c342c7b22456e7465726564223a5b382c305d7d5d7d2c7b224174223a5b392c342c7b224177616974696e67223a2276657264696374227d5d7d2c7b224174223a5b31302c31302c7b22456e7465726564223a5b362c325d7d5d7d2c7b224174223a5b31302c31302c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d2c7b2261223a22c3bc222c2262223a3130302e307d2c322e352c2278225d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31312c392c7b22456e7465726564223a5b31302c305d7d5d7d2c7b224174223a5b31322c382c7b22456e7465726564223a5b31312c305d7d5d7d2c7b224174223a5b31322c382c7b225363686564756c6564223a5b343432303432383938333537363637333832372c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d7d5d7d5d7d2c7b224174223a5b31332c392c7b22456e7465726564223a5b31302c315d7d5d7d2c7b224174223a5b31342c382c7b22456e7465726564223a5b31332c305d7d5d7d2c7b224174223a5b31342c382c7b225363686564756c6564223a5b31313538373837393132373834393332363237392c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b2261223a22c3bc222c2262223a3130302e307d7d5d7d5d7d2c7b224174223a5b31352c31332c7b22456e7465726564223a5b362c335d7d5d7d2c7b224174223a5b31352c31332c7b224c6973746564223a7b226974656d73223a7b2252616e6765223a337d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31362c31322c7b22456e7465726564223a5b31352c305d7d5d7d2c7b224174223a5b31372c31312c7b22456e7465726564223a5b31362c305d7d5d7d2c7b224174223a5b31372c31312c7b225363686564756c6564223a5b353933333639323232343639313838313034332c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a307d5d7d5d7d2c7b224174223a5b31382c31322c7b22456e7465726564223a5b31352c315d7d5d7d2c7b224174223a5b31392c31312c7b22456e7465726564223a5b31382c305d7d5d7d2c7b224174223a5b31392c31312c7b225363686564756c6564223a5b3933313834313133313638383535313236332c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a317d5d7d5d7d2c7b224174223a5b32302c32372c7b22456e7465726564223a5b362c345d7d5d7d2c7b224174223a5b32312c32362c7b22456e7465726564223a5b32302c305d7d5d7d2c7b224174223a5b32322c32352c7b22456e7465726564223a5b32312c305d7d5d7d2c7b224174223a5b32332c32322c7b22456e7465726564223a5b32322c305d7d5d7d2c7b224174223a5b32342c32302c7b22456e7465726564223a5b32332c305d7d5d7d2c7b224174223a5b32352c31382c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b32362c31342c7b22456e7465726564223a5b32352c305d7d5d7d2c7b224174223a5b32362c31342c7b225363686564756c6564223a5b31363332343730343037303433303932303634392c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b32372c32392c7b22456e7465726564223a5b362c355d7d5d7d2c7b224174223a5b32382c32382c7b22456e7465726564223a5b32372c305d7d5d7d2c7b224174223a5b32382c32382c7b225363686564756c6564223a5b31353233363837303037353833363132323332382c7b227175657565223a226f757473696465222c226163746976697479223a22666c616b79222c22696e707574223a6e756c6c2c227072696f72697479223a332c22617474656d70745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2271756575655f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d7d5d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3730365a227d5d7d2c7b224174223a5b32392c33322c7b22456e7465726564223a5b362c365d7d5d7d2c7b224174223a5b33302c33302c7b22456e7465726564223a5b32392c305d7d5d7d2c7b224174223a5b33302c33302c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3730365a227d5d7d2c7b224174223a5b33312c33312c7b22456e7465726564223a5b32392c315d7d5d7d2c7b224174223a5b33312c33312c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33322c33352c7b22456e7465726564223a5b362c375d7d5d7d2c7b224174223a5b33332c33342c7b22456e7465726564223a5b33322c315d7d5d7d2c7b224174223a5b33332c33342c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33342c34332c7b22456e7465726564223a5b362c385d7d5d7d2c7b224174223a5b33352c34302c7b22456e7465726564223a5b33342c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e7465726564223a5b33352c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224578706563746564222c226d657373616765223a22222c2273746570223a2268616e646c6564227d7d7d5d7d2c7b224174223a5b33362c33362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b33372c33392c7b22456e7465726564223a5b33352c315d7d5d7d2c7b224174223a5b33382c33382c7b22456e7465726564223a5b33372c305d7d5d7d2c7b224174223a5b33392c33372c7b22456e7465726564223a5b33382c305d7d5d7d2c7b224174223a5b33392c33372c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b34302c34382c7b22456e7465726564223a5b362c395d7d5d7d2c7b224174223a5b34312c34342c7b22456e7465726564223a5b34302c305d7d5d7d2c7b224174223a5b34312c34342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e3730365a227d5d7d2c7b224174223a5b34322c35302c7b22456e7465726564223a5b362c31305d7d5d7d2c7b224174223a5b34322c35302c7b22526571756573746564223a7b226b6579223a227465726d696e61746564222c226c696d6974223a312c2263616c6c223a31353835343138353938363536363233303135377d7d5d7d2c7b224174223a5b34332c35342c7b22456e7465726564223a5b362c31325d7d5d7d2c7b224174223a5b34332c35342c7b22526571756573746564223a7b226b6579223a227465726d696e61746564222c226c696d6974223a312c2263616c6c223a31303231333630323932353235373931333234397d7d5d7d2c7b224174223a5b34342c35352c7b22456e7465726564223a5b362c31335d7d5d7d2c7b224174223a5b34342c35352c7b2243616c6c6564223a7b2263616c6c223a31313532343131363531323434393934343332352c226964223a2230316132643762352d303566322d373533622d393865302d336162663565613436633439222c226e616d65223a22776169742d3031613264376235303566323735336239386530336162663565613436633439222c2274656d706c617465223a2277616974222c22696e707574223a317d7d5d7d2c7b224174223a5b34352c35382c7b22456e7465726564223a5b362c31345d7d5d7d2c7b224174223a5b34352c35382c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b312c325d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b34362c35372c7b22456e7465726564223a5b34352c305d7d5d7d2c7b224174223a5b34372c35362c7b22456e7465726564223a5b34362c305d7d5d7d2c7b224174223a5b34372c35362c7b2243616c6c6564223a7b2263616c6c223a31343630343132333334353832333430303534382c226964223a2230316132643762352d303566322d376234632d626162622d333830616330623835303534222c226e616d65223a227465726d696e617465642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b34382c35372c7b22456e7465726564223a5b34352c315d7d5d7d2c7b224174223a5b34392c35362c7b22456e7465726564223a5b34382c305d7d5d7d2c7b224174223a5b34392c35362c7b2243616c6c6564223a7b2263616c6c223a31343630333435363630333231373438323135342c226964223a2230316132643762352d303566322d373735332d393662362d633038306433303165346262222c226e616d65223a227465726d696e617465642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35302c35392c7b22456e7465726564223a5b362c31355d7d5d7d2c7b224174223a5b35302c35392c7b2243616c6c6564223a7b2263616c6c223a31313133353732333936323436313938323836322c226964223a2230316132643762352d303566322d373662382d623539302d383063376665623964653762222c226e616d65223a227465726d696e617465642d6465746163686564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35312c36302c7b22456e7465726564223a5b362c31365d7d5d7d2c7b224174223a5b35312c36302c7b2243616c6c6564223a7b2263616c6c223a333934373535363032393532393533383238302c226964223a2230316132643762352d303566322d373837362d396533342d363436303338663661666536222c226e616d65223a226c6174652d3031613264376235303566323738373639653334363436303338663661666536222c2274656d706c617465223a226c617465222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35322c36352c7b22456e7465726564223a5b362c31375d7d5d7d2c7b224174223a5b35332c36312c7b22456e7465726564223a5b35322c305d7d5d7d2c7b224174223a5b35332c36312c7b225363686564756c6564223a5b31313731333037333631343938393634393839332c7b227175657565223a2269646c65222c226163746976697479223a2269646c65222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b35342c37302c7b22456e7465726564223a5b362c31385d7d5d7d2c7b224174223a5b35352c36362c7b22456e7465726564223a5b35342c305d7d5d7d2c7b224174223a5b35352c36362c7b225363686564756c6564223a5b31363037343838303831393636333134353735372c7b227175657565223a226f757473696465222c226163746976697479223a22646f75627466756c222c22696e707574223a6e756c6c2c226865617274626561745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2266696c6573223a7b22676976656e2f7265706f72742e747874223a227061776c3a2f2f6430303662346532356631353936666230316132643762353035643637303030383362396262333939306166646464322f7265706f72742e747874227d7d5d7d5d7d2c7b224174223a5b35362c37382c7b22456e7465726564223a5b362c31395d7d5d7d2c7b224174223a5b35372c37362c7b22456e7465726564223a5b35362c305d7d5d7d2c7b224174223a5b35372c37362c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33352e3730365a227d5d7d2c7b224174223a5b35382c37352c7b22456e7465726564223a5b35372c305d7d5d7d2c7b224174223a5b35392c37312c7b22456e7465726564223a5b35382c305d7d5d7d2c7b224174223a5b35392c37312c7b225363686564756c6564223a5b343738323132393635343730353839393533372c7b227175657565223a226f757473696465222c226163746976697479223a226c617465222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36302c39322c7b22456e7465726564223a5b362c32305d7d5d7d2c7b224174223a5b36312c39302c7b22456e7465726564223a5b36302c305d7d5d7d2c7b224174223a5b36322c38332c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b36332c37392c7b22456e7465726564223a5b36322c305d7d5d7d2c7b224174223a5b36332c37392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e3730365a227d5d7d2c7b224174223a5b36342c3130332c7b22456e7465726564223a5b362c32315d7d5d7d2c7b224174223a5b36352c39392c7b22456e7465726564223a5b36342c305d7d5d7d2c7b224174223a5b36362c39372c7b22456e7465726564223a5b36352c305d7d5d7d2c7b224174223a5b36372c39332c7b22456e7465726564223a5b36362c305d7d5d7d2c7b224174223a5b36372c39332c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e3730365a227d5d7d2c7b224174223a5b34312c34342c2254696d65724669726564225d7d2c7b224174223a5b34312c34342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b34312c34342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36382c34372c7b22456e7465726564223a5b34302c315d7d5d7d2c7b224174223a5b36392c34362c7b22456e7465726564223a5b36382c305d7d5d7d2c7b224174223a5b37302c34352c7b22456e7465726564223a5b36392c305d7d5d7d2c7b224174223a5b37302c34352c7b225363686564756c6564223a5b31373838313234303135393330363138363131392c7b227175657565223a226f757473696465222c226163746976697479223a2274696479222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36332c37392c2254696d65724669726564225d7d2c7b224174223a5b36332c37392c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36332c37392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36322c38332c224f776564225d7d2c7b224174223a5b36322c38332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c7b22456e7465726564223a5b36312c315d7d5d7d2c7b224174223a5b37322c38342c7b22456e7465726564223a5b37312c305d7d5d7d2c7b224174223a5b37322c38342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e3730365a227d5d7d2c7b224174223a5b36372c39332c2254696d65724669726564225d7d2c7b224174223a5b36372c39332c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36372c39332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36362c39372c224f776564225d7d2c7b224174223a5b36362c39372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37332c39382c7b22456e7465726564223a5b36352c315d7d5d7d2c7b224174223a5b37332c39382c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b37322c38342c2254696d65724669726564225d7d2c7b224174223a5b37322c38342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b37322c38342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c224f776564225d7d2c7b224174223a5b37312c38382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37342c38392c7b22456e7465726564223a5b36312c325d7d5d7d2c7b224174223a5b37342c38392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224661696c6564222c226d657373616765223a22222c2273746570223a2262726f6b656e227d7d7d5d7d2c7b224174223a5b37342c38392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b37362c38362c7b22456e7465726564223a5b37352c305d7d5d7d2c7b224174223a5b37372c38352c7b22456e7465726564223a5b37362c305d7d5d7d2c7b224174223a5b37372c38352c7b225363686564756c6564223a5b333336363132333237333236303335333636382c7b227175657565223a226f757473696465222c226163746976697479223a22686f70656c657373222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-05f2-753b-98e0-3abf5ea46c49	0	2027-01-02 18:41:34.720956+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3731395a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303566322d373533622d393865302d336162663565613436633439222c226e616d65223a22776169742d3031613264376235303566323735336239386530336162663565613436633439222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2230303030303030302d303030302d303030302d303030302d303030303030303030303030222c2273656564223a343432373335393136303032383030313236382c226c696e65616765223a7b22706172656e74223a7b226e616d65223a227465726d696e61746564222c2272756e223a2230316132643762352d303564362d373030302d383362392d626233393930616664646432222c226672616d65223a34342c2263616c6c223a31313532343131363531323434393934343332357d2c22616e636573746f7273223a5b2230316132643762352d303564362d373030302d383362392d626233393930616664646432225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393439313832333534353537353030353635307d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393439313832333534353537353030353635307d7d2c22696e707574223a317d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	4	2027-01-02 18:41:34.723037+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3732325a222c226576656e7473223a5b7b224174223a5b34322c35302c224772616e746564225d7d2c7b224174223a5b37382c34392c7b22456e7465726564223a5b34322c305d7d5d7d2c7b224174223a5b37382c34392c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-05f2-7b4c-babb-380ac0b85024	0	2027-01-02 18:41:34.72481+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3732335a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303566322d376234632d626162622d333830616330623835303234222c226e616d65223a227465726d696e617465642d736861726564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a31363132393831373534353433323536383830322c226c696e65616765223a7b22706172656e74223a7b226e616d65223a227465726d696e61746564222c2272756e223a2230316132643762352d303564362d373030302d383362392d626233393930616664646432222c226672616d65223a34372c2263616c6c223a31343630343132333334353832333430303534387d2c22616e636573746f7273223a5b2230316132643762352d303564362d373030302d383362392d626233393930616664646432225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393439313832333534353537353030353635307d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393439313832333534353537353030353635307d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d2c7b224a6f696e6564223a7b226e616d65223a227465726d696e61746564222c2272756e223a2230316132643762352d303564362d373030302d383362392d626233393930616664646432222c226672616d65223a34392c2263616c6c223a31343630333435363630333231373438323135347d7d5d7d5d
1	01a2d7b5-05f2-76b8-b590-80c7feb9de24	0	2027-01-02 18:41:34.72481+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3732335a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d303566322d373662382d623539302d383063376665623964653234222c226e616d65223a227465726d696e617465642d6465746163686564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a373431363132323930383535353235363631392c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a393439313832333534353537353030353635307d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	5	2027-01-02 18:41:34.72481+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3732335a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3732335a227d5d7d2c7b224174223a5b31322c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31342c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31372c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31392c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32362c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35352c36362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35392c37312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37302c34352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37372c38352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	6	2027-01-02 18:41:34.731867+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3733315a222c226576656e7473223a5b7b224174223a5b35302c35392c7b22416e737765726564223a7b22537563636565646564223a7b226964223a2230316132643762352d303566322d373662382d623539302d383063376665623964653234222c226e616d65223a227465726d696e617465642d6465746163686564227d7d7d5d7d2c7b224174223a5b35302c35392c7b224c656674223a22537563636565646564227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	7	2027-01-02 18:41:34.734064+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3733335a222c226576656e7473223a5b7b224174223a5b32362c31342c7b225265706f72746564223a5b31363332343730343037303433303932303634392c7b22537563636565646564223a2266626561313164312d656438382d386231312d616563382d613165636231613339343763227d5d7d5d7d2c7b224174223a5b32362c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32352c31382c224f776564225d7d2c7b224174223a5b32352c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37392c31392c7b22456e7465726564223a5b32342c315d7d5d7d2c7b224174223a5b37392c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b37392c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38302c31372c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b38312c31362c7b22456e7465726564223a5b38302c305d7d5d7d2c7b224174223a5b38322c31352c7b22456e7465726564223a5b38312c305d7d5d7d2c7b224174223a5b38322c31352c7b225363686564756c6564223a5b31343339313430313332363033373937363039372c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b38322c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	3	2027-01-02 18:41:35.866065+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3836355a222c226576656e7473223a5b7b224174223a5b342c362c7b225265706f72746564223a5b31373631343838383534313038363835303431372c7b22537563636565646564223a2231306531316633342d646637632d386637312d393136392d653862333138393934323035227d5d7d5d7d2c7b224174223a5b342c362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c372c7b22456e7465726564223a5b302c335d7d5d7d2c7b224174223a5b352c372c7b225363686564756c6564223a5b31343036363633343435343538383232343832392c7b227175657565223a226f757473696465222c226163746976697479223a2273686970222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c372c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	4	2027-01-02 18:41:35.867944+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3836375a222c226576656e7473223a5b7b224174223a5b352c372c7b225265706f72746564223a5b31343036363633343435343538383232343832392c7b224661696c6564223a7b2274797065223a224e6f56616e222c226d657373616765223a22222c2273746570223a2273686970227d7d5d7d5d7d2c7b224174223a5b352c372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b362c332c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b372c322c7b22456e7465726564223a5b362c305d7d5d7d2c7b224174223a5b382c312c7b22456e7465726564223a5b372c305d7d5d7d2c7b224174223a5b382c312c7b225363686564756c6564223a5b363630303232313530323635323139323530392c7b227175657565223a226f757473696465222c226163746976697479223a2272656c65617365222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b382c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	8	2027-01-02 18:41:34.740976+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e37345a222c226576656e7473223a5b7b224174223a5b38322c31352c7b225265706f72746564223a5b31343339313430313332363033373937363039372c7b22537563636565646564223a2238346132306262622d623733612d383838362d623834312d353239653931623435616262227d5d7d5d7d2c7b224174223a5b38322c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38312c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38302c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32342c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38332c32312c7b22456e7465726564223a5b32332c315d7d5d7d2c7b224174223a5b38332c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32332c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38342c32342c7b22456e7465726564223a5b32322c315d7d5d7d2c7b224174223a5b38342c32342c7b22456e64696e67223a22536b6970706564227d5d7d2c7b224174223a5b38342c32342c7b224c656674223a22536b6970706564227d5d7d2c7b224174223a5b32322c32352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33342e3730375a227d5d7d2c7b224174223a5b32312c32362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c2254696d65724669726564225d7d2c7b224174223a5b38352c32362c7b22456e7465726564223a5b32302c315d7d5d7d2c7b224174223a5b38362c32352c7b22456e7465726564223a5b38352c305d7d5d7d2c7b224174223a5b38372c32322c7b22456e7465726564223a5b38362c305d7d5d7d2c7b224174223a5b38382c32302c7b22456e7465726564223a5b38372c305d7d5d7d2c7b224174223a5b38392c31382c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39302c31342c7b22456e7465726564223a5b38392c305d7d5d7d2c7b224174223a5b39302c31342c7b225363686564756c6564223a5b343639363637353630383039333633363038302c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39302c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	9	2027-01-02 18:41:34.752121+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3735315a222c226576656e7473223a5b7b224174223a5b39302c31342c7b225265706f72746564223a5b343639363637353630383039333633363038302c7b22537563636565646564223a2266363437393337632d333861642d386138362d396633372d653765363666363331303136227d5d7d5d7d2c7b224174223a5b39302c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38392c31382c224f776564225d7d2c7b224174223a5b38392c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39312c31392c7b22456e7465726564223a5b38382c315d7d5d7d2c7b224174223a5b39312c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b39312c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39322c31372c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39332c31362c7b22456e7465726564223a5b39322c305d7d5d7d2c7b224174223a5b39342c31352c7b22456e7465726564223a5b39332c305d7d5d7d2c7b224174223a5b39342c31352c7b225363686564756c6564223a5b3833323134333533383030343231313539302c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39342c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	10	2027-01-02 18:41:34.759781+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3735395a222c226576656e7473223a5b7b224174223a5b39342c31352c7b225265706f72746564223a5b3833323134333533383030343231313539302c7b22537563636565646564223a2232356233636331622d636636392d383764372d386531632d393332393866323934613364227d5d7d5d7d2c7b224174223a5b39342c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39332c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39322c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38382c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39352c32312c7b22456e7465726564223a5b38372c315d7d5d7d2c7b224174223a5b39352c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38372c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39362c32342c7b22456e7465726564223a5b38362c315d7d5d7d2c7b224174223a5b39372c32332c7b22456e7465726564223a5b39362c305d7d5d7d2c7b224174223a5b39372c32332c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	11	2027-01-02 18:41:34.766975+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3736365a222c226576656e7473223a5b7b224174223a5b31322c382c7b225265706f72746564223a5b343432303432383938333537363637333832372c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31322c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31312c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39382c392c7b22456e7465726564223a5b31302c325d7d5d7d2c7b224174223a5b39392c382c7b22456e7465726564223a5b39382c305d7d5d7d2c7b224174223a5b39392c382c7b225363686564756c6564223a5b343135393035323438353031353834343135392c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a322e357d5d7d5d7d2c7b224174223a5b39392c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	12	2027-01-02 18:41:34.783008+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3738325a222c226576656e7473223a5b7b224174223a5b31342c382c7b225265706f72746564223a5b31313538373837393132373834393332363237392c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31342c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31332c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130302c392c7b22456e7465726564223a5b31302c335d7d5d7d2c7b224174223a5b3130312c382c7b22456e7465726564223a5b3130302c305d7d5d7d2c7b224174223a5b3130312c382c7b225363686564756c6564223a5b31313339323235313839353931313339353437352c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a2278227d5d7d5d7d2c7b224174223a5b3130312c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	13	2027-01-02 18:41:34.799317+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3739375a222c226576656e7473223a5b7b224174223a5b31372c31312c7b225265706f72746564223a5b353933333639323232343639313838313034332c7b22537563636565646564223a2263626332626463342d663765622d383536342d613566312d393630376364643065653333227d5d7d5d7d2c7b224174223a5b31372c31312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31352c31332c22536174697366696564225d7d2c7b224174223a5b31362c31322c7b224c656674223a22537563636565646564227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	14	2027-01-02 18:41:34.812196+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3831315a222c226576656e7473223a5b7b224174223a5b37372c38352c7b225265706f72746564223a5b333336363132333237333236303335333636382c7b224661696c6564223a7b2274797065223a22476f6e65222c226d657373616765223a2269742063616e6e6f7420626520756e646f6e65222c2273746570223a22686f70656c657373227d7d5d7d5d7d2c7b224174223a5b37372c38352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37362c38362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b3130322c38322c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b3130332c38312c7b22456e7465726564223a5b3130322c305d7d5d7d2c7b224174223a5b3130342c38302c7b22456e7465726564223a5b3130332c305d7d5d7d2c7b224174223a5b3130342c38302c7b225363686564756c6564223a5b31353234323138393631373934343238363930352c7b227175657565223a226f757473696465222c226163746976697479223a22756e646f222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b3130342c38302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	15	2027-01-02 18:41:34.833243+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3833325a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b31353233363837303037353833363132323332382c66616c73655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a3634303636383034313038393735373830307d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3833325a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3833325a227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	16	2027-01-02 18:41:34.85419+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3835335a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b3634303636383034313038393735373830302c747275655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a31333437393931303437303731363831373432397d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3835335a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c322c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33342e3835335a227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	17	2027-01-02 18:41:34.874213+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3837335a222c226576656e7473223a5b7b224174223a5b32382c32382c7b22436865636b706f696e746564223a35307d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	18	2027-01-02 18:41:34.888791+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33342e3838385a222c226576656e7473223a5b7b224174223a5b32382c32382c7b225265706f72746564223a5b31333437393931303437303731363831373432392c7b224661696c6564223a7b2274797065223a2242757379222c226d657373616765223a22747279206c61746572222c2264657461696c73223a3530332c2273746570223a22666c616b79227d7d5d7d5d7d2c7b224174223a5b32382c32382c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b32372c32392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a35362e3030383131353636345a227d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	19	2027-01-02 18:41:35.709259+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3730385a222c226576656e7473223a5b7b224174223a5b35372c37362c2254696d65724669726564225d7d2c7b224174223a5b35372c37362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2254696d656f7574222c226d657373616765223a227468652074696d656f757420706173736564222c2273746570223a226c617465227d7d7d5d7d5d7d5d
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	20	2027-01-02 18:41:35.751964+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3733375a222c226576656e7473223a5b7b22456e646564223a5b225465726d696e61746564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a22697420776173207465726d696e61746564222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b5-05f2-7b4c-babb-380ac0b85024	1	2027-01-02 18:41:35.759692+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3735375a222c226576656e7473223a5b7b22456e646564223a5b225465726d696e61746564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e74207465726d696e61746564206e6f206c6f6e6765722077616e7473206974222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b5-05f2-753b-98e0-3abf5ea46c49	1	2027-01-02 18:41:35.759692+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3735375a222c226576656e7473223a5b7b22456e646564223a5b225465726d696e61746564222c7b224661696c6564223a7b2274797065223a2243616e63656c6c6564222c226d657373616765223a2269747320706172656e74207465726d696e61746564206e6f206c6f6e6765722077616e7473206974222c22726574727961626c65223a66616c73657d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	0	2027-01-02 18:41:35.845714+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3834345a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d306136342d373030302d626630312d376538636162313332373131222c226e616d65223a2272657472696564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a226f72646572222c2272657175657374223a2266316537396435312d306437652d386332302d613464392d653566666530396466656364222c2273656564223a31333836343834323531343438323636373238387d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c392c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c342c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c302c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b322c302c7b225363686564756c6564223a5b383136343037303830373039323930313534392c7b227175657565223a226f757473696465222c226163746976697479223a2272657365727665222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	1	2027-01-02 18:41:35.852163+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3835315a222c226576656e7473223a5b7b224174223a5b322c302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	2	2027-01-02 18:41:35.858148+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3835365a222c226576656e7473223a5b7b224174223a5b322c302c7b225265706f72746564223a5b383136343037303830373039323930313534392c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b322c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b312c342c224f776564225d7d2c7b224174223a5b312c342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b332c352c7b22456e7465726564223a5b302c315d7d5d7d2c7b224174223a5b332c352c7b2241737369676e6564223a7b226174223a22323032372d30312d30325431383a34313a33352e3835365a227d7d5d7d2c7b224174223a5b332c352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c362c7b22456e7465726564223a5b302c325d7d5d7d2c7b224174223a5b342c362c7b225363686564756c6564223a5b31373631343838383534313038363835303431372c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b342c362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	6	2027-01-02 18:41:35.908754+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3930335a222c226576656e7473223a5b7b22526577696e64696e67223a7b227374617465223a7b226f726967696e223a7b226964223a2230316132643762352d306136342d373030302d626630312d376538636162313332373131222c226e616d65223a2272657472696564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a226f72646572222c2272657175657374223a2266316537396435312d306437652d386332302d613464392d653566666530396466656364222c2273656564223a31333836343834323531343438323636373238387d2c22696e707574223a6e756c6c2c22737461727465645f6174223a22323032372d30312d30325431383a34313a33352e3834345a222c22656e646564223a6e756c6c2c22706175736564223a66616c73652c2273757370656e646564223a66616c73652c2263616e63656c6c6564223a6e756c6c2c2263616c6c657273223a5b5d2c226672616d6573223a7b2230223a7b226e6f6465223a392c22706172656e74223a6e756c6c2c22736c6f74223a302c226b6579223a2230316132643762352d306136342d373030302d626630312d376538636162313332373131227d7d2c226e6578745f6672616d65223a312c22776569676874223a302c2274696d657273223a5b5d2c2277616974657273223a5b5d2c226f7574636f6d65223a6e756c6c2c227374657073223a7b7d2c2276617273223a7b7d2c226b657074223a302c22696e626f78223a7b22756e72656164223a7b7d2c226e657874223a302c22636f756e74223a302c226279746573223a302c22726563656e74223a5b5d2c2264656c697665726564223a5b5d7d2c22756e646f73223a7b7d2c226e6578745f756e646f223a302c226661696c65645f756e646f73223a5b5d2c227370656e745f6b657973223a5b2266336532346264642d353138342d383465632d393036622d316133666337336263323165225d2c22726577696e64223a6e756c6c2c22726577696e6473223a312c2273616c7473223a7b7d2c22636c6f636b73223a7b2232653232633361622d643262382d383463652d626431372d623233366164313532366232223a22323032372d30312d30325431383a34313a33352e3835365a227d2c226d656d6f223a7b2231306531316633342d646637632d386637312d393136392d653862333138393934323035223a5b2231306531316633342d646637632d386637312d393136392d653862333138393934323035222c6e756c6c5d2c2266336532346264642d353138342d383465632d393036622d316133666337336263323165223a5b6e756c6c2c6e756c6c5d7d7d2c22746172676574223a6e756c6c7d7d2c225265776f756e64222c7b224174223a5b392c342c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b31302c302c7b22456e7465726564223a5b392c305d7d5d7d2c7b224174223a5b31302c302c7b225363686564756c6564223a5b333831353932303636363138303834393539332c7b227175657565223a226f757473696465222c226163746976697479223a2272657365727665222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	0	2027-01-02 18:41:35.917021+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3931365a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d306161632d373030302d626463342d386561643165646237303133222c226e616d65223a227265747279696e67222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a226f72646572222c2272657175657374223a2266316537396435312d306437652d386332302d613464392d653566666530396466656364222c2273656564223a323736333631323930393837313339333732377d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c392c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c342c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c302c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b322c302c7b225363686564756c6564223a5b31323034313737343538383036343135383637332c7b227175657565223a226f757473696465222c226163746976697479223a2272657365727665222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	7	2027-01-02 18:41:35.920064+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3931395a222c226576656e7473223a5b7b224174223a5b31302c302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	1	2027-01-02 18:41:35.920064+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3931395a222c226576656e7473223a5b7b224174223a5b322c302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	2	2027-01-02 18:41:35.927401+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3932335a222c226576656e7473223a5b7b224174223a5b322c302c7b225265706f72746564223a5b31323034313737343538383036343135383637332c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b322c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b312c342c224f776564225d7d2c7b224174223a5b312c342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b332c352c7b22456e7465726564223a5b302c315d7d5d7d2c7b224174223a5b332c352c7b2241737369676e6564223a7b226174223a22323032372d30312d30325431383a34313a33352e3932335a227d7d5d7d2c7b224174223a5b332c352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c362c7b22456e7465726564223a5b302c325d7d5d7d2c7b224174223a5b342c362c7b225363686564756c6564223a5b31303230363437333337393133353339363338372c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b342c362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	3	2027-01-02 18:41:35.941046+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3933395a222c226576656e7473223a5b7b224174223a5b342c362c7b225265706f72746564223a5b31303230363437333337393133353339363338372c7b22537563636565646564223a2234663633356634312d363333392d383562662d626661642d663031653766653464313435227d5d7d5d7d2c7b224174223a5b342c362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c372c7b22456e7465726564223a5b302c335d7d5d7d2c7b224174223a5b352c372c7b225363686564756c6564223a5b313734383634373631373039343137353931332c7b227175657565223a226f757473696465222c226163746976697479223a2273686970222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c372c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	4	2027-01-02 18:41:35.94542+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3934335a222c226576656e7473223a5b7b224174223a5b352c372c7b225265706f72746564223a5b313734383634373631373039343137353931332c7b224661696c6564223a7b2274797065223a224e6f56616e222c226d657373616765223a22222c2273746570223a2273686970227d7d5d7d5d7d2c7b224174223a5b352c372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b362c332c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b372c322c7b22456e7465726564223a5b362c305d7d5d7d2c7b224174223a5b382c312c7b22456e7465726564223a5b372c305d7d5d7d2c7b224174223a5b382c312c7b225363686564756c6564223a5b333033393036383534323330303638333732352c7b227175657565223a226f757473696465222c226163746976697479223a2272656c65617365222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b382c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	5	2027-01-02 18:41:35.957201+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3935365a222c226576656e7473223a5b7b224174223a5b382c312c7b225265706f72746564223a5b333033393036383534323330303638333732352c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b382c312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b372c322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b302c392c7b224c656674223a224661696c6564227d5d7d2c7b22456e646564223a5b224661696c6564222c7b224661696c6564223a7b2274797065223a224e6f56616e222c226d657373616765223a22222c2273746570223a2273686970227d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	6	2027-01-02 18:41:35.975101+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3937345a222c226576656e7473223a5b7b22526577696e64696e67223a7b227374617465223a7b226f726967696e223a7b226964223a2230316132643762352d306161632d373030302d626463342d386561643165646237303133222c226e616d65223a227265747279696e67222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a226f72646572222c2272657175657374223a2266316537396435312d306437652d386332302d613464392d653566666530396466656364222c2273656564223a323736333631323930393837313339333732377d2c22696e707574223a6e756c6c2c22737461727465645f6174223a22323032372d30312d30325431383a34313a33352e3931365a222c22656e646564223a6e756c6c2c22706175736564223a66616c73652c2273757370656e646564223a66616c73652c2263616e63656c6c6564223a6e756c6c2c2263616c6c657273223a5b5d2c226672616d6573223a7b2230223a7b226e6f6465223a392c22706172656e74223a6e756c6c2c22736c6f74223a302c226b6579223a2230316132643762352d306161632d373030302d626463342d386561643165646237303133227d7d2c226e6578745f6672616d65223a312c22776569676874223a302c2274696d657273223a5b5d2c2277616974657273223a5b5d2c226f7574636f6d65223a6e756c6c2c227374657073223a7b7d2c2276617273223a7b7d2c226b657074223a302c22696e626f78223a7b22756e72656164223a7b7d2c226e657874223a302c22636f756e74223a302c226279746573223a302c22726563656e74223a5b5d2c2264656c697665726564223a5b5d7d2c22756e646f73223a7b7d2c226e6578745f756e646f223a302c226661696c65645f756e646f73223a5b5d2c227370656e745f6b657973223a5b2231333933363031662d653863362d383938622d613465642d303661303564316130616164225d2c22726577696e64223a6e756c6c2c22726577696e6473223a312c2273616c7473223a7b7d2c22636c6f636b73223a7b2230333061333332622d643133362d383439322d623031662d313737363566623134316638223a22323032372d30312d30325431383a34313a33352e3932335a227d2c226d656d6f223a7b2231333933363031662d653863362d383938622d613465642d303661303564316130616164223a5b6e756c6c2c6e756c6c5d2c2234663633356634312d363333392d383562662d626661642d663031653766653464313435223a5b2234663633356634312d363333392d383562662d626661642d663031653766653464313435222c6e756c6c5d7d7d2c22746172676574223a6e756c6c7d7d2c225265776f756e64222c7b224174223a5b392c342c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b31302c302c7b22456e7465726564223a5b392c305d7d5d7d2c7b224174223a5b31302c302c7b225363686564756c6564223a5b31323138363333343331363134363133303138382c7b227175657565223a226f757473696465222c226163746976697479223a2272657365727665222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	0	2027-01-02 18:41:35.98958+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3938385a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d306166342d373030302d623534632d643561316533373964613166222c226e616d65223a22726f6c6c696e672d6261636b222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a226f72646572222c2272657175657374223a2266316537396435312d306437652d386332302d613464392d653566666530396466656364222c2273656564223a31303634393138363831343834303435303331347d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c392c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c342c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c302c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b322c302c7b225363686564756c6564223a5b31373034383632383637333235323232373332302c7b227175657565223a226f757473696465222c226163746976697479223a2272657365727665222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	7	2027-01-02 18:41:35.995364+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e39395a222c226576656e7473223a5b7b224174223a5b31302c302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	1	2027-01-02 18:41:35.995364+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e39395a222c226576656e7473223a5b7b224174223a5b322c302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	8	2027-01-02 18:41:36.00053+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33352e3939395a222c226576656e7473223a5b7b224174223a5b31302c302c7b225265706f72746564223a5b333831353932303636363138303834393539332c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b31302c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b392c342c224f776564225d7d2c7b224174223a5b392c342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31312c352c7b22456e7465726564223a5b302c315d7d5d7d2c7b224174223a5b31312c352c7b2241737369676e6564223a7b226174223a22323032372d30312d30325431383a34313a33352e3835365a227d7d5d7d2c7b224174223a5b31312c352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31322c362c7b22456e7465726564223a5b302c325d7d5d7d2c7b224174223a5b31322c362c22526563616c6c6564225d7d2c7b224174223a5b31322c362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31332c372c7b22456e7465726564223a5b302c335d7d5d7d2c7b224174223a5b31332c372c7b225363686564756c6564223a5b353134353331343736373636343835373834392c7b227175657565223a226f757473696465222c226163746976697479223a2273686970222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b31332c372c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	9	2027-01-02 18:41:36.008386+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3030375a222c226576656e7473223a5b7b224174223a5b31332c372c7b225265706f72746564223a5b353134353331343736373636343835373834392c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b31332c372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31342c382c7b22456e7465726564223a5b302c345d7d5d7d2c7b224174223a5b31342c382c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-0a64-7000-bf01-7e8cab132711	10	2027-01-02 18:41:36.012371+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3031315a222c226576656e7473223a5b7b225369676e616c6c6564223a7b226e616d65223a22676f222c227061796c6f6164223a6e756c6c2c226b6579223a6e756c6c7d7d2c7b224174223a5b31342c382c7b22546f6f6b223a5b22676f222c305d7d5d7d2c7b224174223a5b31342c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b302c392c7b224c656674223a22537563636565646564227d5d7d2c7b22456e646564223a5b22537563636565646564222c7b22537563636565646564223a6e756c6c7d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	2	2027-01-02 18:41:36.033353+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3033315a222c226576656e7473223a5b7b224174223a5b322c302c7b225265706f72746564223a5b31373034383632383637333235323232373332302c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b322c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b312c342c224f776564225d7d2c7b224174223a5b312c342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b332c352c7b22456e7465726564223a5b302c315d7d5d7d2c7b224174223a5b332c352c7b2241737369676e6564223a7b226174223a22323032372d30312d30325431383a34313a33362e3033315a227d7d5d7d2c7b224174223a5b332c352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c362c7b22456e7465726564223a5b302c325d7d5d7d2c7b224174223a5b342c362c7b225363686564756c6564223a5b31343938333535343330383332333331303639392c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b342c362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	3	2027-01-02 18:41:36.039518+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3033385a222c226576656e7473223a5b7b224174223a5b342c362c7b225265706f72746564223a5b31343938333535343330383332333331303639392c7b22537563636565646564223a2265626531656463352d643735342d383735612d623466642d336231376262393537303164227d5d7d5d7d2c7b224174223a5b342c362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c372c7b22456e7465726564223a5b302c335d7d5d7d2c7b224174223a5b352c372c7b225363686564756c6564223a5b353137333338363732313132313731303139322c7b227175657565223a226f757473696465222c226163746976697479223a2273686970222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c372c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	4	2027-01-02 18:41:36.046492+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3034355a222c226576656e7473223a5b7b224174223a5b352c372c7b225265706f72746564223a5b353137333338363732313132313731303139322c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c382c7b22456e7465726564223a5b302c345d7d5d7d2c7b224174223a5b362c382c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	5	2027-01-02 18:41:36.048075+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3034375a222c226576656e7473223a5b7b225369676e616c6c6564223a7b226e616d65223a22676f222c227061796c6f6164223a6e756c6c2c226b6579223a6e756c6c7d7d2c7b224174223a5b362c382c7b22546f6f6b223a5b22676f222c305d7d5d7d2c7b224174223a5b362c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b302c392c7b224c656674223a22537563636565646564227d5d7d2c7b22456e646564223a5b22537563636565646564222c7b22537563636565646564223a6e756c6c7d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	6	2027-01-02 18:41:36.08173+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e30385a222c226576656e7473223a5b7b22526577696e64696e67223a7b227374617465223a7b226f726967696e223a7b226964223a2230316132643762352d306166342d373030302d623534632d643561316533373964613166222c226e616d65223a22726f6c6c696e672d6261636b222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a226f72646572222c2272657175657374223a2266316537396435312d306437652d386332302d613464392d653566666530396466656364222c2273656564223a31303634393138363831343834303435303331347d2c22696e707574223a6e756c6c2c22737461727465645f6174223a22323032372d30312d30325431383a34313a33352e3938385a222c22656e646564223a6e756c6c2c22706175736564223a66616c73652c2273757370656e646564223a66616c73652c2263616e63656c6c6564223a6e756c6c2c2263616c6c657273223a5b5d2c226672616d6573223a7b2230223a7b226e6f6465223a392c22706172656e74223a6e756c6c2c22736c6f74223a302c226b6579223a2230316132643762352d306166342d373030302d623534632d643561316533373964613166227d7d2c226e6578745f6672616d65223a312c22776569676874223a302c2274696d657273223a5b5d2c2277616974657273223a5b5d2c226f7574636f6d65223a6e756c6c2c227374657073223a7b7d2c2276617273223a7b7d2c226b657074223a302c22696e626f78223a7b22756e72656164223a7b7d2c226e657874223a302c22636f756e74223a302c226279746573223a302c22726563656e74223a5b5d2c2264656c697665726564223a5b5d7d2c22756e646f73223a7b7d2c226e6578745f756e646f223a302c226661696c65645f756e646f73223a5b5d2c227370656e745f6b657973223a5b5d2c22726577696e64223a6e756c6c2c22726577696e6473223a312c2273616c7473223a7b2231223a317d2c22636c6f636b73223a7b7d2c226d656d6f223a7b7d7d2c22746172676574223a2272657365727665227d7d2c7b224174223a5b382c332c7b22456e7465726564223a5b372c305d7d5d7d2c7b224174223a5b392c322c7b22456e7465726564223a5b382c305d7d5d7d2c7b224174223a5b31302c312c7b22456e7465726564223a5b392c305d7d5d7d2c7b224174223a5b31302c312c7b225363686564756c6564223a5b31343332383238333638333938343330333530302c7b227175657565223a226f757473696465222c226163746976697479223a2272656c65617365222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	7	2027-01-02 18:41:36.091809+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3039315a222c226576656e7473223a5b7b224174223a5b31302c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	8	2027-01-02 18:41:36.121539+00	300081	\\x0228b52ffda030940400740200a2041118704f1b04e6c64ad269e0dedff8e6fa5b130de459f57f0901d5f70db77b220962d841fe3031b5edfbf86bfba91d537cbc32a40244b02aaca109cba5b90a96ecfb5efe5a0100caec7f0ea2020010788500004078227d5d7d5d7d5d010025141d0801
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	8	2027-01-02 18:41:36.172463+00	300081	\\x0228b52ffda0309404007c0200a244111980d53920c6ae48c4dfaa4c5a8de8a725b76ddb4a7b5465048c03a71b5df74400885107f14b4ff896dec3afa503eb54a04e56ce2e10439ea5f164a13aaa62e1727a17bf160100caec7f0ea2020010788500004078227d5d7d5d7d5d010025141d0801
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	0	2027-01-02 18:41:36.184645+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3138335a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d306262372d373030302d623634382d643966396464643065386130222c226e616d65223a22706175736564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2265766572797468696e67222c226c6162656c73223a7b227465616d223a2273686f70227d2c2272657175657374223a2237656164633739392d333339332d386161622d623038652d613262306332323465663766222c2273656564223a31353534393737303031383931313134323332322c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333233353335333031343735303935303139337d7d2c22696e707574223a7b226974656d73223a5b7b227072696365223a2032302e30302c20226964223a203132333435363738393031323334353637383930313233347d2c207b2262223a203165322c202261223a20225c7530306663227d2c20322e35302c202278225d2c226c6162656c223a22706c61696e222c22756e74696c223a22323032372d30312d30325431383a34313a35312e3137393633333138385a227d7d7d2c7b224174223a5b302c3130372c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b302c3130372c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3138335a227d5d7d2c7b224174223a5b312c3130362c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c3130352c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b332c302c7b22456e7465726564223a5b322c305d7d5d7d2c7b224174223a5b332c302c7b2241737369676e6564223a7b226c6162656c223a22706c61696e227d7d5d7d2c7b224174223a5b332c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c312c7b22456e7465726564223a5b322c315d7d5d7d2c7b224174223a5b342c312c7b225363686564756c6564223a5b363239323234363336393235383737323030312c7b227175657565223a226f757473696465222c226163746976697479223a2275706c6f6164222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	1	2027-01-02 18:41:36.187921+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3138375a222c226576656e7473223a5b7b224174223a5b342c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	2	2027-01-02 18:41:36.195314+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3139345a222c226576656e7473223a5b7b224174223a5b342c312c7b2246696c6564223a5b7b227265706f72742e747874223a227061776c3a2f2f3537353238636263326565393136323130316132643762353062623737303030623634386439663964646430653861302f7265706f72742e747874227d2c5b5d5d7d5d7d2c7b224174223a5b342c312c7b225265706f72746564223a5b363239323234363336393235383737323030312c7b22537563636565646564223a2275706c6f61646564227d5d7d5d7d2c7b224174223a5b342c312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c322c7b22456e7465726564223a5b322c325d7d5d7d2c7b224174223a5b352c322c7b225363686564756c6564223a5b373939343432363935363837343134393735332c7b227175657565223a225f706f6473222c226163746976697479223a22706f64222c22696e707574223a6e756c6c2c22706f64223a7b22696d616765223a2262757379626f783a312e3335222c22656e76223a7b224c4142454c223a22706c61696e227d2c22656e765f66726f6d223a5b5d2c227265736f7572636573223a6e756c6c7d7d5d7d5d7d2c7b224174223a5b352c322c7b224c6561736564223a5b22766d3a33393038332f383537363235633137313332222c312c6e756c6c5d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	3	2027-01-02 18:41:36.216996+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3231315a222c226576656e7473223a5b7b224174223a5b352c322c7b225265706f72746564223a5b373939343432363935363837343134393735332c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c3130342c7b22456e7465726564223a5b322c335d7d5d7d2c7b224174223a5b372c332c7b22456e7465726564223a5b362c305d7d5d7d2c7b224174223a5b372c332c7b224177616974696e67223a2270616464696e67227d5d7d2c7b224174223a5b382c372c7b22456e7465726564223a5b362c315d7d5d7d2c7b224174223a5b392c342c7b22456e7465726564223a5b382c305d7d5d7d2c7b224174223a5b392c342c7b224177616974696e67223a2276657264696374227d5d7d2c7b224174223a5b31302c31302c7b22456e7465726564223a5b362c325d7d5d7d2c7b224174223a5b31302c31302c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d2c7b2261223a22c3bc222c2262223a3130302e307d2c322e352c2278225d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31312c392c7b22456e7465726564223a5b31302c305d7d5d7d2c7b224174223a5b31322c382c7b22456e7465726564223a5b31312c305d7d5d7d2c7b224174223a5b31322c382c7b225363686564756c6564223a5b343334373134323631323131353335313430322c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d7d5d7d5d7d2c7b224174223a5b31332c392c7b22456e7465726564223a5b31302c315d7d5d7d2c7b224174223a5b31342c382c7b22456e7465726564223a5b31332c305d7d5d7d2c7b224174223a5b31342c382c7b225363686564756c6564223a5b31333836363532303734363535373134333434372c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b2261223a22c3bc222c2262223a3130302e307d7d5d7d5d7d2c7b224174223a5b31352c31332c7b22456e7465726564223a5b362c335d7d5d7d2c7b224174223a5b31352c31332c7b224c6973746564223a7b226974656d73223a7b2252616e6765223a337d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31362c31322c7b22456e7465726564223a5b31352c305d7d5d7d2c7b224174223a5b31372c31312c7b22456e7465726564223a5b31362c305d7d5d7d2c7b224174223a5b31372c31312c7b225363686564756c6564223a5b31383433343630313732303437303831363139322c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a307d5d7d5d7d2c7b224174223a5b31382c31322c7b22456e7465726564223a5b31352c315d7d5d7d2c7b224174223a5b31392c31312c7b22456e7465726564223a5b31382c305d7d5d7d2c7b224174223a5b31392c31312c7b225363686564756c6564223a5b323833353639343139363331383331333637332c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a317d5d7d5d7d2c7b224174223a5b32302c32372c7b22456e7465726564223a5b362c345d7d5d7d2c7b224174223a5b32312c32362c7b22456e7465726564223a5b32302c305d7d5d7d2c7b224174223a5b32322c32352c7b22456e7465726564223a5b32312c305d7d5d7d2c7b224174223a5b32332c32322c7b22456e7465726564223a5b32322c305d7d5d7d2c7b224174223a5b32342c32302c7b22456e7465726564223a5b32332c305d7d5d7d2c7b224174223a5b32352c31382c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b32362c31342c7b22456e7465726564223a5b32352c305d7d5d7d2c7b224174223a5b32362c31342c7b225363686564756c6564223a5b333331393332363432393138343231343939382c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b32372c32392c7b22456e7465726564223a5b362c355d7d5d7d2c7b224174223a5b32382c32382c7b22456e7465726564223a5b32372c305d7d5d7d2c7b224174223a5b32382c32382c7b225363686564756c6564223a5b363439363939303530343339393235363836362c7b227175657565223a226f757473696465222c226163746976697479223a22666c616b79222c22696e707574223a6e756c6c2c227072696f72697479223a332c22617474656d70745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2271756575655f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d7d5d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3231315a227d5d7d2c7b224174223a5b32392c33322c7b22456e7465726564223a5b362c365d7d5d7d2c7b224174223a5b33302c33302c7b22456e7465726564223a5b32392c305d7d5d7d2c7b224174223a5b33302c33302c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3231315a227d5d7d2c7b224174223a5b33312c33312c7b22456e7465726564223a5b32392c315d7d5d7d2c7b224174223a5b33312c33312c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33322c33352c7b22456e7465726564223a5b362c375d7d5d7d2c7b224174223a5b33332c33342c7b22456e7465726564223a5b33322c315d7d5d7d2c7b224174223a5b33332c33342c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33342c34332c7b22456e7465726564223a5b362c385d7d5d7d2c7b224174223a5b33352c34302c7b22456e7465726564223a5b33342c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e7465726564223a5b33352c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224578706563746564222c226d657373616765223a22222c2273746570223a2268616e646c6564227d7d7d5d7d2c7b224174223a5b33362c33362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b33372c33392c7b22456e7465726564223a5b33352c315d7d5d7d2c7b224174223a5b33382c33382c7b22456e7465726564223a5b33372c305d7d5d7d2c7b224174223a5b33392c33372c7b22456e7465726564223a5b33382c305d7d5d7d2c7b224174223a5b33392c33372c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b34302c34382c7b22456e7465726564223a5b362c395d7d5d7d2c7b224174223a5b34312c34342c7b22456e7465726564223a5b34302c305d7d5d7d2c7b224174223a5b34312c34342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33362e3231315a227d5d7d2c7b224174223a5b34322c35302c7b22456e7465726564223a5b362c31305d7d5d7d2c7b224174223a5b34322c35302c7b22526571756573746564223a7b226b6579223a22706175736564222c226c696d6974223a312c2263616c6c223a31363935303830383332353234333834313035327d7d5d7d2c7b224174223a5b34332c35342c7b22456e7465726564223a5b362c31325d7d5d7d2c7b224174223a5b34332c35342c7b22526571756573746564223a7b226b6579223a22706175736564222c226c696d6974223a312c2263616c6c223a31343430393938373639353238363437303232357d7d5d7d2c7b224174223a5b34342c35352c7b22456e7465726564223a5b362c31335d7d5d7d2c7b224174223a5b34342c35352c7b2243616c6c6564223a7b2263616c6c223a31363234333637373931353835363837313335362c226964223a2230316132643762352d306264332d373832372d393337312d646635646661616363363739222c226e616d65223a22776169742d3031613264376235306264333738323739333731646635646661616363363739222c2274656d706c617465223a2277616974222c22696e707574223a317d7d5d7d2c7b224174223a5b34352c35382c7b22456e7465726564223a5b362c31345d7d5d7d2c7b224174223a5b34352c35382c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b312c325d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b34362c35372c7b22456e7465726564223a5b34352c305d7d5d7d2c7b224174223a5b34372c35362c7b22456e7465726564223a5b34362c305d7d5d7d2c7b224174223a5b34372c35362c7b2243616c6c6564223a7b2263616c6c223a31313834363939333530363438313638323433382c226964223a2230316132643762352d306264332d373935392d613334662d663631383762363262323436222c226e616d65223a227061757365642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b34382c35372c7b22456e7465726564223a5b34352c315d7d5d7d2c7b224174223a5b34392c35362c7b22456e7465726564223a5b34382c305d7d5d7d2c7b224174223a5b34392c35362c7b2243616c6c6564223a7b2263616c6c223a383834303035363130383734373839363130312c226964223a2230316132643762352d306264332d373838612d626635362d363934636239336634363334222c226e616d65223a227061757365642d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35302c35392c7b22456e7465726564223a5b362c31355d7d5d7d2c7b224174223a5b35302c35392c7b2243616c6c6564223a7b2263616c6c223a31313535383736383333323430333635373435342c226964223a2230316132643762352d306264332d376239392d396239642d396533616230356539353265222c226e616d65223a227061757365642d6465746163686564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35312c36302c7b22456e7465726564223a5b362c31365d7d5d7d2c7b224174223a5b35312c36302c7b2243616c6c6564223a7b2263616c6c223a31323934373934353233333334343032333636392c226964223a2230316132643762352d306264332d376334642d616362642d353531356461653030373631222c226e616d65223a226c6174652d3031613264376235306264333763346461636264353531356461653030373631222c2274656d706c617465223a226c617465222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35322c36352c7b22456e7465726564223a5b362c31375d7d5d7d2c7b224174223a5b35332c36312c7b22456e7465726564223a5b35322c305d7d5d7d2c7b224174223a5b35332c36312c7b225363686564756c6564223a5b373131333336313732303433323932313435302c7b227175657565223a2269646c65222c226163746976697479223a2269646c65222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b35342c37302c7b22456e7465726564223a5b362c31385d7d5d7d2c7b224174223a5b35352c36362c7b22456e7465726564223a5b35342c305d7d5d7d2c7b224174223a5b35352c36362c7b225363686564756c6564223a5b3133383038373433383634323432313237302c7b227175657565223a226f757473696465222c226163746976697479223a22646f75627466756c222c22696e707574223a6e756c6c2c226865617274626561745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2266696c6573223a7b22676976656e2f7265706f72742e747874223a227061776c3a2f2f3537353238636263326565393136323130316132643762353062623737303030623634386439663964646430653861302f7265706f72742e747874227d7d5d7d5d7d2c7b224174223a5b35362c37382c7b22456e7465726564223a5b362c31395d7d5d7d2c7b224174223a5b35372c37362c7b22456e7465726564223a5b35362c305d7d5d7d2c7b224174223a5b35372c37362c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33372e3231315a227d5d7d2c7b224174223a5b35382c37352c7b22456e7465726564223a5b35372c305d7d5d7d2c7b224174223a5b35392c37312c7b22456e7465726564223a5b35382c305d7d5d7d2c7b224174223a5b35392c37312c7b225363686564756c6564223a5b31353238333433313834323537343239303037352c7b227175657565223a226f757473696465222c226163746976697479223a226c617465222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36302c39322c7b22456e7465726564223a5b362c32305d7d5d7d2c7b224174223a5b36312c39302c7b22456e7465726564223a5b36302c305d7d5d7d2c7b224174223a5b36322c38332c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b36332c37392c7b22456e7465726564223a5b36322c305d7d5d7d2c7b224174223a5b36332c37392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33362e3231315a227d5d7d2c7b224174223a5b36342c3130332c7b22456e7465726564223a5b362c32315d7d5d7d2c7b224174223a5b36352c39392c7b22456e7465726564223a5b36342c305d7d5d7d2c7b224174223a5b36362c39372c7b22456e7465726564223a5b36352c305d7d5d7d2c7b224174223a5b36372c39332c7b22456e7465726564223a5b36362c305d7d5d7d2c7b224174223a5b36372c39332c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33362e3231315a227d5d7d2c7b224174223a5b34312c34342c2254696d65724669726564225d7d2c7b224174223a5b34312c34342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b34312c34342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36382c34372c7b22456e7465726564223a5b34302c315d7d5d7d2c7b224174223a5b36392c34362c7b22456e7465726564223a5b36382c305d7d5d7d2c7b224174223a5b37302c34352c7b22456e7465726564223a5b36392c305d7d5d7d2c7b224174223a5b37302c34352c7b225363686564756c6564223a5b31363730333534333538313732373830343735312c7b227175657565223a226f757473696465222c226163746976697479223a2274696479222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36332c37392c2254696d65724669726564225d7d2c7b224174223a5b36332c37392c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36332c37392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36322c38332c224f776564225d7d2c7b224174223a5b36322c38332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c7b22456e7465726564223a5b36312c315d7d5d7d2c7b224174223a5b37322c38342c7b22456e7465726564223a5b37312c305d7d5d7d2c7b224174223a5b37322c38342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33362e3231315a227d5d7d2c7b224174223a5b36372c39332c2254696d65724669726564225d7d2c7b224174223a5b36372c39332c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36372c39332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36362c39372c224f776564225d7d2c7b224174223a5b36362c39372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37332c39382c7b22456e7465726564223a5b36352c315d7d5d7d2c7b224174223a5b37332c39382c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b37322c38342c2254696d65724669726564225d7d2c7b224174223a5b37322c38342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b37322c38342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c224f776564225d7d2c7b224174223a5b37312c38382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37342c38392c7b22456e7465726564223a5b36312c325d7d5d7d2c7b224174223a5b37342c38392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224661696c6564222c226d657373616765223a22222c2273746570223a2262726f6b656e227d7d7d5d7d2c7b224174223a5b37342c38392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b37362c38362c7b22456e7465726564223a5b37352c305d7d5d7d2c7b224174223a5b37372c38352c7b22456e7465726564223a5b37362c305d7d5d7d2c7b224174223a5b37372c38352c7b225363686564756c6564223a5b363839323835333934333434373038373931382c7b227175657565223a226f757473696465222c226163746976697479223a22686f70656c657373222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-0bd3-7827-9371-df5dfaacc679	0	2027-01-02 18:41:36.22073+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e32325a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d306264332d373832372d393337312d646635646661616363363739222c226e616d65223a22776169742d3031613264376235306264333738323739333731646635646661616363363739222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2230303030303030302d303030302d303030302d303030302d303030303030303030303030222c2273656564223a383333313733383536373830393332373937322c226c696e65616765223a7b22706172656e74223a7b226e616d65223a22706175736564222c2272756e223a2230316132643762352d306262372d373030302d623634382d643966396464643065386130222c226672616d65223a34342c2263616c6c223a31363234333637373931353835363837313335367d2c22616e636573746f7273223a5b2230316132643762352d306262372d373030302d623634382d643966396464643065386130225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333133343938373938303431373539313435367d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333133343938373938303431373539313435367d7d2c22696e707574223a317d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	4	2027-01-02 18:41:36.223708+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3232335a222c226576656e7473223a5b7b224174223a5b34322c35302c224772616e746564225d7d2c7b224174223a5b37382c34392c7b22456e7465726564223a5b34322c305d7d5d7d2c7b224174223a5b37382c34392c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-0bd3-7959-a34f-f6187b62b244	0	2027-01-02 18:41:36.228568+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3232335a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d306264332d373935392d613334662d663631383762363262323434222c226e616d65223a227061757365642d736861726564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a31323239393235303330353030323233353333382c226c696e65616765223a7b22706172656e74223a7b226e616d65223a22706175736564222c2272756e223a2230316132643762352d306262372d373030302d623634382d643966396464643065386130222c226672616d65223a34372c2263616c6c223a31313834363939333530363438313638323433387d2c22616e636573746f7273223a5b2230316132643762352d306262372d373030302d623634382d643966396464643065386130225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333133343938373938303431373539313435367d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333133343938373938303431373539313435367d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d2c7b224a6f696e6564223a7b226e616d65223a22706175736564222c2272756e223a2230316132643762352d306262372d373030302d623634382d643966396464643065386130222c226672616d65223a34392c2263616c6c223a383834303035363130383734373839363130317d7d5d7d5d
1	01a2d7b5-0bd3-7b99-9b9d-9e3ab05e95c8	0	2027-01-02 18:41:36.228568+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3232335a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d306264332d376239392d396239642d396533616230356539356338222c226e616d65223a227061757365642d6465746163686564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a373339303738313334343734353437373031312c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333133343938373938303431373539313435367d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	5	2027-01-02 18:41:36.232286+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3233315a222c226576656e7473223a5b7b224174223a5b35302c35392c7b22416e737765726564223a7b22537563636565646564223a7b226964223a2230316132643762352d306264332d376239392d396239642d396533616230356539356338222c226e616d65223a227061757365642d6465746163686564227d7d7d5d7d2c7b224174223a5b35302c35392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3233315a227d5d7d2c7b224174223a5b31322c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31342c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31372c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31392c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32362c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35352c36362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35392c37312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37302c34352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37372c38352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	6	2027-01-02 18:41:36.234941+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3233345a222c226576656e7473223a5b7b224174223a5b32362c31342c7b225265706f72746564223a5b333331393332363432393138343231343939382c7b22537563636565646564223a2266336138646238332d656564662d386239332d613165352d346330323165623538623131227d5d7d5d7d2c7b224174223a5b32362c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32352c31382c224f776564225d7d2c7b224174223a5b32352c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37392c31392c7b22456e7465726564223a5b32342c315d7d5d7d2c7b224174223a5b37392c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b37392c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38302c31372c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b38312c31362c7b22456e7465726564223a5b38302c305d7d5d7d2c7b224174223a5b38322c31352c7b22456e7465726564223a5b38312c305d7d5d7d2c7b224174223a5b38322c31352c7b225363686564756c6564223a5b313230363031373538313435333032373937342c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b38322c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	7	2027-01-02 18:41:36.240682+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3233395a222c226576656e7473223a5b7b224174223a5b38322c31352c7b225265706f72746564223a5b313230363031373538313435333032373937342c7b22537563636565646564223a2232626265333961302d626434612d386231662d613164312d653865663266636161626134227d5d7d5d7d2c7b224174223a5b38322c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38312c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38302c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32342c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38332c32312c7b22456e7465726564223a5b32332c315d7d5d7d2c7b224174223a5b38332c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32332c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38342c32342c7b22456e7465726564223a5b32322c315d7d5d7d2c7b224174223a5b38342c32342c7b22456e64696e67223a22536b6970706564227d5d7d2c7b224174223a5b38342c32342c7b224c656674223a22536b6970706564227d5d7d2c7b224174223a5b32322c32352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33362e3231325a227d5d7d2c7b224174223a5b32312c32362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c2254696d65724669726564225d7d2c7b224174223a5b38352c32362c7b22456e7465726564223a5b32302c315d7d5d7d2c7b224174223a5b38362c32352c7b22456e7465726564223a5b38352c305d7d5d7d2c7b224174223a5b38372c32322c7b22456e7465726564223a5b38362c305d7d5d7d2c7b224174223a5b38382c32302c7b22456e7465726564223a5b38372c305d7d5d7d2c7b224174223a5b38392c31382c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39302c31342c7b22456e7465726564223a5b38392c305d7d5d7d2c7b224174223a5b39302c31342c7b225363686564756c6564223a5b383533363535393035363331393536323430312c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39302c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	8	2027-01-02 18:41:36.242811+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3234325a222c226576656e7473223a5b7b224174223a5b39302c31342c7b225265706f72746564223a5b383533363535393035363331393536323430312c7b22537563636565646564223a2265626536383333662d313266352d386364392d623431342d356664343034333434656635227d5d7d5d7d2c7b224174223a5b39302c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38392c31382c224f776564225d7d2c7b224174223a5b38392c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39312c31392c7b22456e7465726564223a5b38382c315d7d5d7d2c7b224174223a5b39312c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b39312c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39322c31372c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39332c31362c7b22456e7465726564223a5b39322c305d7d5d7d2c7b224174223a5b39342c31352c7b22456e7465726564223a5b39332c305d7d5d7d2c7b224174223a5b39342c31352c7b225363686564756c6564223a5b31323335313836373231343133353731333236302c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39342c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	9	2027-01-02 18:41:36.247171+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3234365a222c226576656e7473223a5b7b224174223a5b39342c31352c7b225265706f72746564223a5b31323335313836373231343133353731333236302c7b22537563636565646564223a2261636663353238322d366565332d386231642d386536322d346565303734646236313737227d5d7d5d7d2c7b224174223a5b39342c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39332c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39322c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38382c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39352c32312c7b22456e7465726564223a5b38372c315d7d5d7d2c7b224174223a5b39352c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38372c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39362c32342c7b22456e7465726564223a5b38362c315d7d5d7d2c7b224174223a5b39372c32332c7b22456e7465726564223a5b39362c305d7d5d7d2c7b224174223a5b39372c32332c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	10	2027-01-02 18:41:36.258155+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3235365a222c226576656e7473223a5b7b224174223a5b31322c382c7b225265706f72746564223a5b343334373134323631323131353335313430322c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31322c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31312c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39382c392c7b22456e7465726564223a5b31302c325d7d5d7d2c7b224174223a5b39392c382c7b22456e7465726564223a5b39382c305d7d5d7d2c7b224174223a5b39392c382c7b225363686564756c6564223a5b383132383234363130373933333733313237382c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a322e357d5d7d5d7d2c7b224174223a5b39392c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	11	2027-01-02 18:41:36.264217+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3236335a222c226576656e7473223a5b7b224174223a5b31342c382c7b225265706f72746564223a5b31333836363532303734363535373134333434372c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31342c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31332c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130302c392c7b22456e7465726564223a5b31302c335d7d5d7d2c7b224174223a5b3130312c382c7b22456e7465726564223a5b3130302c305d7d5d7d2c7b224174223a5b3130312c382c7b225363686564756c6564223a5b31313831313836393736343634363532373732382c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a2278227d5d7d5d7d2c7b224174223a5b3130312c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	12	2027-01-02 18:41:36.284554+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3238335a222c226576656e7473223a5b7b224174223a5b31372c31312c7b225265706f72746564223a5b31383433343630313732303437303831363139322c7b22537563636565646564223a2238313231613338392d386563622d386264372d396263652d616134336533323864373763227d5d7d5d7d2c7b224174223a5b31372c31312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31352c31332c22536174697366696564225d7d2c7b224174223a5b31362c31322c7b224c656674223a22537563636565646564227d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	13	2027-01-02 18:41:36.296782+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3239365a222c226576656e7473223a5b7b224174223a5b37372c38352c7b225265706f72746564223a5b363839323835333934333434373038373931382c7b224661696c6564223a7b2274797065223a22476f6e65222c226d657373616765223a2269742063616e6e6f7420626520756e646f6e65222c2273746570223a22686f70656c657373227d7d5d7d5d7d2c7b224174223a5b37372c38352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37362c38362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b3130322c38322c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b3130332c38312c7b22456e7465726564223a5b3130322c305d7d5d7d2c7b224174223a5b3130342c38302c7b22456e7465726564223a5b3130332c305d7d5d7d2c7b224174223a5b3130342c38302c7b225363686564756c6564223a5b31323133383337393737383037363832313637302c7b227175657565223a226f757473696465222c226163746976697479223a22756e646f222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b3130342c38302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	14	2027-01-02 18:41:36.30867+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3330385a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b363439363939303530343339393235363836362c66616c73655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a3932383336343136393038373236363933307d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3330385a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3330385a227d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	15	2027-01-02 18:41:36.316477+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3331355a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b3932383336343136393038373236363933302c747275655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a333836393430333832383738303933373234397d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3331355a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c322c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33362e3331355a227d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	16	2027-01-02 18:41:36.324126+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e3332335a222c226576656e7473223a5b7b224174223a5b32382c32382c7b22436865636b706f696e746564223a35307d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	17	2027-01-02 18:41:36.340774+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33362e33345a222c226576656e7473223a5b7b224174223a5b32382c32382c7b225265706f72746564223a5b333836393430333832383738303933373234392c7b224661696c6564223a7b2274797065223a2242757379222c226d657373616765223a22747279206c61746572222c2264657461696c73223a3530332c2273746570223a22666c616b79227d7d5d7d5d7d2c7b224174223a5b32382c32382c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b32372c32392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a35362e3539343834373335335a227d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	18	2027-01-02 18:41:37.21591+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3231345a222c226576656e7473223a5b7b224174223a5b35372c37362c2254696d65724669726564225d7d2c7b224174223a5b35372c37362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2254696d656f7574222c226d657373616765223a227468652074696d656f757420706173736564222c2273746570223a226c617465227d7d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	0	2027-01-02 18:41:37.335559+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3333345a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226e616d65223a226f70656e222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2265766572797468696e67222c226c6162656c73223a7b227465616d223a2273686f70227d2c2272657175657374223a2232346364663636362d303032642d383935352d396262632d336433613261373634333465222c2273656564223a31383139363637383439343036333432393931352c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333233353335333031343735303935303139337d7d2c22696e707574223a7b226974656d73223a5b7b227072696365223a2032302e30302c20226964223a203132333435363738393031323334353637383930313233347d2c207b2262223a203165322c202261223a20225c7530306663227d2c20322e35302c202278225d2c226c6162656c223a22706c61696e222c22756e74696c223a22323032372d30312d30325431383a34313a35322e3333313232373338375a227d7d7d2c7b224174223a5b302c3130372c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b302c3130372c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3333345a227d5d7d2c7b224174223a5b312c3130362c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b322c3130352c7b22456e7465726564223a5b312c305d7d5d7d2c7b224174223a5b332c302c7b22456e7465726564223a5b322c305d7d5d7d2c7b224174223a5b332c302c7b2241737369676e6564223a7b226c6162656c223a22706c61696e227d7d5d7d2c7b224174223a5b332c302c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b342c312c7b22456e7465726564223a5b322c315d7d5d7d2c7b224174223a5b342c312c7b225363686564756c6564223a5b3837303737313937333934363833333739322c7b227175657565223a226f757473696465222c226163746976697479223a2275706c6f6164222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	1	2027-01-02 18:41:37.340109+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3333395a222c226576656e7473223a5b7b224174223a5b342c312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	2	2027-01-02 18:41:37.357237+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3335365a222c226576656e7473223a5b7b224174223a5b342c312c7b2246696c6564223a5b7b227265706f72742e747874223a227061776c3a2f2f3063313539613766326237373762383030316132643762353130333637303030616539306663336663336635646630642f7265706f72742e747874227d2c5b5d5d7d5d7d2c7b224174223a5b342c312c7b225265706f72746564223a5b3837303737313937333934363833333739322c7b22537563636565646564223a2275706c6f61646564227d5d7d5d7d2c7b224174223a5b342c312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b352c322c7b22456e7465726564223a5b322c325d7d5d7d2c7b224174223a5b352c322c7b225363686564756c6564223a5b31373235393230383435363338363231383735362c7b227175657565223a225f706f6473222c226163746976697479223a22706f64222c22696e707574223a6e756c6c2c22706f64223a7b22696d616765223a2262757379626f783a312e3335222c22656e76223a7b224c4142454c223a22706c61696e227d2c22656e765f66726f6d223a5b5d2c227265736f7572636573223a6e756c6c7d7d5d7d5d7d2c7b224174223a5b352c322c7b224c6561736564223a5b22766d3a33393038332f383537363235633137313332222c312c6e756c6c5d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	3	2027-01-02 18:41:37.383315+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3337395a222c226576656e7473223a5b7b224174223a5b352c322c7b225265706f72746564223a5b31373235393230383435363338363231383735362c7b22537563636565646564223a6e756c6c7d5d7d5d7d2c7b224174223a5b352c322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b362c3130342c7b22456e7465726564223a5b322c335d7d5d7d2c7b224174223a5b372c332c7b22456e7465726564223a5b362c305d7d5d7d2c7b224174223a5b372c332c7b224177616974696e67223a2270616464696e67227d5d7d2c7b224174223a5b382c372c7b22456e7465726564223a5b362c315d7d5d7d2c7b224174223a5b392c342c7b22456e7465726564223a5b382c305d7d5d7d2c7b224174223a5b392c342c7b224177616974696e67223a2276657264696374227d5d7d2c7b224174223a5b31302c31302c7b22456e7465726564223a5b362c325d7d5d7d2c7b224174223a5b31302c31302c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d2c7b2261223a22c3bc222c2262223a3130302e307d2c322e352c2278225d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31312c392c7b22456e7465726564223a5b31302c305d7d5d7d2c7b224174223a5b31322c382c7b22456e7465726564223a5b31312c305d7d5d7d2c7b224174223a5b31322c382c7b225363686564756c6564223a5b31353631333336343335343331313934303633302c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b226964223a312e32333435363738393031323334353639652b32332c227072696365223a32302e307d7d5d7d5d7d2c7b224174223a5b31332c392c7b22456e7465726564223a5b31302c315d7d5d7d2c7b224174223a5b31342c382c7b22456e7465726564223a5b31332c305d7d5d7d2c7b224174223a5b31342c382c7b225363686564756c6564223a5b31383239353338383937353036383233353037322c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a7b2261223a22c3bc222c2262223a3130302e307d7d5d7d5d7d2c7b224174223a5b31352c31332c7b22456e7465726564223a5b362c335d7d5d7d2c7b224174223a5b31352c31332c7b224c6973746564223a7b226974656d73223a7b2252616e6765223a337d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b31362c31322c7b22456e7465726564223a5b31352c305d7d5d7d2c7b224174223a5b31372c31312c7b22456e7465726564223a5b31362c305d7d5d7d2c7b224174223a5b31372c31312c7b225363686564756c6564223a5b363234303535373339393437303434323334392c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a307d5d7d5d7d2c7b224174223a5b31382c31322c7b22456e7465726564223a5b31352c315d7d5d7d2c7b224174223a5b31392c31312c7b22456e7465726564223a5b31382c305d7d5d7d2c7b224174223a5b31392c31312c7b225363686564756c6564223a5b363230323536323437363730393631393638302c7b227175657565223a226f757473696465222c226163746976697479223a22736561726368222c22696e707574223a317d5d7d5d7d2c7b224174223a5b32302c32372c7b22456e7465726564223a5b362c345d7d5d7d2c7b224174223a5b32312c32362c7b22456e7465726564223a5b32302c305d7d5d7d2c7b224174223a5b32322c32352c7b22456e7465726564223a5b32312c305d7d5d7d2c7b224174223a5b32332c32322c7b22456e7465726564223a5b32322c305d7d5d7d2c7b224174223a5b32342c32302c7b22456e7465726564223a5b32332c305d7d5d7d2c7b224174223a5b32352c31382c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b32362c31342c7b22456e7465726564223a5b32352c305d7d5d7d2c7b224174223a5b32362c31342c7b225363686564756c6564223a5b31363238363230343237303336313936383536392c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b32372c32392c7b22456e7465726564223a5b362c355d7d5d7d2c7b224174223a5b32382c32382c7b22456e7465726564223a5b32372c305d7d5d7d2c7b224174223a5b32382c32382c7b225363686564756c6564223a5b31333232373333303735313939303633343034352c7b227175657565223a226f757473696465222c226163746976697479223a22666c616b79222c22696e707574223a6e756c6c2c227072696f72697479223a332c22617474656d70745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2271756575655f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d7d5d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3337395a227d5d7d2c7b224174223a5b32392c33322c7b22456e7465726564223a5b362c365d7d5d7d2c7b224174223a5b33302c33302c7b22456e7465726564223a5b32392c305d7d5d7d2c7b224174223a5b33302c33302c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3337395a227d5d7d2c7b224174223a5b33312c33312c7b22456e7465726564223a5b32392c315d7d5d7d2c7b224174223a5b33312c33312c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33322c33352c7b22456e7465726564223a5b362c375d7d5d7d2c7b224174223a5b33332c33342c7b22456e7465726564223a5b33322c315d7d5d7d2c7b224174223a5b33332c33342c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b33342c34332c7b22456e7465726564223a5b362c385d7d5d7d2c7b224174223a5b33352c34302c7b22456e7465726564223a5b33342c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e7465726564223a5b33352c305d7d5d7d2c7b224174223a5b33362c33362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224578706563746564222c226d657373616765223a22222c2273746570223a2268616e646c6564227d7d7d5d7d2c7b224174223a5b33362c33362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b33372c33392c7b22456e7465726564223a5b33352c315d7d5d7d2c7b224174223a5b33382c33382c7b22456e7465726564223a5b33372c305d7d5d7d2c7b224174223a5b33392c33372c7b22456e7465726564223a5b33382c305d7d5d7d2c7b224174223a5b33392c33372c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b34302c34382c7b22456e7465726564223a5b362c395d7d5d7d2c7b224174223a5b34312c34342c7b22456e7465726564223a5b34302c305d7d5d7d2c7b224174223a5b34312c34342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33372e3337395a227d5d7d2c7b224174223a5b34322c35302c7b22456e7465726564223a5b362c31305d7d5d7d2c7b224174223a5b34322c35302c7b22526571756573746564223a7b226b6579223a226f70656e222c226c696d6974223a312c2263616c6c223a353432343533303436383938333039323931317d7d5d7d2c7b224174223a5b34332c35342c7b22456e7465726564223a5b362c31325d7d5d7d2c7b224174223a5b34332c35342c7b22526571756573746564223a7b226b6579223a226f70656e222c226c696d6974223a312c2263616c6c223a31333135313331323131363834393633313637327d7d5d7d2c7b224174223a5b34342c35352c7b22456e7465726564223a5b362c31335d7d5d7d2c7b224174223a5b34342c35352c7b2243616c6c6564223a7b2263616c6c223a393437363437303235373534363234313535302c226964223a2230316132643762352d313036332d373137632d393965622d343465363336393062626336222c226e616d65223a22776169742d3031613264376235313036333731376339396562343465363336393062626336222c2274656d706c617465223a2277616974222c22696e707574223a317d7d5d7d2c7b224174223a5b34352c35382c7b22456e7465726564223a5b362c31345d7d5d7d2c7b224174223a5b34352c35382c7b224c6973746564223a7b226974656d73223a7b224c697374223a5b312c325d7d2c22636f6e63757272656e6379223a327d7d5d7d2c7b224174223a5b34362c35372c7b22456e7465726564223a5b34352c305d7d5d7d2c7b224174223a5b34372c35362c7b22456e7465726564223a5b34362c305d7d5d7d2c7b224174223a5b34372c35362c7b2243616c6c6564223a7b2263616c6c223a3634373935373132333233383239363837382c226964223a2230316132643762352d313036332d373037342d386439342d303062666463346238613336222c226e616d65223a226f70656e2d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b34382c35372c7b22456e7465726564223a5b34352c315d7d5d7d2c7b224174223a5b34392c35362c7b22456e7465726564223a5b34382c305d7d5d7d2c7b224174223a5b34392c35362c7b2243616c6c6564223a7b2263616c6c223a323839353230313634303234393831323538362c226964223a2230316132643762352d313036332d376533352d613861352d316264386132633830303565222c226e616d65223a226f70656e2d736861726564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35302c35392c7b22456e7465726564223a5b362c31355d7d5d7d2c7b224174223a5b35302c35392c7b2243616c6c6564223a7b2263616c6c223a31333130303430313633303132363239373238312c226964223a2230316132643762352d313036332d376663302d383163312d313739366562633965383331222c226e616d65223a226f70656e2d6465746163686564222c2274656d706c617465223a2277616974222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35312c36302c7b22456e7465726564223a5b362c31365d7d5d7d2c7b224174223a5b35312c36302c7b2243616c6c6564223a7b2263616c6c223a31373234343630393536393038383731303137312c226964223a2230316132643762352d313036332d373864612d623739662d656633616364393639393363222c226e616d65223a226c6174652d3031613264376235313036333738646162373966656633616364393639393363222c2274656d706c617465223a226c617465222c22696e707574223a6e756c6c7d7d5d7d2c7b224174223a5b35322c36352c7b22456e7465726564223a5b362c31375d7d5d7d2c7b224174223a5b35332c36312c7b22456e7465726564223a5b35322c305d7d5d7d2c7b224174223a5b35332c36312c7b225363686564756c6564223a5b363532303935343037323037313735383430322c7b227175657565223a2269646c65222c226163746976697479223a2269646c65222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b35342c37302c7b22456e7465726564223a5b362c31385d7d5d7d2c7b224174223a5b35352c36362c7b22456e7465726564223a5b35342c305d7d5d7d2c7b224174223a5b35352c36362c7b225363686564756c6564223a5b363536313933313235313736363934303935392c7b227175657565223a226f757473696465222c226163746976697479223a22646f75627466756c222c22696e707574223a6e756c6c2c226865617274626561745f74696d656f7574223a7b2273656373223a333135333630303030302c226e616e6f73223a307d2c2266696c6573223a7b22676976656e2f7265706f72742e747874223a227061776c3a2f2f3063313539613766326237373762383030316132643762353130333637303030616539306663336663336635646630642f7265706f72742e747874227d7d5d7d5d7d2c7b224174223a5b35362c37382c7b22456e7465726564223a5b362c31395d7d5d7d2c7b224174223a5b35372c37362c7b22456e7465726564223a5b35362c305d7d5d7d2c7b224174223a5b35372c37362c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33382e3337395a227d5d7d2c7b224174223a5b35382c37352c7b22456e7465726564223a5b35372c305d7d5d7d2c7b224174223a5b35392c37312c7b22456e7465726564223a5b35382c305d7d5d7d2c7b224174223a5b35392c37312c7b225363686564756c6564223a5b393035333231383936303933333937373530382c7b227175657565223a226f757473696465222c226163746976697479223a226c617465222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36302c39322c7b22456e7465726564223a5b362c32305d7d5d7d2c7b224174223a5b36312c39302c7b22456e7465726564223a5b36302c305d7d5d7d2c7b224174223a5b36322c38332c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b36332c37392c7b22456e7465726564223a5b36322c305d7d5d7d2c7b224174223a5b36332c37392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33372e3337395a227d5d7d2c7b224174223a5b36342c3130332c7b22456e7465726564223a5b362c32315d7d5d7d2c7b224174223a5b36352c39392c7b22456e7465726564223a5b36342c305d7d5d7d2c7b224174223a5b36362c39372c7b22456e7465726564223a5b36352c305d7d5d7d2c7b224174223a5b36372c39332c7b22456e7465726564223a5b36362c305d7d5d7d2c7b224174223a5b36372c39332c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33372e3337395a227d5d7d2c7b224174223a5b34312c34342c2254696d65724669726564225d7d2c7b224174223a5b34312c34342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b34312c34342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36382c34372c7b22456e7465726564223a5b34302c315d7d5d7d2c7b224174223a5b36392c34362c7b22456e7465726564223a5b36382c305d7d5d7d2c7b224174223a5b37302c34352c7b22456e7465726564223a5b36392c305d7d5d7d2c7b224174223a5b37302c34352c7b225363686564756c6564223a5b31383434313635313830363639343330303535312c7b227175657565223a226f757473696465222c226163746976697479223a2274696479222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b36332c37392c2254696d65724669726564225d7d2c7b224174223a5b36332c37392c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36332c37392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36322c38332c224f776564225d7d2c7b224174223a5b36322c38332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c7b22456e7465726564223a5b36312c315d7d5d7d2c7b224174223a5b37322c38342c7b22456e7465726564223a5b37312c305d7d5d7d2c7b224174223a5b37322c38342c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33372e3337395a227d5d7d2c7b224174223a5b36372c39332c2254696d65724669726564225d7d2c7b224174223a5b36372c39332c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b36372c39332c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b36362c39372c224f776564225d7d2c7b224174223a5b36362c39372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37332c39382c7b22456e7465726564223a5b36352c315d7d5d7d2c7b224174223a5b37332c39382c7b224177616974696e67223a22676f227d5d7d2c7b224174223a5b37322c38342c2254696d65724669726564225d7d2c7b224174223a5b37322c38342c7b22456e64696e67223a7b22537563636565646564223a6e756c6c7d7d5d7d2c7b224174223a5b37322c38342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37312c38382c224f776564225d7d2c7b224174223a5b37312c38382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37342c38392c7b22456e7465726564223a5b36312c325d7d5d7d2c7b224174223a5b37342c38392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a224661696c6564222c226d657373616765223a22222c2273746570223a2262726f6b656e227d7d7d5d7d2c7b224174223a5b37342c38392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b37362c38362c7b22456e7465726564223a5b37352c305d7d5d7d2c7b224174223a5b37372c38352c7b22456e7465726564223a5b37362c305d7d5d7d2c7b224174223a5b37372c38352c7b225363686564756c6564223a5b31303835313231343331343835313237363937392c7b227175657565223a226f757473696465222c226163746976697479223a22686f70656c657373222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-1063-717c-99eb-44e63690bbc6	0	2027-01-02 18:41:37.388596+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3338375a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d313036332d373137632d393965622d343465363336393062626336222c226e616d65223a22776169742d3031613264376235313036333731376339396562343465363336393062626336222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2230303030303030302d303030302d303030302d303030302d303030303030303030303030222c2273656564223a31353937313238393234303133303537393335302c226c696e65616765223a7b22706172656e74223a7b226e616d65223a226f70656e222c2272756e223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226672616d65223a34342c2263616c6c223a393437363437303235373534363234313535307d2c22616e636573746f7273223a5b2230316132643762352d313033362d373030302d616539302d666333666333663564663064225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323537383833313131303034363630353036397d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323537383833313131303034363630353036397d7d2c22696e707574223a317d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	4	2027-01-02 18:41:37.388596+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3338375a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3338375a227d5d7d2c7b224174223a5b31322c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31342c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31372c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b31392c31312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32362c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35352c36362c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b35392c37312c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37302c34352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b37372c38352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1063-7074-8d94-00bfdc4b8a65	0	2027-01-02 18:41:37.39261+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e33395a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d313036332d373037342d386439342d303062666463346238613635222c226e616d65223a226f70656e2d736861726564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a31303537313830333431393737373432383730352c226c696e65616765223a7b22706172656e74223a7b226e616d65223a226f70656e222c2272756e223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226672616d65223a34372c2263616c6c223a3634373935373132333233383239363837387d2c22616e636573746f7273223a5b2230316132643762352d313033362d373030302d616539302d666333666333663564663064225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323537383833313131303034363630353036397d7d2c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323537383833313131303034363630353036397d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d2c7b224a6f696e6564223a7b226e616d65223a226f70656e222c2272756e223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226672616d65223a34392c2263616c6c223a323839353230313634303234393831323538367d7d5d7d5d
1	01a2d7b5-1063-7fc0-81c1-1796ebc9e81c	0	2027-01-02 18:41:37.39261+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e33395a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d313036332d376663302d383163312d313739366562633965383163222c226e616d65223a226f70656e2d6465746163686564222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2277616974222c2272657175657374223a2236613338326134612d356236362d386666342d626634392d323362616163616636633733222c2273656564223a363530323235303232353237363636323931342c227472616365223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323537383833313131303034363630353036397d7d2c22696e707574223a6e756c6c7d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	5	2027-01-02 18:41:37.39261+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3339325a222c226576656e7473223a5b7b224174223a5b34322c35302c224772616e746564225d7d2c7b224174223a5b37382c34392c7b22456e7465726564223a5b34322c305d7d5d7d2c7b224174223a5b37382c34392c7b224177616974696e67223a22676f227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	6	2027-01-02 18:41:37.408472+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3339395a222c226576656e7473223a5b7b224174223a5b32362c31342c7b225265706f72746564223a5b31363238363230343237303336313936383536392c7b22537563636565646564223a2234656432346166352d663439642d386364662d383861372d633031643635333935356361227d5d7d5d7d2c7b224174223a5b32362c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32352c31382c224f776564225d7d2c7b224174223a5b32352c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b37392c31392c7b22456e7465726564223a5b32342c315d7d5d7d2c7b224174223a5b37392c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b37392c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38302c31372c7b22456e7465726564223a5b32342c305d7d5d7d2c7b224174223a5b38312c31362c7b22456e7465726564223a5b38302c305d7d5d7d2c7b224174223a5b38322c31352c7b22456e7465726564223a5b38312c305d7d5d7d2c7b224174223a5b38322c31352c7b225363686564756c6564223a5b383230323632393431393635333532383330382c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d5d7d2c7b226174223a22323032372d30312d30325431383a34313a33372e3430375a222c226576656e7473223a5b7b224174223a5b35302c35392c7b22416e737765726564223a7b22537563636565646564223a7b226964223a2230316132643762352d313036332d376663302d383163312d313739366562633965383163222c226e616d65223a226f70656e2d6465746163686564227d7d7d5d7d2c7b224174223a5b35302c35392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38322c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	7	2027-01-02 18:41:37.419312+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3431365a222c226576656e7473223a5b7b224174223a5b38322c31352c7b225265706f72746564223a5b383230323632393431393635333532383330382c7b22537563636565646564223a2261653538336132302d373463392d386430642d616533662d353634363664346537633762227d5d7d5d7d2c7b224174223a5b38322c31352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38312c31362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38302c31372c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32342c32302c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b38332c32312c7b22456e7465726564223a5b32332c315d7d5d7d2c7b224174223a5b38332c32312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32332c32322c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38342c32342c7b22456e7465726564223a5b32322c315d7d5d7d2c7b224174223a5b38342c32342c7b22456e64696e67223a22536b6970706564227d5d7d2c7b224174223a5b38342c32342c7b224c656674223a22536b6970706564227d5d7d2c7b224174223a5b32322c32352c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33372e33385a227d5d7d2c7b224174223a5b32312c32362c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b32302c32372c2254696d65724669726564225d7d2c7b224174223a5b38352c32362c7b22456e7465726564223a5b32302c315d7d5d7d2c7b224174223a5b38362c32352c7b22456e7465726564223a5b38352c305d7d5d7d2c7b224174223a5b38372c32322c7b22456e7465726564223a5b38362c305d7d5d7d2c7b224174223a5b38382c32302c7b22456e7465726564223a5b38372c305d7d5d7d2c7b224174223a5b38392c31382c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39302c31342c7b22456e7465726564223a5b38392c305d7d5d7d2c7b224174223a5b39302c31342c7b225363686564756c6564223a5b3439303236303231353639343836303835322c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39302c31342c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	8	2027-01-02 18:41:37.424201+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3432335a222c226576656e7473223a5b7b224174223a5b39302c31342c7b225265706f72746564223a5b3439303236303231353639343836303835322c7b22537563636565646564223a2264636362663731392d326230322d386163652d613532372d353264393263633235393264227d5d7d5d7d2c7b224174223a5b39302c31342c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b38392c31382c224f776564225d7d2c7b224174223a5b38392c31382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39312c31392c7b22456e7465726564223a5b38382c315d7d5d7d2c7b224174223a5b39312c31392c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2246756c6c222c226d657373616765223a22222c2273746570223a2272656675736564227d7d7d5d7d2c7b224174223a5b39312c31392c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b39322c31372c7b22456e7465726564223a5b38382c305d7d5d7d2c7b224174223a5b39332c31362c7b22456e7465726564223a5b39322c305d7d5d7d2c7b224174223a5b39342c31352c7b22456e7465726564223a5b39332c305d7d5d7d2c7b224174223a5b39342c31352c7b225363686564756c6564223a5b323930303833333535383735383432373331362c7b227175657565223a226f757473696465222c226163746976697479223a22696e7374616e74222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b39342c31352c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	10	2027-01-02 18:41:37.448789+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3434375a222c226576656e7473223a5b7b224174223a5b31322c382c7b225265706f72746564223a5b31353631333336343335343331313934303633302c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31322c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31312c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b39382c392c7b22456e7465726564223a5b31302c325d7d5d7d2c7b224174223a5b39392c382c7b22456e7465726564223a5b39382c305d7d5d7d2c7b224174223a5b39392c382c7b225363686564756c6564223a5b393232373031383633313336303931393738382c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a322e357d5d7d5d7d2c7b224174223a5b39392c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	11	2027-01-02 18:41:37.468222+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3436375a222c226576656e7473223a5b7b224174223a5b31342c382c7b225265706f72746564223a5b31383239353338383937353036383233353037322c7b22537563636565646564223a226561726c79227d5d7d5d7d2c7b224174223a5b31342c382c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31332c392c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b3130302c392c7b22456e7465726564223a5b31302c335d7d5d7d2c7b224174223a5b3130312c382c7b22456e7465726564223a5b3130302c305d7d5d7d2c7b224174223a5b3130312c382c7b225363686564756c6564223a5b373839373433323534353935363632353738372c7b227175657565223a226f757473696465222c226163746976697479223a226974656d222c22696e707574223a2278227d5d7d5d7d2c7b224174223a5b3130312c382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	12	2027-01-02 18:41:37.487312+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3438335a222c226576656e7473223a5b7b224174223a5b31372c31312c7b225265706f72746564223a5b363234303535373339393437303434323334392c7b22537563636565646564223a2262626431623965642d313439302d386462622d626532632d633131623838353066313963227d5d7d5d7d2c7b224174223a5b31372c31312c7b224c656674223a22537563636565646564227d5d7d2c7b224174223a5b31352c31332c22536174697366696564225d7d2c7b224174223a5b31362c31322c7b224c656674223a22537563636565646564227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	13	2027-01-02 18:41:37.504452+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3530335a222c226576656e7473223a5b7b224174223a5b37372c38352c7b225265706f72746564223a5b31303835313231343331343835313237363937392c7b224661696c6564223a7b2274797065223a22476f6e65222c226d657373616765223a2269742063616e6e6f7420626520756e646f6e65222c2273746570223a22686f70656c657373227d7d5d7d5d7d2c7b224174223a5b37372c38352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37362c38362c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b37352c38372c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b3130322c38322c7b22456e7465726564223a5b36312c305d7d5d7d2c7b224174223a5b3130332c38312c7b22456e7465726564223a5b3130322c305d7d5d7d2c7b224174223a5b3130342c38302c7b22456e7465726564223a5b3130332c305d7d5d7d2c7b224174223a5b3130342c38302c7b225363686564756c6564223a5b31323838343934363037323530363631353032382c7b227175657565223a226f757473696465222c226163746976697479223a22756e646f222c22696e707574223a6e756c6c7d5d7d5d7d2c7b224174223a5b3130342c38302c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	14	2027-01-02 18:41:37.51785+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3531375a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b31333232373333303735313939303633343034352c66616c73655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a363833353936393330383934323636393034357d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3531375a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c312c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3531375a227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	15	2027-01-02 18:41:37.533485+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3533325a222c226576656e7473223a5b7b224174223a5b32382c32382c7b224162616e646f6e6564223a5b363833353936393330383934323636393034352c747275655d7d5d7d2c7b224174223a5b32382c32382c7b225265717565756564223a313733373438303539323731383636343939347d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3533325a227d5d7d2c7b224174223a5b32382c32382c7b224c6561736564223a5b22686f73742f31222c322c2230666664353764662d333235302d386630382d393064362d616666303933353337616361225d7d5d7d2c7b224174223a5b32382c32382c7b2254696d6572536574223a22323132362d31322d30395431383a34313a33372e3533325a227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	16	2027-01-02 18:41:37.543072+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3534325a222c226576656e7473223a5b7b224174223a5b32382c32382c7b22436865636b706f696e746564223a35307d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	17	2027-01-02 18:41:37.569278+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33372e3536385a222c226576656e7473223a5b7b224174223a5b32382c32382c7b225265706f72746564223a5b313733373438303539323731383636343939342c7b224661696c6564223a7b2274797065223a2242757379222c226d657373616765223a22747279206c61746572222c2264657461696c73223a3530332c2273746570223a22666c616b79227d7d5d7d5d7d2c7b224174223a5b32382c32382c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b32372c32392c7b2254696d6572536574223a22323032372d30312d30325431383a34313a35362e3934383432333030335a227d5d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	18	2027-01-02 18:41:38.380455+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e3337395a222c226576656e7473223a5b7b224174223a5b35372c37362c2254696d65724669726564225d7d2c7b224174223a5b35372c37362c7b22456e64696e67223a7b224661696c6564223a7b2274797065223a2254696d656f7574222c226d657373616765223a227468652074696d656f757420706173736564222c2273746570223a226c617465227d7d7d5d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	19	2027-01-02 18:41:38.567382+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e3536335a222c226576656e7473223a5b7b22506175736564223a7b2273757370656e646564223a66616c73657d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	20	2027-01-02 18:41:38.575108+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e3537335a222c226576656e7473223a5b22526573756d6564225d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	21	2027-01-02 18:41:38.577887+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e3537375a222c226576656e7473223a5b7b22506175736564223a7b2273757370656e646564223a66616c73657d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	22	2027-01-02 18:41:38.584416+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e3538335a222c226576656e7473223a5b7b224174223a5b37302c34352c7b225265706f72746564223a5b31363730333534333538313732373830343735312c7b224661696c6564223a7b2274797065223a2242757379222c226d657373616765223a22222c2273746570223a2274696479696e67227d7d5d7d5d7d2c7b224174223a5b37302c34352c7b224c656674223a224661696c6564227d5d7d2c7b224174223a5b36392c34362c7b2254696d6572536574223a22323032372d30312d30325431383a34313a33382e3538335a227d5d7d2c7b224174223a5b36392c34362c2254696d65724669726564225d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	23	2027-01-02 18:41:38.596633+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e3539355a222c226576656e7473223a5b7b224174223a5b35392c37312c7b225265706f72746564223a5b31353238333433313834323537343239303037352c2243616e63656c6c6564225d7d5d7d2c7b224174223a5b35392c37312c7b224c656674223a2243616e63656c6c6564227d5d7d2c7b224174223a5b35382c37352c224f776564225d7d5d7d5d
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	24	2027-01-02 18:41:38.615187+00	300174	\\x0228b52ffda08d940400bc020072451319604bdcd87dda915d06b1133b06801352d3b4e5fd800c41b05c8ce75713aca1ede4aad7aeb6e719a1fd975f664c5badc25fca2b5cf3824f7e10e0e04080348144c670b0182c8483e779a77f29010097e97f0ea2020010787d0200f40378222c226b6579223a6e756c6c7d7d2c7b224174223a5b372c332c7b22546f6f6b223a5b305d7d5d4c656674223a22537563636565646564227d5d7d5d7d5d03004775b20d4ad0f632141d5c01
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	25	2027-01-02 18:41:38.621931+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e36325a222c226576656e7473223a5b7b225369676e616c6c6564223a7b226e616d65223a22756e72656164222c227061796c6f6164223a225c753030303020c3bc222c226b6579223a7b2252657175657374223a2233393935373838392d303566342d383130322d393064312d643335616233633464656638227d7d7d5d7d5d
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	19	2027-01-02 18:41:38.648013+00	300291	\\x0228b52ffda002950400b40200720513188019ea0870678760f64078c6ccb0a65ba46c77451d457d048ae7570f6ea1efe3acdbaebee7d9a0fd985f764e9bb5c1e3ca236073823f5e48280050284d4a6508a7105388e094f33cd4c715010097e97f0ea20200107895040042491e1d508b75a4f32b2af1fc0c2891d4e1b8585ccde4c12ff667f04c66664c0daf5fbf6e9734e5dca12ca6d8d2168628c83e4643735d7be9209c783dc489e8fb899fcf3d64c96049c183b53461f690172ca1c0a71e4d9b5a870c999b46227c2f0f2c78fd14b37fa2a8f0a94c1db397804fed8e5182f6133fd737020600460b1009bc2dca584775b20d4ad0f632141d5c01
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	20	2027-01-02 18:41:38.654592+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a33382e3635325a222c226576656e7473223a5b7b225369676e616c6c6564223a7b226e616d65223a22756e72656164222c227061796c6f6164223a225c753030303020c3bc222c226b6579223a7b2252657175657374223a2233393935373838392d303566342d383130322d393064312d643335616233633464656638227d7d7d5d7d5d
1	01a2d7b5-2a3a-7000-aa42-9f8c88aceec8	0	2027-01-02 18:41:44.001882+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a34332e3939345a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d326133612d373030302d616134322d396638633838616365656338222c226e616d65223a227061726b65642d31222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2273696e676c65222c2272657175657374223a2262313862633362642d626435652d383331342d386433352d343865653365356162353733222c2273656564223a31383433373539343537373539303332363937367d2c22696e707574223a2269646c65227d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b225363686564756c6564223a5b31313630303837303437303132393630383534322c7b227175657565223a2269646c65222c226163746976697479223a2273696e676c65222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
1	01a2d7b5-2a45-7000-8731-397e1f128315	0	2027-01-02 18:41:44.005658+00	\N	\\x015b7b226174223a22323032372d30312d30325431383a34313a34342e3030355a222c226576656e7473223a5b7b2253746172746564223a7b226f726967696e223a7b226964223a2230316132643762352d326134352d373030302d383733312d333937653166313238333135222c226e616d65223a227061726b65642d32222c226e616d657370616365223a2264656661756c74222c2274656d706c617465223a2273696e676c65222c2272657175657374223a2262313862633362642d626435652d383331342d386433352d343865653365356162353733222c2273656564223a323334383334343732393031313539323939317d2c22696e707574223a2269646c65227d7d2c7b224174223a5b302c312c7b22456e7465726564223a5b6e756c6c2c305d7d5d7d2c7b224174223a5b312c302c7b22456e7465726564223a5b302c305d7d5d7d2c7b224174223a5b312c302c7b225363686564756c6564223a5b353136393932353138383331343438363831382c7b227175657565223a2269646c65222c226163746976697479223a2273696e676c65222c22696e707574223a6e756c6c7d5d7d5d7d5d7d5d
\.


--
-- Data for Name: history_1799077273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.history_1799077273969 (tenant, run, seq, written_at, plain_bytes, body) FROM stdin;
\.


--
-- Data for Name: history_rest; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.history_rest (tenant, run, seq, written_at, plain_bytes, body) FROM stdin;
\.


--
-- Data for Name: inbox; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.inbox (tenant, id, shard, view, "position", body) FROM stdin;
1	8f03080b-d467-4d21-9dfc-97b03b9cc9fd	60	1798915291714	91	\\x017b225374617274223a7b226c696e65616765223a7b22706172656e74223a7b226e616d65223a226f70656e222c2272756e223a2230316132643762352d313033362d373030302d616539302d666333666333663564663064222c226672616d65223a35312c2263616c6c223a31373234343630393536393038383731303137317d2c22616e636573746f7273223a5b2230316132643762352d313033362d373030302d616539302d666333666333663564663064225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31323537383833313131303034363630353036397d7d2c226964223a2230316132643762352d313036332d373864612d623739662d656633616364393639393363222c226e616d65223a226c6174652d3031613264376235313036333738646162373966656633616364393639393363222c2274656d706c617465223a226c617465222c22696e707574223a6e756c6c2c22646574616368223a66616c73657d7d
1	4ab2f3d8-e67e-40e7-a27c-13e905120617	97	1798915291714	80	\\x017b225374617274223a7b226c696e65616765223a7b22706172656e74223a7b226e616d65223a22706175736564222c2272756e223a2230316132643762352d306262372d373030302d623634382d643966396464643065386130222c226672616d65223a35312c2263616c6c223a31323934373934353233333334343032333636397d2c22616e636573746f7273223a5b2230316132643762352d306262372d373030302d623634382d643966396464643065386130225d2c226c6f636b73223a5b5d2c227370616e223a7b227472616365223a2230616637363531392d313663642d343364642d383434382d656232313163383033313963222c227370616e223a31333133343938373938303431373539313435367d7d2c226964223a2230316132643762352d306264332d376334642d616362642d353531356461653030373631222c226e616d65223a226c6174652d3031613264376235306264333763346461636264353531356461653030373631222c2274656d706c617465223a226c617465222c22696e707574223a6e756c6c2c22646574616368223a66616c73657d7d
\.


--
-- Data for Name: installation; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.installation (is_the_one, token, secret, authority, site, view, revision, halted, home) FROM stdin;
t	2ae719ab-fa93-468f-9da7-fe73b36e4805	\\x032b5e3d203742e2b610a9a3af1b88d65da77799b6644b89b31521a90da2661c	\N	local	1798915304030	1798915304011	an administrator has halted it	{16393,16458,16580}
\.


--
-- Data for Name: logs_1798915273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.logs_1798915273969 (tenant, run, nonce, byte_offset, "position", step, attempt, text, written_at) FROM stdin;
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	-2093885550383283690	0	9	script	1	\\x706c61696e0a	2027-01-02 18:41:32.198338+00
1	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a	2351916015500544533	0	12	flaky	2	\\x68616c667761790a	2027-01-02 18:41:32.293846+00
1	01a2d7b5-00eb-7000-839d-b966869465c2	-8832219224055120578	0	34	script	1	\\x706c61696e0a	2027-01-02 18:41:33.464748+00
1	01a2d7b5-00eb-7000-839d-b966869465c2	-9202844891406522565	0	37	flaky	2	\\x68616c667761790a	2027-01-02 18:41:33.560459+00
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	-7203695861968344278	0	59	script	1	\\x706c61696e0a	2027-01-02 18:41:34.713977+00
1	01a2d7b5-05d6-7000-83b9-bb3990afddd2	-4966833602992734187	0	62	flaky	2	\\x68616c667761790a	2027-01-02 18:41:34.874213+00
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	7994426956874149753	0	81	script	1	\\x706c61696e0a	2027-01-02 18:41:36.216996+00
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	3869403828780937249	0	84	flaky	2	\\x68616c667761790a	2027-01-02 18:41:36.324126+00
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	-1187535617323332860	0	92	script	1	\\x706c61696e0a	2027-01-02 18:41:37.383315+00
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	1737480592718664994	0	95	flaky	2	\\x68616c667761790a	2027-01-02 18:41:37.543072+00
\.


--
-- Data for Name: logs_1799077273969; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.logs_1799077273969 (tenant, run, nonce, byte_offset, "position", step, attempt, text, written_at) FROM stdin;
\.


--
-- Data for Name: logs_rest; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.logs_rest (tenant, run, nonce, byte_offset, "position", step, attempt, text, written_at) FROM stdin;
\.


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.migrations (version, description, installed_on, success, checksum, execution_time) FROM stdin;
1	tables	2027-01-02 18:41:12.363501+00	t	\\xc1d63e3390c8ed7c94c5b001779d48d40b9221889cdb39bb598a530690fea3fbff6aa3b2bf7cad11e5bca41310a4a19a	437855617
2	runs	2027-01-02 18:41:12.363501+00	t	\\xb31383e02074212d614919caf0fb78c5488d80f8b42411cc4163c9a45dbebed68ea49eec769e26eafe17e9fbc8c4dcca	40995834
3	replicas	2027-01-02 18:41:12.363501+00	t	\\x970a112d5c6780dcc04654b43f2223ebeadd4c384d59d787fcd9dd57a7e98916d6cdeeb3fb033632e93f7bf9a2304740	59349979
4	retention	2027-01-02 18:41:12.363501+00	t	\\x95ed6a597e0e1e436a8da550f48ffb28301a60904d563f02577c925f12d0f1f7ec3b6428831a8da7708407c4a8987f02	74855987
5	imports	2027-01-02 18:41:12.363501+00	t	\\x523347ea5f5b6fcde25bdb0dd4bb70069b6dc9c8c0b69e8232cbaeaa521448af38d56e4dac399a204d7d0ad84991f275	32061209
\.


--
-- Data for Name: names; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.names (tenant, name, run) FROM stdin;
1	tick-1798915277	01a2d7b4-c0e8-7000-8749-b9f5aee73729
1	superseded	01a2d7b4-c32d-7000-bd29-c714de82d505
1	quarantined	01a2d7b4-c36b-7000-82bf-b2530eae4e7f
1	resource	01a2d7b4-fbe4-7000-9544-84b372c63c6d
1	failed	01a2d7b4-fbe6-7000-b196-fe1f4db0ad5a
1	failed-shared	01a2d7b4-fc11-7065-b52f-06b162a5433b
1	failed-detached	01a2d7b4-fc11-79b2-8fb8-1ee89a2ed0d0
1	cancelled	01a2d7b5-00eb-7000-839d-b966869465c2
1	cancelled-shared	01a2d7b5-0113-791a-91f3-fa7651dda2e2
1	cancelled-detached	01a2d7b5-0113-7fe8-a55c-dd4aadaff10a
1	terminated	01a2d7b5-05d6-7000-83b9-bb3990afddd2
1	terminated-shared	01a2d7b5-05f2-7b4c-babb-380ac0b85024
1	terminated-detached	01a2d7b5-05f2-76b8-b590-80c7feb9de24
1	retried	01a2d7b5-0a64-7000-bf01-7e8cab132711
1	retrying	01a2d7b5-0aac-7000-bdc4-8ead1edb7013
1	rolling-back	01a2d7b5-0af4-7000-b54c-d5a1e379da1f
1	paused	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0
1	paused-shared	01a2d7b5-0bd3-7959-a34f-f6187b62b244
1	paused-detached	01a2d7b5-0bd3-7b99-9b9d-9e3ab05e95c8
1	open	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d
1	open-shared	01a2d7b5-1063-7074-8d94-00bfdc4b8a65
1	open-detached	01a2d7b5-1063-7fc0-81c1-1796ebc9e81c
1	parked-1	01a2d7b5-2a3a-7000-aa42-9f8c88aceec8
1	parked-2	01a2d7b5-2a45-7000-8731-397e1f128315
\.


--
-- Data for Name: open_runs; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.open_runs (tenant, id, shard, name, plan, template, resource, labels, started_at, bytes, parked, wake_at) FROM stdin;
1	01a2d7b4-c32d-7000-bd29-c714de82d505	5	superseded	1b94291b-0b52-8e41-a1fc-24b49c33009c	single	\N	\N	1798915277613	4096	f	\N
1	01a2d7b4-c36b-7000-82bf-b2530eae4e7f	127	quarantined	1b94291b-0b52-8e41-a1fc-24b49c33009c	single	\N	\N	1798915277675	4096	f	\N
1	01a2d7b4-c0e8-7000-8749-b9f5aee73729	41	tick-1798915277	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915277032	4096	t	\N
1	01a2d7b4-fbe4-7000-9544-84b372c63c6d	109	resource	702524f6-aea1-84d9-9453-da4fa9fe9470	\N	local/resource	{"team": "shop"}	1798915292132	4096	t	\N
1	01a2d7b4-fc11-79b2-8fb8-1ee89a2ed0d0	208	failed-detached	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915292205	4096	t	\N
1	01a2d7b5-0113-7fe8-a55c-dd4aadaff10a	10	cancelled-detached	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915293474	4096	t	\N
1	01a2d7b5-0aac-7000-bdc4-8ead1edb7013	19	retrying	c8cbbb07-40f4-8dac-9d54-c4b0f567d53e	order	\N	\N	1798915295916	4096	f	\N
1	01a2d7b5-0af4-7000-b54c-d5a1e379da1f	31	rolling-back	c8cbbb07-40f4-8dac-9d54-c4b0f567d53e	order	\N	\N	1798915295988	8192	f	\N
1	01a2d7b5-0bb7-7000-b648-d9f9ddd0e8a0	160	paused	d1581b12-efa0-8eb8-b5aa-df38641ffac6	everything	\N	{"team": "shop"}	1798915296183	8192	f	\N
1	01a2d7b5-05f2-76b8-b590-80c7feb9de24	36	terminated-detached	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915294723	4096	t	\N
1	01a2d7b5-1036-7000-ae90-fc3fc3f5df0d	13	open	d1581b12-efa0-8eb8-b5aa-df38641ffac6	everything	\N	{"team": "shop"}	1798915297334	8192	f	\N
1	01a2d7b5-1063-717c-99eb-44e63690bbc6	198	wait-01a2d7b51063717c99eb44e63690bbc6	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915297387	4096	f	\N
1	01a2d7b5-1063-7074-8d94-00bfdc4b8a65	101	open-shared	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915297390	4096	f	\N
1	01a2d7b5-1063-7fc0-81c1-1796ebc9e81c	28	open-detached	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915297390	4096	f	\N
1	01a2d7b5-0bd3-7b99-9b9d-9e3ab05e95c8	200	paused-detached	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915296223	4096	t	\N
1	01a2d7b5-0bd3-7827-9371-df5dfaacc679	121	wait-01a2d7b50bd378279371df5dfaacc679	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915296220	4096	t	\N
1	01a2d7b5-0bd3-7959-a34f-f6187b62b244	68	paused-shared	702524f6-aea1-84d9-9453-da4fa9fe9470	wait	\N	\N	1798915296223	4096	t	\N
1	01a2d7b5-2a3a-7000-aa42-9f8c88aceec8	200	parked-1	1b94291b-0b52-8e41-a1fc-24b49c33009c	single	\N	\N	1798915303994	4096	t	\N
1	01a2d7b5-2a45-7000-8731-397e1f128315	21	parked-2	1b94291b-0b52-8e41-a1fc-24b49c33009c	single	\N	\N	1798915304005	4096	t	\N
\.


--
-- Data for Name: owners; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.owners (view, slot, replica, batch, revoked) FROM stdin;
1798915274734	0	fbeef985-97c0-4760-af63-11e6c8b8f487	9	t
1798915290860	0	b4ccf4ad-b204-4848-a86a-f8abfe8536e5	2	t
1798915291714	0	42513846-6649-46b6-90c3-90ddf61207b6	179	t
1798915303829	0	a97bd349-7524-445a-8ac5-11bdaf06a355	2	t
1798915304010	0	a97bd349-7524-445a-8ac5-11bdaf06a355	0	t
\.


--
-- Data for Name: plans; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.plans (tenant, id, body, offered_at) FROM stdin;
1	d1581b12-efa0-8eb8-b5aa-df38641ffac6	\\x017b227374657073223a5b7b226e616d65223a22222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34357d2c7b226e616d65223a226e6f7465222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d2c7b226e616d65223a2275706c6f6164222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a747275652c22656e64223a337d2c7b226e616d65223a22736372697074222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a347d2c7b226e616d65223a22616c6c222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34357d2c7b226e616d65223a2270616464696e67222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a367d2c7b226e616d65223a2276657264696374222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a397d2c7b226e616d65223a226a7564676564222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a387d2c7b226e616d65223a226775696c7479222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a397d2c7b226e616d65223a226974656d73222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31307d2c7b226e616d65223a22736561726368222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31317d2c7b226e616d65223a22726f756e6473222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31367d2c7b226e616d65223a227472696564222c226465707468223a322c22696e5f6c6f6f70223a747275652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31357d2c7b226e616d65223a22626f6f6b6564222c226465707468223a332c22696e5f6c6f6f70223a747275652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31347d2c7b226e616d65223a2272656675736564222c226465707468223a332c22696e5f6c6f6f70223a747275652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31357d2c7b226e616d65223a227365636f6e64222c226465707468223a322c22696e5f6c6f6f70223a747275652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31367d2c7b226e616d65223a22666c616b79222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31377d2c7b226e616d65223a2272616365222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32307d2c7b226e616d65223a226e65766572222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a31397d2c7b226e616d65223a2277696e6e6572222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32307d2c7b226e616d65223a2263686f696365222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32337d2c7b226e616d65223a22706173736564222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32327d2c7b226e616d65223a2263686f73656e222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32337d2c7b226e616d65223a2268616e646c6564222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32367d2c7b226e616d65223a2268616e646c6572222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a747275652c2266696c65735f72656164223a66616c73652c22656e64223a32357d2c7b226e616d65223a226166746572222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a747275652c2266696c65735f72656164223a66616c73652c22656e64223a32367d2c7b226e616d65223a22746964696564222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32387d2c7b226e616d65223a2274696479696e67222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a747275652c2266696c65735f72656164223a66616c73652c22656e64223a32387d2c7b226e616d65223a22686f6c646572222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a32397d2c7b226e616d65223a22717565756564222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33307d2c7b226e616d65223a22776169746572222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33317d2c7b226e616d65223a226368696c64222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33327d2c7b226e616d65223a22736861726564222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33337d2c7b226e616d65223a226465746163686564222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33347d2c7b226e616d65223a226d697373696e67222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33357d2c7b226e616d65223a2269646c65222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33367d2c7b226e616d65223a22646f75627466756c222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33377d2c7b226e616d65223a226c617465222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a33387d2c7b226e616d65223a22756e646f696e67222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34327d2c7b226e616d65223a22736c6f77222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34307d2c7b226e616d65223a22686f70656c657373222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34317d2c7b226e616d65223a2262726f6b656e222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34327d2c7b226e616d65223a2267726f7570222c226465707468223a312c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34357d2c7b226e616d65223a226561726c79222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34347d2c7b226e616d65223a22696e6e6572222c226465707468223a322c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a34357d5d2c226e616d6573223a7b226166746572223a32352c22616c6c223a342c22626f6f6b6564223a31332c2262726f6b656e223a34312c226368696c64223a33312c2263686f696365223a32302c2263686f73656e223a32322c226465746163686564223a33332c22646f75627466756c223a33362c226561726c79223a34332c22666c616b79223a31362c2267726f7570223a34322c226775696c7479223a382c2268616e646c6564223a32332c2268616e646c6572223a32342c22686f6c646572223a32382c22686f70656c657373223a34302c2269646c65223a33352c22696e6e6572223a34342c226974656d73223a392c226a7564676564223a372c226c617465223a33372c226d697373696e67223a33342c226e65766572223a31382c226e6f7465223a312c2270616464696e67223a352c22706173736564223a32312c22717565756564223a32392c2272616365223a31372c2272656675736564223a31342c22726f756e6473223a31312c22736372697074223a332c22736561726368223a31302c227365636f6e64223a31352c22736861726564223a33322c22736c6f77223a33392c22746964696564223a32362c2274696479696e67223a32372c227472696564223a31322c22756e646f696e67223a33382c2275706c6f6164223a322c2276657264696374223a362c22776169746572223a33302c2277696e6e6572223a31397d2c226e6f646573223a5b7b2273746570223a312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536574223a7b2276616c756573223a7b226c6162656c223a7b2245787072657373696f6e223a22696e7075742e6c6162656c227d7d7d7d7d2c7b2273746570223a322c22726f6c65223a2253746570222c2272656164223a747275652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a2275706c6f6164227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a332c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a225f706f6473227d2c226163746976697479223a7b224c69746572616c223a22706f64227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a7b22696d616765223a7b224c69746572616c223a2262757379626f783a312e3335227d2c22636f6d6d616e64223a5b5d2c22736372697074223a226563686f205c22244c4142454c5c22222c22656e76223a7b224c4142454c223a7b2245787072657373696f6e223a22766172732e6c6162656c227d7d2c22656e765f66726f6d223a7b224c697374223a5b5d7d2c227265736f7572636573223a7b224c69746572616c223a6e756c6c7d2c2274656d706c617465223a6e756c6c7d7d7d7d2c7b2273746570223a352c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a2270616464696e67227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a372c22726f6c65223a2253746570222c2272656164223a747275652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a2276657264696374227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a382c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224661696c223a7b226b696e64223a7b224c69746572616c223a22546f6c64227d2c226d657373616765223a7b224c69746572616c223a22227d2c2264657461696c73223a7b224c69746572616c223a5b315d7d7d7d7d2c7b2273746570223a382c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224966223a7b22636f6e646974696f6e223a7b2245787072657373696f6e223a2273746570732e6a75646765642e6f7574707574203d3d20276661696c27202626206e6f77203c2074696d657374616d7028696e7075742e756e74696c29227d2c22626f6479223a357d7d7d2c7b2273746570223a362c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b342c365d7d7d7d2c7b2273746570223a392c22726f6c65223a22496e7374616e6365222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a226974656d227d2c22696e707574223a7b2245787072657373696f6e223a227265636f7264227d2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a392c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22526f756e64223a7b227661726961626c65223a227265636f7264222c22756e74696c223a6e756c6c2c226576657279223a6e756c6c2c22626f6479223a387d7d7d2c7b2273746570223a392c22726f6c65223a2253746570222c2272656164223a747275652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22466f7245616368223a7b226974656d73223a7b2245787072657373696f6e223a22696e7075742e6974656d73227d2c22636f6e63757272656e6379223a7b224c69746572616c223a327d2c22626f6479223a397d7d7d2c7b2273746570223a31302c22726f6c65223a22496e7374616e6365222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22736561726368227d2c22696e707574223a7b2245787072657373696f6e223a226974656d227d2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a31302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22526f756e64223a7b227661726961626c65223a226974656d222c22756e74696c223a7b2245787072657373696f6e223a22696e646578203d3d2030227d2c226576657279223a6e756c6c2c22626f6479223a31317d7d7d2c7b2273746570223a31302c22726f6c65223a2253746570222c2272656164223a747275652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22466f7245616368223a7b226974656d73223a7b2245787072657373696f6e223a2272616e6765283329227d2c22636f6e63757272656e6379223a7b224c69746572616c223a327d2c22626f6479223a31327d7d7d2c7b2273746570223a31332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22696e7374616e74227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a31332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22696e7374616e74227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a31332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a31357d7d7d2c7b2273746570223a31332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a31367d7d7d2c7b2273746570223a31332c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a31342c22756e646f223a31372c227265616473223a7b227374657073223a5b5d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a31342c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224661696c223a7b226b696e64223a7b224c69746572616c223a2246756c6c227d2c226d657373616765223a7b224c69746572616c223a22227d2c2264657461696c73223a7b224c69746572616c223a6e756c6c7d7d7d7d2c7b2273746570223a31322c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b31382c31395d7d7d7d2c7b2273746570223a31322c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b5d7d7d7d2c7b2273746570223a31322c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224361746368223a7b22626f6479223a32302c2268616e646c657273223a5b5b5b2246756c6c225d2c32315d5d7d7d7d2c7b2273746570223a31352c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a31352c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224966223a7b22636f6e646974696f6e223a7b2245787072657373696f6e223a22696e646578203d3d2031227d2c22626f6479223a32337d7d7d2c7b2273746570223a31312c22726f6c65223a22496e7374616e6365222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b32322c32345d7d7d7d2c7b2273746570223a31312c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22526f756e64223a7b227661726961626c65223a6e756c6c2c22756e74696c223a7b2245787072657373696f6e223a22696e646578203d3d2031227d2c226576657279223a7b224c69746572616c223a22316d73227d2c22626f6479223a32357d7d7d2c7b2273746570223a31312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22526570656174223a7b22626f6479223a32367d7d7d2c7b2273746570223a31362c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22666c616b79227d2c22696e707574223a6e756c6c2c227072696f72697479223a7b224c69746572616c223a337d2c22617474656d70745f74696d656f7574223a7b224c69746572616c223a22333635303064227d2c2271756575655f74696d656f7574223a7b224c69746572616c223a22333635303064227d2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a31362c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a357d2c22696e697469616c223a7b224c69746572616c223a22323073227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b22466174616c225d7d2c22626f6479223a32387d7d7d2c7b2273746570223a31382c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a22333635303064227d7d7d7d2c7b2273746570223a31392c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a7b2245787072657373696f6e223a227369676e616c20213d20276e6f27227d7d7d7d2c7b2273746570223a31372c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2252616365223a7b227374657073223a5b33302c33315d7d7d7d2c7b2273746570223a32312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a32322c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a32302c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22537769746368223a7b2261726d73223a5b5b7b224c69746572616c223a66616c73657d2c33335d2c5b6e756c6c2c33345d5d7d7d7d2c7b2273746570223a32332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224661696c223a7b226b696e64223a7b224c69746572616c223a224578706563746564227d2c226d657373616765223a7b224c69746572616c223a22227d2c2264657461696c73223a7b224c69746572616c223a6e756c6c7d7d7d7d2c7b2273746570223a32342c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a32332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b33375d7d7d7d2c7b2273746570223a32332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224f7574707574223a7b2276616c7565223a7b2245787072657373696f6e223a226572726f722e74797065227d2c22626f6479223a33387d7d7d2c7b2273746570223a32332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224361746368223a7b22626f6479223a33362c2268616e646c657273223a5b5b6e756c6c2c33395d5d7d7d7d2c7b2273746570223a32352c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a32332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b34315d7d7d7d2c7b2273746570223a32332c22726f6c65223a2253746570222c2272656164223a747275652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2246696e616c6c79223a7b22626f6479223a34302c2268616e646c6572223a34327d7d7d2c7b2273746570223a32362c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a32372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a2274696479227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a32372c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a337d2c22696e697469616c223a7b224c69746572616c223a223073227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a34357d7d7d2c7b2273746570223a32362c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b34365d7d7d7d2c7b2273746570223a32362c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2246696e616c6c79223a7b22626f6479223a34342c2268616e646c6572223a34377d7d7d2c7b2273746570223a32382c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a32382c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224c6f636b223a7b226b6579223a7b2245787072657373696f6e223a2272756e2e6e616d65227d2c226c696d6974223a7b224c69746572616c223a317d2c22626f6479223a34397d7d7d2c7b2273746570223a32392c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a32392c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224c6f636b223a7b226b6579223a7b2245787072657373696f6e223a2272756e2e6e616d65227d2c226c696d6974223a7b224c69746572616c223a317d2c22626f6479223a35317d7d7d2c7b2273746570223a33302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a33302c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224c6f636b223a7b226b6579223a7b2245787072657373696f6e223a2272756e2e6e616d65227d2c226c696d6974223a7b224c69746572616c223a317d2c22626f6479223a35337d7d7d2c7b2273746570223a33312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224368696c64223a7b2274656d706c617465223a7b224c69746572616c223a2277616974227d2c22696e707574223a7b224c69746572616c223a317d2c226e616d65223a6e756c6c2c22646574616368223a66616c73657d7d7d2c7b2273746570223a33322c22726f6c65223a22496e7374616e6365222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224368696c64223a7b2274656d706c617465223a7b224c69746572616c223a2277616974227d2c22696e707574223a7b224c69746572616c223a6e756c6c7d2c226e616d65223a7b2254657874223a5b7b2245787072657373696f6e223a2272756e2e6e616d65227d2c7b224c69746572616c223a222d736861726564227d5d7d2c22646574616368223a66616c73657d7d7d2c7b2273746570223a33322c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22526f756e64223a7b227661726961626c65223a226974656d222c22756e74696c223a6e756c6c2c226576657279223a6e756c6c2c22626f6479223a35367d7d7d2c7b2273746570223a33322c22726f6c65223a2253746570222c2272656164223a747275652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22466f7245616368223a7b226974656d73223a7b224c69746572616c223a5b312c325d7d2c22636f6e63757272656e6379223a7b224c69746572616c223a327d2c22626f6479223a35377d7d7d2c7b2273746570223a33332c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224368696c64223a7b2274656d706c617465223a7b224c69746572616c223a2277616974227d2c22696e707574223a7b224c69746572616c223a6e756c6c7d2c226e616d65223a7b2254657874223a5b7b2245787072657373696f6e223a2272756e2e6e616d65227d2c7b224c69746572616c223a222d6465746163686564227d5d7d2c22646574616368223a747275657d7d7d2c7b2273746570223a33342c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224368696c64223a7b2274656d706c617465223a7b224c69746572616c223a226c617465227d2c22696e707574223a7b224c69746572616c223a6e756c6c7d2c226e616d65223a6e756c6c2c22646574616368223a66616c73657d7d7d2c7b2273746570223a33352c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a2269646c65227d2c226163746976697479223a7b224c69746572616c223a2269646c65227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a33352c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22696e7374616e74227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a33352c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a36327d7d7d2c7b2273746570223a33352c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a36337d7d7d2c7b2273746570223a33352c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a36312c22756e646f223a36342c227265616473223a7b227374657073223a5b5d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a33362c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22646f75627466756c227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a7b224c69746572616c223a22333635303064227d2c2266696c6573223a7b224d6170223a7b22676976656e223a7b2245787072657373696f6e223a2273746570732e75706c6f61642e66696c6573227d7d7d2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a33362c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22696e7374616e74227d2c22696e707574223a7b2245787072657373696f6e223a225b73746570732e75706c6f61642e6f75747075742c2073746570732e646f75627466756c2e6b65795d227d2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a33362c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a36377d7d7d2c7b2273746570223a33362c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a36387d7d7d2c7b2273746570223a33362c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a36362c22756e646f223a36392c227265616473223a7b227374657073223a5b322c33365d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a33372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a226c617465227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a33372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22696e7374616e74227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a33372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a37327d7d7d2c7b2273746570223a33372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a37337d7d7d2c7b2273746570223a33372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a37312c22756e646f223a37342c227265616473223a7b227374657073223a5b5d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a33372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2254696d656f7574223a7b226166746572223a7b2245787072657373696f6e223a226e6f77203c2074696d657374616d7028696e7075742e756e74696c29203f2027317327203a2027316827227d2c22626f6479223a37357d7d7d2c7b2273746570223a33372c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b5d7d7d7d2c7b2273746570223a33372c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224361746368223a7b22626f6479223a37362c2268616e646c657273223a5b5b5b2254696d656f7574225d2c37375d5d7d7d7d2c7b2273746570223a33392c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a33392c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22756e646f227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a33392c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a38307d7d7d2c7b2273746570223a33392c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a38317d7d7d2c7b2273746570223a33392c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a37392c22756e646f223a38322c227265616473223a7b227374657073223a5b5d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a34302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a34302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22686f70656c657373227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a34302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a317d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a38357d7d7d2c7b2273746570223a34302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a38367d7d7d2c7b2273746570223a34302c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a38342c22756e646f223a38372c227265616473223a7b227374657073223a5b5d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a34312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224661696c223a7b226b696e64223a7b224c69746572616c223a224661696c6564227d2c226d657373616765223a7b224c69746572616c223a22227d2c2264657461696c73223a7b224c69746572616c223a6e756c6c7d7d7d7d2c7b2273746570223a33382c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b38332c38382c38395d7d7d7d2c7b2273746570223a33382c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b5d7d7d7d2c7b2273746570223a33382c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224361746368223a7b22626f6479223a39302c2268616e646c657273223a5b5b6e756c6c2c39315d5d7d7d7d2c7b2273746570223a34332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a34332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22696e7374616e74227d2c22696e707574223a7b2245787072657373696f6e223a2273746570732e6561726c792e6b6579227d2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a34332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a39347d7d7d2c7b2273746570223a34332c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a39357d7d7d2c7b2273746570223a34332c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a39332c22756e646f223a39362c227265616473223a7b227374657073223a5b34335d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a34342c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a34322c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b39372c39385d7d7d7d2c7b2273746570223a34322c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b224368696c64223a7b2274656d706c617465223a7b224c69746572616c223a22717569636b227d2c22696e707574223a7b224c69746572616c223a6e756c6c7d2c226e616d65223a6e756c6c2c22646574616368223a66616c73657d7d7d2c7b2273746570223a34322c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a3130307d7d7d2c7b2273746570223a34322c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a3130317d7d7d2c7b2273746570223a34322c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a39392c22756e646f223a3130322c227265616473223a7b227374657073223a5b5d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a342c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22506172616c6c656c223a7b227374657073223a5b332c372c31302c31332c32372c32392c33322c33352c34332c34382c35302c35322c35342c35352c35382c35392c36302c36352c37302c37382c39322c3130335d2c22646570656e64616e7473223a5b5b31315d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d2c5b5d5d7d7d7d2c7b2273746570223a302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b302c312c322c3130345d7d7d7d2c7b2273746570223a302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b224f7574707574223a7b2276616c7565223a7b2245787072657373696f6e223a225b766172732e6c6162656c2c2073746570732e6974656d732e6f75747075742c2073746570732e7365617263682e6f75747075742c2073746570732e68616e646c65642e6f75747075742c2073746570732e7368617265642e6f75747075745d227d2c22626f6479223a3130357d7d7d2c7b2273746570223a302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2254696d656f7574223a7b226166746572223a7b224c69746572616c223a22333635303064227d2c22626f6479223a3130367d7d7d5d2c22726f6f74223a3130372c22696e7075745f736368656d61223a7b2270726f70657274696573223a7b226c6162656c223a7b2264656661756c74223a22706c61696e222c2274797065223a22737472696e67227d7d7d7d	2027-01-02 18:41:15.839326+00
1	c8cbbb07-40f4-8dac-9d54-c4b0f567d53e	\\x017b227374657073223a5b7b226e616d65223a22222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a367d2c7b226e616d65223a2272657365727665222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d2c7b226e616d65223a2264656369646564222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a337d2c7b226e616d65223a22636861726765222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a347d2c7b226e616d65223a2273686970222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a357d2c7b226e616d65223a2264656c697665726564222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a367d5d2c226e616d6573223a7b22636861726765223a332c2264656369646564223a322c2264656c697665726564223a352c2272657365727665223a312c2273686970223a347d2c226e6f646573223a5b7b2273746570223a312c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a2272657365727665227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a312c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a2272656c65617365227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a312c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a747275652c226b696e64223a7b225265747279223a7b22706f6c696379223a7b226d61785f617474656d707473223a7b224c69746572616c223a307d2c22696e697469616c223a7b224c69746572616c223a223173227d2c22666163746f72223a322e302c226d6178223a7b224c69746572616c223a2231303073227d2c22657863657074223a5b5d7d2c22626f6479223a317d7d7d2c7b2273746570223a312c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a747275652c22756e646f6573223a747275652c226b696e64223a7b22556e646f223a7b22626f6479223a327d7d7d2c7b2273746570223a312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22436f6d70656e73617465223a7b22626f6479223a302c22756e646f223a332c227265616473223a7b227374657073223a5b5d2c226e616d6573223a5b5d7d7d7d7d2c7b2273746570223a322c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536574223a7b2276616c756573223a7b226174223a7b2245787072657373696f6e223a226e6f77227d7d7d7d7d2c7b2273746570223a332c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a22696e7374616e74227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a342c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a66616c73652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b224c69746572616c223a226f757473696465227d2c226163746976697479223a7b224c69746572616c223a2273686970227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a352c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b342c352c362c372c385d7d7d7d5d2c22726f6f74223a392c22696e7075745f736368656d61223a6e756c6c7d	2027-01-02 18:41:16.240806+00
1	702524f6-aea1-84d9-9453-da4fa9fe9470	\\x017b227374657073223a5b7b226e616d65223a22222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d2c7b226e616d65223a2277616974222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d5d2c226e616d6573223a7b2277616974223a317d2c226e6f646573223a5b7b2273746570223a312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225369676e616c223a7b226e616d65223a7b224c69746572616c223a22676f227d2c2266696c746572223a6e756c6c7d7d7d2c7b2273746570223a302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b305d7d7d7d5d2c22726f6f74223a312c22696e7075745f736368656d61223a6e756c6c7d	2027-01-02 18:41:16.409653+00
1	4b5189bc-b97e-8526-a2db-f79afaea8e4b	\\x017b227374657073223a5b7b226e616d65223a22222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d2c7b226e616d65223a226e6170222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d5d2c226e616d6573223a7b226e6170223a317d2c226e6f646573223a5b7b2273746570223a312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b22536c656570223a7b22756e74696c223a7b224c69746572616c223a223073227d7d7d7d2c7b2273746570223a302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b305d7d7d7d5d2c22726f6f74223a312c22696e7075745f736368656d61223a6e756c6c7d	2027-01-02 18:41:16.502398+00
1	1b94291b-0b52-8e41-a1fc-24b49c33009c	\\x017b227374657073223a5b7b226e616d65223a22222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d2c7b226e616d65223a22776f726b222c226465707468223a302c22696e5f6c6f6f70223a66616c73652c22696e5f68616e646c6572223a66616c73652c2266696c65735f72656164223a66616c73652c22656e64223a327d5d2c226e616d6573223a7b22776f726b223a317d2c226e6f646573223a5b7b2273746570223a312c22726f6c65223a2253746570222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b225461736b223a7b227175657565223a7b2245787072657373696f6e223a22696e707574203d3d206e756c6c203f20276f75747369646527203a20696e707574227d2c226163746976697479223a7b224c69746572616c223a2273696e676c65227d2c22696e707574223a6e756c6c2c227072696f72697479223a6e756c6c2c22617474656d70745f74696d656f7574223a6e756c6c2c2271756575655f74696d656f7574223a6e756c6c2c226865617274626561745f74696d656f7574223a6e756c6c2c2266696c6573223a6e756c6c2c2261745f6d6f73745f6f6e6365223a66616c73652c22706f64223a6e756c6c7d7d7d2c7b2273746570223a302c22726f6c65223a224c61796572222c2272656164223a66616c73652c2277616e746564223a747275652c22736869656c646564223a66616c73652c22756e646f6573223a66616c73652c226b696e64223a7b2253657175656e6365223a7b227374657073223a5b305d7d7d7d5d2c22726f6f74223a312c22696e7075745f736368656d61223a6e756c6c7d	2027-01-02 18:41:16.643818+00
\.


--
-- Data for Name: replicas; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.replicas (id, site, name, address, serving_since, revision, expires_at) FROM stdin;
\.


--
-- Data for Name: schedules; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.schedules (tenant, name, body) FROM stdin;
1	tick	\\x017b2273696e6365223a22323032372d30312d30325431383a34313a33312e3937385a222c227365656e223a22323032372d30312d30325431383a34313a33312e3937385a222c22717565756564223a5b5d2c226c617374223a5b22323032372d30312d30325431383a34313a31375a222c227469636b2d31373938393135323737225d2c226572726f72223a6e756c6c7d
\.


--
-- Data for Name: sites; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.sites (id, name, seen_at) FROM stdin;
local	local	2027-01-02 18:41:44.026581+00
\.


--
-- Data for Name: slices; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.slices (low, high, is_dropped) FROM stdin;
1798915273969	1799077273969	f
1799077273969	1799239273969	f
\.


--
-- Data for Name: tenants; Type: TABLE DATA; Schema: pawl; Owner: -
--

COPY pawl.tenants (id, namespace, cluster, uid, folder, halted, sealed_at, revision) FROM stdin;
1	default	local	local	e070f400-b302-4f2f-b99a-fe09aad51be5	\N	\N	1798915274815
\.


--
-- Name: positions; Type: SEQUENCE SET; Schema: pawl; Owner: -
--

SELECT pg_catalog.setval('pawl.positions', 96, true);


--
-- Name: tenants_id_seq; Type: SEQUENCE SET; Schema: pawl; Owner: -
--

SELECT pg_catalog.setval('pawl.tenants_id_seq', 1, true);


--
-- Name: backlog backlog_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.backlog
    ADD CONSTRAINT backlog_pkey PRIMARY KEY (tenant, run, queue);


--
-- Name: catalog catalog_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.catalog
    ADD CONSTRAINT catalog_pkey PRIMARY KEY (tenant, kind, name);


--
-- Name: checkpoints checkpoints_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.checkpoints
    ADD CONSTRAINT checkpoints_pkey PRIMARY KEY (tenant, run);


--
-- Name: checkpoints_1798915273969 checkpoints_1798915273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.checkpoints_1798915273969
    ADD CONSTRAINT checkpoints_1798915273969_pkey PRIMARY KEY (tenant, run);


--
-- Name: checkpoints_1799077273969 checkpoints_1799077273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.checkpoints_1799077273969
    ADD CONSTRAINT checkpoints_1799077273969_pkey PRIMARY KEY (tenant, run);


--
-- Name: checkpoints_rest checkpoints_rest_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.checkpoints_rest
    ADD CONSTRAINT checkpoints_rest_pkey PRIMARY KEY (tenant, run);


--
-- Name: claims claims_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (tenant, key, "position");


--
-- Name: ended_runs ended_runs_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.ended_runs
    ADD CONSTRAINT ended_runs_pkey PRIMARY KEY (tenant, id);


--
-- Name: ended_runs_1798915273969 ended_runs_1798915273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.ended_runs_1798915273969
    ADD CONSTRAINT ended_runs_1798915273969_pkey PRIMARY KEY (tenant, id);


--
-- Name: ended_runs_1799077273969 ended_runs_1799077273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.ended_runs_1799077273969
    ADD CONSTRAINT ended_runs_1799077273969_pkey PRIMARY KEY (tenant, id);


--
-- Name: ended_runs_rest ended_runs_rest_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.ended_runs_rest
    ADD CONSTRAINT ended_runs_rest_pkey PRIMARY KEY (tenant, id);


--
-- Name: file_sets file_sets_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.file_sets
    ADD CONSTRAINT file_sets_pkey PRIMARY KEY (tenant, id);


--
-- Name: file_uses file_uses_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.file_uses
    ADD CONSTRAINT file_uses_pkey PRIMARY KEY (tenant, file_set, run);


--
-- Name: history history_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (tenant, run, seq);


--
-- Name: history_1798915273969 history_1798915273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.history_1798915273969
    ADD CONSTRAINT history_1798915273969_pkey PRIMARY KEY (tenant, run, seq);


--
-- Name: history_1799077273969 history_1799077273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.history_1799077273969
    ADD CONSTRAINT history_1799077273969_pkey PRIMARY KEY (tenant, run, seq);


--
-- Name: history_rest history_rest_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.history_rest
    ADD CONSTRAINT history_rest_pkey PRIMARY KEY (tenant, run, seq);


--
-- Name: inbox inbox_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.inbox
    ADD CONSTRAINT inbox_pkey PRIMARY KEY (tenant, id);


--
-- Name: installation installation_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (is_the_one);


--
-- Name: logs logs_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.logs
    ADD CONSTRAINT logs_pkey PRIMARY KEY (tenant, run, nonce, byte_offset);


--
-- Name: logs_1798915273969 logs_1798915273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.logs_1798915273969
    ADD CONSTRAINT logs_1798915273969_pkey PRIMARY KEY (tenant, run, nonce, byte_offset);


--
-- Name: logs_1799077273969 logs_1799077273969_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.logs_1799077273969
    ADD CONSTRAINT logs_1799077273969_pkey PRIMARY KEY (tenant, run, nonce, byte_offset);


--
-- Name: logs_rest logs_rest_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.logs_rest
    ADD CONSTRAINT logs_rest_pkey PRIMARY KEY (tenant, run, nonce, byte_offset);


--
-- Name: migrations migrations_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);


--
-- Name: names names_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.names
    ADD CONSTRAINT names_pkey PRIMARY KEY (tenant, name);


--
-- Name: open_runs open_runs_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.open_runs
    ADD CONSTRAINT open_runs_pkey PRIMARY KEY (tenant, id);


--
-- Name: owners owners_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.owners
    ADD CONSTRAINT owners_pkey PRIMARY KEY (view, slot);


--
-- Name: plans plans_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.plans
    ADD CONSTRAINT plans_pkey PRIMARY KEY (tenant, id);


--
-- Name: replicas replicas_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.replicas
    ADD CONSTRAINT replicas_pkey PRIMARY KEY (id);


--
-- Name: schedules schedules_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.schedules
    ADD CONSTRAINT schedules_pkey PRIMARY KEY (tenant, name);


--
-- Name: sites sites_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.sites
    ADD CONSTRAINT sites_pkey PRIMARY KEY (id);


--
-- Name: slices slices_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.slices
    ADD CONSTRAINT slices_pkey PRIMARY KEY (low);


--
-- Name: tenants tenants_pkey; Type: CONSTRAINT; Schema: pawl; Owner: -
--

ALTER TABLE ONLY pawl.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);


--
-- Name: backlog_in_order; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX backlog_in_order ON pawl.backlog USING btree (tenant, queue, priority DESC, since, run);


--
-- Name: catalog_by_revision; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX catalog_by_revision ON pawl.catalog USING btree (revision);


--
-- Name: checkpoints_of_long_runs; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX checkpoints_of_long_runs ON ONLY pawl.checkpoints USING btree (run) WHERE (seq > 100000);


--
-- Name: checkpoints_1798915273969_run_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX checkpoints_1798915273969_run_idx ON pawl.checkpoints_1798915273969 USING btree (run) WHERE (seq > 100000);


--
-- Name: checkpoints_1799077273969_run_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX checkpoints_1799077273969_run_idx ON pawl.checkpoints_1799077273969 USING btree (run) WHERE (seq > 100000);


--
-- Name: checkpoints_rest_run_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX checkpoints_rest_run_idx ON pawl.checkpoints_rest USING btree (run) WHERE (seq > 100000);


--
-- Name: ended_runs_by_end; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_by_end ON ONLY pawl.ended_runs USING btree (ended_at) WHERE (resource IS NULL);


--
-- Name: ended_runs_1798915273969_ended_at_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_1798915273969_ended_at_idx ON pawl.ended_runs_1798915273969 USING btree (ended_at) WHERE (resource IS NULL);


--
-- Name: ended_runs_of_resources; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_of_resources ON ONLY pawl.ended_runs USING btree (tenant, id) WHERE (resource IS NOT NULL);


--
-- Name: ended_runs_1798915273969_tenant_id_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_1798915273969_tenant_id_idx ON pawl.ended_runs_1798915273969 USING btree (tenant, id) WHERE (resource IS NOT NULL);


--
-- Name: ended_runs_in_trouble; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_in_trouble ON ONLY pawl.ended_runs USING btree (tenant, id) WHERE (phase <> 'Succeeded'::text);


--
-- Name: ended_runs_1798915273969_tenant_id_idx1; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_1798915273969_tenant_id_idx1 ON pawl.ended_runs_1798915273969 USING btree (tenant, id) WHERE (phase <> 'Succeeded'::text);


--
-- Name: ended_runs_1799077273969_ended_at_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_1799077273969_ended_at_idx ON pawl.ended_runs_1799077273969 USING btree (ended_at) WHERE (resource IS NULL);


--
-- Name: ended_runs_1799077273969_tenant_id_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_1799077273969_tenant_id_idx ON pawl.ended_runs_1799077273969 USING btree (tenant, id) WHERE (resource IS NOT NULL);


--
-- Name: ended_runs_1799077273969_tenant_id_idx1; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_1799077273969_tenant_id_idx1 ON pawl.ended_runs_1799077273969 USING btree (tenant, id) WHERE (phase <> 'Succeeded'::text);


--
-- Name: ended_runs_rest_ended_at_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_rest_ended_at_idx ON pawl.ended_runs_rest USING btree (ended_at) WHERE (resource IS NULL);


--
-- Name: ended_runs_rest_tenant_id_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_rest_tenant_id_idx ON pawl.ended_runs_rest USING btree (tenant, id) WHERE (resource IS NOT NULL);


--
-- Name: ended_runs_rest_tenant_id_idx1; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX ended_runs_rest_tenant_id_idx1 ON pawl.ended_runs_rest USING btree (tenant, id) WHERE (phase <> 'Succeeded'::text);


--
-- Name: file_sets_by_review; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX file_sets_by_review ON pawl.file_sets USING btree (review_at);


--
-- Name: logs_in_order; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX logs_in_order ON ONLY pawl.logs USING btree (tenant, run, "position");


--
-- Name: logs_1798915273969_tenant_run_position_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX logs_1798915273969_tenant_run_position_idx ON pawl.logs_1798915273969 USING btree (tenant, run, "position");


--
-- Name: logs_1799077273969_tenant_run_position_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX logs_1799077273969_tenant_run_position_idx ON pawl.logs_1799077273969 USING btree (tenant, run, "position");


--
-- Name: logs_rest_tenant_run_position_idx; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX logs_rest_tenant_run_position_idx ON pawl.logs_rest USING btree (tenant, run, "position");


--
-- Name: names_by_run; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX names_by_run ON pawl.names USING btree (run);


--
-- Name: open_runs_by_wake; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX open_runs_by_wake ON pawl.open_runs USING btree (tenant, wake_at) WHERE (wake_at IS NOT NULL);


--
-- Name: open_runs_of_resources; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX open_runs_of_resources ON pawl.open_runs USING btree (tenant, name) WHERE (resource IS NOT NULL);


--
-- Name: open_runs_resident; Type: INDEX; Schema: pawl; Owner: -
--

CREATE INDEX open_runs_resident ON pawl.open_runs USING btree (tenant, shard) WHERE (NOT parked);


--
-- Name: tenants_by_namespace; Type: INDEX; Schema: pawl; Owner: -
--

CREATE UNIQUE INDEX tenants_by_namespace ON pawl.tenants USING btree (namespace) WHERE (sealed_at IS NULL);


--
-- Name: checkpoints_1798915273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.checkpoints_pkey ATTACH PARTITION pawl.checkpoints_1798915273969_pkey;


--
-- Name: checkpoints_1798915273969_run_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.checkpoints_of_long_runs ATTACH PARTITION pawl.checkpoints_1798915273969_run_idx;


--
-- Name: checkpoints_1799077273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.checkpoints_pkey ATTACH PARTITION pawl.checkpoints_1799077273969_pkey;


--
-- Name: checkpoints_1799077273969_run_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.checkpoints_of_long_runs ATTACH PARTITION pawl.checkpoints_1799077273969_run_idx;


--
-- Name: checkpoints_rest_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.checkpoints_pkey ATTACH PARTITION pawl.checkpoints_rest_pkey;


--
-- Name: checkpoints_rest_run_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.checkpoints_of_long_runs ATTACH PARTITION pawl.checkpoints_rest_run_idx;


--
-- Name: ended_runs_1798915273969_ended_at_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_by_end ATTACH PARTITION pawl.ended_runs_1798915273969_ended_at_idx;


--
-- Name: ended_runs_1798915273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_pkey ATTACH PARTITION pawl.ended_runs_1798915273969_pkey;


--
-- Name: ended_runs_1798915273969_tenant_id_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_of_resources ATTACH PARTITION pawl.ended_runs_1798915273969_tenant_id_idx;


--
-- Name: ended_runs_1798915273969_tenant_id_idx1; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_in_trouble ATTACH PARTITION pawl.ended_runs_1798915273969_tenant_id_idx1;


--
-- Name: ended_runs_1799077273969_ended_at_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_by_end ATTACH PARTITION pawl.ended_runs_1799077273969_ended_at_idx;


--
-- Name: ended_runs_1799077273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_pkey ATTACH PARTITION pawl.ended_runs_1799077273969_pkey;


--
-- Name: ended_runs_1799077273969_tenant_id_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_of_resources ATTACH PARTITION pawl.ended_runs_1799077273969_tenant_id_idx;


--
-- Name: ended_runs_1799077273969_tenant_id_idx1; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_in_trouble ATTACH PARTITION pawl.ended_runs_1799077273969_tenant_id_idx1;


--
-- Name: ended_runs_rest_ended_at_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_by_end ATTACH PARTITION pawl.ended_runs_rest_ended_at_idx;


--
-- Name: ended_runs_rest_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_pkey ATTACH PARTITION pawl.ended_runs_rest_pkey;


--
-- Name: ended_runs_rest_tenant_id_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_of_resources ATTACH PARTITION pawl.ended_runs_rest_tenant_id_idx;


--
-- Name: ended_runs_rest_tenant_id_idx1; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.ended_runs_in_trouble ATTACH PARTITION pawl.ended_runs_rest_tenant_id_idx1;


--
-- Name: history_1798915273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.history_pkey ATTACH PARTITION pawl.history_1798915273969_pkey;


--
-- Name: history_1799077273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.history_pkey ATTACH PARTITION pawl.history_1799077273969_pkey;


--
-- Name: history_rest_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.history_pkey ATTACH PARTITION pawl.history_rest_pkey;


--
-- Name: logs_1798915273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.logs_pkey ATTACH PARTITION pawl.logs_1798915273969_pkey;


--
-- Name: logs_1798915273969_tenant_run_position_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.logs_in_order ATTACH PARTITION pawl.logs_1798915273969_tenant_run_position_idx;


--
-- Name: logs_1799077273969_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.logs_pkey ATTACH PARTITION pawl.logs_1799077273969_pkey;


--
-- Name: logs_1799077273969_tenant_run_position_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.logs_in_order ATTACH PARTITION pawl.logs_1799077273969_tenant_run_position_idx;


--
-- Name: logs_rest_pkey; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.logs_pkey ATTACH PARTITION pawl.logs_rest_pkey;


--
-- Name: logs_rest_tenant_run_position_idx; Type: INDEX ATTACH; Schema: pawl; Owner: -
--

ALTER INDEX pawl.logs_in_order ATTACH PARTITION pawl.logs_rest_tenant_run_position_idx;


--
-- PostgreSQL database dump complete
--


