//! Free ports on loopback.

use std::net::{SocketAddr, TcpListener};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU16, Ordering};

use anyhow::{Context, Result};

/// A loopback address that is free, and is below the ports that the kernel hands out, so that it
/// stays so.
pub fn free_address() -> Result<SocketAddr> {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| AtomicU16::new(fastrand::u16(..)));
    let ports = std::iter::repeat_with(|| 10_000 + NEXT.fetch_add(1, Ordering::Relaxed) % 20_000);
    let listener = ports
        .take(1000)
        .find_map(|port| TcpListener::bind(("127.0.0.1", port)).ok());
    Ok(listener.context("no port is free")?.local_addr()?)
}
