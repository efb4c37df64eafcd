-- Deleting ended runs on request.

CREATE INDEX file_uses_by_run ON pawl.file_uses (run);

CREATE FUNCTION pawl.run_exists(of_tenant integer, run uuid) RETURNS boolean LANGUAGE sql STABLE
RETURN EXISTS (SELECT FROM pawl.open_runs WHERE tenant = of_tenant AND id = run)
    OR EXISTS (SELECT FROM pawl.ended_runs WHERE tenant = of_tenant AND id = run);

-- Deletes the ended runs that have had a name, or only the one with the id `chosen`. `carried` is the id that a
-- generated name contains. It gives the ids, and how many sets of files it has made due for the sweep.
CREATE FUNCTION pawl.delete_runs(
    of_tenant integer, of_name text, chosen uuid, carried uuid, OUT ids uuid[], OUT file_sets bigint
) LANGUAGE plpgsql SET jit = off SET plan_cache_mode = force_custom_plan AS $$
DECLARE
    of_resources uuid[];
BEGIN
    -- Ended runs have no index by name, so the search is avoided for a generated name that no other run has taken.
    IF NOT EXISTS (SELECT FROM pawl.names WHERE tenant = of_tenant AND name = of_name)
        AND pawl.run_exists(of_tenant, carried) THEN
        chosen := coalesce(chosen, carried);
    END IF;
    WITH deleted AS (
        DELETE FROM pawl.ended_runs WHERE tenant = of_tenant AND name = of_name AND (chosen IS NULL OR id = chosen)
        RETURNING id, resource
    )
    SELECT coalesce(array_agg(id ORDER BY id), '{}'), coalesce(array_agg(id) FILTER (WHERE resource IS NOT NULL), '{}')
    INTO ids, of_resources FROM deleted;

    DELETE FROM pawl.history WHERE tenant = of_tenant AND run = ANY (ids);
    DELETE FROM pawl.checkpoints WHERE tenant = of_tenant AND run = ANY (ids);
    DELETE FROM pawl.logs WHERE tenant = of_tenant AND run = ANY (ids);
    -- A name that points to no run is free. A Workflow's is kept until its controller has cleared its status, since
    -- that row is how the controller tells a deleted run from one that a restored database has never had.
    DELETE FROM pawl.names WHERE run = ANY (ids) AND run <> ALL (of_resources) AND tenant + 0 = of_tenant;

    -- The sweep removes an attempt's set once no use of it is recorded. An upload, whose id ends in a UUID of
    -- version 4, belongs to no run, and keeps its own retention.
    WITH unused AS MATERIALIZED (
        SELECT DISTINCT u.file_set FROM pawl.file_uses u
        WHERE u.run = ANY (ids) AND u.tenant + 0 = of_tenant AND substr(right(u.file_set, 32), 13, 1) <> '4'
            AND NOT EXISTS (
                SELECT FROM pawl.file_uses other
                WHERE other.tenant = of_tenant AND other.file_set = u.file_set AND pawl.run_exists(of_tenant, other.run))
    ),
    uses AS (DELETE FROM pawl.file_uses WHERE tenant = of_tenant AND file_set IN (TABLE unused)),
    due AS (UPDATE pawl.file_sets SET review_at = 0 WHERE tenant = of_tenant AND id IN (TABLE unused) RETURNING id)
    SELECT count(*) INTO file_sets FROM due;
END $$;
