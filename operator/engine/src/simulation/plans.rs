//! Generates workflow definitions that always end: every wait has a timeout, and locks are taken in
//! one order.

use fastrand::Rng;
use serde_json::{Value, json};

use super::place::{Place, step_name};

/// The `concurrency` of the queue [`LIMITED_QUEUE`], and the `limit` of every lock.
pub(super) const LIMIT: usize = 2;
pub(super) const OPEN_QUEUE: &str = "open";
pub(super) const LIMITED_QUEUE: &str = "limited";
/// The type of the activities that hold the lock `task`.
pub(super) const LOCKED_ACTIVITY: &str = "locked";
pub(super) const AT_MOST_ONCE_ACTIVITY: &str = "once";
pub(super) const UNDO_ACTIVITY: &str = "undo";
pub(super) const SIGNAL: &str = "go";
/// The templates that callers start.
pub(super) const ROOT_TEMPLATES: [&str; 2] = ["first", "second"];
pub(super) const MAX_ROOT_STEPS: u32 = 8;

/// The kind of workload that a seed has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Workload {
    Mixed,
    /// Most steps ask for shared children, in one tenant, so that requests for one child race with
    /// that child's end.
    SharedChildren,
}

/// One seed's templates, by name. A template starts only those that follow it, so there is no
/// recursion.
pub(super) fn generate_templates(rng: &mut Rng, workload: Workload) -> Vec<(&'static str, Value)> {
    let shapes: [(_, _, &[_]); 4] = [
        (ROOT_TEMPLATES[0], MAX_ROOT_STEPS, &["child", "leaf"]),
        (ROOT_TEMPLATES[1], MAX_ROOT_STEPS / 2, &["child", "leaf"]),
        ("child", 3, &["leaf"]),
        ("leaf", 2, &[]),
    ];
    let generate = |(name, max_steps, children)| {
        let mut generator = Generator {
            rng: rng.fork(),
            workload,
            children,
            max_steps,
            steps: 0,
        };
        let root = Context {
            place: Place::default(),
            depth: 2,
            may_lock_group: ROOT_TEMPLATES.contains(&name),
            is_in_repeat: false,
        };
        let mut steps = Vec::new();
        while generator.steps < max_steps {
            steps.push(generator.step(&root));
        }
        (
            name,
            json!({"steps": steps, "output": {"run": "<% run.id %>"}}),
        )
    };
    shapes.into_iter().map(generate).collect()
}

struct Generator {
    rng: Rng,
    workload: Workload,
    /// The templates that a `workflow` step may start.
    children: &'static [&'static str],
    /// Past this number of steps, no more groups or handlers are begun.
    max_steps: u32,
    steps: u32,
}

/// The surroundings of the step that is being generated.
#[derive(Clone)]
struct Context {
    place: Place,
    /// The number of further levels that groups may nest.
    depth: u32,
    /// Only a root run takes the lock `group`, and never twice, so no two runs wait for each other.
    may_lock_group: bool,
    is_in_repeat: bool,
}

impl Context {
    fn join(&self, segment: &str) -> Self {
        Self {
            place: self.place.join(segment),
            ..self.clone()
        }
    }

    fn nested(&self, marker: &str) -> Self {
        Self {
            depth: self.depth - 1,
            ..self.join(marker)
        }
    }
}

impl Generator {
    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.u32(..odds) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn may_nest(&self, context: &Context) -> bool {
        context.depth > 0 && self.steps < self.max_steps
    }

    fn step(&mut self, outer: &Context) -> Value {
        self.steps += 1;
        let name = step_name(self.steps);
        let mut step = json!({"name": name});
        let context = self.add_loop(&mut step, outer.join(&name));

        let has_retry = self.one_in(4);
        if has_retry {
            step["retry"] = json!({"maxAttempts": 3, "initial": "200ms"});
        }
        let mut must_catch = false;
        let prefers_child = self.workload == Workload::SharedChildren && !self.children.is_empty();
        match self.rng.u32(..20) {
            3..18 if prefers_child => self.add_child(&mut step, &context),
            0..6 if self.may_nest(&context) => self.add_group(&mut step, &context, has_retry),
            6..11 if !self.children.is_empty() => self.add_child(&mut step, &context),
            11 => step["sleep"] = self.pick(&["300ms", "3s", "7s"]).into(),
            12 => {
                step["signal"] = json!({"name": SIGNAL});
                step["timeout"] = "6s".into();
                must_catch = true;
            }
            _ => self.add_activity(&mut step, &context, has_retry),
        }
        if self.one_in(10) {
            step["timeout"] = self.pick(&["500ms", "3s"]).into();
        }

        // An undo changes the keys of its step's handlers as well, which the ledger does not
        // follow. A step therefore has an undo or handler steps, and not both.
        if self.one_in(3) {
            let undo = json!({"queue": OPEN_QUEUE, "type": UNDO_ACTIVITY, "input": context.place});
            step["compensate"] = json!({"activity": undo, "retry": {"maxAttempts": 0, "initial": "200ms", "max": "2s"}});
        } else if self.may_nest(&context) {
            if self.one_in(4) {
                step["catch"] = json!([{"steps": [self.step(&context.nested("catch"))]}]);
            }
            if self.one_in(6) {
                step["finally"] = json!([self.step(&context.nested("finally"))]);
            }
        }
        if step.get("catch").is_none() && (must_catch || self.one_in(6)) {
            step["catch"] = json!([{}]);
        }
        step
    }

    /// Sometimes makes `step` a loop. Returns the context of one item or round.
    fn add_loop(&mut self, step: &mut Value, context: Context) -> Context {
        // A round is known only by `index`, which an inner loop would hide.
        if context.is_in_repeat {
            return context;
        }
        match self.rng.u32(..12) {
            0 | 1 => {
                let item = format!("item{}", self.steps);
                step["forEach"] =
                    json!({"in": [0, 1], "as": item, "concurrency": self.rng.u32(1..=2)});
                context.join(&format!("<% {item} %>"))
            }
            // A `repeat` that a `retry` begins again has new keys, so the ledger could check
            // nothing about its steps.
            2 if !context.place.has("retry") => {
                step["repeat"] = json!({"until": "<% index == 1 %>", "every": "100ms"});
                Context {
                    is_in_repeat: true,
                    ..context.join("<% index %>")
                }
            }
            _ => context,
        }
    }

    fn add_group(&mut self, step: &mut Value, context: &Context, has_retry: bool) {
        let mode = self.pick(&[
            "Sequence", "Sequence", "Parallel", "Parallel", "Race", "Switch",
        ]);
        let mut inner = context.nested(&mode.to_lowercase());
        if has_retry {
            inner = inner.join("retry");
        }
        if inner.may_lock_group && self.one_in(4) {
            step["lock"] = json!({"key": "group", "limit": LIMIT});
            inner.may_lock_group = false;
        }
        let mut steps = [self.step(&inner), self.step(&inner)];
        if mode == "Switch" {
            steps[0]["if"] = "<% input.priority == 0 %>".into();
        }
        step["mode"] = mode.into();
        step["steps"] = json!(steps);
    }

    fn add_activity(&mut self, step: &mut Value, context: &Context, has_retry: bool) {
        let queue = self.pick(&[OPEN_QUEUE, OPEN_QUEUE, LIMITED_QUEUE]);
        let mut activity = json!({"queue": queue, "type": "plain", "input": context.place});
        match self.rng.u32(..8) {
            0 if !has_retry && !context.place.has("retry") => {
                activity["type"] = AT_MOST_ONCE_ACTIVITY.into();
                activity["atMostOnce"] = true.into();
            }
            1 | 2 => {
                activity["type"] = LOCKED_ACTIVITY.into();
                step["lock"] = json!({"key": "task", "limit": LIMIT});
            }
            3 => activity["attemptTimeout"] = "1s".into(),
            4 => activity["heartbeatTimeout"] = "3s".into(),
            _ => {}
        }
        if self.one_in(3) {
            activity["priority"] = "<% input.priority %>".into();
        }
        step["activity"] = activity;
    }

    fn add_child(&mut self, step: &mut Value, context: &Context) {
        let template = self.pick(self.children);
        let is_detached = self.one_in(5);
        let place = if is_detached {
            context.place.join("detached")
        } else {
            context.place.clone()
        };
        let priority = self.rng.u32(..3);
        let own_input = json!({"priority": priority, "parent": "<% run.id %>", "place": place});
        let kinds = match self.workload {
            Workload::Mixed => 5,
            Workload::SharedChildren => 3,
        };
        let mut child = match self.rng.u32(..kinds) {
            0 | 1 => json!({"name": format!("shared-{template}"), "input": {"priority": 0}}),
            2 => {
                json!({"name": format!("{}<% run.id %>-named", place.as_str()), "input": own_input})
            }
            _ => json!({"input": own_input}),
        };
        child["template"] = template.into();
        child["detach"] = is_detached.into();
        step["workflow"] = child;
    }
}
