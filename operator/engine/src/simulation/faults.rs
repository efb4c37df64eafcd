//! The faults that happen at a random moment. `world` injects those of the network, and `driver`
//! those of a commit.

use std::sync::Arc;
use std::time::Duration;

use super::catalog::next_revision;
use super::driver::{distribute_catalog, rebalance};
use super::workers;
use super::world::{NODES, World};

pub(super) fn inject_fault(world: &mut World) {
    let node = world.rng.usize(..NODES);
    let worker = world.rng.usize(..world.workers.len());
    match world.rng.u8(..8) {
        0 | 1 => crash(world, node),
        2 | 3 => pause(world, node),
        4 => rebalance(world),
        5 => workers::kill(world, worker),
        6 => workers::freeze(world, worker),
        _ => {
            world.store.catalog = Arc::new(next_revision(&world.store.catalog));
            distribute_catalog(world);
        }
    }
}

/// Kills a node and restarts it later. The other nodes may evict it before that.
fn crash(world: &mut World, node: usize) {
    world.nodes[node].term = None;
    world.nodes[node].is_down = true;
    world.after(0..6000, rebalance);
    world.after(0..8000, move |world| {
        world.nodes[node].is_down = false;
        rebalance(world);
    });
}

/// Pauses a node for a while. If the other nodes evict it meanwhile, it joins again afterwards.
fn pause(world: &mut World, node: usize) {
    let duration = Duration::from_millis(world.rng.u64(..9000));
    let until = world.nodes[node].paused_until.max(world.now + duration);
    world.nodes[node].paused_until = until;
    if world.rng.bool() {
        world.after(0..5000, rebalance);
    }
    let rejoin_at = until + Duration::from_millis(world.rng.u64(..1000));
    world.at(rejoin_at, move |world| {
        if world.store.assignment_of(node).is_none() {
            rebalance(world);
        }
    });
}
