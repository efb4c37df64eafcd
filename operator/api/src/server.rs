//! Starts and drains the server of the API.

use std::sync::Arc;

use hyper_util::server::graceful::GracefulShutdown;
use pawl_engine::Engine;
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_util::task::AbortOnDropHandle;

use crate::auth::authorizer::Authorizer;
use crate::listener::accept;
use crate::routes;

/// The API's server, which accepts connections until it is dropped.
pub struct Server {
    accepting: AbortOnDropHandle<()>,
    connections: Arc<GracefulShutdown>,
}

impl Server {
    /// Starts serving on `listener`.
    pub fn start(
        listener: TcpListener,
        tls: Option<rustls::ServerConfig>,
        engine: Engine,
        authorizer: Authorizer,
    ) -> Self {
        let tls = tls.map(|config| TlsAcceptor::from(Arc::new(config)));
        let router = routes::router(engine, authorizer);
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

    /// Stops accepting requests, and waits for those in progress.
    pub async fn drain(self) {
        self.accepting.abort();
        let _ = self.accepting.await;
        if let Some(connections) = Arc::into_inner(self.connections) {
            connections.shutdown().await;
        }
    }
}
