//! Turns a plan's chains of nodes back into the steps that its author wrote.

use pawl_protocol::{Part, Payload, StepKind, StepOutline, clipped};

use crate::expr::Template;
use crate::plan::{Kind, NodeId, Plan};

impl Plan {
    /// Returns the plan's steps, in the order written.
    pub fn outline(&self) -> Vec<StepOutline> {
        let steps = self.steps.iter().map(|step| StepOutline {
            name: step.name.to_string(),
            depth: step.depth,
            in_loop: step.in_loop,
            ..StepOutline::default()
        });
        let mut steps: Vec<_> = steps.collect();
        self.gather(self.root, Part::Steps, &mut steps);
        steps.split_off(1)
    }

    /// Returns the step, the queue and the type of each activity whose queue and type are literals.
    /// Compensations are included.
    pub fn activities(&self) -> impl Iterator<Item = (&str, String, String)> {
        let text = |template: &Template| template.literal_text().map(str::to_owned);
        self.nodes.iter().filter_map(move |node| match &node.kind {
            Kind::Task(task) if task.pod.is_none() => Some((
                &*self[node.step].name,
                text(&task.queue)?,
                text(&task.activity)?,
            )),
            _ => None,
        })
    }

    /// Returns the number of steps, at any depth.
    pub fn step_count(&self) -> usize {
        self.steps.len() - 1
    }

    /// Returns the definition's `inputSchema`.
    pub fn input_schema(&self) -> Option<&Payload> {
        self.input_schema.as_ref().map(|schema| &schema.source)
    }

    /// Fills in `steps` from the node `id` and its descendants. `part` is the part of its step that
    /// the node is in.
    fn gather(&self, id: NodeId, part: Part, steps: &mut [StepOutline]) {
        let place = |id: NodeId| self[id].step.0 as usize;
        let node = &self[id];
        let step = &mut steps[place(id)];
        if let Some((kind, subject)) = action(&node.kind).filter(|_| part == Part::Steps) {
            let subject = subject.and_then(|subject| subject.literal_text().map(str::to_owned));
            step.kind = kind;
            step.subject = subject.map(|subject| clipped(&subject, 253));
        }
        step.conditional |= matches!(node.kind, Kind::If { .. });
        step.for_each |= matches!(node.kind, Kind::ForEach { .. });
        step.repeat |= matches!(node.kind, Kind::Repeat { .. });
        step.compensated |= matches!(node.kind, Kind::Compensate { .. });

        let name = Some(step.name.clone()).filter(|name| !name.is_empty());
        let children = node.kind.children();
        for (slot, &child) in children.iter().enumerate() {
            let within = match node.kind {
                _ if self[child].in_compensation => continue,
                _ if self[child].step != node.step => {
                    steps[place(child)].parent = name.clone();
                    steps[place(child)].part = part;
                    Part::Steps
                }
                Kind::Catch { .. } if slot > 0 => Part::Catch,
                Kind::Finally { .. } if slot > 0 => Part::Finally,
                _ => part,
            };
            self.gather(child, within, steps);

            let next = match &node.kind {
                Kind::Sequence { .. } => Vec::from_iter(children.get(slot + 1)),
                Kind::Parallel { dependants, .. } => dependants[slot]
                    .iter()
                    .map(|&i| &children[i as usize])
                    .collect(),
                Kind::Switch { arms } => {
                    steps[place(child)].conditional = arms[slot].0.is_some();
                    Vec::new()
                }
                _ => Vec::new(),
            };
            for &next in next {
                steps[place(next)]
                    .needs
                    .push(self[self[child].step].name.to_string());
            }
        }
    }
}

/// Returns the kind and the subject of a node's action, or `None` if the node only wraps another.
fn action(kind: &Kind) -> Option<(StepKind, Option<&Template>)> {
    Some(match kind {
        Kind::Task(task) => match &task.pod {
            Some(pod) => (StepKind::Pod, Some(&pod.image)),
            None => (StepKind::Activity, Some(&task.activity)),
        },
        Kind::Sleep { until } => (StepKind::Sleep, Some(until)),
        Kind::Signal { name, .. } => (StepKind::Signal, Some(name)),
        Kind::Child { template, .. } => (StepKind::Workflow, Some(template)),
        Kind::Fail { kind, .. } => (StepKind::Fail, Some(kind)),
        Kind::Set { .. } => (StepKind::Set, None),
        Kind::Sequence { .. } => (StepKind::Sequence, None),
        Kind::Parallel { .. } => (StepKind::Parallel, None),
        Kind::Race { .. } => (StepKind::Race, None),
        Kind::Switch { .. } => (StepKind::Switch, None),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use crate::fixtures::check_yaml;

    #[test]
    fn an_outline_tells_how_the_steps_were_written() {
        let plan = check_yaml(
            r#"
            steps:
            - name: dag
              mode: Parallel
              steps:
              - {name: a, activity: {queue: q, type: charge},
                  compensate: {workflow: {template: refund}}}
              - {name: b, forEach: {in: [1]}, steps: [{name: c, signal: {name: "s<% item %>"}}]}
              - {name: d, needs: [a, b], if: true, sleep: 5s,
                  catch: [{steps: [{name: e, set: {k: 1}}]}]}
            - {name: f, mode: Switch, steps: [{name: g, if: true, fail: {type: Bad}},
                {name: h, sleep: 1s}]}
            finally: [{name: i, repeat: {}, pod: {image: busybox, script: ls}}]
            "#,
        );
        let lines = plan.unwrap().outline().into_iter().map(|step| {
            let marks = [
                step.conditional,
                step.for_each,
                step.repeat,
                step.in_loop,
                step.compensated,
            ];
            let marks: String = "?*@lu"
                .chars()
                .zip(marks)
                .filter_map(|(mark, has)| has.then_some(mark))
                .collect();
            let parent = step.parent.unwrap_or_default();
            let subject = step.subject.unwrap_or_default();
            format!(
                "{parent}/{:?}/{}{marks} {:?}({subject}) {:?}",
                step.part, step.name, step.kind, step.needs
            )
        });
        assert_eq!(
            lines.collect::<Vec<_>>(),
            [
                "/Steps/dag Parallel() []",
                "dag/Steps/au Activity(charge) []",
                "dag/Steps/b* Sequence() []",
                "b/Steps/cl Signal() []",
                r#"dag/Steps/d? Sleep(5s) ["a", "b"]"#,
                "d/Catch/e Set() []",
                r#"/Steps/f Switch() ["dag"]"#,
                "f/Steps/g? Fail(Bad) []",
                "f/Steps/h Sleep(1s) []",
                "/Finally/i@ Pod(busybox) []",
            ]
        );
    }
}
