//! Requests that have been authorized.

use std::sync::Arc;

use axum::extract::{FromRequestParts, RawPathParams};
use axum::http::request::Parts;
use pawl_engine::{Admin, Engine, Name, TenantId};
use pawl_protocol::{ApiError, AttemptId, Code};

use super::state::ApiState;
use crate::auth::access::{Access, Right};
use crate::auth::authorizer::Grant;

/// Proof that a request has been authorized. Handlers reach the engine only through this proof.
pub(super) trait Authorized: Sized + Send + 'static {
    fn admit(
        state: Arc<ApiState>,
        parts: &mut Parts,
        right: Right,
    ) -> impl Future<Output = Result<Self, ApiError>> + Send;

    fn tenant(&self) -> Option<TenantId> {
        None
    }
}

/// An authorized request for the runs, queues, templates or files of one tenant.
pub(super) struct TenantRequest {
    pub state: Arc<ApiState>,
    pub tenant: TenantId,
    /// The only attempt that the caller may work on, if the caller is a task pod.
    pub claim: Option<AttemptId>,
    engine: Engine,
    parameters: RawPathParams,
}

impl Authorized for TenantRequest {
    fn tenant(&self) -> Option<TenantId> {
        Some(self.tenant)
    }

    async fn admit(
        state: Arc<ApiState>,
        parts: &mut Parts,
        right: Right,
    ) -> Result<Self, ApiError> {
        let (parameters, access) = read_path(&state, parts, right).await?;
        let Grant {
            tenant,
            claim,
            user,
        } = state.authorizer.admit(&state.engine, parts, access).await?;
        Ok(Self {
            engine: state.engine.acting_for(user),
            state,
            tenant,
            claim,
            parameters,
        })
    }
}

impl TenantRequest {
    pub(super) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(super) fn parameter(&self, name: &str) -> &str {
        find(&self.parameters, name).unwrap_or_default()
    }

    /// Returns the name of the run, queue or template in the path.
    pub(super) fn name(&self) -> Name {
        self.tenant.name(self.parameter("name"))
    }
}

/// An authorized admin request. It has no tenant, because it must also work on a standby site.
pub(super) struct AdminRequest {
    pub admin: Admin,
    pub namespace: Option<String>,
}

impl Authorized for AdminRequest {
    async fn admit(
        state: Arc<ApiState>,
        parts: &mut Parts,
        right: Right,
    ) -> Result<Self, ApiError> {
        let (parameters, access) = read_path(&state, parts, right).await?;
        state
            .authorizer
            .authorize(&state.engine, parts, &access)
            .await?;
        Ok(Self {
            admin: state.engine.admin(),
            namespace: find(&parameters, "namespace").map(str::to_owned),
        })
    }
}

async fn read_path(
    state: &ApiState,
    parts: &mut Parts,
    right: Right,
) -> Result<(RawPathParams, Access), ApiError> {
    let Ok(parameters) = RawPathParams::from_request_parts(parts, &()).await else {
        state.authorizer.authenticate(&state.engine, parts).await?;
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
