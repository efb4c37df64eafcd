//! The handle with which a running activity logs, saves checkpoints, and transfers files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use futures::future::BoxFuture;
use pawl_protocol::{
    ApiError, AttemptId, Checkpoint, Code, Failure, FilePointer, LogChunk, Payload, Task,
    error_type, limits,
};
use serde::Serialize;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use crate::output;
use crate::transport::Transport;

/// When logs exceed their limit, this many bytes of the end are kept, along with the beginning.
const TAIL: usize = 64 << 10;
const HEAD: u64 = limits::LOGS - TAIL as u64 - 100;
const CHUNK: usize = 64 << 10;
/// How long a transfer is retried while the server or its store is down.
const TRANSFER_RETRY_LIMIT: Duration = Duration::from_secs(300);
/// How long a worker that is shutting down goes on collecting the result of work that has
/// succeeded.
const RESULT_GRACE: Duration = Duration::from_secs(10);

/// One attempt at a task, while it runs.
#[derive(Clone)]
pub struct Attempt(Arc<Inner>);

struct Inner {
    task: Task,
    /// Cancelled when the worker interrupts all its attempts.
    shutdown: CancellationToken,
    /// Cancelled by `shutdown`, or by the server.
    stop: CancellationToken,
    outbox: Arc<Outbox>,
    transport: Arc<dyn Transport + Send + Sync>,
    output: Mutex<Output>,
}

#[derive(Default)]
struct Output {
    logged: u64,
    /// The logs past the head, of which only the end will be kept.
    tail: String,
    dropped: usize,
    files: Vec<String>,
}

/// The logs and checkpoints that attempts have produced, and their session has not yet taken.
#[derive(Default)]
pub(crate) struct Outbox {
    pending: Mutex<BTreeMap<AttemptId, Pending>>,
    pub filled: Notify,
}

#[derive(Default)]
pub(crate) struct Pending {
    pub logs: Vec<LogChunk>,
    pub checkpoint: Option<Checkpoint>,
}

pub(crate) fn cancelled() -> Failure {
    Failure::fatal(error_type::CANCELLED, "the attempt was stopped")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Outbox {
    fn put(&self, attempt: AttemptId, change: impl FnOnce(&mut Pending)) {
        change(lock(&self.pending).entry(attempt).or_default());
        self.filled.notify_one();
    }

    pub(crate) fn take(&self, attempt: AttemptId) -> Option<Pending> {
        lock(&self.pending).remove(&attempt)
    }

    pub(crate) fn take_all(&self) -> impl Iterator<Item = Pending> + use<> {
        std::mem::take(&mut *lock(&self.pending)).into_values()
    }
}

impl Attempt {
    pub(crate) fn new(
        task: Task,
        shutdown: CancellationToken,
        outbox: Arc<Outbox>,
        transport: Arc<dyn Transport + Send + Sync>,
    ) -> Self {
        let stop = shutdown.child_token();
        Self(Arc::new(Inner {
            task,
            shutdown,
            stop,
            outbox,
            transport,
            output: Mutex::default(),
        }))
    }

    /// Returns the task, with its input, key, number, `config` and last checkpoint.
    pub fn task(&self) -> &Task {
        &self.0.task
    }

    /// Returns a token that is cancelled when the attempt must stop.
    pub fn stop(&self) -> &CancellationToken {
        &self.0.stop
    }

    pub(crate) async fn unless_stopped<T>(
        &self,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        self.stop()
            .run_until_cancelled(work)
            .await
            .unwrap_or_else(|| Err(cancelled()))
    }

    /// Collects the result of work that has succeeded. A shutdown allows extra time, because the
    /// work would otherwise be repeated. A stop from the server does not, because the result is
    /// unwanted.
    pub(crate) async fn collect_result(
        &self,
        collecting: impl Future<Output = Result<Payload, Failure>>,
    ) -> Result<Payload, Failure> {
        let out_of_time = async {
            self.stop().cancelled().await;
            if self.0.shutdown.is_cancelled() {
                sleep(RESULT_GRACE).await;
            }
        };
        tokio::select! {
            biased;
            result = collecting => result,
            () = out_of_time => Err(cancelled()),
        }
    }

    /// Returns the failure for an activity type that this worker does not have.
    pub(crate) fn unknown_activity(&self) -> Failure {
        let why = format!(
            "the queue's worker has no activity of type {:?}",
            self.task().activity
        );
        Failure::new(error_type::START_FAILED, why)
    }

    /// Saves `data` for the next attempt. The checkpoint is sent to the server shortly afterwards.
    pub fn checkpoint(&self, data: &impl Serialize) -> Result<(), Failure> {
        let data = serde_json::value::to_raw_value(data).map_err(|why| {
            output::invalid(format!("the checkpoint cannot be written as JSON: {why}"))
        })?;
        let attempt = self.task().attempt;
        let data = Payload::from(data);
        if data.size() > limits::PAYLOAD {
            return Err(Failure::too_large("the checkpoint"));
        }
        self.0.outbox.put(attempt, |pending| {
            pending.checkpoint = Some(Checkpoint { attempt, data })
        });
        Ok(())
    }

    /// Adds to the logs that `pawl logs` shows.
    pub fn log(&self, text: &str) {
        let mut output = lock(&self.0.output);
        let room = if output.tail.is_empty() {
            HEAD.saturating_sub(output.logged) as usize
        } else {
            0
        };
        let (head, rest) = text.split_at(text.floor_char_boundary(room));
        self.send_log(&mut output, head);
        output.tail.push_str(rest);
        if output.tail.len() > 2 * TAIL {
            output.trim();
        }
    }

    fn send_log(&self, output: &mut Output, text: &str) {
        if text.is_empty() {
            return;
        }
        let attempt = self.task().attempt;
        let offset = output.logged;
        output.logged += text.len() as u64;
        self.0
            .outbox
            .put(attempt, |pending| match pending.logs.last_mut() {
                Some(last) if last.text.len() < CHUNK => last.text.push_str(text),
                _ => pending.logs.push(LogChunk {
                    attempt,
                    offset,
                    text: text.to_owned(),
                }),
            });
    }

    /// Fetches the file that the task has at `path`, which is one of its `files`, into `to`.
    pub async fn download(&self, path: &str, to: &Path) -> Result<(), Failure> {
        let fetched = self
            .transfer(|| {
                self.0
                    .transport
                    .download(self.task().attempt, path.to_owned(), to.to_owned())
            })
            .await;
        fetched.map_err(|why| {
            Failure::new(
                error_type::START_FAILED,
                format!("cannot fetch the file {path}: {why}"),
            )
        })
    }

    /// Stores the file `from` as `steps.NAME.files[name]`, which is visible only if the attempt
    /// succeeds.
    ///
    /// The upload waits out an outage of up to 5 minutes. A failed upload is not retryable, because
    /// the work that made the file is done.
    pub async fn upload(&self, name: &str, from: &Path) -> Result<(), Failure> {
        FilePointer::check_name(name).map_err(output::invalid)?;
        let stored = self
            .transfer(|| {
                self.0
                    .transport
                    .upload(self.task().attempt, name.to_owned(), from.to_owned())
            })
            .await;
        stored.map_err(|why| output::invalid(format!("cannot store the file {name}: {why}")))?;
        lock(&self.0.output).files.push(name.to_owned());
        Ok(())
    }

    async fn transfer(
        &self,
        start: impl Fn() -> BoxFuture<'static, Result<(), ApiError>>,
    ) -> Result<(), ApiError> {
        let mut failing_since = None;
        loop {
            match start().await {
                Err(error)
                    if matches!(error.code, Code::Unavailable | Code::Overloaded)
                        && failing_since.is_none_or(|since: Instant| {
                            since.elapsed() < TRANSFER_RETRY_LIMIT
                        }) =>
                {
                    failing_since.get_or_insert_with(|| {
                        self.log(&format!(
                            "pawl: a file transfer failed, and is being tried again: {error}\n"
                        ));
                        Instant::now()
                    });
                    sleep(Duration::from_secs(1)).await;
                }
                other => return other,
            }
        }
    }

    /// Sends the end of the logs, and returns the names of the uploaded files.
    pub(crate) fn close(&self) -> Vec<String> {
        let mut output = lock(&self.0.output);
        output.trim();
        if output.dropped > 0 {
            let note = format!(
                "\npawl: {} bytes are left out here; an attempt keeps 1 MiB of logs\n",
                output.dropped
            );
            self.send_log(&mut output, &note);
        }
        let tail = std::mem::take(&mut output.tail);
        self.send_log(&mut output, &tail);
        std::mem::take(&mut output.files)
    }
}

impl Output {
    fn trim(&mut self) {
        let cut = self
            .tail
            .ceil_char_boundary(self.tail.len().saturating_sub(TAIL));
        self.dropped += self.tail.drain(..cut).as_str().len();
    }
}
