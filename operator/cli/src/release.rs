//! Finds the release of the chart that serves a namespace.
//!
//! The CLI sends the user's credential to a release, so it must not trust any namespaced object to
//! name that release. Each release declares its namespaces with ClusterRoles of known names, which
//! only a cluster administrator can write.

use anyhow::{Context, Result, bail};
use k8s_openapi::api::rbac::v1::ClusterRole;
use kube::api::ListParams;
use kube::{Api, Client, ResourceExt};

/// The key of the API's authority in the ConfigMap that is named after the API's Service.
pub(crate) const CA_KEY: &str = "ca.crt";
/// The ClusterRole of a release that serves every namespace. Other releases append `:NAMESPACE`.
const SERVED: &str = "pawl.dev:served";
const NAMESPACE_LABEL: &str = "pawl.dev/namespace";
const SERVICE_LABEL: &str = "pawl.dev/service";

/// The Service of a release's API.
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

    /// Returns the host name in the API's certificate.
    pub(crate) fn host(&self) -> String {
        format!("{}.{}.svc", self.service, self.namespace)
    }

    pub(crate) async fn serving(client: &Client, namespace: &str) -> Result<Self> {
        for name in [SERVED.to_owned(), format!("{SERVED}:{namespace}")] {
            match Api::<ClusterRole>::all(client.clone())
                .get_metadata(&name)
                .await
            {
                // Each role grants the right to read itself, so a missing role can also be
                // forbidden.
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

    /// Fails if an older release serves one of this release's namespaces, because both would run
    /// its Workflows. Helm already prevents the case in which two releases share a role's name.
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
