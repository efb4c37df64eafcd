//! A run in memory: giving it inputs, and writing down what comes of them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use jiff::Timestamp;
use pawl_core::run::{Effect, Entry, Event, Input, Message, Run, Turn};
use pawl_protocol::{ApiError, Code, Payload, RunId};
use tracing::error;

use super::budget::UNIT;
use super::child_requests::Blocker;
use super::requests::PendingRequest;
use super::{Owner, Release};
use crate::types::batch::{Backlog, Log, Row, RunWrite, StorageState};
use crate::types::codec::{encode_history, encode_within};
use crate::types::ids::{Name, PlanId, Slot};
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::PeerMessage;

/// History is folded into a checkpoint once there is this much of it, and the checkpoint would be much the smaller.
pub(super) const SNAPSHOT_BYTES: usize = 256 << 10;
/// A state that is larger gets no checkpoint, and is folded from an earlier one.
const MAX_SNAPSHOT: usize = 256 << 20;
/// A run that yields more often than a million items would make it is spinning, and is slowed to spare the disk.
const EAGER_YIELDS: u64 = 10_000;
const SPIN_PAUSE: Duration = Duration::from_millis(250);

pub(super) struct Resident {
    pub run: Run,
    pub name: Name,
    pub plan: PlanId,
    /// Whether its timer and tasks are in the owner's indexes. If not, it is only passing through memory.
    pub is_active: bool,
    /// Where the last batch left its row.
    pub stored: Option<StorageState>,
    /// Its ready tasks, while it is not active.
    pub backlog: Vec<Backlog>,
    pub wake_at: Option<Timestamp>,
    /// How many turns in a row have ended with more to do.
    pub yields: u64,
    /// Whether it is among the runs that have yielded.
    pub is_in_line: bool,
    pub tickets: usize,
    /// Roughly its bytes, as the budget has them.
    pub weight: usize,
    pub touched_at: Timestamp,
    pub is_dirty: bool,
    /// Whether a write of it is in flight.
    pub is_in_flight: bool,
    pub unwritten: Vec<Entry>,
    pub logs: Vec<Log>,
    pub next_seq: i64,
    pub snapshot_bytes: usize,
    pub bytes_since_snapshot: usize,
}

impl Resident {
    pub(super) fn new(run: Run, name: Name, plan: PlanId, now: Timestamp) -> Self {
        Self {
            run,
            name,
            plan,
            is_active: false,
            stored: None,
            backlog: Vec::new(),
            wake_at: None,
            yields: 0,
            is_in_line: false,
            tickets: 0,
            weight: 0,
            touched_at: now,
            is_dirty: false,
            is_in_flight: false,
            unwritten: Vec::new(),
            logs: Vec::new(),
            next_seq: 0,
            snapshot_bytes: 0,
            bytes_since_snapshot: 0,
        }
    }

    fn weigh(&self) -> usize {
        UNIT + self.run.state().size().max(self.snapshot_bytes) / UNIT * UNIT
    }

    fn storage(&self) -> StorageState {
        match (self.run.state().has_ended(), self.is_active) {
            (true, _) => StorageState::Ended,
            (false, true) => StorageState::Resident,
            (false, false) => StorageState::Parked,
        }
    }
}

impl Owner {
    pub(super) fn house(&mut self, id: RunId, mut resident: Resident) {
        resident.weight = resident.weigh();
        self.budget
            .reweigh(resident.name.tenant, 0, resident.weight);
        self.runs.insert(id, Box::new(resident));
    }

    pub(super) fn unhouse(&mut self, id: RunId) -> Option<Box<Resident>> {
        let resident = self.runs.remove(&id)?;
        self.budget
            .reweigh(resident.name.tenant, resident.weight, 0);
        if self.names.get(&resident.name) == Some(&id) {
            self.names.remove(&resident.name);
        }
        Some(resident)
    }

    /// Gives an input to a run, if it is still in memory, where nobody is told of a refusal.
    pub(super) fn proceed(&mut self, id: RunId, input: Input) {
        let _ = self.decide(id, input);
    }

    pub(super) fn decide(&mut self, id: RunId, input: Input) -> Result<(), ApiError> {
        let resident = self
            .runs
            .get_mut(&id)
            .ok_or_else(|| Code::Unavailable.with_message("the run is not in memory"))?;
        let mut turn = Turn::new(self.now, &mut self.rng);
        let Ok(result) = catch_unwind(AssertUnwindSafe(|| resident.run.decide(input, &mut turn)))
        else {
            self.quarantine(id, "the interpreter failed on it".to_owned());
            return Err(Code::Unavailable
                .with_message("the interpreter failed, and the run is quarantined"));
        };
        let Turn {
            events, effects, ..
        } = turn;
        self.record(id, events, effects);
        result
    }

    /// Takes in the results of a turn.
    pub(super) fn record(&mut self, id: RunId, events: Vec<Event>, effects: Vec<Effect>) {
        let Some(resident) = self.runs.get_mut(&id) else {
            return;
        };
        if events.is_empty() {
            return self.schedule(id);
        }
        resident.touched_at = self.now;
        let has_just_ended = events.iter().any(Event::is_end);
        match resident.unwritten.last_mut() {
            Some(entry) if entry.at == self.now => entry.events.extend(events),
            _ => resident.unwritten.push(Entry {
                at: self.now,
                events,
            }),
        }
        let tenant = resident.name.tenant;
        self.activate(id, false);
        for effect in effects {
            match effect {
                Effect::Offer(frame) => self.offer(id, frame, false),
                Effect::Interrupt(nonce) => {
                    self.review(pawl_protocol::AttemptId { run: id, nonce })
                }
                Effect::Retire(nonce) => self.retire(pawl_protocol::AttemptId { run: id, nonce }),
                Effect::Send(message) => self.send(Some(id), tenant, *message),
            }
        }
        self.touch(id);
        if has_just_ended {
            self.note_end_of_run(id);
            let unblocked = self.child_requests.unblock(Blocker::End(id)).into_iter();
            self.postponed.extend(unblocked.map(|(name, key)| {
                (
                    name,
                    PendingRequest::Child {
                        key,
                        may_retry: true,
                    },
                )
            }));
        }
        if let Some(resident) = self
            .runs
            .get(&id)
            .filter(|resident| resident.run.state().has_ended())
        {
            let answers = self
                .waiters
                .remove(&id)
                .into_iter()
                .flatten()
                .map(|reply| (reply, resident.run.state().summary()));
            for (reply, summary) in answers.collect::<Vec<_>>() {
                self.reply(Some(id), reply, Ok(Box::new(summary).into()));
            }
        }
    }

    /// Puts a run in the next batch.
    pub(super) fn touch(&mut self, id: RunId) {
        let Some(resident) = self.runs.get_mut(&id) else {
            return;
        };
        if !std::mem::replace(&mut resident.is_dirty, true) {
            self.dirty.push(id);
        }
        self.schedule(id);
    }

    /// Arranges a run's next tick: at its timer, or after the next commit if it has yielded.
    pub(super) fn schedule(&mut self, id: RunId) {
        let Some(resident) = self.runs.get_mut(&id) else {
            return;
        };
        resident.yields = if resident.run.has_yielded() {
            resident.yields + 1
        } else {
            0
        };
        let wake_at = match resident.yields {
            _ if !resident.is_active || self.catalog.halt(resident.name.tenant).is_some() => None,
            0 => resident.run.state().wake_at(),
            1..=EAGER_YIELDS => {
                if !std::mem::replace(&mut resident.is_in_line, true) {
                    self.yielded
                        .entry(resident.name.tenant)
                        .or_default()
                        .push_back(id);
                }
                None
            }
            _ => Some(self.now + SPIN_PAUSE),
        };
        if wake_at != resident.wake_at {
            if let Some(old) = std::mem::replace(&mut resident.wake_at, wake_at) {
                self.timers.remove(&(old, id));
            }
            self.timers.extend(wake_at.map(|due| (due, id)));
        }
    }

    pub(super) fn write_run(&mut self, id: RunId) {
        if self.should_park_now(id) {
            self.park(id);
        }
        let Some(resident) = self.runs.get_mut(&id) else {
            return;
        };
        let (storage, state) = (resident.storage(), resident.run.state());
        resident.is_dirty = false;

        let history: Vec<_> = (resident.next_seq..)
            .zip(encode_history(&resident.unwritten))
            .collect();
        if !history.is_empty() {
            resident.unwritten.clear();
            resident.next_seq += history.len() as i64;
            resident.bytes_since_snapshot +=
                history.iter().map(|(_, body)| body.len()).sum::<usize>();
            let notification = state.origin().resource.as_ref().map(|_| {
                PeerMessage::ChangeNotification(ChangeNotification::Run(resident.name.clone()))
            });
            self.staged.extend(
                notification
                    .map(|notification| Release::PeerMessage(None, Slot::LEADER, notification)),
            );
        }
        // A short history is as quick to fold as a checkpoint is to read.
        let enough = if storage == StorageState::Parked {
            SNAPSHOT_BYTES / 64
        } else {
            SNAPSHOT_BYTES
        };
        let is_due = resident.bytes_since_snapshot
            > enough
                .max(resident.snapshot_bytes)
                .max(2 * state.payload_size());
        let snapshot = is_due
            .then(|| encode_within(state, MAX_SNAPSHOT))
            .flatten()
            .map(|body| (resident.next_seq, body));
        if is_due {
            (resident.snapshot_bytes, resident.bytes_since_snapshot) = (
                snapshot
                    .as_ref()
                    .map_or(MAX_SNAPSHOT, |(_, body)| body.len()),
                0,
            );
        }

        let was = resident.stored.replace(storage);
        let weight = resident.weigh();
        self.budget.reweigh(
            resident.name.tenant,
            std::mem::replace(&mut resident.weight, weight),
            weight,
        );
        let time = if storage == StorageState::Parked {
            state.wake_at()
        } else {
            state.ended_at()
        };
        let row = (was != Some(storage) || storage != StorageState::Resident).then(|| Row {
            was,
            storage,
            takes_name: was.is_none()
                && RunId::from_generated_name(&resident.name.name) != Some(id)
                && self.names.get(&resident.name) == Some(&id),
            plan: resident.plan,
            template: state.origin().template.clone(),
            resource: state.origin().resource.clone(),
            labels: (!state.origin().labels.is_empty())
                .then(|| Payload::of(&state.origin().labels)),
            started_at: state.started_at(),
            bytes: weight,
            phase: state.phase(),
            time,
            backlog: resident.backlog.clone(),
        });
        if storage != StorageState::Resident {
            (resident.is_active, resident.is_in_flight) = (false, true);
            self.staged.push(Release::Dormant(
                id,
                time.filter(|_| storage == StorageState::Parked),
            ));
        }
        let logs = std::mem::take(&mut resident.logs);
        if !history.is_empty() || snapshot.is_some() || row.is_some() || !logs.is_empty() {
            self.batch.runs.push(RunWrite {
                name: resident.name.clone(),
                id,
                history,
                snapshot,
                row,
                logs,
            });
        }
    }

    /// Forgets a run that cannot go on, so that it harms no other. The database has it as of its last commit.
    pub(super) fn quarantine(&mut self, id: RunId, why: String) {
        let attempts: Vec<_> = self
            .tickets
            .keys()
            .filter(|attempt| attempt.run == id)
            .copied()
            .collect();
        attempts
            .into_iter()
            .for_each(|attempt| self.retire(attempt));
        let Some(resident) = self.unhouse(id) else {
            return;
        };
        error!(run = %resident.name.name, %id, why, "quarantining a run");
        self.uncount(resident.name.tenant, &resident.backlog);
        self.timers.retain(|(_, run)| *run != id);
        self.batch.sent.retain(|(run, _)| *run != Some(id));
        self.batch.consumed.retain(|(run, ..)| *run != Some(id));
        self.post(
            None,
            resident.name.tenant,
            Message::Forfeit {
                name: resident.name.name.clone(),
                run: id,
            },
        );
        self.waiters.remove(&id);
        self.notify(ChangeNotification::Run(resident.name.clone()));
        self.quarantined.insert(id, (resident.name, why));
    }
}
