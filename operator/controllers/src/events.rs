//! Writes Kubernetes Events. The status has the same information, so Events are queued, and dropped
//! when the queue is full.

use k8s_openapi::api::core::v1::ObjectReference;
use kube::Client;
use kube::runtime::events::{Event, Recorder};
use tokio::sync::mpsc;

const CAPACITY: usize = 4096;

pub(crate) struct Events(mpsc::Sender<(Event, ObjectReference)>);

impl Events {
    /// Returns the queue, and a future that writes its Events. The future writes one at a time, so
    /// that a burst of Events does not delay status writes.
    pub(crate) fn open(client: Client) -> (Self, impl Future<Output = ()>) {
        let (sender, mut queued) = mpsc::channel(CAPACITY);
        let writing = async move {
            while let Some((event, object)) = queued.recv().await {
                // A recorder scans all its past Events for each new one, so no recorder is reused.
                let _ = Recorder::new(client.clone(), "pawl".into())
                    .publish(&event, &object)
                    .await;
            }
        };
        (Self(sender), writing)
    }

    pub(crate) fn add(&self, event: Event, object: ObjectReference) {
        let _ = self.0.try_send((event, object));
    }
}
