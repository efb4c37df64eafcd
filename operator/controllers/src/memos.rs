//! What a reconciler remembers of each object between reconciles. One is never reconciled twice at once.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::context::Key;

pub(crate) struct Memos<T>(Mutex<HashMap<Key, (String, T)>>);

impl<T: Default> Memos<T> {
    pub(crate) fn new() -> Self {
        Self(Default::default())
    }

    /// Runs `reconcile` with the memo of `object`. An object that was made again under its name starts with none.
    pub(crate) async fn with<R>(
        &self,
        object: &impl kube::ResourceExt,
        reconcile: impl AsyncFnOnce(&mut T) -> R,
    ) -> R {
        let (key, uid) = (Key::of(object), object.uid().unwrap_or_default());
        let mut memo = self
            .entries()
            .remove(&key)
            .filter(|(known, _)| *known == uid)
            .map(|(_, memo)| memo)
            .unwrap_or_default();
        let result = reconcile(&mut memo).await;
        self.entries().insert(key, (uid, memo));
        result
    }

    pub(crate) fn forget(&self, key: &Key) {
        self.entries().remove(key);
    }

    fn entries(&self) -> MutexGuard<'_, HashMap<Key, (String, T)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
