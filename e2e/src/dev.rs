//! A `pawl dev` server, and calls to its API.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use nix::sys::signal::Signal;
use serde_json::Value;

use crate::process::Process;
use crate::programs::command;

/// A running `pawl dev`. Dropping it is `kill -9`.
pub struct Dev {
    /// The server's process.
    pub process: Process,
    /// The address that accepts connections.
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

    /// Stops the server gracefully.
    pub fn stop(mut self) -> Result<()> {
        self.process.signal(Signal::SIGTERM)?;
        Ok(self.process.0.wait().map(drop)?)
    }

    /// The server's URL.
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
