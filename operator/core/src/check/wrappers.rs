//! Lowers the fields that wrap a step's action: `retry`, `compensate`, `lock`, `timeout` and the
//! loops.

use serde_json::json;

use super::actions;
use super::builder::{PlanBuilder, StepContext};
use super::expect::Expect;
use super::names::RESERVED;
use super::unevaluated::forbid_expressions;
use crate::plan::{Captures, Kind, NodeId, RetryPolicy, Role};
use crate::problem::FieldPath;
use crate::references::Reference;
use crate::{definition as source, time};

pub(super) fn retry(
    builder: &mut PlanBuilder,
    body: NodeId,
    retry: &source::Retry,
    attempts: u32,
    path: &FieldPath,
) -> NodeId {
    let StepContext {
        step,
        in_compensation,
        ..
    } = builder.context;
    let within = builder
        .nodes
        .iter()
        .rev()
        .take_while(|node| node.step >= step && (node.in_compensation || !in_compensation));
    if within
        .filter(|node| node.in_compensation == in_compensation)
        .any(|node| matches!(&node.kind, Kind::Task(task) if task.at_most_once))
    {
        builder.problems.add(
            path,
            "`retry` would run an `atMostOnce` step again; remove one of them",
        );
    }
    if retry.factor.is_some_and(|factor| factor < 1.0) {
        builder
            .problems
            .add(&path.field("factor"), "must be at least 1");
    }
    error_types(builder, &retry.except, &path.field("except"));
    let written =
        |duration: &Option<serde_json::Value>| time::parse_literal(duration.as_ref()?).ok();
    if written(&retry.initial)
        .zip(written(&retry.max))
        .is_some_and(|(initial, max)| initial > max)
    {
        builder.problems.warn(
            &path.field("initial"),
            "is longer than `max`, so every wait is `max`",
        );
    }
    let policy = RetryPolicy {
        max_attempts: builder.or(
            &retry.max_attempts,
            attempts,
            path.field("maxAttempts"),
            Expect::Whole(0),
        ),
        initial: builder.or(
            &retry.initial,
            "1s",
            path.field("initial"),
            Expect::Duration,
        ),
        factor: retry.factor,
        max: builder.optional(&retry.max, path.field("max"), Expect::Duration),
        except: retry.except.clone().unwrap_or_default(),
    };
    builder.add(Kind::Retry {
        policy: Box::new(policy),
        body,
    })
}

/// Checks a list of error types, which are matched as they are written.
pub(super) fn error_types(
    builder: &mut PlanBuilder,
    types: &Option<Vec<String>>,
    path: &FieldPath,
) {
    forbid_expressions(
        &json!(types),
        path,
        "an error type is matched as it is written",
        builder.problems,
    );
    for (i, kind) in types.iter().flatten().enumerate() {
        if kind.contains(['*', ',']) {
            builder.problems.warn(
                &path.index(i),
                "an error type is matched as it is written; list each one by itself",
            );
        }
        builder
            .problems
            .refer(&path.index(i), Reference::Matches(kind.clone()));
    }
}

pub(super) fn compensate(
    builder: &mut PlanBuilder,
    body: NodeId,
    compensation: &source::Compensate,
    path: &FieldPath,
) -> NodeId {
    builder.context.in_compensation = true;
    let actions = [
        (
            "activity",
            compensation
                .activity
                .as_ref()
                .map(|activity| actions::activity(builder, activity, &path.field("activity"))),
        ),
        (
            "pod",
            compensation
                .pod
                .as_ref()
                .map(|pod| actions::pod(builder, pod, &path.field("pod"))),
        ),
        (
            "workflow",
            compensation
                .workflow
                .as_ref()
                .map(|child| actions::child(builder, child, &path.field("workflow"))),
        ),
    ];
    let mut node = actions::exactly_one(builder, &actions, path);
    let task = compensation
        .activity
        .as_ref()
        .map(|activity| &activity.task)
        .or(compensation.pod.as_ref().map(|pod| &pod.task));
    if compensation.retry.is_some() || task.is_none_or(|task| task.at_most_once != Some(true)) {
        node = retry(
            builder,
            node,
            compensation
                .retry
                .as_ref()
                .unwrap_or(&source::Retry::default()),
            0,
            &path.field("retry"),
        );
    }
    node = timeout(builder, node, &compensation.timeout, path);
    let compensation = builder.add(Kind::Compensation { body: node });
    builder.context.in_compensation = false;
    builder.add(Kind::Compensate {
        body,
        compensation,
        reads: Captures::default(),
    })
}

pub(super) fn lock(
    builder: &mut PlanBuilder,
    body: NodeId,
    lock: &Option<source::Lock>,
    path: &FieldPath,
) -> NodeId {
    let Some(lock) = lock else {
        return body;
    };
    let path = path.field("lock");
    let key = builder.text(&lock.key, path.field("key"), Expect::NotEmpty);
    let limit = builder.or(&lock.limit, 1, path.field("limit"), Expect::Whole(1));
    builder.add(Kind::Lock { key, limit, body })
}

pub(super) fn timeout(
    builder: &mut PlanBuilder,
    body: NodeId,
    timeout: &Option<serde_json::Value>,
    path: &FieldPath,
) -> NodeId {
    match builder.optional(timeout, path.field("timeout"), Expect::Duration) {
        Some(after) => builder.add(Kind::Timeout { after, body }),
        None => body,
    }
}

pub(super) fn repeat(
    builder: &mut PlanBuilder,
    body: NodeId,
    repeat: &source::Repeat,
    path: &FieldPath,
) -> NodeId {
    builder.node(body).role = Role::Instance;
    let until = builder.optional(&repeat.until, path.field("until"), Expect::Condition);
    let every = builder.optional(&repeat.every, path.field("every"), Expect::Moment);
    let body = builder.add(Kind::Round {
        variable: None,
        until,
        every,
        body,
    });
    builder.add(Kind::Repeat { body })
}

pub(super) fn for_each(
    builder: &mut PlanBuilder,
    body: NodeId,
    for_each: &source::ForEach,
    path: &FieldPath,
) -> NodeId {
    builder.node(body).role = Role::Instance;
    let variable = for_each.variable.as_deref().unwrap_or("item");
    let is_word = variable.starts_with(|c: char| c.is_ascii_alphabetic())
        && variable
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_');
    if !is_word {
        builder.problems.add(
            &path.field("as"),
            "use letters, digits and `_`, beginning with a letter",
        );
    } else if RESERVED.split(' ').any(|word| word == variable) {
        builder.problems.add(
            &path.field("as"),
            format!("`{variable}` already has a meaning in expressions"),
        );
    }
    let until = builder.optional(&for_each.until, path.field("until"), Expect::Condition);
    let body = builder.add(Kind::Round {
        variable: Some(variable.to_owned()),
        until,
        every: None,
        body,
    });
    let items = builder.value(&for_each.items, path.field("in"), Expect::List);
    let concurrency = builder.or(
        &for_each.concurrency,
        1,
        path.field("concurrency"),
        Expect::Whole(1),
    );
    builder.add(Kind::ForEach {
        items,
        concurrency,
        body,
        is_exact: true,
    })
}
