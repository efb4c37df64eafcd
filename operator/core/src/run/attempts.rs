//! The attempts of an `activity` or `pod` step, from being queued to being reported or lost.

use std::collections::BTreeMap;
use std::time::Duration;

use pawl_protocol::{
    Abandoned, ApiError, Code, Failure, FilePointer, Payload, Report, WorkerId, error_type, limits,
};
use uuid::Uuid;

use super::advance::Advanced;
use super::decide::Decider;
use super::event::{Change, readable};
use super::frame::{Attempt, Detail, Status};
use super::{FrameId, Job, Outcome};
use crate::{plan, time};

/// How many times a lost attempt is run again.
const MAX_LOST: u32 = 10;
/// How long a new owner waits for a result before it lets an `attemptTimeout` pass.
const RECOVERY_GRACE: Duration = Duration::from_secs(5);

impl Decider<'_, '_> {
    pub(super) fn schedule(&mut self, id: FrameId, task: &plan::Task) -> Advanced {
        let job = Job::of(task, &self.scope(id))?;
        let (nonce, wait) = (self.nonce(), job.queue_timeout);
        self.change(id, Change::Scheduled(nonce, job.into()));
        self.limit_to(id, wait);
        Ok(())
    }

    pub(super) fn lease(&mut self, id: FrameId, worker: WorkerId, config: Option<Uuid>) {
        let Some(Attempt {
            status: Status::Queued,
            job,
            lost,
            ..
        }) = self.attempt(id)
        else {
            return;
        };
        let (limit, number) = (
            job.attempt_timeout,
            self.run
                .state
                .attempt(&self.run.plan, id)
                .saturating_add(*lost),
        );
        self.change(id, Change::Leased(worker, number, config));
        self.limit_to(id, limit);
    }

    /// Puts off the timeouts of leased attempts that are due or nearly so. Such an attempt may have finished in time,
    /// while the database was away, and timing it out would repeat its work.
    pub(super) fn extend_attempts(&mut self) {
        let horizon = time::after(self.turn.now, RECOVERY_GRACE);
        let soon = self
            .run
            .state
            .timers
            .iter()
            .take_while(|(due, _)| *due < horizon)
            .map(|(_, id)| *id);
        let is_leased = |id: &FrameId| {
            self.run
                .task(*id)
                .is_some_and(|task| task.worker().is_some())
        };
        for id in soon.filter(is_leased).collect::<Vec<_>>() {
            self.change(id, Change::TimerSet(horizon));
        }
    }

    pub(super) fn checkpoint(&mut self, id: FrameId, data: Payload) {
        let Some(task) = self.run.task(id) else {
            return;
        };
        if data.size() > limits::PAYLOAD {
            if !task.is_interrupted() {
                self.end(id, self.blame(id, Failure::too_large("the checkpoint")));
            }
        } else if self
            .frame(id)
            .checkpoint
            .as_ref()
            .is_none_or(|last| last.data != data)
        {
            self.change(id, Change::Checkpointed(data));
        }
    }

    pub(super) fn report(&mut self, id: FrameId, report: Report) -> Result<(), ApiError> {
        let task = self.run.task(id).filter(|task| task.id() == report.attempt);
        let is_interrupted = task
            .ok_or_else(|| Code::Conflict.with_message("the attempt is over"))?
            .is_interrupted();
        let nonce = report.attempt.nonce;
        let result = match (report.abandoned, report.error) {
            // It stopped because it was told to, so it is not lost.
            (Some(Abandoned::Interrupted), _) if is_interrupted => Ok((Outcome::Cancelled, None)),
            (Some(how), _) => {
                self.lose(id, Change::Abandoned(nonce, how == Abandoned::Interrupted));
                return Ok(());
            }
            (None, Some(failure)) => Err(failure.bounded()),
            (None, None) if report.output.size() > limits::PAYLOAD => {
                Err(Failure::too_large("the result"))
            }
            (None, None) => pointers(report.attempt, report.files)
                .map(|files| (Outcome::Succeeded(report.output), files)),
        };
        let (outcome, files) = result.unwrap_or_else(|failure| (self.blame(id, failure), None));
        if let Some(files) = files.filter(|_| !is_interrupted) {
            let indexes = self.run.state.indexes(&self.run.plan, id);
            self.change(id, Change::Filed(files, indexes));
        }
        self.change(id, Change::Reported(nonce, outcome));
        Ok(())
    }

    pub(super) fn expire(&mut self, id: FrameId) {
        let Some(Attempt {
            status: Status::Leased(_),
            job,
            ..
        }) = self.attempt(id)
        else {
            return;
        };
        let why = format!(
            "no heartbeat came within {}",
            readable(job.heartbeat_timeout.unwrap_or_default())
        );
        if !self.frame(id).is_stopping() {
            self.end(id, self.blame(id, Failure::new(error_type::TIMEOUT, &why)));
        }
        self.change(id, Change::Lost(why));
    }

    /// Ends an attempt that has no result, by `change`, and queues another if the step allows it.
    pub(super) fn lose(&mut self, id: FrameId, change: Change) {
        let Some(at_most_once) = self.run.task(id).map(|task| task.is_at_most_once()) else {
            return;
        };
        let why = change.loss().map(str::to_owned);
        self.change(id, change);
        let Some(attempt) = self.attempt(id).filter(|_| !self.frame(id).is_stopping()) else {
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
                let (wait, nonce) = (attempt.job.queue_timeout, self.nonce());
                self.change(id, Change::Requeued(nonce));
                return self.limit_to(id, wait);
            }
        };
        self.end(id, self.blame(id, failure));
    }

    fn limit_to(&mut self, id: FrameId, limit: Option<Duration>) {
        if let Some(limit) = limit {
            self.set_timer(id, limit);
        }
    }

    fn attempt(&self, id: FrameId) -> Option<&Attempt> {
        match &self.run.state.frames.get(&id)?.detail {
            Detail::Attempt(attempt) => Some(attempt),
            _ => None,
        }
    }
}

impl Attempt {
    /// What it fails with when its timer fires.
    pub(super) fn timed_out(&self) -> Failure {
        let why = match self.status {
            Status::Queued => {
                format!(
                    "no worker began it within {}",
                    readable(self.job.queue_timeout.unwrap_or_default())
                )
            }
            _ => format!(
                "the attempt ran for more than {}",
                readable(self.job.attempt_timeout.unwrap_or_default())
            ),
        };
        Failure::new(error_type::TIMEOUT, why)
    }
}

/// `steps.NAME.files` for an attempt that has left files of these `names`. They can only be its own.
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
