//! What is asked of a shard's owner, and what it answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::check::{FieldPath, Problem};
use pawl_core::plan::digest;
use pawl_core::run::{Input, Origin, PodJob};
use pawl_protocol::{
    AttemptId, ExchangeReply, ExchangeRequest, Failure, Payload, QueueLoad, Refusal, RunId, RunSummary, RunView,
};
use tokio::sync::oneshot;
use uuid::Uuid;

use crate::{Name, StoredPlan, TenantId};

pub(crate) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

/// A request for a new run.
#[derive(Debug)]
pub struct Start {
    /// Without one, a name is made up.
    pub name: Option<Arc<str>>,
    /// A schedule's nominal time.
    pub time: Option<Timestamp>,
    /// The `Workflow` that asks, as `CLUSTER/UID`.
    pub resource: Option<Arc<str>>,
    /// The ended run whose name this one may take over.
    pub replaces: Option<RunId>,
    /// Whether to begin paused.
    pub suspended: bool,
    /// What makes two requests the same one.
    pub request: Uuid,
    pub(crate) plan: StoredPlan,
    pub(crate) template: Option<Arc<str>>,
    pub(crate) input: Payload,
}

impl Start {
    /// A request to run `plan`, or the ways in which `input`, found at `path`, does not fit it.
    pub fn new(
        plan: StoredPlan,
        template: Option<Arc<str>>,
        input: Payload,
        path: &FieldPath,
    ) -> Result<Self, Vec<Problem>> {
        let input = plan.plan.admit(input, path)?;
        Ok(Self {
            name: None,
            time: None,
            resource: None,
            replaces: None,
            suspended: false,
            request: Uuid::nil(),
            plan,
            template,
            input,
        })
    }

    /// Names the run, which makes it safe to ask again with the same template and `input`, however that is spelt.
    pub fn named(self, name: Arc<str>, input: &Payload) -> Self {
        let input = input.value().map_or_else(|_| input.text().to_owned(), ToString::to_string);
        let request = digest(&[self.template.as_deref().unwrap_or_default().as_bytes(), input.as_bytes()]);
        Self { name: Some(name), request, ..self }
    }
}

/// A run as it stands.
#[derive(Debug)]
pub struct Inspection {
    /// What users see.
    pub view: RunView,
    /// What started it.
    pub origin: Origin,
    /// The ids of its resource's signals that have been delivered.
    pub delivered: BTreeSet<String>,
    /// Whether it is paused because its resource says so.
    pub suspended: bool,
    pub(crate) plan: StoredPlan,
}

/// The work on a queue, for sizing its pool.
#[derive(Debug, Default)]
pub struct Demand {
    /// What there is now.
    pub load: QueueLoad,
    /// The most that was wanted since this was last asked.
    pub peak: u64,
    /// How many tasks each worker's host has.
    pub hosts: BTreeMap<String, usize>,
}

/// An attempt that needs a pod.
#[derive(Debug)]
pub struct Launch {
    /// Whose it is.
    pub tenant: TenantId,
    /// Its run's name.
    pub run: Arc<str>,
    /// Its step's name.
    pub step: Arc<str>,
    /// Whether a pod has claimed it.
    pub claimed: bool,
    /// Its queue.
    pub queue: Arc<str>,
    /// What its pod is made from.
    pub source: PodSource,
}

/// What a task pod is made from.
#[derive(Debug)]
pub enum PodSource {
    /// A `pod` step: what its expressions came to, and its `podTemplate` or null.
    Step(PodJob, Payload),
    /// A queue with `mode: Pod`: its [`QueueSettings::pod`](crate::QueueSettings::pod).
    Queue(Payload),
}

/// An attempt that is leased.
#[derive(Debug)]
pub(crate) struct Lease {
    pub queue: Name,
    /// The file at the path that was asked about, if it has been given one there.
    pub file: Option<pawl_protocol::FilePointer>,
}

/// What the pod launcher has found out about an attempt.
#[derive(Debug)]
pub enum Verdict {
    /// It cannot begin for now, for this reason.
    Hindered(String),
    /// The pod that claimed it is gone, for this reason.
    Lost(String),
    /// Its pod has failed, and cannot say so itself.
    Failed(Failure),
}

/// A hint that something is worth looking at again. It is sent once the change is committed.
#[derive(Clone, Debug)]
pub enum Notice {
    /// The run of a `Workflow` has changed.
    Run(Name),
    /// An attempt has come to need a pod, or no longer does.
    Pod(TenantId, AttemptId),
    /// A queue has more work than its pool was sized for.
    Demand(Name),
    /// A template or a queue has come or gone.
    Catalog(TenantId),
    /// A schedule has acted.
    Schedule(Name),
    /// The shards were taken over, so anything may have changed.
    Recovered,
}

pub(crate) enum Command {
    Start {
        tenant: TenantId,
        start: Box<Start>,
        wait: bool,
        reply: Reply<RunSummary>,
    },
    /// Gives a run an input, provided that the name still points to `only`.
    Steer {
        name: Name,
        only: Option<RunId>,
        input: Input,
        reply: Reply<RunSummary>,
    },
    Inspect {
        name: Name,
        reply: Reply<Inspection>,
    },
    Await {
        name: Name,
        reply: Reply<RunSummary>,
    },
    /// A worker that has a `claim` may have that attempt and no other.
    Exchange {
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
        reply: Reply<ExchangeReply>,
    },
    /// Sends a notice once the queue has more than `capacity` tasks, and gives the `draining` hosts no more.
    Demand {
        queue: Name,
        capacity: u64,
        draining: BTreeSet<String>,
        reply: Reply<Demand>,
    },
    /// The work on every queue, or on the one named.
    Loads {
        queue: Option<Name>,
        reply: Reply<Vec<(Name, QueueLoad)>>,
    },
    /// The catalog has new settings for this queue.
    Configure {
        queue: Name,
        reply: Reply<()>,
    },
    /// The workers of `queue` on `host` are known to be gone.
    Dismiss {
        queue: Name,
        host: String,
        reply: Reply<()>,
    },
    Lease {
        attempt: AttemptId,
        path: String,
        reply: Reply<Option<Lease>>,
    },
    Launch {
        attempt: AttemptId,
        reply: Reply<Option<Launch>>,
    },
    Launches {
        reply: Reply<Vec<(TenantId, AttemptId)>>,
    },
    Judge {
        attempt: AttemptId,
        verdict: Verdict,
        reply: Reply<()>,
    },
    /// A template has appeared that children may be waiting for.
    TemplateAdded,
}
