//! Which release of the chart serves a namespace.
//!
//! The CLI shows a release the user's credential, so it must not take the word of anything that lives in a namespace.
//! Each release says what it serves with ClusterRoles of known names, which only a cluster's administrator can write.

use anyhow::{Context, Result, bail};
use k8s_openapi::api::rbac::v1::ClusterRole;
use kube::api::ListParams;
use kube::{Api, Client, ResourceExt};

/// The key of the API's authority, in the ConfigMap that is named after its Service.
pub(crate) const CA_KEY: &str = "ca.crt";
/// The name of the role of a release that serves every namespace. That of any other adds `:NAMESPACE`.
const SERVED: &str = "pawl.dev:served";
const NAMESPACE_LABEL: &str = "pawl.dev/namespace";
const SERVICE_LABEL: &str = "pawl.dev/service";

/// Where a release's API is.
#[derive(Clone, PartialEq)]
pub(crate) struct Release {
    pub namespace: String,
    pub service: String,
}

impl Release {
    fn of(role: &impl ResourceExt) -> Option<Self> {
        let label = |key| role.labels().get(key).cloned();
        Some(Self {
            namespace: label(NAMESPACE_LABEL)?,
            service: label(SERVICE_LABEL)?,
        })
    }

    /// The name that its certificate has.
    pub(crate) fn host(&self) -> String {
        format!("{}.{}.svc", self.service, self.namespace)
    }

    pub(crate) async fn serving(client: &Client, namespace: &str) -> Result<Self> {
        for name in [SERVED.to_owned(), format!("{SERVED}:{namespace}")] {
            match Api::<ClusterRole>::all(client.clone())
                .get_metadata(&name)
                .await
            {
                // The right to read one comes with it, so a missing one is forbidden too.
                Err(kube::Error::Api(status)) if status.is_not_found() || status.is_forbidden() => {
                }
                found => {
                    let role = found.context("cannot look for the operator")?;
                    return Self::of(&role)
                        .with_context(|| format!("the ClusterRole {name} names no operator"));
                }
            }
        }
        bail!(
            "Pawl is not installed for namespace {namespace}, or its `cli.subjects` leaves you out"
        )
    }

    /// Two releases that served one namespace would each run its Workflows, so the later one must not start. Helm sees
    /// to it when they have a role's name in common.
    pub(crate) async fn check_alone(&self, client: &Client) -> Result<()> {
        let roles = Api::<ClusterRole>::all(client.clone());
        let roles = roles
            .list_metadata(&ListParams::default().labels(SERVICE_LABEL))
            .await;
        let roles = roles.context("cannot look for other releases")?;
        let (ours, theirs): (Vec<_>, Vec<_>) = roles
            .iter()
            .partition(|role| Self::of(*role).as_ref() == Some(self));
        let rival = theirs.into_iter().find(|other| {
            ours.iter().any(|own| {
                (own.name_any() == SERVED || other.name_any() == SERVED)
                    && other.creation_timestamp() <= own.creation_timestamp()
            })
        });
        match rival.and_then(Self::of) {
            Some(rival) => bail!(
                "the release at {} already serves a namespace that this one is to",
                rival.host()
            ),
            None => Ok(()),
        }
    }
}
