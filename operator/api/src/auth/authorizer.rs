//! Authorizes a request, and finds its tenant.

use std::net::IpAddr;
use std::sync::Arc;

use axum::http::header::{AUTHORIZATION, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use pawl_engine::{Engine, NamespaceUid, TenantId};
use pawl_protocol::{ApiError, AttemptId, Code, Reason, clipped};

use super::access::{Access, Right};
use super::identity::{Identity, KubernetesAuth, User, Worker};

/// Decides who may call the API.
pub enum Authorizer {
    /// Allows any program on this machine, but no web page. Every namespace exists.
    Local,
    /// Allows the callers that Kubernetes authenticates and authorizes.
    Kubernetes(Box<KubernetesAuth>),
}

/// The tenant and the caller of an authorized request.
pub(crate) struct Grant {
    pub tenant: TenantId,
    /// The only attempt that the caller may work on, if the caller is a task pod.
    pub claim: Option<AttemptId>,
    /// The caller's name, if Kubernetes has given one.
    pub user: Option<Arc<str>>,
}

/// Returns the UID that every namespace has in local mode.
pub fn local_namespace_uid() -> NamespaceUid {
    NamespaceUid {
        cluster: "local".to_owned(),
        uid: "local".to_owned(),
    }
}

impl Authorizer {
    pub(crate) async fn admit(
        &self,
        engine: &Engine,
        request: &Parts,
        access: Access,
    ) -> Result<Grant, ApiError> {
        let (claim, user) = self.authorize(engine, request, &access).await?;
        engine.lifecycle().check_site()?;
        let tenant = match (engine.catalog().tenant(&access.namespace), self) {
            (Some(known), _) => known,
            (None, Self::Local) => {
                engine
                    .catalog()
                    .open_tenant(&access.namespace, &local_namespace_uid())
                    .await?
            }
            (None, Self::Kubernetes(_)) => {
                return Err(Code::NotFound.with_message(format!(
                    "there is no namespace {:?}",
                    clipped(&access.namespace, 64)
                )));
            }
        };
        Ok(Grant {
            tenant,
            claim,
            user,
        })
    }

    /// Rejects a caller who lacks `access`. Returns the attempt that a task pod is limited to, and
    /// the name of a user.
    pub(crate) async fn authorize(
        &self,
        engine: &Engine,
        request: &Parts,
        access: &Access,
    ) -> Result<(Option<AttemptId>, Option<Arc<str>>), ApiError> {
        let Self::Kubernetes(kubernetes) = self else {
            return check_local(request).map(|()| (None, None));
        };
        match identify(kubernetes, engine, request).await? {
            Identity::Worker(worker)
                if *access == Access::to_serve(&worker.namespace, &worker.queue) =>
            {
                Ok((worker.claim, None))
            }
            Identity::Worker(_) => {
                Err(Code::Forbidden.with_message("a worker's credential opens its own queue only"))
            }
            Identity::Signaller(_) if access.right != Right::SIGNAL => Err(only_signals()),
            Identity::User(user) | Identity::Signaller(user) => {
                if kubernetes
                    .allows(&user, access)
                    .await
                    .map_err(review_failed)?
                {
                    return Ok((None, Some(user.name.as_str().into())));
                }
                let Access {
                    right, namespace, ..
                } = access;
                let scope = if namespace.is_empty() {
                    "the whole cluster".to_owned()
                } else {
                    format!("namespace {}", clipped(namespace, 64))
                };
                let message = format!("{} cannot {right} of pawl.dev in {scope}", user.name);
                Err(Code::Forbidden
                    .with_message(message)
                    .with_reason(Reason::MissingRight, right.to_string()))
            }
        }
    }

    /// Rejects a request that has no valid credential, without checking any right.
    pub(crate) async fn authenticate(
        &self,
        engine: &Engine,
        request: &Parts,
    ) -> Result<(), ApiError> {
        match self {
            Self::Local => check_local(request),
            Self::Kubernetes(kubernetes) => match identify(kubernetes, engine, request).await? {
                Identity::Signaller(_) => Err(only_signals()),
                Identity::User(_) | Identity::Worker(_) => Ok(()),
            },
        }
    }
}

async fn identify(
    kubernetes: &KubernetesAuth,
    engine: &Engine,
    request: &Parts,
) -> Result<Identity, ApiError> {
    let header = request
        .headers
        .get(AUTHORIZATION)
        .and_then(|header| header.to_str().ok()?.split_once(' '));
    let credential = |wanted| {
        header
            .filter(|(scheme, token)| scheme.eq_ignore_ascii_case(wanted) && !token.is_empty())
            .map(|(_, token)| token)
    };
    let identity = match (credential("bearer"), credential("basic").and_then(password)) {
        (Some(key), _) if engine.queue_keys().is_key(key) => {
            engine.queue_keys().verify(key).map(|(namespace, queue)| {
                Identity::Worker(Arc::new(Worker {
                    namespace: namespace.to_owned(),
                    queue: queue.to_owned(),
                    claim: None,
                }))
            })
        }
        (Some(token), _) => kubernetes.of_token(token).await.map_err(review_failed)?,
        // Many webhook senders can be given only a URL, which arrives as basic credentials. URLs
        // leak easily, so only a token that is limited to signals is accepted there.
        (None, Some(token)) => kubernetes
            .of_token(&token)
            .await
            .map_err(review_failed)?
            .filter(|who| matches!(who, Identity::Signaller(_))),
        (None, None) => request
            .extensions
            .get::<Arc<User>>()
            .cloned()
            .map(Identity::User),
    };
    identity.ok_or_else(|| {
        Code::Unauthenticated.with_message(
            "this needs a valid Kubernetes token or client certificate, or a queue's key",
        )
    })
}

/// Returns the password in HTTP's basic credentials.
fn password(encoded: &str) -> Option<String> {
    let pair = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    Some(pair.split_once(':')?.1.to_owned()).filter(|password| !password.is_empty())
}

fn only_signals() -> ApiError {
    Code::Forbidden.with_message("this token can only signal")
}

fn review_failed(error: kube::Error) -> ApiError {
    tracing::warn!(%error, "failed to ask Kubernetes about a caller");
    Code::Unavailable.with_message("Kubernetes cannot be asked who you are")
}

/// Rejects requests from other sites' pages, whether cross-origin or by DNS rebinding, because the
/// local engine runs commands.
fn check_local(request: &Parts) -> Result<(), ApiError> {
    let host = request
        .headers
        .get(HOST)
        .and_then(|host| host.to_str().ok());
    let host = host
        .or(request.uri.authority().map(Authority::as_str))
        .unwrap_or("localhost");
    let is_loopback = host.parse::<Authority>().is_ok_and(|authority| {
        authority.host() == "localhost"
            || authority
                .host()
                .trim_matches(['[', ']'])
                .parse::<IpAddr>()
                .is_ok_and(|ip| ip.is_loopback())
    });
    let is_own_origin = request
        .headers
        .get(ORIGIN)
        .is_none_or(|origin| origin.as_bytes().strip_prefix(b"http://") == Some(host.as_bytes()));
    if is_loopback && is_own_origin {
        Ok(())
    } else {
        Err(Code::Forbidden.with_message("the local server answers only its own host and origin"))
    }
}
