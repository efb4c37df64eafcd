//! The API server's answers, remembered for a few seconds.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tokio::time::{Instant, timeout};

/// How long an answer is believed.
const TTL: Duration = Duration::from_secs(10);
/// How much longer it will do while the API server cannot be asked, so that work goes on through its outage.
const MAX_STALENESS: Duration = Duration::from_secs(3600);
/// An API server that takes longer is taken to be out, if there is an earlier answer to go by.
const REFRESH_TIMEOUT: Duration = Duration::from_secs(3);
const CAPACITY: usize = 20_000;

pub(crate) struct ReviewCache<K, V>(Mutex<HashMap<K, Slot<V>>>);

type Slot<V> = Arc<tokio::sync::Mutex<Option<Entry<V>>>>;

struct Entry<V> {
    value: V,
    fetched_at: Instant,
    /// When asking last came to an end, well or not.
    tried_at: Instant,
}

impl<K: Eq + Hash, V: Clone> ReviewCache<K, V> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    /// The answer for `key`. While one caller asks, the others wait for what it hears.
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
            // Questions that an outage left unanswered must not push out the answers that it is to be lived through on.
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
        entry.fetched_at = entry.fetched_at - by;
        entry.tried_at = entry.tried_at - by;
    }

    #[tokio::test]
    async fn an_old_answer_is_given_to_nobody_while_the_server_can_be_asked() {
        let cache = ReviewCache::new();
        assert_eq!(cache.get("ann", slowly(Ok(true))).await, Ok(true));
        age(&cache, TTL).await;
        // The first to ask again hangs up, and the last is told what the second hears.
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
