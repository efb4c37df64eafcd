//! One call of the interpreter: its time, its randomness and its results.

use super::effect::Effect;
use super::event::Event;
use jiff::Timestamp;

/// The time and the randomness that a decision uses, and the events and effects that it produces.
#[derive(Debug)]
pub struct Turn<'a> {
    /// The time that the events are recorded with.
    pub now: Timestamp,
    /// The source of ids and jitter.
    pub rng: &'a mut fastrand::Rng,
    /// The events to store.
    pub events: Vec<Event>,
    /// The actions to take once the events are stored.
    pub effects: Vec<Effect>,
}

impl<'a> Turn<'a> {
    /// Creates a turn in which nothing has happened yet.
    pub fn new(now: Timestamp, rng: &'a mut fastrand::Rng) -> Self {
        Self {
            now,
            rng,
            events: Vec::new(),
            effects: Vec::new(),
        }
    }
}
