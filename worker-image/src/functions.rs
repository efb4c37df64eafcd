//! Activities that are Rust functions.

use std::collections::HashMap;
use std::sync::Arc;

use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_protocol::{Failure, Payload, error_type};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio_util::sync::CancellationToken;

use crate::attempt::Attempt;
use crate::connection::Connection;
use crate::error::Error;
use crate::handler::Handler;
use crate::output;
use crate::session::{OnStop, Session};
use crate::settings::{host, slots_from_env, variable};
use crate::signals::stop_on_signal;

const DEFAULT_SLOTS: u32 = 1024;
/// The fewest slots that are worth a session of their own.
const MIN_SESSION_SLOTS: u32 = 64;

type Function = Box<dyn Fn(Attempt) -> BoxFuture<'static, Result<Payload, Failure>> + Send + Sync>;

/// A worker whose activities are async functions. A cancelled attempt's future is dropped.
///
/// The worker renews its leases on the same runtime, so blocking code belongs in `spawn_blocking`.
pub struct Worker {
    connection: Connection,
    slots: u32,
    functions: Functions,
}

#[derive(Default)]
struct Functions(HashMap<String, Function>);

impl Worker {
    /// Creates a worker with no activities and 1024 slots.
    pub fn new(connection: Connection) -> Self {
        Self {
            connection,
            slots: DEFAULT_SLOTS,
            functions: Functions::default(),
        }
    }

    /// Creates a worker from the variables that a pool sets: see [`Connection::from_env`].
    /// `PAWL_SLOTS` sets the number of slots.
    pub fn from_env() -> Result<Self, Error> {
        Ok(Self::new(Connection::from_env()?).slots(slots_from_env()?.unwrap_or(DEFAULT_SLOTS)))
    }

    /// Sets how many tasks the worker runs at once.
    pub fn slots(self, slots: u32) -> Self {
        Self { slots, ..self }
    }

    /// Serves the activity type `name` with `function`, which gets the task's input and the
    /// attempt.
    pub fn activity<I, O, F>(
        mut self,
        name: &str,
        function: impl Fn(I, Attempt) -> F + Send + Sync + 'static,
    ) -> Self
    where
        I: DeserializeOwned,
        O: Serialize,
        F: Future<Output = Result<O, Failure>> + Send + 'static,
    {
        let function = Arc::new(function);
        let typed = move |attempt: Attempt| {
            let function = function.clone();
            async move {
                let input = attempt
                    .task()
                    .input
                    .decode()
                    .map_err(|why| Failure::fatal(error_type::INVALID_INPUT, why.to_string()));
                let running = input.map(|input| function(input, attempt))?;
                serde_json::value::to_raw_value(&running.await?)
                    .map(Payload::from)
                    .map_err(|why| {
                        output::invalid(format!(
                            "the function succeeded, but its result cannot be written as JSON: \
                             {why}"
                        ))
                    })
            }
            .boxed()
        };
        self.functions.0.insert(name.to_owned(), Box::new(typed));
        self
    }

    /// Works until SIGTERM or SIGINT, and then finishes the tasks that it has.
    pub async fn run(self) -> Result<(), Error> {
        self.run_until(stop_on_signal()?).await
    }

    /// Works until `stop` is cancelled, and then finishes the tasks that it has.
    pub async fn run_until(self, stop: CancellationToken) -> Result<(), Error> {
        let transport = Arc::new(self.connection);
        let handler = Arc::new(self.functions);
        // A pod of a queue with `mode: Pod` runs only one task.
        let once = variable("PAWL_ONCE").is_some();
        // When one session ends, the other session stops too.
        let stop = stop.child_token();
        let session = async |slots| {
            let transport = transport.clone();
            let handler = handler.clone();
            let _guard = stop.clone().drop_guard();
            Session {
                transport,
                handler,
                host: host(),
                slots,
                once,
                on_stop: OnStop::Drain,
            }
            .run(stop.clone())
            .await
        };
        if once || self.slots < 2 * MIN_SESSION_SLOTS {
            return session(self.slots).await;
        }
        // A session waits for its results to be committed. With two, the other's tasks run
        // meanwhile.
        let (first, second) =
            tokio::join!(session(self.slots / 2), session(self.slots.div_ceil(2)));
        first.and(second)
    }
}

impl Handler for Functions {
    fn run(&self, attempt: Attempt) -> BoxFuture<'static, Result<Payload, Failure>> {
        let Some(function) = self.0.get(&*attempt.task().activity) else {
            return std::future::ready(Err(attempt.unknown_activity())).boxed();
        };
        let running = function(attempt.clone());
        async move { attempt.unless_stopped(running).await }.boxed()
    }
}
