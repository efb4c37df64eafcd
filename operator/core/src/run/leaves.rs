//! What the steps that act do next: tasks, timers, signals, children, `set` and `fail`.

use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{Failure, POD_QUEUE, Payload, Refusal, RunId, WorkerId, error_type, limits};

use super::advance::Advanced;
use super::decide::Decider;
use super::event::{Call, Change, Fact, readable};
use super::frame::{Attempt, Detail, Status, Timer};
use super::scope::FrameScope;
use super::{FrameId, Job, Outcome, PodJob, SignalKey};
use crate::expr::Template;
use crate::plan::{self, Kind};

/// How many times a lost attempt is run again.
const MAX_LOST: u32 = 10;

impl Decider<'_, '_> {
    pub(super) fn act(&mut self, id: FrameId, kind: &Kind) -> Advanced {
        let (now, frame) = (self.turn.now, self.frame(id));
        match (&frame.detail, frame.timer) {
            (Detail::Attempt(attempt), Timer::Fired) => return Err(timed_out(attempt)),
            (_, Timer::Fired) => {
                self.end(id, Outcome::null());
                return Ok(());
            }
            (Detail::None, Timer::Unset) => {}
            _ => return Ok(()),
        }
        let change = match kind {
            _ if self.run.state.memo.contains_key(&frame.key) => Change::Recalled,
            Kind::Task(task) => {
                let job = job(task, &self.scope(id))?;
                let (nonce, wait) = (self.nonce(), job.queue_timeout);
                self.change(id, Change::Scheduled(nonce, Box::new(job)));
                self.limit_to(id, wait);
                return Ok(());
            }
            Kind::Sleep { until } => Change::TimerSet(self.scope(id).moment(until, now)?),
            Kind::Signal { name, filter } => {
                let scope = self.scope(id);
                let name = scope.name(name, "signal name")?;
                let mut unread = scope.state.inbox.unread.get(&name).into_iter().flatten();
                let mut scope = scope;
                match unread.find(|(_, payload)| scope.accepts(filter, payload)) {
                    Some((number, _)) => Change::Took(name, *number),
                    None => Change::Awaiting(name),
                }
            }
            Kind::Child { template, input, name, detach } => self.call(id, template, input, name, *detach)?,
            Kind::Set { values } => {
                let scope = self.scope(id);
                let values = values.iter().map(|(key, value)| Ok((key.clone(), scope.value(value)?)));
                Change::Assigned(values.collect::<Result<_, Failure>>()?)
            }
            Kind::Fail { kind, message, details } => {
                let scope = self.scope(id);
                let failure = Failure::new(kind.text(&scope)?, message.text(&scope)?);
                return Err(Failure { details: scope.value(details)?, ..failure }.bounded());
            }
            _ => return Ok(()),
        };
        self.change(id, change);
        Ok(())
    }

    fn call(
        &mut self,
        id: FrameId,
        template: &Template,
        input: &Template,
        name: &Option<Template>,
        detach: bool,
    ) -> Result<Change, Failure> {
        let depth = self.run.state.origin.lineage.as_ref().map_or(0, |lineage| lineage.depth);
        if !detach && depth >= limits::DEPTH {
            return Err(Failure::fatal(
                error_type::LIMIT,
                format!("over the limit of {} levels of child runs", limits::DEPTH),
            ));
        }
        let random = std::array::from_fn(|_| self.turn.rng.u8(..));
        let child = RunId(
            uuid::Builder::from_unix_timestamp_millis(self.turn.now.as_millisecond() as u64, &random).into_uuid(),
        );
        let call = self.nonce();
        let scope = self.scope(id);
        let template = scope.name(template, "template name")?;
        let name = name
            .as_ref()
            .map_or_else(|| Ok(child.default_name(&template).into()), |name| scope.name(name, "run name"))?;
        Ok(Change::Called(Box::new(Call { call, id: child, name, template, input: scope.value(input)? })))
    }

    /// Records a signal, and gives it to the oldest step that waits for one like it.
    pub(super) fn signal(&mut self, name: Arc<str>, payload: Payload, key: Option<SignalKey>) -> Result<(), Refusal> {
        let mut scope = self.scope(FrameId::default());
        let (plan, state) = (scope.plan, scope.state);
        let waiting = state.waiters.range((name.clone(), FrameId(0))..=(name.clone(), FrameId(u64::MAX)));
        let taker = waiting.map(|(_, frame)| *frame).find(|frame| {
            scope.frame = *frame;
            matches!(&plan[state.frame(*frame).node].kind, Kind::Signal { filter, .. } if scope.accepts(filter, &payload))
        });
        if taker.is_none() {
            state.inbox.has_room_for(&payload)?;
        }
        let number = state.inbox.next;
        self.emit(Fact::Signalled { name: name.clone(), payload, key });
        if let Some(frame) = taker {
            self.change(frame, Change::Took(name, number));
        }
        Ok(())
    }

    pub(super) fn lease(&mut self, id: FrameId, worker: WorkerId) {
        let Some(Attempt { status: Status::Queued, job, lost, .. }) = self.attempt(id) else { return };
        let (limit, number) = (job.attempt_timeout, self.run.state.attempt(&self.run.plan, id).saturating_add(*lost));
        self.change(id, Change::Leased(worker, number));
        self.limit_to(id, limit);
    }

    /// Ends an attempt that has no result, by `change`, and queues another if the step allows it.
    pub(super) fn lose(&mut self, id: FrameId, change: Change) {
        if self.attempt(id).is_none_or(|attempt| attempt.status == Status::Over) {
            return;
        }
        let why = match &change {
            Change::Lost(why) => Some(why.clone()),
            Change::Abandoned(_, true) => Some("its worker was stopped".to_owned()),
            _ => None,
        };
        self.change(id, change);
        let frame = self.frame(id);
        let (Kind::Task(task), Detail::Attempt(attempt)) = (&self.run.plan[frame.node].kind, &frame.detail) else {
            return;
        };
        let failure = match why {
            _ if frame.is_stopping() => return,
            Some(why) if task.at_most_once => Failure::fatal(error_type::LOST, format!("the attempt was lost: {why}")),
            Some(why) if attempt.lost > MAX_LOST => {
                Failure::new(error_type::LOST, format!("{} attempts were lost; the last: {why}", attempt.lost))
            }
            _ => {
                let wait = attempt.job.queue_timeout;
                let nonce = self.nonce();
                self.change(id, Change::Requeued(nonce));
                return self.limit_to(id, wait);
            }
        };
        self.end(id, self.blame(id, failure));
    }

    fn limit_to(&mut self, id: FrameId, limit: Option<Duration>) {
        if let Some(limit) = limit {
            self.set_timer(id, limit);
        }
    }

    fn attempt(&self, id: FrameId) -> Option<&Attempt> {
        match &self.run.state.frames.get(&id)?.detail {
            Detail::Attempt(attempt) => Some(attempt),
            _ => None,
        }
    }
}

impl<'a> FrameScope<'a> {
    /// Whether a signal passes a `where`. One that the expression fails on does not.
    fn accepts(&mut self, filter: &Option<Template>, payload: &'a Payload) -> bool {
        self.signal = Some(payload);
        filter.as_ref().is_none_or(|filter| self.holds(filter).unwrap_or(false))
    }
}

fn timed_out(attempt: &Attempt) -> Failure {
    let Job { queue_timeout, attempt_timeout, .. } = attempt.job;
    let why = match attempt.status {
        Status::Queued => format!("no worker began it within {}", readable(queue_timeout.unwrap_or_default())),
        _ => format!("the attempt ran for more than {}", readable(attempt_timeout.unwrap_or_default())),
    };
    Failure::new(error_type::TIMEOUT, why)
}

fn job(task: &plan::Task, scope: &FrameScope) -> Result<Job, Failure> {
    let duration = |template: &Option<Template>| template.as_ref().map(|template| scope.duration(template)).transpose();
    let pod = task.pod.as_ref().map(|pod| pod_job(pod, scope)).transpose()?;
    Ok(Job {
        queue: if pod.is_some() { POD_QUEUE.into() } else { scope.name(&task.queue, "queue name")? },
        activity: task.activity.text(scope)?.into(),
        input: scope.value(&task.input)?,
        priority: task.priority.as_ref().map_or(Ok(0), |priority| priority.typed(scope, "a whole number"))?,
        attempt_timeout: duration(&task.attempt_timeout)?,
        queue_timeout: duration(&task.queue_timeout)?,
        pod,
    })
}

fn pod_job(pod: &plan::Pod, scope: &FrameScope) -> Result<Box<PodJob>, Failure> {
    let mut size = 0;
    let env = pod.env.iter().map(|(name, value)| {
        let text = value.text(scope)?;
        size += text.len();
        if size > limits::PAYLOAD { Err(Failure::too_large("`env`")) } else { Ok((name.clone(), text)) }
    });
    Ok(Box::new(PodJob {
        image: pod.image.text(scope)?,
        env: env.collect::<Result<_, _>>()?,
        env_from: scope.value(&pod.env_from)?,
        resources: scope.value(&pod.resources)?,
    }))
}
