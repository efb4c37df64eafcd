//! Lowers a definition, its groups and its steps to nodes. These functions recurse, since groups
//! and handlers hold steps.

use std::mem::take;

use pawl_protocol::limits;
use serde_json::json;

use super::builder::{PlanBuilder, StepContext};
use super::expect::Expect;
use super::unevaluated::{forbid_expressions, warn_of_expressions};
use super::{actions, needs, wrappers};
use crate::definition::{self as source, Definition, Mode};
use crate::expr::Template;
use crate::input_schema::InputSchema;
use crate::plan::{Kind, NodeId, Plan, Role, StepId};
use crate::problem::FieldPath;

pub(super) fn definition(
    builder: &mut PlanBuilder,
    definition: &Definition,
    path: &FieldPath,
) -> Plan {
    builder.declare("");
    let steps = definition.steps.as_deref().unwrap_or_default();
    if steps.is_empty() {
        builder
            .problems
            .add(&path.field("steps"), "a definition needs at least one step");
    }
    let mut root = group(builder, steps, Mode::Sequence, &definition.output, path);
    root = wrappers::lock(builder, root, &definition.lock, path);
    root = wrappers::timeout(builder, root, &definition.timeout, path);
    root = handlers(builder, root, &definition.catch, &definition.finally, path);
    let schema = definition.input_schema.as_ref();
    warn_of_expressions(&json!(schema), &path.field("inputSchema"), builder.problems);
    let input_schema = schema
        .and_then(|schema| InputSchema::new(schema, &path.field("inputSchema"), builder.problems));
    builder.steps[0].end = StepId(builder.steps.len() as u32);
    Plan {
        steps: take(&mut builder.steps),
        names: take(&mut builder.names),
        nodes: take(&mut builder.nodes),
        root,
        input_schema,
    }
}

/// Lowers the `steps` and `output` of the map at `path`.
fn group(
    builder: &mut PlanBuilder,
    steps: &[source::Step],
    mode: Mode,
    output: &Option<serde_json::Value>,
    path: &FieldPath,
) -> NodeId {
    let body = step_list(builder, steps, mode, &path.field("steps"));
    match builder.optional(output, path.field("output"), Expect::Anything) {
        Some(value) => builder.add(Kind::Output { value, body }),
        None => body,
    }
}

fn step_list(
    builder: &mut PlanBuilder,
    list: &[source::Step],
    mode: Mode,
    path: &FieldPath,
) -> NodeId {
    if builder.context.depth == limits::DEPTH && !list.is_empty() {
        builder.problems.add(
            path,
            format!("over the limit of {} levels of nesting", limits::DEPTH),
        );
        return builder.add(Kind::Sequence { steps: Vec::new() });
    }
    let steps: Vec<_> = list
        .iter()
        .enumerate()
        .map(|(i, step)| lower_step(builder, step, mode, &path.index(i)))
        .collect();
    let kind = match mode {
        Mode::Sequence => Kind::Sequence { steps },
        Mode::Race => Kind::Race { steps },
        Mode::Parallel => Kind::Parallel {
            steps,
            dependants: needs::dependants(builder.problems, list, path),
        },
        Mode::Switch => {
            let arms = list.iter().zip(steps).enumerate().map(|(i, (step, node))| {
                if step.condition.is_none() && i + 1 < list.len() {
                    builder.problems.add(
                        &path.index(i),
                        "in a Switch, a step with no `if` must come last",
                    );
                }
                (condition(builder, step, &path.index(i)), node)
            });
            Kind::Switch {
                arms: arms.collect(),
            }
        }
    };
    builder.add(kind)
}

fn lower_step(
    builder: &mut PlanBuilder,
    step: &source::Step,
    group: Mode,
    path: &FieldPath,
) -> NodeId {
    let outer = builder.context;
    let id = builder.declare(&step.name);
    forbid_expressions(
        &json!(step.name),
        &path.field("name"),
        "the name of a step is not evaluated",
        builder.problems,
    );
    builder.problems.note(
        &path.field("name"),
        limits::check_name("step name", &step.name),
    );
    if *builder.names.entry(step.name.as_str().into()).or_insert(id) != id {
        builder.problems.add(
            &path.field("name"),
            format!("another step is named `{}`", step.name),
        );
    }
    if step.needs.is_some() && group != Mode::Parallel {
        builder.problems.add(
            &path.field("needs"),
            "`needs` works only in a group with `mode: Parallel`",
        );
    }
    let loops = step.for_each.is_some() || step.repeat.is_some();
    builder.context = StepContext {
        step: id,
        depth: outer.depth + 1,
        in_loop: outer.in_loop || loops,
        ..outer
    };

    let mut node = action(builder, step, path);
    if let Some(retry) = &step.retry {
        node = wrappers::retry(builder, node, retry, 3, &path.field("retry"));
    }
    if let Some(compensate) = &step.compensate {
        node = wrappers::compensate(builder, node, compensate, &path.field("compensate"));
    }
    node = wrappers::lock(builder, node, &step.lock, path);
    node = wrappers::timeout(builder, node, &step.timeout, path);
    node = handlers(builder, node, &step.catch, &step.finally, path);
    if let Some(repeat) = &step.repeat {
        node = wrappers::repeat(builder, node, repeat, &path.field("repeat"));
    }
    if let Some(for_each) = &step.for_each {
        node = wrappers::for_each(builder, node, for_each, &path.field("forEach"));
    }
    if group != Mode::Switch
        && let Some(condition) = condition(builder, step, path)
    {
        node = builder.add(Kind::If {
            condition,
            body: node,
        });
    }

    builder.node(node).role = Role::Step;
    builder.steps[id.0 as usize].end = StepId(builder.steps.len() as u32);
    builder.context = outer;
    node
}

/// Compiles a step's `if`, which is tested once, outside the step's own loop.
fn condition(builder: &mut PlanBuilder, step: &source::Step, path: &FieldPath) -> Option<Template> {
    let earlier = builder.pending.len();
    let condition = builder.optional(&step.condition, path.field("if"), Expect::Condition);
    let item = step
        .for_each
        .as_ref()
        .map(|each| each.variable.as_deref().unwrap_or("item"));
    let index = (item.is_some() || step.repeat.is_some()).then_some("index");
    for found in &mut builder.pending[earlier..] {
        found.loop_names = item.into_iter().chain(index).map(str::to_owned).collect();
    }
    condition
}

fn handlers(
    builder: &mut PlanBuilder,
    mut body: NodeId,
    catch: &Option<Vec<source::Catch>>,
    finally: &Option<Vec<source::Step>>,
    path: &FieldPath,
) -> NodeId {
    let outer = std::mem::replace(&mut builder.context.in_handler, true);
    if let Some(catch) = catch {
        if let Some(last) = catch
            .iter()
            .position(|entry| entry.errors.is_none())
            .filter(|i| i + 1 < catch.len())
        {
            let message =
                "is never used, as the entry before it has no `errors` and so handles every error";
            builder
                .problems
                .warn(&path.field("catch").index(last + 1), message);
        }
        let handlers = catch.iter().enumerate().map(|(i, entry)| {
            let errors = path.field("catch").index(i).field("errors");
            wrappers::error_types(builder, &entry.errors, &errors);
            if entry.errors.as_ref().is_some_and(Vec::is_empty) {
                builder.problems.warn(
                    &errors,
                    "an empty list matches no error; leave `errors` out to match all",
                );
            }
            let steps = entry.steps.as_deref().unwrap_or_default();
            (
                entry.errors.clone(),
                group(
                    builder,
                    steps,
                    Mode::Sequence,
                    &entry.output,
                    &path.field("catch").index(i),
                ),
            )
        });
        let handlers = handlers.collect();
        body = builder.add(Kind::Catch { body, handlers });
    }
    if let Some(finally) = finally {
        let handler = step_list(builder, finally, Mode::Sequence, &path.field("finally"));
        builder.node(handler).shielded = true;
        body = builder.add(Kind::Finally { body, handler });
    }
    builder.context.in_handler = outer;
    body
}

fn action(builder: &mut PlanBuilder, step: &source::Step, path: &FieldPath) -> NodeId {
    for (field, is_set) in [
        ("mode", step.mode.is_some()),
        ("output", step.output.is_some()),
    ] {
        if is_set && step.steps.is_none() {
            builder.problems.add(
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
                .map(|activity| actions::activity(builder, activity, &at("activity"))),
        ),
        (
            "pod",
            step.pod
                .as_ref()
                .map(|pod| actions::pod(builder, pod, &at("pod"))),
        ),
        (
            "sleep",
            builder
                .optional(&step.sleep, at("sleep"), Expect::Moment)
                .map(|until| builder.add(Kind::Sleep { until })),
        ),
        (
            "signal",
            step.signal
                .as_ref()
                .map(|signal| actions::signal(builder, signal, &at("signal"))),
        ),
        (
            "workflow",
            step.workflow
                .as_ref()
                .map(|child| actions::child(builder, child, &at("workflow"))),
        ),
        (
            "set",
            step.set
                .as_ref()
                .map(|values| actions::set(builder, values, &at("set"))),
        ),
        (
            "fail",
            step.fail
                .as_ref()
                .map(|fail| actions::fail(builder, fail, &at("fail"))),
        ),
        (
            "steps",
            step.steps.as_ref().map(|steps| {
                group(
                    builder,
                    steps,
                    step.mode.unwrap_or_default(),
                    &step.output,
                    path,
                )
            }),
        ),
    ];
    actions::exactly_one(builder, &actions, path)
}
