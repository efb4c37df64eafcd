//! Sends requests to Pawl's API.

use anyhow::{Context, Result};
use axum::body::Body;
use http::{Method, Request, Response};
use http_body_util::BodyExt;
use hyper::body::Incoming;
use hyper_util::client::legacy::Client;
use hyper_util::rt::TokioExecutor;
use kube::Config;
use kube::client::ConfigExt;
use pawl_protocol::{ApiError, Code, clipped};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tower::util::BoxCloneService;
use tower::{BoxError, ServiceBuilder, ServiceExt};

use super::kubeconfig;
use super::path::path_segment;
use super::pem::certificates;
use super::tunnel::Tunnel;
use crate::error::bad_input;
use crate::options::Target;

/// A client of the API for one namespace. It uses kube's layers, which support every kind of
/// credential in a kubeconfig.
pub(crate) struct ApiClient {
    service: BoxCloneService<Request<Body>, Response<Incoming>, BoxError>,
    namespace: String,
    _tunnel: Option<Tunnel>,
}

impl ApiClient {
    /// Connects to `--server`, or else to the operator in the kubeconfig's cluster.
    pub(crate) async fn connect(target: &Target) -> Result<Self> {
        let (config, tunnel) = match &target.server {
            Some(url) if url.scheme().is_none() => {
                return Err(bad_input(format!(
                    "the server {url} is not a URL such as http://127.0.0.1:7700"
                )));
            }
            Some(url) => {
                let mut config = Config::new(url.clone());
                config.auth_info.token = std::env::var("PAWL_TOKEN").ok().map(Into::into);
                config.root_cert = match std::env::var("PAWL_CA") {
                    Ok(pem) => Some(certificates(&pem).context("PAWL_CA is not PEM")?),
                    Err(_) => (url.scheme_str() == Some("http")).then(Vec::new),
                };
                (config, None)
            }
            None => Tunnel::open(kubeconfig::load(target).await?, target.namespace.as_deref())
                .await
                .map(|(config, tunnel)| (config, Some(tunnel)))?,
        };

        let namespace = path_segment(
            "namespace",
            target
                .namespace
                .as_ref()
                .unwrap_or(&config.default_namespace),
        )?
        .to_owned();
        let client = Client::builder(TokioExecutor::new()).build(config.rustls_https_connector()?);
        let layers = ServiceBuilder::new()
            .layer(config.base_uri_layer())
            .option_layer(config.auth_layer()?)
            .map_err(BoxError::from);
        Ok(Self {
            service: BoxCloneService::new(layers.service(client)),
            namespace,
            _tunnel: tunnel,
        })
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        read_json(self.send(Method::GET, path, Body::default(), None).await?).await
    }

    pub(crate) async fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
        idempotency_key: Option<&str>,
    ) -> Result<T> {
        read_json(
            self.send(
                Method::POST,
                path,
                serde_json::to_vec(body)?.into(),
                idempotency_key,
            )
            .await?,
        )
        .await
    }

    /// Sends a request, and turns an error status into an [`ApiError`]. A relative `path` is within
    /// the namespace.
    pub(crate) async fn send(
        &self,
        method: Method,
        path: &str,
        body: Body,
        idempotency_key: Option<&str>,
    ) -> Result<Response<Incoming>> {
        let uri = if path.starts_with('/') {
            path.to_owned()
        } else {
            format!("/v1/namespaces/{}/{path}", self.namespace)
        };
        let mut request = Request::builder().method(method).uri(uri);
        if let Some(key) = idempotency_key {
            request = request.header("Idempotency-Key", key);
        }
        let response = self
            .service
            .clone()
            .oneshot(
                request
                    .body(body)
                    .map_err(|why| bad_input(why.to_string()))?,
            )
            .await
            .map_err(unreachable)?;
        if response.status().is_success() {
            Ok(response)
        } else {
            Err(read_json::<ApiError>(response).await?.into())
        }
    }

    pub(crate) fn namespace(&self) -> &str {
        &self.namespace
    }
}

fn unreachable(error: impl Into<BoxError>) -> ApiError {
    let error = anyhow::Error::from_boxed(error.into());
    Code::Unavailable.with_message(format!(
        "cannot reach Pawl's API: {}; see that the operator or `pawl dev` is running, and that \
         --server or PAWL_SERVER names it",
        error.root_cause()
    ))
}

pub(crate) async fn read_json<T: DeserializeOwned>(response: Response<Incoming>) -> Result<T> {
    let status = response.status();
    let body = response
        .into_body()
        .collect()
        .await
        .map_err(unreachable)?
        .to_bytes();
    serde_json::from_slice(&body).with_context(|| {
        format!(
            "the server's answer is not Pawl's: {status} {}",
            clipped(&String::from_utf8_lossy(&body), 200)
        )
    })
}
