//! Activities that are commands, scripts or HTTP calls.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_protocol::{Action, Failure, Payload};

use crate::attempt::Attempt;
use crate::handler::Handler;
use crate::http::HttpActivity;
use crate::process::Runner;

/// Runs a `TaskQueue`'s `activities`, and the programs of `pod` steps.
pub struct Commands {
    runner: Arc<Runner>,
    actions: BTreeMap<String, Arc<Prepared>>,
}

enum Prepared {
    Run(pawl_protocol::Program),
    Post(Result<HttpActivity, Failure>),
}

impl Commands {
    /// Creates a handler for `actions`, keyed by activity type. `runner` runs their processes.
    pub fn new(runner: Arc<Runner>, actions: BTreeMap<String, Action>) -> Self {
        let prepare = |action| match action {
            Action::Run(program) => Prepared::Run(program),
            Action::Post(url) => Prepared::Post(HttpActivity::new(&url)),
        };
        Self {
            runner,
            actions: actions
                .into_iter()
                .map(|(name, action)| (name, Arc::new(prepare(action))))
                .collect(),
        }
    }
}

impl Handler for Commands {
    fn run(&self, attempt: Attempt) -> BoxFuture<'static, Result<Payload, Failure>> {
        let runner = self.runner.clone();
        let action = self.actions.get(&*attempt.task().activity).cloned();
        async move {
            let task = attempt.task();
            match (task.program.as_deref(), action.as_deref()) {
                (Some(program), _) | (None, Some(Prepared::Run(program))) => {
                    runner.run(program, &attempt).await
                }
                (None, Some(Prepared::Post(activity))) => {
                    activity
                        .as_ref()
                        .map_err(Failure::clone)?
                        .post(&attempt)
                        .await
                }
                (None, None) => Err(attempt.unknown_activity()),
            }
        }
        .boxed()
    }
}
