//! A request that has been let in.

use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use pawl_engine::{Admin, Engine, Name, TenantId};
use pawl_protocol::{ApiError, AttemptId, Code};

use super::Api;
use crate::access::{Access, Right};
use crate::gate::Admitted;

/// What only the gate gives, and without which a handler cannot reach the engine.
pub(super) trait Pass: Sized + Send + 'static {
    fn admit(
        api: Arc<Api>,
        parts: &mut Parts,
        right: Right,
    ) -> impl Future<Output = Result<Self, ApiError>> + Send;

    fn tenant(&self) -> Option<TenantId> {
        None
    }
}

/// A call about a tenant's things.
pub(super) struct Call {
    pub api: Arc<Api>,
    pub tenant: TenantId,
    /// The one attempt that a task pod may have.
    pub claim: Option<AttemptId>,
    engine: Engine,
    parameters: RawPathParams,
}

impl Pass for Call {
    fn tenant(&self) -> Option<TenantId> {
        Some(self.tenant)
    }

    async fn admit(api: Arc<Api>, parts: &mut Parts, right: Right) -> Result<Self, ApiError> {
        let (parameters, access) = read_path(&api, parts, right).await?;
        let Admitted {
            tenant,
            claim,
            user,
        } = api.gate.admit(&api.engine, parts, access).await?;
        Ok(Self {
            engine: api.engine.acting_for(user),
            api,
            tenant,
            claim,
            parameters,
        })
    }
}

impl Call {
    pub(super) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(super) fn parameter(&self, name: &str) -> &str {
        find(&self.parameters, name).unwrap_or_default()
    }

    /// The run, queue or template in the path.
    pub(super) fn name(&self) -> Name {
        self.tenant.name(self.parameter("name"))
    }
}

/// A call to the controls. These work on a site that holds no shards, and so need no tenant.
pub(super) struct Control {
    pub admin: Admin,
    pub namespace: Option<String>,
}

impl Pass for Control {
    async fn admit(api: Arc<Api>, parts: &mut Parts, right: Right) -> Result<Self, ApiError> {
        let (parameters, access) = read_path(&api, parts, right).await?;
        api.gate.authorize(&api.engine, parts, &access).await?;
        Ok(Self {
            admin: api.engine.admin(),
            namespace: find(&parameters, "namespace").map(str::to_owned),
        })
    }
}

async fn read_path(
    api: &Api,
    parts: &mut Parts,
    right: Right,
) -> Result<(RawPathParams, Access), ApiError> {
    let Ok(parameters) = RawPathParams::from_request_parts(parts, &()).await else {
        api.gate.authenticate(&api.engine, parts).await?;
        return Err(Code::Invalid.with_message("the path is not UTF-8"));
    };
    let [namespace, name] =
        ["namespace", "name"].map(|key| find(&parameters, key).map(str::to_owned));
    Ok((
        parameters,
        Access {
            right,
            namespace: namespace.unwrap_or_default(),
            name,
        },
    ))
}

fn find<'a>(parameters: &'a RawPathParams, name: &str) -> Option<&'a str> {
    parameters
        .iter()
        .find(|(key, _)| *key == name)
        .map(|(_, value)| value)
}
