//! Accepts connections, and serves HTTP/1 or HTTP/2 on each.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tracing::warn;

use crate::auth::identity::User;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);

/// This is longer than clients keep an idle connection, so that the client closes it first.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);

pub(crate) async fn accept(
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
    router: Router,
    connections: Arc<GracefulShutdown>,
) {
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
        let router = router.clone();
        let tls = tls.clone();
        let watcher = connections.watcher();
        tokio::spawn(async move {
            let Some(tls) = tls else {
                return serve_connection(stream, router, None, watcher).await;
            };
            if let Ok(Ok(stream)) = timeout(HANDSHAKE_TIMEOUT, tls.accept(stream)).await {
                let user = stream
                    .get_ref()
                    .1
                    .peer_certificates()
                    .and_then(|chain| User::of_certificate(chain.first()?));
                serve_connection(stream, router, user, watcher).await;
            }
        });
    }
}

/// Serves one connection. `user` comes from the peer's client certificate, if it sent one.
async fn serve_connection(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    router: Router,
    user: Option<Arc<User>>,
    watcher: Watcher,
) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request| {
        if let Some(user) = &user {
            request.extensions_mut().insert(user.clone());
        }
        routes.call(request)
    });
    let mut builder = auto::Builder::new(TokioExecutor::new());
    builder
        .http1()
        .timer(TokioTimer::new())
        .header_read_timeout(IDLE_TIMEOUT);
    builder
        .http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(IDLE_TIMEOUT / 4)
        .max_concurrent_streams(4096);
    // A peer that disconnects or sends malformed HTTP is not an error of the server.
    let _ = watcher
        .watch(builder.serve_connection_with_upgrades(TokioIo::new(stream), service))
        .await;
}
