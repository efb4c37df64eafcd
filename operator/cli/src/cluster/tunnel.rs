//! Reaching the operator's API with nothing but a kubeconfig, through the API server's proxy.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use http::header::{CONNECTION, UPGRADE};
use http::{Request, StatusCode};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::client::Body;
use kube::{Api, Client, Config};
use pawl_api::TUNNEL_PROTOCOL;
use pawl_protocol::clipped;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::Release;
use crate::client::{certificates, segment};
use crate::operator::CA_KEY;

/// The proxy would wait for ever on a replica that hangs.
const PATIENCE: Duration = Duration::from_secs(10);

/// A port on loopback that leads to the operator's API, open until it is dropped.
pub(crate) struct Tunnel {
    _task: JoinSet<Result<()>>,
}

impl Tunnel {
    /// Opens one to the operator of `namespace`, and gives `config` turned to point through it.
    pub(crate) async fn open(
        mut config: Config,
        namespace: Option<&str>,
    ) -> Result<(Config, Self)> {
        // To kube, the proxy's 503 for a Service with no ready pod is a reason to try again for many minutes.
        config.default_retry = false;
        let client = Client::try_from(config.clone())?;
        let namespace = segment("namespace", namespace.unwrap_or(&config.default_namespace))?;
        let release = Release::serving(&client, namespace).await?;
        let absent = || {
            format!(
                "cannot reach the operator in namespace {}",
                release.namespace
            )
        };
        // The first is opened here, where a refusal can be reported.
        let mut first = Some(dial(&client, &release).await.with_context(absent)?);
        let published = Api::<ConfigMap>::namespaced(client.clone(), &release.namespace)
            .get(&release.service)
            .await;
        let ca = published
            .with_context(absent)?
            .data
            .and_then(|mut data| data.remove(CA_KEY))
            .with_context(absent)?;

        let listener = TcpListener::bind("127.0.0.1:0").await?;
        config.cluster_url = format!("https://{}", listener.local_addr()?).parse()?;
        (config.root_cert, config.root_cert_file) = (Some(certificates(&ca)?), None);
        (
            config.proxy_url,
            config.tls_server_name,
            config.accept_invalid_certs,
        ) = (None, Some(release.host()), false);
        let mut task = JoinSet::new();
        task.spawn(async move {
            loop {
                let (mut near, _) = listener.accept().await?;
                near.set_nodelay(true)?;
                let (first, client, release) = (first.take(), client.clone(), release.clone());
                tokio::spawn(async move {
                    let far = if let Some(first) = first {
                        first
                    } else {
                        dial(&client, &release).await?
                    };
                    anyhow::Ok(
                        tokio::io::copy_bidirectional(&mut near, &mut TokioIo::new(far)).await?,
                    )
                });
            }
        });
        Ok((config, Self { _task: task }))
    }
}

/// A connection to a replica that is ready, or else to any, which can at least say why it is not.
async fn dial(client: &Client, Release { namespace, service }: &Release) -> Result<Upgraded> {
    let mut why = String::new();
    for service in [service.clone(), format!("{service}-replicas")] {
        let request = Request::get(format!(
            "/api/v1/namespaces/{namespace}/services/{service}:tunnel/proxy/"
        ));
        let request = request
            .header(CONNECTION, "Upgrade")
            .header(UPGRADE, TUNNEL_PROTOCOL)
            .body(Body::empty())?;
        let Ok(response) = timeout(PATIENCE, client.send(request)).await else {
            why = "it does not answer".to_owned();
            continue;
        };
        let response = response?;
        if response.status() == StatusCode::SWITCHING_PROTOCOLS {
            return Ok(hyper::upgrade::on(response).await?);
        }
        let body = response.into_body().collect_bytes().await?;
        let status = serde_json::from_slice::<kube::core::Status>(&body);
        why = status.map_or_else(
            |_| String::from_utf8_lossy(&body).into_owned(),
            |status| status.message,
        );
    }
    bail!(clipped(&why, 400))
}
