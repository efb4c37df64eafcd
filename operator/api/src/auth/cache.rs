//! A short-lived cache of the Kubernetes API server's token and access reviews.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, timeout};

/// How long an entry is used before it is fetched again.
const TTL: Duration = Duration::from_secs(10);
/// How long an expired entry is still used while the API server is down, so that work continues.
const MAX_STALENESS: Duration = Duration::from_secs(3600);
/// A refresh that takes longer than this falls back to the expired entry.
const REFRESH_TIMEOUT: Duration = Duration::from_secs(3);
const CAPACITY: usize = 20_000;

pub(crate) struct ReviewCache<K, V>(Mutex<HashMap<K, Slot<V>>>);

type Slot<V> = Arc<tokio::sync::Mutex<Option<Entry<V>>>>;

struct Entry<V> {
    value: V,
    fetched_at: Instant,
    /// When the last fetch ended, whether or not it succeeded.
    tried_at: Instant,
}

impl<K: Eq + Hash, V: Clone> ReviewCache<K, V> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    /// Returns the value for `key`. Concurrent callers share the result of one `fetch`.
    pub(crate) async fn get<Q, E>(
        &self,
        key: &Q,
        fetch: impl Future<Output = Result<V, E>>,
    ) -> Result<V, E>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
    {
        let slot = self.slot(key);
        let mut slot = slot.lock().await;
        let value = match slot
            .as_mut()
            .filter(|entry| entry.fetched_at.elapsed() < MAX_STALENESS)
        {
            Some(entry) if entry.tried_at.elapsed() < TTL => return Ok(entry.value.clone()),
            Some(entry) => match timeout(REFRESH_TIMEOUT, Box::pin(fetch)).await {
                Ok(Ok(value)) => value,
                _ => {
                    entry.tried_at = Instant::now();
                    return Ok(entry.value.clone());
                }
            },
            None => Box::pin(fetch).await?,
        };
        Ok(slot
            .insert(Entry {
                value,
                fetched_at: Instant::now(),
                tried_at: Instant::now(),
            })
            .value
            .clone())
    }

    fn slot<Q>(&self, key: &Q) -> Slot<V>
    where
        K: Borrow<Q>,
        Q: Eq + Hash + ToOwned<Owned = K> + ?Sized,
    {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = slots.get(key) {
            return slot.clone();
        }
        if slots.len() >= CAPACITY {
            // Empty slots go first. Fetches that failed in an outage must not evict the entries
            // that carry callers through that outage.
            slots.retain(|_, slot| !slot.try_lock().is_ok_and(|entry| entry.is_none()));
            if slots.len() > CAPACITY / 2 {
                slots.clear();
            }
        }
        slots.entry(key.to_owned()).or_default().clone()
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;
    use tokio::time::sleep;

    use super::*;

    async fn slowly(entry: Result<bool, ()>) -> Result<bool, ()> {
        sleep(Duration::from_millis(10)).await;
        entry
    }

    async fn age(cache: &ReviewCache<String, bool>, by: Duration) {
        let slot = cache.slot("ann");
        let mut slot = slot.lock().await;
        let entry = slot.as_mut().unwrap();
        entry.fetched_at -= by;
        entry.tried_at -= by;
    }

    #[tokio::test]
    async fn an_old_answer_is_given_to_nobody_while_the_server_can_be_asked() {
        let cache = ReviewCache::new();
        assert_eq!(cache.get("ann", slowly(Ok(true))).await, Ok(true));
        age(&cache, TTL).await;
        // The first caller is cancelled, and the third gets the result of the second.
        assert_eq!(cache.get("ann", slowly(Ok(false))).now_or_never(), None);
        let both = tokio::join!(
            cache.get("ann", slowly(Ok(false))),
            cache.get("ann", slowly(Ok(true)))
        );
        assert_eq!(both, (Ok(false), Ok(false)));
    }

    #[tokio::test]
    async fn an_old_answer_lasts_through_an_outage_of_up_to_an_hour() {
        let cache = ReviewCache::new();
        assert_eq!(cache.get("ann", slowly(Ok(true))).await, Ok(true));
        age(&cache, TTL).await;
        for other_user in 0..CAPACITY {
            assert_eq!(
                cache.get(&other_user.to_string(), async { Err(()) }).await,
                Err(())
            );
        }
        assert_eq!(cache.get("ann", slowly(Err(()))).await, Ok(true));
        age(&cache, MAX_STALENESS).await;
        assert_eq!(cache.get("ann", slowly(Err(()))).await, Err(()));
    }
}
