//! Reaches the operator's API through the API server's proxy, so that a kubeconfig is enough.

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

use super::path::path_segment;
use super::pem::certificates;
use crate::release::{CA_KEY, Release};

/// Without this timeout, the proxy would wait forever on a replica that hangs.
const DIAL_TIMEOUT: Duration = Duration::from_secs(10);

/// A loopback port that forwards to the operator's API until the tunnel is dropped.
pub(crate) struct Tunnel {
    _task: JoinSet<Result<()>>,
}

impl Tunnel {
    /// Opens a tunnel to the operator of `namespace`, and returns `config` pointed at the tunnel.
    pub(crate) async fn open(
        mut config: Config,
        namespace: Option<&str>,
    ) -> Result<(Config, Self)> {
        // The proxy answers 503 for a Service with no ready pod, which kube would retry for
        // minutes.
        config.default_retry = false;
        let client = Client::try_from(config.clone())?;
        let namespace = path_segment("namespace", namespace.unwrap_or(&config.default_namespace))?;
        let release = Release::serving(&client, namespace).await?;
        let unreachable = || {
            format!(
                "cannot reach the operator in namespace {}",
                release.namespace
            )
        };
        // The first connection is opened here, so that a failure can be reported to the user.
        let mut first = Some(dial(&client, &release).await.with_context(unreachable)?);
        let published = Api::<ConfigMap>::namespaced(client.clone(), &release.namespace)
            .get(&release.service)
            .await;
        let ca = published
            .with_context(unreachable)?
            .data
            .and_then(|mut data| data.remove(CA_KEY))
            .with_context(unreachable)?;

        let listener = TcpListener::bind("127.0.0.1:0").await?;
        config.cluster_url = format!("https://{}", listener.local_addr()?).parse()?;
        config.root_cert = Some(certificates(&ca)?);
        config.root_cert_file = None;
        config.proxy_url = None;
        config.tls_server_name = Some(release.host());
        config.accept_invalid_certs = false;
        let mut task = JoinSet::new();
        task.spawn(async move {
            loop {
                let (mut local, _) = listener.accept().await?;
                local.set_nodelay(true)?;
                let first = first.take();
                let client = client.clone();
                let release = release.clone();
                tokio::spawn(async move {
                    let remote = if let Some(first) = first {
                        first
                    } else {
                        dial(&client, &release).await?
                    };
                    anyhow::Ok(
                        tokio::io::copy_bidirectional(&mut local, &mut TokioIo::new(remote))
                            .await?,
                    )
                });
            }
        });
        Ok((config, Self { _task: task }))
    }
}

/// Connects to a ready replica, or else to any replica, which can report why it is not ready.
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
        let Ok(response) = timeout(DIAL_TIMEOUT, client.send(request)).await else {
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
