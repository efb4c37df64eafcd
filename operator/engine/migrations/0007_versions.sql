-- A view holds replicas of one version only, so no replica reads what a newer one wrote or talks to a newer peer.
-- A version is {major, minor, number of migrations}. Replicas that report none are of the first release, {0,1,5}.

-- A backup can hold these tables for a long time. Heartbeats must not queue behind a migration that waits for it.
SET LOCAL lock_timeout = '1s';
SELECT pawl.lock_roster();

-- The version that may hold shards. It never decreases.
ALTER TABLE pawl.installation ADD version integer[] NOT NULL DEFAULT '{0,1,5}';
ALTER TABLE pawl.replicas
    ADD version integer[] NOT NULL DEFAULT '{0,1,5}',
    ADD is_api_only boolean NOT NULL DEFAULT false;
SET LOCAL lock_timeout TO DEFAULT;

CREATE FUNCTION pawl.format_version(version integer[]) RETURNS text LANGUAGE sql STABLE
RETURN format('%s.%s+%s', version[1], version[2], version[3]);

ALTER FUNCTION pawl.lock_roster RENAME TO lock_members;

-- The replicas that should share the shards, the longest-serving first. The first of them is the leader.
CREATE OR REPLACE FUNCTION pawl.candidates() RETURNS uuid[] LANGUAGE sql STABLE
RETURN ARRAY(SELECT r.id FROM pawl.replicas r JOIN pawl.installation USING (site, version)
             WHERE r.serving_since IS NOT NULL ORDER BY r.serving_since, r.id LIMIT 256);

-- Begins a new view. This waits for the commits that are under way in the last view, and makes all later ones fail.
CREATE FUNCTION pawl.rebalance() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pawl.lock_members(), pawl.be_durable();
    UPDATE pawl.owners SET revoked = true WHERE view = (SELECT view FROM pawl.installation);
    UPDATE pawl.installation SET view = pawl.number_after(view);
    INSERT INTO pawl.owners (view, slot, replica)
    SELECT i.view, c.position - 1, c.id
    FROM pawl.installation i, unnest(pawl.candidates()) WITH ORDINALITY c (id, position);
END $$;

CREATE OR REPLACE FUNCTION pawl.promote(successor text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pawl.lock_members();
    UPDATE pawl.installation SET site = successor;
    PERFORM pawl.rebalance();
END $$;

-- Raises the installation to the newest version that is ready in the active site. The caller then rebalances.
CREATE FUNCTION pawl.upgrade_if_ready(caller uuid) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    installation pawl.installation := (SELECT i FROM pawl.installation i);
    leader uuid;
    newest integer[];
BEGIN
    SELECT max(version) INTO newest FROM pawl.replicas
    WHERE site = installation.site AND version > installation.version
        AND serving_since IS NOT NULL AND expires_at > clock_timestamp();
    IF newest IS NULL THEN
        RETURN;
    END IF;

    leader := (pawl.candidates())[1];
    -- The old leader gives way in its own heartbeat, so that it does not go on leading beside the new one.
    IF leader <> caller THEN
        RETURN;
    END IF;
    -- Where API-only replicas take the calls, workers could reach nobody until one of the new version has started.
    IF leader IS NOT NULL AND (
        SELECT bool_or(version = installation.version) AND NOT bool_or(version = newest)
        FROM pawl.replicas WHERE site = installation.site AND is_api_only) THEN
        RETURN;
    END IF;

    UPDATE pawl.installation SET version = newest;
    -- A replica can delete its row as it exits only if it no longer serves.
    UPDATE pawl.replicas SET serving_since = NULL WHERE version < newest;
END $$;

-- The installation as one replica sees it, in JSON. Replicas of other versions are left out, because the replica
-- cannot talk to them. The catalog barrier need not wait for them, as two versions never commit in the same view.
CREATE FUNCTION pawl.members(my_site text, my_version integer[], is_api_only boolean) RETURNS text LANGUAGE sql STABLE
RETURN (
    SELECT json_build_object(
        'token', i.token, 'view', i.view, 'revision', i.revision,
        'role', CASE WHEN i.site = my_site THEN 'Active'
                     WHEN EXISTS (SELECT FROM pawl.sites WHERE id = my_site) THEN 'Standby' ELSE 'Stranger' END,
        'holder', (SELECT name FROM pawl.sites WHERE id = i.site),
        -- A replica offers to serve only once it reaches the owners, so it is not told of those of another version.
        -- An API-only replica is told of them, which keeps it unready until its own version has the shards.
        'owners', ARRAY(SELECT replica FROM pawl.owners
                        WHERE view = i.view AND i.site = my_site AND (i.version = my_version OR members.is_api_only)
                        ORDER BY slot),
        'replicas', ARRAY(SELECT json_build_object('id', id, 'address', address, 'revision', revision)
                          FROM pawl.replicas WHERE site = my_site AND version = my_version))
    FROM pawl.installation i);

-- Renews a replica's lease, evicts the replicas whose leases have expired, and returns `pawl.members`.
-- The error PW002 makes the replica exit.
CREATE FUNCTION pawl.heartbeat(
    me uuid, my_name text, my_address text, my_secret bytea, my_site text, my_site_name text, may_join boolean,
    is_first boolean, serves boolean, my_revision bigint, lease interval,
    -- False just after the replica's own outage, when it must give the others time to come back.
    may_evict boolean,
    -- Null unless the replica's site may take the shards from a silent site.
    seize_after interval,
    -- The replica's commit watermark, and whether it has released that view.
    my_view bigint, my_slot smallint, my_batch bigint, is_released boolean,
    my_version integer[], is_api_only boolean
) RETURNS text LANGUAGE plpgsql SET lock_timeout = '4s' AS $$
DECLARE
    known pawl.installation;
BEGIN
    PERFORM pawl.lock_members();
    SELECT * INTO known FROM pawl.installation;
    IF known.secret <> my_secret THEN
        RAISE EXCEPTION 'the database is now that of another installation' USING ERRCODE = 'PW002';
    END IF;
    -- Turning unready would not be enough. Workers keep their connections to an unready pod, and their leases would
    -- expire while it could not forward their exchanges. Exiting closes those connections.
    IF my_version < known.version THEN
        RAISE EXCEPTION 'Pawl % has taken over the database, and this replica is of the older version %',
            pawl.format_version(known.version), pawl.format_version(my_version) USING ERRCODE = 'PW002';
    END IF;
    IF may_join OR known.site IS NULL THEN
        INSERT INTO pawl.sites VALUES (my_site, my_site_name, clock_timestamp()) ON CONFLICT DO NOTHING;
    END IF;
    UPDATE pawl.sites SET name = my_site_name, seen_at = CASE WHEN serves THEN clock_timestamp() ELSE seen_at END
    WHERE id = my_site;

    IF FOUND THEN
        -- An earlier process with the same name is known to be dead, so its lease is not waited out.
        DELETE FROM pawl.replicas
        WHERE id <> me AND ((is_first AND site = my_site AND name = my_name)
                            OR (may_evict AND expires_at < clock_timestamp()));
        INSERT INTO pawl.replicas AS r
        VALUES (me, my_site, my_name, my_address, CASE WHEN serves THEN clock_timestamp() END, my_revision,
                clock_timestamp() + lease, my_version, heartbeat.is_api_only)
        ON CONFLICT (id) DO UPDATE
        SET serving_since = CASE WHEN serves THEN coalesce(r.serving_since, excluded.serving_since) END,
            revision = excluded.revision, expires_at = excluded.expires_at, is_api_only = excluded.is_api_only;
        UPDATE pawl.installation i SET site = my_site
        WHERE i.site IS NULL OR (serves AND i.site <> my_site AND EXISTS (
            SELECT FROM pawl.sites s WHERE s.id = i.site AND s.seen_at < clock_timestamp() - seize_after));
        PERFORM pawl.upgrade_if_ready(me);

        IF known.home <> pawl.home() THEN
            PERFORM pawl.restore('the database was restored from a dump');
        ELSIF my_batch > coalesce((SELECT batch FROM pawl.owners WHERE view = my_view AND slot = my_slot), 0) THEN
            PERFORM pawl.restore('the database has gone back in time, and has lost commits that were acknowledged');
            INSERT INTO pawl.owners VALUES (my_view, my_slot, me, my_batch, true)
            ON CONFLICT (view, slot) DO UPDATE SET batch = my_batch, revoked = true;
        ELSIF (is_released AND my_view = known.view)
            OR pawl.candidates() <> ARRAY(SELECT replica FROM pawl.owners WHERE view = known.view ORDER BY slot) THEN
            PERFORM pawl.rebalance();
        ELSE
            -- Nothing depends on a plain heartbeat, so it need not wait for the disk or for a standby.
            PERFORM set_config('synchronous_commit', 'off', true);
        END IF;
    END IF;

    RETURN pawl.members(my_site, my_version, is_api_only);
END $$;

-- The first release calls these two names while it is being replaced. So do functions of earlier migrations.
CREATE OR REPLACE FUNCTION pawl.regroup() RETURNS void LANGUAGE sql
RETURN pawl.rebalance();

-- The first release does not say whether a replica is API-only, so one that does not serve is taken to be.
CREATE OR REPLACE FUNCTION pawl.beat(
    me uuid, my_name text, my_address text, my_secret bytea, my_site text, my_site_name text, may_join boolean,
    is_first boolean, serves boolean, my_revision bigint, lease interval, may_evict boolean, seize_after interval,
    my_view bigint, my_slot smallint, my_batch bigint, is_spent boolean
) RETURNS text LANGUAGE sql
RETURN pawl.heartbeat(me, my_name, my_address, my_secret, my_site, my_site_name, may_join, is_first, serves, my_revision,
                      lease, may_evict, seize_after, my_view, my_slot, my_batch, is_spent, '{0,1,5}', NOT serves);
