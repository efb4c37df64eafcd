//! The exchange over HTTP.

use std::path::PathBuf;
use std::time::Duration;

use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_protocol::{Code, ExchangeReply, ExchangeRequest, Refusal, clipped};
use reqwest::{Certificate, Client, ClientBuilder, Url};

use crate::{Error, Transport};

/// Longer than the server holds a poll, or waits for its database.
const EXCHANGE_TIMEOUT: Duration = Duration::from_secs(30);
/// Shorter than a lease, so that a worker whose server has vanished finds the next one in time.
const DEAD_PEER: Duration = Duration::from_secs(4);

/// The way to one queue.
#[derive(Clone, Debug)]
pub struct Connection {
    client: Client,
    url: Url,
    credential: Credential,
}

#[derive(Clone)]
enum Credential {
    None,
    Fixed(String),
    /// Read for each request, as the kubelet replaces it.
    File(PathBuf),
}

impl std::fmt::Debug for Credential {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Credential")
    }
}

pub(crate) fn variable(name: &'static str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn required(name: &'static str) -> Result<String, Error> {
    variable(name).ok_or(Error::Setting { name, problem: "is not set".to_owned() })
}

/// A client for `url` that trusts `roots`, or with none the machine's own.
pub(crate) fn client_for(url: &Url, roots: Option<Vec<Certificate>>) -> ClientBuilder {
    let builder = Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    // An image may have no roots at all, which plain HTTP must not stumble on.
    match roots.or_else(|| (url.scheme() == "http").then(Vec::new)) {
        Some(roots) => builder.tls_certs_only(roots),
        None => builder,
    }
}

impl Connection {
    /// The way to `queue` in `namespace` on `server`, which has the authority `ca` in PEM if that is given.
    pub fn new(server: &str, namespace: &str, queue: &str, ca: Option<&str>) -> Result<Self, Error> {
        let url =
            Url::parse(&format!("{}/v1/namespaces/{namespace}/queues/{queue}/exchange", server.trim_end_matches('/')));
        let url = url.ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let url = url.ok_or(Error::Setting {
            name: "PAWL_SERVER",
            problem: "is not a URL such as http://127.0.0.1:7700".to_owned(),
        })?;
        let roots = ca.map(|pem| Certificate::from_pem_bundle(pem.as_bytes()).ok().filter(|roots| !roots.is_empty()));
        let roots = roots
            .map(|roots| {
                roots.ok_or(Error::Setting { name: "PAWL_CA", problem: "is not a certificate in PEM".to_owned() })
            })
            .transpose()?;
        let builder = client_for(&url, roots).timeout(EXCHANGE_TIMEOUT).connect_timeout(DEAD_PEER);
        let client = builder
            .tcp_keepalive(DEAD_PEER / 2)
            .tcp_keepalive_interval(DEAD_PEER / 4)
            .build()
            .map_err(Error::Client)?;
        Ok(Self { client, url, credential: Credential::None })
    }

    /// Reads `PAWL_SERVER`, `PAWL_QUEUE`, `PAWL_NAMESPACE` (`default`), `PAWL_CA`, and `PAWL_TOKEN_FILE` or `PAWL_TOKEN`.
    pub fn from_env() -> Result<Self, Error> {
        let namespace = variable("PAWL_NAMESPACE").unwrap_or_else(|| "default".to_owned());
        let connection =
            Self::new(&required("PAWL_SERVER")?, &namespace, &required("PAWL_QUEUE")?, variable("PAWL_CA").as_deref())?;
        let file = variable("PAWL_TOKEN_FILE").map(|path| Credential::File(path.into()));
        Ok(Self {
            credential: file.or_else(|| variable("PAWL_TOKEN").map(Credential::Fixed)).unwrap_or(Credential::None),
            ..connection
        })
    }

    async fn send(self, request: ExchangeRequest) -> Result<Result<ExchangeReply, Refusal>, anyhow::Error> {
        let post = self.client.post(self.url).json(&request);
        let post = match self.credential {
            Credential::None => post,
            Credential::Fixed(token) => post.bearer_auth(token),
            Credential::File(path) => post.bearer_auth(std::fs::read_to_string(path)?.trim()),
        };
        let response = post.send().await?;
        let (status, body) = (response.status(), response.bytes().await?);
        if status.is_success() {
            return Ok(Ok(serde_json::from_slice(&body)?));
        }
        serde_json::from_slice(&body)
            .map(Err)
            .map_err(|_| anyhow::anyhow!("{status}: {}", clipped(&String::from_utf8_lossy(&body), 200)))
    }
}

impl Transport for Connection {
    fn exchange(&self, request: ExchangeRequest) -> BoxFuture<'static, Result<ExchangeReply, Refusal>> {
        self.clone()
            .send(request)
            .map(|sent| sent.unwrap_or_else(|error| Err(Code::Unavailable.because(format!("{error:#}")))))
            .boxed()
    }
}
