//! A run's attempts, as its owner sees them.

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
    /// The frame that it is in.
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

    /// The attempt's id.
    pub fn id(&self) -> AttemptId {
        AttemptId {
            run: self.state.origin.id,
            nonce: self.attempt.nonce,
        }
    }

    /// Roughly the bytes that its worker is to be given.
    pub fn size(&self) -> usize {
        self.job().input.size()
            + self
                .frame
                .checkpoint
                .as_ref()
                .map_or(0, |checkpoint| checkpoint.data.size())
    }

    /// What it is to do, and where.
    pub fn job(&self) -> &'a Job {
        &self.attempt.job
    }

    /// When its task was first ready.
    pub fn since(&self) -> Timestamp {
        self.attempt.since
    }

    /// Whether an attempt before it was lost.
    pub fn has_lost_any(&self) -> bool {
        self.attempt.lost > 0
    }

    /// Who holds it.
    pub fn worker(&self) -> Option<&'a WorkerId> {
        match &self.attempt.status {
            AttemptStatus::Leased(worker) => Some(worker),
            _ => None,
        }
    }

    /// Whether its worker should stop.
    pub fn is_interrupted(&self) -> bool {
        self.frame.is_stopping()
    }

    /// Whether it is stopping because its own `attemptTimeout` passed.
    pub fn has_timed_out(&self) -> bool {
        self.frame.ending.is_some()
    }

    /// Whether it must not be run a second time.
    pub fn is_at_most_once(&self) -> bool {
        self.step_task().is_some_and(|task| task.at_most_once)
    }

    /// The digest of the `config` that it was leased under.
    pub fn config(&self) -> Option<uuid::Uuid> {
        self.attempt.config
    }

    /// Which attempt it is, once it is leased.
    pub fn number(&self) -> u32 {
        self.attempt.number
    }

    /// Its step's name.
    pub fn step(&self) -> &'a Arc<str> {
        &self.plan[self.plan[self.frame.node].step].name
    }

    /// The `podTemplate` of its `pod` step.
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

    /// What its worker is given, on a queue that has this `config`.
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
