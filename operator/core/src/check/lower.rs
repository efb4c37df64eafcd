//! Turns steps into nodes: groups, and the fields that wrap a step.

use std::collections::BTreeMap;
use std::sync::Arc;

use pawl_protocol::limits;
use serde_json::json;

use super::names::{RESERVED, Use};
use super::values::Expect;
use super::{
    FieldPath, InputSchema, PodCheck, Problems, Reference, forbid_expressions, suggestion,
    warn_of_expressions,
};
use crate::definition::{self as source, Definition, Mode};
use crate::expr::Template;
use crate::plan::{Kind, Node, NodeId, Plan, RetryPolicy, Role, Step, StepId};
use crate::time;

pub(super) struct Lowering<'a> {
    pub problems: &'a mut Problems,
    pub pods: PodCheck,
    /// Expressions whose node has not been added yet.
    pub pending: Vec<Use>,
    pub place: Place,
    uses: Vec<(NodeId, Use)>,
    steps: Vec<Step>,
    names: BTreeMap<Arc<str>, StepId>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    step: StepId,
    depth: usize,
    in_loop: bool,
    in_handler: bool,
    pub undoes: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(pods: PodCheck, problems: &'a mut Problems) -> Self {
        let place = Place {
            step: StepId(0),
            depth: 0,
            in_loop: false,
            in_handler: false,
            undoes: false,
        };
        let (uses, steps, names, nodes) = Default::default();
        Self {
            problems,
            pods,
            pending: Vec::new(),
            place,
            uses,
            steps,
            names,
            nodes,
        }
    }

    pub(super) fn definition(
        mut self,
        definition: &Definition,
        path: &FieldPath,
    ) -> (Plan, Vec<(NodeId, Use)>) {
        self.declare("");
        let steps = definition.steps.as_deref().unwrap_or_default();
        if steps.is_empty() {
            self.problems
                .add(&path.field("steps"), "a definition needs at least one step");
        }
        let mut root = self.group(steps, Mode::Sequence, &definition.output, path);
        root = self.lock(root, &definition.lock, path);
        root = self.timeout(root, &definition.timeout, path);
        root = self.handlers(root, &definition.catch, &definition.finally, path);
        let schema = definition.input_schema.as_ref();
        warn_of_expressions(&json!(schema), &path.field("inputSchema"), self.problems);
        let input_schema = schema
            .and_then(|schema| InputSchema::new(schema, &path.field("inputSchema"), self.problems));
        self.steps[0].end = StepId(self.steps.len() as u32);
        (
            Plan {
                steps: self.steps,
                names: self.names,
                nodes: self.nodes,
                root,
                input_schema,
            },
            self.uses,
        )
    }

    pub(super) fn add(&mut self, kind: Kind) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.uses
            .extend(self.pending.drain(..).map(|found| (id, found)));
        let Place { step, undoes, .. } = self.place;
        let shielded = matches!(kind, Kind::Undo { .. });
        self.nodes.push(Node {
            step,
            role: Role::Layer,
            read: false,
            wanted: false,
            shielded,
            undoes,
            kind,
        });
        id
    }

    fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }

    fn declare(&mut self, name: &str) -> StepId {
        let id = StepId(self.steps.len() as u32);
        let Place {
            depth,
            in_loop,
            in_handler,
            ..
        } = self.place;
        self.steps.push(Step {
            name: name.into(),
            depth,
            in_loop,
            in_handler,
            files_read: false,
            end: id,
        });
        id
    }

    /// Lowers the `steps` and `output` of the map at `path`.
    pub(super) fn group(
        &mut self,
        steps: &[source::Step],
        mode: Mode,
        output: &Option<serde_json::Value>,
        path: &FieldPath,
    ) -> NodeId {
        let body = self.steps(steps, mode, &path.field("steps"));
        match self.optional(output, path.field("output"), Expect::Anything) {
            Some(value) => self.add(Kind::Output { value, body }),
            None => body,
        }
    }

    fn steps(&mut self, list: &[source::Step], mode: Mode, path: &FieldPath) -> NodeId {
        if self.place.depth == limits::DEPTH && !list.is_empty() {
            self.problems.add(
                path,
                format!("over the limit of {} levels of nesting", limits::DEPTH),
            );
            return self.add(Kind::Sequence { steps: Vec::new() });
        }
        let steps: Vec<_> = list
            .iter()
            .enumerate()
            .map(|(i, step)| self.step(step, mode, &path.index(i)))
            .collect();
        let kind = match mode {
            Mode::Sequence => Kind::Sequence { steps },
            Mode::Race => Kind::Race { steps },
            Mode::Parallel => Kind::Parallel {
                steps,
                dependants: self.dependants(list, path),
            },
            Mode::Switch => {
                let arms = list.iter().zip(steps).enumerate().map(|(i, (step, node))| {
                    if step.condition.is_none() && i + 1 < list.len() {
                        self.problems.add(
                            &path.index(i),
                            "in a Switch, a step with no `if` must come last",
                        );
                    }
                    (self.condition(step, &path.index(i)), node)
                });
                Kind::Switch {
                    arms: arms.collect(),
                }
            }
        };
        self.add(kind)
    }

    /// For each step of a `Parallel` group, the siblings that need it.
    fn dependants(&mut self, list: &[source::Step], path: &FieldPath) -> Vec<Vec<u32>> {
        let positions: BTreeMap<_, _> = list
            .iter()
            .enumerate()
            .map(|(i, step)| (step.name.as_str(), i))
            .collect();
        let (mut dependants, mut needs) =
            (vec![Vec::new(); list.len()], vec![Vec::new(); list.len()]);
        for (i, step) in list.iter().enumerate() {
            for (n, name) in step.needs.iter().flatten().enumerate() {
                if let Some(&needed) = positions.get(name.as_str()) {
                    dependants[needed].push(i as u32);
                    needs[i].push(needed);
                } else if !self.problems.is_full() {
                    let hint = suggestion(name, positions.keys().copied());
                    self.problems.add(
                        &path.index(i).field("needs").index(n),
                        format!("no sibling is named `{name}`{hint}"),
                    );
                }
            }
        }
        if let Some(cycle) = cycle(&needs, &dependants) {
            let names: Vec<_> = cycle
                .iter()
                .chain(cycle.first())
                .take(20)
                .map(|&i| list[i].name.as_str())
                .collect();
            self.problems.add(
                &path.index(cycle[0]).field("needs"),
                format!("these steps form a cycle: {}", names.join(" needs ")),
            );
        }
        dependants
    }

    fn step(&mut self, step: &source::Step, group: Mode, path: &FieldPath) -> NodeId {
        let outer = self.place;
        let id = self.declare(&step.name);
        forbid_expressions(
            &json!(step.name),
            &path.field("name"),
            "the name of a step is not evaluated",
            self.problems,
        );
        self.problems.note(
            &path.field("name"),
            limits::check_name("step name", &step.name),
        );
        if *self.names.entry(step.name.as_str().into()).or_insert(id) != id {
            self.problems.add(
                &path.field("name"),
                format!("another step is named `{}`", step.name),
            );
        }
        if step.needs.is_some() && group != Mode::Parallel {
            self.problems.add(
                &path.field("needs"),
                "`needs` works only in a group with `mode: Parallel`",
            );
        }
        let loops = step.for_each.is_some() || step.repeat.is_some();
        self.place = Place {
            step: id,
            depth: outer.depth + 1,
            in_loop: outer.in_loop || loops,
            ..outer
        };

        let mut node = self.action(step, path);
        if let Some(retry) = &step.retry {
            node = self.retry(node, retry, 3, &path.field("retry"));
        }
        if let Some(compensate) = &step.compensate {
            node = self.compensate(node, compensate, &path.field("compensate"));
        }
        node = self.lock(node, &step.lock, path);
        node = self.timeout(node, &step.timeout, path);
        node = self.handlers(node, &step.catch, &step.finally, path);
        if let Some(repeat) = &step.repeat {
            node = self.repeat(node, repeat, &path.field("repeat"));
        }
        if let Some(for_each) = &step.for_each {
            node = self.for_each(node, for_each, &path.field("forEach"));
        }
        if group != Mode::Switch
            && let Some(condition) = self.condition(step, path)
        {
            node = self.add(Kind::If {
                condition,
                body: node,
            });
        }

        self.node(node).role = Role::Step;
        self.steps[id.0 as usize].end = StepId(self.steps.len() as u32);
        self.place = outer;
        node
    }

    /// Compiles a step's `if`, which is tested once, outside the step's own loop.
    fn condition(&mut self, step: &source::Step, path: &FieldPath) -> Option<Template> {
        let earlier = self.pending.len();
        let condition = self.optional(&step.condition, path.field("if"), Expect::Condition);
        let item = step
            .for_each
            .as_ref()
            .map(|each| each.variable.as_deref().unwrap_or("item"));
        let index = (item.is_some() || step.repeat.is_some()).then_some("index");
        for found in &mut self.pending[earlier..] {
            found.loop_names = item.into_iter().chain(index).map(str::to_owned).collect();
        }
        condition
    }

    /// Checks a list of error types, which are matched as they are written.
    fn error_types(&mut self, types: &Option<Vec<String>>, path: &FieldPath) {
        forbid_expressions(
            &json!(types),
            path,
            "an error type is matched as it is written",
            self.problems,
        );
        for (i, kind) in types.iter().flatten().enumerate() {
            if kind.contains(['*', ',']) {
                self.problems.warn(
                    &path.index(i),
                    "an error type is matched as it is written; list each one by itself",
                );
            }
            self.problems
                .refer(&path.index(i), Reference::Matches(kind.clone()));
        }
    }

    pub(super) fn retry(
        &mut self,
        body: NodeId,
        retry: &source::Retry,
        attempts: u32,
        path: &FieldPath,
    ) -> NodeId {
        let Place { step, undoes, .. } = self.place;
        let within = self
            .nodes
            .iter()
            .rev()
            .take_while(|node| node.step >= step && (node.undoes || !undoes));
        if within
            .filter(|node| node.undoes == undoes)
            .any(|node| matches!(&node.kind, Kind::Task(task) if task.at_most_once))
        {
            self.problems.add(
                path,
                "`retry` would run an `atMostOnce` step again; remove one of them",
            );
        }
        if retry.factor.is_some_and(|factor| factor < 1.0) {
            self.problems
                .add(&path.field("factor"), "must be at least 1");
        }
        self.error_types(&retry.except, &path.field("except"));
        let written =
            |duration: &Option<serde_json::Value>| time::parse_literal(duration.as_ref()?).ok();
        if written(&retry.initial)
            .zip(written(&retry.max))
            .is_some_and(|(initial, max)| initial > max)
        {
            self.problems.warn(
                &path.field("initial"),
                "is longer than `max`, so every wait is `max`",
            );
        }
        let policy = RetryPolicy {
            max_attempts: self.or(
                &retry.max_attempts,
                attempts,
                path.field("maxAttempts"),
                Expect::Whole(0),
            ),
            initial: self.or(
                &retry.initial,
                "1s",
                path.field("initial"),
                Expect::Duration,
            ),
            factor: retry.factor,
            max: self.optional(&retry.max, path.field("max"), Expect::Duration),
            except: retry.except.clone().unwrap_or_default(),
        };
        self.add(Kind::Retry {
            policy: Box::new(policy),
            body,
        })
    }

    fn lock(&mut self, body: NodeId, lock: &Option<source::Lock>, path: &FieldPath) -> NodeId {
        let (Some(lock), path) = (lock, path.field("lock")) else {
            return body;
        };
        let key = self.text(&lock.key, path.field("key"), Expect::NotEmpty);
        let limit = self.or(&lock.limit, 1, path.field("limit"), Expect::Whole(1));
        self.add(Kind::Lock { key, limit, body })
    }

    pub(super) fn timeout(
        &mut self,
        body: NodeId,
        timeout: &Option<serde_json::Value>,
        path: &FieldPath,
    ) -> NodeId {
        match self.optional(timeout, path.field("timeout"), Expect::Duration) {
            Some(after) => self.add(Kind::Timeout { after, body }),
            None => body,
        }
    }

    fn handlers(
        &mut self,
        mut body: NodeId,
        catch: &Option<Vec<source::Catch>>,
        finally: &Option<Vec<source::Step>>,
        path: &FieldPath,
    ) -> NodeId {
        let outer = std::mem::replace(&mut self.place.in_handler, true);
        if let Some(catch) = catch {
            if let Some(last) = catch
                .iter()
                .position(|entry| entry.errors.is_none())
                .filter(|i| i + 1 < catch.len())
            {
                let message = "is never used, as the entry before it has no `errors` and so handles every error";
                self.problems
                    .warn(&path.field("catch").index(last + 1), message);
            }
            let handlers = catch.iter().enumerate().map(|(i, entry)| {
                let errors = path.field("catch").index(i).field("errors");
                self.error_types(&entry.errors, &errors);
                if entry.errors.as_ref().is_some_and(Vec::is_empty) {
                    self.problems.warn(
                        &errors,
                        "an empty list matches no error; leave `errors` out to match all",
                    );
                }
                let steps = entry.steps.as_deref().unwrap_or_default();
                (
                    entry.errors.clone(),
                    self.group(
                        steps,
                        Mode::Sequence,
                        &entry.output,
                        &path.field("catch").index(i),
                    ),
                )
            });
            let handlers = handlers.collect();
            body = self.add(Kind::Catch { body, handlers });
        }
        if let Some(finally) = finally {
            let handler = self.steps(finally, Mode::Sequence, &path.field("finally"));
            self.node(handler).shielded = true;
            body = self.add(Kind::Finally { body, handler });
        }
        self.place.in_handler = outer;
        body
    }

    fn repeat(&mut self, body: NodeId, repeat: &source::Repeat, path: &FieldPath) -> NodeId {
        self.node(body).role = Role::Instance;
        let until = self.optional(&repeat.until, path.field("until"), Expect::Condition);
        let every = self.optional(&repeat.every, path.field("every"), Expect::Moment);
        let body = self.add(Kind::Round {
            variable: None,
            until,
            every,
            body,
        });
        self.add(Kind::Repeat { body })
    }

    fn for_each(&mut self, body: NodeId, for_each: &source::ForEach, path: &FieldPath) -> NodeId {
        self.node(body).role = Role::Instance;
        let variable = for_each.variable.as_deref().unwrap_or("item");
        let is_word = variable.starts_with(|c: char| c.is_ascii_alphabetic())
            && variable
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || c == '_');
        if !is_word {
            self.problems.add(
                &path.field("as"),
                "use letters, digits and `_`, beginning with a letter",
            );
        } else if RESERVED.split(' ').any(|word| word == variable) {
            self.problems.add(
                &path.field("as"),
                format!("`{variable}` already has a meaning in expressions"),
            );
        }
        let until = self.optional(&for_each.until, path.field("until"), Expect::Condition);
        let body = self.add(Kind::Round {
            variable: Some(variable.to_owned()),
            until,
            every: None,
            body,
        });
        let items = self.value(&for_each.items, path.field("in"), Expect::List);
        let concurrency = self.or(
            &for_each.concurrency,
            1,
            path.field("concurrency"),
            Expect::Whole(1),
        );
        self.add(Kind::ForEach {
            items,
            concurrency,
            body,
            is_exact: true,
        })
    }
}

/// Some steps that each need the next, the last needing the first.
fn cycle(needs: &[Vec<usize>], dependants: &[Vec<u32>]) -> Option<Vec<usize>> {
    let mut unmet: Vec<_> = needs.iter().map(Vec::len).collect();
    let mut free: Vec<_> = (0..needs.len()).filter(|&i| unmet[i] == 0).collect();
    while let Some(done) = free.pop() {
        for &next in &dependants[done] {
            unmet[next as usize] -= 1;
            free.extend((unmet[next as usize] == 0).then_some(next as usize));
        }
    }
    // Every step that is left needs another that is left, so following those must come round.
    let next = |&i: &usize| needs[i].iter().copied().find(|&needed| unmet[needed] > 0);
    let start =
        std::iter::successors(unmet.iter().position(|&count| count > 0), next).nth(needs.len())?;
    Some(
        [start]
            .into_iter()
            .chain(std::iter::successors(next(&start), next).take_while(|&i| i != start))
            .collect(),
    )
}
