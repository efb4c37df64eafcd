//! Results that reached this replica, and whose exchange ended before they were committed.
//!
//! A Temporal SDK gives up on a result after about 10 s, and any worker may exit while the database is away. The work
//! is done by then, so the replica goes on handing the result in, through any change of view, until an owner answers.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use pawl_protocol::{AttemptId, ExchangeReply, ExchangeRequest, WorkerId};
use tokio::time::timeout;
use tracing::warn;

use super::Engine;
use crate::types::ids::Name;
use crate::types::request::Request;

const MAX_RESULTS: usize = 10_000;
const MAX_BYTES: usize = 64 << 20;

/// A result counts only from the worker that has its lease, so another's result for the same attempt is kept apart.
type Key = (Name, WorkerId, AttemptId);

/// The account of what is held. The results themselves are with the tasks that hand them in.
#[derive(Default)]
pub(super) struct HeldResults {
    keys: HashSet<Key>,
    bytes: usize,
}

impl HeldResults {
    /// Counts a result of `bytes` in, unless it is over a limit.
    fn reserve(&mut self, key: &Key, bytes: usize) -> bool {
        let fits = self.keys.len() < MAX_RESULTS && self.bytes + bytes <= MAX_BYTES;
        let is_reserved = fits && self.keys.insert(key.clone());
        self.bytes += if is_reserved { bytes } else { 0 };
        is_reserved
    }

    fn release(&mut self, key: &Key, bytes: usize) {
        self.keys.remove(key);
        self.bytes -= bytes;
    }
}

/// An exchange in progress. If it is dropped before it is settled, the engine holds its results.
pub(super) struct OpenExchange<'a> {
    pub engine: &'a Engine,
    pub request: Request,
    pub is_settled: bool,
}

impl Drop for OpenExchange<'_> {
    fn drop(&mut self) {
        if let (false, Request::Exchange { queue, request, .. }) =
            (self.is_settled, &mut self.request)
        {
            for part in split_by_result(request) {
                self.engine.hold(queue, part);
            }
        }
    }
}

/// Takes the results out of `request`. Each gets a request of its own, with the logs and checkpoints of its attempt.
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

fn size(request: &ExchangeRequest) -> usize {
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

impl Engine {
    /// Hands in the one result of `request` in the background.
    fn hold(&self, queue: &Name, request: ExchangeRequest) {
        let attempt = request.results[0].attempt;
        let key = (queue.clone(), request.worker.clone(), attempt);
        let bytes = size(&request);
        let held = &self.0.held_results;
        if !held.send_if_modified(|held| held.reserve(&key, bytes)) {
            if !held.borrow().keys.contains(&key) {
                warn!(%attempt, "too many results are held already; this one is kept only by its worker");
            }
            return;
        }
        let engine = self.clone();
        let request = Request::Exchange {
            queue: queue.clone(),
            claim: None,
            request,
            is_held: true,
        };
        self.spawn(async move {
            if let Err(refusal) = engine.call_patiently::<ExchangeReply>(request).await {
                warn!(%attempt, %refusal, "failed to hand in a held result");
            }
            engine
                .0
                .held_results
                .send_modify(|held| held.release(&key, bytes));
        });
    }

    /// Waits for up to `limit` until no result is held, since those go with this process.
    pub(super) async fn flush_held_results(&self, limit: Duration) {
        let mut held = self.0.held_results.subscribe();
        tokio::select! {
            biased;
            _ = timeout(limit, held.wait_for(|held| held.keys.is_empty())) => {}
            () = self.stalled() => {}
        }
        let results = self.0.held_results.borrow().keys.len();
        if results > 0 {
            warn!(
                results,
                "stopping with held results that the database has not taken"
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use pawl_protocol::{Nonce, RunId};

    use pawl_protocol::WorkerKind;

    use super::*;
    use crate::TenantId;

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
        let (mut held, key) = (HeldResults::default(), key(0));
        assert_eq!(
            [held.reserve(&key, 10), held.reserve(&key, 10)],
            [true, false]
        );
        assert_eq!(held.bytes, 10);
    }

    #[test]
    fn held_results_are_bounded_in_count_and_in_bytes() {
        for (bytes, most) in [(1, MAX_RESULTS), (2 << 20, 32)] {
            let mut held = HeldResults::default();
            let keys: Vec<_> = (0..=most).map(key).collect();
            assert_eq!(
                keys.iter().filter(|key| held.reserve(key, bytes)).count(),
                most
            );
            held.release(&keys[0], bytes);
            assert!(held.reserve(&keys[most], bytes));
        }
    }
}
