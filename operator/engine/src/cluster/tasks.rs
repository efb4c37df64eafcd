//! The background tasks of one engine, which all stop together.

use tokio_util::sync::{CancellationToken, DropGuard};

/// Spawns tasks that are cancelled when the engine stops.
#[derive(Clone, Default)]
pub(crate) struct TaskGroup {
    stop: CancellationToken,
}

impl TaskGroup {
    /// Runs `task` until it ends or the group stops.
    pub(crate) fn spawn(&self, task: impl Future<Output: Send> + Send + 'static) {
        tokio::spawn(self.stop.clone().run_until_cancelled_owned(task));
    }

    /// Runs a task that the engine cannot work without. If the task returns or panics, the whole
    /// group stops.
    pub(crate) fn spawn_critical(&self, task: impl Future<Output: Send> + Send + 'static) {
        let guard = self.stop_on_drop();
        self.spawn(async move { (task.await, guard) });
    }

    pub(crate) fn stop_on_drop(&self) -> DropGuard {
        self.stop.clone().drop_guard()
    }

    pub(crate) fn stop(&self) {
        self.stop.cancel();
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.is_cancelled()
    }

    pub(crate) async fn stopped(&self) {
        self.stop.cancelled().await;
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn the_end_of_a_critical_task_cancels_the_others() {
        let tasks = TaskGroup::default();
        let (sender, dropped) = oneshot::channel::<()>();
        tasks.spawn(async move { (std::future::pending::<()>().await, sender) });

        tasks.spawn_critical(async {});

        assert!(dropped.await.is_err());
        assert!(tasks.is_stopped());
    }
}
