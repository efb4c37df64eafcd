//! Keeps a replica's lease, and its knowledge of the view and the catalog. Postgres is the only coordinator.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};
use tokio_util::sync::{CancellationToken, DropGuard};
use tracing::{error, info, warn};

use crate::cluster::driver::Term;
use crate::engine::Engine;
use crate::replica::Packet;
use crate::store::{Beat, DedicatedConnection, Error, Members, Role};
use crate::types::catalog::Catalog;
use crate::types::ids::{Revision, ShardAssignment, Slot};
use crate::types::notification::ChangeNotification;
use crate::types::reply::Reply;
use crate::types::request::Request;

/// How long the shards stay with a replica that has gone silent.
const LEASE: Duration = Duration::from_secs(5);
/// How long after a heartbeat a replica acts as if it had its lease. It stops before anyone can take over.
const TRUST: Duration = Duration::from_secs(4);
const BEAT: Duration = Duration::from_millis(500);
/// A longer gap between heartbeats was an outage, after which the others get as long again to come back.
const GAP: Duration = Duration::from_secs(2);
/// After this, the connection that the catalog is read on is taken for dead.
const CATCH_UP: Duration = Duration::from_secs(30);

/// Where requests go.
pub(crate) struct Route {
    pub roster: Members,
    /// The way to this replica's own shards, if it has any.
    pub door: Option<OwnerHandle>,
}

#[derive(Clone)]
pub(crate) struct OwnerHandle {
    pub assignment: ShardAssignment,
    pub requests: mpsc::Sender<(Request, Reply)>,
    pub packets: mpsc::Sender<Packet>,
}

/// What the last heartbeat has shown.
#[derive(Clone, Copy, Default)]
pub(crate) struct LeaseStatus {
    pub trusted_until: Option<Instant>,
    pub leads: bool,
    /// Whether the last heartbeat failed.
    pub is_failing: bool,
    /// No replica commits anything under an older catalog.
    pub settled: Revision,
}

pub(crate) struct Membership {
    engine: Engine,
    address: Option<SocketAddr>,
    terms: mpsc::UnboundedSender<Term>,
    /// Ends the term that is running.
    term: Option<DropGuard>,
    line: DedicatedConnection,
    /// Since when heartbeats have gone through, and when the last did.
    steady: Option<(Instant, Instant)>,
    serves: bool,
}

impl Membership {
    pub(crate) fn new(
        engine: Engine,
        address: Option<SocketAddr>,
        terms: mpsc::UnboundedSender<Term>,
    ) -> Self {
        Self {
            engine,
            address,
            terms,
            term: None,
            line: DedicatedConnection::default(),
            steady: None,
            serves: false,
        }
    }

    pub(crate) async fn run(mut self) {
        let mut is_failing = false;
        loop {
            match self.beat().await {
                Ok(true) => continue,
                Ok(false) => is_failing = false,
                Err(error) if error.code().as_deref() == Some("PW002") => {
                    return error!(%error, "stopping");
                }
                Err(error) if !std::mem::replace(&mut is_failing, true) => {
                    warn!(%error, "a heartbeat failed")
                }
                Err(_) => {}
            }
            if is_failing {
                self.engine
                    .0
                    .lease_status
                    .send_modify(|lease_status| lease_status.is_failing = true);
            }
            let _ = timeout(
                if is_failing { BEAT / 5 } else { BEAT },
                self.engine.0.poke.notified(),
            )
            .await;
        }
    }

    /// One heartbeat. Gives whether it has more to say at once.
    pub(crate) async fn beat(&mut self) -> Result<bool, Error> {
        let (inner, began) = (self.engine.0.clone(), Instant::now());
        let (serves, revision) = (self.may_serve(), self.revision());
        inner
            .lease_status
            .send_if_modified(|lease_status| !serves && std::mem::take(&mut lease_status.leads));
        let since = self
            .steady
            .filter(|(_, last)| began < *last + GAP)
            .map_or(began, |(since, _)| since);
        let mark = *inner.mark.borrow();
        let beat = Beat {
            id: inner.id,
            settings: &inner.settings,
            address: self.address,
            secret: &inner.secret,
            is_first: self.steady.is_none(),
            serves,
            revision,
            lease: LEASE,
            may_evict: self.steady.is_none() || began >= since + GAP,
            may_seize: began >= since + LEASE,
            mark,
        };
        let roster = inner.store.beat(&mut self.line, beat).await?;
        (self.steady, self.serves) = (Some((since, began)), serves);

        let before = inner.route.borrow().clone();
        let is_new_view = before
            .as_ref()
            .is_none_or(|before| before.roster.view != roster.view);
        self.catch_up(&roster, is_new_view).await?;
        inner.peers.follow(&self.engine, &roster.replicas);
        let door = match &before {
            Some(before) if !is_new_view => before.door.clone(),
            _ => self.begin_term(&roster),
        };
        if before
            .as_ref()
            .is_none_or(|before| before.roster.role != roster.role)
        {
            match roster.idleness(&inner.settings.site.name) {
                Some(why) => warn!("{why}"),
                None => info!("this site holds the shards"),
            }
        }
        let leads = door
            .as_ref()
            .is_some_and(|door| door.assignment.slot == Slot::LEADER);
        let settled = roster
            .replicas
            .iter()
            .map(|member| member.revision)
            .min()
            .unwrap_or_default();
        if before.is_none_or(|before| before.roster != roster) {
            inner
                .route
                .send_replace(Some(Arc::new(Route { roster, door })));
        }
        inner.lease_status.send_modify(|lease_status| {
            let settled = settled.max(lease_status.settled);
            *lease_status = LeaseStatus {
                trusted_until: Some(began + TRUST),
                leads,
                is_failing: false,
                settled,
            };
        });
        Ok(self.may_serve() != serves || self.revision() > revision)
    }

    /// A replica takes shards only while it is in touch with those that had some before it. Otherwise a network that
    /// parts two replicas would stop both.
    fn may_serve(&self) -> bool {
        let inner = &self.engine.0;
        let Some(route) = inner.route.borrow().clone() else {
            return false;
        };
        let mut elders = route
            .roster
            .owners
            .iter()
            .take_while(|owner| **owner != inner.id);
        inner.settings.serves
            && !inner.is_leaving.load(Ordering::Relaxed)
            && elders.all(|elder| inner.peers.is_in_touch(*elder, self.serves))
    }

    /// The oldest catalog that this replica may still act on.
    fn revision(&self) -> Revision {
        let known = self.engine.catalog().revision;
        self.engine
            .0
            .applied
            .borrow()
            .map_or(known, |applied| applied.min(known))
    }

    async fn catch_up(&self, roster: &Members, is_new_view: bool) -> Result<(), Error> {
        let (inner, known) = (&self.engine.0, self.engine.catalog());
        if roster.revision == known.revision && !is_new_view {
            return Ok(());
        }
        // A database that has gone back in time has lost entries, which only reading all of them shows.
        let is_suspect = is_new_view || roster.revision < known.revision;
        let mut catalog = if is_suspect {
            Catalog::default()
        } else {
            (*known).clone()
        };
        let changed = timeout(CATCH_UP, inner.store.catch_up(&mut catalog))
            .await
            .unwrap_or(Err(Error::ConnectionLost))?;
        inner.catalog.send_replace(Arc::new(catalog));
        changed.into_iter().for_each(|tenant| {
            drop(
                inner
                    .notifications
                    .send(ChangeNotification::Catalog(tenant)),
            )
        });
        Ok(())
    }

    fn begin_term(&mut self, roster: &Members) -> Option<OwnerHandle> {
        self.term = None;
        self.engine.0.peers.poke();
        let assignment = roster.assignment_of(self.engine.0.id)?;
        let ((requests, asked), (packets, received), over) = (
            mpsc::channel(4096),
            mpsc::channel(4096),
            CancellationToken::new(),
        );
        self.term = Some(over.clone().drop_guard());
        let owners = roster.owners.clone();
        let _ = self.terms.send(Term {
            assignment,
            token: roster.token,
            owners,
            requests: asked,
            packets: received,
            over,
        });
        Some(OwnerHandle {
            assignment,
            requests,
            packets,
        })
    }
}

impl Members {
    /// Why the site named `site` does nothing, if it does not hold the shards.
    pub(crate) fn idleness(&self, site: &str) -> Option<String> {
        let holder = &self.holder;
        match self.role {
            Role::Active => None,
            Role::Standby => Some(format!(
                "site {site} is on standby, as site {holder} holds the shards"
            )),
            Role::Stranger => Some(format!(
                "site {site} does nothing, as the database is that of site {holder}; if it is meant to share that \
                 database, set `site.join: true` in the chart, or pass --join"
            )),
        }
    }
}
