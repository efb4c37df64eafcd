//! Messages between runs. Each is delivered after its sender's commit, and consumed by its receiver's.

use pawl_core::run::{Caller, Input, Message, Outcome};
use pawl_protocol::RunId;

use super::children::answer_without_child;
use super::requests::PendingRequest;
use super::{Owner, Release};
use crate::types::batch::Envelope;
use crate::types::ids::{Name, Shard, TenantId};
use crate::types::peer_message::PeerMessage;

/// Once messages have brought a batch this many bytes, further large answers wait for a later batch. A result is stored
/// again by each step that it is sent to, so without this one commit could grow without bound.
const BATCH_BYTES: usize = 16 << 20;
/// An answer of at most this many bytes never waits.
const SMALL_ANSWER: usize = 4 << 10;

impl Owner {
    /// Sends `message` with the write of the run `from`.
    pub(super) fn send(&mut self, from: Option<RunId>, tenant: TenantId, message: Message) {
        let envelope = self.post(from, tenant, message);
        let to = self
            .assignment
            .owner_of(Shard::of_name(envelope.message.addressee()));
        self.staged.push(Release::PeerMessage(
            from,
            to,
            PeerMessage::Message(Box::new(envelope)),
        ));
    }

    /// Stores `message`, where the next view finds it if this one has not delivered it.
    pub(super) fn post(
        &mut self,
        from: Option<RunId>,
        tenant: TenantId,
        message: Message,
    ) -> Envelope {
        let id = uuid::Builder::from_random_bytes(self.rng.u128(..).to_le_bytes()).into_uuid();
        self.message_bytes += message.size();
        let envelope = Envelope {
            tenant,
            id,
            message,
        };
        self.batch.sent.push((from, envelope.clone()));
        envelope
    }

    pub(super) fn consume(&mut self, by: Option<RunId>, envelope: &Envelope) {
        self.batch.consumed.push((by, envelope.tenant, envelope.id));
    }

    pub(crate) fn deliver(&mut self, envelope: Envelope) {
        let name = envelope.tenant.name(envelope.message.addressee().clone());
        match &envelope.message {
            Message::Acquire { caller, limit, .. } => {
                self.consume(None, &envelope);
                self.acquire(name, caller.clone(), *limit);
            }
            Message::Release { caller, .. } => {
                self.consume(None, &envelope);
                self.release(name, caller);
            }
            Message::Start(request) => self.request_child(request.lineage.parent.clone(), envelope),
            Message::Stop { caller, .. } if self.child_requests.has(caller) => {
                self.withdraw_request(caller, &envelope)
            }
            _ => self.at_name(name, PendingRequest::Message(Box::new(envelope))),
        }
    }

    /// Whether storing `outcome` again has to wait for a later batch.
    pub(super) fn must_postpone(&self, outcome: &Outcome) -> bool {
        self.message_bytes > BATCH_BYTES && outcome.size() > SMALL_ANSWER
    }

    /// Gives the postponed messages their turn, oldest first, as far as one batch allows.
    pub(crate) fn resume_postponed(&mut self) {
        self.message_bytes = 0;
        for _ in 0..self.postponed.len() {
            let Some((name, request)) = self
                .postponed
                .pop_front_if(|_| self.message_bytes <= BATCH_BYTES)
            else {
                break;
            };
            self.at_name(name, request);
        }
    }

    /// Acts on a message for the name whose latest run is `latest`.
    pub(super) fn receive(&mut self, name: &Name, latest: Option<RunId>, envelope: Box<Envelope>) {
        let carried = match &envelope.message {
            Message::Answer { outcome, .. } => Some(outcome),
            Message::Collect { .. } => latest.and_then(|id| self.runs[&id].run.state().result()),
            _ => None,
        };
        if carried.is_some_and(|outcome| self.must_postpone(outcome)) {
            return self
                .postponed
                .push_back((name.clone(), PendingRequest::Message(envelope)));
        }
        self.message_bytes += envelope.message.size();
        let is_for = |to: &Caller| latest.filter(|id| *id == to.run);
        let (receiver, answer) = match envelope.message.clone() {
            Message::Stop {
                caller, terminate, ..
            } => {
                let leave = Input::Leave {
                    caller: caller.clone(),
                    terminate,
                };
                let has_left = latest.is_some_and(|child| self.decide(child, leave).is_ok());
                (
                    latest,
                    (!has_left).then(|| answer_without_child(caller, Outcome::Cancelled)),
                )
            }
            Message::Answer {
                to,
                outcome,
                is_from_child,
            } => (
                self.tell(
                    is_for(&to),
                    Input::Answer {
                        to,
                        outcome,
                        is_from_child,
                    },
                ),
                None,
            ),
            Message::Collect { to, run, .. } => {
                let child = latest.filter(|id| *id == run);
                (child, self.collect(name, child, to))
            }
            Message::Grant { to } => (self.tell(is_for(&to), Input::Grant(to)), None),
            Message::Forfeit { run, .. } => (
                latest
                    .filter(|id| *id == run)
                    .inspect(|id| self.forfeit(*id)),
                None,
            ),
            Message::Start(_) | Message::Acquire { .. } | Message::Release { .. } => {
                unreachable!("`deliver` acts on these itself")
            }
        };
        self.finish(&envelope, receiver, answer);
    }

    /// Consumes a message and sends its answer, both with the write of `receiver`.
    pub(super) fn finish(
        &mut self,
        envelope: &Envelope,
        receiver: Option<RunId>,
        answer: Option<Message>,
    ) {
        if receiver.is_some_and(|id| self.quarantined.contains_key(&id)) {
            return;
        }
        // A run that has not changed has no write for them to go with.
        let writer =
            receiver.filter(|id| self.runs.get(id).is_some_and(|resident| resident.is_dirty));
        self.consume(writer, envelope);
        if let Some(answer) = answer {
            self.send(writer, envelope.tenant, answer);
        }
    }

    fn tell(&mut self, run: Option<RunId>, input: Input) -> Option<RunId> {
        run.inspect(|id| self.proceed(*id, input))
    }
}
