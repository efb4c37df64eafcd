//! The id of a frame.

use serde::{Deserialize, Serialize};

/// A frame of one run. Later frames have higher ids.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct FrameId(pub u64);
