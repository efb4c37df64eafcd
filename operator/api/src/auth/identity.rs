//! Asks Kubernetes who a caller is, and what they may do.

use std::collections::BTreeMap;
use std::sync::Arc;

use k8s_openapi::api::authentication::v1::{TokenReview, TokenReviewSpec, UserInfo};
use k8s_openapi::api::authorization::v1::{
    ResourceAttributes, SubjectAccessReview, SubjectAccessReviewSpec,
};
use k8s_openapi::api::core::v1::Pod;
use kube::api::PostParams;
use kube::{Api, Client, ResourceExt};
use pawl_crds::{ATTEMPT_LABEL, AUDIENCE, GROUP, QUEUE_LABEL, SIGNAL_AUDIENCE};
use pawl_protocol::AttemptId;

use super::access::Access;
use super::cache::ReviewCache;

#[derive(Clone)]
pub(crate) enum Identity {
    User(Arc<User>),
    /// A user whose token is valid only for signals, whatever else RBAC would allow.
    Signaller(Arc<User>),
    Worker(Arc<Worker>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct User {
    pub name: String,
    uid: Option<String>,
    groups: Vec<String>,
    extra: Option<BTreeMap<String, Vec<String>>>,
}

/// A pool's pod, a task pod or the holder of a queue's key. A worker can access only its own queue.
pub(crate) struct Worker {
    pub namespace: String,
    pub queue: String,
    pub claim: Option<AttemptId>,
}

impl User {
    fn of_review(
        UserInfo {
            username,
            uid,
            groups,
            extra,
        }: UserInfo,
    ) -> Arc<Self> {
        Arc::new(Self {
            name: username.unwrap_or_default(),
            uid,
            groups: groups.unwrap_or_default(),
            extra,
        })
    }

    /// Reads the user from a verified client certificate, as Kubernetes does.
    pub(crate) fn of_certificate(der: &[u8]) -> Option<Arc<Self>> {
        let (_, certificate) = x509_parser::parse_x509_certificate(der).ok()?;
        let name = certificate
            .subject()
            .iter_common_name()
            .next()?
            .as_str()
            .ok()?
            .to_owned();
        let groups = certificate
            .subject()
            .iter_organization()
            .filter_map(|group| group.as_str().ok());
        let groups = groups
            .chain(["system:authenticated"])
            .map(str::to_owned)
            .collect();
        Some(Arc::new(Self {
            name,
            uid: None,
            groups,
            extra: None,
        }))
    }
}

/// Authenticates and authorizes callers through the API server, and caches the results briefly.
pub struct KubernetesAuth {
    client: Client,
    tokens: ReviewCache<String, Option<Identity>>,
    decisions: ReviewCache<(Arc<User>, Access), bool>,
}

impl KubernetesAuth {
    /// Creates an instance that sends its reviews through `client`.
    pub fn new(client: Client) -> Self {
        Self {
            client,
            tokens: ReviewCache::new(),
            decisions: ReviewCache::new(),
        }
    }

    pub(crate) async fn of_token(&self, token: &str) -> kube::Result<Option<Identity>> {
        let identify = async {
            Ok(
                match self.review(token, &[AUDIENCE, SIGNAL_AUDIENCE]).await? {
                    Some((user, Some(AUDIENCE))) => self
                        .worker(&user)
                        .await?
                        .map(|worker| Identity::Worker(Arc::new(worker))),
                    Some((user, Some(_))) => Some(Identity::Signaller(User::of_review(user))),
                    _ => self
                        .review(token, &[])
                        .await?
                        .map(|(user, _)| Identity::User(User::of_review(user))),
                },
            )
        };
        self.tokens.get(token, identify).await
    }

    /// Returns the owner of `token`, and the first of `audiences` that the token is for. Empty
    /// `audiences` ask about the API server's own audience.
    async fn review(
        &self,
        token: &str,
        audiences: &[&'static str],
    ) -> kube::Result<Option<(UserInfo, Option<&'static str>)>> {
        let spec = TokenReviewSpec {
            token: token.to_owned(),
            audiences: Some(
                audiences
                    .iter()
                    .map(|audience| (*audience).to_owned())
                    .collect(),
            ),
        };
        let review = Api::all(self.client.clone())
            .create(
                &PostParams::default(),
                &TokenReview {
                    spec,
                    ..TokenReview::default()
                },
            )
            .await?;
        let status = review.status.unwrap_or_default();
        let audience = audiences.iter().find(|audience| {
            status
                .audiences
                .iter()
                .flatten()
                .any(|found| found == *audience)
        });
        Ok(status
            .user
            .filter(|_| status.authenticated == Some(true))
            .map(|user| (user, audience.copied())))
    }

    /// Reads a worker's queue and attempt from the pod that its token is bound to.
    async fn worker(&self, user: &UserInfo) -> kube::Result<Option<Worker>> {
        let extra = |key: &str| user.extra.as_ref()?.get(key)?.first();
        let namespace = user.username.as_deref().and_then(|name| {
            name.strip_prefix("system:serviceaccount:")?
                .split(':')
                .next()
        });
        let (Some(namespace), Some(name)) =
            (namespace, extra("authentication.kubernetes.io/pod-name"))
        else {
            return Ok(None);
        };
        let pod = match Api::<Pod>::namespaced(self.client.clone(), namespace)
            .get_metadata_opt(name)
            .await
        {
            // This release does not serve the pod's namespace.
            Err(kube::Error::Api(status)) if status.is_forbidden() => None,
            found => found?,
        };
        let Some(pod) = pod.filter(|pod| {
            pod.metadata.uid.as_ref() == extra("authentication.kubernetes.io/pod-uid")
        }) else {
            return Ok(None);
        };
        let claim = pod
            .labels()
            .get(ATTEMPT_LABEL)
            .and_then(|attempt| attempt.parse().ok());
        // A task pod has its queue in an annotation, so that a pool's selector does not match it.
        let queue = if claim.is_some() {
            pod.annotations()
        } else {
            pod.labels()
        }
        .get(QUEUE_LABEL)
        .cloned();
        Ok(queue.map(|queue| Worker {
            namespace: namespace.to_owned(),
            queue,
            claim,
        }))
    }

    pub(crate) async fn allows(&self, user: &Arc<User>, access: &Access) -> kube::Result<bool> {
        // Most callers have the right for every name, so one cached review covers all their runs.
        let for_all = Access {
            name: None,
            namespace: access.namespace.clone(),
            ..*access
        };
        Ok(self.decide(user, for_all).await?
            || (access.name.is_some() && self.decide(user, access.clone()).await?))
    }

    async fn decide(&self, user: &Arc<User>, access: Access) -> kube::Result<bool> {
        let key @ (_, access) = &(user.clone(), access);
        let fetch = async {
            let attributes = ResourceAttributes {
                group: Some(GROUP.to_owned()),
                verb: Some(access.right.verb.to_owned()),
                resource: Some(access.right.resource.to_owned()),
                subresource: access.right.subresource.map(str::to_owned),
                namespace: Some(access.namespace.clone()),
                name: access.name.clone(),
                ..ResourceAttributes::default()
            };
            let spec = SubjectAccessReviewSpec {
                user: Some(user.name.clone()),
                uid: user.uid.clone(),
                groups: Some(user.groups.clone()),
                extra: user.extra.clone(),
                resource_attributes: Some(attributes),
                non_resource_attributes: None,
            };
            let review = SubjectAccessReview {
                spec,
                ..SubjectAccessReview::default()
            };
            Ok(Api::all(self.client.clone())
                .create(&PostParams::default(), &review)
                .await?
                .status
                .is_some_and(|status| status.allowed))
        };
        self.decisions.get(key, fetch).await
    }
}
