//! Kubernetes Events. They are a courtesy, as the status says it all, so they wait their turn and may be dropped.

use k8s_openapi::api::core::v1::ObjectReference;
use kube::Client;
use kube::runtime::events::{Event, Recorder};
use tokio::sync::mpsc;

const CAPACITY: usize = 4096;

pub(crate) struct Events(mpsc::Sender<(Event, ObjectReference)>);

impl Events {
    /// The future writes them, one at a time, so that a flood leaves the API server to the statuses.
    pub(crate) fn open(client: Client) -> (Self, impl Future<Output = ()>) {
        let (sender, mut queued) = mpsc::channel(CAPACITY);
        let writing = async move {
            while let Some((event, object)) = queued.recv().await {
                // A recorder that is kept looks through all its past Events at each new one.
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
