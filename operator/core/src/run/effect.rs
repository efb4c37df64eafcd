//! The actions that events require of the engine, as data.

use pawl_protocol::Nonce;

use super::frame_id::FrameId;
use super::message::Message;

/// An action to take once the events that caused it are stored.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// The attempt in this frame is ready for a worker.
    Offer(FrameId),
    /// The worker that holds this attempt should stop, and then report.
    Interrupt(Nonce),
    /// This attempt is neither ready nor leased any more.
    Retire(Nonce),
    /// The message must be delivered exactly once, and in order.
    Send(Box<Message>),
}
