//! Metrics and spans of runs and attempts. Nothing here changes what an owner decides.

use std::time::Duration;

use jiff::Timestamp;
use pawl_core::run::{Origin, TaskRef};
use pawl_protocol::{Phase, TraceParent};

use super::context::Context;
use crate::replica::machine::Machine;
use crate::types::ids::{Map, TenantId};
use crate::types::metrics::RunMeter;
use crate::types::span::Span;

/// The time from `since` until now, or zero if `since` is later.
pub fn elapsed(context: &Context, since: Timestamp) -> Duration {
    context
        .now
        .duration_since(since)
        .try_into()
        .unwrap_or_default()
}

#[derive(Default)]
pub struct Telemetry {
    meters: Map<TenantId, RunMeter>,
}

impl Telemetry {
    fn meter(&mut self, context: &Context, tenant: TenantId) -> &RunMeter {
        self.meters
            .entry(tenant)
            .or_insert_with(|| context.metrics.of_tenant(&context.catalog, tenant))
    }

    pub fn run_started(&mut self, context: &Context, tenant: TenantId) {
        self.meter(context, tenant).started.inc();
    }

    /// Counts a run that has just ended, and returns its span if spans are exported.
    pub fn run_ended(
        &mut self,
        context: &Context,
        tenant: TenantId,
        machine: &Machine,
    ) -> Option<Box<Span>> {
        let phase = machine.phase();
        self.meter(context, tenant)
            .ended(phase, elapsed(context, machine.started_at()));
        context.settings.spans.as_ref()?;
        let origin = machine.origin();
        let error_type = || {
            machine
                .summary()
                .error
                .map(|error| error.kind)
                .unwrap_or_default()
        };
        Some(Box::new(Span {
            name: origin.template.as_deref().unwrap_or("workflow").to_owned(),
            context: origin.span(),
            parent: origin.trace.map(|parent| parent.span),
            began: machine.started_at(),
            ended: context.now,
            attributes: vec![
                ("pawl.namespace", origin.namespace.to_string()),
                ("pawl.run", origin.name.to_string()),
            ],
            error: (phase != Phase::Succeeded).then(error_type),
        }))
    }
}

/// The span of a leased attempt, if spans are exported. Its error is replaced when the attempt
/// reports.
pub fn attempt_span(context: &Context, origin: &Origin, task: &TaskRef) -> Option<Box<Span>> {
    context.settings.spans.as_ref()?;
    Some(Box::new(Span {
        name: task.step().to_string(),
        context: TraceParent {
            span: task.id().nonce.0,
            ..origin.span()
        },
        parent: Some(origin.span().span),
        began: context.now,
        ended: context.now,
        attributes: vec![
            ("pawl.run", origin.name.to_string()),
            ("pawl.queue", task.job().queue.to_string()),
            ("pawl.attempt", task.number().to_string()),
            ("pawl.worker", task.worker()?.host().to_owned()),
        ],
        error: Some("Interrupted".to_owned()),
    }))
}

#[cfg(test)]
mod tests {
    use super::super::fixtures::{TENANT, context, new_run, run_id};
    use super::*;

    #[test]
    fn a_run_has_a_span_only_if_spans_are_exported() {
        let mut context = context();
        let machine = new_run(run_id(1), "a").machine;
        assert!(
            Telemetry::default()
                .run_ended(&context, TENANT, &machine)
                .is_none()
        );
        context.settings.spans = Some(tokio::sync::mpsc::channel(1).0);
        let span = Telemetry::default()
            .run_ended(&context, TENANT, &machine)
            .unwrap();
        assert!(span.attributes.contains(&("pawl.run", "a".to_owned())));
    }
}
