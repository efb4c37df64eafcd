//! Checks the names that expressions read, and marks in the plan the values that a run must
//! therefore keep.

use std::collections::{BTreeMap, BTreeSet};

use super::cron_line::check_cron_call;
use crate::expr::{self, Analysis, Expression, StaticPath, Template};
use crate::input_schema::{Key, check_read};
use crate::plan::{Kind, NodeId, Plan, StepId};
use crate::problem::{FieldPath, Problems, suggestion};

/// The words that a loop's variable cannot be: first Pawl's, then CEL's.
pub(super) const RESERVED: &str = "input vars steps run now attempt error signal index true \
    false null in as break const continue else for function if import let loop package \
    namespace return var void while bool bytes double google int list map null_type string type \
    uint";
/// Limit on the units of expression work that trying a definition's literal calls may take, since a
/// short pattern can be slow to compile. Past the limit, such a call is checked only when it runs.
const MAX_LITERAL_WORK: u64 = 2_000_000;

const GLOBALS: [&str; 6] = ["input", "vars", "steps", "run", "now", "attempt"];
const STEP_FIELDS: [&str; 5] = ["output", "phase", "error", "key", "files"];
const RUN_FIELDS: [&str; 4] = ["name", "id", "namespace", "time"];
const ERROR_FIELDS: [&str; 4] = ["type", "message", "details", "step"];

/// One expression of a definition, with the paths and functions that it uses.
pub(super) struct ExpressionUse {
    path: FieldPath,
    source: String,
    reads: Vec<StaticPath>,
    calls: Vec<String>,
    analysis: Analysis,
    /// For a step's `if`, the variables of the step's own loop, which are bound only after the `if`
    /// is tested.
    pub loop_names: Vec<String>,
}

impl ExpressionUse {
    pub(super) fn of(expression: &Expression, path: &FieldPath) -> Self {
        Self {
            path: path.clone(),
            source: expression.source().to_owned(),
            reads: expression.paths().into_iter().map(StaticPath::of).collect(),
            calls: expression.calls().to_vec(),
            analysis: expression.analysis(),
            loop_names: Vec::new(),
        }
    }
}

pub(super) fn resolve(plan: &mut Plan, uses: &[(NodeId, ExpressionUse)], problems: &mut Problems) {
    let tree = Tree::of(plan);
    let mut outputs = Vec::new();
    let mut captures = Vec::new();
    let work_limit = expr::spent() + MAX_LITERAL_WORK;
    for (node, found) in uses {
        if problems.is_full() {
            return;
        }
        if let Some(hint) = tree.hyphen_hint(&found.source) {
            problems.add(&found.path, hint);
            continue;
        }
        for message in found.calls.iter().filter_map(|name| check_call(name).err()) {
            problems.add(&found.path, message);
        }
        for [line, zone] in &found.analysis.cron_calls {
            check_cron_call(line.as_deref(), zone.as_deref(), &found.path, problems);
        }
        for call in &found.analysis.literal_calls {
            if expr::spent() < work_limit {
                problems.note(&found.path, call.check());
            }
        }
        for static_path in &found.analysis.static_paths {
            problems.note(&found.path, tree.check_input(*node, static_path));
        }
        for read in &found.reads {
            if found.loop_names.contains(&read.root) {
                let name = &read.root;
                let advice = "to test each item or round, move `if` to a step within `steps`";
                let why = "`if` is tested once, before this step's own loop begins";
                if !tree.locals(*node).contains(&name.as_str()) {
                    problems.add(
                        &found.path,
                        format!("{why}, so it has no `{name}`; {advice}"),
                    );
                    continue;
                }
                problems.warn(
                    &found.path,
                    format!("{why}, so `{name}` is the outer loop's here; {advice}"),
                );
            }
            outputs.extend(
                problems
                    .note(&found.path, tree.check(*node, read))
                    .flatten(),
            );
            captures.extend(
                tree.enclosing_compensate(*node)
                    .map(|compensate| (compensate, read)),
            );
        }
    }

    for node in outputs {
        plan.nodes[node.0 as usize].read = true;
    }
    for read in uses
        .iter()
        .flat_map(|(_, found)| &found.reads)
        .filter(|read| read.root == "steps")
    {
        if let (Some(step), None | Some("files")) = (
            read.key(0).and_then(|name| plan.names.get(name)),
            read.key(1),
        ) {
            plan.steps[step.0 as usize].files_read = true;
        }
    }
    for (compensate, read) in captures {
        let Kind::Compensate { reads, .. } = &mut plan.nodes[compensate.0 as usize].kind else {
            continue;
        };
        if read.root == "steps" {
            reads
                .steps
                .extend(read.key(0).and_then(|name| plan.names.get(name)));
        } else if !GLOBALS.contains(&read.root.as_str()) {
            reads.names.push(read.root.clone());
        }
    }
    mark_wanted(plan);
}

fn check_call(name: &str) -> Result<(), String> {
    match name {
        // Lowering lists `cron` among the calls only if it has the wrong number of arguments.
        "cron" => {
            Err("`cron` takes a line and a time zone, as in cron('0 9 * * *', 'UTC')".to_owned())
        }
        _ if expr::is_function(name) => Ok(()),
        _ => Err(format!(
            "unknown function `{name}`{}",
            suggestion(name, expr::FUNCTIONS.split(' '))
        )),
    }
}

/// Marks the nodes whose outputs are needed, so that a loop collects no outputs unless something
/// reads them.
fn mark_wanted(plan: &mut Plan) {
    let mut stack = vec![(plan.root, true)];
    while let Some((id, passed_on)) = stack.pop() {
        let node = &mut plan.nodes[id.0 as usize];
        node.wanted = passed_on || node.read;
        let children = node.kind.children();
        stack.extend(children.iter().enumerate().map(|(position, child)| {
            let passes = match node.kind {
                Kind::Output { .. } => false,
                Kind::Sequence { .. } => position + 1 == children.len(),
                Kind::Finally { .. } | Kind::Compensate { .. } => position == 0,
                _ => true,
            };
            (*child, node.wanted && passes)
        }));
    }
}

struct Tree<'a> {
    plan: &'a Plan,
    /// Each node's parent, and its position there.
    parents: BTreeMap<NodeId, (NodeId, usize)>,
    /// The nodes of each step for which `is_head` is true, innermost first.
    heads: BTreeMap<StepId, Vec<NodeId>>,
    /// The keys that some `set` writes.
    vars: BTreeSet<&'a str>,
}

impl<'a> Tree<'a> {
    fn of(plan: &'a Plan) -> Self {
        let mut tree = Self {
            plan,
            parents: BTreeMap::new(),
            heads: BTreeMap::new(),
            vars: BTreeSet::new(),
        };
        for (id, node) in (0..).map(NodeId).zip(&plan.nodes) {
            tree.parents.extend(
                node.kind
                    .children()
                    .into_iter()
                    .enumerate()
                    .map(|(i, child)| (child, (id, i))),
            );
            if node.is_head() {
                tree.heads.entry(node.step).or_default().push(id);
            }
            if let Kind::Set { values } = &node.kind {
                tree.vars.extend(values.keys().map(String::as_str));
            }
        }
        tree
    }

    /// Returns `node` and its ancestors. Each ancestor comes with the position of the previous node
    /// among its children.
    fn ancestors(&self, node: NodeId) -> impl Iterator<Item = (NodeId, Option<usize>)> {
        std::iter::successors(Some((node, None)), |(node, _)| {
            self.parents.get(node).map(|&(parent, i)| (parent, Some(i)))
        })
    }

    fn enclosing_compensate(&self, node: NodeId) -> Option<NodeId> {
        self.ancestors(node)
            .find(|(id, _)| !self.plan[*id].in_compensation)
            .map(|(id, _)| id)
            .filter(|id| *id != node)
    }

    fn hyphen_hint(&self, source: &str) -> Option<String> {
        source.split("steps.").skip(1).find_map(|rest| {
            let name = rest
                .split(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_')
                .next()?;
            (name.contains('-') && self.plan.names.contains_key(name))
                .then(|| format!("`steps.{name}` is read as a subtraction; write steps['{name}']"))
        })
    }

    /// Checks a read by `reader`, and returns the node whose output is read.
    fn check(&self, reader: NodeId, read: &StaticPath) -> Result<Option<NodeId>, String> {
        let root = read.root.as_str();
        let key = read.key(0);
        let locals = self.locals(reader);
        if !GLOBALS.contains(&root) && !locals.contains(&root) {
            return Err(match root {
                "error" => "`error` is in scope only in `catch` and `finally`".to_owned(),
                "signal" => "`signal` is in scope only in a signal's `where`".to_owned(),
                "index" => "`index` is in scope only in a loop".to_owned(),
                "item" => {
                    "unknown name `item`; it is in scope only in a `forEach` that has no `as`"
                        .to_owned()
                }
                _ => format!(
                    "unknown name `{root}`{}",
                    suggestion(root, GLOBALS.into_iter().chain(locals))
                ),
            });
        }
        match (root, key) {
            ("steps", None) => Err("name the step, as in steps.NAME or steps['NAME']".to_owned()),
            ("steps", Some(name)) => self.check_step(reader, name, read.key(1)),
            ("run", Some(field)) => one_of("run", field, &RUN_FIELDS).map(|()| None),
            ("error", Some(field)) => one_of("error", field, &ERROR_FIELDS).map(|()| None),
            ("vars", Some(key)) if !self.vars.contains(key) => Err(format!(
                "no `set` writes `vars.{key}`{}",
                suggestion(key, self.vars.iter().copied())
            )),
            _ => Ok(None),
        }
    }

    /// Refuses a read of a field that the input cannot have.
    fn check_input(&self, reader: NodeId, read: &StaticPath) -> Result<(), String> {
        let schema = self
            .plan
            .input_schema
            .as_ref()
            .and_then(|schema| schema.source.value().ok());
        let keys = schema.and_then(|schema| Some((schema, self.keys_in_input(reader, read)?)));
        keys.map_or(Ok(()), |(schema, keys)| check_read(schema, &keys))
    }

    /// Returns the keys from `input` to the value that `read` reads, if `read` starts at `input` or
    /// at an item of a list in `input`.
    fn keys_in_input(&self, reader: NodeId, read: &StaticPath) -> Option<Vec<Key>> {
        if read.root == "input" {
            return Some(read.keys.clone());
        }
        let binds_root = |id: &NodeId| match &self.plan[*id].kind {
            Kind::Round { variable, .. } => variable.as_ref() == Some(&read.root),
            _ => false,
        };
        let round = self.ancestors(reader).map(|(id, _)| id).find(binds_root)?;
        let (each, _) = *self.parents.get(&round)?;
        let Kind::ForEach {
            items: Template::Expression(items),
            ..
        } = &self.plan[each].kind
        else {
            return None;
        };
        let list = items.analysis().result?;
        Some(
            [
                self.keys_in_input(each, &list)?,
                vec![None],
                read.keys.clone(),
            ]
            .concat(),
        )
    }

    fn locals(&self, reader: NodeId) -> Vec<&'a str> {
        let names = self
            .ancestors(reader)
            .flat_map(|(id, from)| match &self.plan[id].kind {
                Kind::Round { variable, .. } => [Some("index"), variable.as_deref()],
                Kind::Catch { .. } | Kind::Finally { .. } if from > Some(0) => {
                    [Some("error"), None]
                }
                Kind::Signal { .. } => [Some("signal"), None],
                _ => [None, None],
            });
        names.flatten().collect()
    }

    fn check_step(
        &self,
        reader: NodeId,
        name: &str,
        field: Option<&str>,
    ) -> Result<Option<NodeId>, String> {
        let Some(&step) = self.plan.names.get(name) else {
            return Err(format!(
                "no step is named `{name}`{}",
                suggestion(name, self.plan.names.keys().map(|name| &**name))
            ));
        };
        field.map_or(Ok(()), |field| one_of("a step", field, &STEP_FIELDS))?;
        let around: BTreeMap<_, _> = self.ancestors(reader).collect();
        if field == Some("key") && around.keys().any(|id| self.plan[*id].step == step) {
            return Ok(None);
        }
        // A step's own compensation and handlers can read how the step's action ended.
        let own = self.ancestors(reader).find(|&(id, from)| {
            let node = &self.plan[id];
            node.step == step
                && from > Some(0)
                && matches!(
                    node.kind,
                    Kind::Compensate { .. } | Kind::Catch { .. } | Kind::Finally { .. }
                )
        });
        let mut result = own.map(|(id, _)| id).ok_or_else(String::new);
        for &head in self.heads.get(&step).into_iter().flatten() {
            result = result.or_else(|_| self.finished(head, &around).map(|()| head));
        }
        let node = result.map_err(|why| format!("step `{name}` {why}"))?;
        Ok(field.is_none_or(|field| field == "output").then_some(node))
    }

    /// Checks that `head` has ended by the time that the innermost node of `around` evaluates its
    /// expressions.
    fn finished(
        &self,
        head: NodeId,
        around: &BTreeMap<NodeId, Option<usize>>,
    ) -> Result<(), String> {
        const UNFINISHED: &str = "cannot have finished when this is read";
        for (id, theirs) in self.ancestors(head) {
            let node = &self.plan[id];
            let Some(&ours) = around.get(&id) else {
                if matches!(node.kind, Kind::Round { .. }) {
                    let outer = &self.plan[node.step].name;
                    return Err(format!(
                        "is inside a loop; outside it, only the loop `{outer}` itself can be read"
                    ));
                }
                continue;
            };
            let is_over = match (&node.kind, theirs, ours) {
                (_, None, _) => false,
                (Kind::Output { .. } | Kind::Round { .. }, _, None) => true,
                (Kind::Sequence { .. }, Some(theirs), Some(ours)) => theirs < ours,
                (
                    Kind::Catch { .. } | Kind::Finally { .. } | Kind::Compensate { .. },
                    Some(theirs),
                    Some(_),
                ) => theirs == 0,
                (Kind::Parallel { dependants, .. }, Some(theirs), Some(ours)) => {
                    return leads_to(dependants, theirs, ours)
                        .then_some(())
                        .ok_or_else(|| format!("{UNFINISHED}; list it in `needs`"));
                }
                _ => false,
            };
            return is_over.then_some(()).ok_or_else(|| UNFINISHED.to_owned());
        }
        Err(UNFINISHED.to_owned())
    }
}

fn leads_to(dependants: &[Vec<u32>], from: usize, to: usize) -> bool {
    let mut seen = vec![false; dependants.len()];
    let mut stack = vec![from];
    while let Some(step) = stack.pop() {
        if dependants[step].contains(&(to as u32)) {
            return true;
        }
        stack.extend(
            dependants[step]
                .iter()
                .map(|&next| next as usize)
                .filter(|&next| !std::mem::replace(&mut seen[next], true)),
        );
    }
    false
}

fn one_of(owner: &str, field: &str, fields: &[&str]) -> Result<(), String> {
    if fields.contains(&field) {
        return Ok(());
    }
    Err(format!(
        "{owner} has no `{field}`, only {}{}",
        fields.join(", "),
        suggestion(field, fields.iter().copied())
    ))
}
