//! `pawl operator`: the engine, the API and the controllers in one process.

mod belongings;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use kube::Client;
use pawl_api::{CertificateSource, Gate, Identities, Server, Tls};
use pawl_controllers::WorkerSettings;
use pawl_engine::{Engine, PeerSettings, Settings};
use tokio::sync::watch;
use tracing::{info, warn};

use self::belongings::{bundled_url, client_ca, publish};
use crate::args::Operator;
use crate::cluster::Release;
use crate::replica::listen;

/// The key of the API's authority, in the ConfigMap that is named after its Service.
pub(crate) const CA_KEY: &str = "ca.crt";
/// How long a Service may go on sending calls to a pod that is stopping.
const ENDPOINTS: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(500);
const PEER_PORT: u16 = 8444;

impl Operator {
    /// `address`, in the family of the pod's own if it is a wildcard.
    fn bindable(&self, address: SocketAddr) -> SocketAddr {
        match self.pod_ip {
            Some(IpAddr::V6(_)) if address.ip().is_unspecified() => {
                (Ipv6Addr::UNSPECIFIED, address.port()).into()
            }
            _ => address,
        }
    }

    fn peers(&self) -> Option<PeerSettings> {
        let listen = self.bindable((Ipv4Addr::UNSPECIFIED, PEER_PORT).into());
        self.pod_ip.map(|ip| PeerSettings {
            listen,
            advertise: Some((ip, PEER_PORT).into()),
        })
    }

    fn certificate_source(&self, engine: &Engine, release: &Release) -> CertificateSource {
        if let Some(folder) = &self.tls_folder {
            return CertificateSource::Folder(folder.clone());
        }
        let (Release { service, namespace }, host) = (release, release.host());
        let names = [
            service,
            &format!("{service}.{namespace}"),
            &host,
            &format!("{host}.cluster.local"),
        ];
        let names = names
            .into_iter()
            .chain(&self.tls_name)
            .map(String::as_str)
            .chain(["localhost", "127.0.0.1"]);
        let names = names.map(str::to_owned).collect();
        CertificateSource::Own {
            engine: engine.clone(),
            generation: self.tls_generation,
            names,
        }
    }
}

pub(crate) async fn run(settings: Operator) -> Result<ExitCode> {
    let (stop, engine) = (pawl_worker::stop_on_signal()?, OnceLock::<Engine>::new());
    let mut server = None;
    let served = stop
        .run_until_cancelled(serve(settings, &engine, &mut server))
        .await;
    if let Some(engine) = engine.get() {
        crate::replica::bow_out(engine, server, ENDPOINTS).await;
        engine.stop().await;
    }
    served.transpose().map(|_| ExitCode::SUCCESS)
}

async fn serve(
    settings: Operator,
    opened: &OnceLock<Engine>,
    server: &mut Option<Server>,
) -> Result<()> {
    // It is not ready until it can answer a call.
    let serving = Arc::new(OnceLock::new());
    tokio::spawn(pawl_api::serve_health(
        listen(settings.bindable(settings.health_listen))?,
        serving.clone(),
    ));
    let listener = listen(settings.bindable(settings.listen))?;
    if let Some(address) = settings.tunnel_listen {
        // Dialling a wildcard reaches this host.
        let (tunnel, api) = (listen(settings.bindable(address))?, listener.local_addr()?);
        tokio::spawn(pawl_api::serve_tunnel(tunnel, api, serving.clone()));
    }
    let client = Client::try_default()
        .await
        .context("cannot find the cluster")?;
    let release = Release {
        namespace: client.default_namespace().to_owned(),
        service: settings.service.clone(),
    };
    release.check_alone(&client).await?;
    let url = match (&settings.database_url, &settings.bundled_postgres) {
        (Some(url), _) => url.trim().to_owned(),
        (None, name) => bundled_url(&client, name.as_deref().unwrap_or_default())
            .await
            .context("cannot get the password of the bundled Postgres")?,
    };
    let mut files = settings
        .files_url
        .as_deref()
        .map(crate::replica::store)
        .transpose()?;
    files
        .iter_mut()
        .for_each(|files| files.retention = settings.files_retention);
    let cluster = pawl_controllers::identify_cluster(&client).await?;
    let replica = settings
        .replica
        .settings(pawl_worker::host(), cluster.clone())?;
    let replica = Settings {
        has_pods: true,
        files,
        peers: settings.peers().or(replica.peers),
        ..replica
    };
    let engine = loop {
        match Engine::open(&url, replica.clone()).await {
            Err(error) if error.is_transient() => {
                warn!(
                    error = format!("{:#}", anyhow::Error::new(error)),
                    "waiting for the database"
                )
            }
            other => break other?,
        }
        tokio::time::sleep(RETRY).await;
    };
    let engine = opened.get_or_init(|| engine);

    let tls = Tls::open(settings.certificate_source(engine, &release)).await?;
    let trusted = |authorities: &mut watch::Receiver<String>| {
        let own = authorities.borrow_and_update().clone();
        settings
            .also_trust
            .iter()
            .fold(own, |own, more| format!("{}\n{more}", own.trim_end()))
    };
    let mut authorities = tls.authorities();
    publish(&client, &release, trusted(&mut authorities))
        .await
        .context("cannot publish the API's authority")?;
    let (config, identities) = (
        tls.server_config(client_ca(&client).await.as_deref())?,
        Identities::new(client.clone()),
    );
    *server = Some(Server::start(
        listener,
        Some(config),
        engine.clone(),
        Gate::Kubernetes(Box::new(identities)),
    ));

    serving.get_or_init(|| engine.clone());

    let publish_at_last = async |authorities: String| {
        while let Err(error) = publish(&client, &release, authorities.clone()).await {
            warn!(%error, "failed to publish the API's authority");
            tokio::time::sleep(RETRY * 10).await;
        }
    };
    let republish = async {
        while authorities.changed().await.is_ok() {
            publish_at_last(trusted(&mut authorities)).await;
        }
    };
    // The reconcilers begin afresh with new authorities, and so roll them out to every pool.
    let reconcile = async || loop {
        info!("this replica leads, and runs the reconcilers");
        let mut authorities = tls.authorities();
        let workers = WorkerSettings {
            image: settings.worker_image.clone(),
            pull_policy: settings.worker_pull_policy.clone(),
            server: format!("https://{}", release.host()),
            ca: trusted(&mut authorities),
            start_grace: settings.start_grace,
        };
        // In an upgrade, a replica with the old settings may have published last. None is left once a new one leads.
        publish_at_last(workers.ca.clone()).await;
        tokio::select! {
            () = pawl_controllers::run(&client, engine, &workers, &cluster, &settings.serve) => return,
            _ = authorities.changed() => {}
        }
    };
    tokio::select! {
        () = engine.lead(reconcile) => bail!("the reconcilers stopped"),
        () = engine.stopped() => bail!("the engine stopped"),
        _ = async { tokio::join!(tls.renew(), republish) } => bail!("the certificate is no longer renewed"),
    }
}
