//! The runs in an owner's memory, with their names, their memory budget, and the callers that wait
//! for them to end.

use std::ops::{Index, IndexMut};

use pawl_protocol::{ApiError, Code, Reason, RunId};

use super::budget::MemoryBudget;
use super::resident::Resident;
use crate::types::batch::RunWrite;
use crate::types::ids::{Map, Name};
use crate::types::reply::Reply;

/// Indexing the table asserts that the run is in memory.
pub struct RunTable {
    runs: Map<RunId, Box<Resident>>,
    /// The latest run of each name, if that run is in memory.
    names: Map<Name, RunId>,
    budget: MemoryBudget,
    /// The runs that are to be in the next batch.
    dirty: Vec<RunId>,
    waiters: Map<RunId, Vec<Reply>>,
    /// The runs that are left alone until the next view, each with its name and the cause.
    quarantined: Map<RunId, (Name, String)>,
}

impl RunTable {
    pub fn new(memory: usize) -> Self {
        Self {
            runs: Map::default(),
            names: Map::default(),
            budget: MemoryBudget::new(memory),
            dirty: Vec::new(),
            waiters: Map::default(),
            quarantined: Map::default(),
        }
    }

    pub fn count(&self) -> usize {
        self.runs.len()
    }

    pub fn budget(&self) -> &MemoryBudget {
        &self.budget
    }

    pub fn get(&self, id: RunId) -> Option<&Resident> {
        self.runs.get(&id).map(|resident| &**resident)
    }

    pub fn get_mut(&mut self, id: RunId) -> Option<&mut Resident> {
        self.runs.get_mut(&id).map(|resident| &mut **resident)
    }

    pub fn iter(&self) -> impl Iterator<Item = (RunId, &Resident)> {
        self.runs.iter().map(|(id, resident)| (*id, &**resident))
    }

    /// The latest run of `name`, if that run is in memory.
    pub fn by_name(&self, name: &Name) -> Option<RunId> {
        self.names.get(name).copied()
    }

    /// The same as [`Self::by_name`], but an error if the run of that name is quarantined.
    pub fn latest(&self, name: &Name) -> Result<Option<RunId>, ApiError> {
        if let Some(id) = self.by_name(name) {
            return Ok(Some(id));
        }
        let Some((_, cause)) = self.quarantined.values().find(|(other, _)| other == name) else {
            return Ok(None);
        };
        let message = format!(
            "run {} is quarantined until a replica restarts: {cause}",
            name.name
        );
        Err(Code::Conflict
            .with_message(message)
            .with_reason(Reason::Quarantined, &*name.name))
    }

    /// Adds a run that has just started, and makes it the latest of its name.
    pub fn insert_started(&mut self, id: RunId, resident: Resident) {
        self.names.insert(resident.name.clone(), id);
        self.insert(id, resident);
    }

    /// Adds a run that has been read. A later run of the same name may be in memory already, and
    /// keeps the name.
    pub fn insert_loaded(&mut self, id: RunId, resident: Resident) {
        self.names.entry(resident.name.clone()).or_insert(id);
        self.insert(id, resident);
    }

    fn insert(&mut self, id: RunId, mut resident: Resident) {
        resident.estimate_bytes();
        self.budget
            .resize(resident.name.tenant, 0, resident.bytes());
        self.runs.insert(id, Box::new(resident));
    }

    pub fn remove(&mut self, id: RunId) -> Option<Box<Resident>> {
        let resident = self.runs.remove(&id)?;
        self.budget
            .resize(resident.name.tenant, resident.bytes(), 0);
        if self.by_name(&resident.name) == Some(id) {
            self.names.remove(&resident.name);
        }
        Some(resident)
    }

    /// Puts a run in the next batch.
    pub fn mark_dirty(&mut self, id: RunId) {
        if self[id].mark_dirty() {
            self.dirty.push(id);
        }
    }

    pub fn take_dirty(&mut self) -> Vec<RunId> {
        std::mem::take(&mut self.dirty)
    }

    /// Takes the changes of a run for the next batch, and brings the budget up to date with the
    /// run's size.
    pub fn take_write(&mut self, id: RunId) -> RunWrite {
        let resident = self.runs.get_mut(&id).expect("a dirty run is in memory");
        let before = resident.bytes();
        let write = resident.take_write(id, |name| self.names.get(name) == Some(&id));
        self.budget
            .resize(resident.name.tenant, before, resident.bytes());
        write
    }

    /// Keeps `reply` until the run ends.
    pub fn add_waiter(&mut self, id: RunId, reply: Reply) {
        self.waiters.entry(id).or_default().push(reply);
    }

    pub fn take_waiters(&mut self, id: RunId) -> Vec<Reply> {
        self.waiters.remove(&id).unwrap_or_default()
    }

    /// Forgets the callers that have stopped waiting.
    pub fn sweep_waiters(&mut self) {
        self.waiters.retain(|_, replies| {
            replies.retain(|reply| !reply.is_closed());
            !replies.is_empty()
        });
    }

    /// Marks a run that is not in memory as quarantined.
    pub fn quarantine(&mut self, id: RunId, name: Name, cause: String) {
        self.dirty.retain(|dirty| *dirty != id);
        self.waiters.remove(&id);
        self.quarantined.insert(id, (name, cause));
    }

    pub fn end_quarantine(&mut self, id: RunId) {
        self.quarantined.remove(&id);
    }

    pub fn is_quarantined(&self, id: RunId) -> bool {
        self.quarantined.contains_key(&id)
    }

    pub fn quarantined(&self) -> impl ExactSizeIterator<Item = RunId> {
        self.quarantined.keys().copied()
    }

    #[cfg(test)]
    pub fn check_invariants(&self) {
        self.runs
            .values()
            .for_each(|resident| resident.check_invariants());
        let bytes: usize = self.runs.values().map(|resident| resident.bytes()).sum();
        assert_eq!(
            self.budget.used(),
            bytes,
            "the budget is not the sum of the runs"
        );
        assert!(
            self.names.iter().all(|(name, id)| self[*id].name == *name),
            "a name points to another name's run"
        );
        let dirty = self
            .runs
            .values()
            .filter(|resident| resident.is_dirty())
            .count();
        assert!(
            dirty == self.dirty.len() && self.dirty.iter().all(|id| self[*id].is_dirty()),
            "a write would be missed"
        );
        assert!(
            self.waiters.keys().all(|id| !self.is_quarantined(*id)),
            "a caller waits for a quarantined run"
        );
        assert!(
            self.quarantined().all(|id| self.get(id).is_none()),
            "a quarantined run is in memory"
        );
    }
}

impl Index<RunId> for RunTable {
    type Output = Resident;

    fn index(&self, id: RunId) -> &Resident {
        self.get(id).expect("the run is in memory")
    }
}

impl IndexMut<RunId> for RunTable {
    fn index_mut(&mut self, id: RunId) -> &mut Resident {
        self.get_mut(id).expect("the run is in memory")
    }
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{TENANT, new_run, run_id};
    use super::*;

    #[test]
    fn an_earlier_run_of_a_name_neither_takes_the_name_nor_frees_it() {
        let mut table = RunTable::new(1 << 20);
        table.insert_started(run_id(2), new_run(run_id(2), "a"));
        table.insert_loaded(run_id(1), new_run(run_id(1), "a"));
        table.remove(run_id(1));
        assert_eq!(table.by_name(&TENANT.name("a")), Some(run_id(2)));
        table.check_invariants();
        table.remove(run_id(2));
        assert_eq!(
            (table.by_name(&TENANT.name("a")), table.budget().used()),
            (None, 0)
        );
    }

    #[test]
    fn a_run_that_changes_twice_is_written_once() {
        let mut table = RunTable::new(1 << 20);
        table.insert_started(run_id(1), new_run(run_id(1), "a"));
        table.mark_dirty(run_id(1));
        table.mark_dirty(run_id(1));
        assert_eq!(table.take_dirty(), [run_id(1)]);
    }

    #[test]
    fn the_name_of_a_quarantined_run_is_not_free() {
        let mut table = RunTable::new(1 << 20);
        table.quarantine(run_id(1), TENANT.name("a"), "broken".to_owned());
        assert_eq!(
            table.latest(&TENANT.name("a")).unwrap_err().reason,
            Some(Reason::Quarantined)
        );
        table.end_quarantine(run_id(1));
        assert_eq!(table.latest(&TENANT.name("a")), Ok(None));
    }
}
