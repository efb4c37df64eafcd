//! Counts the features that the seeds have exercised, so that a test fails if the simulation stops
//! reaching one.

use std::collections::BTreeMap;

macro_rules! features {
    ($($feature:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Feature {
            $($feature,)+
        }

        const ALL: &[Feature] = &[$(Feature::$feature,)+];
    };
}

features! {
    // The workflow language.
    ForEach,
    Repeat,
    Parallel,
    Race,
    Switch,
    Catch,
    Finally,
    Compensation,
    AtMostOnce,
    StepRetried,
    GroupRetried,
    ResultAfterStop,
    LockGranted,
    LockContended,
    SignalTaken,
    // Actions on a run.
    Paused,
    Resumed,
    Cancelled,
    Terminated,
    Retried,
    ResultRecalled,
    RolledBack,
    RunAgainAfterUndoOrRollback,
    // Child runs.
    NamedChild,
    DetachedChild,
    ChildSharedByTwoRuns,
    ChildNameTakenOver,
    ChildStoppedByParent,
    FailedChildReopened,
    CancelledChildReopened,
    // The engine.
    SeveralTenants,
    Parked,
    ParkedTasksLoaded,
    Snapshot,
    LeaseLost,
    StaleResultRefused,
    ConfigSuperseded,
    CommitFenced,
    CommitRepeated,
    BatchBisected,
    RunQuarantined,
    QuarantineReported,
    StartRefusedForMemory,
}

#[derive(Debug, Default)]
pub(super) struct Coverage(BTreeMap<Feature, usize>);

impl Coverage {
    pub(super) fn record(&mut self, feature: Feature) {
        *self.0.entry(feature).or_default() += 1;
    }

    pub(super) fn record_if(&mut self, has_occurred: bool, feature: Feature) {
        if has_occurred {
            self.record(feature);
        }
    }

    pub(super) fn has(&self, feature: Feature) -> bool {
        self.0.contains_key(&feature)
    }

    /// Counts each feature of one seed once.
    pub(super) fn add_seed(&mut self, seed: &Self) {
        for feature in seed.0.keys() {
            self.record(*feature);
        }
    }

    pub(super) fn missing(&self) -> Vec<Feature> {
        ALL.iter()
            .copied()
            .filter(|feature| !self.has(*feature))
            .collect()
    }
}
