//! The API group, the labels and the token audiences that Pawl uses in a cluster.

/// The API group.
pub const GROUP: &str = "pawl.dev";

/// The API version within it.
pub const VERSION: &str = "v1alpha1";

/// The two together.
pub const API_VERSION: &str = "pawl.dev/v1alpha1";

/// The queue that a pod serves, and so may open: a label in a pool, and an annotation on a task pod.
pub const QUEUE_LABEL: &str = "pawl.dev/queue";

/// On a task pod: the attempt that it is for, and so may claim.
pub const ATTEMPT_LABEL: &str = "pawl.dev/attempt";

/// The audience of the tokens that workers' pods are given. The API server does not accept them.
pub const AUDIENCE: &str = "pawl.dev";

/// The audience of a token that can only signal.
pub const SIGNAL_AUDIENCE: &str = "pawl.dev/signal";
