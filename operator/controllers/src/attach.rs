//! Keeps a run in step with the `Workflow` that asks for it. It needs no cluster, so local mode uses it too.

use std::sync::Arc;

use pawl_core::check::{FieldPath, Problem};
use pawl_core::run::{Input, SignalKey};
use pawl_crds::workflow::{CheckedWorkflow, OnChange, Source};
use pawl_engine::{Engine, Inspection, Name, Start};
use pawl_protocol::{ApiError, Code, Labels, Payload, RunId};

/// What is said of an edit under `onChange: Keep`.
pub const EDIT_KEPT: &str =
    "the edit of the definition, template or input: the run stays as it began (see spec.onChange)";

/// The `Workflow` that a run belongs to.
#[derive(Clone, Debug, PartialEq)]
pub struct Resource {
    /// What its UID means something within: one life of the CRD, in one cluster.
    pub home: String,
    /// Its UID.
    pub uid: String,
    /// What a run that it starts is to be labelled with.
    pub labels: Labels,
}

impl Resource {
    /// Reads what a run records.
    pub fn parse(recorded: &str) -> Option<Self> {
        recorded.split_once('/').map(|(home, uid)| Self {
            home: home.to_owned(),
            uid: uid.to_owned(),
            labels: Labels::new(),
        })
    }

    fn record(&self) -> Arc<str> {
        format!("{}/{}", self.home, self.uid).into()
    }

    /// Whether `run` is this resource's. One from another home is: restoring from Git must not run anything twice.
    pub fn owns(&self, run: &Inspection) -> bool {
        run.origin
            .resource
            .as_deref()
            .and_then(Self::parse)
            .is_some_and(|theirs| theirs.home != self.home || theirs.uid == self.uid)
    }
}

/// How a `Workflow` stands to its run.
#[derive(Debug)]
pub enum Attachment {
    /// Its run cannot start until this template exists.
    NeedsTemplate(String),
    /// Its run cannot start until an earlier one of its name has ended.
    NeedsName,
    /// Its run cannot start until its namespace is resumed, which is halted for this reason.
    Halted(Arc<str>),
    /// Its input does not fit its template.
    Invalid(Vec<Problem>),
    /// It has a run, and these parts of its spec have had no effect.
    Attached(Box<Inspection>, Vec<String>),
}

/// The latest run of `name`, if there is one.
pub async fn latest(engine: &Engine, name: &Name) -> Result<Option<Inspection>, ApiError> {
    match engine.inspect(name.clone()).await {
        Err(refusal) if refusal.code == Code::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Starts, cancels, signals or pauses whatever `spec` calls for. `found` is the [`latest`] run of `name`.
pub async fn attach(
    engine: &Engine,
    name: &Name,
    resource: &Resource,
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
            // A run that a call started is not ours to cancel.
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
            Ok(()) => engine.inspect(name.clone()).await?,
            Err(waiting) => return Ok(waiting),
        },
    };

    let (id, mut is_stale, mut not_applied) = (run.view.id, false, Vec::new());
    // From now on it is this resource's deletion that cancels the run, and lets it expire.
    if run.origin.resource != Some(resource.record()) {
        apply_input(engine, name, id, Input::Adopt(resource.record())).await?;
    }
    if run.origin.request != spec.request {
        not_applied.push(EDIT_KEPT.to_owned());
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
            Err(refusal) if refusal.code == Code::Unavailable => return Err(refusal),
            Err(refusal) => not_applied.push(format!(
                "signal {}: {refusal}",
                pawl_protocol::clipped(&signal.id, 64)
            )),
        }
    }
    if is_stale {
        run = engine.inspect(name.clone()).await?;
    }
    Ok(Attachment::Attached(Box::new(run), not_applied))
}

/// Gives a run an input that it may have ended too soon for.
pub(crate) async fn apply_input(
    engine: &Engine,
    name: &Name,
    id: RunId,
    input: Input,
) -> Result<(), ApiError> {
    match engine.apply_input(name.clone(), Some(id), input).await {
        Err(refusal) if refusal.code != Code::Conflict => Err(refusal),
        _ => Ok(()),
    }
}

async fn start(
    engine: &Engine,
    name: &Name,
    resource: &Resource,
    spec: &CheckedWorkflow,
    replaces: Option<RunId>,
) -> Result<Result<(), Attachment>, ApiError> {
    if let Some(why) = engine.halt(name.tenant) {
        return Ok(Err(Attachment::Halted(why)));
    }
    let (plan, template) = match &spec.source {
        Source::Inline(plan) => (engine.store_plan(name.tenant, plan.clone()).await?, None),
        Source::Template(template) => match engine.template(&name.tenant.name(template.as_str())) {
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
    (start.name, start.resource, start.request) = (
        Some(name.name.clone()),
        Some(resource.record()),
        spec.request,
    );
    (start.replaces, start.suspended, start.labels) =
        (replaces, spec.suspend, resource.labels.clone());
    engine
        .start(name.tenant, start, false)
        .await
        .map(|_| Ok(()))
}
