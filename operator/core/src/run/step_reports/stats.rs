//! The counts and the sample of executions that are kept for one step.

use std::collections::VecDeque;

use jiff::Timestamp;
use pawl_protocol::{Counts, Execution, Failure, Phase, Progress};

use crate::plan::NodeId;
use crate::run::frame_id::FrameId;

/// The totals and the kept executions of one step.
#[derive(Debug, Default)]
pub(super) struct StepStats {
    /// The node that is entered once for each execution: the step's innermost head.
    pub node: Option<NodeId>,
    pub totals: Totals,
    pub with_error: VecDeque<Execution>,
    pub without_error: VecDeque<Execution>,
}

/// The times and counts of one step. A rewind resets them.
#[derive(Debug, Default)]
pub(super) struct Totals {
    pub first: Option<(FrameId, Timestamp)>,
    pub last: Option<(Timestamp, Phase)>,
    pub error: Option<Failure>,
    pub items: Option<Progress>,
    pub executions: Counts,
    pub undos: Counts,
    pub attempts: u64,
}

impl Totals {
    pub(super) fn counts(&mut self, undo: bool) -> &mut Counts {
        if undo {
            &mut self.undos
        } else {
            &mut self.executions
        }
    }

    /// Returns the phase of a step inside a loop, while the step is not running in any item.
    pub(super) fn phase(&self, is_passed: bool) -> Phase {
        match self.last {
            _ if self.executions.failed > 0 => Phase::Failed,
            Some((_, Phase::Skipped)) if self.executions.succeeded > 0 => Phase::Succeeded,
            Some((_, phase)) => phase,
            None if is_passed => Phase::Skipped,
            None => Phase::Pending,
        }
    }
}
