//! Prints what happens in a seed if `PAWL_TRACE` is set, for finding the cause of a failure.

use std::fmt::Arguments;
use std::sync::LazyLock;

static IS_ENABLED: LazyLock<bool> = LazyLock::new(|| std::env::var_os("PAWL_TRACE").is_some());

pub(super) fn trace(line: Arguments) {
    if *IS_ENABLED {
        println!("{line}");
    }
}
