//! The parts that make up an owner, as the handlers receive them.

use std::collections::VecDeque;

use pawl_core::run::{Input, TaskRef};
use pawl_protocol::{AttemptId, RunId};

use super::parts::child_requests::{ChildRequests, RequestKey};
use super::parts::commit_pipeline::CommitPipeline;
use super::parts::context::Context;
use super::parts::loader::Loader;
use super::parts::lock_table::LockTable;
use super::parts::run_table::RunTable;
use super::parts::scheduler::RunScheduler;
use super::parts::task_index::TaskIndex;
use super::parts::telemetry::Telemetry;
use crate::types::batch::Envelope;
use crate::types::ids::Name;
use crate::types::reply::Reply;
use crate::types::start::Start;

/// Each queue's window while memory is tight.
const NARROW_WINDOW: usize = 100;

/// A request that can be served only once the latest run of a name, if there is one, is in memory.
pub enum PendingRequest {
    Start {
        start: Box<Start>,
        wait: bool,
        reply: Reply,
    },
    ApplyInput {
        only: Option<RunId>,
        input: Input,
        reply: Reply,
    },
    Inspect(Reply),
    Await(Reply),
    Message(Box<Envelope>),
    /// A step's request for a child. `may_retry` is false if the child has just been retried for
    /// that step.
    Child {
        key: RequestKey,
        may_retry: bool,
    },
}

pub struct OwnerState {
    pub context: Context,
    pub runs: RunTable,
    pub scheduler: RunScheduler,
    pub tasks: TaskIndex,
    pub locks: LockTable,
    pub child_requests: ChildRequests,
    pub loader: Loader<PendingRequest>,
    /// The requests that wait for a later batch, oldest first.
    pub postponed: VecDeque<(Name, PendingRequest)>,
    pub commit: CommitPipeline,
    pub telemetry: Telemetry,
}

impl OwnerState {
    pub fn new(context: Context) -> Self {
        Self {
            runs: RunTable::new(context.settings.memory),
            scheduler: RunScheduler::default(),
            tasks: TaskIndex::default(),
            locks: LockTable::default(),
            child_requests: ChildRequests::default(),
            loader: Loader::new(context.now),
            postponed: VecDeque::new(),
            commit: CommitPipeline::new(
                context.assignment,
                context.settings.spans.clone(),
                context.catalog.revision,
            ),
            telemetry: Telemetry::default(),
            context,
        }
    }

    /// The number of each queue's ready tasks that are kept in memory, if the tasks are small.
    pub fn window(&self) -> usize {
        let window = self.context.settings.window;
        if self.runs.budget().is_tight() {
            window.min(NARROW_WINDOW)
        } else {
            window
        }
    }

    /// The task of an attempt that is ready or leased.
    pub fn task(&self, attempt: AttemptId) -> Option<TaskRef<'_>> {
        let key = self.tasks.get(attempt)?.key;
        self.runs[attempt.run].machine.task(key)
    }

    /// Checks each part, and then that the parts agree with each other.
    #[cfg(test)]
    pub fn check_invariants(&self) {
        use super::parts::resident::Residency;

        self.runs.check_invariants();
        self.scheduler.check_invariants(
            self.runs
                .iter()
                .map(|(id, resident)| (id, &resident.schedule)),
        );
        self.tasks.check_invariants();
        self.locks.check_invariants();
        self.child_requests.check_invariants();
        let cached = self
            .runs
            .iter()
            .filter(|(_, resident)| resident.residency() == Residency::Cached);
        self.loader.check_invariants(cached.map(|(id, _)| id));
        self.commit.check_invariants();

        let mut indexed = 0;
        for (_, resident) in self
            .runs
            .iter()
            .filter(|(_, resident)| resident.is_active())
        {
            for (_, task) in resident.machine.tasks() {
                let entry = self
                    .tasks
                    .get(task.id())
                    .expect("an active run's task is in the index");
                assert_eq!(
                    entry.worker(),
                    task.worker(),
                    "the index has another worker than the run"
                );
            }
            assert_eq!(
                resident.indexed_tasks,
                resident.machine.tasks().count(),
                "a run's tasks are miscounted"
            );
            indexed += resident.indexed_tasks;
        }
        assert_eq!(
            indexed,
            self.tasks.iter().count(),
            "the index has a task of no active run"
        );
    }
}
