//! Forwards an attempt's stdout and stderr.

use std::io::Write;

use pawl_protocol::{Program, printable};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};

use crate::attempt::Attempt;

/// Longer lines are passed on in pieces.
const LINE: u64 = 16 << 10;
/// How much of the end of stderr goes into an `ExitCode` error.
const TAIL: usize = 500;

/// Where logs go, besides the server.
#[derive(Clone, Copy, Debug)]
pub enum Logs {
    /// Logs go nowhere else unless `PAWL_POD_LOG` is `true`, because anyone with the built-in role
    /// `view` can read a pod's log.
    Private,
    /// Logs go to stdout unchanged, for the kubelet to keep.
    Plain,
    /// Each line goes to this function, with its step's name and without control characters.
    Labelled(fn(&str)),
}

impl Logs {
    pub(super) fn for_program(self, program: &Program) -> Self {
        const VARIABLE: &str = "PAWL_POD_LOG";
        let asked = program
            .env
            .get(VARIABLE)
            .cloned()
            .or_else(|| std::env::var(VARIABLE).ok());
        if matches!(self, Self::Private) && asked.as_deref() == Some("true") {
            Self::Plain
        } else {
            self
        }
    }

    /// Copies both streams to their ends, keeping the end of stderr in `tail`.
    pub(super) async fn copy(
        self,
        attempt: &Attempt,
        stdout: Option<impl AsyncRead + Unpin>,
        stderr: Option<impl AsyncRead + Unpin>,
        tail: &mut Vec<u8>,
    ) {
        let keep = |line: &[u8]| {
            tail.extend_from_slice(line);
            tail.drain(..tail.len().saturating_sub(TAIL));
        };
        tokio::join!(
            self.copy_lines(attempt, stdout, |_| ()),
            self.copy_lines(attempt, stderr, keep)
        );
    }

    async fn copy_lines(
        self,
        attempt: &Attempt,
        stream: Option<impl AsyncRead + Unpin>,
        mut on_line: impl FnMut(&[u8]),
    ) {
        let Some(mut stream) = stream.map(BufReader::new) else {
            return;
        };
        let mut line = Vec::new();
        while let Ok(1..) = read_line(&mut stream, &mut line).await {
            let text = String::from_utf8_lossy(&line);
            match self {
                Self::Private => {}
                // A log that cannot be written is no reason to fail the attempt.
                Self::Plain => drop(std::io::stdout().write_all(&line)),
                Self::Labelled(write) => write(&format!(
                    "[{}] {}",
                    attempt.task().step,
                    printable(text.trim_end())
                )),
            }
            attempt.log(&text);
            on_line(&line);
            line.clear();
            // Reading from the buffer never yields, and heartbeats share this thread.
            tokio::task::consume_budget().await;
        }
    }
}

/// Reads a line, or a piece of a long line that ends between characters. A last line with no
/// newline gets one.
async fn read_line(
    stream: &mut (impl AsyncBufRead + Unpin),
    line: &mut Vec<u8>,
) -> std::io::Result<usize> {
    let read = stream.take(LINE).read_until(b'\n', line).await?;
    while read > 0 && !line.ends_with(b"\n") && line.len() < read + 3 {
        match stream.fill_buf().await?.first() {
            None => line.push(b'\n'),
            Some(0x80..0xc0) => line.push(stream.read_u8().await?),
            Some(_) => break,
        }
    }
    Ok(read)
}
