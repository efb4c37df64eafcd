//! An in-memory model of what the SQL does with a batch, a read and a new view.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use jiff::Timestamp;
use pawl_core::plan::digest;
use pawl_core::run::{Entry, Rewind};
use pawl_protocol::RunId;

use super::catalog::find_plan;
use crate::types::batch::{Backlog, Batch, Claim, Envelope, RunWrite, StorageState};
use crate::types::catalog::Catalog;
use crate::types::codec::decode;
use crate::types::ids::{Name, PlanId, Shard, ShardAssignment, Slot, View};
use crate::types::read::{Found, Loaded, Planned, Read, Recovered, StoredRun};
use crate::types::safeguard::FENCE;

/// One call of the store, as recorded for the comparison with Postgres.
pub(super) enum Operation {
    /// A new view of these nodes.
    Rebalance(Vec<usize>),
    Commit {
        assignment: ShardAssignment,
        number: i64,
        batch: Rc<Batch>,
    },
    Recover(ShardAssignment),
    Read(ShardAssignment, Read),
}

pub(super) struct ModelStore {
    pub catalog: Arc<Catalog>,
    view: View,
    /// The owners of each view, by slot.
    owners: BTreeMap<View, Vec<OwnerRow>>,
    runs: BTreeMap<RunId, RunRows>,
    names: BTreeMap<Name, RunId>,
    /// Each message, with the view in which it was sent.
    inbox: Vec<(View, Envelope)>,
    claims: BTreeMap<(Name, i64), Claim>,
}

struct OwnerRow {
    node: usize,
    batch: i64,
}

/// All that the tables have of one run.
struct RunRows {
    name: Name,
    plan: PlanId,
    storage: StorageState,
    bytes: usize,
    wake_at: Option<Timestamp>,
    backlog: Vec<Backlog>,
    history: Vec<Vec<u8>>,
    snapshot: Option<(i64, Vec<u8>)>,
}

impl ModelStore {
    pub(super) fn new(catalog: Arc<Catalog>) -> Self {
        Self {
            catalog,
            view: View::default(),
            owners: BTreeMap::new(),
            runs: BTreeMap::new(),
            names: BTreeMap::new(),
            inbox: Vec::new(),
            claims: BTreeMap::new(),
        }
    }

    pub(super) fn view(&self) -> View {
        self.view
    }

    pub(super) fn rebalance(&mut self, nodes: &[usize]) {
        self.view.0 += 1;
        let owners = nodes.iter().map(|&node| OwnerRow { node, batch: 0 });
        self.owners.insert(self.view, owners.collect());
    }

    /// The nodes of a view, by slot.
    pub(super) fn nodes(&self, view: View) -> impl ExactSizeIterator<Item = usize> {
        self.owners[&view].iter().map(|owner| owner.node)
    }

    pub(super) fn assignment_of(&self, node: usize) -> Option<ShardAssignment> {
        let index = self.nodes(self.view).position(|owner| owner == node)?;
        Some(ShardAssignment {
            view: self.view,
            slot: Slot(index as u8),
            slots: self.nodes(self.view).len(),
        })
    }

    /// An owner's batch number, and whether the owner is revoked.
    pub(super) fn owner_row(&self, assignment: ShardAssignment) -> (i64, bool) {
        let batch = self.owners[&assignment.view][assignment.slot.index()].batch;
        (batch, assignment.view != self.view && FENCE.holds())
    }

    pub(super) fn passes_fence(&self, assignment: ShardAssignment, number: i64) -> bool {
        self.owner_row(assignment) == (number, false)
    }

    /// Writes `batch` and returns true, unless the fence stops it.
    pub(super) fn commit(
        &mut self,
        assignment: ShardAssignment,
        number: i64,
        batch: &Batch,
    ) -> bool {
        if !self.passes_fence(assignment, number) {
            return false;
        }
        self.owners.get_mut(&assignment.view).unwrap()[assignment.slot.index()].batch += 1;
        for write in &batch.runs {
            assert!(
                owns(assignment, Shard::of(write.id)),
                "a replica wrote a run of another shard"
            );
            self.write_run(write);
        }
        for (_, tenant, id) in &batch.consumed {
            let index = self
                .inbox
                .iter()
                .position(|(_, envelope)| envelope.tenant == *tenant && envelope.id == *id);
            self.inbox
                .remove(index.expect("a message was consumed twice, or by two writers"));
        }
        for (_, envelope) in &batch.sent {
            self.inbox.push((assignment.view, envelope.clone()));
        }
        for (key, claim) in &batch.claims {
            match claim {
                Some(claim) => self.claims.insert(key.clone(), claim.clone()),
                None => self.claims.remove(key),
            };
        }
        true
    }

    fn write_run(&mut self, write: &RunWrite) {
        if let Some(row) = &write.row {
            let storage = self.runs.get(&write.id).map(|rows| rows.storage);
            assert_eq!(storage, row.was, "a run has two writers");
            let rows = self.runs.entry(write.id).or_insert_with(|| RunRows {
                name: write.name.clone(),
                plan: row.plan,
                storage: row.storage,
                bytes: 0,
                wake_at: None,
                backlog: Vec::new(),
                history: Vec::new(),
                snapshot: None,
            });
            rows.storage = row.storage;
            rows.bytes = row.bytes;
            rows.backlog = row.backlog.clone();
            rows.wake_at = row.time.filter(|_| row.storage == StorageState::Parked);
            if row.takes_name {
                self.names.insert(write.name.clone(), write.id);
            }
        }
        let rows = self
            .runs
            .get_mut(&write.id)
            .expect("a run's first write has its row");
        for (seq, body) in &write.history {
            assert_eq!(*seq as usize, rows.history.len(), "a run has two writers");
            rows.history.push(body.clone());
        }
        if write.snapshot.is_some() {
            rows.snapshot = write.snapshot.clone();
        }
    }

    fn load(&self, id: RunId) -> Loaded {
        let rows = &self.runs[&id];
        let (seq, snapshot) = rows.snapshot.clone().unzip();
        let seq = seq.unwrap_or(0);
        // The SQL uses `since` only to order a refill, and does not read it back.
        let without_since = |backlog: &Backlog| Backlog {
            since: Timestamp::UNIX_EPOCH,
            ..backlog.clone()
        };
        let stored = StoredRun {
            name: rows.name.clone(),
            id,
            plan: rows.plan,
            storage: rows.storage,
            backlog: rows.backlog.iter().map(without_since).collect(),
            snapshot,
            seq,
            bodies: rows.history[seq as usize..].to_vec(),
        };
        stored.fold(Ok(find_plan(&self.catalog, rows.plan)))
    }

    fn runs_of(&self, assignment: ShardAssignment) -> impl Iterator<Item = (RunId, &RunRows)> {
        self.runs
            .iter()
            .map(|(id, rows)| (*id, rows))
            .filter(move |(id, _)| owns(assignment, Shard::of(*id)))
    }

    pub(super) fn recover(&self, assignment: ShardAssignment) -> Recovered {
        let mut recovered = Recovered::default();
        let mut backlogs = BTreeMap::<_, u64>::new();
        for (id, rows) in self.runs_of(assignment) {
            if rows.storage == StorageState::Resident {
                recovered.residents.push(self.load(id));
            }
            for backlog in &rows.backlog {
                let queue = rows.name.tenant.name(backlog.queue.clone());
                *backlogs.entry((queue, backlog.priority)).or_default() += u64::from(backlog.tasks);
            }
        }
        for ((queue, priority), tasks) in backlogs {
            recovered.backlogs.push((queue, priority, tasks));
        }
        for (view, envelope) in &self.inbox {
            if *view < assignment.view
                && owns(assignment, Shard::of_name(envelope.message.addressee()))
            {
                recovered.inbox.push(envelope.clone());
            }
        }
        for ((lock, position), claim) in &self.claims {
            if owns(assignment, Shard::of_name(&lock.name)) {
                recovered
                    .claims
                    .push((lock.clone(), *position, claim.clone()));
            }
        }
        recovered
    }

    /// The latest run of `name`.
    pub(super) fn latest(&self, name: &Name) -> Option<RunId> {
        let id = self
            .names
            .get(name)
            .copied()
            .or(RunId::from_generated_name(&name.name))?;
        self.runs
            .get(&id)
            .filter(|rows| rows.name == *name)
            .map(|_| id)
    }

    /// `page` limits the runs of each scan, and the number of retries that are planned.
    pub(super) fn read(&self, assignment: ShardAssignment, read: &Read, page: usize) -> Found {
        let mut found = Found::default();
        let latest = read.names.iter().filter_map(|name| self.latest(name));
        found.named = latest.map(|id| self.load(id)).collect();
        for retry in read.retries.iter().take(page) {
            found.rewinds.push(self.plan_rewind(retry.id, None));
        }
        let scanned = || {
            self.runs_of(assignment)
                .filter(|(id, _)| !read.quarantined.contains(id))
        };
        if let Some(due_by) = read.due_by {
            let sleeping: BTreeSet<_> = scanned()
                .filter(|(_, rows)| read.tenants.contains(&rows.name.tenant))
                .filter_map(|(id, rows)| Some((rows.wake_at?, id)))
                .collect();
            let due = sleeping.iter().take(page).filter(|(at, _)| *at <= due_by);
            found.due = due.map(|(_, id)| self.load(*id)).collect();
            found.next_wake = sleeping.iter().nth(found.due.len()).map(|(at, _)| *at);
        }
        if let Some((queue, lowest)) = &read.refill {
            let mut waiting = BTreeSet::new();
            for (id, rows) in scanned().filter(|(_, rows)| rows.name.tenant == queue.tenant) {
                for backlog in &rows.backlog {
                    if backlog.queue == queue.name && backlog.priority >= *lowest {
                        waiting.insert((Reverse(backlog.priority), backlog.since, id));
                    }
                }
            }
            let mut bytes = 0;
            for (.., id) in waiting.into_iter().take(page) {
                found.refilled.push(self.load(id));
                bytes += self.runs[&id].bytes;
                if bytes >= read.refill_bytes {
                    break;
                }
            }
        }
        found
    }

    /// The rollback of a run to `target`, or with `None` the run's retry.
    pub(super) fn plan_rewind(&self, id: RunId, target: Option<&str>) -> Planned {
        let rows = &self.runs[&id];
        let plan = find_plan(&self.catalog, rows.plan);
        let history: Vec<_> = rows
            .history
            .iter()
            .flat_map(|body| decode::<Vec<Entry>>(body).unwrap())
            .collect();
        let rewind = match target {
            Some(target) => Rewind::rollback(&plan, &history, target),
            None => Rewind::retry(&plan, &history),
        };
        rewind.map(Box::new)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        self.runs.values().map(|rows| &rows.name)
    }

    /// The holders and the waiters of a lock.
    pub(super) fn claims_on(&self, lock: &Name) -> impl Iterator<Item = &Claim> {
        self.claims
            .range((lock.clone(), i64::MIN)..=(lock.clone(), i64::MAX))
            .map(|(_, claim)| claim)
    }

    /// Returns true if every run has ended, every message is consumed and every lock is free.
    pub(super) fn is_idle(&self) -> bool {
        self.inbox.is_empty()
            && self.claims.is_empty()
            && self
                .runs
                .values()
                .all(|rows| rows.storage == StorageState::Ended)
    }

    /// Describes the work that keeps the store from being idle.
    pub(super) fn describe_open_work(&self) -> String {
        let mut text = format!("inbox: {:?}\nclaims: {:?}", self.inbox, self.claims);
        for (id, rows) in self
            .runs
            .iter()
            .filter(|(_, rows)| rows.storage != StorageState::Ended)
        {
            let waiting = self.load(*id).run.map(|run| run.view(&|_| None).waiting);
            text += &format!("\n{id} {:?} is {:?}: {waiting:?}", rows.name, rows.storage);
        }
        text
    }

    pub(super) fn history_digest(&self) -> uuid::Uuid {
        let bodies = self.runs.values().flat_map(|rows| &rows.history);
        digest(&bodies.map(Vec::as_slice).collect::<Vec<_>>())
    }
}

fn owns(assignment: ShardAssignment, shard: Shard) -> bool {
    assignment.owner_of(shard) == assignment.slot
}
