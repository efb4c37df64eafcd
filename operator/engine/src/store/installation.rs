//! The installation's own row: its secrets, its halts and its active site.

use pawl_protocol::admin::Installation;
use sqlx::query_as;

use crate::store::connection::Store;
use crate::store::error::Error;

impl Store {
    /// The secret from which queue keys and the replicas' TLS authority are derived.
    pub(crate) async fn secret(&self) -> Result<Vec<u8>, Error> {
        self.value(query_as("SELECT secret FROM pawl.installation"))
            .await
    }

    /// Returns the API's certificate authorities, after replacing them with `new` if they equal
    /// `old`.
    pub(crate) async fn swap_authority(
        &self,
        old: Option<&[u8]>,
        new: Option<&[u8]>,
    ) -> Result<Option<Vec<u8>>, Error> {
        let swap = "UPDATE pawl.installation SET authority = $2 WHERE $2 IS NOT NULL AND authority IS NOT DISTINCT FROM $1";
        self.run(query_as(swap).bind(old).bind(new)).await?;
        self.value(query_as("SELECT authority FROM pawl.installation"))
            .await
    }

    pub(crate) async fn installation(&self) -> Result<Installation, Error> {
        let select = query_as(
            "SELECT json_build_object(
                 'halted', i.halted,
                 'haltedNamespaces', (SELECT coalesce(json_object_agg(namespace, halted), '{}') FROM pawl.tenants
                                      WHERE halted IS NOT NULL AND sealed_at IS NULL),
                 'sites', ARRAY(
                     SELECT json_build_object(
                         'id', s.id, 'name', s.name, 'active', s.id = i.site,
                         'silentSeconds', greatest(0, floor(extract(epoch FROM clock_timestamp() - s.seen_at))),
                         'replicas', ARRAY(
                             SELECT json_build_object('name', r.name, 'version', pawl.format_version(r.version),
                                 'leads', coalesce(o.slot = 0, false), 'shards',
                                 coalesce(ceil((o.slot + 1) * 256.0 / n.slots) - ceil(o.slot * 256.0 / n.slots), 0))
                             FROM pawl.replicas r LEFT JOIN pawl.owners o ON o.view = i.view AND o.replica = r.id
                             WHERE r.site = s.id AND r.expires_at > clock_timestamp() ORDER BY o.slot, r.name))
                     FROM pawl.sites s ORDER BY s.name))::text
             FROM pawl.installation i, LATERAL (SELECT count(*) AS slots FROM pawl.owners WHERE view = i.view) n",
        );
        serde_json::from_str(&self.value::<String>(select).await?)
            .map_err(|error| Error::Format(error.to_string()))
    }

    pub(crate) async fn namespaces(&self) -> Result<Vec<String>, Error> {
        self.value(query_as(
            "SELECT ARRAY(SELECT namespace FROM pawl.tenants WHERE sealed_at IS NULL ORDER BY 1)",
        ))
        .await
    }

    /// Halts the installation or one namespace, or resumes it if `reason` is `None`. Returns false
    /// if the namespace does not exist.
    pub(crate) async fn set_halted(
        &self,
        namespace: Option<&str>,
        reason: Option<&str>,
    ) -> Result<bool, Error> {
        // The new view fences off whatever was decided before.
        let update = query_as(
            "WITH next AS MATERIALIZED (SELECT pawl.rebalance(), pawl.next_revision(NULL) AS revision)
             UPDATE pawl.tenants SET halted = $2, revision = next.revision FROM next
             WHERE namespace = $1 AND sealed_at IS NULL RETURNING 1",
        );
        match namespace {
            Some(namespace) => Ok(!self
                .all::<()>(update.bind(namespace).bind(reason))
                .await?
                .is_empty()),
            None => self
                .run(query_as("SELECT pawl.halt($1)").bind(reason))
                .await
                .map(|()| true),
        }
    }

    pub(crate) async fn restore(&self) -> Result<(), Error> {
        self.run(query_as("SELECT pawl.restore('the database was restored')"))
            .await
    }

    pub(crate) async fn promote(&self, site: &str) -> Result<(), Error> {
        self.run(query_as("SELECT pawl.promote($1)").bind(site))
            .await
    }
}
