//! `pawl operator`: the engine, the API and the controllers in one process.

pub(crate) mod args;
mod resources;

use std::process::ExitCode;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use kube::Client;
use pawl_api::{Authorizer, KubernetesAuth, Server, Tls};
use pawl_controllers::WorkerSettings;
use pawl_engine::{Engine, Settings};
use tokio::sync::watch;
use tracing::{info, warn};

use self::args::OperatorArgs;
use self::resources::{bundled_url, client_ca, publish_ca};
use crate::release::Release;
use crate::server::file_store::open_file_store;
use crate::server::listener::listen;
use crate::server::shutdown::drain;

/// How long a Service may go on sending calls to a pod that is stopping.
const ENDPOINT_DELAY: Duration = Duration::from_secs(2);
const RETRY_DELAY: Duration = Duration::from_millis(500);

pub(crate) async fn run(args: OperatorArgs) -> Result<ExitCode> {
    let stop = pawl_worker::stop_on_signal()?;
    let engine = OnceLock::<Engine>::new();
    let mut server = None;
    let served = stop
        .run_until_cancelled(serve(args, &engine, &mut server))
        .await;
    if let Some(engine) = engine.get() {
        drain(engine, server, ENDPOINT_DELAY).await;
        engine.stop().await;
    }
    served.transpose().map(|_| ExitCode::SUCCESS)
}

async fn serve(
    args: OperatorArgs,
    opened: &OnceLock<Engine>,
    server: &mut Option<Server>,
) -> Result<()> {
    // The probes report the replica as unready until this cell is set.
    let serving = Arc::new(OnceLock::new());
    tokio::spawn(pawl_api::serve_health(
        listen(args.bindable(args.health_listen))?,
        serving.clone(),
    ));
    let listener = listen(args.bindable(args.listen))?;
    if let Some(address) = args.tunnel_listen {
        // Dialling a wildcard reaches this host.
        let tunnel = listen(args.bindable(address))?;
        let api = listener.local_addr()?;
        tokio::spawn(pawl_api::serve_tunnel(tunnel, api, serving.clone()));
    }
    let client = Client::try_default()
        .await
        .context("cannot find the cluster")?;
    let release = Release {
        namespace: client.default_namespace().to_owned(),
        service: args.service.clone(),
    };
    release.check_alone(&client).await?;
    let url = match (&args.database_url, &args.bundled_postgres) {
        (Some(url), _) => url.trim().to_owned(),
        (None, name) => bundled_url(&client, name.as_deref().unwrap_or_default())
            .await
            .context("cannot get the password of the bundled Postgres")?,
    };
    let mut files = args.files_url.as_deref().map(open_file_store).transpose()?;
    files
        .iter_mut()
        .for_each(|files| files.retention = args.files_retention);
    let cluster = pawl_controllers::identify_cluster(&client).await?;
    let replica = args
        .replica
        .settings(pawl_worker::host(), cluster.clone())?;
    let replica = Settings {
        has_pods: true,
        files,
        peers: args.peers().or(replica.peers),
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
        tokio::time::sleep(RETRY_DELAY).await;
    };
    let engine = opened.get_or_init(|| engine);

    let tls = Tls::open(args.certificate_source(engine, &release)).await?;
    let trusted = |authorities: &mut watch::Receiver<String>| {
        let own = authorities.borrow_and_update().clone();
        args.also_trust
            .iter()
            .fold(own, |own, more| format!("{}\n{more}", own.trim_end()))
    };
    let mut authorities = tls.authorities();
    publish_ca(&client, &release, trusted(&mut authorities))
        .await
        .context("cannot publish the API's authority")?;
    let config = tls.server_config(client_ca(&client).await.as_deref())?;
    let kubernetes_auth = KubernetesAuth::new(client.clone());
    *server = Some(Server::start(
        listener,
        Some(config),
        engine.clone(),
        Authorizer::Kubernetes(Box::new(kubernetes_auth)),
    ));

    serving.get_or_init(|| engine.clone());

    let publish_with_retry = async |authorities: String| {
        while let Err(error) = publish_ca(&client, &release, authorities.clone()).await {
            warn!(%error, "failed to publish the API's authority");
            tokio::time::sleep(RETRY_DELAY * 10).await;
        }
    };
    let republish = async {
        while authorities.changed().await.is_ok() {
            publish_with_retry(trusted(&mut authorities)).await;
        }
    };
    // The reconcilers restart when the authorities change, which rolls the change out to every
    // pool.
    let reconcile = async || loop {
        info!("this replica leads, and runs the reconcilers");
        let mut authorities = tls.authorities();
        let workers = WorkerSettings {
            image: args.worker_image.clone(),
            pull_policy: args.worker_pull_policy.clone(),
            server: format!("https://{}", release.host()),
            ca: trusted(&mut authorities),
            start_grace: args.start_grace,
        };
        // During an upgrade, a replica with the old settings may have published last. No old
        // replica is left by the time that a new one leads.
        publish_with_retry(workers.ca.clone()).await;
        tokio::select! {
            () = pawl_controllers::run(&client, engine, &workers, &cluster, &args.serve) => return,
            _ = authorities.changed() => {}
        }
    };
    let renew = async { tokio::join!(tls.renew(), republish) };
    tokio::select! {
        () = engine.lifecycle().lead(reconcile) => bail!("the reconcilers stopped"),
        () = engine.stopped() => bail!("the engine stopped"),
        _ = renew => bail!("the certificate is no longer renewed"),
    }
}
