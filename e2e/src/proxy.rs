//! A TCP proxy on loopback: a load balancer, an address that a database fails over behind, or a wire to cut.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::Result;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;

/// It runs until it is dropped.
pub struct Proxy {
    /// Where it listens.
    pub address: SocketAddr,
    controls: Arc<Controls>,
    _task: JoinSet<()>,
}

#[derive(Default)]
struct Controls {
    targets: watch::Sender<Vec<SocketAddr>>,
    cuts: watch::Sender<()>,
    is_dark: watch::Sender<bool>,
}

impl Proxy {
    /// Sends each connection to the next of `targets` that takes it.
    pub async fn new(targets: impl IntoIterator<Item = SocketAddr>) -> Result<Self> {
        let (listener, controls) = (
            TcpListener::bind("127.0.0.1:0").await?,
            Arc::new(Controls::default()),
        );
        let (address, shared, mut task) =
            (listener.local_addr()?, controls.clone(), JoinSet::new());
        task.spawn(async move {
            let mut connections = JoinSet::new();
            for turn in 0.. {
                connections.extend(
                    listener
                        .accept()
                        .await
                        .map(|(near, _)| carry(near, turn, shared.clone())),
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

    /// While it is dark, connections stay open and carry nothing. Those that were open then never carry anything again.
    pub fn darken(&self, is_dark: bool) {
        self.controls.is_dark.send_replace(is_dark);
    }
}

async fn carry(mut near: TcpStream, turn: usize, controls: Arc<Controls>) -> std::io::Result<()> {
    let (mut cuts, mut darkness) = (controls.cuts.subscribe(), controls.is_dark.subscribe());
    let targets = controls.targets.borrow().clone();
    for target in targets
        .iter()
        .cycle()
        .skip(turn % targets.len().max(1))
        .take(targets.len())
    {
        let Ok(mut far) = TcpStream::connect(target).await else {
            continue;
        };
        near.set_nodelay(true).and(far.set_nodelay(true))?;
        tokio::select! {
            biased;
            _ = cuts.changed() => return Ok(()),
            _ = async { darkness.wait_for(|is_dark| *is_dark).await.is_ok() } => {}
            copied = tokio::io::copy_bidirectional(&mut near, &mut far) => return copied.map(drop),
        }
        return tokio::io::copy(&mut near, &mut tokio::io::sink())
            .await
            .map(drop);
    }
    Ok(())
}
