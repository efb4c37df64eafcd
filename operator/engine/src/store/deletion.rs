//! Deletes ended runs on request. `0006_deletion.sql` has the statements and the reasons for them.

use pawl_protocol::RunId;
use sqlx::query_as;
use uuid::Uuid;

use crate::store::connection::Store;
use crate::store::error::Error;
use crate::types::ids::Name;

impl Store {
    /// Returns true if the latest run of `name` has not ended. If `only` is set, it asks about that
    /// run instead.
    pub(crate) async fn is_open(&self, name: &Name, only: Option<RunId>) -> Result<bool, Error> {
        let select = query_as(
            "SELECT EXISTS (
                 SELECT FROM pawl.open_runs WHERE tenant = $1 AND name = $2
                 AND id = coalesce($3, (SELECT run FROM pawl.names WHERE tenant = $1 AND name = $2), $4)
             )",
        );
        let select = select
            .bind(name.tenant.0)
            .bind(&*name.name)
            .bind(only.map(|id| id.0));
        self.value(select.bind(RunId::from_generated_name(&name.name).map(|id| id.0)))
            .await
    }

    /// Deletes the ended runs of `name`, or just the run `only`. Returns their ids, and the number
    /// of file sets that are now due for a sweep.
    pub(crate) async fn delete_runs(
        &self,
        name: &Name,
        only: Option<RunId>,
    ) -> Result<(Vec<RunId>, usize), Error> {
        let delete = query_as("SELECT * FROM pawl.delete_runs($1, $2, $3, $4)")
            .bind(name.tenant.0)
            .bind(&*name.name);
        let delete = delete
            .bind(only.map(|id| id.0))
            .bind(RunId::from_generated_name(&name.name).map(|id| id.0));
        let (ids, file_sets): (Vec<Uuid>, i64) = self
            .background_pool()
            .all(delete)
            .await?
            .pop()
            .unwrap_or_default();
        Ok((ids.into_iter().map(RunId).collect(), file_sets as usize))
    }

    /// Returns true if `name` still points to `run`, although that run is gone.
    pub(crate) async fn was_deleted(&self, name: &Name, run: RunId) -> Result<bool, Error> {
        let select = query_as(
            "SELECT EXISTS (SELECT FROM pawl.names WHERE tenant = $1 AND name = $2 AND run = $3)
                 AND NOT pawl.run_exists($1, $3)",
        );
        self.value(select.bind(name.tenant.0).bind(&*name.name).bind(run.0))
            .await
    }
}
