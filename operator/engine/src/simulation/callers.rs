//! Users who start, signal and cancel runs, and ask again as a replica that has taken their request would.

use pawl_core::check::FieldPath;
use pawl_core::run::{Input, SignalKey};
use pawl_protocol::{Payload, RunId};
use tokio::sync::oneshot::{self, error::TryRecvError};
use uuid::Uuid;

use super::world::{TEMPLATES, TENANT, World};
use crate::types::reply::{Reply, RequestOutcome};
use crate::types::request::Request;
use crate::types::retry::{RetryDecision, decide_retry};
use crate::types::start::Start;

pub(super) struct Caller {
    request: Request,
    state: State,
}

enum State {
    Resting,
    Waiting(oneshot::Receiver<RequestOutcome>),
    Acknowledged,
    Refused,
    InDoubt,
}

impl Caller {
    pub(super) fn is_done(&self) -> bool {
        !matches!(self.state, State::Resting | State::Waiting(_))
    }
}

impl World {
    pub(super) fn start_run(&mut self, number: usize) {
        let input = Payload::of(&self.rng.u8(..8));
        let mut start = Start::new(
            TEMPLATES[0].1.clone(),
            None,
            input.clone(),
            &FieldPath::default(),
        )
        .unwrap();
        start.is_first_attempt = self.rng.bool();
        if !start.is_first_attempt {
            start = start.named(format!("run-{number}").into(), &input);
        }
        let generated = RunId(Uuid::from_u128(self.rng.u128(..))).generated_name("run");
        let name = TENANT.name(start.name.clone().unwrap_or(generated.into()));
        let request = Request::Start {
            name: name.clone(),
            start: Box::new(start),
            wait: self.rng.bool(),
        };
        self.call(request);

        for _ in 0..self.rng.u8(..4) {
            let (name, id) = (name.clone(), self.rng.u64(..));
            let input = match self.rng.u8(..10) {
                0 => Input::Cancel(String::new()),
                1 => Input::Terminate(String::new()),
                kind => {
                    let key =
                        (kind % 2 == 0).then_some(SignalKey::Request(Uuid::from_u128(id.into())));
                    Input::Signal {
                        name: "go".into(),
                        payload: Payload::of(&id),
                        key,
                    }
                }
            };
            self.after(0..8000, move |world| {
                world.call(Request::ApplyInput {
                    name,
                    only: None,
                    input,
                })
            });
        }
    }

    fn call(&mut self, request: Request) {
        self.callers.push(Caller {
            request,
            state: State::Resting,
        });
        self.try_call(self.callers.len() - 1);
    }

    fn try_call(&mut self, caller: usize) {
        let ((reply, fate), view, request) = (
            Reply::new(),
            self.any_view(),
            self.callers[caller].request.clone(),
        );
        self.callers[caller].state = State::Waiting(fate);
        if request.is_first_attempt() && self.is_unlucky() {
            // Its connection breaks, and yet it arrives.
            reply.send(RequestOutcome::InDoubt);
            return self.after(0..6000, move |world| {
                world.request(view, request, Reply::new().0)
            });
        }
        self.request(view, request, reply);
    }

    pub(super) fn collect_calls(&mut self) {
        for index in 0..self.callers.len() {
            let State::Waiting(fate) = &mut self.callers[index].state else {
                continue;
            };
            let fate = match fate.try_recv() {
                Err(TryRecvError::Empty) => continue,
                Err(TryRecvError::Closed) => RequestOutcome::Moved,
                // The connection to the owner may break with the answer on its way.
                Ok(_) if self.is_unlucky() => RequestOutcome::InDoubt,
                Ok(fate) => fate,
            };
            let Caller { request, state } = &mut self.callers[index];
            *state = match decide_retry(request, fate) {
                RetryDecision::Answered(Ok(_)) => State::Acknowledged,
                RetryDecision::Answered(Err(_)) => State::Refused,
                RetryDecision::GiveUp => State::InDoubt,
                RetryDecision::Retry => State::Resting,
            };
            if matches!(state, State::Resting) {
                self.after(50..400, move |world| world.try_call(index));
            } else {
                self.check_call(&self.callers[index]);
            }
        }
    }

    pub(super) fn check_calls(&self) {
        self.callers
            .iter()
            .for_each(|caller| self.check_call(caller));
    }

    fn check_call(&self, Caller { request, state }: &Caller) {
        let times = match request {
            Request::Start { name, .. } => self
                .store
                .runs
                .values()
                .filter(|stored| stored.name == *name)
                .count(),
            Request::ApplyInput {
                input: Input::Signal { payload, .. },
                ..
            } => self
                .ledger
                .signals
                .get(&payload.decode().unwrap())
                .copied()
                .unwrap_or(0),
            _ => return,
        };
        match state {
            State::Acknowledged => assert_eq!(
                times, 1,
                "what was acknowledged did not take effect once: {request:?}"
            ),
            State::Refused => {
                assert!(
                    times == 0 && !matches!(request, Request::Start { .. }),
                    "wrongly refused: {request:?}"
                )
            }
            _ => assert!(times <= 1, "it took effect twice: {request:?}"),
        }
    }
}
