//! The transport that carries exchanges and files over HTTP.

use std::path::PathBuf;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_protocol::{
    ApiError, AttemptId, Code, ExchangeReply, ExchangeRequest, FilePointer, clipped,
};
use reqwest::{Body, Certificate, Client, ClientBuilder, RequestBuilder, Response, Url};

use crate::error::Error;
use crate::file_io::{read_file, unavailable, write_file};
use crate::settings::{required, variable};
use crate::transport::Transport;

/// This is longer than the server holds a poll, and shorter than a lease, so that a worker whose
/// replica hangs finds another in time. Repeating a request is safe.
const RESPONSE_TIMEOUT: Duration = Duration::from_secs(8);
/// A large request's timeout is extended to allow for a link this slow.
const MIN_BYTES_PER_SECOND: usize = 512 << 10;
const EXCHANGE_TIMEOUT: Duration = Duration::from_secs(60);
/// This is shorter than a lease, so that a worker whose server has vanished finds another in time.
const DEAD_PEER_TIMEOUT: Duration = Duration::from_secs(4);

/// An HTTP connection to one queue.
#[derive(Clone, Debug)]
pub struct Connection {
    client: Client,
    url: Url,
    exchange: Url,
    credential: Credential,
}

#[derive(Clone)]
enum Credential {
    None,
    Fixed(String),
    /// A token file, which is read for each request because the kubelet rotates it.
    File(PathBuf),
}

impl std::fmt::Debug for Credential {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Credential")
    }
}

/// Builds a client for `url` that trusts `roots`, or else the machine's root certificates.
pub(crate) fn client_for(url: &Url, roots: Option<Vec<Certificate>>) -> ClientBuilder {
    let builder = Client::builder()
        .http1_only()
        .no_proxy()
        .redirect(reqwest::redirect::Policy::none());
    // An image may have no root certificates, which must not break plain HTTP.
    match roots.or_else(|| (url.scheme() == "http").then(Vec::new)) {
        Some(roots) => builder.tls_certs_only(roots),
        None => builder,
    }
}

impl Connection {
    /// Creates a connection to `queue` in `namespace` on `server`. `ca` is the server's certificate
    /// authority, in PEM.
    pub fn new(
        server: &str,
        namespace: &str,
        queue: &str,
        ca: Option<&str>,
    ) -> Result<Self, Error> {
        let url = Url::parse(&format!(
            "{}/v1/namespaces/{namespace}/queues/{queue}/",
            server.trim_end_matches('/')
        ));
        let url = url
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(Error::Setting {
            name: "PAWL_SERVER",
            problem: "is not a URL such as http://127.0.0.1:7700".to_owned(),
        })?;
        let roots = ca.map(|pem| {
            Certificate::from_pem_bundle(pem.as_bytes())
                .ok()
                .filter(|roots| !roots.is_empty())
        });
        let roots = roots
            .map(|roots| {
                roots.ok_or(Error::Setting {
                    name: "PAWL_CA",
                    problem: "is not a certificate in PEM".to_owned(),
                })
            })
            .transpose()?;
        let builder = client_for(&url, roots).connect_timeout(DEAD_PEER_TIMEOUT);
        let client = builder
            .tcp_keepalive(DEAD_PEER_TIMEOUT / 2)
            .tcp_keepalive_interval(DEAD_PEER_TIMEOUT / 4)
            .build()
            .map_err(Error::Client)?;
        let mut exchange = url.clone();
        exchange.set_path(&format!("{}exchange", url.path()));
        Ok(Self {
            client,
            url,
            exchange,
            credential: Credential::None,
        })
    }

    /// Reads `PAWL_SERVER`, `PAWL_QUEUE`, `PAWL_NAMESPACE` (`default`), `PAWL_CA`, and
    /// `PAWL_TOKEN_FILE` or `PAWL_TOKEN`.
    pub fn from_env() -> Result<Self, Error> {
        let namespace = variable("PAWL_NAMESPACE").unwrap_or_else(|| "default".to_owned());
        let connection = Self::new(
            &required("PAWL_SERVER")?,
            &namespace,
            &required("PAWL_QUEUE")?,
            variable("PAWL_CA").as_deref(),
        )?;
        let file = variable("PAWL_TOKEN_FILE").map(|path| Credential::File(path.into()));
        Ok(Self {
            credential: file
                .or_else(|| variable("PAWL_TOKEN").map(Credential::Fixed))
                .unwrap_or(Credential::None),
            ..connection
        })
    }

    fn file_url(&self, attempt: AttemptId, name: &str) -> String {
        format!(
            "{}attempts/{attempt}/files/{}",
            self.url,
            FilePointer::escape(name)
        )
    }

    /// Sends `request` with the credential, and turns an error status into an [`ApiError`].
    async fn send(&self, request: RequestBuilder) -> Result<Response, ApiError> {
        let request = match &self.credential {
            Credential::None => request,
            Credential::Fixed(token) => request.bearer_auth(token),
            Credential::File(path) => {
                request.bearer_auth(std::fs::read_to_string(path).map_err(unavailable)?.trim())
            }
        };
        let response = request.send().await.map_err(unavailable)?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let body = response.bytes().await.map_err(unavailable)?;
        Err(serde_json::from_slice(&body).unwrap_or_else(|_| {
            Code::Unavailable.with_message(format!(
                "{status}: {}",
                clipped(&String::from_utf8_lossy(&body), 200)
            ))
        }))
    }
}

impl Transport for Connection {
    fn exchange(
        &self,
        request: ExchangeRequest,
    ) -> BoxFuture<'static, Result<ExchangeReply, ApiError>> {
        let this = self.clone();
        async move {
            let body = serde_json::to_vec(&request).map_err(unavailable)?;
            let time_limit =
                RESPONSE_TIMEOUT + Duration::from_secs((body.len() / MIN_BYTES_PER_SECOND) as u64);
            let post = this
                .client
                .post(this.exchange.clone())
                .timeout(EXCHANGE_TIMEOUT);
            let sent = this.send(post.header("content-type", "application/json").body(body));
            tokio::time::timeout(time_limit, sent)
                .await
                .map_err(unavailable)??
                .json()
                .await
                .map_err(unavailable)
        }
        .boxed()
    }

    fn download(
        &self,
        attempt: AttemptId,
        path: String,
        to: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>> {
        let this = self.clone();
        async move {
            write_file(
                &to,
                this.send(this.client.get(this.file_url(attempt, &path)))
                    .await?
                    .bytes_stream(),
            )
            .await
        }
        .boxed()
    }

    fn upload(
        &self,
        attempt: AttemptId,
        name: String,
        from: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>> {
        let this = self.clone();
        async move {
            let body = Body::wrap_stream(read_file(&from).await?);
            this.send(this.client.put(this.file_url(attempt, &name)).body(body))
                .await
                .map(drop)
        }
        .boxed()
    }
}
