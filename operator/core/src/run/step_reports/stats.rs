//! The counts and the sample of executions that are kept for one step.

use std::collections::VecDeque;

use jiff::Timestamp;
use pawl_protocol::{Counts, Execution, Failure, Phase, Progress};

use crate::plan::NodeId;
use crate::run::frame_id::FrameId;

/// What is known of one step.
#[derive(Debug, Default)]
pub(super) struct StepStats {
    /// The node that is entered once for each execution: the step's innermost head.
    pub node: Option<NodeId>,
    pub totals: Totals,
    pub with_error: VecDeque<Execution>,
    pub without_error: VecDeque<Execution>,
}

/// What a rewind takes back.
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

    /// Where a step inside a loop stands, while it is running in no item.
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
