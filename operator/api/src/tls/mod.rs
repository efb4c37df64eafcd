//! The API's certificate, which is replaced while the server runs.

mod authority;
pub(crate) mod error;
mod pem;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pawl_engine::Engine;
use rustls::ServerConfig;
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::PrivateKeyDer;
use rustls::pki_types::pem::PemObject;
use rustls::server::{ClientHello, ResolvesServerCert, WebPkiClientVerifier};
use rustls::sign::CertifiedKey;
use tokio::sync::watch;
use tracing::warn;

use self::authority::Authority;
use self::error::Error;
use self::pem::{Bundle, certificates, roots};

const RENEWAL_INTERVAL: Duration = Duration::from_secs(5);

/// Where the API's certificate comes from.
pub enum CertificateSource {
    /// The installation's own authority.
    Own {
        /// The engine whose database stores the authority.
        engine: Engine,
        /// The authority is rotated until it has at least this generation.
        generation: u32,
        /// The host names to put in the server's certificate.
        names: Vec<String>,
    },
    /// A folder with `tls.crt`, `tls.key` and `ca.crt`, such as a mounted Secret.
    Folder(PathBuf),
}

impl CertificateSource {
    async fn fetch(&self) -> Result<(Arc<CertifiedKey>, String), Error> {
        let Bundle {
            chain,
            key,
            authorities,
        } = match self {
            Self::Own {
                engine,
                generation,
                names,
            } => Authority::of(engine, *generation).await?.issue(names)?,
            Self::Folder(folder) => Bundle {
                chain: read(folder, "tls.crt").await?,
                key: read(folder, "tls.key").await?,
                authorities: read(folder, "ca.crt").await?,
            },
        };
        if roots(&authorities).is_empty() {
            return Err(Error::Pem("ca.crt"));
        }
        let key =
            PrivateKeyDer::from_pem_slice(key.as_bytes()).map_err(|_| Error::Pem("tls.key"))?;
        Ok((
            Arc::new(CertifiedKey::from_der(
                certificates(&chain),
                key,
                &default_provider(),
            )?),
            authorities,
        ))
    }
}

async fn read(folder: &Path, name: &str) -> Result<String, Error> {
    let path = folder.join(name);
    tokio::fs::read_to_string(&path)
        .await
        .map_err(|source| Error::Read { path, source })
}

/// The server's certificate, which is reloaded from its source.
pub struct Tls {
    source: CertificateSource,
    certified_key: watch::Sender<Arc<CertifiedKey>>,
    authorities: watch::Sender<String>,
}

#[derive(Debug)]
struct LatestCertificate(watch::Receiver<Arc<CertifiedKey>>);

impl ResolvesServerCert for LatestCertificate {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        Some(self.0.borrow().clone())
    }
}

impl Tls {
    /// Gets the first certificate.
    pub async fn open(source: CertificateSource) -> Result<Self, Error> {
        let (certified_key, authorities) = source.fetch().await?;
        Ok(Self {
            source,
            certified_key: watch::Sender::new(certified_key),
            authorities: watch::Sender::new(authorities),
        })
    }

    /// Reloads the certificate periodically. While the source fails, the last good one is kept.
    pub async fn renew(&self) -> std::convert::Infallible {
        loop {
            tokio::time::sleep(RENEWAL_INTERVAL).await;
            match self.source.fetch().await {
                Ok((certified_key, fresh)) => {
                    self.certified_key.send_replace(certified_key);
                    self.authorities
                        .send_if_modified(|known| std::mem::replace(known, fresh) != *known);
                }
                Err(error) => warn!(%error, "failed to renew the API's certificate"),
            }
        }
    }

    /// Watches the authorities that clients should trust, in PEM.
    pub fn authorities(&self) -> watch::Receiver<String> {
        self.authorities.subscribe()
    }

    /// Builds the server's TLS settings. Client certificates are verified against `client_ca`.
    pub fn server_config(&self, client_ca: Option<&str>) -> Result<ServerConfig, Error> {
        let provider = Arc::new(default_provider());
        let clients = match client_ca {
            Some(pem) => {
                WebPkiClientVerifier::builder_with_provider(Arc::new(roots(pem)), provider.clone())
                    .allow_unauthenticated()
                    .build()?
            }
            None => WebPkiClientVerifier::no_client_auth(),
        };
        let builder =
            ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
        let mut config = builder
            .with_client_cert_verifier(clients)
            .with_cert_resolver(Arc::new(LatestCertificate(self.certified_key.subscribe())));
        // gRPC needs HTTP/2, and offers nothing else.
        config.alpn_protocols = vec![b"http/1.1".to_vec(), b"h2".to_vec()];
        Ok(config)
    }
}
