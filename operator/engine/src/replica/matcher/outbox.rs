//! The messages that a matcher has produced and its replica has yet to route.

use pawl_protocol::AttemptId;

use crate::types::ids::{Shard, ShardAssignment, Slot};
use crate::types::peer_message::{PeerMessage, ToOwner};

pub(super) struct Outbox {
    assignment: ShardAssignment,
    messages: Vec<(Slot, PeerMessage)>,
}

impl Outbox {
    pub(super) fn new(assignment: ShardAssignment) -> Self {
        Self {
            assignment,
            messages: Vec::new(),
        }
    }

    /// The replica that owns the run of `attempt`.
    pub(super) fn owner_of(&self, attempt: AttemptId) -> Slot {
        self.assignment.owner_of(Shard::of(attempt.run))
    }

    pub(super) fn send(&mut self, to: Slot, message: PeerMessage) {
        self.messages.push((to, message));
    }

    pub(super) fn send_to_owner(&mut self, attempt: AttemptId, message: ToOwner) {
        self.send(self.owner_of(attempt), PeerMessage::ToOwner(message));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    pub(super) fn take(&mut self) -> Vec<(Slot, PeerMessage)> {
        std::mem::take(&mut self.messages)
    }
}
