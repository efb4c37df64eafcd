//! Queue keys: long-lived credentials for workers that cannot reload a token when the kubelet
//! rotates it.
//!
//! A key is `pawl.NAMESPACE.SIGNATURE.QUEUE`. Keys are not stored. To check a key, the service
//! computes it again.

use std::sync::Arc;

use aws_lc_rs::constant_time::verify_slices_are_equal;
use aws_lc_rs::hmac;
use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use crate::cluster::channels::Observer;
use crate::types::catalog::Catalog;
use crate::types::ids::Name;

const PREFIX: &str = "pawl.";

/// Issues and checks queue keys.
pub struct QueueKeyService {
    catalog: Observer<Arc<Catalog>>,
    signing_key: hmac::Key,
}

impl QueueKeyService {
    pub(crate) fn new(catalog: Observer<Arc<Catalog>>, secret: &[u8]) -> Self {
        Self {
            catalog,
            signing_key: hmac::Key::new(hmac::HMAC_SHA256, secret),
        }
    }

    /// Returns true if `token` has the form of a queue key. The key may still be invalid.
    pub fn is_key(&self, token: &str) -> bool {
        token.starts_with(PREFIX)
    }

    /// The newest key of a queue.
    pub fn newest(&self, queue: &Name) -> Option<String> {
        self.sign(&self.catalog.get(), queue, 0)
    }

    /// The namespace and the name of the queue that `key` is valid for. A queue's newest two keys
    /// are valid.
    pub fn verify<'a>(&self, key: &'a str) -> Option<(&'a str, &'a str)> {
        let (namespace, rest) = key.strip_prefix(PREFIX)?.split_once('.')?;
        let (_signature, queue) = rest.split_once('.')?;
        let catalog = self.catalog.get();
        let name = catalog.namespaces.get(namespace)?.name(queue);
        let matches = |age| {
            self.sign(&catalog, &name, age).is_some_and(|genuine| {
                verify_slices_are_equal(genuine.as_bytes(), key.as_bytes()).is_ok()
            })
        };
        (matches(0) || matches(1)).then_some((namespace, queue))
    }

    /// Computes the key that was the newest `age` rotations ago.
    fn sign(&self, catalog: &Catalog, queue: &Name, age: u32) -> Option<String> {
        let namespace = catalog.namespace(queue.tenant)?;
        let settings = catalog.queue(queue)?;
        let generation = settings.key_generation.checked_sub(age)?;
        let subject = format!(
            "{}/{}/{}/{generation}",
            queue.tenant.0, queue.name, settings.uid
        );
        let signature = hmac::sign(&self.signing_key, subject.as_bytes());
        let signature = BASE64_URL_SAFE_NO_PAD.encode(signature);
        Some(format!("{PREFIX}{namespace}.{signature}.{}", queue.name))
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::watch;

    use super::*;
    use crate::types::catalog::{NamespaceUid, QueueSettings, Tenant};
    use crate::types::ids::TenantId;

    const TENANT: TenantId = TenantId(1);

    /// The keys of the namespace `shop`, whose queues `a.b` and `other` have `uid` and
    /// `key_generation`.
    fn keys(uid: &str, key_generation: u32) -> QueueKeyService {
        let tenant = Tenant {
            namespace: "shop".into(),
            namespace_uid: NamespaceUid {
                cluster: String::new(),
                uid: String::new(),
            },
            folder: uuid::Uuid::nil(),
            halted: None,
            is_sealed: false,
        };
        let settings = Arc::new(QueueSettings {
            uid: uid.to_owned(),
            key_generation,
            ..QueueSettings::default()
        });
        let catalog = Catalog {
            tenants: [(TENANT, Arc::new(tenant))].into(),
            namespaces: [("shop".into(), TENANT)].into(),
            queues: ["a.b", "other"]
                .map(|queue| (TENANT.name(queue), settings.clone()))
                .into(),
            ..Catalog::default()
        };
        QueueKeyService::new(
            Observer::of(&watch::Sender::new(Arc::new(catalog))),
            b"secret",
        )
    }

    #[test]
    fn a_key_survives_one_rotation_but_not_two() {
        let key = keys("uid", 0).newest(&TENANT.name("a.b")).unwrap();
        assert_eq!(keys("uid", 0).verify(&key), Some(("shop", "a.b")));
        assert_eq!(keys("uid", 1).verify(&key), Some(("shop", "a.b")));
        assert_eq!(keys("uid", 2).verify(&key), None);
    }

    #[test]
    fn a_key_is_not_valid_for_another_queue_or_for_a_recreated_one() {
        let key = keys("uid", 0).newest(&TENANT.name("a.b")).unwrap();
        assert_eq!(keys("uid", 0).verify(&key.replace(".a.b", ".other")), None);
        assert_eq!(keys("new", 0).verify(&key), None);
    }
}
