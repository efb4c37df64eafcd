//! The state that all HTTP handlers share.

use std::sync::Arc;

use pawl_engine::Engine;

use super::body::BodyLimiter;
use super::samples::QueueSamples;
use crate::auth::authorizer::Authorizer;

pub(super) struct ApiState {
    pub engine: Engine,
    pub authorizer: Arc<Authorizer>,
    pub samples: QueueSamples,
    pub body_limiter: BodyLimiter,
}
