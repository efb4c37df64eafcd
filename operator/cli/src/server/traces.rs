//! Sends the engine's spans to an OpenTelemetry collector, if the environment names one.

use std::time::Duration;

use anyhow::{Context, Result};
use opentelemetry::trace::{
    SpanContext, SpanId, SpanKind, Status, TraceFlags, TraceId, TraceState,
};
use opentelemetry::{InstrumentationScope, KeyValue};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::trace::{SpanData, SpanExporter};
use pawl_engine::Span;
use tokio::sync::mpsc;

/// Spans past this many are dropped, so that a slow collector holds up no run.
const BUFFER: usize = 16_384;
const BATCH: usize = 2_048;
const BATCH_DELAY: Duration = Duration::from_millis(200);

/// Starts the exporter, and returns the channel for the engine's spans.
pub(crate) fn export() -> Result<Option<mpsc::Sender<Span>>> {
    let is_set = |name| std::env::var(name).is_ok_and(|value| !value.is_empty());
    if !is_set("OTEL_EXPORTER_OTLP_ENDPOINT") && !is_set("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") {
        return Ok(None);
    }
    let mut exporter = opentelemetry_otlp::SpanExporter::builder()
        .with_http()
        .build()
        .context("cannot export traces")?;
    let resource = if is_set("OTEL_SERVICE_NAME") {
        Resource::builder()
    } else {
        Resource::builder().with_service_name("pawl")
    };
    exporter.set_resource(&resource.build());
    let (spans, mut finished) = mpsc::channel(BUFFER);
    tokio::spawn(async move {
        let mut batch = Vec::new();
        let mut is_failing = false;
        while finished.recv_many(&mut batch, BATCH).await > 0 {
            let sent = exporter
                .export(batch.drain(..).map(convert).collect())
                .await;
            if let (Err(error), false) = (&sent, std::mem::replace(&mut is_failing, sent.is_err()))
            {
                tracing::warn!(%error, "failed to export spans; dropping them until it works");
            }
            if finished.len() < BATCH {
                tokio::time::sleep(BATCH_DELAY).await;
            }
        }
    });
    Ok(Some(spans))
}

fn convert(span: Span) -> SpanData {
    let trace = TraceId::from_bytes(span.context.trace.into_bytes());
    let id = SpanId::from(span.context.span);
    SpanData {
        span_context: SpanContext::new(trace, id, TraceFlags::SAMPLED, false, TraceState::NONE),
        parent_span_id: span.parent.map_or(SpanId::INVALID, SpanId::from),
        parent_span_is_remote: false,
        span_kind: SpanKind::Internal,
        name: span.name.into(),
        start_time: span.began.into(),
        end_time: span.ended.into(),
        attributes: span
            .attributes
            .into_iter()
            .map(|(key, value)| KeyValue::new(key, value))
            .collect(),
        dropped_attributes_count: 0,
        events: Default::default(),
        links: Default::default(),
        status: span.error.map_or(Status::Ok, Status::error),
        instrumentation_scope: InstrumentationScope::builder("pawl").build(),
    }
}
