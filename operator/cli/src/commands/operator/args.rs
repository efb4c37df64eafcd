//! The arguments of `pawl operator`, and the settings that follow from them.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use pawl_api::CertificateSource;
use pawl_engine::{Engine, PeerSettings};

use crate::options::positive_duration;
use crate::release::Release;
use crate::server::settings::ReplicaArgs;

const PEER_PORT: u16 = 8444;

#[derive(clap::Args)]
pub(crate) struct OperatorArgs {
    /// The Postgres to use
    #[arg(
        long,
        env = "PAWL_DATABASE_URL",
        hide_env_values = true,
        value_name = "URL",
        required_unless_present = "bundled_postgres"
    )]
    pub database_url: Option<String>,
    /// The Service and the Secret of the chart's own Postgres. The Secret is made if it is missing
    #[arg(long, value_name = "NAME")]
    pub bundled_postgres: Option<String>,
    /// The Service in front of the API, in the operator's namespace. A ConfigMap of this name gets
    /// the API's authority
    #[arg(long, value_name = "NAME")]
    pub service: String,
    /// Serve only this namespace. May be repeated [default: all]
    #[arg(long, value_name = "NAMESPACE")]
    pub serve: Vec<String>,
    /// The generation of Pawl's own certificate authority. Raising it makes a new one
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub tls_generation: u32,
    /// Another host name for the certificate from Pawl's own authority. May be repeated
    #[arg(long, value_name = "HOST")]
    pub tls_name: Vec<String>,
    /// A folder with tls.crt, tls.key and ca.crt, to use instead of Pawl's own authority
    #[arg(long, value_name = "DIR")]
    pub tls_folder: Option<PathBuf>,
    /// More authorities for workers and the CLI to trust
    #[arg(long, env = "PAWL_ALSO_TRUST", value_name = "PEM")]
    pub also_trust: Option<String>,
    /// The image that holds pawl-worker
    #[arg(long, value_name = "IMAGE")]
    pub worker_image: String,
    /// The pull policy of the worker image
    #[arg(long, value_name = "POLICY", default_value = "IfNotPresent")]
    pub worker_pull_policy: String,
    /// How long a task pod that cannot start is given before its step fails
    #[arg(
        long,
        value_name = "DURATION",
        value_parser = positive_duration,
        allow_hyphen_values = true,
        default_value = "5m"
    )]
    pub start_grace: Duration,
    /// Keep files at this s3://, gs://, az:// or file:// URL. The store's credentials come from the
    /// environment
    #[arg(long = "files", value_name = "URL")]
    pub files_url: Option<String>,
    /// How long a file is kept once every run that points to it has ended
    #[arg(
        long,
        value_name = "DURATION",
        value_parser = positive_duration,
        allow_hyphen_values = true,
        default_value = "30d"
    )]
    pub files_retention: Duration,
    /// Where to serve the API, over TLS
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:8443")]
    pub listen: SocketAddr,
    /// Where to serve /healthz, /readyz and /metrics
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:8080")]
    pub health_listen: SocketAddr,
    /// Where to take connections from the CLI, which come through the API server's proxy
    #[arg(long, value_name = "ADDR")]
    pub tunnel_listen: Option<SocketAddr>,
    /// The pod's address, where other replicas dial port 8444. With IPv6, every listener uses IPv6
    #[arg(long, value_name = "IP", conflicts_with_all = ["peer_listen", "peer_address"])]
    pub pod_ip: Option<std::net::IpAddr>,
    #[command(flatten)]
    pub replica: ReplicaArgs,
}

impl OperatorArgs {
    /// Returns `address`, but as the IPv6 wildcard if it is a wildcard and the pod has IPv6.
    pub(super) fn bindable(&self, address: SocketAddr) -> SocketAddr {
        match self.pod_ip {
            Some(IpAddr::V6(_)) if address.ip().is_unspecified() => {
                (Ipv6Addr::UNSPECIFIED, address.port()).into()
            }
            _ => address,
        }
    }

    pub(super) fn peers(&self) -> Option<PeerSettings> {
        let listen = self.bindable((Ipv4Addr::UNSPECIFIED, PEER_PORT).into());
        self.pod_ip.map(|ip| PeerSettings {
            listen,
            advertise: Some((ip, PEER_PORT).into()),
        })
    }

    pub(super) fn certificate_source(
        &self,
        engine: &Engine,
        release: &Release,
    ) -> CertificateSource {
        if let Some(folder) = &self.tls_folder {
            return CertificateSource::Folder(folder.clone());
        }
        let Release { service, namespace } = release;
        let host = release.host();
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
