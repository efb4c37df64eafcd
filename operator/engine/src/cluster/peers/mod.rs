//! The connections between replicas. Each replica dials every other, and sends its requests and
//! packets on the connection that it has dialled.

mod endpoint;
mod inbound;
mod outbound;
mod table;
mod wire;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::mpsc;
use tokio::time::Instant;

use crate::cluster::channels::{HeartbeatTrigger, Observer};
use crate::cluster::lease::LeaseStatus;
use crate::cluster::peers::endpoint::Endpoint;
use crate::cluster::peers::inbound::PeerServer;
use crate::cluster::peers::outbound::PeerClient;
use crate::cluster::peers::table::{Outgoing, PeerTable};
use crate::cluster::peers::wire::{ClientFrame, Tls};
use crate::cluster::route::RouteTable;
use crate::cluster::tasks::TaskGroup;
use crate::replica::Packet;
use crate::store::connection::Store;
use crate::store::error::Error;
use crate::store::members::Member;
use crate::types::ids::{ReplicaId, View};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;

/// Sends requests and packets to other replicas, and knows which of them can be reached.
pub(crate) struct Peers {
    endpoint: Arc<Endpoint>,
    tasks: TaskGroup,
    next_request: AtomicU64,
}

impl Peers {
    pub(crate) fn new(
        id: ReplicaId,
        secret: &[u8],
        routes: RouteTable,
        heartbeat: HeartbeatTrigger,
        tasks: TaskGroup,
    ) -> Result<Self, Error> {
        let endpoint = Endpoint {
            id,
            tls: Tls::new(secret).map_err(Error::Listen)?,
            peers: PeerTable::default(),
            routes,
            heartbeat,
        };
        Ok(Self {
            endpoint: Arc::new(endpoint),
            tasks,
            next_request: AtomicU64::new(0),
        })
    }

    /// Creates the server for the connections that other replicas dial.
    pub(crate) fn server(&self, store: Store, lease: Observer<LeaseStatus>) -> PeerServer {
        PeerServer::new(self.endpoint.clone(), store, lease, self.tasks.clone())
    }

    /// Keeps a connection to each of `members`, and to no other replica.
    pub(crate) fn set_members(&self, members: &[Member]) {
        let endpoint = &self.endpoint;
        endpoint
            .peers
            .set_members(endpoint.id, members, |peer, address, queue| {
                let client = PeerClient::new(endpoint.clone(), peer, address);
                self.tasks.spawn(client.run(queue));
            });
    }

    /// Returns true if `id` and this replica can each reach the other. With `trust_new`, a peer
    /// that was added recently counts as connected before it has been heard from.
    pub(crate) fn is_connected(&self, id: ReplicaId, trust_new: bool) -> bool {
        self.endpoint
            .peers
            .is_connected(id, trust_new, Instant::now())
    }

    /// Returns true if some peer has just said that it has its lease.
    pub(crate) fn any_has_lease(&self) -> bool {
        self.endpoint.peers.any_has_lease(Instant::now())
    }

    /// Asks every peer to send its heartbeat now, because the view or the catalog has changed.
    pub(crate) fn request_heartbeats(&self) {
        self.endpoint
            .peers
            .try_broadcast(|| ClientFrame::HeartbeatNow);
    }

    /// Queues `packet` for a peer. If the queue is full the packet is lost, and the link sends its
    /// messages again.
    pub(crate) fn send(&self, to: ReplicaId, packet: Packet) {
        self.endpoint
            .peers
            .try_send(to, ClientFrame::Packet(packet));
    }

    /// Forwards `request` to a peer. If the future is dropped, the peer is told to cancel the
    /// request.
    pub(crate) async fn request(
        &self,
        to: ReplicaId,
        view: View,
        request: Request,
    ) -> RequestOutcome {
        let Some(queue) = self.endpoint.peers.queue_of(to) else {
            return RequestOutcome::Moved;
        };
        let number = self.next_request.fetch_add(1, Ordering::Relaxed);
        let (reply, outcome) = Reply::new();
        let mut cancel = CancelOnDrop {
            queue: Some(queue.downgrade()),
            number,
        };
        let _ = queue
            .send(Outgoing::Request(number, view, request, reply))
            .await;
        // A waiting caller must not keep the queue of a peer that has left open.
        drop(queue);
        let outcome = outcome.await.unwrap_or(RequestOutcome::Moved);
        cancel.queue = None;
        outcome
    }
}

/// Tells a peer that a request's caller has stopped waiting, so that no task is given to an
/// abandoned poll.
struct CancelOnDrop {
    /// `None` once the request has its outcome.
    queue: Option<mpsc::WeakSender<Outgoing>>,
    number: u64,
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        if let Some(queue) = self.queue.take().and_then(|queue| queue.upgrade()) {
            let _ = queue.try_send(Outgoing::Frame(ClientFrame::Cancel(self.number)));
        }
    }
}
