//! `pawl ui`: serves the web page on loopback, and passes its calls on with the user's own
//! credential.

use std::convert::Infallible;
use std::process::ExitCode;
use std::rc::Rc;

use anyhow::{Context, Result};
use axum::body::Body;
use axum::response::{IntoResponse, Response};
use http::header::{CONTENT_DISPOSITION, CONTENT_TYPE, HeaderValue, X_CONTENT_TYPE_OPTIONS};
use http::{Request, StatusCode};
use hyper::body::Incoming;
use hyper_util::rt::TokioIo;
use pawl_protocol::{ApiError, Code};
use tokio::sync::RwLock;

use crate::client::api::ApiClient;
use crate::options::Target;
use crate::server::listener::listen;
use crate::terminal::print::{note, print};

#[derive(clap::Args)]
pub(crate) struct UiArgs {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

struct Proxy {
    /// A random prefix of every path, which keeps other local users and other pages from acting as
    /// this user.
    secret: String,
    api: RwLock<ApiClient>,
    target: Target,
}

pub(crate) async fn run(UiArgs { port, no_open }: UiArgs, target: Target) -> Result<ExitCode> {
    let api = ApiClient::connect(&target).await?;
    let listener = listen(([127, 0, 0, 1], port).into())?;
    let secret = format!("/{}", uuid::Uuid::new_v4().simple());
    let url = format!(
        "http://{}{secret}/#/{}",
        listener.local_addr()?,
        api.namespace()
    );
    print(&url)?;
    note("whoever has this address acts as you, until Ctrl-C");
    if !no_open && console::user_attended_stderr() {
        let _ = open::that_detached(&url);
    }
    let proxy = Rc::new(Proxy {
        secret,
        api: RwLock::new(api),
        target,
    });
    let stop = pawl_worker::stop_on_signal()?;
    let serving = async {
        while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
            let proxy = proxy.clone();
            let (stream, _) = accepted.context("cannot accept a connection")?;
            let service = hyper::service::service_fn(move |request| proxy.clone().handle(request));
            tokio::task::spawn_local(
                hyper::server::conn::http1::Builder::new()
                    .serve_connection(TokioIo::new(stream), service),
            );
        }
        Ok(ExitCode::SUCCESS)
    };
    tokio::task::LocalSet::new().run_until(serving).await
}

impl Proxy {
    async fn handle(self: Rc<Self>, request: Request<Incoming>) -> Result<Response, Infallible> {
        let (parts, body) = request.into_parts();
        let Some(path) = parts
            .uri
            .path_and_query()
            .and_then(|path| path.as_str().strip_prefix(&self.secret))
        else {
            return Ok((
                StatusCode::FORBIDDEN,
                "Open the address that `pawl ui` has printed.",
            )
                .into_response());
        };
        if path.is_empty() {
            return Ok(axum::response::Redirect::to(&format!("{}/", self.secret)).into_response());
        }
        if !path.starts_with("/v1/") {
            return Ok(
                pawl_api::page_file(path).unwrap_or_else(|| StatusCode::NOT_FOUND.into_response())
            );
        }
        let key = parts
            .headers
            .get("idempotency-key")
            .and_then(|key| key.to_str().ok());
        let sent = self
            .api
            .read()
            .await
            .send(parts.method.clone(), path, Body::new(body), key)
            .await;
        let mut response = match sent {
            Ok(response) => {
                let (mut parts, body) = response.into_parts();
                parts.headers = [CONTENT_TYPE, CONTENT_DISPOSITION]
                    .into_iter()
                    .filter_map(|name| Some((name.clone(), parts.headers.remove(name)?)))
                    .collect();
                Response::from_parts(parts, Body::new(body))
            }
            Err(error) => {
                self.error_response(
                    error
                        .downcast()
                        .unwrap_or_else(|error| Code::Invalid.with_message(format!("{error:#}"))),
                )
                .await
            }
        };
        response
            .headers_mut()
            .insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        Ok(response)
    }

    async fn error_response(&self, error: ApiError) -> Response {
        // The tunnel may have ended with the operator's pod, so the next request gets a new one.
        if error.code == Code::Unavailable
            && let Ok(api) = ApiClient::connect(&self.target).await
        {
            *self.api.write().await = api;
        }
        pawl_api::error_response(&error)
    }
}
