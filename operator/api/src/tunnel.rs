//! The way in for a caller who can reach nothing but the Kubernetes API server.
//!
//! That server's proxy passes no credential on, and does not check whom it reaches. But it does pass an upgraded
//! connection through, so the caller's TLS runs inside one, from end to end. This port leads to the API's port and
//! nowhere else, so the right to use it grants nothing.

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

/// What a caller asks to upgrade to.
pub const TUNNEL_PROTOCOL: &str = "pawl-tunnel";

/// Joins each upgraded connection to the API at `api`, which is served once there is an engine.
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
