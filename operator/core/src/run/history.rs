//! Converts stored events to the form that the API shows. The stored form is private to the
//! interpreter, while the API's form is public.

use pawl_protocol::{HistoryEvent, Payload};

use super::event::{Change, Entry, EventKind};
use super::outcome::Outcome;
use crate::plan::{Kind, Node, Plan, Role};

type Described = (String, Vec<(&'static str, Payload)>);

/// Returns the events of `entry` that mean something to a user.
pub fn describe(plan: &Plan, entry: &Entry) -> Vec<HistoryEvent> {
    let mut requester = None;
    let described = entry.events.iter().filter_map(|event| {
        let by = match &event.0 {
            EventKind::By(who) => requester.replace(who),
            EventKind::Started { origin, .. } => origin.by.as_ref(),
            _ => requester.take(),
        };
        let (step, (kind, data)) = match &event.0 {
            EventKind::At(_, node, change) => {
                let node = &plan[*node];
                let (kind, mut data) = of_frame(node, change)?;
                data.extend(node.in_compensation.then(|| field("undo", &true)));
                (
                    Some(plan[node.step].name.to_string()).filter(|name| !name.is_empty()),
                    (kind, data),
                )
            }
            kind => (None, of_run(kind)?),
        };
        let data = data
            .into_iter()
            .chain(by.map(|who| field("by", who)))
            .map(|(name, value)| (name.to_owned(), value))
            .collect();
        Some(HistoryEvent {
            time: entry.at,
            kind,
            step,
            data,
        })
    });
    described.collect()
}

fn field(name: &'static str, value: &impl serde::Serialize) -> (&'static str, Payload) {
    (name, Payload::of(value))
}

fn ended(what: &str, outcome: &Outcome) -> Described {
    let result = outcome.error().map_or_else(
        || ("output", outcome.output()),
        |error| field("error", &error),
    );
    (format!("{what}{}", outcome.phase()), vec![result])
}

fn of_run(kind: &EventKind) -> Option<Described> {
    let (kind, data) = match kind {
        EventKind::Started { input, .. } => ("RunStarted", vec![field("input", input)]),
        EventKind::Signalled { name, payload, .. } => (
            "SignalReceived",
            vec![field("name", name), field("payload", payload)],
        ),
        EventKind::CancelRequested(why) => ("CancelRequested", vec![field("reason", why)]),
        EventKind::Paused { .. } => ("RunPaused", Vec::new()),
        EventKind::Resumed => ("RunResumed", Vec::new()),
        EventKind::Rewinding(rewind) => match &rewind.target {
            Some(target) => ("RollbackRequested", vec![field("to", target)]),
            None => ("RetryRequested", Vec::new()),
        },
        EventKind::Ended(phase, outcome) => {
            return Some((format!("Run{phase}"), ended("", outcome).1));
        }
        EventKind::Joined(_) | EventKind::CallerLeft(_) | EventKind::Detached => return None,
        EventKind::By(_) | EventKind::Adopted(_) | EventKind::Rewound | EventKind::At(..) => {
            return None;
        }
    };
    Some((kind.to_owned(), data))
}

fn of_frame(node: &Node, change: &Change) -> Option<Described> {
    let subject = match node.kind {
        Kind::Compensation { .. } => Some("Undo"),
        Kind::Round {
            variable: Some(_), ..
        } => Some("Item"),
        Kind::Round { .. } => Some("Round"),
        _ => (node.role == Role::Step).then_some("Step"),
    };
    let (kind, data) = match change {
        Change::Entered(_, slot) => {
            let index = matches!(node.kind, Kind::Round { .. }).then(|| field("index", slot));
            return Some((format!("{}Started", subject?), index.into_iter().collect()));
        }
        Change::Left(phase) => return Some((format!("{}{phase}", subject?), Vec::new())),
        Change::Reported(_, outcome) => return Some(ended("Attempt", outcome)),
        Change::ChildAnswered(outcome) => return Some(ended("Child", outcome)),
        Change::Ending(Outcome::Failed(error))
            if !matches!(
                node.kind,
                Kind::ForEach { .. } | Kind::Parallel { .. } | Kind::Race { .. }
            ) =>
        {
            ("ErrorRaised", vec![field("error", error)])
        }
        Change::TimerSet(due) => ("TimerSet", vec![field("due", due)]),
        Change::TimerFired => ("TimerFired", Vec::new()),
        Change::Scheduled(_, job) => match &job.pod {
            Some(pod) => (
                "TaskScheduled",
                vec![field("image", &pod.image), field("input", &job.input)],
            ),
            None => (
                "TaskScheduled",
                vec![
                    field("queue", &job.queue),
                    field("activity", &job.activity),
                    field("input", &job.input),
                ],
            ),
        },
        Change::FilesStored(files, indexes) => (
            "FilesStored",
            vec![field("files", files), field("indexes", indexes)],
        ),
        Change::Superseded => ("AttemptSuperseded", Vec::new()),
        Change::Checkpointed(_) => return None,
        Change::Leased(worker, number, _) => (
            "AttemptStarted",
            vec![field("worker", worker), field("attempt", number)],
        ),
        Change::Lost(_) | Change::Abandoned(_, true) => {
            ("AttemptLost", vec![field("reason", &change.loss())])
        }
        Change::Abandoned(_, false) => ("AttemptReturned", Vec::new()),
        Change::SignalTaken(name, _) => ("SignalTaken", vec![field("name", name)]),
        Change::VarsSet(values) => ("VarsSet", vec![field("vars", values)]),
        Change::ChildRequested(call) => (
            "ChildRequested",
            vec![
                field("name", &call.name),
                field("template", &call.template),
                field("input", &call.input),
            ],
        ),
        Change::LockRequested { key, .. } => ("LockRequested", vec![field("key", key)]),
        Change::LockGranted => ("LockGranted", Vec::new()),
        Change::ResultReused => ("ResultRecalled", Vec::new()),
        Change::Ending(_)
        | Change::ItemsListed { .. }
        | Change::UntilSatisfied
        | Change::CompensationRegistered => {
            return None;
        }
        Change::Requeued(_) | Change::AwaitingSignal(_) | Change::ChildEnded => return None,
    };
    Some((kind.to_owned(), data))
}
