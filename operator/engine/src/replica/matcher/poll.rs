//! A worker's exchange that has not been answered yet.

use jiff::Timestamp;
use pawl_protocol::AttemptId;

use super::fence::RequiredBatch;
use crate::types::ids::Set;
use crate::types::peer_message::CallId;
use crate::types::reply::Reply;

pub(super) struct Poll {
    pub reply: Reply,
    pub call: CallId,
    /// The attempts that the worker says it is running.
    pub holding: Set<AttemptId>,
    /// The only attempt that the worker may have, if the worker is a task pod.
    pub claim: Option<AttemptId>,
    /// The number of tasks that the worker has room for.
    pub want: usize,
    /// The time at which the poll is answered even if there is nothing to tell the worker.
    pub deadline: Timestamp,
    pub required_batch: RequiredBatch,
    /// True if the request carried results, checkpoints or logs, which the answer acknowledges.
    pub has_results: bool,
    /// The number of owners that have yet to commit their part of those results.
    pub pending_acks: usize,
    /// The attempts whose results an owner has rejected as stale.
    pub refused: Vec<AttemptId>,
    /// The attempts that are leased to the worker and missing from `holding`.
    pub to_deliver: Vec<AttemptId>,
    /// The estimated size of the answer, including the tasks that are only granted so far.
    pub bytes: usize,
}
