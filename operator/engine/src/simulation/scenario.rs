//! Runs one seed: a period of new runs and faults, and then a period in which all the runs must
//! end.

use std::time::Duration;

use super::participants::Call;
use super::world::{FAULT_PERIOD, World};
use super::{callers, driver, faults, workers};

/// A run that has not ended this long after the last fault is stuck.
const MAX_RECOVERY_TIME: Duration = Duration::from_secs(600);

/// Returns the world in its final state. Panics if a guarantee is broken.
pub(super) fn run_seed(seed: u64) -> World {
    let mut world = World::new(seed);
    driver::rebalance(&mut world);
    let catalog = world.store.catalog.clone();
    for queue in catalog.queues.keys() {
        for _ in 0..world.rng.usize(1..=2) {
            workers::start(&mut world, queue.clone());
        }
    }
    for _ in 0..world.rng.usize(3..9) {
        let max_millis = if world.rng.bool() { 200 } else { 15_000 };
        world.after(0..max_millis, callers::start_run);
    }
    for _ in 0..world.rng.usize(..14) {
        world.after(0..FAULT_PERIOD.as_millis() as u64, faults::inject_fault);
    }
    world.at(world.faults_end_at, callers::keep_resuming_runs);

    let deadline = world.faults_end_at + MAX_RECOVERY_TIME;
    while world.is_fault_period()
        || !world.store.is_idle()
        || !world.calls.iter().all(Call::is_done)
    {
        assert!(
            world.now < deadline,
            "a run or a call is stuck:\n{}",
            world.store.describe_open_work()
        );
        world.step();
        callers::collect_outcomes(&mut world);
        workers::collect_answers(&mut world);
    }
    for call in &world.calls {
        callers::check_call(call, &world.ledger);
    }
    world
}
