//! What is asked of a shard's owner, and what it answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::check::{FieldPath, Problem};
use pawl_core::plan::Plan;
use pawl_core::run::{Input, Origin, PodJob, request_digest};
use pawl_protocol::{
    ApiError, AttemptId, Code, ExchangeReply, ExchangeRequest, Failure, Labels, Payload, QueueLoad,
    RunId, RunSummary, RunView, TraceParent,
};
use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use uuid::Uuid;

use crate::types::catalog::StoredPlan;
use crate::types::ids::{Name, PlanId, Shard, TenantId};

/// A request for a new run.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
    /// What it can be found by.
    pub labels: Labels,
    /// The span that asks.
    pub trace: Option<TraceParent>,
    pub(crate) by: Option<Arc<str>>,
    pub(crate) plan_id: PlanId,
    /// A replica that it is forwarded to looks this up.
    #[serde(skip)]
    pub(crate) plan: Option<Arc<Plan>>,
    /// Whether its name was made up just now, so that there is no need to look for it.
    pub(crate) is_first_attempt: bool,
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
            labels: Labels::new(),
            by: None,
            trace: None,
            plan_id: plan.id,
            plan: Some(plan.plan),
            is_first_attempt: false,
            template,
            input,
        })
    }

    /// The id in `name`, if that was made up for this start.
    pub(crate) fn generated_id(&self, name: &Name) -> Option<RunId> {
        RunId::within(&name.name).filter(|_| self.name.is_none())
    }

    /// Names the run, which makes it safe to ask again with the same template and `input`, however that is spelt.
    pub fn named(self, name: Arc<str>, input: &Payload) -> Self {
        let request = request_digest(self.template.as_deref().unwrap_or_default(), input);
        Self {
            name: Some(name),
            request,
            ..self
        }
    }
}

/// A run as it stands.
#[derive(Debug, Serialize, Deserialize)]
pub struct Inspection {
    /// What users see.
    pub view: RunView,
    /// What started it.
    pub origin: Origin,
    /// The ids of its resource's signals that have been delivered.
    pub delivered: BTreeSet<String>,
    /// Whether it is paused because its resource says so.
    pub suspended: bool,
    /// What it runs, for [`Engine::plan`](crate::Engine::plan).
    pub plan_id: PlanId,
}

/// The work on a queue, for sizing its pool.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Demand {
    /// What there is now.
    pub load: QueueLoad,
    /// The most that was wanted since this was last asked.
    pub peak: u64,
    /// How many tasks each worker's host has.
    pub hosts: BTreeMap<String, usize>,
}

/// An attempt that needs a pod.
#[derive(Debug, Serialize, Deserialize)]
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
#[derive(Debug, Serialize, Deserialize)]
pub enum PodSource {
    /// A `pod` step: what its expressions came to, and its `podTemplate` or null.
    Step(PodJob, Payload),
    /// A queue with `mode: Pod`: its [`QueueSettings::pod`](crate::QueueSettings::pod).
    Queue(Payload),
}

/// An attempt that is leased.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct LeaseInfo {
    pub queue: Name,
    /// The file at the path that was asked about, if it has been given one there.
    pub file: Option<pawl_protocol::FilePointer>,
}

/// What the pod launcher has found out about an attempt.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum PodStatus {
    /// It cannot begin for now, for this reason.
    Blocked(String),
    /// The pod that claimed it is gone, for this reason.
    Lost(String),
    /// Its pod has failed, and cannot say so itself.
    Failed(Failure),
}

/// A hint that something is worth looking at again. It is sent once the change is committed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChangeNotification {
    /// The run of a `Workflow` has changed.
    Run(Name),
    /// An attempt has come to need a pod, or no longer does.
    Pod(TenantId, AttemptId),
    /// A queue has more work than its pool was sized for.
    Demand(Name),
    /// Something in the catalog has changed for this tenant.
    Catalog(TenantId),
    /// A schedule has acted.
    Schedule(Name),
    /// The shards were taken over, so anything may have changed.
    Recovered,
}

/// A run or an attempt that has ended, for a trace. It holds no payload.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Span {
    pub name: String,
    pub context: TraceParent,
    pub parent: Option<u64>,
    pub began: Timestamp,
    pub ended: Timestamp,
    pub attributes: Vec<(&'static str, String)>,
    /// The type of its error.
    pub error: Option<String>,
}

/// A request that can be forwarded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Request {
    Start {
        name: Name,
        start: Box<Start>,
        wait: bool,
    },
    /// Gives a run an input, provided that the name still points to `only`.
    ApplyInput {
        name: Name,
        only: Option<RunId>,
        input: Input,
    },
    Inspect(Name),
    Await(Name),
    /// Says that these runs of the name have been deleted from the database.
    Forget(Name, Vec<RunId>),
    /// A worker that has a `claim` may have that attempt and no other.
    Exchange {
        queue: Name,
        claim: Option<AttemptId>,
        request: ExchangeRequest,
        /// Whether a replica hands these results in for a worker that has stopped waiting. The request is then no
        /// poll, and says nothing of what the worker holds now.
        #[serde(default)]
        is_held: bool,
    },
    /// Sends a notice once the queue has more than `capacity` tasks, and gives the `draining` hosts no more.
    Demand {
        queue: Name,
        capacity: u64,
        draining: BTreeSet<String>,
    },
    /// The work on the queue named, or on every queue.
    Loads(Option<Name>),
    /// The workers of `queue` on `host` are known to be gone.
    Dismiss {
        queue: Name,
        host: String,
    },
    LeaseInfo {
        attempt: AttemptId,
        path: String,
    },
    Launch(AttemptId),
    Launches,
    ReportPodStatus {
        attempt: AttemptId,
        verdict: PodStatus,
    },
}

impl Request {
    /// The shard whose owner answers it. With none, each owner answers for its own.
    pub(crate) fn shard(&self) -> Option<Shard> {
        match self {
            Self::Start { name, .. }
            | Self::ApplyInput { name, .. }
            | Self::Inspect(name)
            | Self::Await(name)
            | Self::Forget(name, _) => Some(Shard::of_name(&name.name)),
            Self::Exchange { queue, .. }
            | Self::Demand { queue, .. }
            | Self::Dismiss { queue, .. }
            | Self::Loads(Some(queue)) => Some(Shard::of_queue(queue)),
            Self::LeaseInfo { attempt, .. }
            | Self::Launch(attempt)
            | Self::ReportPodStatus { attempt, .. } => Some(Shard::of(attempt.run)),
            Self::Loads(None) | Self::Launches => None,
        }
    }

    /// Whether it is harmless to ask again when it may have taken effect already.
    pub(crate) fn is_repeatable(&self) -> bool {
        let Self::ApplyInput { input, .. } = self else {
            return true;
        };
        !matches!(
            input.bare(),
            Input::Signal { key: None, .. } | Input::Rewind(_)
        )
    }

    /// Whether it is a start under a made-up name that has been asked only once.
    pub(crate) fn is_first_attempt(&self) -> bool {
        matches!(self, Self::Start { start, .. } if start.is_first_attempt)
    }

    /// Makes it fit to be asked again.
    pub(crate) fn repeat(&mut self) {
        if let Self::Start { start, .. } = self {
            start.is_first_attempt = false;
        }
    }
}

/// Declares [`Answer`], and the way into it and out of it for each type.
macro_rules! answers {
    ($($variant:ident($type:ty)),+) => {
        #[derive(Debug, Serialize, Deserialize)]
        pub(crate) enum Answer {
            $($variant($type)),+
        }

        $(impl From<$type> for Answer {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }

        impl TryFrom<Answer> for $type {
            type Error = ApiError;

            fn try_from(answer: Answer) -> Result<Self, ApiError> {
                match answer {
                    Answer::$variant(value) => Ok(value),
                    _ => Err(Code::Unavailable.with_message("another replica gave the wrong kind of answer")),
                }
            }
        })+
    };
}

answers!(
    Done(()),
    Summary(Box<RunSummary>),
    Inspection(Box<Inspection>),
    Exchange(ExchangeReply),
    Demand(Demand),
    Loads(Vec<(Name, QueueLoad)>),
    LeaseInfo(Option<LeaseInfo>),
    Launch(Option<Box<Launch>>),
    Launches(Vec<(TenantId, AttemptId)>)
);

/// What came of an [`Request`].
#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum RequestOutcome {
    Answered(Result<Answer, ApiError>),
    /// Its view is over, and it is for the next owner to answer.
    Moved,
    /// It may or may not have taken effect.
    InDoubt,
}

/// Where a fate goes. One that is dropped means [`RequestOutcome::Moved`].
#[derive(Debug)]
pub(crate) struct Reply(oneshot::Sender<RequestOutcome>);

impl Reply {
    pub(crate) fn new() -> (Self, oneshot::Receiver<RequestOutcome>) {
        let (sender, receiver) = oneshot::channel();
        (Self(sender), receiver)
    }

    pub(crate) fn send(self, fate: RequestOutcome) {
        // A caller may have stopped waiting.
        let _ = self.0.send(fate);
    }

    pub(crate) fn answer(self, answer: Result<Answer, ApiError>) {
        self.send(RequestOutcome::Answered(answer));
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.0.is_closed()
    }
}
