//! The settings that the operator passes on to the pods of workers.

/// The settings for the pods of workers.
#[derive(Clone, Debug)]
pub struct WorkerSettings {
    /// The image that holds `pawl-worker`.
    pub image: String,
    /// The `imagePullPolicy` for `image`.
    pub pull_policy: String,
    /// The API's URL, from within the cluster.
    pub server: String,
    /// The API's certificate authority, in PEM.
    pub ca: String,
    /// How long a task pod that cannot start is given before its step fails.
    pub start_grace: std::time::Duration,
}
