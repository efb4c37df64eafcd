//! Workers in this process, in place of pools and task pods.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use futures::FutureExt;
use futures::future::BoxFuture;
use pawl_crds::queue::{CheckedQueue, Mode};
use pawl_engine::{Engine, Name, TenantId};
use pawl_protocol::{
    Action, ApiError, AttemptId, Code, ExchangeReply, ExchangeRequest, FilePointer, POD_QUEUE,
};
use pawl_worker::{Commands, Logs, OnStop, Runner, Session, Transport, read_file, write_file};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use crate::terminal::screen::write_above;

/// One machine stands in for a whole pool, or for all task pods, up to this many processes.
const MAX_SLOTS: u32 = 128;
/// This is longer than the time that a process has between SIGTERM and SIGKILL.
const STOP_TIMEOUT: Duration = Duration::from_secs(12);

pub(super) struct Workers {
    engine: Engine,
    host: String,
    runner: Arc<Runner>,
    sessions: JoinSet<Result<(), pawl_worker::Error>>,
    stop: CancellationToken,
}

/// The transport that calls the engine in this process.
struct InProcessTransport {
    engine: Engine,
    queue: Name,
    stop: CancellationToken,
}

impl Transport for InProcessTransport {
    fn exchange(
        &self,
        request: ExchangeRequest,
    ) -> BoxFuture<'static, Result<ExchangeReply, ApiError>> {
        let engine = self.engine.clone();
        let queue = self.queue.clone();
        let stop = self.stop.clone();
        async move {
            // The engine holds a request through an outage, and a stopping worker must not wait for
            // that.
            let given_up = stop.cancelled().then(|()| engine.lifecycle().stalled());
            tokio::select! {
                biased;
                reply = engine.workers().exchange(queue, None, request) => reply,
                () = given_up => {
                    Err(Code::Unavailable.with_message("nothing can be committed now"))
                }
            }
        }
        .boxed()
    }

    fn download(
        &self,
        attempt: AttemptId,
        path: String,
        to: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>> {
        let engine = self.engine.clone();
        let queue = self.queue.clone();
        async move {
            write_file(
                &to,
                engine
                    .files()
                    .get_attempt_file(&queue, attempt, &path)
                    .await?
                    .1,
            )
            .await
        }
        .boxed()
    }

    fn upload(
        &self,
        set: AttemptId,
        name: String,
        from: PathBuf,
    ) -> BoxFuture<'static, Result<(), ApiError>> {
        let engine = self.engine.clone();
        let queue = self.queue.clone();
        async move {
            engine
                .files()
                .put_attempt_file(&queue, FilePointer { set, name }, read_file(&from).await?)
                .await
        }
        .boxed()
    }
}

impl Workers {
    /// Creates the workers. Activities get this process's environment, except for `withheld`.
    pub(super) fn new(engine: Engine, host: String, withheld: Vec<String>) -> Result<Self> {
        let runner = Runner::supervised(Logs::Labelled(write_above))
            .context("cannot make a folder for tasks")?;
        let runner = Arc::new(runner.withholding(withheld));
        Ok(Self {
            engine,
            host,
            runner,
            sessions: JoinSet::new(),
            stop: CancellationToken::new(),
        })
    }

    /// Serves a queue that has `activities`. Other queues are left to workers that call the API.
    pub(super) async fn serve_queue(
        &mut self,
        name: Name,
        queue: &CheckedQueue,
    ) -> Result<(), ApiError> {
        if queue.mode == Mode::External || queue.worker.activities.is_empty() {
            return Ok(());
        }
        let env = queue.worker.env.iter().filter_map(|variable| {
            Some((
                variable["name"].as_str()?.to_owned(),
                variable["value"].as_str()?.to_owned(),
            ))
        });
        let mut actions = queue.worker.activities.clone();
        for action in actions.values_mut() {
            if let Action::Run(program) = action {
                program.env.extend(env.clone());
            }
        }
        let slots = if queue.mode == Mode::Pod {
            MAX_SLOTS
        } else {
            queue
                .slots
                .saturating_mul(queue.max_replicas)
                .min(MAX_SLOTS)
        };
        self.serve(name, actions, slots).await
    }

    pub(super) async fn serve_pods(&mut self, tenant: TenantId) -> Result<(), ApiError> {
        self.serve(tenant.name(POD_QUEUE), BTreeMap::new(), MAX_SLOTS)
            .await
    }

    async fn serve(
        &mut self,
        queue: Name,
        actions: BTreeMap<String, Action>,
        slots: u32,
    ) -> Result<(), ApiError> {
        // The workers of an earlier process died with it, so their leases need not be waited out.
        self.engine
            .workers()
            .expire_workers(queue.clone(), self.host.clone())
            .await?;
        let transport = Arc::new(InProcessTransport {
            engine: self.engine.clone(),
            queue,
            stop: self.stop.clone(),
        });
        let handler = Arc::new(Commands::new(self.runner.clone(), actions));
        let session = Session {
            transport,
            handler,
            host: self.host.clone(),
            slots,
            once: false,
            on_stop: OnStop::Interrupt,
        };
        self.sessions.spawn(session.run(self.stop.clone()));
        Ok(())
    }

    pub(super) async fn stop(self) {
        self.stop.cancel();
        let _ = tokio::time::timeout(STOP_TIMEOUT, self.sessions.join_all()).await;
    }
}
