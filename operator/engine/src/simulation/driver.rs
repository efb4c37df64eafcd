//! Does the work of the real driver, membership and store connection: gives each replica its view,
//! its requests, its commits, its reads and its packets.

use std::rc::Rc;

use pawl_protocol::{RunId, ServerToken};

use super::coverage::Feature;
use super::model_store::Operation;
use super::participants::Term;
use super::plans::Workload;
use super::trace::trace;
use super::world::{NODES, World};
use crate::replica::Replica;
use crate::replica::owner::Owner;
use crate::types::batch::{Batch, Revoked, RunWrite, StorageState, was_committed};
use crate::types::ids::{ShardAssignment, View};
use crate::types::read::Read;
use crate::types::reply::Reply;
use crate::types::request::Request;

pub(super) const TOKEN: ServerToken = ServerToken(uuid::Uuid::max());
/// A read returns few runs at a time, so that paging is exercised.
const READ_PAGE: usize = 2;

/// Runs `work` as soon as `node` is not paused.
fn on_node(world: &mut World, node: usize, work: impl FnOnce(&mut World) + 'static) {
    let paused_until = world.nodes[node].paused_until;
    if paused_until > world.now {
        world.at(paused_until, move |world| on_node(world, node, work));
    } else {
        work(world);
    }
}

/// Runs `work` on `node` if the node is still in `view`, followed by one turn of the driver's loop.
fn in_term(
    world: &mut World,
    node: usize,
    view: View,
    work: impl FnOnce(&mut Term, &mut World) + 'static,
) {
    on_node(world, node, move |world| {
        let Some(mut term) = world.nodes[node]
            .term
            .take_if(|term| term.assignment.view == view)
        else {
            return;
        };
        term.replica.tick(world.now);
        work(&mut term, world);
        if !term.is_over {
            drive(world, node, &mut term);
            term.replica.check_invariants();
        }
        if term.is_over && !term.is_committing {
            world.send(move |world| learn_view(world, node));
        } else {
            world.nodes[node].term = Some(term);
        }
        raise_barrier(world);
    });
}

fn drive(world: &mut World, node: usize, term: &mut Term) {
    let assignment = term.assignment;
    let view = assignment.view;
    if term.replica.is_ready() {
        for (request, reply) in term.requests.drain(..) {
            term.replica.handle(request, reply);
        }
    }
    if let Some(batch) = term.replica.seal() {
        term.is_committing = true;
        begin_commit(world, node, term, batch);
    }
    if let Some(read) = term.replica.owner.next_read() {
        world.send(move |world| execute_read(world, node, assignment, read));
    }
    while let Some((to, packet)) = term.replica.next_packet() {
        let peer = world.store.nodes(view).nth(to.index()).unwrap();
        world.send_unreliably(move |world| {
            in_term(world, peer, view, move |term, _| {
                term.replica.receive(packet)
            })
        });
    }
    term.replica.notifications.clear();
    let due = term.replica.deadline();
    if term.next_tick.is_none_or(|scheduled| due < scheduled) {
        term.next_tick = Some(due);
        world.at(due, move |world| {
            in_term(world, node, view, move |term, _| {
                term.next_tick.take_if(|scheduled| *scheduled == due);
            });
        });
    }
}

fn execute_read(world: &mut World, node: usize, assignment: ShardAssignment, read: Read) {
    let found = world.store.read(assignment, &read, READ_PAGE);
    world
        .operations
        .push(Operation::Read(assignment, read.clone()));
    world
        .ledger
        .coverage
        .record_if(!found.refilled.is_empty(), Feature::ParkedTasksLoaded);
    world.send(move |world| {
        in_term(world, node, assignment.view, move |term, _| {
            term.replica.owner.found(read, found)
        })
    });
}

/// A sealed batch on its way into the store. Like the real commit, it is bisected if the store
/// refuses its data.
struct Commit {
    node: usize,
    assignment: ShardAssignment,
    /// The owner's batch number when the commit began.
    first_number: i64,
    /// The number that the next part is sent with.
    number: i64,
    /// The parts that are still to be written, the next one last. A commit that only checks the
    /// fence has none.
    parts: Vec<Rc<Batch>>,
    /// The run whose write the store refuses, every time that it is sent.
    bad_run: Option<RunId>,
    rejected: Vec<(RunId, String)>,
}

enum StatementResult {
    Passed,
    Fenced,
    DataRefused,
}

/// Sometimes chooses a run of `batch` whose write the store is to refuse.
fn draw_bad_run(world: &mut World, batch: &Batch) -> Option<RunId> {
    // Other runs act on the end of a shared child, so that write is the most harmful one to lose.
    let ends_shared_child = |write: &&RunWrite| {
        write.name.name.starts_with("shared-")
            && write
                .row
                .as_ref()
                .is_some_and(|row| row.storage == StorageState::Ended)
    };
    let (write, rate) = match world.workload {
        Workload::Mixed => (world.rng.choice(&batch.runs)?, world.write_refusal_rate),
        Workload::SharedChildren => (batch.runs.iter().find(ends_shared_child)?, 0.6),
    };
    world.draw_fault(rate).then_some(write.id)
}

fn begin_commit(world: &mut World, node: usize, term: &Term, batch: Option<Batch>) {
    let commit = Commit {
        node,
        assignment: term.assignment,
        first_number: term.batch,
        number: term.batch,
        bad_run: batch.as_ref().and_then(|batch| draw_bad_run(world, batch)),
        parts: batch.into_iter().map(Rc::new).collect(),
        rejected: Vec::new(),
    };
    send_statement(world, commit);
}

fn send_statement(world: &mut World, commit: Commit) {
    let Commit {
        assignment,
        number,
        bad_run,
        ..
    } = commit;
    let part = commit.parts.last().cloned();
    let execute =
        move |world: &mut World| execute_statement(world, assignment, number, part, bad_run);
    if world.draw_network_fault() {
        // The connection fails. The statement may have run, may never run, or may run later.
        world.send_unreliably(move |world| _ = execute(world));
        return world.after(0..300, move |world| resolve_unknown_outcome(world, commit));
    }
    world.send(move |world| match execute(world) {
        StatementResult::Passed => world.send(move |world| part_committed(world, commit)),
        StatementResult::Fenced => world.send(move |world| resolve_unknown_outcome(world, commit)),
        StatementResult::DataRefused => world.send(move |world| bisect(world, commit)),
    });
}

fn execute_statement(
    world: &mut World,
    assignment: ShardAssignment,
    number: i64,
    part: Option<Rc<Batch>>,
    bad_run: Option<RunId>,
) -> StatementResult {
    let passes = world.store.passes_fence(assignment, number);
    if let Some(batch) = part {
        if passes && batch.runs.iter().any(|write| Some(write.id) == bad_run) {
            return StatementResult::DataRefused;
        }
        if world.store.commit(assignment, number, &batch) {
            world.ledger.committed(&batch, &world.store);
        } else if world.store.owner_row(assignment).0 > number {
            world.ledger.coverage.record(Feature::CommitRepeated);
        } else {
            world.ledger.coverage.record(Feature::CommitFenced);
        }
        world.operations.push(Operation::Commit {
            assignment,
            number,
            batch,
        });
    }
    if passes {
        StatementResult::Passed
    } else {
        StatementResult::Fenced
    }
}

fn resolve_unknown_outcome(world: &mut World, commit: Commit) {
    let committed = was_committed(
        commit.number,
        Some(world.store.owner_row(commit.assignment)),
    );
    world.send(move |world| match committed {
        Ok(true) => part_committed(world, commit),
        Ok(false) => send_next_statement(world, commit),
        Err(revoked) => {
            let is_clean = revoked.is_clean && commit.number == commit.first_number;
            conclude(world, commit, Err(Revoked { is_clean }));
        }
    });
}

fn send_next_statement(world: &mut World, commit: Commit) {
    in_term(
        world,
        commit.node,
        commit.assignment.view,
        move |_, world| send_statement(world, commit),
    );
}

fn part_committed(world: &mut World, mut commit: Commit) {
    if commit.parts.pop().is_some() {
        commit.number += 1;
    }
    continue_commit(world, commit);
}

fn bisect(world: &mut World, mut commit: Commit) {
    let mut first_half = Rc::unwrap_or_clone(commit.parts.pop().unwrap());
    let second_half = first_half.split_off();
    if first_half.is_empty() {
        commit
            .rejected
            .push((second_half.runs[0].id, "a simulated refusal".to_owned()));
    } else {
        world.ledger.coverage.record(Feature::BatchBisected);
        commit.parts.extend([second_half, first_half].map(Rc::new));
    }
    continue_commit(world, commit);
}

fn continue_commit(world: &mut World, commit: Commit) {
    if commit.parts.is_empty() {
        conclude(world, commit, Ok(()));
    } else {
        send_next_statement(world, commit);
    }
}

fn conclude(world: &mut World, commit: Commit, result: Result<(), Revoked>) {
    in_term(
        world,
        commit.node,
        commit.assignment.view,
        move |term, world| {
            for (run, _) in commit.rejected.iter().filter(|_| result.is_ok()) {
                world.ledger.quarantined(*run);
                // A quarantine lasts until the next view, which an administrator brings about by
                // restarting a replica.
                world.after(0..8000, rebalance);
            }
            term.is_committing = false;
            term.batch = commit.number;
            term.is_over |= !term.replica.conclude(result.map(|()| commit.rejected));
        },
    );
}

/// Gives a request to its owner in `view`. If that owner is gone, the reply is dropped, which makes
/// the caller retry.
pub(super) fn route_request(world: &mut World, view: View, request: Request, reply: Reply) {
    let slot = request.shard().unwrap().slot(world.store.nodes(view).len());
    let owner = world.store.nodes(view).nth(slot.index());
    if let Some(node) = owner {
        in_term(world, node, view, move |term, _| {
            term.requests.push((request, reply))
        });
    }
}

/// The view as a random node knows it, which may be out of date.
pub(super) fn any_view(world: &mut World) -> View {
    let node = &world.nodes[world.rng.usize(..NODES)];
    node.term
        .as_ref()
        .map_or(world.store.view(), |term| term.assignment.view)
}

/// Begins a view of the nodes that are neither down nor paused.
pub(super) fn rebalance(world: &mut World) {
    let is_live =
        |node: &usize| !world.nodes[*node].is_down && world.nodes[*node].paused_until <= world.now;
    let live: Vec<_> = (0..NODES).filter(is_live).collect();
    trace(format_args!(
        "{}: a new view of the nodes {live:?}",
        world.now
    ));
    world.store.rebalance(&live);
    world.operations.push(Operation::Rebalance(live));
    for node in 0..NODES {
        let max_millis = if world.rng.bool() { 5 } else { 1500 };
        world.after(0..max_millis, move |world| learn_view(world, node));
    }
}

/// Ends the node's term if the view has changed, or else begins the node's term in the current
/// view.
fn learn_view(world: &mut World, node: usize) {
    on_node(world, node, move |world| {
        let view = world.store.view();
        let process = &world.nodes[node];
        if let Some(served) = process.term.as_ref().map(|term| term.assignment.view) {
            in_term(world, node, served, move |term, _| {
                term.is_over |= served != view
            });
        } else if let Some(assignment) = world.store.assignment_of(node)
            && !process.is_down
            && process.view < view
        {
            begin_term(world, node, assignment);
        }
    });
}

fn begin_term(world: &mut World, node: usize, assignment: ShardAssignment) {
    world.operations.push(Operation::Recover(assignment));
    let mut owner = Owner::new(
        world.nodes[node].settings.clone(),
        Default::default(),
        assignment,
        world.store.catalog.clone(),
        world.now,
        world.rng.fork(),
    );
    owner.recover(world.store.recover(assignment));
    world.nodes[node].view = assignment.view;
    world.nodes[node].term = Some(Term {
        replica: Replica::new(owner, TOKEN),
        assignment,
        batch: 0,
        is_committing: false,
        is_over: false,
        requests: Vec::new(),
        next_tick: None,
    });
    in_term(world, node, assignment.view, |_, _| {});
}

/// Gives every node the store's catalog, each after its own delay.
pub(super) fn distribute_catalog(world: &mut World) {
    for node in 0..NODES {
        let max_millis = if world.rng.bool() { 5 } else { 1000 };
        world.after(0..max_millis, move |world| {
            on_node(world, node, move |world| {
                let catalog = world.store.catalog.clone();
                in_term(world, node, world.nodes[node].view, move |term, _| {
                    term.replica.reconfigure(catalog)
                });
            });
        });
    }
}

/// A change of `config` takes effect once every owner in the current view reports that it has
/// applied the change.
fn raise_barrier(world: &mut World) {
    let view = world.store.view();
    let applied = |node: usize| {
        let term = world.nodes[node]
            .term
            .as_ref()
            .filter(|term| term.assignment.view == view);
        term.map_or(0, |term| term.replica.owner.revision().0)
    };
    let revision = world.store.nodes(view).map(applied).min().unwrap_or(0);
    world.ledger.raise_barrier(revision);
}
