//! A child process that does not outlive its test.

use std::process::{Child, Command};

use anyhow::{Context, Result};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

/// A child process, which is killed when this is dropped.
pub struct Process(pub Child);

impl Process {
    /// Starts `command`.
    pub fn spawn(command: &mut Command) -> Result<Self> {
        Ok(Self(command.spawn().with_context(|| {
            format!("cannot run {:?}", command.get_program())
        })?))
    }

    /// Sends the process a signal.
    pub fn signal(&self, signal: Signal) -> Result<()> {
        Ok(kill(Pid::from_raw(self.0.id() as i32), signal)?)
    }

    /// The processor time that the process has used.
    pub fn cpu_seconds(&self) -> Result<f64> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.0.id()))?.flatten();
        let nanoseconds = |text: String| text.split(' ').next()?.parse::<f64>().ok();
        Ok(threads
            .filter_map(|thread| {
                nanoseconds(std::fs::read_to_string(thread.path().join("schedstat")).ok()?)
            })
            .sum::<f64>()
            / 1e9)
    }

    /// The resident size of the process in megabytes, now or at its peak.
    pub fn megabytes(&self, peak: bool) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix(if peak { "VmHWM:" } else { "VmRSS:" }))
            .context("no size")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
