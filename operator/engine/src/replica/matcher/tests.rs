//! The matcher as a whole, with the test in the role of the owner and of the workers.

use std::sync::Arc;

use pawl_protocol::{AttemptId, ExchangeReply, ExchangeRequest, ServerToken, WorkerId};
use serde_json::json;
use tokio::sync::oneshot::Receiver;
use uuid::Uuid;

use super::Matcher;
use super::fixtures::{at, attempt, rank, worker};
use crate::types::answer::Answer;
use crate::types::catalog::{Catalog, QueueSettings};
use crate::types::ids::{Name, ShardAssignment, Slot, TenantId};
use crate::types::peer_message::{Lease, LeaseEnd, OfferId, PeerMessage, ToMatcher, ToOwner};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::settings::Settings;

fn queue() -> Name {
    TenantId(1).name("queue")
}

/// A matcher whose one queue has `tasks` ready tasks.
fn matcher(settings: QueueSettings, tasks: u8) -> Matcher {
    let catalog = Catalog {
        queues: [(queue(), Arc::new(settings))].into(),
        ..Catalog::default()
    };
    let assignment = ShardAssignment {
        slots: 1,
        ..ShardAssignment::default()
    };
    let token = ServerToken(Uuid::nil());
    let mut matcher = Matcher::new(
        &Settings::new("test"),
        assignment,
        token,
        Arc::new(catalog),
        at(0),
    );
    for number in 0..tasks {
        let ready = ToMatcher::Ready {
            attempt: attempt(number),
            offer: OfferId(0),
            rank: rank(number, 0, 0),
            bytes: 0,
        };
        matcher.handle_owner_message(Slot(0), &queue(), ready);
    }
    matcher
}

fn poll(matcher: &mut Matcher, worker: WorkerId, want: u32) -> Receiver<RequestOutcome> {
    let (reply, outcome) = Reply::new();
    let request = ExchangeRequest {
        want,
        ..ExchangeRequest::new(worker)
    };
    matcher.exchange(&queue(), None, request, reply);
    outcome
}

/// Dispatches, and returns the grants that the matcher has sent.
fn grants(matcher: &mut Matcher) -> Vec<(AttemptId, WorkerId)> {
    matcher.dispatch();
    matcher.check_invariants();
    let as_grant = |(_, message)| match message {
        PeerMessage::ToOwner(ToOwner::Grant {
            attempt, worker, ..
        }) => Some((attempt, worker)),
        _ => None,
    };
    matcher
        .take_messages()
        .into_iter()
        .filter_map(as_grant)
        .collect()
}

fn lease(attempt: AttemptId, worker: WorkerId) -> Lease {
    let task = json!({
        "attempt": attempt, "number": 1, "type": "work", "input": null,
        "idempotencyKey": Uuid::nil(), "run": "run", "step": "step",
    });
    Lease {
        worker,
        task: serde_json::from_str(&task.to_string()).unwrap(),
        config: None,
        is_outdated: false,
        heartbeat_timeout: None,
        has_timeout: false,
    }
}

fn commit_lease(matcher: &mut Matcher, lease: Lease) {
    matcher.handle_owner_message(Slot(0), &queue(), ToMatcher::Leased(Box::new(lease)));
}

fn answer(matcher: &mut Matcher, poll: &mut Receiver<RequestOutcome>) -> Option<ExchangeReply> {
    matcher.answer_polls();
    match poll.try_recv().ok()? {
        RequestOutcome::Answered(Ok(Answer::Exchange(reply))) => Some(reply),
        other => panic!("the poll has failed: {other:?}"),
    }
}

#[test]
fn pollers_take_turns_up_to_the_concurrency_limit() {
    let mut matcher = matcher(
        QueueSettings {
            concurrency: Some(3),
            ..QueueSettings::default()
        },
        5,
    );
    let _polls = [0, 1].map(|number| poll(&mut matcher, worker(number), 5));
    let expected = [
        (attempt(0), worker(0)),
        (attempt(1), worker(1)),
        (attempt(2), worker(0)),
    ];
    assert_eq!(grants(&mut matcher), expected);

    matcher.handle_owner_message(Slot(0), &queue(), ToMatcher::Gone(attempt(0)));
    assert_eq!(grants(&mut matcher), [(attempt(3), worker(1))]);
}

#[test]
fn a_throttled_queue_goes_on_at_its_deadline() {
    let mut matcher = matcher(
        QueueSettings {
            per_second: Some(1.0),
            ..QueueSettings::default()
        },
        2,
    );
    let _poll = poll(&mut matcher, worker(0), 2);
    assert_eq!(grants(&mut matcher).len(), 1);

    matcher.tick(matcher.deadline().unwrap());
    assert_eq!(grants(&mut matcher).len(), 1);
}

#[test]
fn a_draining_host_gets_tasks_only_once_it_stops_draining() {
    let mut matcher = matcher(QueueSettings::default(), 1);
    matcher.demand(&queue(), 1, [worker(0).host().to_owned()].into());
    let _poll = poll(&mut matcher, worker(0), 1);
    assert_eq!(grants(&mut matcher), []);

    matcher.demand(&queue(), 1, [].into());
    assert_eq!(grants(&mut matcher), [(attempt(0), worker(0))]);
}

#[test]
fn a_task_is_delivered_only_after_its_lease_and_the_fence() {
    let mut matcher = matcher(QueueSettings::default(), 1);
    let mut poll = poll(&mut matcher, worker(0), 1);
    grants(&mut matcher);
    assert!(answer(&mut matcher, &mut poll).is_none());

    commit_lease(&mut matcher, lease(attempt(0), worker(0)));
    assert!(answer(&mut matcher, &mut poll).is_none());
    assert!(matcher.needs_batch());

    matcher.batch_sealed();
    matcher.batch_passed_fence();
    assert_eq!(
        answer(&mut matcher, &mut poll).unwrap().tasks[0].attempt,
        attempt(0)
    );
}

#[test]
fn a_silent_worker_loses_its_lease_only_when_leases_may_expire() {
    let mut matcher = matcher(QueueSettings::default(), 0);
    commit_lease(&mut matcher, lease(attempt(0), worker(0)));
    matcher.tick(at(60));
    matcher.sweep(false);
    assert!(!matcher.has_messages());

    matcher.sweep(true);
    matcher.check_invariants();
    let messages = matcher.take_messages();
    assert!(matches!(
        messages[..],
        [(_, PeerMessage::ToOwner(ToOwner::End(_, LeaseEnd::Lost(_))))]
    ));
}

#[test]
fn an_inherited_lease_is_not_delivered_if_only_its_owner_knows_the_new_config() {
    let mut matcher = matcher(QueueSettings::default(), 0);
    commit_lease(
        &mut matcher,
        Lease {
            is_outdated: true,
            ..lease(attempt(0), worker(0))
        },
    );
    let mut poll = poll(&mut matcher, worker(0), 1);
    matcher.batch_sealed();
    matcher.batch_passed_fence();
    assert!(answer(&mut matcher, &mut poll).is_none());
    assert!(matches!(
        matcher.take_messages()[..],
        [(_, PeerMessage::ToOwner(ToOwner::End(..)))]
    ));
}
