//! The attempts of an `activity` or `pod` step, from being queued to being reported or lost.

use std::collections::BTreeMap;
use std::time::Duration;

use pawl_protocol::{
    Abandoned, ApiError, Code, Failure, FilePointer, Payload, Report, WorkerId, error_type, limits,
};
use uuid::Uuid;

use super::decider::{AdvanceResult, Decider};
use super::job;
use crate::run::event::Change;
use crate::run::frame::{Attempt, AttemptStatus, Detail};
use crate::run::frame_id::FrameId;
use crate::run::outcome::Outcome;
use crate::{plan, time};

/// The number of times that a lost attempt is run again.
const MAX_LOST: u32 = 10;
/// The time that a new owner waits for a result before it lets an `attemptTimeout` pass.
const RECOVERY_GRACE: Duration = Duration::from_secs(5);

pub(super) fn schedule(decider: &mut Decider, id: FrameId, task: &plan::Task) -> AdvanceResult {
    let job = job::evaluate(task, &decider.scope(id))?;
    let nonce = decider.nonce();
    let wait = job.queue_timeout;
    decider.change(id, Change::Scheduled(nonce, job.into()));
    set_timeout(decider, id, wait);
    Ok(())
}

pub(super) fn lease(decider: &mut Decider, id: FrameId, worker: WorkerId, config: Option<Uuid>) {
    let Some(Attempt {
        status: AttemptStatus::Queued,
        job,
        lost,
        ..
    }) = attempt_in(decider, id)
    else {
        return;
    };
    let limit = job.attempt_timeout;
    let number = decider
        .state
        .attempt(decider.plan, id)
        .saturating_add(*lost);
    decider.change(id, Change::Leased(worker, number, config));
    set_timeout(decider, id, limit);
}

/// Postpones the timeouts of leased attempts that are due or nearly due. Such an attempt may have
/// finished in time while the database was unavailable, and timing it out would repeat its work.
pub(super) fn extend_attempts(decider: &mut Decider) {
    let horizon = time::after(decider.turn.now, RECOVERY_GRACE);
    let soon = decider
        .state
        .timers
        .iter()
        .take_while(|(due, _)| *due < horizon)
        .map(|(_, id)| *id);
    let is_leased = |id: &FrameId| {
        decider
            .task(*id)
            .is_some_and(|task| task.worker().is_some())
    };
    for id in soon.filter(is_leased).collect::<Vec<_>>() {
        decider.change(id, Change::TimerSet(horizon));
    }
}

pub(super) fn checkpoint(decider: &mut Decider, id: FrameId, data: Payload) {
    let Some(task) = decider.task(id) else {
        return;
    };
    if data.size() > limits::PAYLOAD {
        if !task.is_interrupted() {
            decider.end(
                id,
                decider.attribute_to_step(id, Failure::too_large("the checkpoint")),
            );
        }
    } else if decider
        .frame(id)
        .checkpoint
        .as_ref()
        .is_none_or(|last| last.data != data)
    {
        decider.change(id, Change::Checkpointed(data));
    }
}

pub(super) fn report(decider: &mut Decider, id: FrameId, report: Report) -> Result<(), ApiError> {
    let task = decider.task(id).filter(|task| task.id() == report.attempt);
    let is_interrupted = task
        .ok_or_else(|| Code::Conflict.with_message("the attempt is over"))?
        .is_interrupted();
    let nonce = report.attempt.nonce;
    let result = match (report.abandoned, report.error) {
        // The worker was told to stop the attempt, so the attempt does not count as lost.
        (Some(Abandoned::Interrupted), _) if is_interrupted => Ok((Outcome::Cancelled, None)),
        (Some(how), _) => {
            lose(
                decider,
                id,
                Change::Abandoned(nonce, how == Abandoned::Interrupted),
            );
            return Ok(());
        }
        (None, Some(failure)) => Err(failure.bounded()),
        (None, None) if report.output.size() > limits::PAYLOAD => {
            Err(Failure::too_large("the result"))
        }
        (None, None) => pointers(report.attempt, report.files)
            .map(|files| (Outcome::Succeeded(report.output), files)),
    };
    let (outcome, files) =
        result.unwrap_or_else(|failure| (decider.attribute_to_step(id, failure), None));
    if let Some(files) = files.filter(|_| !is_interrupted) {
        let indexes = decider.state.indexes(decider.plan, id);
        decider.change(id, Change::FilesStored(files, indexes));
    }
    decider.change(id, Change::Reported(nonce, outcome));
    Ok(())
}

pub(super) fn expire(decider: &mut Decider, id: FrameId) {
    let Some(Attempt {
        status: AttemptStatus::Leased(_),
        job,
        ..
    }) = attempt_in(decider, id)
    else {
        return;
    };
    let why = format!(
        "no heartbeat came within {}",
        readable(job.heartbeat_timeout.unwrap_or_default())
    );
    if !decider.frame(id).is_stopping() {
        decider.end(
            id,
            decider.attribute_to_step(id, Failure::new(error_type::TIMEOUT, &why)),
        );
    }
    decider.change(id, Change::Lost(why));
}

/// Records `change`, which ends an attempt without a result, and queues another attempt if the step
/// allows one.
pub(super) fn lose(decider: &mut Decider, id: FrameId, change: Change) {
    let Some(at_most_once) = decider.task(id).map(|task| task.is_at_most_once()) else {
        return;
    };
    let why = change.loss().map(str::to_owned);
    decider.change(id, change);
    let Some(attempt) = attempt_in(decider, id).filter(|_| !decider.frame(id).is_stopping()) else {
        return;
    };
    let failure = match why {
        Some(why) if at_most_once => {
            Failure::fatal(error_type::LOST, format!("the attempt was lost: {why}"))
        }
        Some(why) if attempt.lost > MAX_LOST => Failure::new(
            error_type::LOST,
            format!("{} attempts were lost; the last: {why}", attempt.lost),
        ),
        _ => {
            let wait = attempt.job.queue_timeout;
            let nonce = decider.nonce();
            decider.change(id, Change::Requeued(nonce));
            return set_timeout(decider, id, wait);
        }
    };
    decider.end(id, decider.attribute_to_step(id, failure));
}

fn set_timeout(decider: &mut Decider, id: FrameId, limit: Option<Duration>) {
    if let Some(limit) = limit {
        decider.set_timer(id, limit);
    }
}

fn attempt_in<'a>(decider: &'a Decider, id: FrameId) -> Option<&'a Attempt> {
    match &decider.state.frames.get(&id)?.detail {
        Detail::Attempt(attempt) => Some(attempt),
        _ => None,
    }
}

/// Returns the failure of an attempt whose timer has fired.
pub(super) fn timed_out(attempt: &Attempt) -> Failure {
    let why = match attempt.status {
        AttemptStatus::Queued => {
            format!(
                "no worker began it within {}",
                readable(attempt.job.queue_timeout.unwrap_or_default())
            )
        }
        _ => format!(
            "the attempt ran for more than {}",
            readable(attempt.job.attempt_timeout.unwrap_or_default())
        ),
    };
    Failure::new(error_type::TIMEOUT, why)
}

/// Returns `steps.NAME.files` for an attempt that has stored files with these `names`. Each pointer
/// is built from `set`, so a worker cannot point to another attempt's files.
fn pointers(set: pawl_protocol::AttemptId, names: Vec<String>) -> Result<Option<Payload>, Failure> {
    if names.is_empty() {
        return Ok(None);
    }
    if names.len() > limits::FILES {
        return Err(Failure::too_many_files());
    }
    names
        .iter()
        .try_for_each(|name| FilePointer::check_name(name))
        .map_err(|why| Failure::fatal(error_type::INVALID_OUTPUT, why))?;
    let files = Payload::of(
        &names
            .into_iter()
            .map(|name| (name.clone(), FilePointer { set, name }))
            .collect::<BTreeMap<_, _>>(),
    );
    if files.size() > limits::PAYLOAD {
        Err(Failure::too_large("the list of files"))
    } else {
        Ok(Some(files))
    }
}

/// Writes a duration as a definition would, for messages.
fn readable(duration: Duration) -> String {
    format!(
        "{:#}",
        jiff::SignedDuration::try_from(duration).unwrap_or(jiff::SignedDuration::MAX)
    )
}
