//! Small values for the matcher's unit tests.

use std::cmp::Reverse;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Nonce, RunId, WorkerId};
use uuid::Uuid;

use crate::types::ids::TaskKey;
use crate::types::peer_message::Rank;

pub(super) fn at(second: i64) -> Timestamp {
    Timestamp::from_second(second).unwrap()
}

/// The only attempt of the run with this number.
pub(super) fn attempt(number: u8) -> AttemptId {
    AttemptId {
        run: RunId(Uuid::from_u128(number.into())),
        nonce: Nonce(0),
    }
}

pub(super) fn rank(number: u8, priority: i32, since: i64) -> Rank {
    (
        Reverse(priority),
        at(since),
        attempt(number).run,
        TaskKey(0),
    )
}

pub(super) fn worker(number: u8) -> WorkerId {
    WorkerId(format!("host-{number}/process").into())
}
