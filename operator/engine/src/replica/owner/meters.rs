//! Counting and tracing what an owner does. Nothing here changes what it decides.

use std::time::Duration;

use jiff::Timestamp;
use pawl_protocol::{AttemptId, Phase, RunId, TraceParent};

use super::{Owner, Release};
use crate::types::ids::TenantId;
use crate::types::metrics::RunMeter;
use crate::types::span::Span;

fn between(from: Timestamp, to: Timestamp) -> Duration {
    to.duration_since(from).try_into().unwrap_or_default()
}

impl Owner {
    pub(super) fn run_meter(&mut self, tenant: TenantId) -> &RunMeter {
        self.meters
            .entry(tenant)
            .or_insert_with(|| self.metrics.of_tenant(&self.catalog, tenant))
    }

    pub(super) fn measure(&self) {
        self.metrics.resident_runs.set(self.runs.len() as i64);
        self.metrics.run_bytes.set(self.budget.used as i64);
        self.metrics.quarantined.set(self.quarantined.len() as i64);
    }

    pub(super) fn note_end_of_run(&mut self, id: RunId) {
        let Some(resident) = self.runs.get(&id) else {
            return;
        };
        let (state, tenant) = (resident.run.state(), resident.name.tenant);
        let (origin, phase, began) = (state.origin(), state.phase(), state.started_at());
        if self.settings.spans.is_some() {
            let span = Span {
                name: origin.template.as_deref().unwrap_or("workflow").to_owned(),
                context: origin.span(),
                parent: origin.trace.map(|parent| parent.span),
                began,
                ended: self.now,
                attributes: vec![
                    ("pawl.namespace", origin.namespace.to_string()),
                    ("pawl.run", origin.name.to_string()),
                ],
                error: (phase != Phase::Succeeded).then(|| {
                    state
                        .summary()
                        .error
                        .map(|error| error.kind)
                        .unwrap_or_default()
                }),
            };
            self.staged.push(Release::Span(Box::new(span)));
        }
        let lasted = between(began, self.now);
        self.run_meter(tenant).ended(phase, lasted);
    }

    /// The span of an attempt that is leased, if spans are wanted.
    pub(super) fn open_span(&self, attempt: AttemptId) -> Option<Box<Span>> {
        let task = self
            .task(attempt)
            .filter(|_| self.settings.spans.is_some())?;
        let origin = self.runs.get(&attempt.run)?.run.state().origin();
        Some(Box::new(Span {
            name: task.step().to_string(),
            context: TraceParent {
                span: attempt.nonce.0,
                ..origin.span()
            },
            parent: Some(origin.span().span),
            began: self.now,
            ended: self.now,
            attributes: vec![
                ("pawl.run", origin.name.to_string()),
                ("pawl.queue", task.job().queue.to_string()),
                ("pawl.attempt", task.number().to_string()),
                ("pawl.worker", task.worker()?.host().to_owned()),
            ],
            error: Some("Interrupted".to_owned()),
        }))
    }

    pub(super) fn note_lease(&mut self, attempt: AttemptId) {
        let Some((task, ticket)) = self.task(attempt).zip(self.tickets.get(&attempt)) else {
            return;
        };
        // A later attempt's wait would count the time that the earlier ones ran.
        if let Some(stock) = self
            .stocks
            .get(&ticket.queue)
            .filter(|_| !task.has_lost_any())
        {
            stock
                .meter
                .wait_seconds
                .observe(between(task.since(), self.now).as_secs_f64());
        }
    }

    /// Notes how an attempt is about to end: with the type of an error, or well.
    pub(super) fn note_outcome(&mut self, attempt: AttemptId, error: Option<&str>) {
        if let Some(span) = self
            .tickets
            .get_mut(&attempt)
            .and_then(|ticket| ticket.span.as_mut())
        {
            span.error = error.map(str::to_owned);
        }
    }

    pub(super) fn note_end_of_lease(&mut self, ticket: &mut super::tickets::Ticket) {
        let lasted = between(ticket.leased_at, self.now);
        self.stock(&ticket.queue)
            .meter
            .attempt_seconds
            .observe(lasted.as_secs_f64());
        self.staged.extend(ticket.span.take().map(|span| {
            Release::Span(Box::new(Span {
                ended: self.now,
                ..*span
            }))
        }));
    }
}
