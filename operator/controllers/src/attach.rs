//! Keeps a run in sync with its `Workflow`. This module needs no cluster, so local mode uses it
//! too.

use std::fmt;
use std::sync::Arc;

use pawl_core::check::{FieldPath, Problem};
use pawl_core::run::{Input, SignalKey};
use pawl_crds::workflow::{CheckedWorkflow, OnChange, Source};
use pawl_engine::{Engine, Inspection, Name, Start};
use pawl_protocol::{ApiError, Code, Labels, Payload, RunId};

/// The `Workflow` that a run belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct WorkflowRef {
    /// The UID of the `Workflow` CRD, which differs between clusters and after a reinstall. `uid`
    /// is comparable only between resources with the same `crd_uid`.
    pub crd_uid: String,
    /// The resource's UID.
    pub uid: String,
    /// The labels for a run that the resource starts.
    pub labels: Labels,
}

impl WorkflowRef {
    /// Parses the reference that a run stores.
    pub fn parse(recorded: &str) -> Option<Self> {
        recorded.split_once('/').map(|(crd_uid, uid)| Self {
            crd_uid: crd_uid.to_owned(),
            uid: uid.to_owned(),
            labels: Labels::new(),
        })
    }

    fn record(&self) -> Arc<str> {
        format!("{}/{}", self.crd_uid, self.uid).into()
    }

    /// Returns true if `run` belongs to this resource. A run with another `crd_uid` counts, because
    /// restoring resources from Git must not run anything twice.
    pub fn owns(&self, run: &Inspection) -> bool {
        run.origin
            .resource
            .as_deref()
            .and_then(Self::parse)
            .is_some_and(|theirs| theirs.crd_uid != self.crd_uid || theirs.uid == self.uid)
    }
}

/// A part of a `Workflow`'s spec that has had no effect on its run.
#[derive(Debug, PartialEq)]
pub enum NotApplied {
    /// An edit under `onChange: Keep`.
    Edit,
    /// A signal that the run rejected.
    Signal {
        /// The signal's id in the spec.
        id: String,
        /// Why the run rejected the signal.
        why: String,
    },
}

impl fmt::Display for NotApplied {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Edit => f.write_str(
                "the edit of the definition, template or input: \
                 the run stays as it began (see spec.onChange)",
            ),
            Self::Signal { id, why } => write!(f, "signal {id}: {why}"),
        }
    }
}

/// The result of attaching a `Workflow` to its run.
#[derive(Debug)]
pub enum Attachment {
    /// The run cannot start until this template exists.
    NeedsTemplate(String),
    /// The run cannot start until an earlier run of the same name has ended.
    NeedsName,
    /// The run cannot start, because its namespace is halted for this reason.
    Halted(Arc<str>),
    /// The input does not fit the template.
    Invalid(Vec<Problem>),
    /// The run exists, and these parts of the spec have had no effect on it.
    Attached(Box<Inspection>, Vec<NotApplied>),
}

/// Returns the latest run of `name`, if there is one.
pub async fn latest(engine: &Engine, name: &Name) -> Result<Option<Inspection>, ApiError> {
    match engine.runs().inspect(name.clone()).await {
        Err(error) if error.code == Code::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Starts, cancels, signals or pauses whatever `spec` calls for. `found` is the [`latest`] run of
/// `name`.
pub async fn attach(
    engine: &Engine,
    name: &Name,
    resource: &WorkflowRef,
    spec: &CheckedWorkflow,
    found: Option<Inspection>,
) -> Result<Attachment, ApiError> {
    let mut run = match found {
        Some(run)
            if resource.owns(&run)
                && (run.origin.request == spec.request || spec.on_change == OnChange::Keep) =>
        {
            run
        }
        Some(run) if !run.view.phase.has_ended() => {
            // A run that was started through the API is not cancelled.
            if run.origin.resource.is_some() {
                let why = if resource.owns(&run) {
                    "its Workflow was edited"
                } else {
                    "its Workflow was deleted"
                };
                apply_input(engine, name, run.view.id, Input::Cancel(why.to_owned())).await?;
            }
            return Ok(Attachment::NeedsName);
        }
        earlier => match start(engine, name, resource, spec, earlier.map(|run| run.view.id)).await?
        {
            Ok(()) => engine.runs().inspect(name.clone()).await?,
            Err(waiting) => return Ok(waiting),
        },
    };

    let id = run.view.id;
    let mut is_stale = false;
    let mut not_applied = Vec::new();
    // After the adoption, deleting this resource cancels the run and lets it expire.
    if run.origin.resource != Some(resource.record()) {
        apply_input(engine, name, id, Input::Adopt(resource.record())).await?;
    }
    if run.origin.request != spec.request {
        not_applied.push(NotApplied::Edit);
    }
    if !run.view.phase.has_ended() && run.suspended != spec.suspend {
        apply_input(
            engine,
            name,
            id,
            if spec.suspend {
                Input::Suspend
            } else {
                Input::Resume
            },
        )
        .await?;
        is_stale = true;
    }
    for signal in spec
        .signals
        .iter()
        .filter(|signal| !run.delivered.contains(&signal.id))
    {
        let key = Some(SignalKey::Resource(signal.id.clone()));
        match engine
            .runs()
            .signal(
                name.clone(),
                Some(id),
                &signal.name,
                Payload::of(&signal.payload),
                key,
            )
            .await
        {
            Ok(_) => is_stale = true,
            Err(error) if error.code == Code::Unavailable => return Err(error),
            Err(error) => not_applied.push(NotApplied::Signal {
                id: pawl_protocol::clipped(&signal.id, 64),
                why: error.to_string(),
            }),
        }
    }
    if is_stale {
        run = engine.runs().inspect(name.clone()).await?;
    }
    Ok(Attachment::Attached(Box::new(run), not_applied))
}

/// Applies `input` to a run, and ignores the conflict if the run has already ended.
pub(crate) async fn apply_input(
    engine: &Engine,
    name: &Name,
    id: RunId,
    input: Input,
) -> Result<(), ApiError> {
    match engine
        .runs()
        .apply_input(name.clone(), Some(id), input)
        .await
    {
        Err(error) if error.code != Code::Conflict => Err(error),
        _ => Ok(()),
    }
}

async fn start(
    engine: &Engine,
    name: &Name,
    resource: &WorkflowRef,
    spec: &CheckedWorkflow,
    replaces: Option<RunId>,
) -> Result<Result<(), Attachment>, ApiError> {
    if let Some(why) = engine.catalog().halt_reason(name.tenant) {
        return Ok(Err(Attachment::Halted(why)));
    }
    let (plan, template) = match &spec.source {
        Source::Inline(plan) => (
            engine
                .catalog()
                .store_plan(name.tenant, plan.clone())
                .await?,
            None,
        ),
        Source::Template(template) => match engine
            .catalog()
            .template(&name.tenant.name(template.as_str()))
        {
            Some(plan) => (plan, Some(template.as_str().into())),
            None => return Ok(Err(Attachment::NeedsTemplate(template.clone()))),
        },
    };
    let mut start = match Start::new(
        plan,
        template,
        spec.input.clone(),
        &FieldPath::of("spec").field("input"),
    ) {
        Ok(start) => start,
        Err(problems) => return Ok(Err(Attachment::Invalid(problems))),
    };
    start.name = Some(name.name.clone());
    start.resource = Some(resource.record());
    start.request = spec.request;
    start.replaces = replaces;
    start.suspended = spec.suspend;
    start.labels = resource.labels.clone();
    engine
        .runs()
        .start(name.tenant, start, false)
        .await
        .map(|_| Ok(()))
}
