//! Ends a worker's processes when the worker dies, however it dies.

use std::collections::BTreeSet;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use nix::unistd::Pid;

/// The worker writes the live groups on each line. The pipe closes when the worker dies, and the
/// script then kills the groups on the last line.
const SCRIPT: &str = r#"
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf "$1"
"#;

pub(super) struct Reaper(Mutex<(Child, BTreeSet<Pid>)>);

impl Reaper {
    pub(super) fn start(scratch: &Path) -> std::io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", SCRIPT, "pawl-reaper"])
            .arg(scratch)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(Self(Mutex::new((
            shell.process_group(0).spawn()?,
            BTreeSet::new(),
        ))))
    }

    pub(super) fn watch(&self, group: Pid, is_live: bool) {
        let (shell, groups) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = if is_live {
            groups.insert(group)
        } else {
            groups.remove(&group)
        };
        let line = groups
            .iter()
            .map(Pid::to_string)
            .collect::<Vec<_>>()
            .join(" ")
            + "\n";
        let _ = shell
            .stdin
            .as_mut()
            .map(|pipe| pipe.write_all(line.as_bytes()));
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        let _ = self.0.get_mut().map(|(shell, _)| shell.wait());
    }
}
