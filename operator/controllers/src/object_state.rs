//! The state that a reconciler keeps for each object between reconciles. An object is never
//! reconciled twice at once, so a reconcile can take its state out of the map.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::context::ObjectKey;

pub(crate) struct ObjectStates<T>(Mutex<HashMap<ObjectKey, (String, T)>>);

impl<T: Default> ObjectStates<T> {
    pub(crate) fn new() -> Self {
        Self(Default::default())
    }

    /// Runs `reconcile` with the state of `object`. A recreated object starts with a fresh state.
    pub(crate) async fn with<R>(
        &self,
        object: &impl kube::ResourceExt,
        reconcile: impl AsyncFnOnce(&mut T) -> R,
    ) -> R {
        let key = ObjectKey::of(object);
        let uid = object.uid().unwrap_or_default();
        let mut state = self
            .entries()
            .remove(&key)
            .filter(|(known, _)| *known == uid)
            .map(|(_, state)| state)
            .unwrap_or_default();
        let result = reconcile(&mut state).await;
        self.entries().insert(key, (uid, state));
        result
    }

    pub(crate) fn forget(&self, key: &ObjectKey) {
        self.entries().remove(key);
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<ObjectKey, (String, T)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
