//! Serving the other replicas.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use futures::future::abortable;
use futures::stream::FuturesUnordered;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout};

use super::wire::{Call, Reader, Response};
use crate::cluster::membership::Route;
use crate::engine::Engine;
use crate::types::ids::{ReplicaId, View};
use crate::types::reply::RequestOutcome;
use crate::types::request::Request;

const HANDSHAKE: Duration = Duration::from_secs(5);
/// How long what is meant for a later view waits for this replica to learn of it.
const CATCH_UP: Duration = Duration::from_secs(1);
/// A peer pings every second, unless it is paused.
const IDLE: Duration = Duration::from_secs(60);

impl Engine {
    pub(crate) async fn serve_peers(self, listener: TcpListener) {
        loop {
            match listener.accept().await {
                // A peer that hangs up, or a stranger, is its own concern.
                Ok((stream, _)) => self.spawn(self.clone().converse(stream)),
                Err(_) => sleep(Duration::from_millis(100)).await,
            }
        }
    }

    async fn converse(self, stream: TcpStream) -> io::Result<()> {
        let (mut reader, mut writer) =
            timeout(HANDSHAKE, self.0.peers.tls.accept(stream)).await??;
        let from = match timeout(HANDSHAKE, reader.next()).await?? {
            Call::Hello { from, to } if to == self.0.id => from,
            _ => return Ok(()),
        };
        self.0.poke.notify_one();
        // It holds no more than one response for each request in progress.
        let (responses, mut ready) = mpsc::unbounded_channel();
        let writing = async {
            while let Some(response) = ready.recv().await {
                writer.put(response, ready.is_empty()).await?;
            }
            Ok(())
        };
        tokio::select! {
            result = writing => result,
            result = self.take_calls(reader, from, responses) => result,
        }
    }

    async fn take_calls(
        &self,
        mut reader: Reader,
        from: ReplicaId,
        responses: mpsc::UnboundedSender<Response>,
    ) -> io::Result<()> {
        let (mut answering, mut withdrawals) = (FuturesUnordered::new(), HashMap::new());
        let respond = |response| drop(responses.send(response));
        loop {
            let call = tokio::select! {
                biased;
                Some(answered) = answering.next() => {
                    if let Ok((number, fate)) = answered {
                        withdrawals.remove(&number);
                        respond(Response::RequestOutcome(number, fate));
                    }
                    continue;
                }
                call = timeout(IDLE, reader.next()) => call??,
            };
            match call {
                Call::Hello { .. } | Call::Poke => self.0.poke.notify_one(),
                Call::Ping => {
                    let spoke_at = self
                        .0
                        .peers
                        .known()
                        .get_mut(&from)
                        .map(|peer| peer.spoke_at.replace(Instant::now()));
                    if spoke_at == Some(None) {
                        self.0.poke.notify_one();
                    }
                    respond(Response::Pong {
                        has_lease: self.has_lease(),
                    });
                }
                Call::Packet(packet) => {
                    if let Some(door) = self
                        .route_in(packet.view)
                        .await
                        .as_ref()
                        .and_then(|route| route.door.as_ref())
                    {
                        let _ = door.packets.try_send(packet);
                    }
                }
                Call::Request(number, view, request) => {
                    let (answer, withdrawal) =
                        abortable(async move { (number, self.answer_peer(view, request).await) });
                    withdrawals.insert(number, withdrawal);
                    answering.push(answer);
                }
                Call::Withdraw(number) => withdrawals
                    .remove(&number)
                    .into_iter()
                    .for_each(|withdrawal| withdrawal.abort()),
            }
        }
    }

    /// The route, if `view` is the present one.
    async fn route_in(&self, view: View) -> Option<Arc<Route>> {
        let is_abreast = |route: &Option<Arc<Route>>| {
            route
                .as_ref()
                .is_some_and(|route| route.roster.view >= view)
        };
        if !is_abreast(&self.0.route.borrow()) {
            self.0.poke.notify_one();
            let _ = timeout(CATCH_UP, async {
                self.0.route.subscribe().wait_for(is_abreast).await.is_ok()
            })
            .await;
        }
        self.0
            .route
            .borrow()
            .clone()
            .filter(|route| route.roster.view == view)
    }

    async fn answer_peer(&self, view: View, mut request: Request) -> RequestOutcome {
        if let Request::Start { name, start, .. } = &mut request {
            match self.0.store.plan(name.tenant, start.plan_id).await {
                Ok(stored) => start.plan = Some(stored.plan),
                Err(error) => return RequestOutcome::Answered(Err(error.into())),
            }
        }
        match self
            .route_in(view)
            .await
            .as_ref()
            .and_then(|route| route.door.as_ref())
        {
            Some(door) => door.request(request).await,
            None => RequestOutcome::Moved,
        }
    }
}
