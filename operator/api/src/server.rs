//! Accepting connections.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use axum::routing::get;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use pawl_engine::Engine;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tracing::warn;

use crate::Gate;
use crate::identity::User;

const HANDSHAKE: Duration = Duration::from_secs(10);
/// Longer than clients keep an idle connection, so that they are the ones to close it.
const IDLE: Duration = Duration::from_secs(120);

/// Serves the API until the future is dropped.
pub async fn serve(listener: TcpListener, tls: Option<rustls::ServerConfig>, engine: Engine, gate: Gate) {
    accept(listener, tls.map(|config| TlsAcceptor::from(Arc::new(config))), crate::routes::router(engine, gate)).await;
}

/// Serves the kubelet's probes, which need no credential and so have a port of their own.
pub async fn serve_health(listener: TcpListener, is_ready: impl Fn() -> bool + Clone + Send + Sync + 'static) {
    let ready = move || std::future::ready(if is_ready() { StatusCode::OK } else { StatusCode::SERVICE_UNAVAILABLE });
    accept(listener, None, Router::new().route("/healthz", get(async || ())).route("/readyz", get(ready))).await;
}

async fn accept(listener: TcpListener, tls: Option<TlsAcceptor>, router: Router) {
    loop {
        let stream = match listener.accept().await {
            Ok((stream, _)) => stream,
            Err(error) => {
                warn!(%error, "failed to accept a connection");
                sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let _ = stream.set_nodelay(true);
        let (router, tls) = (router.clone(), tls.clone());
        tokio::spawn(async move {
            let Some(tls) = tls else { return converse(stream, router, None).await };
            if let Ok(Ok(stream)) = timeout(HANDSHAKE, tls.accept(stream)).await {
                let user =
                    stream.get_ref().1.peer_certificates().and_then(|chain| User::of_certificate(chain.first()?));
                converse(stream, router, user).await;
            }
        });
    }
}

/// Serves one connection, whose peer has shown the certificate of `user`.
async fn converse(stream: impl AsyncRead + AsyncWrite + Unpin, router: Router, user: Option<Arc<User>>) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(|mut request| {
        if let Some(user) = &user {
            request.extensions_mut().insert(user.clone());
        }
        routes.call(request)
    });
    // A peer that hangs up or sends nonsense is its own concern.
    let _ = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE)
        .serve_connection(TokioIo::new(stream), service)
        .await;
}
