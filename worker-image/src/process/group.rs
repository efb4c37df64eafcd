//! The processes of one attempt.

use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, getpgid};
use tokio::time::sleep;

use super::reaper::Reaper;

/// A process group, which is killed when this is dropped.
pub(super) struct ProcessGroup<'a> {
    leader: Option<Pid>,
    reaper: Option<&'a Reaper>,
}

impl<'a> ProcessGroup<'a> {
    pub(super) fn of(child: &tokio::process::Child, reaper: Option<&'a Reaper>) -> Self {
        let leader = child.id().map(|id| Pid::from_raw(id as i32));
        reaper
            .zip(leader)
            .inspect(|(reaper, leader)| reaper.watch(*leader, true));
        Self { leader, reaper }
    }

    /// Signals the group, and returns true if the group had any process.
    fn signal(&self, signal: impl Into<Option<Signal>>) -> bool {
        self.leader
            .is_some_and(|leader| killpg(leader, signal).is_ok())
    }

    /// Sends SIGTERM and waits for the whole group, because a shell may exit at once while its
    /// child cleans up.
    pub(super) async fn terminate(&self, child: &mut tokio::process::Child) {
        self.signal(Signal::SIGTERM);
        let _ = child.wait().await;
        while self.signal(None) && !self.leader.is_some_and(has_only_zombies) {
            sleep(Duration::from_millis(20)).await;
        }
    }
}

impl Drop for ProcessGroup<'_> {
    fn drop(&mut self) {
        self.signal(Signal::SIGKILL);
        self.reaper
            .zip(self.leader)
            .inspect(|(reaper, leader)| reaper.watch(*leader, false));
    }
}

/// Returns true if `/proc` shows that every member of `group` has exited. A zombie still accepts
/// signals, and an orphan stays a zombie until PID 1 reaps it, which in a container may never
/// happen.
fn has_only_zombies(group: Pid) -> bool {
    let Ok(entries) = std::fs::read_dir("/proc") else {
        return false;
    };
    let ids = entries
        .flatten()
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .map(Pid::from_raw);
    let is_zombie = |id: Pid| {
        std::fs::read_to_string(format!("/proc/{id}/status"))
            .is_ok_and(|status| status.contains("\nState:\tZ"))
    };
    ids.filter(|id| getpgid(Some(*id)) == Ok(group))
        .all(is_zombie)
}

#[cfg(test)]
mod tests {
    use std::os::unix::process::CommandExt;

    use nix::sys::wait::{Id, WaitPidFlag, waitid};

    use super::*;

    #[test]
    fn a_group_has_ended_before_its_members_are_reaped() {
        let mut child = std::process::Command::new("sleep")
            .arg("1000")
            .process_group(0)
            .spawn()
            .unwrap();
        let group = Pid::from_raw(child.id() as i32);
        let was_over = has_only_zombies(group);
        child.kill().unwrap();
        waitid(Id::Pid(group), WaitPidFlag::WEXITED | WaitPidFlag::WNOWAIT).unwrap();
        assert_eq!(
            [
                was_over,
                killpg(group, None).is_ok(),
                has_only_zombies(group)
            ],
            [false, true, true]
        );
        child.wait().unwrap();
    }
}
