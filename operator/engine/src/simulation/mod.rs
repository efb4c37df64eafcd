//! The real owners, matchers, locks and links of three replicas, on a clock, a network and a database that a seed
//! drives: with crashes, pauses, lost and repeated messages, and commits whose outcome is unknown.
//!
//! The database is a model of the SQL's contract. `PAWL_SEEDS=FIRST..BEYOND` picks the seeds. With
//! `--nocapture`, each seed prints a digest of all that it stored, which a refactoring must leave as it is.

mod callers;
mod ledger;
mod nodes;
mod store;
mod workers;
mod world;

use std::ops::Range;
use std::panic::catch_unwind;

use self::world::World;
use crate::types::safeguard::{BARRIER, FENCE, LEASE, REMOVED, Safeguard};

/// What is wrong with the outcome of `seed`, if anything is.
fn fault(seed: u64) -> Option<String> {
    let panic = catch_unwind(|| println!("seed {seed}: {}", World::new(seed).run())).err()?;
    Some(
        panic
            .downcast_ref::<String>()
            .cloned()
            .or(panic.downcast_ref::<&str>().map(ToString::to_string))
            .unwrap_or_default(),
    )
}

fn seeds() -> Range<u64> {
    let given = std::env::var("PAWL_SEEDS").unwrap_or_else(|_| "0..200".to_owned());
    let (first, beyond) = given.split_once("..").expect("PAWL_SEEDS is FIRST..BEYOND");
    first.parse().unwrap()..beyond.parse().unwrap()
}

#[test]
fn the_guarantees_hold_under_every_seed() {
    // In this one, an owner learns of a new `config` before the matcher that inherits its lease.
    for seed in seeds().chain([86_836]) {
        assert_eq!(fault(seed), None, "with seed {seed}");
    }
}

#[test]
fn a_seed_repeats_itself() {
    assert_eq!(World::new(7).run(), World::new(7).run());
}

fn is_caught_without(safeguard: Safeguard, complaint: &str) {
    REMOVED.set(Some(safeguard));
    let caught = (0..500)
        .filter_map(fault)
        .any(|fault| fault.contains(complaint));
    REMOVED.set(None);
    assert!(caught, "no seed noticed that {safeguard:?} was gone");
}

#[test]
fn it_fails_without_the_fence() {
    is_caught_without(FENCE, "two writers");
}

#[test]
fn it_fails_without_the_lease_check() {
    is_caught_without(LEASE, "a stale lease committed");
}

#[test]
fn it_fails_without_the_barrier() {
    is_caught_without(BARRIER, "an old config committed");
}
