//! Turns what a step does into a node.

use std::collections::BTreeMap;

use pawl_protocol::{POD_QUEUE, Payload};
use serde_json::{Value, json};

use super::lower::Lowering;
use super::values::Expect;
use super::{
    FieldPath, Reference, WrittenInput, check_env_names, check_program, forbid_expressions,
    without_nulls,
};
use crate::definition as source;
use crate::expr::Template;
use crate::plan::{Captures, Kind, NodeId, Pod, Task};

const USE_ENV: &str = "pass the value in `env`, so that input never becomes shell text";

impl Lowering<'_> {
    pub(super) fn action(&mut self, step: &source::Step, path: &FieldPath) -> NodeId {
        for (field, is_set) in [
            ("mode", step.mode.is_some()),
            ("output", step.output.is_some()),
        ] {
            if is_set && step.steps.is_none() {
                self.problems.add(
                    &path.field(field),
                    format!("`{field}` belongs to a group, which has `steps`"),
                );
            }
        }
        let at = |field| path.field(field);
        let actions = [
            (
                "activity",
                step.activity
                    .as_ref()
                    .map(|activity| self.activity(activity, &at("activity"))),
            ),
            (
                "pod",
                step.pod.as_ref().map(|pod| self.pod(pod, &at("pod"))),
            ),
            (
                "sleep",
                self.optional(&step.sleep, at("sleep"), Expect::Moment)
                    .map(|until| self.add(Kind::Sleep { until })),
            ),
            (
                "signal",
                step.signal
                    .as_ref()
                    .map(|signal| self.signal(signal, &at("signal"))),
            ),
            (
                "workflow",
                step.workflow
                    .as_ref()
                    .map(|child| self.child(child, &at("workflow"))),
            ),
            (
                "set",
                step.set.as_ref().map(|values| self.set(values, &at("set"))),
            ),
            (
                "fail",
                step.fail.as_ref().map(|fail| self.fail(fail, &at("fail"))),
            ),
            (
                "steps",
                step.steps.as_ref().map(|steps| {
                    self.group(steps, step.mode.unwrap_or_default(), &step.output, path)
                }),
            ),
        ];
        self.exactly_one(&actions, path)
    }

    pub(super) fn compensate(
        &mut self,
        body: NodeId,
        undo: &source::Compensate,
        path: &FieldPath,
    ) -> NodeId {
        self.place.undoes = true;
        let actions = [
            (
                "activity",
                undo.activity
                    .as_ref()
                    .map(|activity| self.activity(activity, &path.field("activity"))),
            ),
            (
                "pod",
                undo.pod
                    .as_ref()
                    .map(|pod| self.pod(pod, &path.field("pod"))),
            ),
            (
                "workflow",
                undo.workflow
                    .as_ref()
                    .map(|child| self.child(child, &path.field("workflow"))),
            ),
        ];
        let mut node = self.exactly_one(&actions, path);
        let task = undo
            .activity
            .as_ref()
            .map(|activity| &activity.task)
            .or(undo.pod.as_ref().map(|pod| &pod.task));
        if undo.retry.is_some() || task.is_none_or(|task| task.at_most_once != Some(true)) {
            node = self.retry(
                node,
                undo.retry.as_ref().unwrap_or(&source::Retry::default()),
                0,
                &path.field("retry"),
            );
        }
        node = self.timeout(node, &undo.timeout, path);
        let undo = self.add(Kind::Undo { body: node });
        self.place.undoes = false;
        self.add(Kind::Compensate {
            body,
            undo,
            reads: Captures::default(),
        })
    }

    fn exactly_one(&mut self, actions: &[(&str, Option<NodeId>)], path: &FieldPath) -> NodeId {
        let (given, steps): (Vec<_>, Vec<_>) = actions
            .iter()
            .filter_map(|(name, node)| Some((*name, (*node)?)))
            .unzip();
        let all: Vec<_> = actions.iter().map(|(name, _)| *name).collect();
        match given.len() {
            1 => return steps[0],
            0 => self
                .problems
                .add_lacking(path, &all, format!("needs one of {}", all.join(", "))),
            _ => self.problems.add(
                path,
                format!("has {}, but can have only one of them", given.join(" and ")),
            ),
        }
        self.add(Kind::Sequence { steps })
    }

    fn activity(&mut self, activity: &source::Activity, path: &FieldPath) -> NodeId {
        let task = Task {
            queue: self.text(
                &activity.queue,
                path.field("queue"),
                Expect::Name("queue name"),
            ),
            activity: self.text(&activity.kind, path.field("type"), Expect::NotEmpty),
            priority: self.optional(
                &activity.priority,
                path.field("priority"),
                Expect::Whole(i32::MIN),
            ),
            ..self.task(&activity.task, path)
        };
        if let Some(queue) = task.queue.literal_text() {
            self.problems
                .refer(&path.field("queue"), Reference::Queue(queue.to_owned()));
        }
        self.add(Kind::Task(Box::new(task)))
    }

    fn pod(&mut self, pod: &source::Pod, path: &FieldPath) -> NodeId {
        check_program(&pod.command, &pod.script, path, USE_ENV, self.problems);
        let template = without_nulls(&json!(pod.pod_template));
        forbid_expressions(
            &template,
            &path.field("podTemplate"),
            USE_ENV,
            self.problems,
        );
        (self.pods)(pod, path, self.problems);

        let names = pod
            .env
            .iter()
            .flatten()
            .map(|variable| variable.name.as_str());
        check_env_names(names, &path.field("env"), self.problems);
        let (mut env, mut env_from) = (BTreeMap::new(), Vec::new());
        for (i, variable) in pod.env.iter().flatten().enumerate() {
            let path = path.field("env").index(i);
            match &variable.value_from {
                Some(_) if variable.value.is_some() => self.problems.add(
                    &path,
                    "has value and valueFrom, but can have only one of them",
                ),
                Some(from) => {
                    let from = self.value(&json!(from), path.field("valueFrom"), Expect::Anything);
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
                    self.or(&variable.value, "", path.field("value"), Expect::Text),
                )),
            }
        }
        let lowered = Pod {
            image: self.text(&pod.image, path.field("image"), Expect::NotEmpty),
            command: pod.command.clone().unwrap_or_default(),
            script: pod.script.clone(),
            env,
            env_from: Template::List(env_from),
            resources: self.value(
                &json!(pod.resources),
                path.field("resources"),
                Expect::Anything,
            ),
            template: Payload::of(&template),
        };
        let task = Task {
            pod: Some(lowered),
            ..self.task(&pod.task, path)
        };
        self.add(Kind::Task(Box::new(task)))
    }

    fn task(&mut self, task: &source::Task, path: &FieldPath) -> Task {
        Task {
            queue: literal(POD_QUEUE),
            activity: literal("pod"),
            input: self.optional(&task.input, path.field("input"), Expect::Anything),
            files: self.optional(&task.files, path.field("files"), Expect::Map),
            heartbeat_timeout: self.optional(
                &task.heartbeat_timeout,
                path.field("heartbeatTimeout"),
                Expect::Pulse,
            ),
            priority: None,
            attempt_timeout: self.optional(
                &task.attempt_timeout,
                path.field("attemptTimeout"),
                Expect::Duration,
            ),
            queue_timeout: self.optional(
                &task.queue_timeout,
                path.field("queueTimeout"),
                Expect::Duration,
            ),
            at_most_once: task.at_most_once.unwrap_or_default(),
            pod: None,
        }
    }

    fn signal(&mut self, signal: &source::Signal, path: &FieldPath) -> NodeId {
        let name = self.text(
            &signal.name,
            path.field("name"),
            Expect::Name("signal name"),
        );
        let filter = self.optional(&signal.filter, path.field("where"), Expect::Condition);
        self.add(Kind::Signal { name, filter })
    }

    fn child(&mut self, child: &source::Child, path: &FieldPath) -> NodeId {
        let template = self.text(
            &child.template,
            path.field("template"),
            Expect::Name("template name"),
        );
        let input = self.or(&child.input, (), path.field("input"), Expect::Anything);
        let name = child
            .name
            .as_ref()
            .map(|name| self.text(name, path.field("name"), Expect::Name("run name")));
        if let Some(template) = template.literal_text() {
            let input = WrittenInput::Template(without_nulls(&json!(child.input)));
            self.problems
                .refer(path, Reference::Starts(template.to_owned(), input));
        }
        self.add(Kind::Child {
            template,
            input,
            name,
            detach: child.detach.unwrap_or_default(),
        })
    }

    fn set(&mut self, values: &BTreeMap<String, Value>, path: &FieldPath) -> NodeId {
        for key in values.keys() {
            forbid_expressions(
                &json!(key),
                &path.field(key),
                "the name of a variable is not evaluated",
                self.problems,
            );
        }
        let given = values.iter().filter(|(_, value)| !value.is_null());
        let values = given
            .map(|(key, value)| {
                (
                    key.clone(),
                    self.value(value, path.field(key), Expect::Anything),
                )
            })
            .collect();
        self.add(Kind::Set { values })
    }

    fn fail(&mut self, fail: &source::Fail, path: &FieldPath) -> NodeId {
        let kind = self.text(
            fail.kind.as_deref().unwrap_or("Failed"),
            path.field("type"),
            Expect::NotEmpty,
        );
        let message = self.text(
            fail.message.as_deref().unwrap_or_default(),
            path.field("message"),
            Expect::Anything,
        );
        let details = self.or(&fail.details, (), path.field("details"), Expect::Anything);
        if let Some(kind) = kind.literal_text() {
            self.problems
                .refer(&path.field("type"), Reference::Raises(kind.to_owned()));
        }
        self.add(Kind::Fail {
            kind,
            message,
            details,
        })
    }
}

fn literal(text: &str) -> Template {
    Template::Literal(Payload::of(&text))
}
