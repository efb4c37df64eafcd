//! One call of the interpreter: its time, its randomness and its results.

use super::effect::Effect;
use super::event::Event;
use jiff::Timestamp;

/// The time and the randomness of a decision, and what comes of it.
#[derive(Debug)]
pub struct Turn<'a> {
    /// The time that its events are recorded with.
    pub now: Timestamp,
    /// For ids and jitter.
    pub rng: &'a mut fastrand::Rng,
    /// What must be stored.
    pub events: Vec<Event>,
    /// What must be done once they are.
    pub effects: Vec<Effect>,
}

impl<'a> Turn<'a> {
    /// A turn in which nothing has happened yet.
    pub fn new(now: Timestamp, rng: &'a mut fastrand::Rng) -> Self {
        Self {
            now,
            rng,
            events: Vec::new(),
            effects: Vec::new(),
        }
    }
}
