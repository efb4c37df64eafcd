//! Lowers the action of a step, such as `activity` or `signal`, to a node.

use std::collections::BTreeMap;

use pawl_protocol::{POD_QUEUE, Payload};
use serde_json::{Value, json};

use super::builder::PlanBuilder;
use super::env::check_env_names;
use super::expect::Expect;
use super::program::check_program;
use super::unevaluated::forbid_expressions;
use crate::definition as source;
use crate::expr::Template;
use crate::plan::{Kind, NodeId, Pod, Task};
use crate::problem::FieldPath;
use crate::references::{Reference, WrittenInput};
use crate::shape::without_nulls;

const USE_ENV: &str = "pass the value in `env`, so that input never becomes shell text";

pub(super) fn exactly_one(
    builder: &mut PlanBuilder,
    actions: &[(&str, Option<NodeId>)],
    path: &FieldPath,
) -> NodeId {
    let (given, steps): (Vec<_>, Vec<_>) = actions
        .iter()
        .filter_map(|(name, node)| Some((*name, (*node)?)))
        .unzip();
    let all: Vec<_> = actions.iter().map(|(name, _)| *name).collect();
    match given.len() {
        1 => return steps[0],
        0 => builder
            .problems
            .add_lacking(path, &all, format!("needs one of {}", all.join(", "))),
        _ => builder.problems.add(
            path,
            format!("has {}, but can have only one of them", given.join(" and ")),
        ),
    }
    builder.add(Kind::Sequence { steps })
}

pub(super) fn activity(
    builder: &mut PlanBuilder,
    activity: &source::Activity,
    path: &FieldPath,
) -> NodeId {
    let task = Task {
        queue: builder.text(
            &activity.queue,
            path.field("queue"),
            Expect::Name("queue name"),
        ),
        activity: builder.text(&activity.kind, path.field("type"), Expect::NotEmpty),
        priority: builder.optional(
            &activity.priority,
            path.field("priority"),
            Expect::Whole(i32::MIN),
        ),
        ..task(builder, &activity.task, path)
    };
    if let Some(queue) = task.queue.literal_text() {
        builder
            .problems
            .refer(&path.field("queue"), Reference::Queue(queue.to_owned()));
    }
    builder.add(Kind::Task(Box::new(task)))
}

pub(super) fn pod(builder: &mut PlanBuilder, pod: &source::Pod, path: &FieldPath) -> NodeId {
    check_program(&pod.command, &pod.script, path, USE_ENV, builder.problems);
    let template = without_nulls(&json!(pod.pod_template));
    forbid_expressions(
        &template,
        &path.field("podTemplate"),
        USE_ENV,
        builder.problems,
    );
    (builder.pods)(pod, path, builder.problems);

    let names = pod
        .env
        .iter()
        .flatten()
        .map(|variable| variable.name.as_str());
    check_env_names(names, &path.field("env"), builder.problems);
    let mut env = BTreeMap::new();
    let mut env_from = Vec::new();
    for (i, variable) in pod.env.iter().flatten().enumerate() {
        let path = path.field("env").index(i);
        match &variable.value_from {
            Some(_) if variable.value.is_some() => builder.problems.add(
                &path,
                "has value and valueFrom, but can have only one of them",
            ),
            Some(from) => {
                let from = builder.value(&json!(from), path.field("valueFrom"), Expect::Anything);
                env_from.push(Template::Map(
                    [
                        ("name".into(), literal(&variable.name)),
                        ("valueFrom".into(), from),
                    ]
                    .into(),
                ));
            }
            None => drop(env.insert(
                variable.name.clone(),
                builder.or(&variable.value, "", path.field("value"), Expect::Text),
            )),
        }
    }
    let lowered = Pod {
        image: builder.text(&pod.image, path.field("image"), Expect::NotEmpty),
        command: pod.command.clone().unwrap_or_default(),
        script: pod.script.clone(),
        env,
        env_from: Template::List(env_from),
        resources: builder.value(
            &json!(pod.resources),
            path.field("resources"),
            Expect::Anything,
        ),
        template: Payload::of(&template),
    };
    let task = Task {
        pod: Some(lowered),
        ..task(builder, &pod.task, path)
    };
    builder.add(Kind::Task(Box::new(task)))
}

fn task(builder: &mut PlanBuilder, task: &source::Task, path: &FieldPath) -> Task {
    Task {
        queue: literal(POD_QUEUE),
        activity: literal("pod"),
        input: builder.optional(&task.input, path.field("input"), Expect::Anything),
        files: builder.optional(&task.files, path.field("files"), Expect::Map),
        heartbeat_timeout: builder.optional(
            &task.heartbeat_timeout,
            path.field("heartbeatTimeout"),
            Expect::HeartbeatTimeout,
        ),
        priority: None,
        attempt_timeout: builder.optional(
            &task.attempt_timeout,
            path.field("attemptTimeout"),
            Expect::Duration,
        ),
        queue_timeout: builder.optional(
            &task.queue_timeout,
            path.field("queueTimeout"),
            Expect::Duration,
        ),
        at_most_once: task.at_most_once.unwrap_or_default(),
        pod: None,
    }
}

pub(super) fn signal(
    builder: &mut PlanBuilder,
    signal: &source::Signal,
    path: &FieldPath,
) -> NodeId {
    let name = builder.text(
        &signal.name,
        path.field("name"),
        Expect::Name("signal name"),
    );
    let filter = builder.optional(&signal.filter, path.field("where"), Expect::Condition);
    builder.add(Kind::Signal { name, filter })
}

pub(super) fn child(builder: &mut PlanBuilder, child: &source::Child, path: &FieldPath) -> NodeId {
    let template = builder.text(
        &child.template,
        path.field("template"),
        Expect::Name("template name"),
    );
    let input = builder.or(&child.input, (), path.field("input"), Expect::Anything);
    let name = child
        .name
        .as_ref()
        .map(|name| builder.text(name, path.field("name"), Expect::Name("run name")));
    if let Some(template) = template.literal_text() {
        let input = WrittenInput::Template(without_nulls(&json!(child.input)));
        builder
            .problems
            .refer(path, Reference::Starts(template.to_owned(), input));
    }
    builder.add(Kind::Child {
        template,
        input,
        name,
        detach: child.detach.unwrap_or_default(),
    })
}

pub(super) fn set(
    builder: &mut PlanBuilder,
    values: &BTreeMap<String, Value>,
    path: &FieldPath,
) -> NodeId {
    for key in values.keys() {
        forbid_expressions(
            &json!(key),
            &path.field(key),
            "the name of a variable is not evaluated",
            builder.problems,
        );
    }
    let given = values.iter().filter(|(_, value)| !value.is_null());
    let values = given
        .map(|(key, value)| {
            (
                key.clone(),
                builder.value(value, path.field(key), Expect::Anything),
            )
        })
        .collect();
    builder.add(Kind::Set { values })
}

pub(super) fn fail(builder: &mut PlanBuilder, fail: &source::Fail, path: &FieldPath) -> NodeId {
    let kind = builder.text(
        fail.kind.as_deref().unwrap_or("Failed"),
        path.field("type"),
        Expect::NotEmpty,
    );
    let message = builder.text(
        fail.message.as_deref().unwrap_or_default(),
        path.field("message"),
        Expect::Anything,
    );
    let details = builder.or(&fail.details, (), path.field("details"), Expect::Anything);
    if let Some(kind) = kind.literal_text() {
        builder
            .problems
            .refer(&path.field("type"), Reference::Raises(kind.to_owned()));
    }
    builder.add(Kind::Fail {
        kind,
        message,
        details,
    })
}

fn literal(text: &str) -> Template {
    Template::Literal(Payload::of(&text))
}
