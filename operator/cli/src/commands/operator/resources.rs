//! The ConfigMaps and the Secret that the operator reads and writes for itself.

use anyhow::{Context, Result};
use k8s_openapi::api::core::v1::{ConfigMap, Secret};
use kube::api::{Patch, PatchParams};
use kube::{Api, Client};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde_json::json;
use tracing::warn;

use crate::release::{CA_KEY, Release};

pub(super) async fn publish_ca(
    client: &Client,
    release: &Release,
    authorities: String,
) -> kube::Result<()> {
    let name = &release.service;
    let map = json!({
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": name},
        "data": {CA_KEY: authorities},
    });
    let maps = Api::<ConfigMap>::default_namespaced(client.clone());
    maps.patch(
        name,
        &PatchParams::apply("pawl").force(),
        &Patch::Apply(map),
    )
    .await
    .map(drop)
}

/// Returns the URL of the chart's own Postgres. The chart holds no random value, so the first
/// operator to start generates the password.
pub(super) async fn bundled_url(client: &Client, name: &str) -> Result<String> {
    let secrets = Api::<Secret>::default_namespaced(client.clone());
    let password = uuid::Uuid::new_v4().simple().to_string();
    let fresh = json!({
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": name},
        "immutable": true,
        "stringData": {"password": password},
    });
    // RBAC can limit an apply to one name, which it cannot do for a create.
    let secret = match secrets.get_opt(name).await? {
        Some(secret) => secret,
        None => match secrets
            .patch(name, &PatchParams::apply("pawl"), &Patch::Apply(fresh))
            .await
        {
            // Another replica was first, and its Secret is immutable.
            Err(kube::Error::Api(status)) if matches!(status.code, 409 | 422) => {
                secrets.get(name).await?
            }
            made => made?,
        },
    };
    let password = secret
        .data
        .unwrap_or_default()
        .remove("password")
        .context("its Secret has no key `password`")?;
    let password = percent_encode(&password.0, NON_ALPHANUMERIC);
    Ok(format!("postgres://pawl:{password}@{name}/postgres"))
}

/// Reads the authority of the cluster's client certificates. Without it, callers need a token.
pub(super) async fn client_ca(client: &Client) -> Option<String> {
    let found = Api::<ConfigMap>::namespaced(client.clone(), "kube-system")
        .get("extension-apiserver-authentication")
        .await;
    found
        .inspect_err(|error| warn!(%error, "client certificates will not be accepted"))
        .ok()?
        .data?
        .remove("client-ca-file")
}
