//! Checks the guarantees against all that is committed and all that workers run. It panics if one
//! is broken.

use std::collections::{BTreeMap, BTreeSet};

use pawl_core::run::{Entry, Run, State, describe};
use pawl_protocol::{AttemptId, HistoryEvent, Phase, RunId, Task};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::catalog::find_plan;
use super::coverage::{Coverage, Feature};
use super::events::{field, is_end_of_rewind, single_events};
use super::model_store::ModelStore;
use super::place::Place;
use super::plans::{AT_MOST_ONCE_ACTIVITY, LIMIT, LIMITED_QUEUE, LOCKED_ACTIVITY, UNDO_ACTIVITY};
use super::step_ledger::StepLedger;
use super::trace::trace;
use crate::types::batch::{Batch, RunWrite, StorageState};
use crate::types::codec::decode;
use crate::types::ids::Name;
use crate::types::safeguard::BARRIER;

/// The result that a simulated worker reports.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Output {
    attempt: AttemptId,
    config: i64,
}

/// The input of a child that is not shared.
#[derive(Deserialize)]
struct ChildInput {
    parent: RunId,
    place: Place,
}

/// The output of every generated template.
#[derive(Deserialize)]
struct RunOutput {
    run: RunId,
}

#[derive(Default)]
pub(super) struct Ledger {
    pub coverage: Coverage,
    /// No result may be committed that was computed under a `config` older than this revision.
    barrier: i64,
    runs: BTreeMap<RunId, RunRecord>,
    /// The runs of each name, oldest first.
    names: BTreeMap<Name, Vec<RunId>>,
    /// Every lease that was ever committed.
    leases: BTreeMap<AttemptId, LeaseRecord>,
    /// The key of each `atMostOnce` step that a worker began, with the `rewinds` of its lease.
    begun_once: BTreeSet<(Uuid, usize)>,
    /// The attempts that workers are running now, with their queues.
    running: BTreeMap<AttemptId, (Name, Task)>,
    /// The number of times that each signal was recorded, by its payload.
    signals: BTreeMap<u64, usize>,
}

pub(super) struct RunRecord {
    pub name: Name,
    /// The run as of its last commit.
    pub run: Run,
    pub is_paused: bool,
    /// The number of retries and rollbacks that were requested.
    pub rewinds: usize,
    /// The target of the rewind that is under way. A retry has `Some(None)`.
    rewinding_to: Option<Option<String>>,
    /// The leases that count against the limits of queues and locks.
    live_leases: Vec<AttemptId>,
    steps: StepLedger,
    is_detached: bool,
    /// The phase in which the run last ended.
    ended_as: Option<Phase>,
    has_succeeded: bool,
    /// The runs that have had this run's result.
    parents: BTreeSet<RunId>,
}

struct LeaseRecord {
    task: Task,
    /// The run's `rewinds` at the time. A user who retries a run consents to another `atMostOnce`
    /// attempt.
    rewinds: usize,
    has_begun: bool,
    has_result: bool,
    /// True if the run was quarantined during the lease, which ends the lease without a commit.
    is_forfeited: bool,
}

impl Ledger {
    pub(super) fn raise_barrier(&mut self, revision: i64) {
        self.barrier = self.barrier.max(revision);
    }

    pub(super) fn runs(&self) -> &BTreeMap<RunId, RunRecord> {
        &self.runs
    }

    pub(super) fn count_runs(&self, name: &Name) -> usize {
        self.names.get(name).map_or(0, Vec::len)
    }

    pub(super) fn count_signals(&self, payload: u64) -> usize {
        self.signals.get(&payload).copied().unwrap_or(0)
    }

    /// `store` has just committed `batch`.
    pub(super) fn committed(&mut self, batch: &Batch, store: &ModelStore) {
        for write in &batch.runs {
            self.record_write(write, store);
        }
        for write in &batch.runs {
            let (latest, earlier) = self.names[&write.name].split_last().unwrap();
            assert_eq!(
                store.latest(&write.name),
                Some(*latest),
                "a name does not point to its latest run"
            );
            for id in earlier {
                let phase = self.runs[id].run.state().phase();
                assert!(
                    phase.has_ended() && phase != Phase::Succeeded,
                    "{:?} was taken from a run that is {phase}",
                    write.name
                );
                self.coverage.record(Feature::ChildNameTakenOver);
            }
        }
        for (lock, _) in batch.claims.keys() {
            let holders = store.claims_on(lock).filter(|claim| claim.held).count();
            assert!(holders <= LIMIT, "a lock has too many holders");
            self.coverage.record_if(
                store.claims_on(lock).count() > holders,
                Feature::LockContended,
            );
        }
    }

    fn record_write(&mut self, write: &RunWrite, store: &ModelStore) {
        if let Some(row) = &write.row {
            self.coverage
                .record_if(row.storage == StorageState::Parked, Feature::Parked);
            if row.was.is_none() {
                let record = RunRecord {
                    name: write.name.clone(),
                    run: Run::recover(find_plan(&store.catalog, row.plan), None, []),
                    is_paused: false,
                    rewinds: 0,
                    rewinding_to: None,
                    live_leases: Vec::new(),
                    steps: StepLedger::default(),
                    is_detached: false,
                    ended_as: None,
                    has_succeeded: false,
                    parents: BTreeSet::new(),
                };
                self.runs.insert(write.id, record);
                self.names
                    .entry(write.name.clone())
                    .or_default()
                    .push(write.id);
                let has_other_tenant = self
                    .runs
                    .values()
                    .any(|other| other.name.tenant != write.name.tenant);
                self.coverage
                    .record_if(has_other_tenant, Feature::SeveralTenants);
            }
        }
        // The record is taken out meanwhile, because an event may also change the record of a
        // parent or a child.
        let mut record = self.runs.remove(&write.id).unwrap();
        for (_, body) in &write.history {
            self.record_history(write.id, &mut record, &decode::<Vec<Entry>>(body).unwrap());
        }
        if let Some((_, body)) = &write.snapshot {
            assert!(
                decode::<State>(body).unwrap() == *record.run.state(),
                "a snapshot differs from its history"
            );
            self.coverage.record(Feature::Snapshot);
        }
        self.runs.insert(write.id, record);
    }

    fn record_history(&mut self, id: RunId, record: &mut RunRecord, entries: &[Entry]) {
        let plan = record.run.plan().clone();
        let mut state = record.run.state().clone();
        let as_run = |state: &State| Run::recover(plan.clone(), Some(state.clone()), []);
        for entry in entries.iter().flat_map(single_events) {
            let event = entry.events.last().unwrap();
            let described = describe(&plan, &entry).pop();
            if let Some(described) = &described {
                trace(format_args!("{id} {}: {described:?}", record.name.name));
            }
            if let Some(nonce) = event.reported() {
                let attempt = AttemptId { run: id, nonce };
                let is_stopped = as_run(&state)
                    .tasks()
                    .any(|task| task.id() == attempt && task.is_interrupted());
                self.record_result(record, attempt, described.as_ref().unwrap(), is_stopped);
            }
            state.fold(&plan, &entry);
            match described {
                Some(event) if event.kind == "AttemptStarted" => {
                    self.record_leases(record, &as_run(&state))
                }
                Some(event) => self.record_event(id, record, &event),
                None => {
                    if let Some(target) = record.rewinding_to.take_if(|_| is_end_of_rewind(event)) {
                        record.steps.rewound(target.as_deref());
                        self.coverage.record(if target.is_some() {
                            Feature::RolledBack
                        } else {
                            Feature::Retried
                        });
                    }
                }
            }
            if state.has_ended() {
                record.ended_as = Some(state.phase());
                record.has_succeeded |= state.phase() == Phase::Succeeded;
                record.is_paused = false;
            }
        }
        record.run = Run::recover(plan, Some(state), []);
        let leased = record.run.tasks().filter(|task| task.worker().is_some());
        record.live_leases = leased.map(|task| task.id()).collect();
    }

    fn record_leases(&mut self, record: &mut RunRecord, run: &Run) {
        assert!(!record.is_paused, "a paused run began an attempt");
        for task in run.tasks().filter(|task| task.worker().is_some()) {
            if self.leases.contains_key(&task.id()) {
                continue;
            }
            let task = task.for_worker(Default::default());
            if &*task.activity == UNDO_ACTIVITY {
                record.steps.undo_leased(task.idempotency_key);
            } else {
                record
                    .steps
                    .activity_leased(&task.input.decode().unwrap(), task.idempotency_key);
            }
            let lease = LeaseRecord {
                task,
                rewinds: record.rewinds,
                has_begun: false,
                has_result: false,
                is_forfeited: false,
            };
            self.leases.insert(lease.task.attempt, lease);
        }
    }

    fn record_result(
        &mut self,
        record: &mut RunRecord,
        attempt: AttemptId,
        event: &HistoryEvent,
        is_stopped: bool,
    ) {
        let lease = self
            .leases
            .get_mut(&attempt)
            .expect("a result was committed without a lease");
        assert!(!lease.has_result, "an attempt has two results");
        lease.has_result = true;
        let Some(output) = field::<Output>(event, "output") else {
            return;
        };
        let task = &lease.task;
        let is_at_most_once = &*task.activity == AT_MOST_ONCE_ACTIVITY;
        assert_eq!(output.attempt, attempt, "a stale lease committed");
        assert!(
            is_at_most_once || output.config >= self.barrier,
            "an old config committed"
        );
        if is_stopped {
            // A result that arrives after its step was stopped does not finish the step, which may
            // run again.
            self.coverage.record(Feature::ResultAfterStop);
        } else if &*task.activity == UNDO_ACTIVITY {
            record.steps.undo_finished(task.idempotency_key);
            self.coverage.record(Feature::Compensation);
        } else {
            let place: Place = task.input.decode().unwrap();
            record.steps.activity_finished(&place);
            self.coverage
                .record_if(is_at_most_once, Feature::AtMostOnce);
            self.coverage
                .record_if(task.number > 1, Feature::StepRetried);
            for (marker, feature) in [
                ("parallel", Feature::Parallel),
                ("race", Feature::Race),
                ("switch", Feature::Switch),
                ("catch", Feature::Catch),
                ("finally", Feature::Finally),
            ] {
                self.coverage.record_if(place.has(marker), feature);
            }
        }
    }

    fn record_event(&mut self, id: RunId, record: &mut RunRecord, event: &HistoryEvent) {
        let is_by_user = event.data.contains_key("by");
        match event.kind.as_str() {
            "RunStarted" => {
                if let Some(ChildInput { parent, place }) = field(event, "input") {
                    let parent = self
                        .runs
                        .get_mut(&parent)
                        .expect("a child started before its parent");
                    assert_eq!(
                        parent.name.tenant, record.name.tenant,
                        "a child started in another tenant"
                    );
                    parent.steps.child_started(&place);
                    record.is_detached = place.has("detached");
                    self.coverage
                        .record_if(record.is_detached, Feature::DetachedChild);
                    self.coverage.record_if(
                        RunId::from_generated_name(&record.name.name).is_none(),
                        Feature::NamedChild,
                    );
                }
            }
            "TaskScheduled" => {
                let place = field(event, "input").unwrap();
                if event.data.contains_key("undo") {
                    record.steps.undo_scheduled(&place);
                } else {
                    record.steps.activity_scheduled(&place, &mut self.coverage);
                }
            }
            "ChildRequested" => {
                if let Some(ChildInput { place, .. }) = field(event, "input") {
                    record
                        .steps
                        .child_requested(&place, field(event, "name").unwrap());
                }
            }
            "ChildSucceeded" => {
                if let Some(RunOutput { run }) = field(event, "output") {
                    let child = self.runs.get_mut(&run).filter(|child| child.has_succeeded);
                    let child = child.expect("a parent got a result that was not committed");
                    assert_eq!(
                        child.name.tenant, record.name.tenant,
                        "a parent got another tenant's result"
                    );
                    child.parents.insert(id);
                    self.coverage
                        .record_if(child.parents.len() > 1, Feature::ChildSharedByTwoRuns);
                }
            }
            "SignalReceived" => {
                *self
                    .signals
                    .entry(field(event, "payload").unwrap())
                    .or_default() += 1
            }
            "RunPaused" => {
                record.is_paused = true;
                self.coverage.record(Feature::Paused);
            }
            "RunResumed" => {
                record.is_paused = false;
                self.coverage.record(Feature::Resumed);
            }
            "CancelRequested" | "RunTerminated" => {
                assert!(
                    is_by_user || !record.is_detached,
                    "a parent stopped its detached child"
                );
                record.is_paused = false;
                self.coverage
                    .record_if(!is_by_user, Feature::ChildStoppedByParent);
                self.coverage
                    .record_if(event.kind == "RunTerminated", Feature::Terminated);
            }
            "RetryRequested" | "RollbackRequested" => {
                record.is_paused = false;
                record.rewinds += 1;
                record.rewinding_to = Some(field(event, "to"));
                match record.ended_as {
                    _ if is_by_user => {}
                    Some(Phase::Failed) => self.coverage.record(Feature::FailedChildReopened),
                    Some(Phase::Cancelled | Phase::Terminated) => {
                        self.coverage.record(Feature::CancelledChildReopened)
                    }
                    other => panic!("a parent reopened a child that had ended as {other:?}"),
                }
            }
            "RunCancelled" => self.coverage.record(Feature::Cancelled),
            "ItemSucceeded" => self.coverage.record(Feature::ForEach),
            "RoundSucceeded" => self.coverage.record(Feature::Repeat),
            "LockGranted" => self.coverage.record(Feature::LockGranted),
            "SignalTaken" => self.coverage.record(Feature::SignalTaken),
            "ResultRecalled" => self.coverage.record(Feature::ResultRecalled),
            "AttemptLost" => self.coverage.record(Feature::LeaseLost),
            "AttemptSuperseded" => self.coverage.record(Feature::ConfigSuperseded),
            _ => {}
        }
    }

    /// The store has refused a write of `run`, so the run's owner is about to quarantine it.
    pub(super) fn quarantined(&mut self, run: RunId) {
        trace(format_args!("{run} is quarantined"));
        self.coverage.record(Feature::RunQuarantined);
        for attempt in self
            .runs
            .get(&run)
            .iter()
            .flat_map(|record| &record.live_leases)
        {
            self.leases.get_mut(attempt).unwrap().is_forfeited = true;
        }
    }

    /// A worker of `queue` begins `task`. Returns the output that the worker is to report if the
    /// task succeeds.
    pub(super) fn began(&mut self, queue: &Name, task: &Task) -> Output {
        let attempt = task.attempt;
        let lease = self
            .leases
            .get_mut(&attempt)
            .expect("a task was delivered before it was committed");
        assert!(!lease.has_begun, "an attempt ran twice");
        lease.has_begun = true;
        if &*task.activity == AT_MOST_ONCE_ACTIVITY {
            let is_first = self
                .begun_once
                .insert((task.idempotency_key, lease.rewinds));
            assert!(is_first, "an `atMostOnce` step ran twice");
        }
        assert_eq!(
            self.runs[&attempt.run].name.tenant, queue.tenant,
            "a task went to another tenant's worker"
        );
        self.running.insert(attempt, (queue.clone(), task.clone()));
        self.check_limits(queue);
        Output {
            attempt,
            config: task.config.decode().unwrap(),
        }
    }

    fn check_limits(&self, queue: &Name) {
        let mut on_queue = 0;
        let mut locked = 0;
        let mut configs = BTreeSet::new();
        for (attempt, (its_queue, task)) in &self.running {
            // A worker that has lost its lease may keep running, and nothing can stop it.
            let is_live = self.runs[&attempt.run].live_leases.contains(attempt)
                && !self.leases[attempt].is_forfeited;
            if is_live && its_queue.tenant == queue.tenant {
                locked += usize::from(&*task.activity == LOCKED_ACTIVITY);
            }
            if is_live && its_queue == queue {
                on_queue += 1;
                configs.insert(task.config.text());
            }
        }
        assert!(
            &*queue.name != LIMITED_QUEUE || on_queue <= LIMIT,
            "a queue's limit was exceeded"
        );
        assert!(locked <= LIMIT, "a lock's limit was exceeded");
        assert!(
            configs.len() <= 1 || !BARRIER.holds(),
            "two configs ran at once"
        );
    }

    pub(super) fn stopped(&mut self, attempt: AttemptId) {
        self.running.remove(&attempt);
    }

    /// A worker has been told that its result for `attempt` was accepted.
    pub(super) fn result_acknowledged(&self, attempt: AttemptId) {
        let lease = &self.leases[&attempt];
        assert!(
            lease.has_result || lease.is_forfeited,
            "a result was acknowledged and not committed: {attempt}"
        );
    }
}
