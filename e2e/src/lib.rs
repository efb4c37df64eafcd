//! Support for the end-to-end tests and the benchmarks: real processes, and calls to them.

mod database;
mod dev;
mod ports;
mod process;
mod programs;
mod proxy;
mod sdk;
mod wait;

pub use self::database::Database;
pub use self::dev::{Dev, add_worker, answer};
pub use self::ports::free_address;
pub use self::process::Process;
pub use self::programs::{built, command, released, repository};
pub use self::proxy::Proxy;
pub use self::sdk::{configure_sdk, sdk_worker};
pub use self::wait::eventually;
