//! The processes of an installation, the proxies between them, and the faults that can be injected.

use std::net::SocketAddr;
use std::time::Duration;

use nix::sys::signal::Signal;
use pawl_e2e::{Database, Dev, Proxy, command, free_address};
use tokio::task::block_in_place;
use tokio::time::sleep;

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    KillAndRestart,
    KillUntilEvicted,
    PauseBriefly,
    PauseUntilEvicted,
    CutCallers,
    CutPeers,
    CutDatabase,
    BlackholeDatabaseUntilEvicted,
    CrashPostgres,
    Promote,
    RollingRestart,
}

/// Each fault, with its relative frequency.
pub const FAULTS: [(Fault, usize); 11] = [
    (Fault::KillAndRestart, 8),
    (Fault::KillUntilEvicted, 1),
    (Fault::PauseBriefly, 4),
    (Fault::PauseUntilEvicted, 1),
    (Fault::CutCallers, 4),
    (Fault::CutPeers, 4),
    (Fault::CutDatabase, 6),
    (Fault::BlackholeDatabaseUntilEvicted, 1),
    (Fault::CrashPostgres, 3),
    (Fault::Promote, 1),
    (Fault::RollingRestart, 2),
];

struct Replica {
    process: Option<Dev>,
    address: SocketAddr,
    peer_address: SocketAddr,
    from_peers: Proxy,
    to_database: Proxy,
}

pub struct Installation {
    replicas: Vec<Replica>,
    front: Proxy,
    primary: Database,
    standby: Database,
    folder: Folder,
}

impl Installation {
    pub async fn start(manifests: &str) -> Self {
        let folder = Folder::new();
        let primary = Database::start().unwrap();
        folder.write("all.yaml", manifests);
        folder.write("ca.crt", std::fs::read(primary.certificate()).unwrap());
        let standby = primary.copy(true).unwrap();
        let mut replicas = Vec::new();
        for _ in 0..3 {
            let [address, peer_address] = [(); 2].map(|()| free_address().unwrap());
            let from_peers = Proxy::new([peer_address]).await.unwrap();
            let to_database = Proxy::new([primary.address]).await.unwrap();
            replicas.push(Replica {
                process: None,
                address,
                peer_address,
                from_peers,
                to_database,
            });
        }
        let mut installation = Self {
            replicas,
            front: Proxy::new([]).await.unwrap(),
            primary,
            standby,
            folder,
        };
        (0..3).for_each(|replica| installation.launch(replica));
        installation
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.front.address)
    }

    pub fn admin(&self, control: &str) -> CommandOutput {
        block_in_place(|| {
            output_of(command("pawl").args(["admin", control, "--server", &self.url()]))
        })
    }

    fn launch(&mut self, index: usize) {
        let Replica {
            address,
            peer_address,
            from_peers,
            to_database,
            ..
        } = &self.replicas[index];
        let verified = format!(
            "verify-full&sslrootcert={}",
            self.folder.path("ca.crt").display()
        );
        let url = self
            .primary
            .url_at(to_database.address)
            .replace("require", &verified);
        let arguments = format!(
            "--listen {address} --peer-listen {peer_address} --peer-address {} --database-url {url}",
            from_peers.address
        );
        let dev = block_in_place(|| {
            Dev::start(|dev| {
                dev.arg(self.folder.path("all.yaml"))
                    .args(arguments.split(' '))
            })
        });
        self.replicas[index].process = Some(dev.unwrap());
        self.route_around(None);
    }

    /// Routes calls to every replica but `unready`, as a Service would.
    fn route_around(&self, unready: Option<usize>) {
        let ready = self
            .replicas
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != unready);
        self.front
            .point_at(ready.map(|(_, replica)| replica.address));
    }

    fn signal(&self, index: usize, signal: Signal) {
        self.replicas[index]
            .process
            .as_ref()
            .unwrap()
            .process
            .signal(signal)
            .unwrap();
    }

    async fn until_owners(&self, count: usize) {
        let query = "SELECT count(*) FROM pawl.owners JOIN pawl.installation USING (view)";
        let owners = async || {
            block_in_place(|| self.primary.query(query))
                .ok()
                .filter(|found| *found == count.to_string())
        };
        eventually("the shards to be rebalanced", owners).await;
    }

    /// Lets the others go on without a replica for a moment.
    async fn until_evicted(&self, index: usize) {
        self.until_owners(2).await;
        self.route_around(Some(index));
        sleep(Duration::from_millis(500)).await;
    }

    /// Injects `fault`, into the replica `index` if it affects a single one, and then repairs it.
    pub async fn inject(&mut self, fault: Fault, index: usize) {
        match fault {
            Fault::KillAndRestart | Fault::KillUntilEvicted => {
                self.replicas[index].process = None;
                if fault == Fault::KillUntilEvicted {
                    self.until_evicted(index).await;
                }
                self.launch(index);
            }
            Fault::PauseBriefly | Fault::PauseUntilEvicted => {
                self.signal(index, Signal::SIGSTOP);
                match fault {
                    Fault::PauseBriefly => sleep(Duration::from_millis(700)).await,
                    _ => self.until_evicted(index).await,
                }
                self.signal(index, Signal::SIGCONT);
            }
            Fault::CutCallers => self.front.cut(),
            Fault::CutPeers => self.replicas[index].from_peers.cut(),
            Fault::CutDatabase => self.replicas[index].to_database.cut(),
            Fault::BlackholeDatabaseUntilEvicted => {
                self.replicas[index].to_database.set_blackhole(true);
                self.until_evicted(index).await;
                self.replicas[index].to_database.set_blackhole(false);
            }
            Fault::CrashPostgres => block_in_place(|| {
                self.primary.crash();
                self.primary.resume().unwrap();
            }),
            Fault::Promote => block_in_place(|| {
                self.primary.crash();
                self.standby
                    .set("synchronous_standby_names", "*")
                    .and_then(|()| self.standby.promote())
                    .unwrap();
                self.replicas
                    .iter()
                    .for_each(|replica| replica.to_database.point_at([self.standby.address]));
                let next = self.standby.copy(true).unwrap();
                self.primary = std::mem::replace(&mut self.standby, next);
            }),
            Fault::RollingRestart => {
                for index in 0..3 {
                    self.route_around(Some(index));
                    self.signal(index, Signal::SIGTERM);
                    assert!(
                        block_in_place(|| self.replicas[index]
                            .process
                            .take()
                            .unwrap()
                            .process
                            .0
                            .wait())
                        .unwrap()
                        .success()
                    );
                    self.launch(index);
                }
            }
        }
        self.route_around(None);
        self.until_owners(3).await;
    }
}
