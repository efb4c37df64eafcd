//! The connection that this replica dials to one peer.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc::{self, error::TryRecvError};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep, timeout};
use tracing::warn;

use crate::cluster::peers::endpoint::Endpoint;
use crate::cluster::peers::table::{Outgoing, PING_INTERVAL};
use crate::cluster::peers::wire::{ClientFrame, Reader, ServerFrame, Writer};
use crate::cluster::route::Route;
use crate::types::ids::ReplicaId;
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::retry_loop::RetryLoop;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(2);
const RECONNECT_INTERVAL: Duration = Duration::from_millis(100);
/// A connection on which nothing arrives for this long is closed and dialled again.
const READ_TIMEOUT: Duration = Duration::from_secs(6);
/// A connection stays open for this long after its peer has left, because the peer may still be
/// answering.
const CLOSE_DELAY: Duration = Duration::from_millis(500);

/// The unanswered requests on one connection. When the connection ends, their outcome is in doubt.
#[derive(Default)]
struct PendingRequests(Mutex<HashMap<u64, Reply>>);

impl PendingRequests {
    fn lock(&self) -> MutexGuard<'_, HashMap<u64, Reply>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for PendingRequests {
    fn drop(&mut self) {
        for (_, reply) in self.lock().drain() {
            reply.send(RequestOutcome::InDoubt);
        }
    }
}

/// Keeps a connection to one peer.
pub(super) struct PeerClient {
    endpoint: Arc<Endpoint>,
    peer: ReplicaId,
    address: SocketAddr,
}

impl PeerClient {
    pub(super) fn new(endpoint: Arc<Endpoint>, peer: ReplicaId, address: SocketAddr) -> Self {
        Self {
            endpoint,
            peer,
            address,
        }
    }

    /// Sends the contents of `queue` to the peer, and reconnects as often as needed until `queue`
    /// closes.
    pub(super) async fn run(self, mut queue: mpsc::Receiver<Outgoing>) {
        let address = self.address;
        let mut retry = RetryLoop::new(RECONNECT_INTERVAL);
        loop {
            let connected = timeout(CONNECT_TIMEOUT, self.endpoint.tls.connect(address)).await;
            let pause = match connected.map_err(io::Error::from).flatten() {
                Ok((reader, writer)) => {
                    retry.succeeded();
                    let pending = PendingRequests::default();
                    tokio::select! {
                        _ = self.write_frames(writer, &mut queue, &pending) => {}
                        _ = self.read_frames(reader, &pending) => {}
                        () = self.peer_left() => {}
                    }
                    sleep(RECONNECT_INTERVAL)
                }
                Err(error) => {
                    retry.failed(|| warn!(%address, %error, "cannot reach another replica"))
                }
            };
            pause.await;
            // The queued requests were never sent. Dropping them tells their callers that it is
            // safe to try again.
            let end = std::iter::repeat_with(|| queue.try_recv()).find_map(Result::err);
            if end == Some(TryRecvError::Disconnected) {
                return;
            }
        }
    }

    async fn write_frames(
        &self,
        mut writer: Writer,
        queue: &mut mpsc::Receiver<Outgoing>,
        pending: &PendingRequests,
    ) -> io::Result<()> {
        let hello = ClientFrame::Hello {
            from: self.endpoint.id,
            to: self.peer,
        };
        writer.write(hello, false).await?;
        let mut pings = interval(PING_INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let frame = tokio::select! {
                biased;
                _ = pings.tick() => ClientFrame::Ping,
                Some(outgoing) = queue.recv() => match outgoing {
                    Outgoing::Frame(frame) => frame,
                    Outgoing::Request(number, view, request, reply) => {
                        pending.lock().insert(number, reply);
                        ClientFrame::Request(number, view, request)
                    }
                },
            };
            if let ClientFrame::Cancel(number) = &frame {
                pending.lock().remove(number);
            }
            writer.write(frame, queue.is_empty()).await?;
        }
    }

    async fn read_frames(&self, mut reader: Reader, pending: &PendingRequests) -> io::Result<()> {
        loop {
            match timeout(READ_TIMEOUT, reader.next()).await?? {
                ServerFrame::RequestOutcome(number, outcome) => {
                    if let Some(reply) = pending.lock().remove(&number) {
                        reply.send(outcome);
                    }
                }
                ServerFrame::Pong { has_lease } => {
                    // This replica may have been waiting to reach the peer before it offers to own
                    // shards.
                    if self
                        .endpoint
                        .peers
                        .record_pong(self.peer, has_lease, Instant::now())
                    {
                        self.endpoint.heartbeat.fire();
                    }
                }
            }
        }
    }

    /// Waits until the peer is no longer a member. A paused peer accepts no bytes, so without this
    /// a blocked write would keep callers from moving on to the next view.
    async fn peer_left(&self) {
        let has_left = |route: &Route| {
            route
                .members
                .replicas
                .iter()
                .all(|member| member.id != self.peer)
                && !self.endpoint.peers.contains(self.peer)
        };
        self.endpoint.routes.wait_for(has_left).await;
        sleep(CLOSE_DELAY).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_that_is_unanswered_when_its_connection_ends_is_in_doubt() {
        let pending = PendingRequests::default();
        let (reply, mut outcome) = Reply::new();
        pending.lock().insert(1, reply);

        drop(pending);

        assert!(matches!(outcome.try_recv(), Ok(RequestOutcome::InDoubt)));
    }
}
