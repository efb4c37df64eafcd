//! Builds the next batch, and holds back replies and messages until the batch that they depend on
//! is committed.
//!
//! One batch is in flight at a time. A reply or a message that names a run is released only if the
//! database has taken that run's write.

use jiff::Timestamp;
use pawl_protocol::{ApiError, RunId};
use tokio::sync::mpsc;

use crate::types::answer::Answer;
use crate::types::batch::{Batch, Claim, Envelope, RunWrite, StorageState};
use crate::types::ids::{Name, Revision, Shard, ShardAssignment, Slot};
use crate::types::notification::ChangeNotification;
use crate::types::peer_message::{PeerMessage, ToMatcher};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::span::Span;

/// Once messages have added this many bytes to a batch, further large answers wait for a later
/// batch. Each step that receives a result stores it again, so without this limit one commit could
/// grow without bound.
const MESSAGE_BYTES: usize = 16 << 20;
/// An answer of at most this many bytes never waits.
const SMALL_ANSWER: usize = 4 << 10;

pub struct CommitPipeline {
    assignment: ShardAssignment,
    spans: Option<mpsc::Sender<Span>>,
    batch: Batch,
    /// The bytes of the messages that have been sent or received since the count was last reset.
    message_bytes: usize,
    /// The actions that wait for `batch`.
    staged: Vec<PostCommitAction>,
    in_flight: InFlightBatch,
    /// The messages that may leave now.
    outbox: Vec<(Slot, PeerMessage)>,
    /// Every decision under an older catalog has been committed.
    revision: Revision,
}

enum PostCommitAction {
    Reply(Option<RunId>, Reply, Result<Answer, ApiError>),
    Send(Option<RunId>, Slot, PeerMessage),
    Unloaded(UnloadedRun),
    Revision(Revision),
    Span(Box<Span>),
}

/// A run that the database now has as parked or ended.
pub struct UnloadedRun {
    pub id: RunId,
    pub wake_at: Option<Timestamp>,
}

/// The actions that wait for the batch in flight. If the view ends before that batch's outcome is
/// known, the callers are told that their requests are in doubt.
#[derive(Default)]
struct InFlightBatch(Vec<PostCommitAction>);

impl Drop for InFlightBatch {
    fn drop(&mut self) {
        for action in self.0.drain(..) {
            if let PostCommitAction::Reply(_, reply, _) = action {
                reply.send(RequestOutcome::InDoubt);
            }
        }
    }
}

impl CommitPipeline {
    pub fn new(
        assignment: ShardAssignment,
        spans: Option<mpsc::Sender<Span>>,
        revision: Revision,
    ) -> Self {
        Self {
            assignment,
            spans,
            batch: Batch::default(),
            message_bytes: 0,
            staged: Vec::new(),
            in_flight: InFlightBatch::default(),
            outbox: Vec::new(),
            revision,
        }
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn outbox(&mut self) -> &mut Vec<(Slot, PeerMessage)> {
        &mut self.outbox
    }

    /// Tells a queue's matcher at once. This is only for updates that no worker can see.
    pub fn send_now(&mut self, queue: Name, update: ToMatcher) {
        let to = self.assignment.owner_of(Shard::of_queue(&queue));
        self.outbox
            .push((to, PeerMessage::ToMatcher(queue, update)));
    }

    /// Tells a queue's matcher after the commit.
    pub fn send_after_commit(&mut self, run: Option<RunId>, queue: Name, update: ToMatcher) {
        let to = self.assignment.owner_of(Shard::of_queue(&queue));
        self.staged.push(PostCommitAction::Send(
            run,
            to,
            PeerMessage::ToMatcher(queue, update),
        ));
    }

    /// Tells every replica after the commit.
    pub fn broadcast(&mut self, message: PeerMessage) {
        let slots = Slot::all(self.assignment.slots);
        self.staged
            .extend(slots.map(|to| PostCommitAction::Send(None, to, message.clone())));
    }

    /// Tells the leader after the commit.
    pub fn notify(&mut self, notification: ChangeNotification) {
        self.staged.push(PostCommitAction::Send(
            None,
            Slot::LEADER,
            PeerMessage::ChangeNotification(notification),
        ));
    }

    /// Answers a caller after the commit, so that no answer shows a change that could still be
    /// lost.
    pub fn reply(&mut self, run: Option<RunId>, reply: Reply, answer: Result<Answer, ApiError>) {
        self.staged
            .push(PostCommitAction::Reply(run, reply, answer));
    }

    pub fn export_span(&mut self, span: Option<Box<Span>>) {
        self.staged.extend(span.map(PostCommitAction::Span));
    }

    /// Makes `revision` the value of [`Self::revision`] after the commit.
    pub fn advance_revision(&mut self, revision: Revision) {
        self.staged.push(PostCommitAction::Revision(revision));
    }

    /// Stores a message with the write of the run `from`, and delivers the message after the
    /// commit.
    pub fn send_message(&mut self, from: Option<RunId>, envelope: Envelope) {
        self.store_message(from, envelope.clone());
        let to = self
            .assignment
            .owner_of(Shard::of_name(envelope.message.addressee()));
        self.staged.push(PostCommitAction::Send(
            from,
            to,
            PeerMessage::Message(Box::new(envelope)),
        ));
    }

    /// Stores a message in the inbox, where the next view finds it.
    pub fn store_message(&mut self, from: Option<RunId>, envelope: Envelope) {
        self.count_message_bytes(envelope.message.size());
        self.batch.sent.push((from, envelope));
    }

    /// Deletes a message from the inbox with the write of the run `by`.
    pub fn consume_message(&mut self, by: Option<RunId>, envelope: &Envelope) {
        self.batch.consumed.push((by, envelope.tenant, envelope.id));
    }

    pub fn count_message_bytes(&mut self, bytes: usize) {
        self.message_bytes += bytes;
    }

    pub fn reset_message_bytes(&mut self) {
        self.message_bytes = 0;
    }

    pub fn is_full(&self) -> bool {
        self.message_bytes > MESSAGE_BYTES
    }

    /// True if an answer of this size has to wait for a later batch.
    pub fn must_postpone(&self, bytes: usize) -> bool {
        self.is_full() && bytes > SMALL_ANSWER
    }

    pub fn write_claim(&mut self, lock: Name, position: i64, claim: Option<Claim>) {
        self.batch.claims.insert((lock, position), claim);
    }

    pub fn write_run(&mut self, write: RunWrite) {
        if let Some(row) = write
            .row
            .as_ref()
            .filter(|row| row.storage != StorageState::Resident)
        {
            let wake_at = row.time.filter(|_| row.storage == StorageState::Parked);
            self.staged.push(PostCommitAction::Unloaded(UnloadedRun {
                id: write.id,
                wake_at,
            }));
        }
        if !write.history.is_empty()
            || write.snapshot.is_some()
            || write.row.is_some()
            || !write.logs.is_empty()
        {
            self.batch.runs.push(write);
        }
    }

    /// Takes the messages that a run has sent and consumed out of the next batch, since the run
    /// will not be written.
    pub fn discard_messages_of(&mut self, id: RunId) {
        self.batch.sent.retain(|(run, _)| *run != Some(id));
        self.batch.consumed.retain(|(run, ..)| *run != Some(id));
    }

    pub fn is_empty(&self) -> bool {
        self.batch.is_empty() && self.staged.is_empty()
    }

    /// Closes the next batch. [`Self::committed`] or [`Self::aborted`] follows, unless the view
    /// ends.
    pub fn seal(&mut self) -> Batch {
        assert!(
            self.in_flight.0.is_empty(),
            "one batch is in flight at a time"
        );
        self.in_flight = InFlightBatch(std::mem::take(&mut self.staged));
        std::mem::take(&mut self.batch)
    }

    /// Releases all that waited for the batch in flight, except for the replies and messages of
    /// quarantined runs. `has_rejected` says whether the database has refused the write of any run
    /// in this batch.
    pub fn committed(
        &mut self,
        has_rejected: bool,
        is_quarantined: impl Fn(RunId) -> bool,
    ) -> Vec<UnloadedRun> {
        let mut unloaded = Vec::new();
        for action in std::mem::take(&mut self.in_flight.0) {
            match action {
                PostCommitAction::Reply(Some(run), reply, _) if is_quarantined(run) => {
                    reply.send(RequestOutcome::InDoubt)
                }
                PostCommitAction::Send(Some(run), ..) if is_quarantined(run) => {}
                // A worker must keep its results until the loss of the rejected run's leases is
                // committed.
                PostCommitAction::Send(
                    _,
                    _,
                    PeerMessage::ToMatcher(_, ToMatcher::ResultsCommitted { .. }),
                ) if has_rejected => self.staged.push(action),
                PostCommitAction::Reply(_, reply, answer) => reply.answer(answer),
                PostCommitAction::Send(_, to, message) => self.outbox.push((to, message)),
                PostCommitAction::Unloaded(run) => unloaded.push(run),
                PostCommitAction::Revision(revision) => self.revision = revision,
                PostCommitAction::Span(span) => {
                    // A span that the exporter has no room for is dropped.
                    let _ = self
                        .spans
                        .as_ref()
                        .map(|spans| spans.try_send(*span).is_ok());
                }
            }
        }
        unloaded
    }

    /// Records that nothing of the batch in flight was committed, so its callers can safely ask the
    /// next owner.
    pub fn aborted(&mut self) {
        self.in_flight.0.clear();
    }

    #[cfg(test)]
    pub fn check_invariants(&self) {
        assert!(
            self.batch.runs.is_empty(),
            "runs are written only when a batch is sealed"
        );
        let sent: Vec<_> = self
            .batch
            .sent
            .iter()
            .map(|(_, envelope)| envelope.id)
            .collect();
        let mut consumed = self.batch.consumed.iter();
        assert!(
            consumed.all(|(.., id)| !sent.contains(id)),
            "a message was delivered before its commit"
        );
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot::Receiver;
    use tokio::sync::oneshot::error::TryRecvError;

    use super::super::fixtures::{only_owner, run_id};
    use super::*;

    /// A pipeline whose batch in flight holds back a reply about run 1.
    fn with_reply_in_flight() -> (CommitPipeline, Receiver<RequestOutcome>) {
        let mut pipeline = CommitPipeline::new(only_owner(), None, Revision(0));
        let (reply, outcome) = Reply::new();
        pipeline.reply(Some(run_id(1)), reply, Ok(().into()));
        pipeline.seal();
        (pipeline, outcome)
    }

    #[test]
    fn a_reply_waits_for_its_own_batch() {
        let (mut pipeline, mut first) = with_reply_in_flight();
        let (reply, mut second) = Reply::new();
        pipeline.reply(None, reply, Ok(().into()));
        assert!(matches!(first.try_recv(), Err(TryRecvError::Empty)));
        pipeline.committed(false, |_| false);
        assert!(matches!(
            first.try_recv(),
            Ok(RequestOutcome::Answered(Ok(_)))
        ));
        assert!(matches!(second.try_recv(), Err(TryRecvError::Empty)));
    }

    #[test]
    fn a_reply_is_in_doubt_if_its_run_is_rejected_or_the_outcome_is_unknown() {
        let (mut pipeline, mut rejected) = with_reply_in_flight();
        pipeline.committed(true, |run| run == run_id(1));
        assert!(matches!(rejected.try_recv(), Ok(RequestOutcome::InDoubt)));

        let (pipeline, mut unknown) = with_reply_in_flight();
        drop(pipeline);
        assert!(matches!(unknown.try_recv(), Ok(RequestOutcome::InDoubt)));
    }

    #[test]
    fn the_callers_of_an_aborted_batch_are_left_to_ask_again() {
        let (mut pipeline, mut outcome) = with_reply_in_flight();
        pipeline.aborted();
        assert!(matches!(outcome.try_recv(), Err(TryRecvError::Closed)));
    }
}
