//! Activities that are commands, scripts or HTTP calls.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_protocol::{Action, Failure, Payload, Task};
use tokio_util::sync::CancellationToken;

use crate::functions::{cancelled, unknown};
use crate::post::Poster;
use crate::{Handler, Runner};

/// Runs a `TaskQueue`'s `activities`, and the programs of `pod` steps.
pub struct Commands {
    runner: Arc<Runner>,
    actions: BTreeMap<String, Arc<Prepared>>,
}

enum Prepared {
    Run(pawl_protocol::Program),
    Post(Result<Poster, Failure>),
}

impl Commands {
    /// Runs `actions` by activity type, their processes by `runner`.
    pub fn new(runner: Arc<Runner>, actions: BTreeMap<String, Action>) -> Self {
        let prepare = |action| match action {
            Action::Run(program) => Prepared::Run(program),
            Action::Post(url) => Prepared::Post(Poster::new(&url)),
        };
        Self { runner, actions: actions.into_iter().map(|(name, action)| (name, Arc::new(prepare(action)))).collect() }
    }
}

impl Handler for Commands {
    fn run(&self, task: Task, stop: CancellationToken) -> BoxFuture<'static, Result<Payload, Failure>> {
        let (runner, action) = (self.runner.clone(), self.actions.get(&*task.activity).cloned());
        async move {
            match (task.program.as_deref(), action.as_deref()) {
                (Some(program), _) | (None, Some(Prepared::Run(program))) => runner.run(program, &task, stop).await,
                (None, Some(Prepared::Post(poster))) => {
                    let posting = poster.as_ref().map_err(Failure::clone)?.post(&task);
                    stop.run_until_cancelled(posting).await.unwrap_or_else(|| Err(cancelled()))
                }
                (None, None) => Err(unknown(&task)),
            }
        }
        .boxed()
    }
}
