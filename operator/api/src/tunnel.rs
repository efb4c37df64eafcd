//! A tunnel for callers who can reach only the Kubernetes API server.
//!
//! The API server's proxy drops credentials, and does not verify the server behind it. The proxy
//! does pass upgraded connections through, so the caller runs end-to-end TLS inside one. The tunnel
//! leads only to the API's port, so the right to use the tunnel grants nothing else.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CONNECTION, UPGRADE};
use axum::routing::get;
use hyper_util::rt::TokioIo;
use pawl_engine::Engine;
use tokio::net::{TcpListener, TcpStream};

use crate::listener::accept;

/// The value of the `Upgrade` header that opens a tunnel.
pub const TUNNEL_PROTOCOL: &str = "pawl-tunnel";

/// Forwards each upgraded connection to the address `api`, once `engine` has been set.
pub async fn serve_tunnel(listener: TcpListener, api: SocketAddr, engine: Arc<OnceLock<Engine>>) {
    let join = move |request: Request| async move {
        if request
            .headers()
            .get(UPGRADE)
            .is_none_or(|protocol| protocol != TUNNEL_PROTOCOL)
        {
            return Err((
                StatusCode::UPGRADE_REQUIRED,
                "this port is for the `pawl` command",
            ));
        }
        engine.get().ok_or((
            StatusCode::SERVICE_UNAVAILABLE,
            "it is waiting for the database",
        ))?;
        let mut upstream = TcpStream::connect(api)
            .await
            .map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, "it is stopping"))?;
        tokio::spawn(async move {
            upstream.set_nodelay(true)?;
            let caller = hyper::upgrade::on(request)
                .await
                .map_err(std::io::Error::other)?;
            tokio::io::copy_bidirectional(&mut TokioIo::new(caller), &mut upstream).await
        });
        Ok((
            StatusCode::SWITCHING_PROTOCOLS,
            [(CONNECTION, "Upgrade"), (UPGRADE, TUNNEL_PROTOCOL)],
        ))
    };
    accept(
        listener,
        None,
        Router::new().route("/", get(join)),
        Arc::default(),
    )
    .await;
}
