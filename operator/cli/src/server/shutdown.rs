//! Stops a replica without failing the requests that it is serving.

use std::time::Duration;

use pawl_api::Server;
use pawl_engine::Engine;

/// Longer than a worker's poll is held.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(6);

/// Hands the shards over, and goes on passing calls to their new owners: new ones for `endpoint_delay`, while the load balancer
/// learns of it, and then only those in progress.
pub(crate) async fn drain(engine: &Engine, server: Option<Server>, endpoint_delay: Duration) {
    if let Some(server) = server
        && engine.hand_over().await
    {
        tokio::time::sleep(endpoint_delay).await;
        let _ = tokio::time::timeout(DRAIN_TIMEOUT, server.drain()).await;
    }
}
