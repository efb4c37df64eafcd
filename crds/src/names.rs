//! The API group, the labels and the token audiences that Pawl uses in a cluster.

/// The API group.
pub const GROUP: &str = "pawl.dev";

/// The version of the API.
pub const VERSION: &str = "v1alpha1";

/// The `apiVersion` of every resource: the group and the version.
pub const API_VERSION: &str = "pawl.dev/v1alpha1";

/// Names the queue that a pod serves, and is therefore allowed to poll. A pool's pods have this key
/// as a label, and task pods have it as an annotation.
pub const QUEUE_LABEL: &str = "pawl.dev/queue";

/// Names the attempt that a task pod was created for, and is therefore allowed to claim.
pub const ATTEMPT_LABEL: &str = "pawl.dev/attempt";

/// The audience of the tokens that worker pods are given. The API server does not accept these
/// tokens.
pub const AUDIENCE: &str = "pawl.dev";

/// The audience of a token that can only signal.
pub const SIGNAL_AUDIENCE: &str = "pawl.dev/signal";
