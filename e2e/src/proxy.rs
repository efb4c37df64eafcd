//! A TCP proxy on loopback. Tests use it as a load balancer, as a database's failover address, and
//! to inject network faults.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

/// A proxy, which runs until it is dropped.
pub struct Proxy {
    /// The address that accepts connections.
    pub address: SocketAddr,
    controls: Arc<Controls>,
    _task: JoinSet<()>,
}

#[derive(Default)]
struct Controls {
    targets: watch::Sender<Vec<SocketAddr>>,
    cuts: watch::Sender<()>,
    is_blackhole: watch::Sender<bool>,
}

impl Proxy {
    /// Sends each connection to the next of `targets` that takes it.
    pub async fn new(targets: impl IntoIterator<Item = SocketAddr>) -> Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let controls = Arc::new(Controls::default());
        let address = listener.local_addr()?;
        let shared = controls.clone();
        let mut task = JoinSet::new();
        task.spawn(async move {
            let mut connections = JoinSet::new();
            for turn in 0.. {
                connections.extend(
                    listener
                        .accept()
                        .await
                        .map(|(client, _)| forward(client, turn, shared.clone())),
                );
                while connections.try_join_next().is_some() {}
            }
        });
        let proxy = Self {
            address,
            controls,
            _task: task,
        };
        proxy.point_at(targets);
        Ok(proxy)
    }

    /// Changes where new connections go.
    pub fn point_at(&self, targets: impl IntoIterator<Item = SocketAddr>) {
        self.controls
            .targets
            .send_replace(targets.into_iter().collect());
    }

    /// Closes the connections that are open, with whatever is on its way.
    pub fn cut(&self) {
        self.controls.cuts.send_replace(());
    }

    /// Turns a blackhole on or off, in which connections stay open and carry nothing. A blackholed
    /// connection never recovers.
    pub fn set_blackhole(&self, is_blackhole: bool) {
        self.controls.is_blackhole.send_replace(is_blackhole);
    }
}

async fn forward(
    mut client: TcpStream,
    turn: usize,
    controls: Arc<Controls>,
) -> std::io::Result<()> {
    let mut cuts = controls.cuts.subscribe();
    let mut blackhole = controls.is_blackhole.subscribe();
    let targets = controls.targets.borrow().clone();
    for target in targets
        .iter()
        .cycle()
        .skip(turn % targets.len().max(1))
        .take(targets.len())
    {
        let Ok(mut server) = TcpStream::connect(target).await else {
            continue;
        };
        client.set_nodelay(true).and(server.set_nodelay(true))?;
        tokio::select! {
            biased;
            _ = cuts.changed() => return Ok(()),
            _ = async { blackhole.wait_for(|is_blackhole| *is_blackhole).await.is_ok() } => {}
            copied = tokio::io::copy_bidirectional(&mut client, &mut server) => return copied.map(drop),
        }
        return tokio::io::copy(&mut client, &mut tokio::io::sink())
            .await
            .map(drop);
    }
    Ok(())
}
