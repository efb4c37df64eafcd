//! What Postgres does with a batch, a read and a change of view, as the migrations have it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::plan::{Plan, digest};
use pawl_core::run::{Entry, Rewind, Run, State};
use pawl_protocol::RunId;

use super::ledger::Ledger;
use super::world::{LIMIT, TEMPLATES};
use crate::types::batch::{Backlog, Batch, Claim, Envelope, RunWrite, StorageState};
use crate::types::catalog::Catalog;
use crate::types::codec::decode;
use crate::types::ids::{Name, PlanId, Shard, ShardAssignment, Slot, View};
use crate::types::read::{Found, Loaded, Read, Recovered, StoredRun};
use crate::types::safeguard::FENCE;

pub(super) struct ModelStore {
    pub catalog: Arc<Catalog>,
    pub view: View,
    /// The node in each slot of each view, and its batch number.
    pub owners: BTreeMap<View, Vec<(usize, i64)>>,
    pub runs: BTreeMap<RunId, Stored>,
    pub names: BTreeMap<Name, RunId>,
    inbox: Vec<(View, Envelope)>,
    claims: BTreeMap<(Name, i64), Claim>,
}

pub(super) struct Stored {
    pub name: Name,
    plan: PlanId,
    storage: StorageState,
    wake_at: Option<Timestamp>,
    backlog: Vec<Backlog>,
    history: Vec<Vec<u8>>,
    snapshot: Option<(i64, Vec<u8>)>,
    /// The fold of its whole history.
    pub run: Run,
}

fn plan(id: PlanId) -> Arc<Plan> {
    TEMPLATES
        .iter()
        .find(|(_, stored)| stored.id == id)
        .unwrap()
        .1
        .plan
        .clone()
}

impl ModelStore {
    pub(super) fn new(catalog: Arc<Catalog>) -> Self {
        let (view, owners, runs, names, inbox, claims) = Default::default();
        Self {
            catalog,
            view,
            owners,
            runs,
            names,
            inbox,
            claims,
        }
    }

    pub(super) fn regroup(&mut self, nodes: Vec<usize>) {
        self.view.0 += 1;
        self.owners
            .insert(self.view, nodes.into_iter().map(|node| (node, 0)).collect());
    }

    pub(super) fn assignment_of(&self, node: usize) -> Option<ShardAssignment> {
        let owners = &self.owners[&self.view];
        let slot = Slot(owners.iter().position(|(owner, _)| *owner == node)? as u8);
        Some(ShardAssignment {
            view: self.view,
            slot,
            slots: owners.len(),
        })
    }

    /// An owner's row: its batch number, and whether it is revoked.
    pub(super) fn row(&self, assignment: ShardAssignment) -> (i64, bool) {
        (
            self.owners[&assignment.view][assignment.slot.index()].1,
            assignment.view != self.view && FENCE.holds(),
        )
    }

    /// Gives whether the batch has passed the fence.
    pub(super) fn commit(
        &mut self,
        assignment: ShardAssignment,
        number: i64,
        batch: &Batch,
        ledger: &mut Ledger,
    ) -> bool {
        if self.row(assignment) != (number, false) {
            return false;
        }
        self.owners.get_mut(&assignment.view).unwrap()[assignment.slot.index()].1 += 1;
        for write in &batch.runs {
            assert!(
                assignment.shards().contains(&Shard::of(write.id).0),
                "a run was written by a stranger to its shard"
            );
            self.write(write, ledger);
        }
        self.inbox.extend(
            batch
                .sent
                .iter()
                .map(|(_, envelope)| (assignment.view, envelope.clone())),
        );
        for (_, _, id) in &batch.consumed {
            let at = self
                .inbox
                .iter()
                .position(|(_, envelope)| envelope.id == *id);
            self.inbox
                .remove(at.expect("a message was consumed twice, or by two writers"));
        }
        for (key, claim) in &batch.claims {
            match claim {
                Some(claim) => self.claims.insert(key.clone(), claim.clone()),
                None => self.claims.remove(key),
            };
        }
        assert!(
            self.claims.values().filter(|claim| claim.held).count() <= LIMIT,
            "a lock has too many holders"
        );
        true
    }

    fn write(&mut self, write: &RunWrite, ledger: &mut Ledger) {
        if let Some(row) = &write.row {
            assert_eq!(
                self.runs.get(&write.id).map(|stored| stored.storage),
                row.was,
                "a run has two writers"
            );
            let stored = self.runs.entry(write.id).or_insert_with(|| {
                let (wake_at, backlog, history, snapshot) = Default::default();
                let run = Run::recover(plan(row.plan), None, []);
                Stored {
                    name: write.name.clone(),
                    plan: row.plan,
                    storage: row.storage,
                    wake_at,
                    backlog,
                    history,
                    snapshot,
                    run,
                }
            });
            (stored.storage, stored.backlog) = (row.storage, row.backlog.clone());
            stored.wake_at = row.time.filter(|_| row.storage == StorageState::Parked);
            self.names
                .extend(row.takes_name.then(|| (write.name.clone(), write.id)));
        }
        let stored = self.runs.get_mut(&write.id).unwrap();
        for (seq, body) in &write.history {
            assert_eq!(*seq as usize, stored.history.len(), "a run has two writers");
            let entries: Vec<Entry> = decode(body).unwrap();
            stored.history.push(body.clone());
            stored.run = Run::recover(
                plan(stored.plan),
                Some(stored.run.state().clone()),
                &entries,
            );
            ledger.committed(&stored.run, &entries);
        }
        if let Some((_, body)) = &write.snapshot {
            assert!(
                decode::<State>(body).unwrap() == *stored.run.state(),
                "a checkpoint is not the fold of its history"
            );
            stored.snapshot = write.snapshot.clone();
        }
    }

    fn load(&self, id: RunId) -> Loaded {
        let Stored {
            name,
            plan: plan_id,
            storage,
            backlog,
            history,
            snapshot,
            ..
        } = &self.runs[&id];
        let (seq, snapshot) = snapshot.clone().unzip();
        let (seq, name, backlog) = (seq.unwrap_or(0), name.clone(), backlog.clone());
        let bodies = history[seq as usize..].to_vec();
        StoredRun {
            name,
            id,
            plan: *plan_id,
            storage: *storage,
            backlog,
            snapshot,
            seq,
            bodies,
        }
        .fold(Ok(plan(*plan_id)))
    }

    fn within(&self, assignment: ShardAssignment) -> impl Iterator<Item = (RunId, &Stored)> {
        self.runs
            .iter()
            .map(|(id, stored)| (*id, stored))
            .filter(move |(id, _)| assignment.shards().contains(&Shard::of(*id).0))
    }

    pub(super) fn recover(&self, assignment: ShardAssignment) -> Recovered {
        let is_own = |name: &str| assignment.shards().contains(&Shard::of_name(name).0);
        let residents = self
            .within(assignment)
            .filter(|(_, stored)| stored.storage == StorageState::Resident);
        let backlogs = self.within(assignment).flat_map(|(_, stored)| {
            stored.backlog.iter().map(|part| {
                (
                    stored.name.tenant.name(part.queue.clone()),
                    part.priority,
                    part.tasks.into(),
                )
            })
        });
        let inbox = self.inbox.iter().filter(|(view, envelope)| {
            *view < assignment.view && is_own(envelope.message.addressee())
        });
        let claims = self
            .claims
            .iter()
            .filter(|((lock, _), _)| is_own(&lock.name));
        Recovered {
            residents: residents.map(|(id, _)| self.load(id)).collect(),
            backlogs: backlogs.collect(),
            inbox: inbox.map(|(_, envelope)| envelope.clone()).collect(),
            claims: claims
                .map(|((lock, position), claim)| (lock.clone(), *position, claim.clone()))
                .collect(),
        }
    }

    pub(super) fn latest(&self, name: &Name) -> Option<RunId> {
        self.names
            .get(name)
            .copied()
            .or(RunId::from_generated_name(&name.name))
            .filter(|id| self.runs.contains_key(id))
    }

    /// Its pages are of two runs, so that paging is tried too.
    pub(super) fn read(&self, assignment: ShardAssignment, read: &Read) -> Found {
        let mut found = Found {
            named: read
                .names
                .iter()
                .filter_map(|name| Some(self.load(self.latest(name)?)))
                .collect(),
            ..Found::default()
        };
        for retry in read.retries.iter().take(2) {
            let rows = self.runs[&retry.id].history.iter();
            let history: Vec<_> = rows
                .flat_map(|body| decode::<Vec<Entry>>(body).unwrap())
                .collect();
            found
                .rewinds
                .push(Rewind::retry(&plan(retry.plan), &history).map(Box::new));
        }
        if let Some(by) = read.due_by {
            let sleepers: BTreeSet<_> = self
                .within(assignment)
                .filter_map(|(id, stored)| Some((stored.wake_at?, id)))
                .collect();
            found.due = sleepers
                .iter()
                .take(2)
                .filter(|(at, _)| *at <= by)
                .map(|(_, id)| self.load(*id))
                .collect();
            found.next_wake = sleepers.iter().nth(found.due.len()).map(|(at, _)| *at);
        }
        if let Some((queue, lowest)) = &read.refill {
            let waiting = self
                .within(assignment)
                .flat_map(|(id, stored)| stored.backlog.iter().map(move |part| (id, part)));
            let waiting =
                waiting.filter(|(_, part)| part.queue == queue.name && part.priority >= *lowest);
            let ranked: BTreeSet<_> = waiting
                .map(|(id, part)| (-part.priority, part.since, id))
                .collect();
            found.refilled = ranked
                .iter()
                .take(2)
                .map(|(.., id)| self.load(*id))
                .collect();
        }
        found
    }

    pub(super) fn is_idle(&self) -> bool {
        self.runs
            .values()
            .all(|stored| stored.storage == StorageState::Ended)
            && self.inbox.is_empty()
            && self.claims.is_empty()
    }

    pub(super) fn open_runs(&self) -> String {
        let open = self
            .runs
            .values()
            .filter(|stored| stored.storage != StorageState::Ended);
        let waits: Vec<_> = open
            .map(|stored| {
                (
                    &stored.name.name,
                    stored.storage,
                    stored.run.view(&|_| None).waiting,
                )
            })
            .collect();
        format!(
            "{waits:?}, {} messages, {} claims",
            self.inbox.len(),
            self.claims.len()
        )
    }

    pub(super) fn digest(&self) -> uuid::Uuid {
        digest(
            &self
                .runs
                .values()
                .flat_map(|stored| &stored.history)
                .map(Vec::as_slice)
                .collect::<Vec<_>>(),
        )
    }
}
