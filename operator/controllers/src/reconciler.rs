//! The loop that every reconciler runs in.
//!
//! kube's own `Controller` never reconciles a deleted object, which Pawl must do because it has no
//! finalizers.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::hash::Hash;
use std::pin::pin;
use std::time::Duration;

use futures::channel::mpsc;
use futures::stream::{self, BoxStream, FuturesUnordered};
use futures::{Stream, StreamExt};
use kube::runtime::WatchStreamExt;
use kube::runtime::reflector::{Store, store};
use kube::runtime::scheduler::{ScheduleRequest, scheduler};
use kube::runtime::watcher::{self, Event};
use kube::{Api, Resource};
use pawl_engine::{ChangeNotification, Engine};
use serde::de::DeserializeOwned;
use tokio::sync::broadcast::error::RecvError;
use tokio::time::Instant;
use tracing::warn;

use crate::error::Error;

const CONCURRENCY: usize = 32;
const MIN_BACKOFF: Duration = Duration::from_millis(100);
const MAX_BACKOFF: Duration = Duration::from_secs(10);
/// Every object is reconciled this often, in case a notification was lost.
const RESYNC: Duration = Duration::from_secs(600);

/// A request to reconcile one key, or all keys.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trigger<K> {
    One(K),
    All,
}

/// The delay until the next reconcile, unless a trigger comes sooner.
pub(crate) type RequeueAfter = Option<Duration>;

pub(crate) trait Reconciler {
    type Key: Clone + Debug + Eq + Hash;

    /// Waits until the caches have synced, so that an object missing from them has been deleted.
    async fn ready(&self);

    async fn reconcile(&self, key: &Self::Key) -> Result<RequeueAfter, Error>;

    /// Lists every key that may need reconciling, including the keys of deleted objects.
    async fn all(&self) -> Result<Vec<Self::Key>, Error>;

    /// Returns the keys that a notification from the engine is about.
    fn keys_for(&self, notification: ChangeNotification) -> Vec<Self::Key>;
}

/// Returns a cache of objects, and the stream that fills it as it is polled.
pub(crate) fn watch<K>(
    api: Api<K>,
    config: watcher::Config,
) -> (Store<K>, BoxStream<'static, Event<K>>)
where
    K: Resource<DynamicType = ()> + Clone + DeserializeOwned + Debug + Send + Sync + 'static,
{
    let (reader, writer) = store();
    let events = watcher::watcher(api, config)
        .default_backoff()
        .modify(|object| object.meta_mut().managed_fields = None)
        .reflect(writer);
    let events = events.filter_map(|event| {
        std::future::ready(
            event
                .inspect_err(|error| warn!(kind = %K::kind(&()), %error, "a watch failed"))
                .ok(),
        )
    });
    (reader, events.boxed())
}

/// Turns a watch into triggers: the `key` of each changed object, and all keys after a listing.
pub(crate) fn triggers<O, K>(
    events: impl Stream<Item = Event<O>>,
    key: impl Fn(&O) -> Option<K>,
) -> impl Stream<Item = Trigger<K>> {
    events.filter_map(move |event| {
        std::future::ready(match event {
            Event::Apply(object) | Event::Delete(object) => key(&object).map(Trigger::One),
            Event::InitDone => Some(Trigger::All),
            Event::Init | Event::InitApply(_) => None,
        })
    })
}

/// Reconciles each key when it is triggered, one at a time for each key, and tries again after
/// errors.
pub(crate) async fn run_reconciler<R: Reconciler>(
    reconciler: R,
    engine: &Engine,
    watched: impl Stream<Item = Trigger<R::Key>>,
) {
    let (requests, requested) = mpsc::unbounded();
    let request = |message, after| {
        drop(requests.unbounded_send(ScheduleRequest {
            message,
            run_at: Instant::now() + after,
        }))
    };
    let notified =
        stream::unfold(
            engine.notifications(),
            async |mut notifications| match notifications.recv().await {
                Ok(ChangeNotification::Recovered) | Err(RecvError::Lagged(_)) => {
                    Some((vec![Trigger::All], notifications))
                }
                Ok(notification) => Some((
                    reconciler
                        .keys_for(notification)
                        .into_iter()
                        .map(Trigger::One)
                        .collect(),
                    notifications,
                )),
                Err(RecvError::Closed) => None,
            },
        );
    let listening = stream::select(watched, notified.flat_map(stream::iter))
        .for_each(async |trigger| request(trigger, Duration::ZERO));

    let working = async {
        reconciler.ready().await;
        let mut scheduled = pin!(scheduler(requested));
        let mut running = HashSet::new();
        let mut work = FuturesUnordered::new();
        let mut retries = HashMap::new();
        loop {
            let mut free = scheduled
                .as_mut()
                .hold_unless(|trigger| !running.contains(trigger));
            tokio::select! {
                Some(trigger) = free.next(), if work.len() < CONCURRENCY => {
                    running.insert(trigger.clone());
                    work.push(handle(&reconciler, trigger, &request));
                }
                Some((trigger, result)) = work.next() => {
                    running.remove(&trigger);
                    let waited = retries.remove(&trigger);
                    let requeue_after = result.unwrap_or_else(|error| {
                        warn!(?trigger, %error, "failed to reconcile");
                        let wait = next_backoff(waited);
                        retries.insert(trigger.clone(), wait);
                        Some(wait)
                    });
                    requeue_after.into_iter().for_each(|after| request(trigger.clone(), after));
                }
            }
        }
    };
    tokio::join!(listening, working);
}

fn next_backoff(previous: Option<Duration>) -> Duration {
    previous.map_or(MIN_BACKOFF, |previous| (previous * 2).min(MAX_BACKOFF))
}

async fn handle<R: Reconciler>(
    reconciler: &R,
    trigger: Trigger<R::Key>,
    request: &impl Fn(Trigger<R::Key>, Duration),
) -> (Trigger<R::Key>, Result<RequeueAfter, Error>) {
    let result = match &trigger {
        Trigger::One(key) => reconciler.reconcile(key).await,
        Trigger::All => reconciler.all().await.map(|keys| {
            keys.into_iter()
                .for_each(|key| request(Trigger::One(key), Duration::ZERO));
            Some(RESYNC)
        }),
    };
    (trigger, result)
}
