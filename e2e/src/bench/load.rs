//! A closed loop of callers, each with a connection of its own. Every system gets the same one.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytes::Bytes;
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::SendRequest;
use hyper_util::rt::TokioIo;
use pawl_e2e::Dev;
use serde::Deserialize;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio_rustls::TlsConnector;

use crate::args::Args;
use crate::stats::quantile;

pub(crate) const RUNS: &str = "/v1/namespaces/default/runs";

/// How to ask one system for a run that adds 3 to a number.
#[derive(Clone)]
pub(crate) struct Endpoint {
    pub address: SocketAddr,
    /// The TLS client, and the `Authorization` header to send.
    pub tls: Option<(TlsConnector, String)>,
    /// The path and the body.
    request: Arc<dyn Fn(i64) -> (String, String) + Send + Sync>,
    output: fn(&[u8]) -> Option<i64>,
}

impl Endpoint {
    /// An endpoint that answers as Pawl does.
    pub(crate) fn new(
        address: SocketAddr,
        request: impl Fn(i64) -> (String, String) + Send + Sync + 'static,
    ) -> Self {
        #[derive(Deserialize)]
        struct Ended {
            output: i64,
        }
        let output = |body: &[u8]| {
            serde_json::from_slice(body)
                .ok()
                .map(|Ended { output }| output)
        };
        Self {
            address,
            tls: None,
            request: Arc::new(request),
            output,
        }
    }

    pub(crate) fn of_template(dev: &Dev, template: &'static str) -> Self {
        Self::new(dev.address, move |input| {
            (RUNS.to_owned(), start_and_wait(template, input))
        })
    }

    /// An endpoint that takes a bare number and returns one.
    pub(crate) fn of_peer(address: SocketAddr, path: &'static str) -> Self {
        let plain = Self::new(address, move |input| (path.to_owned(), input.to_string()));
        Self {
            output: |body| serde_json::from_slice(body).ok(),
            ..plain
        }
    }
}

pub(crate) fn start_and_wait(template: &str, input: impl std::fmt::Display) -> String {
    format!(r#"{{"template":"{template}","input":{input},"wait":true}}"#)
}

#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    pub runs_per_second: f64,
    pub median_ms: f64,
    pub p99_ms: f64,
    pub longest_ms: f64,
    /// The whole machine's processor time for each run.
    pub cpu_micros: f64,
    /// The number of runs, including those that were not timed.
    pub runs: usize,
}

impl Measurement {
    /// The median of each figure.
    pub(crate) fn median(rounds: &[Self]) -> Self {
        let median = |of: fn(&Self) -> f64| quantile(rounds.iter().map(of), 0.5);
        Self {
            runs_per_second: median(|m| m.runs_per_second),
            median_ms: median(|m| m.median_ms),
            p99_ms: median(|m| m.p99_ms),
            longest_ms: median(|m| m.longest_ms),
            cpu_micros: median(|m| m.cpu_micros),
            runs: rounds.iter().map(|m| m.runs).sum(),
        }
    }
}

fn busy_seconds() -> Result<f64> {
    let stat = std::fs::read_to_string("/proc/stat")?;
    let ticks: Vec<f64> = stat
        .split_whitespace()
        .skip(1)
        .take(7)
        .map(str::parse)
        .collect::<Result<_, _>>()?;
    let [user, nice, system, _idle, _waiting, irq, softirq] = ticks[..].try_into()?;
    Ok((user + nice + system + irq + softirq) / 100.0)
}

/// Counts the runs that end within `duration`, after a second for the callers to get going. Each
/// caller's last run ends later, and counts only for its latency.
pub(crate) async fn measure(
    endpoints: &[Endpoint],
    callers: usize,
    duration: Duration,
) -> Result<Measurement> {
    let from = Instant::now() + Duration::from_secs(1);
    let busy = busy_seconds()?;
    let calls = endpoints.iter().cycle().zip(0..callers as i64);
    let calls: JoinSet<_> = calls
        .map(|(to, caller)| call(to.clone(), caller * 1_000_001, from + duration))
        .collect();
    let all = calls
        .join_all()
        .await
        .into_iter()
        .collect::<Result<Vec<_>>>()?
        .concat();
    let latencies: Vec<_> = all
        .iter()
        .filter(|(ended, _)| *ended >= from)
        .map(|(_, ms)| *ms)
        .collect();
    Ok(Measurement {
        runs_per_second: (latencies.len() - callers) as f64 / duration.as_secs_f64(),
        median_ms: quantile(latencies.iter().copied(), 0.5),
        p99_ms: quantile(latencies.iter().copied(), 0.99),
        longest_ms: quantile(latencies, 1.0),
        cpu_micros: (busy_seconds()? - busy) * 1e6 / all.len() as f64,
        runs: all.len(),
    })
}

/// The median of each figure, over as many measurements as `args` ask for.
pub(crate) async fn median(
    endpoints: &[Endpoint],
    callers: usize,
    args: &Args,
) -> Result<Measurement> {
    Ok(Measurement::median(
        &in_turn(&[endpoints], callers, args).await?[0],
    ))
}

/// Measures each of `candidates` once in each round, so that the machine's noise affects all of
/// them alike.
pub(crate) async fn in_turn(
    candidates: &[&[Endpoint]],
    callers: usize,
    args: &Args,
) -> Result<Vec<Vec<Measurement>>> {
    let mut all = vec![Vec::new(); candidates.len()];
    for _ in 0..args.rounds {
        for (endpoints, rounds) in candidates.iter().zip(&mut all) {
            rounds.push(measure(endpoints, callers, Duration::from_secs(args.seconds)).await?);
        }
    }
    Ok(all)
}

/// Sends the requests numbered up to `count` as fast as they are taken, and gives how many that was
/// each second.
pub(crate) async fn fill(endpoint: Endpoint, count: usize) -> Result<f64> {
    const CALLERS: usize = 250;
    let caller = |first: usize| {
        let endpoint = endpoint.clone();
        async move {
            let mut connection = Connection::open(endpoint).await?;
            for number in (first..count).step_by(CALLERS) {
                connection.post(number as i64).await?;
            }
            Ok(())
        }
    };
    let began = Instant::now();
    (0..CALLERS)
        .map(caller)
        .collect::<JoinSet<_>>()
        .join_all()
        .await
        .into_iter()
        .collect::<Result<()>>()?;
    Ok(count as f64 / began.elapsed().as_secs_f64())
}

struct Connection(SendRequest<Full<Bytes>>, Endpoint);

impl Connection {
    async fn open(endpoint: Endpoint) -> Result<Self> {
        let stream = TcpStream::connect(endpoint.address).await?;
        stream.set_nodelay(true)?;
        match endpoint.tls.clone() {
            Some((tls, _)) => {
                Self::over(
                    tls.connect("localhost".try_into()?, stream).await?,
                    endpoint,
                )
                .await
            }
            None => Self::over(stream, endpoint).await,
        }
    }

    async fn over(
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        endpoint: Endpoint,
    ) -> Result<Self> {
        let (sender, connection) =
            hyper::client::conn::http1::handshake(TokioIo::new(stream)).await?;
        tokio::spawn(connection);
        Ok(Self(sender, endpoint))
    }

    async fn post(&mut self, input: i64) -> Result<Bytes> {
        let (path, body) = (self.1.request)(input);
        let request = http::Request::post(path)
            .header("host", "localhost")
            .header("content-type", "application/json");
        let request = self.1.tls.iter().fold(request, |request, (_, token)| {
            request.header("authorization", token)
        });
        self.0.ready().await.context("the server has hung up")?;
        let (head, body) = self
            .0
            .send_request(request.body(Full::from(body))?)
            .await?
            .into_parts();
        let body = body.collect().await?.to_bytes();
        ensure!(head.status.is_success(), "a call was refused: {body:?}");
        Ok(body)
    }
}

/// Returns the time at which each run ended, and its latency in milliseconds.
async fn call(endpoint: Endpoint, first: i64, until: Instant) -> Result<Vec<(Instant, f64)>> {
    let mut connection = Connection::open(endpoint).await?;
    let mut runs = Vec::new();
    while runs.last().is_none_or(|(ended, _)| *ended < until) {
        let began = Instant::now();
        let input = first + runs.len() as i64;
        let body = connection.post(input).await?;
        ensure!(
            (connection.1.output)(&body) == Some(input + 3),
            "the answer to {input} was {body:?}"
        );
        runs.push((Instant::now(), began.elapsed().as_secs_f64() * 1000.0));
    }
    Ok(runs)
}
