//! The protocol between replicas: frames of JSON over mutual TLS. Both sides prove that they know
//! the database's secret.

use std::io;
use std::sync::Arc;

use aws_lc_rs::hmac;
use aws_lc_rs::signature::Ed25519KeyPair;
use bytes::Bytes;
use futures::{SinkExt, StreamExt};
use rcgen::{BasicConstraints, CertificateParams, DnType, IsCa, Issuer, KeyPair};
use rustls::pki_types::{PrivateKeyDer, PrivatePkcs8KeyDer, ServerName};
use rustls::server::WebPkiClientVerifier;
use rustls::{ClientConfig, RootCertStore, ServerConfig};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::{ReadHalf, WriteHalf};
use tokio::net::TcpStream;
use tokio_rustls::{TlsAcceptor, TlsConnector, TlsStream};
use tokio_util::codec::{FramedRead, FramedWrite, LengthDelimitedCodec};

use crate::replica::Packet;
use crate::store::migrations::VERSION;
use crate::types::ids::{ReplicaId, View};
use crate::types::reply::RequestOutcome;
use crate::types::request::Request;

const SERVER_NAME: &str = "replica.pawl";
/// The limit is high because a rewind carries a run's whole state.
const MAX_FRAME_BYTES: usize = 512 << 20;

/// A frame from the replica that has dialled.
#[derive(Serialize, Deserialize)]
pub(super) enum ClientFrame {
    /// An address may have passed to another process, so the first frame names the intended
    /// receiver.
    Hello {
        from: ReplicaId,
        to: ReplicaId,
    },
    Ping,
    /// Asks the receiver to send its heartbeat now, because the database has news for it.
    HeartbeatNow,
    Packet(Packet),
    Request(u64, View, Request),
    /// The caller of the request with this number has stopped waiting.
    Cancel(u64),
}

/// A frame from the replica that was dialled.
#[derive(Serialize, Deserialize)]
pub(super) enum ServerFrame {
    Pong { has_lease: bool },
    RequestOutcome(u64, RequestOutcome),
}

pub(super) struct Tls {
    acceptor: TlsAcceptor,
    connector: TlsConnector,
}

pub(super) struct Reader(FramedRead<ReadHalf<TlsStream<TcpStream>>, LengthDelimitedCodec>);
pub(super) struct Writer(FramedWrite<WriteHalf<TlsStream<TcpStream>>, LengthDelimitedCodec>);

impl Tls {
    /// Every replica derives the same authority from the secret, and issues its own certificate
    /// from that authority.
    pub(super) fn new(secret: &[u8]) -> Result<Self, Box<dyn std::error::Error + Send + Sync>> {
        let seed = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, secret), b"replicas");
        let root_key = KeyPair::try_from(
            Ed25519KeyPair::from_seed_unchecked(seed.as_ref())?
                .to_pkcs8()?
                .as_ref(),
        )?;
        let mut root = CertificateParams::default();
        root.distinguished_name
            .push(DnType::CommonName, "Pawl replicas");
        root.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        let mut roots = RootCertStore::empty();
        roots.add(root.self_signed(&root_key)?.into())?;

        let key = KeyPair::generate()?;
        let chain = vec![
            CertificateParams::new([SERVER_NAME.to_owned()])?
                .signed_by(&key, &Issuer::new(root, root_key))?
                .into(),
        ];
        let key = || PrivateKeyDer::from(PrivatePkcs8KeyDer::from(key.serialize_der()));
        let roots = Arc::new(roots);
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let mut server = ServerConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()?
            .with_client_cert_verifier(
                WebPkiClientVerifier::builder_with_provider(roots.clone(), provider.clone())
                    .build()?,
            )
            .with_single_cert(chain.clone(), key())?;
        let mut client = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_root_certificates(roots)
            .with_client_auth_cert(chain, key())?;
        // Replicas of different versions fail the handshake, so messages are free to change between
        // versions.
        let [major, minor, migrations] = VERSION;
        let protocol = format!("pawl-peers/{major}.{minor}+{migrations}").into_bytes();
        server.alpn_protocols = vec![protocol.clone()];
        client.alpn_protocols = vec![protocol];
        Ok(Self {
            acceptor: Arc::new(server).into(),
            connector: Arc::new(client).into(),
        })
    }

    pub(super) async fn accept(&self, stream: TcpStream) -> io::Result<(Reader, Writer)> {
        stream.set_nodelay(true)?;
        Ok(framed(self.acceptor.accept(stream).await?.into()))
    }

    pub(super) async fn connect(
        &self,
        address: std::net::SocketAddr,
    ) -> io::Result<(Reader, Writer)> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let name = ServerName::try_from(SERVER_NAME).map_err(io::Error::other)?;
        Ok(framed(self.connector.connect(name, stream).await?.into()))
    }
}

fn framed(stream: TlsStream<TcpStream>) -> (Reader, Writer) {
    let (read, write) = tokio::io::split(stream);
    let mut codec = LengthDelimitedCodec::builder();
    codec.max_frame_length(MAX_FRAME_BYTES);
    (Reader(codec.new_read(read)), Writer(codec.new_write(write)))
}

impl Reader {
    pub(super) async fn next<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        Ok(serde_json::from_slice(
            &self.0.next().await.ok_or(io::ErrorKind::UnexpectedEof)??,
        )?)
    }
}

impl Writer {
    /// Buffers `frame` until a write with `flush`, so that frames which are ready together are sent
    /// together.
    pub(super) async fn write(&mut self, frame: impl Serialize, flush: bool) -> io::Result<()> {
        let bytes = Bytes::from(serde_json::to_vec(&frame)?);
        if flush {
            self.0.send(bytes).await
        } else {
            self.0.feed(bytes).await
        }
    }
}
