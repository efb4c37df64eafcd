//! The installation's own certificate authority, which is kept in Postgres so that all replicas and
//! sites share it.
//!
//! Each generation is cross-signed by the previous one, and the server sends those certificates in
//! its chain. A client that trusts an earlier generation therefore keeps working, and the steps of
//! a rotation can happen in any order.

use std::time::{Duration, SystemTime};

use pawl_engine::Engine;
use rcgen::{
    BasicConstraints, CertificateParams, DnType, ExtendedKeyUsagePurpose, IsCa, Issuer, KeyPair,
    KeyUsagePurpose,
};
use serde::{Deserialize, Serialize};

use super::error::Error;
use super::pem::Bundle;

/// How many rotations a client may be behind. TLS libraries refuse much longer chains.
const MAX_CROSS_SIGNED: usize = 4;
/// Server certificates are renewed every few seconds, so this limit matters only while the database
/// is down.
const VALIDITY: Duration = Duration::from_secs(30 * 86_400);
const CLOCK_SKEW: Duration = Duration::from_secs(86_400);

/// One generation of the authority, in its stored form. Certificates and keys are in PEM.
#[derive(Serialize, Deserialize)]
pub(crate) struct Authority {
    generation: u32,
    certificate: String,
    key: String,
    /// The previous generation's certificate, which other replicas may use for a few more seconds.
    previous: String,
    /// The certificates of recent generations, newest first, each signed by its predecessor.
    #[serde(rename = "endorsements")]
    cross_signed: Vec<String>,
}

fn params(generation: u32) -> CertificateParams {
    let mut params = CertificateParams::default();
    params
        .distinguished_name
        .push(DnType::CommonName, format!("Pawl authority {generation}"));
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.key_usages = vec![KeyUsagePurpose::KeyCertSign];
    params.use_authority_key_identifier_extension = true;
    params
}

impl Authority {
    /// Returns the stored authority, after creating or rotating it if it is below `generation`.
    pub(crate) async fn of(engine: &Engine, generation: u32) -> Result<Self, Error> {
        let mut stored = engine.authority(None, None).await?;
        loop {
            let next = match stored
                .as_deref()
                .map(serde_json::from_slice::<Self>)
                .transpose()?
            {
                Some(current) if current.generation >= generation => return Ok(current),
                // Two rotations are enough to stop trusting all earlier keys.
                Some(current) if current.generation < generation - 1 => {
                    current.successor(generation - 1)?
                }
                Some(current) => current.successor(generation)?,
                None => Self::new(generation)?,
            };
            stored = engine
                .authority(stored.as_deref(), Some(&serde_json::to_vec(&next)?))
                .await?;
        }
    }

    fn new(generation: u32) -> Result<Self, Error> {
        let key = KeyPair::generate()?;
        let certificate = params(generation).self_signed(&key)?.pem();
        Ok(Self {
            generation,
            certificate,
            key: key.serialize_pem(),
            previous: String::new(),
            cross_signed: Vec::new(),
        })
    }

    fn successor(self, generation: u32) -> Result<Self, Error> {
        let next = Self::new(generation)?;
        let cross_certificate = params(generation)
            .signed_by(&KeyPair::from_pem(&next.key)?, &self.issuer()?)?
            .pem();
        let cross_signed = [cross_certificate]
            .into_iter()
            .chain(self.cross_signed)
            .take(MAX_CROSS_SIGNED)
            .collect();
        Ok(Self {
            previous: self.certificate,
            cross_signed,
            ..next
        })
    }

    fn issuer(&self) -> Result<Issuer<'static, KeyPair>, Error> {
        Ok(Issuer::new(
            params(self.generation),
            KeyPair::from_pem(&self.key)?,
        ))
    }

    /// Issues a new key and certificate for a server with these host `names`.
    pub(crate) fn issue(&self, names: &[String]) -> Result<Bundle, Error> {
        let now =
            rcgen::date_time_ymd(1970, 1, 1) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let mut params = CertificateParams::new(names)?;
        params.distinguished_name.push(DnType::CommonName, "Pawl");
        params.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        params.use_authority_key_identifier_extension = true;
        params.not_before = now - CLOCK_SKEW;
        params.not_after = now + VALIDITY;
        let key = KeyPair::generate()?;
        Ok(Bundle {
            chain: params.signed_by(&key, &self.issuer()?)?.pem() + &self.cross_signed.concat(),
            key: key.serialize_pem(),
            authorities: format!("{}{}", self.certificate, self.previous),
        })
    }
}

#[cfg(test)]
mod tests {
    use rustls::client::verify_server_cert_signed_by_trust_anchor;
    use rustls::crypto::aws_lc_rs::default_provider;
    use rustls::pki_types::UnixTime;

    use super::*;
    use crate::tls::pem::{certificates, roots};

    fn accepts(client: &Bundle, server: &Bundle) -> bool {
        let chain = certificates(&server.chain);
        let algorithms = default_provider().signature_verification_algorithms;
        let leaf = (&chain[0]).try_into().unwrap();
        let roots = roots(&client.authorities);
        verify_server_cert_signed_by_trust_anchor(
            &leaf,
            &roots,
            &chain[1..],
            UnixTime::now(),
            algorithms.all,
        )
        .is_ok()
    }

    #[test]
    fn a_client_follows_four_rotations_and_stops_trusting_a_key_after_two() {
        let mut authority = Authority::new(0).unwrap();
        let mut bundles = Vec::new();
        for generation in 1..=6 {
            bundles.push(authority.issue(&["pawl".to_owned()]).unwrap());
            authority = authority.successor(generation).unwrap();
        }
        let accepted = |client| {
            bundles
                .iter()
                .map(|server| accepts(client, server))
                .collect::<Vec<_>>()
        };
        assert_eq!(accepted(&bundles[0]), [true, true, true, true, true, false]);
        assert_eq!(
            accepted(&bundles[3]),
            [false, false, true, true, true, true]
        );
    }
}
