//! The current view's owners, and the channels to this replica's own driver.

use std::sync::Arc;

use pawl_protocol::{ApiError, Code};
use tokio::sync::{mpsc, watch};

use crate::cluster::channels::Observer;
use crate::replica::Packet;
use crate::store::members::Members;
use crate::types::ids::ShardAssignment;
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;

/// The destinations of requests in one view.
pub(crate) struct Route {
    pub members: Members,
    /// Set if this replica owns shards in the view.
    pub local_owner: Option<OwnerHandle>,
}

/// The channels to this replica's driver in one view. They close when the view ends.
#[derive(Clone)]
pub(crate) struct OwnerHandle {
    pub assignment: ShardAssignment,
    pub requests: mpsc::Sender<(Request, Reply)>,
    pub packets: mpsc::Sender<Packet>,
}

impl OwnerHandle {
    pub(crate) async fn request(&self, request: Request) -> RequestOutcome {
        let (reply, outcome) = Reply::new();
        let _ = self.requests.send((request, reply)).await;
        outcome.await.unwrap_or(RequestOutcome::Moved)
    }
}

/// Read-only access to the latest [`Route`]. There is none before the first heartbeat.
#[derive(Clone)]
pub(crate) struct RouteTable {
    route: Observer<Option<Arc<Route>>>,
    site_name: Arc<str>,
}

impl RouteTable {
    pub(crate) fn new(publisher: &watch::Sender<Option<Arc<Route>>>, site_name: &str) -> Self {
        Self {
            route: Observer::of(publisher),
            site_name: site_name.into(),
        }
    }

    pub(crate) fn latest(&self) -> Option<Arc<Route>> {
        self.route.get()
    }

    /// The latest route, or an error if this site does not hold the shards.
    pub(crate) fn active(&self) -> Result<Arc<Route>, ApiError> {
        let route = self
            .latest()
            .ok_or_else(|| Code::Unavailable.with_message("the operator is starting"))?;
        match route.members.inactive_reason(&self.site_name) {
            Some(reason) => Err(Code::Unavailable.with_message(reason)),
            None => Ok(route),
        }
    }

    /// Waits until there is a route that meets `condition`.
    pub(crate) async fn wait_for(&self, condition: impl Fn(&Route) -> bool) {
        self.route
            .wait_for(|route| route.as_deref().is_some_and(&condition))
            .await;
    }

    pub(crate) fn subscribe(&self) -> watch::Receiver<Option<Arc<Route>>> {
        self.route.subscribe()
    }
}
