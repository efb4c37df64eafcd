//! The kinds of channel that connect the parts of a replica.

use std::sync::Arc;

use tokio::sync::{Notify, watch};

/// Read-only access to a value that another part publishes.
///
/// Unlike a `watch::Receiver`, an observer keeps the channel open. After the publisher has stopped,
/// a loop that waits for a change therefore sleeps instead of spinning on an error.
#[derive(Clone)]
pub(crate) struct Observer<T>(watch::Sender<T>);

impl<T> Observer<T> {
    pub(crate) fn of(publisher: &watch::Sender<T>) -> Self {
        Self(publisher.clone())
    }

    /// The current value. The publisher is blocked until the guard is dropped.
    pub(crate) fn borrow(&self) -> watch::Ref<'_, T> {
        self.0.borrow()
    }

    /// A clone of the current value.
    pub(crate) fn get(&self) -> T
    where
        T: Clone,
    {
        self.0.borrow().clone()
    }

    pub(crate) fn subscribe(&self) -> watch::Receiver<T> {
        self.0.subscribe()
    }

    /// Waits until the value meets `condition`, which it may do already.
    pub(crate) async fn wait_for(&self, condition: impl FnMut(&T) -> bool) {
        // The channel cannot close while `self` exists.
        let _ = self.subscribe().wait_for(condition).await;
    }
}

/// Makes this replica send its next heartbeat now, because it has something to report or to learn.
#[derive(Clone, Default)]
pub(crate) struct HeartbeatTrigger(Arc<Notify>);

impl HeartbeatTrigger {
    pub(crate) fn fire(&self) {
        self.0.notify_one();
    }

    /// Waits for the trigger. A trigger that was fired while nothing waited counts.
    pub(crate) async fn fired(&self) {
        self.0.notified().await;
    }
}
