//! What the end-to-end tests and the benchmarks share: real processes, and calls to them.

mod database;
mod proxy;
mod sdk;

use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU16, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

pub use self::database::Database;
pub use self::proxy::Proxy;
pub use self::sdk::{configure_sdk, sdk_worker};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A program that was built with this one, such as `pawl` or `examples/add`, or one at an absolute path.
///
/// # Panics
/// If it has not been built.
pub fn built(name: impl AsRef<Path>) -> PathBuf {
    let name = name.as_ref();
    let this = std::env::current_exe().unwrap_or_default();
    let found = this
        .ancestors()
        .skip(1)
        .take(2)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file());
    found.unwrap_or_else(|| {
        panic!("{name:?} has not been built; `make test` and `make bench` build what they need")
    })
}

/// A path in the folder where `make released` has built the last release.
///
/// # Panics
/// If `PAWL_RELEASED` does not name that folder.
pub fn released(path: &str) -> PathBuf {
    let Some(folder) = std::env::var_os("PAWL_RELEASED") else {
        panic!("PAWL_RELEASED is not set; run `make test-upgrade`")
    };
    Path::new(&folder).join(path)
}

/// A command for a built program, with none of the caller's cluster, server or cloud credentials.
pub fn command(name: impl AsRef<Path>) -> Command {
    let mut command = Command::new(built(name));
    let is_ambient = |name: &str| {
        ["PAWL_", "AWS_", "GOOGLE_", "AZURE_", "OTEL_"]
            .iter()
            .any(|prefix| name.starts_with(prefix))
    };
    for (name, _) in
        std::env::vars().filter(|(name, _)| is_ambient(name) && name != "PAWL_POSTGRES_BIN")
    {
        command.env_remove(name);
    }
    command
        .env("KUBECONFIG", "/dev/null")
        .env_remove("KUBERNETES_SERVICE_HOST")
        .stdin(Stdio::null());
    command
}

/// A loopback address that is free, and is below the ports that the kernel hands out, so that it stays so.
pub fn free_address() -> Result<SocketAddr> {
    static NEXT: LazyLock<AtomicU16> = LazyLock::new(|| AtomicU16::new(fastrand::u16(..)));
    let ports = std::iter::repeat_with(|| 10_000 + NEXT.fetch_add(1, Ordering::Relaxed) % 20_000);
    let listener = ports
        .take(1000)
        .find_map(|port| TcpListener::bind(("127.0.0.1", port)).ok());
    Ok(listener.context("no port is free")?.local_addr()?)
}

/// Tries `check` until it gives something, for as long as anything could reasonably take, or `PAWL_PATIENCE` seconds.
pub async fn eventually<T>(what: &str, mut check: impl AsyncFnMut() -> Option<T>) -> Result<T> {
    let (since, mut pause) = (Instant::now(), Duration::from_millis(5));
    while since.elapsed()
        < Duration::from_secs(
            std::env::var("PAWL_PATIENCE")
                .ok()
                .and_then(|seconds| seconds.parse().ok())
                .unwrap_or(150),
        )
    {
        if let Some(found) = check().await {
            return Ok(found);
        }
        tokio::time::sleep(pause).await;
        pause = (pause * 5 / 4).min(Duration::from_millis(500));
    }
    bail!("gave up waiting for {what}")
}

/// A child process, which is killed when this is dropped.
pub struct Process(pub Child);

impl Process {
    /// Starts `command`.
    pub fn spawn(command: &mut Command) -> Result<Self> {
        Ok(Self(command.spawn().with_context(|| {
            format!("cannot run {:?}", command.get_program())
        })?))
    }

    /// Sends it a signal.
    pub fn signal(&self, signal: Signal) -> Result<()> {
        Ok(kill(Pid::from_raw(self.0.id() as i32), signal)?)
    }

    /// The processor time that it has used.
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

    /// Its resident size in megabytes, now or at its peak.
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

/// A running `pawl dev`. Dropping it is `kill -9`.
pub struct Dev {
    /// Its process.
    pub process: Process,
    /// Where it listens.
    pub address: SocketAddr,
    client: reqwest::Client,
}

impl Dev {
    /// Runs `pawl dev` with what `configure` adds, and waits until it serves.
    pub fn start(configure: impl FnOnce(&mut Command) -> &mut Command) -> Result<Self> {
        Self::start_with(command("pawl"), configure)
    }

    /// Like [`start`](Self::start), with the `pawl` binary that `dev` runs.
    pub fn start_with(
        mut dev: Command,
        configure: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Result<Self> {
        configure(dev.arg("dev"));
        if !dev.get_args().any(|argument| argument == "--listen") {
            dev.args(["--listen", "127.0.0.1:0"]);
        }
        let mut process = Process::spawn(dev.stderr(Stdio::piped()))?;
        let mut lines = BufReader::new(process.0.stderr.take().context("no stderr")?)
            .lines()
            .map_while(Result::ok);
        let announced = |line: String| {
            line.strip_prefix("serving on http://")
                .and_then(|address| address.parse().ok())
                .ok_or_else(|| eprintln!("{line}"))
                .ok()
        };
        let address = lines
            .find_map(announced)
            .context("pawl dev ended before it served")?;
        std::thread::spawn(|| lines.for_each(|line| eprintln!("{line}")));
        Ok(Self {
            process,
            address,
            client: reqwest::Client::builder()
                .no_proxy()
                .tls_certs_only([])
                .build()?,
        })
    }

    /// Stops it gracefully.
    pub fn stop(mut self) -> Result<()> {
        self.process.signal(Signal::SIGTERM)?;
        Ok(self.process.0.wait().map(drop)?)
    }

    /// Its URL.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// A request for `path` within the namespace `default`.
    pub fn request(&self, method: reqwest::Method, path: &str) -> reqwest::RequestBuilder {
        self.client.request(
            method,
            format!("{}/v1/namespaces/default/{path}", self.url()),
        )
    }

    /// The status and the body of a GET.
    pub async fn get(&self, path: &str) -> Result<(u16, Value)> {
        answer(self.request(reqwest::Method::GET, path)).await
    }

    /// The status and the body of a POST.
    pub async fn post(&self, path: &str, body: Value) -> Result<(u16, Value)> {
        answer(self.request(reqwest::Method::POST, path).json(&body)).await
    }
}

/// Sends `request`, and gives the status and the body of its response.
pub async fn answer(request: reqwest::RequestBuilder) -> Result<(u16, Value)> {
    let response = request.send().await?;
    Ok((response.status().as_u16(), response.json().await?))
}

/// Runs the example worker on the queue `math` of the server at `url`.
pub fn add_worker(url: &str) -> Result<Process> {
    Process::spawn(
        command("examples/add")
            .env("PAWL_SERVER", url)
            .env("PAWL_NAMESPACE", "default")
            .env("PAWL_QUEUE", "math"),
    )
}
