//! One replica's connection to another.

use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::mpsc::{self, error::TryRecvError};
use tokio::time::{Instant, interval, sleep, timeout};

use super::wire::{Call, Reader, Response, Writer};
use crate::engine::Engine;
use crate::types::ids::{ReplicaId, View};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;

pub(super) const PING: Duration = Duration::from_secs(1);
const CONNECT: Duration = Duration::from_secs(2);
const REDIAL: Duration = Duration::from_millis(100);
/// A connection that brings nothing for this long is made anew.
const DEAD: Duration = Duration::from_secs(6);
/// A replica that has left the roster may still be answering.
const LINGER: Duration = Duration::from_millis(500);

pub(super) enum Outgoing {
    Call(Call),
    Request(u64, View, Request, Reply),
}

/// The requests that have been sent on one connection. When that ends, they are in doubt.
#[derive(Default)]
struct Pending(Mutex<HashMap<u64, Reply>>);

impl Pending {
    fn replies(&self) -> MutexGuard<'_, HashMap<u64, Reply>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.replies()
            .drain()
            .for_each(|(_, reply)| reply.send(RequestOutcome::InDoubt));
    }
}

impl Engine {
    pub(super) async fn keep_calling(
        self,
        id: ReplicaId,
        address: SocketAddr,
        mut queued: mpsc::Receiver<Outgoing>,
    ) {
        let mut has_warned = false;
        loop {
            let connected = timeout(CONNECT, self.0.peers.tls.connect(address))
                .await
                .map_err(io::Error::from);
            match connected.flatten() {
                Ok((reader, writer)) => {
                    has_warned = false;
                    let pending = Pending::default();
                    let hello = Call::Hello {
                        from: self.0.id,
                        to: id,
                    };
                    tokio::select! {
                        _ = speak(writer, hello, &mut queued, &pending) => {}
                        _ = self.listen(reader, id, &pending) => {}
                        () = until_dropped(&self, id) => {}
                    }
                }
                Err(error) if !std::mem::replace(&mut has_warned, true) => {
                    tracing::warn!(%address, %error, "cannot reach another replica");
                }
                Err(_) => {}
            }
            sleep(REDIAL).await;
            // What was never sent is free to go elsewhere.
            if std::iter::repeat_with(|| queued.try_recv()).find_map(Result::err)
                == Some(TryRecvError::Disconnected)
            {
                return;
            }
        }
    }

    async fn listen(&self, mut reader: Reader, id: ReplicaId, pending: &Pending) -> io::Result<()> {
        loop {
            match timeout(DEAD, reader.next()).await?? {
                Response::RequestOutcome(number, fate) => {
                    if let Some(reply) = pending.replies().remove(&number) {
                        reply.send(fate);
                    }
                }
                Response::Pong { has_lease } => {
                    let Some(first) = self.0.peers.known().get_mut(&id).map(|peer| {
                        peer.has_lease = has_lease;
                        peer.answered_at.replace(Instant::now()).is_none()
                    }) else {
                        continue;
                    };
                    if first {
                        self.0.poke.notify_one();
                    }
                }
            }
        }
    }
}

/// A peer that is paused takes no bytes, so waiting to write to it must not keep its callers from moving on.
async fn until_dropped(engine: &Engine, id: ReplicaId) {
    let mut route = engine.0.route.subscribe();
    let is_gone = |route: &Option<std::sync::Arc<crate::cluster::membership::Route>>| {
        route
            .as_ref()
            .is_some_and(|route| route.roster.replicas.iter().all(|member| member.id != id))
            && !engine.0.peers.known().contains_key(&id)
    };
    let _ = route.wait_for(is_gone).await.map(drop);
    sleep(LINGER).await;
}

async fn speak(
    mut writer: Writer,
    hello: Call,
    queued: &mut mpsc::Receiver<Outgoing>,
    pending: &Pending,
) -> io::Result<()> {
    writer.put(hello, false).await?;
    let mut pings = interval(PING);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        let call = tokio::select! {
            biased;
            _ = pings.tick() => Call::Ping,
            Some(outgoing) = queued.recv() => match outgoing {
                Outgoing::Call(call) => call,
                Outgoing::Request(number, view, request, reply) => {
                    pending.replies().insert(number, reply);
                    Call::Request(number, view, request)
                }
            },
        };
        if let Call::Withdraw(number) = &call {
            pending.replies().remove(number);
        }
        writer.put(call, queued.is_empty()).await?;
    }
}
