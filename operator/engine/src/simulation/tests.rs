//! The guarantees under many seeds, and the proof that the simulation notices a missing safeguard.

use std::ops::Range;
use std::panic::catch_unwind;

use super::coverage::Coverage;
use super::scenario::run_seed;
use crate::types::safeguard::{BARRIER, FENCE, LEASE, REMOVED, Safeguard};

const DEFAULT_SEEDS: Range<u64> = 0..200;

/// Returns the features that the seed exercised, or the guarantee that it broke.
fn try_seed(seed: u64) -> Result<Coverage, String> {
    let result = catch_unwind(|| {
        let world = run_seed(seed);
        println!("seed {seed}: {}", world.store.history_digest());
        world.ledger.coverage
    });
    result.map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().unwrap_or(&"").to_string(),
    })
}

fn seeds() -> Range<u64> {
    let Ok(given) = std::env::var("PAWL_SEEDS") else {
        return DEFAULT_SEEDS;
    };
    let (first, end) = given.split_once("..").expect("PAWL_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn the_guarantees_hold_under_every_seed() {
    let mut coverage = Coverage::default();
    let mut failures = Vec::new();
    for seed in seeds() {
        match try_seed(seed) {
            Ok(covered) => coverage.add_seed(&covered),
            Err(message) => failures.push(format!("failed with seed {seed}: {message}")),
        }
    }
    println!("the number of seeds with each feature: {coverage:?}");
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    if seeds().count() >= DEFAULT_SEEDS.count() {
        assert_eq!(coverage.missing(), [], "no seed exercised these features");
    }
}

#[test]
fn a_seed_is_deterministic() {
    assert_eq!(
        run_seed(7).store.history_digest(),
        run_seed(7).store.history_digest()
    );
}

fn assert_fails_without(safeguard: Safeguard, expected: &str) {
    REMOVED.set(Some(safeguard));
    let is_noticed =
        (0..500).any(|seed| try_seed(seed).is_err_and(|message| message.contains(expected)));
    REMOVED.set(None);
    assert!(is_noticed, "no seed noticed that {safeguard:?} was removed");
}

#[test]
fn some_seed_fails_without_the_fence() {
    assert_fails_without(FENCE, "two writers");
}

#[test]
fn some_seed_fails_without_the_lease_check() {
    assert_fails_without(LEASE, "a stale lease committed");
}

#[test]
fn some_seed_fails_without_the_barrier() {
    assert_fails_without(BARRIER, "an old config committed");
}
