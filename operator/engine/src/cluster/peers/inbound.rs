//! The connections that other replicas dial to this one.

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

use crate::cluster::channels::Observer;
use crate::cluster::lease::LeaseStatus;
use crate::cluster::peers::endpoint::Endpoint;
use crate::cluster::peers::wire::{ClientFrame, Reader, ServerFrame};
use crate::cluster::route::Route;
use crate::cluster::tasks::TaskGroup;
use crate::store::connection::Store;
use crate::types::ids::{ReplicaId, View};
use crate::types::reply::RequestOutcome;
use crate::types::request::Request;

const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// The longest that a frame for a later view waits for this replica to learn of that view.
const VIEW_TIMEOUT: Duration = Duration::from_secs(1);
/// A connection that is silent for this long is closed. A peer pings every second unless it is
/// paused.
const IDLE_TIMEOUT: Duration = Duration::from_secs(60);

/// Passes the requests and packets of other replicas to this replica's driver.
pub(crate) struct PeerServer {
    endpoint: Arc<Endpoint>,
    store: Store,
    lease: Observer<LeaseStatus>,
    tasks: TaskGroup,
}

impl PeerServer {
    pub(super) fn new(
        endpoint: Arc<Endpoint>,
        store: Store,
        lease: Observer<LeaseStatus>,
        tasks: TaskGroup,
    ) -> Self {
        Self {
            endpoint,
            store,
            lease,
            tasks,
        }
    }

    pub(crate) async fn run(self, listener: TcpListener) {
        let server = Arc::new(self);
        loop {
            match listener.accept().await {
                // A connection's error is dropped, because the client that dialled reports it and
                // dials again.
                Ok((stream, _)) => server.tasks.spawn(server.clone().serve_connection(stream)),
                Err(_) => sleep(Duration::from_millis(100)).await,
            }
        }
    }

    async fn serve_connection(self: Arc<Self>, stream: TcpStream) -> io::Result<()> {
        let (mut reader, mut writer) =
            timeout(HANDSHAKE_TIMEOUT, self.endpoint.tls.accept(stream)).await??;
        let peer = match timeout(HANDSHAKE_TIMEOUT, reader.next()).await?? {
            ClientFrame::Hello { from, to } if to == self.endpoint.id => from,
            _ => return Ok(()),
        };
        self.endpoint.heartbeat.fire();
        // The channel holds at most one response for each request in progress.
        let (responses, mut queue) = mpsc::unbounded_channel();
        let writing = async {
            while let Some(response) = queue.recv().await {
                writer.write(response, queue.is_empty()).await?;
            }
            Ok(())
        };
        tokio::select! {
            result = writing => result,
            result = self.read_frames(reader, peer, responses) => result,
        }
    }

    async fn read_frames(
        &self,
        mut reader: Reader,
        peer: ReplicaId,
        responses: mpsc::UnboundedSender<ServerFrame>,
    ) -> io::Result<()> {
        let mut in_progress = FuturesUnordered::new();
        let mut abort_handles = HashMap::new();
        let respond = |response| drop(responses.send(response));
        loop {
            let frame = tokio::select! {
                biased;
                Some(finished) = in_progress.next() => {
                    if let Ok((number, outcome)) = finished {
                        abort_handles.remove(&number);
                        respond(ServerFrame::RequestOutcome(number, outcome));
                    }
                    continue;
                }
                frame = timeout(IDLE_TIMEOUT, reader.next()) => frame??,
            };
            match frame {
                ClientFrame::Hello { .. } | ClientFrame::HeartbeatNow => {
                    self.endpoint.heartbeat.fire()
                }
                ClientFrame::Ping => {
                    // This replica may have been waiting to hear from the peer before it offers to
                    // own shards.
                    if self.endpoint.peers.record_ping(peer, Instant::now()) {
                        self.endpoint.heartbeat.fire();
                    }
                    let has_lease = self.lease.get().is_valid();
                    respond(ServerFrame::Pong { has_lease });
                }
                ClientFrame::Packet(packet) => {
                    if let Some(route) = self.route_of_view(packet.view).await
                        && let Some(owner) = &route.local_owner
                    {
                        let _ = owner.packets.try_send(packet);
                    }
                }
                ClientFrame::Request(number, view, request) => {
                    let (answering, abort_handle) =
                        abortable(async move { (number, self.answer(view, request).await) });
                    abort_handles.insert(number, abort_handle);
                    in_progress.push(answering);
                }
                ClientFrame::Cancel(number) => {
                    if let Some(abort_handle) = abort_handles.remove(&number) {
                        abort_handle.abort();
                    }
                }
            }
        }
    }

    /// The route, if `view` is the current view. If the peer is ahead, this waits briefly for a
    /// heartbeat to catch up.
    async fn route_of_view(&self, view: View) -> Option<Arc<Route>> {
        let routes = &self.endpoint.routes;
        let has_caught_up = |route: &Route| route.members.view >= view;
        let mut route = routes.latest();
        if !route.as_deref().is_some_and(has_caught_up) {
            self.endpoint.heartbeat.fire();
            let _ = timeout(VIEW_TIMEOUT, routes.wait_for(has_caught_up)).await;
            route = routes.latest();
        }
        route.filter(|route| route.members.view == view)
    }

    async fn answer(&self, view: View, mut request: Request) -> RequestOutcome {
        // A forwarded start carries only the id of its plan.
        if let Request::Start { name, start, .. } = &mut request {
            match self.store.plan(name.tenant, start.plan_id).await {
                Ok(stored) => start.plan = Some(stored.plan),
                Err(error) => return RequestOutcome::Answered(Err(error.into())),
            }
        }
        let route = self.route_of_view(view).await;
        match route.as_ref().and_then(|route| route.local_owner.as_ref()) {
            Some(owner) => owner.request(request).await,
            None => RequestOutcome::Moved,
        }
    }
}
