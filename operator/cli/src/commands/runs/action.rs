//! The commands that act on each of several runs.

use anyhow::Result;
use axum::body::Body;
use http::Method;
use pawl_protocol::{Phase, RunId};
use serde_json::Value;

use crate::client::api::{ApiClient, read_json};
use crate::client::path::run_path;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Cancel,
    Terminate,
    Pause,
    Resume,
    Retry,
    Delete,
}

/// A run to act on. `id` is set if filters selected the run.
pub(super) struct SelectedRun {
    pub namespace: String,
    pub name: String,
    pub id: Option<RunId>,
}

impl Action {
    /// Returns the command's verb, and the word that reports its success.
    pub(super) fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Cancel => ("cancel", "cancelled"),
            Self::Terminate => ("terminate", "terminated"),
            Self::Pause => ("pause", "paused"),
            Self::Resume => ("resume", "resumed"),
            Self::Retry => ("retry", "retried"),
            Self::Delete => ("delete", "deleted"),
        }
    }

    /// Returns the phase to select if `--phase` is not given. Deletion is permanent, so it has no
    /// default.
    pub(super) fn default_phase(self) -> Option<Phase> {
        match self {
            Self::Retry => Some(Phase::Failed),
            Self::Delete => None,
            _ => Some(Phase::Running),
        }
    }

    /// Sends the action's request, and returns the API's response.
    pub(super) async fn send(self, api: &ApiClient, run: &SelectedRun) -> Result<Value> {
        let (method, rest) = match self {
            Self::Delete => (
                Method::DELETE,
                run.id.map(|id| format!("?id={id}")).unwrap_or_default(),
            ),
            _ => (Method::POST, format!("/{}", self.words().0)),
        };
        let path = format!(
            "/v1/namespaces/{}/{}",
            run.namespace,
            run_path(&run.name, &rest)?
        );
        read_json(api.send(method, &path, Body::default(), None).await?).await
    }
}
