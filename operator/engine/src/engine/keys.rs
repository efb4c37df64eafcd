//! Queues' keys, for workers that cannot follow a token that the kubelet replaces.
//!
//! A key is `pawl.NAMESPACE.SIGNATURE.QUEUE`. Nothing of it is stored: it is signed anew to be checked.

use aws_lc_rs::constant_time::verify_slices_are_equal;
use aws_lc_rs::hmac;
use base64::Engine as _;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;

use super::Engine;
use crate::types::ids::Name;

const PREFIX: &str = "pawl.";

impl Engine {
    /// The newest key of a queue.
    pub fn queue_key(&self, queue: &Name) -> Option<String> {
        self.sign(queue, 0)
    }

    /// The namespace and the name of the queue that `key` opens. The key before the newest still does.
    pub fn queue_of_key<'a>(&self, key: &'a str) -> Option<(&'a str, &'a str)> {
        let [namespace, _, queue] =
            key.strip_prefix(PREFIX)?.splitn(3, '.').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let name = self.tenant(namespace)?.name(queue);
        let is_genuine = |age| {
            self.sign(&name, age).is_some_and(|genuine| {
                verify_slices_are_equal(genuine.as_bytes(), key.as_bytes()).is_ok()
            })
        };
        (is_genuine(0) || is_genuine(1)).then_some((namespace, queue))
    }

    /// Whether `token` is meant as a queue's key, valid or not.
    pub fn is_queue_key(token: &str) -> bool {
        token.starts_with(PREFIX)
    }

    fn sign(&self, queue: &Name, age: u32) -> Option<String> {
        let (namespace, settings) = (self.namespace(queue.tenant)?, self.queue(queue)?);
        let subject = format!(
            "{}/{}/{}/{}",
            queue.tenant.0,
            queue.name,
            settings.uid,
            settings.key_generation.checked_sub(age)?
        );
        let signature = hmac::sign(
            &hmac::Key::new(hmac::HMAC_SHA256, &self.0.secret),
            subject.as_bytes(),
        );
        Some(format!(
            "{PREFIX}{namespace}.{}.{}",
            BASE64_URL_SAFE_NO_PAD.encode(signature),
            queue.name
        ))
    }
}
