//! Keeps the last hour of each queue's load in memory, for the web page's charts.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use pawl_engine::{Engine, Name};
use pawl_protocol::{QueueLoad, QueueSample};
use tokio::sync::watch;

const INTERVAL: Duration = Duration::from_secs(5);
const RETENTION: SignedDuration = SignedDuration::from_hours(1);

pub(super) struct QueueSamples(watch::Receiver<BTreeMap<Name, VecDeque<QueueSample>>>);

impl QueueSamples {
    /// Starts a task that takes samples until the returned value is dropped.
    pub(super) fn start(engine: Engine) -> Self {
        let (writer, reader) = watch::channel(BTreeMap::<Name, VecDeque<QueueSample>>::new());
        tokio::spawn(async move {
            while tokio::time::timeout(INTERVAL, writer.closed())
                .await
                .is_err()
            {
                let Ok(loads) = engine.workers().loads(None).await else {
                    continue;
                };
                writer.send_modify(|all| {
                    let mut before = std::mem::take(all);
                    let now = Timestamp::now();
                    for (name, load) in loads {
                        let mut samples = before.remove(&name).unwrap_or_default();
                        add(&mut samples, now, load);
                        all.insert(name, samples);
                    }
                });
            }
        });
        Self(reader)
    }

    pub(super) fn between(
        &self,
        queue: &Name,
        after: Timestamp,
        until: Timestamp,
    ) -> Vec<QueueSample> {
        let all = self.0.borrow();
        all.get(queue)
            .into_iter()
            .flatten()
            .filter(|it| after < it.time && it.time <= until)
            .copied()
            .collect()
    }
}

/// Adds a sample only if the load has changed, so an idle queue keeps a single sample.
fn add(
    samples: &mut VecDeque<QueueSample>,
    time: Timestamp,
    QueueLoad {
        ready,
        running,
        workers,
        ..
    }: QueueLoad,
) {
    let sample = QueueSample {
        time,
        ready,
        running,
        workers,
    };
    if samples
        .back()
        .is_none_or(|last| QueueSample { time, ..*last } != sample)
    {
        samples.push_back(sample);
    }
    while samples
        .get(1)
        .is_some_and(|next| time.duration_since(next.time) > RETENTION)
    {
        samples.pop_front();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_are_kept_and_only_those_that_bear_on_the_last_hour() {
        let mut samples = VecDeque::new();
        for (minute, ready) in [(0, 1), (10, 2), (20, 2), (50, 3), (80, 3)] {
            add(
                &mut samples,
                Timestamp::from_second(60 * minute).unwrap(),
                QueueLoad {
                    ready,
                    ..Default::default()
                },
            );
        }
        let kept: Vec<_> = samples
            .iter()
            .map(|sample| (sample.time.as_second() / 60, sample.ready))
            .collect();
        assert_eq!(kept, [(10, 2), (50, 3)]);
    }
}
