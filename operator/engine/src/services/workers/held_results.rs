//! Results that reached this replica in an exchange that ended before they were committed.
//!
//! A Temporal SDK gives up on a result after about 10 s, and any worker may exit while the database
//! is down. The work is done by then, so the replica keeps submitting the result, through any
//! change of view, until an owner answers.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{AttemptId, ExchangeReply, ExchangeRequest, WorkerId};
use tokio::sync::watch;
use tokio::time::timeout;
use tracing::warn;

use crate::cluster::router::Router;
use crate::cluster::tasks::TaskGroup;
use crate::types::ids::Name;
use crate::types::request::Request;

const MAX_RESULTS: usize = 10_000;
const MAX_BYTES: usize = 64 << 20;

/// The key includes the worker, so that a stale worker's result cannot displace that of the worker
/// with the lease.
type Key = (Name, WorkerId, AttemptId);

/// The sizes of the held results. Each result itself is owned by the task that submits it.
#[derive(Default)]
struct Reservations {
    sizes: HashMap<Key, usize>,
    total_bytes: usize,
}

impl Reservations {
    /// Returns false if the result is held already, or would exceed a limit.
    fn reserve(&mut self, key: &Key, bytes: usize) -> bool {
        let fits = self.sizes.len() < MAX_RESULTS && self.total_bytes + bytes <= MAX_BYTES;
        if !fits || self.sizes.contains_key(key) {
            return false;
        }
        self.sizes.insert(key.clone(), bytes);
        self.total_bytes += bytes;
        true
    }

    fn release(&mut self, key: &Key) {
        self.total_bytes -= self.sizes.remove(key).unwrap_or(0);
    }

    #[cfg(test)]
    fn check_invariants(&self) {
        assert_eq!(self.total_bytes, self.sizes.values().sum::<usize>());
        assert!(self.sizes.len() <= MAX_RESULTS);
        assert!(self.total_bytes <= MAX_BYTES);
    }
}

/// Submits results in the background, on behalf of workers that have stopped waiting.
pub(super) struct HeldResults {
    router: Arc<Router>,
    tasks: TaskGroup,
    reservations: watch::Sender<Reservations>,
}

impl HeldResults {
    pub(super) fn new(router: Arc<Router>, tasks: TaskGroup) -> Self {
        Self {
            router,
            tasks,
            reservations: watch::Sender::default(),
        }
    }

    /// Submits the only result in `request` until an owner answers.
    fn hold(&self, queue: &Name, request: ExchangeRequest) {
        let attempt = request.results[0].attempt;
        let key = (queue.clone(), request.worker.clone(), attempt);
        let bytes = estimate_bytes(&request);
        let reservations = self.reservations.clone();
        if !reservations.send_if_modified(|held| held.reserve(&key, bytes)) {
            if !reservations.borrow().sizes.contains_key(&key) {
                warn!(%attempt, "too many results are held already; this one is kept only by its worker");
            }
            return;
        }
        let router = self.router.clone();
        let request = Request::Exchange {
            queue: queue.clone(),
            claim: None,
            request,
            is_held: true,
        };
        self.tasks.spawn(async move {
            if let Err(error) = router.call_without_timeout::<ExchangeReply>(request).await {
                warn!(%attempt, %error, "failed to submit a held result");
            }
            reservations.send_modify(|held| held.release(&key));
        });
    }

    /// Waits until no result is held, because held results are lost when the process exits. It
    /// gives up after `limit`, or when `stalled` completes.
    pub(super) async fn flush(&self, limit: Duration, stalled: impl Future<Output = ()>) {
        let mut reservations = self.reservations.subscribe();
        tokio::select! {
            biased;
            _ = timeout(limit, reservations.wait_for(|held| held.sizes.is_empty())) => {}
            () = stalled => {}
        }
        let results = self.reservations.borrow().sizes.len();
        if results > 0 {
            warn!(
                results,
                "stopping with held results that the database has not taken"
            );
        }
    }
}

/// An exchange in progress. If it is dropped before an owner has answered, its results are held.
pub(super) struct OpenExchange<'a> {
    pub held_results: &'a HeldResults,
    pub request: Request,
    pub is_answered: bool,
}

impl Drop for OpenExchange<'_> {
    fn drop(&mut self) {
        if !self.is_answered
            && let Request::Exchange { queue, request, .. } = &mut self.request
        {
            for part in split_by_result(request) {
                self.held_results.hold(queue, part);
            }
        }
    }
}

/// Takes the results out of `request`. Each gets a request of its own, with the logs and
/// checkpoints of its attempt.
fn split_by_result(request: &mut ExchangeRequest) -> impl Iterator<Item = ExchangeRequest> + use<> {
    let blank = ExchangeRequest {
        token: request.token,
        hurry: true,
        ..ExchangeRequest::new(request.worker.clone())
    };
    let mut parts = HashMap::new();
    for report in request.results.drain(..) {
        parts
            .entry(report.attempt)
            .or_insert_with(|| ExchangeRequest {
                results: vec![report],
                ..blank.clone()
            });
    }
    for chunk in request.logs.drain(..) {
        parts
            .entry(chunk.attempt)
            .and_modify(|part| part.logs.push(chunk));
    }
    for checkpoint in request.checkpoints.drain(..) {
        parts
            .entry(checkpoint.attempt)
            .and_modify(|part| part.checkpoints.push(checkpoint));
    }
    parts.into_values()
}

fn estimate_bytes(request: &ExchangeRequest) -> usize {
    let results = request.results.iter().map(|report| report.size());
    let logs = request
        .logs
        .iter()
        .map(|chunk| size_of_val(chunk) + chunk.text.len());
    let checkpoints = request
        .checkpoints
        .iter()
        .map(|checkpoint| size_of_val(checkpoint) + checkpoint.data.size());
    results.chain(logs).chain(checkpoints).sum()
}

#[cfg(test)]
mod tests {
    use pawl_protocol::{Nonce, RunId, WorkerKind};

    use super::*;
    use crate::types::ids::TenantId;

    fn key(number: usize) -> Key {
        let attempt = AttemptId {
            run: RunId(uuid::Uuid::nil()),
            nonce: Nonce(number as u64),
        };
        (
            TenantId(1).name("q"),
            WorkerId::generate("host", WorkerKind::TemporalSdk),
            attempt,
        )
    }

    #[test]
    fn a_result_that_is_sent_again_is_held_once() {
        let mut held = Reservations::default();
        let key = key(0);
        assert!(held.reserve(&key, 10));
        assert!(!held.reserve(&key, 10));
        assert_eq!(held.total_bytes, 10);
        held.check_invariants();
    }

    #[test]
    fn held_results_are_bounded_in_count_and_in_bytes() {
        for (bytes, limit) in [(1, MAX_RESULTS), (2 << 20, 32)] {
            let mut held = Reservations::default();
            let keys: Vec<_> = (0..=limit).map(key).collect();
            let reserved = keys.iter().filter(|key| held.reserve(key, bytes)).count();
            assert_eq!(reserved, limit);
            held.check_invariants();

            held.release(&keys[0]);
            assert!(held.reserve(&keys[limit], bytes));
            held.check_invariants();
        }
    }
}
