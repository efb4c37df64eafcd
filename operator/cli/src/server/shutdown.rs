//! Stops a replica without failing the requests that it is serving.

use std::time::Duration;

use pawl_api::Server;
use pawl_engine::Engine;

/// This is longer than the server holds a worker's poll.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(6);

/// Hands the shards over, and forwards requests to their new owners. New requests are accepted for
/// `endpoint_delay`, while the load balancer catches up. Then the requests in progress finish.
pub(crate) async fn drain(engine: &Engine, server: Option<Server>, endpoint_delay: Duration) {
    if let Some(server) = server
        && engine.lifecycle().hand_over().await
    {
        tokio::time::sleep(endpoint_delay).await;
        let _ = tokio::time::timeout(DRAIN_TIMEOUT, server.drain()).await;
    }
}
