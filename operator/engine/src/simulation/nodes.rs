//! The part of the driver and the keeper: giving each replica its view, its commits, its reads and its packets.

use std::rc::Rc;
use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::ServerToken;

use super::world::{NODES, World};
use crate::replica::Replica;
use crate::replica::owner::Owner;
use crate::types::batch::was_committed;
use crate::types::batch::{Batch, Revoked};
use crate::types::ids::{ShardAssignment, View};
use crate::types::reply::Reply;
use crate::types::request::Request;
use crate::types::settings::Settings;

pub(super) const TOKEN: ServerToken = ServerToken(uuid::Uuid::max());

pub(super) struct Node {
    settings: Settings,
    is_down: bool,
    paused_until: Timestamp,
    /// The last view that it has begun. A process serves each only once.
    view: View,
    term: Option<Term>,
}

struct Term {
    replica: Replica,
    assignment: ShardAssignment,
    batch: i64,
    is_committing: bool,
    /// It has heard of a later view, and only waits for its commit.
    is_over: bool,
    waiting: Vec<(Request, Reply)>,
    alarm: Option<Timestamp>,
}

impl Node {
    pub(super) fn new(rng: &mut fastrand::Rng) -> Self {
        let (window, park_after) = (
            [1, 3, 1000][rng.usize(..3)],
            Duration::from_millis(rng.u64(..2500)),
        );
        let settings = Settings {
            window,
            park_after,
            ..Settings::new("simulated")
        };
        Self {
            settings,
            is_down: false,
            paused_until: Timestamp::MIN,
            view: View::default(),
            term: None,
        }
    }
}

impl World {
    /// Does `work` once a node is not paused.
    fn on_node(&mut self, node: usize, work: impl FnOnce(&mut Self) + 'static) {
        match self.nodes[node].paused_until {
            until if until > self.now => self.at(until, move |world| world.on_node(node, work)),
            _ => work(self),
        }
    }

    /// Does `work` on a node if it is still in `view`, and then all that its driver would.
    fn in_term(
        &mut self,
        node: usize,
        view: View,
        work: impl FnOnce(&mut Term, &mut Self) + 'static,
    ) {
        self.on_node(node, move |world| {
            let Some(mut term) = world.nodes[node]
                .term
                .take_if(|term| term.assignment.view == view)
            else {
                return;
            };
            term.replica.tick(world.now);
            work(&mut term, world);
            if !term.is_over {
                world.drive(node, &mut term);
                term.replica.check_invariants();
            }
            if term.is_over && !term.is_committing {
                world.travel(move |world| world.learn_view(node));
            } else {
                world.nodes[node].term = Some(term);
            }
            world.raise_barrier();
        });
    }

    fn drive(&mut self, node: usize, term: &mut Term) {
        let assignment @ ShardAssignment { view, .. } = term.assignment;
        if term.replica.is_ready() {
            term.waiting
                .drain(..)
                .for_each(|(request, reply)| term.replica.handle(request, reply));
        }
        if let Some(batch) = term.replica.seal() {
            term.is_committing = true;
            self.send_batch(node, assignment, term.batch, batch.map(Rc::new));
        }
        if let Some(read) = term.replica.owner.next_read() {
            self.travel(move |world| {
                let found = world.store.read(assignment, &read);
                world.travel(move |world| {
                    world.in_term(node, view, move |term, _| {
                        term.replica.owner.found(read, found)
                    })
                });
            });
        }
        while let Some((to, packet)) = term.replica.next_packet() {
            let peer = self.store.owners[&view][to.index()].0;
            self.transmit(move |world| {
                world.in_term(peer, view, move |term, _| term.replica.receive(packet))
            });
        }
        term.replica.notifications.clear();
        let due = term.replica.deadline();
        if term.alarm.is_none_or(|alarm| due < alarm) {
            term.alarm = Some(due);
            self.at(due, move |world| {
                world.in_term(node, view, move |term, _| {
                    term.alarm = term.alarm.filter(|alarm| *alarm != due)
                })
            });
        }
    }

    /// A statement whose connection fails may have run, may never, or may yet.
    fn send_batch(
        &mut self,
        node: usize,
        assignment: ShardAssignment,
        number: i64,
        batch: Option<Rc<Batch>>,
    ) {
        let (is_cut, sent) = (self.is_unlucky(), batch.clone());
        let execute = move |world: &mut Self| match &sent {
            Some(batch) => world
                .store
                .commit(assignment, number, batch, &mut world.ledger),
            None => world.store.row(assignment) == (number, false),
        };
        if is_cut {
            self.transmit(move |world| _ = execute(world));
            return self.after(0..300, move |world| {
                world.settle(node, assignment, number, batch)
            });
        }
        self.travel(move |world| match execute(world) {
            true => {
                world.travel(move |world| world.conclude(node, assignment, batch.is_some(), Ok(())))
            }
            false => world.travel(move |world| world.settle(node, assignment, number, batch)),
        });
    }

    fn settle(
        &mut self,
        node: usize,
        assignment: ShardAssignment,
        number: i64,
        batch: Option<Rc<Batch>>,
    ) {
        let landed = was_committed(number, Some(self.store.row(assignment)));
        self.travel(move |world| match landed {
            Ok(false) => world.in_term(node, assignment.view, move |_, world| {
                world.send_batch(node, assignment, number, batch)
            }),
            other => world.conclude(node, assignment, batch.is_some(), other.map(drop)),
        });
    }

    fn conclude(
        &mut self,
        node: usize,
        assignment: ShardAssignment,
        has_written: bool,
        result: Result<(), Revoked>,
    ) {
        self.in_term(node, assignment.view, move |term, _| {
            term.is_committing = false;
            term.batch += i64::from(has_written);
            term.is_over |= !term.replica.conclude(result.map(|()| Vec::new()));
        });
    }

    /// A request that no owner takes is dropped, which tells its caller to try again.
    pub(super) fn request(&mut self, view: View, request: Request, reply: Reply) {
        let owners = &self.store.owners[&view];
        let Some(&(node, _)) = owners.get(request.shard().unwrap().slot(owners.len()).index())
        else {
            return;
        };
        self.in_term(node, view, move |term, _| {
            term.waiting.push((request, reply))
        });
    }

    /// The view as some replica has it, which may be out of date.
    pub(super) fn any_view(&mut self) -> View {
        let node = &self.nodes[self.rng.usize(..NODES)];
        node.term
            .as_ref()
            .map_or(self.store.view, |term| term.assignment.view)
    }

    pub(super) fn regroup(&mut self) {
        let is_live =
            |node: &usize| !self.nodes[*node].is_down && self.nodes[*node].paused_until <= self.now;
        self.store.regroup((0..NODES).filter(is_live).collect());
        for node in 0..NODES {
            let most = if self.rng.bool() { 5 } else { 1500 };
            self.after(0..most, move |world| world.learn_view(node));
        }
    }

    fn learn_view(&mut self, node: usize) {
        self.on_node(node, move |world| {
            let (
                view,
                Node {
                    term,
                    is_down,
                    view: begun,
                    ..
                },
            ) = (world.store.view, &world.nodes[node]);
            if let Some(old) = term.as_ref().map(|term| term.assignment.view) {
                return world.in_term(node, old, move |term, _| term.is_over |= old != view);
            }
            let Some(assignment) = world
                .store
                .assignment_of(node)
                .filter(|_| !is_down && *begun < view)
            else {
                return;
            };
            let (catalog, recovered, rng) = (
                world.store.catalog.clone(),
                world.store.recover(assignment),
                world.rng.fork(),
            );
            let mut owner = Owner::new(
                world.nodes[node].settings.clone(),
                Default::default(),
                assignment,
                catalog,
                world.now,
                rng,
            );
            owner.recover(recovered);
            let replica = Replica::new(owner, TOKEN);
            let term = Term {
                replica,
                assignment,
                batch: 0,
                is_committing: false,
                is_over: false,
                waiting: Vec::new(),
                alarm: None,
            };
            (world.nodes[node].view, world.nodes[node].term) = (view, Some(term));
            world.in_term(node, view, |_, _| {});
        });
    }

    pub(super) fn crash(&mut self, node: usize) {
        (self.nodes[node].term, self.nodes[node].is_down) = (None, true);
        self.after(0..6000, Self::regroup);
        self.after(0..8000, move |world| {
            world.nodes[node].is_down = false;
            world.regroup();
        });
    }

    pub(super) fn pause(&mut self, node: usize) {
        let until = (self.now + Duration::from_millis(self.rng.u64(..9000)))
            .max(self.nodes[node].paused_until);
        self.nodes[node].paused_until = until;
        if self.rng.bool() {
            self.after(0..5000, Self::regroup);
        }
        self.at(until, move |world| {
            world.after(0..1000, move |world| {
                if world.store.assignment_of(node).is_none() {
                    world.regroup();
                }
            });
        });
    }

    pub(super) fn spread_catalog(&mut self) {
        for node in 0..NODES {
            let most = if self.rng.bool() { 5 } else { 1000 };
            self.after(0..most, move |world| {
                world.on_node(node, move |world| {
                    let (view, catalog) = (world.nodes[node].view, world.store.catalog.clone());
                    world.in_term(node, view, move |term, _| term.replica.reconfigure(catalog));
                });
            });
        }
    }

    /// A change of `config` returns once every owner of the present view says that it has it.
    fn raise_barrier(&mut self) {
        let revision = |(node, _): &(usize, i64)| {
            let term = self.nodes[*node]
                .term
                .as_ref()
                .filter(|term| term.assignment.view == self.store.view);
            term.map_or(0, |term| term.replica.owner.revision().0)
        };
        self.ledger.barrier = self.store.owners[&self.store.view]
            .iter()
            .map(revision)
            .min()
            .unwrap_or(0)
            .max(self.ledger.barrier);
    }
}
