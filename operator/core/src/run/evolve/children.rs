//! Requests for children going out, and a child's answers to its callers.

use jiff::Timestamp;

use super::Consequences;
use crate::plan::{Kind, Plan};
use crate::run::event::Call;
use crate::run::frame::Detail;
use crate::run::{Caller, ChildRequest, FrameId, Lineage, Message, Outcome, Reopen, State};

/// A run whose answers to all its callers would come to more than this leaves it to its owner to pace them.
const ANSWER_BYTES: usize = 4 << 20;

impl State {
    pub(super) fn call(
        &mut self,
        plan: &Plan,
        at: Timestamp,
        id: FrameId,
        call: &Call,
        out: &mut Consequences,
    ) {
        if let Some(retry) = self
            .outermost_retry(plan, id)
            .filter(|_| call.is_remembered)
        {
            let key = self.frame(id).key;
            let child = self.child_of(plan, id, call, at);
            self.frame_mut(retry).earlier_children.insert(key, child);
        }
        let Call {
            call,
            id: child,
            name,
            template,
            input,
            reopen,
            ..
        } = call.clone();
        let earlier = self
            .origin
            .lineage
            .iter()
            .flat_map(|lineage| &lineage.ancestors);
        let lineage = Lineage {
            parent: self.caller(id, call),
            ancestors: earlier.copied().chain([self.origin.id]).collect(),
            locks: self.locks(id).cloned().collect(),
            span: self.origin.span(),
        };
        let detach = matches!(
            plan[self.frame(id).node].kind,
            Kind::Child { detach: true, .. }
        );
        self.frame_mut(id).detail = Detail::Child {
            call,
            name: name.clone(),
            template: template.clone(),
        };
        out.send(Message::Start(ChildRequest {
            lineage,
            id: child,
            name,
            template,
            input,
            detach,
            reopen,
        }));
    }

    /// Notes that the child of the step in the frame `id` has run, so that a later attempt never starts it anew.
    pub(super) fn require_child(&mut self, plan: &Plan, id: FrameId) {
        let key = self.frame(id).key;
        if let Some(retry) = self.outermost_retry(plan, id)
            && let Some(child) = self.frame_mut(retry).earlier_children.get_mut(&key)
        {
            child.reopen = Reopen::Required;
        }
    }

    pub(super) fn remove_caller(&mut self, caller: &Caller, out: &mut Consequences) {
        if let Some(place) = self.callers.iter().rposition(|waiting| waiting == caller) {
            let to = self.callers.remove(place);
            out.send(Message::Answer {
                to,
                outcome: Outcome::Cancelled,
                is_from_child: true,
            });
        }
    }

    pub(super) fn answer_callers(&mut self, outcome: &Outcome, out: &mut Consequences) {
        let is_large = self.callers.len() * outcome.size() > ANSWER_BYTES;
        for to in std::mem::take(&mut self.callers) {
            out.send(if is_large {
                Message::Collect {
                    to,
                    name: self.origin.name.clone(),
                    run: self.origin.id,
                }
            } else {
                Message::Answer {
                    to,
                    outcome: outcome.clone(),
                    is_from_child: true,
                }
            });
        }
    }
}
