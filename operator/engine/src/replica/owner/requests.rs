//! Requests that name a run.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pawl_core::run::{Blocker, Dependency, Input, Lineage, Origin, Run, StartOptions, Turn};
use pawl_protocol::{ApiError, Code, POD_QUEUE, Reason, RunId, Wait};

use super::Owner;
use super::child_requests::RequestKey;
use super::resident::Resident;
use crate::types::answer::Inspection;
use crate::types::batch::Envelope;
use crate::types::ids::{Name, Shard};
use crate::types::notification::ChangeNotification;
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::start::Start;

pub(super) enum PendingRequest {
    Start {
        start: Box<Start>,
        wait: bool,
        reply: Reply,
    },
    ApplyInput {
        only: Option<RunId>,
        input: Input,
        reply: Reply,
    },
    Inspect(Reply),
    Await(Reply),
    Message(Box<Envelope>),
    /// A step's request for a child. Without `may_retry`, the child has just been retried for it.
    Child {
        key: RequestKey,
        may_retry: bool,
    },
}

impl Owner {
    pub(crate) fn start(&mut self, name: Name, start: Box<Start>, wait: bool, reply: Reply) {
        let generated = start.generated_id(&name);
        if !start.is_first_attempt {
            self.last_repeated = self.last_repeated.max(generated);
            self.at_name(name, PendingRequest::Start { start, wait, reply });
        } else if generated > self.last_repeated {
            let result = self.start_named(&name, None, *start);
            self.answer(result, wait, reply);
        } else {
            // It may have been held up on a broken connection, and overtaken by its own repeat.
            reply.send(RequestOutcome::Moved);
        }
    }

    pub(crate) fn apply_input(
        &mut self,
        name: Name,
        only: Option<RunId>,
        input: Input,
        reply: Reply,
    ) {
        self.at_name(name, PendingRequest::ApplyInput { only, input, reply });
    }

    pub(crate) fn show(&mut self, name: Name, reply: Reply) {
        self.at_name(name, PendingRequest::Inspect(reply));
    }

    pub(crate) fn wait(&mut self, name: Name, reply: Reply) {
        self.at_name(name, PendingRequest::Await(reply));
    }

    /// Frees the name of runs that have been deleted, and has its `Workflow` looked at again.
    pub(crate) fn forget(&mut self, name: Name, runs: &[RunId]) {
        self.quarantined.retain(|id, _| !runs.contains(id));
        self.notify(ChangeNotification::Run(name));
    }

    /// Serves `request` once the latest run of `name`, if there is one, is in memory. Requests keep their order.
    pub(super) fn at_name(&mut self, name: Name, request: PendingRequest) {
        if let Some(earlier) = self.loading.waiting.get_mut(&name) {
            earlier.push(request);
        } else if self.names.contains_key(&name) {
            self.serve(&name, request);
        } else {
            self.loading.to_read.push_back(name.clone());
            self.loading.waiting.insert(name, vec![request]);
        }
    }

    pub(super) fn serve(&mut self, name: &Name, request: PendingRequest) {
        let latest = self.latest(name);
        let existing = latest
            .clone()
            .and_then(|id| id.ok_or_else(|| ApiError::run_not_found(&name.name)));
        match request {
            PendingRequest::Start { start, wait, reply } => {
                let result = latest.and_then(|latest| self.start_named(name, latest, *start));
                self.answer(result, wait, reply);
            }
            PendingRequest::ApplyInput { only, input, reply } => {
                let result = existing.and_then(|id| match only {
                    Some(only) if only != id => Err(Code::Conflict
                        .with_message(format!("{} is now the name of another run", name.name))),
                    _ => self.decide(id, input).map(|()| id),
                });
                self.answer(result, false, reply);
            }
            PendingRequest::Inspect(reply) => self.reply(
                existing.clone().ok(),
                reply,
                existing.map(|id| Box::new(self.inspect(&self.runs[&id])).into()),
            ),
            PendingRequest::Await(reply) => self.answer(existing, true, reply),
            // A message for a quarantined run stays in the inbox.
            PendingRequest::Message(envelope) => {
                if let Ok(latest) = latest {
                    self.receive(name, latest, envelope);
                }
            }
            PendingRequest::Child { key, may_retry } => {
                if let Ok(latest) = latest {
                    self.serve_request(name, latest, key, may_retry);
                }
            }
        }
    }

    fn latest(&self, name: &Name) -> Result<Option<RunId>, ApiError> {
        if let Some(id) = self.names.get(name) {
            return Ok(Some(*id));
        }
        match self
            .quarantined
            .values()
            .find(|(quarantined, _)| quarantined == name)
        {
            Some((_, why)) => Err(Code::Conflict
                .with_message(format!(
                    "run {} is quarantined until a replica restarts: {why}",
                    name.name
                ))
                .with_reason(Reason::Quarantined, &*name.name)),
            None => Ok(None),
        }
    }

    /// Replies with how a run stands, now or when it has ended.
    fn answer(&mut self, result: Result<RunId, ApiError>, wait: bool, reply: Reply) {
        match result.map(|id| (id, self.runs[&id].run.state())) {
            Ok((id, state)) if wait && !state.has_ended() => {
                self.waiters.entry(id).or_default().push(reply)
            }
            Ok((id, state)) => self.reply(Some(id), reply, Ok(Box::new(state.summary()).into())),
            Err(refusal) => self.reply(None, reply, Err(refusal)),
        }
    }

    fn start_named(
        &mut self,
        name: &Name,
        latest: Option<RunId>,
        start: Start,
    ) -> Result<RunId, ApiError> {
        if let Some(id) = latest {
            let state = self.runs[&id].run.state();
            if start.replaces != Some(id) || !state.has_ended() {
                let is_resent = state.origin().request == start.request
                    && state.origin().resource == start.resource;
                return is_resent
                    .then_some(id)
                    .ok_or_else(|| ApiError::name_in_use(&name.name));
            }
        }
        if let Some(why) = self.catalog.halt(name.tenant) {
            return Err(Code::Unavailable
                .with_message(format!("nothing starts until `pawl admin resume`: {why}")));
        }
        if !self.budget.has_room_for(name.tenant) {
            return Err(Code::Overloaded.with_message(
                "too many runs are in progress to start another; try again shortly",
            ));
        }
        let id = start
            .generated_id(name)
            .unwrap_or_else(|| self.fresh_id(Shard::of_name(&name.name)));
        self.begin(name.clone(), id, start, None).map(|()| id)
    }

    fn fresh_id(&mut self, shard: Shard) -> RunId {
        // A count within the millisecond keeps ids in order, and so keeps each index growing at its end.
        self.last_id = (
            self.now,
            if self.last_id.0 == self.now {
                self.last_id.1.saturating_add(1)
            } else {
                0
            },
        );
        let mut rest = [0; 10];
        rest[..2].copy_from_slice(&self.last_id.1.min(0xfff).to_be_bytes());
        self.rng.fill(&mut rest[2..]);
        shard.stamp(RunId(
            uuid::Builder::from_unix_timestamp_millis(self.now.as_millisecond() as u64, &rest)
                .into_uuid(),
        ))
    }

    pub(super) fn begin(
        &mut self,
        name: Name,
        id: RunId,
        start: Start,
        lineage: Option<Lineage>,
    ) -> Result<(), ApiError> {
        let Start {
            time,
            resource,
            suspended,
            request,
            labels,
            by,
            trace,
            plan_id,
            plan,
            template,
            input,
            ..
        } = start;
        let plan =
            plan.ok_or_else(|| Code::Unavailable.with_message("the run's plan was not looked up"))?;
        let namespace = self
            .catalog
            .tenants
            .get(&name.tenant)
            .map(|tenant| tenant.namespace.clone())
            .unwrap_or_default();
        let earlier = self
            .names
            .get(&name)
            .map(|earlier| self.runs[earlier].run.state());
        let delivered = earlier
            .filter(|state| state.origin().resource == resource)
            .into_iter()
            .flat_map(|state| state.delivered())
            .cloned()
            .collect();
        let origin = Origin {
            id,
            name: name.name.clone(),
            namespace,
            template,
            labels,
            request,
            seed: self.rng.u64(..),
            time,
            resource,
            by,
            lineage: lineage.map(Box::new),
            trace: trace.filter(|_| self.settings.spans.is_some()),
        };

        let mut turn = Turn::new(self.now, &mut self.rng);
        let run = catch_unwind(AssertUnwindSafe(|| {
            Run::start(
                plan,
                StartOptions {
                    origin,
                    input,
                    delivered,
                    suspended,
                },
                &mut turn,
            )
        }));
        let run =
            run.map_err(|_| Code::Invalid.with_message("the interpreter failed on this run"))?;
        let Turn {
            events, effects, ..
        } = turn;
        self.run_meter(name.tenant).started.inc();
        self.names.insert(name.clone(), id);
        self.house(
            id,
            Resident {
                is_active: true,
                ..Resident::new(run, name, plan_id, self.now)
            },
        );
        self.record(id, events, effects);
        Ok(())
    }

    fn inspect(&self, resident: &Resident) -> Inspection {
        let (tenant, state, catalog) = (resident.name.tenant, resident.run.state(), &self.catalog);
        let blocked_reason = |dependency: Dependency| match dependency {
            Dependency::Task(attempt, queue) => self
                .tickets
                .get(&attempt)
                .and_then(|ticket| ticket.blocked_reason.clone().map(Blocker::Pod))
                .or_else(|| match catalog.queues.get(&tenant.name(queue)) {
                    _ if queue == POD_QUEUE => None,
                    found if found.is_none_or(|settings| settings.is_deleted) => {
                        Some(Blocker::NotFound)
                    }
                    Some(settings) if settings.paused => Some(Blocker::Paused),
                    _ => None,
                }),
            Dependency::Template(name) => {
                (!catalog.templates.contains_key(&tenant.name(name))).then_some(Blocker::NotFound)
            }
        };
        let mut view = resident.run.view(&blocked_reason);
        if let Some(why) = catalog.halt(tenant).filter(|_| !state.has_ended()) {
            view.waiting.insert(
                0,
                Wait {
                    what: format!("`pawl admin resume`: {why}"),
                    ..Wait::default()
                },
            );
        }
        Inspection {
            view,
            origin: state.origin().clone(),
            delivered: state.delivered().clone(),
            suspended: state.is_suspended(),
            plan_id: resident.plan,
        }
    }
}
