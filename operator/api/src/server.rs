//! Accepting connections.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use hyper_util::server::conn::auto;
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use pawl_engine::Engine;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_util::task::AbortOnDropHandle;
use tracing::warn;

use crate::Gate;
use crate::identity::User;

const HANDSHAKE: Duration = Duration::from_secs(10);
/// Longer than clients keep an idle connection, so that they are the ones to close it.
const IDLE: Duration = Duration::from_secs(120);

/// The API, which is served until this is dropped.
pub struct Server {
    accepting: AbortOnDropHandle<()>,
    connections: Arc<GracefulShutdown>,
}

impl Server {
    /// Starts to serve.
    pub fn start(
        listener: TcpListener,
        tls: Option<rustls::ServerConfig>,
        engine: Engine,
        gate: Gate,
    ) -> Self {
        let (tls, router) = (
            tls.map(|config| TlsAcceptor::from(Arc::new(config))),
            crate::routes::router(engine, gate),
        );
        let connections = Arc::new(GracefulShutdown::new());
        Self {
            accepting: AbortOnDropHandle::new(tokio::spawn(accept(
                listener,
                tls,
                router,
                connections.clone(),
            ))),
            connections,
        }
    }

    /// Takes no more calls, and waits for those in progress.
    pub async fn drain(self) {
        self.accepting.abort();
        let _ = self.accepting.await;
        if let Some(connections) = Arc::into_inner(self.connections) {
            connections.shutdown().await;
        }
    }
}

/// Serves probes and metrics, which need no credential and so have a port of their own. The engine may come later.
pub async fn serve_health(listener: TcpListener, engine: Arc<OnceLock<Engine>>) {
    type Opened = State<Arc<OnceLock<Engine>>>;
    let ready = async |State(engine): Opened| {
        let why = engine.get().map_or(
            Some("it is waiting for the database".to_owned()),
            Engine::unreadiness,
        );
        why.map_or(Ok(()), |why| Err((StatusCode::SERVICE_UNAVAILABLE, why)))
    };
    let metrics = async |State(engine): Opened| match engine.get() {
        Some(engine) => Ok(metrics(engine).await),
        None => Err(StatusCode::SERVICE_UNAVAILABLE),
    };
    let router = Router::new()
        .route("/healthz", get(async || ()))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics));
    accept(listener, None, router.with_state(engine), Arc::default()).await;
}

pub(crate) async fn metrics(engine: &Engine) -> Response {
    (
        [(
            CONTENT_TYPE,
            "application/openmetrics-text; version=1.0.0; charset=utf-8",
        )],
        engine.metrics().await,
    )
        .into_response()
}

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
        let (router, tls, watcher) = (router.clone(), tls.clone(), connections.watcher());
        tokio::spawn(async move {
            let Some(tls) = tls else {
                return converse(stream, router, None, watcher).await;
            };
            if let Ok(Ok(stream)) = timeout(HANDSHAKE, tls.accept(stream)).await {
                let user = stream
                    .get_ref()
                    .1
                    .peer_certificates()
                    .and_then(|chain| User::of_certificate(chain.first()?));
                converse(stream, router, user, watcher).await;
            }
        });
    }
}

/// Serves one connection, whose peer has shown the certificate of `user`.
async fn converse(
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
        .header_read_timeout(IDLE);
    builder
        .http2()
        .timer(TokioTimer::new())
        .keep_alive_interval(IDLE / 4)
        .max_concurrent_streams(4096);
    // A peer that hangs up or sends nonsense is its own concern.
    let _ = watcher
        .watch(builder.serve_connection_with_upgrades(TokioIo::new(stream), service))
        .await;
}
