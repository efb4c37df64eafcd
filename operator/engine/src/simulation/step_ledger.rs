//! Checks, for one run, that no finished step runs again and that each step keeps its idempotency
//! key.
//!
//! A step may start afresh, with a new key or a new child, only after it was undone or rolled back,
//! or if it is in a `finally` and the run was retried. A `retry` field on a group runs the group's
//! activities again with the same keys.

use std::collections::{BTreeMap, BTreeSet};

use uuid::Uuid;

use super::coverage::{Coverage, Feature};
use super::place::Place;

#[derive(Default)]
pub(super) struct StepLedger {
    /// The activities that have been leased, and have not been reset since.
    activities: BTreeMap<Place, Activity>,
    /// The keys of the activities that were undone or rolled back, with their places.
    retired_keys: BTreeMap<Uuid, Place>,
    /// The keys of the undos that have succeeded.
    finished_undos: BTreeSet<Uuid>,
    children: BTreeMap<Place, Child>,
}

struct Activity {
    key: Uuid,
    is_finished: bool,
}

/// A `workflow` step whose child is not shared.
#[derive(Default)]
struct Child {
    /// The name that the step has asked for since the step was last reset.
    name: Option<String>,
    /// The number of children that the step is still entitled to start.
    allowed_starts: usize,
}

impl StepLedger {
    pub(super) fn activity_scheduled(&mut self, place: &Place, coverage: &mut Coverage) {
        match self.activities.get_mut(place) {
            Some(activity) if activity.is_finished => {
                assert!(
                    place.has("retry"),
                    "the finished step {place:?} was scheduled again"
                );
                activity.is_finished = false;
                coverage.record(Feature::GroupRetried);
            }
            Some(_) => {}
            None => {
                let was_reset = self.retired_keys.values().any(|retired| retired == place);
                coverage.record_if(was_reset, Feature::RunAgainAfterUndoOrRollback);
            }
        }
    }

    pub(super) fn activity_leased(&mut self, place: &Place, key: Uuid) {
        assert!(
            !self.retired_keys.contains_key(&key),
            "{place:?} kept its key after an undo or a rollback"
        );
        let activity = self.activities.entry(place.clone()).or_insert(Activity {
            key,
            is_finished: false,
        });
        assert!(
            !activity.is_finished,
            "the finished step {place:?} was leased again"
        );
        assert_eq!(activity.key, key, "the key of {place:?} has changed");
    }

    pub(super) fn activity_finished(&mut self, place: &Place) {
        let activity = self
            .activities
            .get_mut(place)
            .expect("a finished step was leased");
        assert!(
            !activity.is_finished,
            "the result of {place:?} was recorded twice"
        );
        activity.is_finished = true;
    }

    pub(super) fn undo_scheduled(&mut self, step: &Place) {
        self.reset(|place| place.is_within(step), true);
    }

    pub(super) fn undo_leased(&self, key: Uuid) {
        assert!(
            !self.finished_undos.contains(&key),
            "a finished undo was leased again"
        );
    }

    pub(super) fn undo_finished(&mut self, key: Uuid) {
        assert!(
            self.finished_undos.insert(key),
            "an undo's result was recorded twice"
        );
    }

    pub(super) fn child_requested(&mut self, place: &Place, name: String) {
        let child = self.children.entry(place.clone()).or_default();
        match &child.name {
            Some(earlier) => assert_eq!(*earlier, name, "{place:?} did not go back to its child"),
            None => {
                child.name = Some(name);
                child.allowed_starts += 1;
            }
        }
    }

    pub(super) fn child_started(&mut self, place: &Place) {
        let child = self
            .children
            .get_mut(place)
            .expect("a child started before its request was committed");
        assert!(child.allowed_starts > 0, "{place:?} started a second child");
        child.allowed_starts -= 1;
    }

    /// Records that a rollback to `target` has completed, or with `None` a retry.
    pub(super) fn rewound(&mut self, target: Option<&str>) {
        match target {
            Some(target) => self.reset(|place| place.is_at_or_after(target), true),
            None => self.reset(|place| place.has("finally"), false),
        }
    }

    /// Lets the matching steps start afresh.
    fn reset(&mut self, matches: impl Fn(&Place) -> bool, needs_new_key: bool) {
        for (place, activity) in self.activities.extract_if(.., |place, _| matches(place)) {
            if needs_new_key {
                self.retired_keys.insert(activity.key, place);
            }
        }
        for (place, child) in &mut self.children {
            if matches(place) {
                child.name = None;
            }
        }
    }
}
