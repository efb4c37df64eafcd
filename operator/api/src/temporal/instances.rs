//! Tracks the running instances of SDK workers, so that a shutdown can end their polls.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use pawl_protocol::limits;
use tokio_util::sync::CancellationToken;

/// How long a worker's instance is remembered after its last call.
const INSTANCE_TTL: Duration = Duration::from_secs(120);

/// Holds a token for each worker instance. Cancelling the token ends the instance's polls.
#[derive(Default)]
pub(super) struct WorkerInstances(Mutex<HashMap<String, (CancellationToken, Instant)>>);

impl WorkerInstances {
    pub(super) fn shutdown_token(&self, key: &str) -> CancellationToken {
        let mut instances = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if key.is_empty() || key.len() > limits::NAME {
            return CancellationToken::new();
        }
        if instances.len() == instances.capacity() && !instances.contains_key(key) {
            instances.retain(|_, (_, seen)| seen.elapsed() < INSTANCE_TTL);
        }
        let (shutdown, seen) = instances
            .entry(key.to_owned())
            .or_insert_with(|| (CancellationToken::new(), Instant::now()));
        *seen = Instant::now();
        shutdown.clone()
    }
}
