//! Stored events as the API shows them. The stored form is the interpreter's, and may change; this one is public.

use pawl_protocol::{HistoryEvent, Payload};

use super::event::{Change, Fact};
use super::{Entry, Outcome};
use crate::plan::{Kind, Node, Plan, Role};

type Described = (String, Vec<(&'static str, Payload)>);

/// The events of `entry` that mean something to a user.
pub fn describe(plan: &Plan, entry: &Entry) -> Vec<HistoryEvent> {
    let mut asker = None;
    let described = entry.events.iter().filter_map(|event| {
        let by = match &event.0 {
            Fact::By(who) => asker.replace(who),
            Fact::Started { origin, .. } => origin.by.as_ref(),
            _ => asker.take(),
        };
        let (step, (kind, data)) = match &event.0 {
            Fact::At(_, node, change) => {
                let node = &plan[*node];
                let (kind, mut data) = of_frame(node, change)?;
                data.extend(node.undoes.then(|| field("undo", &true)));
                (
                    Some(plan[node.step].name.to_string()).filter(|name| !name.is_empty()),
                    (kind, data),
                )
            }
            fact => (None, of_run(fact)?),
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

fn of_run(fact: &Fact) -> Option<Described> {
    let (kind, data) = match fact {
        Fact::Started { input, .. } => ("RunStarted", vec![field("input", input)]),
        Fact::Signalled { name, payload, .. } => (
            "SignalReceived",
            vec![field("name", name), field("payload", payload)],
        ),
        Fact::CancelRequested(why) => ("CancelRequested", vec![field("reason", why)]),
        Fact::Paused { .. } => ("RunPaused", Vec::new()),
        Fact::Resumed => ("RunResumed", Vec::new()),
        Fact::Rewinding(rewind) => match &rewind.target {
            Some(target) => ("RollbackRequested", vec![field("to", target)]),
            None => ("RetryRequested", Vec::new()),
        },
        Fact::Ended(phase, outcome) => return Some((format!("Run{phase}"), ended("", outcome).1)),
        Fact::Joined(_) | Fact::CallerLeft(_) | Fact::Detached => return None,
        Fact::By(_) | Fact::Adopted(_) | Fact::Rewound | Fact::At(..) => return None,
    };
    Some((kind.to_owned(), data))
}

fn of_frame(node: &Node, change: &Change) -> Option<Described> {
    let subject = match node.kind {
        Kind::Undo { .. } => Some("Undo"),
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
        Change::Answered(outcome) => return Some(ended("Child", outcome)),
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
        Change::Filed(files, indexes) => (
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
        Change::Took(name, _) => ("SignalTaken", vec![field("name", name)]),
        Change::Assigned(values) => ("VarsSet", vec![field("vars", values)]),
        Change::Called(call) => (
            "ChildRequested",
            vec![
                field("name", &call.name),
                field("template", &call.template),
                field("input", &call.input),
            ],
        ),
        Change::Requested { key, .. } => ("LockRequested", vec![field("key", key)]),
        Change::Granted => ("LockGranted", Vec::new()),
        Change::Recalled => ("ResultRecalled", Vec::new()),
        Change::Ending(_) | Change::Listed { .. } | Change::Satisfied | Change::Owed => {
            return None;
        }
        Change::Requeued(_) | Change::Awaiting(_) | Change::ChildEnded => return None,
    };
    Some((kind.to_owned(), data))
}
