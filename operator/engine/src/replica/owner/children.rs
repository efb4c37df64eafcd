//! Serves a step's request for a child: starts a run, joins one that has the name, or retries the step's earlier child.

use pawl_core::check::{FieldPath, Problem};
use pawl_core::run::{
    Caller, ChildRequest, Input, Message, Outcome, Reopen, Rewind, request_digest,
};
use pawl_protocol::{ApiError, Failure, Payload, Phase, RunId, error_type};
use serde_json::json;

use super::Owner;
use super::child_requests::{Blocker, RequestKey};
use super::requests::PendingRequest;
use crate::types::batch::Envelope;
use crate::types::ids::{Name, Shard};
use crate::types::notification::ChangeNotification;
use crate::types::read::RetryRead;
use crate::types::start::Start;

/// How far a request has got.
enum Progress {
    /// It has this child, and its step gets this outcome now, or else when the child ends.
    Served(RunId, Option<Outcome>),
    Blocked(Blocker),
    /// It is to be tried again in a later batch.
    Postponed,
}

/// The answer to a request that has led to no child.
pub(super) fn answer_without_child(to: Caller, outcome: Outcome) -> Message {
    Message::Answer {
        to,
        outcome,
        is_from_child: false,
    }
}

fn child_request(envelope: &Envelope) -> Option<&ChildRequest> {
    match &envelope.message {
        Message::Start(request) => Some(request),
        _ => None,
    }
}

/// Whether the name was made up for this very request, so that no run can have it yet.
fn has_new_name(request: &ChildRequest) -> bool {
    RunId::from_generated_name(&request.name) == Some(request.id)
}

fn detached(name: &Name, id: RunId) -> Outcome {
    Outcome::Succeeded(Payload::of(&json!({"name": name.name, "id": id})))
}

impl Owner {
    pub(super) fn request_child(&mut self, caller: Caller, envelope: Envelope) {
        let key = self.child_requests.add(&caller, envelope);
        self.dispatch_request(key);
    }

    /// Drops the request of a step that has stopped, along with the `stop` message that says so.
    pub(super) fn withdraw_request(&mut self, caller: &Caller, stop: &Envelope) {
        if let Some(request) = self.child_requests.remove(caller) {
            self.consume(None, &request);
        }
        self.finish(
            stop,
            None,
            Some(answer_without_child(caller.clone(), Outcome::Cancelled)),
        );
    }

    /// Serves a request as soon as the latest run of its name, if there can be one, is in memory.
    pub(super) fn dispatch_request(&mut self, key: RequestKey) {
        let Some(envelope) = self.child_requests.get(key) else {
            return;
        };
        let name = envelope.tenant.name(envelope.message.addressee().clone());
        if child_request(envelope).is_some_and(has_new_name) {
            self.serve_request(&name, None, key, true);
        } else {
            self.at_name(
                name,
                PendingRequest::Child {
                    key,
                    may_retry: true,
                },
            );
        }
    }

    pub(super) fn serve_request(
        &mut self,
        name: &Name,
        latest: Option<RunId>,
        key: RequestKey,
        may_retry: bool,
    ) {
        let Some(request) = self
            .child_requests
            .get(key)
            .and_then(child_request)
            .cloned()
        else {
            return;
        };
        let progress = match latest {
            _ if self.catalog.halt(name.tenant).is_some() => {
                Ok(Progress::Blocked(Blocker::Catalog))
            }
            Some(existing) => self.use_existing(name, existing, &request, may_retry),
            None if request.reopen == Some(Reopen::Required) => Err(Failure::fatal(
                error_type::CONFLICT,
                format!(
                    "child run {} has expired or been deleted, so it cannot go on; roll back to this step to start a new one",
                    name.name
                ),
            )),
            None => self.start_child(name, &request),
        };
        let to = request.lineage.parent;
        match progress {
            Ok(Progress::Served(child, outcome)) => {
                let answer = outcome.map(|outcome| Message::Answer {
                    to: to.clone(),
                    outcome,
                    is_from_child: true,
                });
                self.finish_request(&to, Some(child), answer);
            }
            Ok(Progress::Blocked(blocker)) => {
                self.child_requests.block(key, blocker);
                // The parent's status says what its step waits for.
                if blocker == Blocker::Catalog {
                    self.notify(ChangeNotification::Run(name.tenant.name(to.name)));
                }
            }
            Ok(Progress::Postponed) => self
                .postponed
                .push_back((name.clone(), PendingRequest::Child { key, may_retry })),
            Err(failure) => self.fail_request(&to, failure),
        }
    }

    fn finish_request(&mut self, caller: &Caller, child: Option<RunId>, answer: Option<Message>) {
        if let Some(envelope) = self.child_requests.remove(caller) {
            self.finish(&envelope, child, answer);
        }
    }

    fn fail_request(&mut self, caller: &Caller, failure: Failure) {
        self.finish_request(
            caller,
            None,
            Some(answer_without_child(caller.clone(), failure.into())),
        );
    }

    /// Serves a request whose name the run `existing` has.
    fn use_existing(
        &mut self,
        name: &Name,
        existing: RunId,
        request: &ChildRequest,
        may_retry: bool,
    ) -> Result<Progress, Failure> {
        let state = self.runs[&existing].run.state();
        // A child whose name was made up has no digest. Its parent has compared the two requests.
        let is_own_child =
            request.reopen.is_some() && RunId::from_generated_name(&name.name) == Some(existing);
        if !is_own_child
            && state.origin().request != request_digest(&request.template, &request.input)
        {
            return Err(Failure::fatal(
                error_type::CONFLICT,
                ApiError::name_in_use(&name.name).message,
            ));
        }
        match state.phase() {
            Phase::Running if !request.detach && request.lineage.ancestors.contains(&existing) => {
                Err(Failure::fatal(
                    error_type::DEADLOCK,
                    format!("run {} already waits for this one", name.name),
                ))
            }
            Phase::Running if state.is_cancelling() => {
                Ok(Progress::Blocked(Blocker::End(existing)))
            }
            Phase::Failed | Phase::Cancelled | Phase::Terminated if may_retry => {
                match request.reopen {
                    Some(_) => Ok(self.read_for_retry(name, existing)),
                    None => self.start_child(name, request),
                }
            }
            _ if request.detach => {
                self.proceed(existing, Input::Detach);
                Ok(Progress::Served(existing, Some(detached(name, existing))))
            }
            _ if state
                .result()
                .is_some_and(|outcome| self.must_postpone(outcome)) =>
            {
                Ok(Progress::Postponed)
            }
            _ => Ok(Progress::Served(
                existing,
                self.join(existing, &request.lineage.parent),
            )),
        }
    }

    /// Gives the result of `child`, or has `caller` wait for it.
    fn join(&mut self, child: RunId, caller: &Caller) -> Option<Outcome> {
        let result = self.runs[&child].run.state().result().cloned();
        if result.is_some() {
            return result;
        }
        // A timer that is due can end the child before it takes the input.
        let is_refused = self.decide(child, Input::Join(caller.clone())).is_err();
        self.runs
            .get(&child)
            .filter(|_| is_refused)?
            .run
            .state()
            .result()
            .cloned()
    }

    /// The answer to a step that waited for `child` when it ended, unless the child is running again.
    pub(super) fn collect(
        &mut self,
        name: &Name,
        child: Option<RunId>,
        to: Caller,
    ) -> Option<Message> {
        let outcome = match child {
            Some(child) => self.join(child, &to)?,
            None => {
                let why = format!(
                    "child run {} was replaced or deleted before its result was passed on",
                    name.name
                );
                Failure::fatal(error_type::CONFLICT, why).into()
            }
        };
        Some(Message::Answer {
            to,
            outcome,
            is_from_child: true,
        })
    }

    fn start_child(&mut self, name: &Name, request: &ChildRequest) -> Result<Progress, Failure> {
        let ChildRequest {
            lineage,
            template,
            input,
            detach,
            ..
        } = request;
        let Some(plan) = self
            .catalog
            .templates
            .get(&name.tenant.name(template.clone()))
        else {
            return Ok(Progress::Blocked(Blocker::Catalog));
        };
        let start = Start::new(
            plan.clone(),
            Some(template.clone()),
            input.clone(),
            &FieldPath::of("input"),
        );
        let start = start.map_err(|problems| {
            Failure::fatal(error_type::INVALID_INPUT, Problem::join(&problems))
        })?;
        let start = if has_new_name(request) {
            start
        } else {
            start.named(name.name.clone(), input)
        };
        let start = Start {
            trace: Some(lineage.span),
            ..start
        };
        let id = Shard::of_name(&name.name).stamp(request.id);
        let begun = self.begin(name.clone(), id, start, (!detach).then(|| lineage.clone()));
        begun.map_err(|refusal| Failure::fatal(error_type::START_FAILED, refusal.message))?;
        Ok(Progress::Served(id, detach.then(|| detached(name, id))))
    }

    /// Has the history of `child` read, once the database has all of it. [`Self::retry_child`] follows.
    fn read_for_retry(&mut self, name: &Name, child: RunId) -> Progress {
        let resident = &self.runs[&child];
        if resident.is_dirty || resident.is_in_flight {
            return Progress::Postponed;
        }
        if !self.child_requests.is_blocked_on(Blocker::Retry(child)) {
            let read = RetryRead {
                name: name.clone(),
                id: child,
                plan: resident.plan,
                rows: resident.next_seq,
            };
            self.loading.to_retry.push_back(read);
        }
        Progress::Blocked(Blocker::Retry(child))
    }

    /// Retries a child once for all the steps that have gone back to it, and lets them wait for it.
    pub(super) fn retry_child(
        &mut self,
        latest: Option<RunId>,
        read: RetryRead,
        rewind: Result<Box<Rewind>, ApiError>,
    ) {
        let waiting = self.child_requests.unblock(Blocker::Retry(read.id));
        let is_unchanged = latest == Some(read.id) && {
            let resident = &self.runs[&read.id];
            resident.next_seq == read.rows && !resident.is_dirty
        };
        let retried = (is_unchanged && !waiting.is_empty())
            .then(|| rewind.and_then(|rewind| self.decide(read.id, Input::Rewind(rewind))));
        for (name, key) in waiting {
            match (
                &retried,
                self.child_requests.get(key).and_then(child_request),
            ) {
                (Some(Err(refusal)), Some(request)) => {
                    let why = format!("child run {} cannot be retried: {refusal}", name.name);
                    self.fail_request(
                        &request.lineage.parent.clone(),
                        Failure::fatal(error_type::CONFLICT, why),
                    );
                }
                _ => self.serve(
                    &name,
                    PendingRequest::Child {
                        key,
                        may_retry: retried.is_none(),
                    },
                ),
            }
        }
    }
}
