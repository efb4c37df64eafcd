//! A read-only view of a run's attempts, for the run's owner.

use std::sync::Arc;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Payload, Program, SdkOptions, Task, WorkerId, WorkerKind};

use super::frame::{Attempt, AttemptStatus, Detail, Frame};
use super::frame_id::FrameId;
use super::job::Job;
use super::state::State;
use crate::plan::{Kind, Plan};

/// An attempt that is ready or leased.
#[derive(Clone, Copy)]
pub struct TaskRef<'a> {
    plan: &'a Plan,
    state: &'a State,
    frame: &'a Frame,
    attempt: &'a Attempt,
    /// The frame that holds the attempt.
    pub at: FrameId,
}

impl<'a> TaskRef<'a> {
    /// Returns the attempt in the frame `at`, if that attempt is ready or leased.
    pub(super) fn find(plan: &'a Plan, state: &'a State, at: FrameId) -> Option<Self> {
        let frame = state.frames.get(&at)?;
        let Detail::Attempt(attempt) = &frame.detail else {
            return None;
        };
        let is_live = match attempt.status {
            AttemptStatus::Queued => !state.paused,
            AttemptStatus::Leased(_) => true,
            AttemptStatus::Over => false,
        };
        is_live.then_some(Self {
            plan,
            state,
            frame,
            attempt,
            at,
        })
    }

    /// Returns the attempt's id.
    pub fn id(&self) -> AttemptId {
        AttemptId {
            run: self.state.origin.id,
            nonce: self.attempt.nonce,
        }
    }

    /// Returns the bytes of the input and the checkpoint that the worker is to be given.
    pub fn size(&self) -> usize {
        self.job().input.size()
            + self
                .frame
                .checkpoint
                .as_ref()
                .map_or(0, |checkpoint| checkpoint.data.size())
    }

    /// Returns the attempt's job.
    pub fn job(&self) -> &'a Job {
        &self.attempt.job
    }

    /// Returns the time at which the task first became ready.
    pub fn since(&self) -> Timestamp {
        self.attempt.since
    }

    /// Returns true if an earlier attempt was lost.
    pub fn has_lost_any(&self) -> bool {
        self.attempt.lost > 0
    }

    /// Returns the worker that holds the attempt.
    pub fn worker(&self) -> Option<&'a WorkerId> {
        match &self.attempt.status {
            AttemptStatus::Leased(worker) => Some(worker),
            _ => None,
        }
    }

    /// Returns true if the worker should stop the attempt.
    pub fn is_interrupted(&self) -> bool {
        self.frame.is_stopping()
    }

    /// Returns true if the attempt is stopping because its own `attemptTimeout` passed.
    pub fn has_timed_out(&self) -> bool {
        self.frame.ending.is_some()
    }

    /// Returns true if the task must not run a second time.
    pub fn is_at_most_once(&self) -> bool {
        self.step_task().is_some_and(|task| task.at_most_once)
    }

    /// Returns the digest of the `config` under which the attempt was leased.
    pub fn config(&self) -> Option<uuid::Uuid> {
        self.attempt.config
    }

    /// Returns the attempt's number, once the attempt is leased.
    pub fn number(&self) -> u32 {
        self.attempt.number
    }

    /// Returns the name of the attempt's step.
    pub fn step(&self) -> &'a Arc<str> {
        &self.plan[self.plan[self.frame.node].step].name
    }

    /// Returns the `podTemplate`, if the step is a `pod` step.
    pub fn pod_template(&self) -> Option<&'a Payload> {
        self.pod().map(|pod| &pod.template)
    }

    fn pod(&self) -> Option<&'a crate::plan::Pod> {
        self.step_task()?.pod.as_ref()
    }

    fn step_task(&self) -> Option<&'a crate::plan::Task> {
        match &self.plan[self.frame.node].kind {
            Kind::Task(task) => Some(task),
            _ => None,
        }
    }

    /// Builds the task that the worker is given, on a queue that has this `config`.
    pub fn for_worker(&self, config: Payload) -> Task {
        let job = self.job();
        let program = self.pod().zip(job.pod.as_ref()).map(|(pod, values)| {
            Box::new(Program {
                command: pod.command.clone(),
                script: pod.script.clone(),
                env: values.env.clone(),
            })
        });
        Task {
            attempt: self.id(),
            number: self.attempt.number,
            activity: job.activity.clone(),
            input: job.input.clone(),
            config,
            checkpoint: self
                .frame
                .checkpoint
                .as_ref()
                .map(|checkpoint| checkpoint.data.clone())
                .unwrap_or_default(),
            files: job.files.keys().cloned().collect(),
            terms: self
                .worker()
                .is_some_and(|worker| worker.kind() == WorkerKind::TemporalSdk)
                .then(|| SdkOptions {
                    has_input: self.step_task().is_some_and(|task| task.input.is_some()),
                    attempt_timeout: job.attempt_timeout,
                    heartbeat_timeout: job.heartbeat_timeout,
                }),
            traceparent: None,
            idempotency_key: self.frame.key,
            run: self.state.origin.name.clone(),
            step: self.step().clone(),
            program,
        }
    }
}
