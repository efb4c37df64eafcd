//! The connections between replicas. Each dials every other, and sends its requests and packets down its own.

mod inbound;
mod outbound;
mod wire;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::Instant;

use self::outbound::Outgoing;
use self::wire::{Call, Tls};
use crate::engine::Engine;
use crate::replica::Packet;
use crate::store::{Error, Member};
use crate::types::ids::{ReplicaId, View};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;

/// Longer than a lease, so that a peer that has died is evicted before anyone gives way to it.
const SILENCE: Duration = Duration::from_secs(10);

pub(crate) struct Peers {
    tls: Tls,
    known: Mutex<HashMap<ReplicaId, Peer>>,
    last_request: AtomicU64,
}

struct Peer {
    /// Its connection lasts until a moment after this is dropped.
    outgoing: mpsc::Sender<Outgoing>,
    met_at: Instant,
    /// When it last answered on our connection, and when it last spoke on its own.
    answered_at: Option<Instant>,
    spoke_at: Option<Instant>,
    /// Whether it last said that it had its lease.
    has_lease: bool,
}

impl Peers {
    pub(crate) fn new(secret: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            tls: Tls::new(secret).map_err(Error::Listen)?,
            known: Mutex::default(),
            last_request: 0.into(),
        })
    }

    fn known(&self) -> MutexGuard<'_, HashMap<ReplicaId, Peer>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a connection to each of `members`, and to nobody else.
    pub(crate) fn follow(&self, engine: &Engine, members: &[Member]) {
        let mut known = self.known();
        known.retain(|id, _| members.iter().any(|member| member.id == *id));
        let reachable = |member: &Member| {
            Some((member.id, member.address?)).filter(|(id, _)| *id != engine.0.id)
        };
        for (id, address) in members.iter().filter_map(reachable) {
            known
                .entry(id)
                .or_insert_with(|| Peer::dial(engine, id, address));
        }
    }

    /// Whether `id` and this replica can each reach the other. With `is_lenient`, a new acquaintance is taken to.
    pub(crate) fn is_in_touch(&self, id: ReplicaId, is_lenient: bool) -> bool {
        self.known().get(&id).is_some_and(|peer| {
            let is_recent = |at: Option<Instant>| {
                at.or(is_lenient.then_some(peer.met_at))
                    .is_some_and(|at| at.elapsed() < SILENCE)
            };
            is_recent(peer.answered_at) && is_recent(peer.spoke_at)
        })
    }

    /// Whether any peer has just said that it has its lease.
    pub(crate) fn any_has_lease(&self) -> bool {
        let is_fresh = |at: Instant| at.elapsed() < 2 * outbound::PING;
        self.known()
            .values()
            .any(|peer| peer.has_lease && peer.answered_at.is_some_and(is_fresh))
    }

    /// Tells everyone that the database has news.
    pub(crate) fn poke(&self) {
        self.known()
            .values()
            .for_each(|peer| drop(peer.outgoing.try_send(Outgoing::Call(Call::Poke))));
    }

    /// A packet that does not fit is lost, and its notes are sent again.
    pub(crate) fn send(&self, to: ReplicaId, packet: Packet) {
        if let Some(peer) = self.known().get(&to) {
            let _ = peer.outgoing.try_send(Outgoing::Call(Call::Packet(packet)));
        }
    }

    pub(crate) async fn request(
        &self,
        to: ReplicaId,
        view: View,
        request: Request,
    ) -> RequestOutcome {
        /// Lets the peer know if the caller stops waiting, so that no task goes to a poll that has gone.
        struct Withdrawal(Option<mpsc::WeakSender<Outgoing>>, u64);
        impl Drop for Withdrawal {
            fn drop(&mut self) {
                if let Some(outgoing) = self.0.take().and_then(|outgoing| outgoing.upgrade()) {
                    let _ = outgoing.try_send(Outgoing::Call(Call::Withdraw(self.1)));
                }
            }
        }
        let Some(outgoing) = self.known().get(&to).map(|peer| peer.outgoing.clone()) else {
            return RequestOutcome::Moved;
        };
        let (number, (reply, fate)) = (
            self.last_request.fetch_add(1, Ordering::Relaxed),
            Reply::new(),
        );
        let mut withdrawal = Withdrawal(Some(outgoing.downgrade()), number);
        let _ = outgoing
            .send(Outgoing::Request(number, view, request, reply))
            .await;
        drop(outgoing);
        let fate = fate.await.unwrap_or(RequestOutcome::Moved);
        withdrawal.0 = None;
        fate
    }
}

impl Peer {
    fn dial(engine: &Engine, id: ReplicaId, address: SocketAddr) -> Self {
        let (outgoing, queued) = mpsc::channel(4096);
        engine.spawn(engine.clone().keep_calling(id, address, queued));
        Self {
            outgoing,
            met_at: Instant::now(),
            answered_at: None,
            spoke_at: None,
            has_lease: false,
        }
    }
}
