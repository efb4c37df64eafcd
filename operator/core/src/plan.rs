//! A definition in the form that the interpreter trusts.
//!
//! Each step becomes a chain of nodes, one for each field that wraps it, from `if` on the outside
//! to its action on the inside. Holding a `Plan` proves that every reference resolves. A stored
//! plan is never checked again.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;
use std::time::Duration;

use pawl_protocol::{ApiError, Code, Payload};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::expr::Template;
use crate::input_schema::InputSchema;
use crate::problem::{FieldPath, Problem, suggestion};

/// A checked definition.
#[derive(Debug, Serialize, Deserialize)]
pub struct Plan {
    pub(crate) steps: Vec<Step>,
    pub(crate) names: BTreeMap<Arc<str>, StepId>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) root: NodeId,
    pub(crate) input_schema: Option<InputSchema>,
}

impl Plan {
    /// Returns true if `node` is the `compensate` of an `activity` or `pod` step.
    pub(crate) fn compensates_task(&self, node: NodeId) -> bool {
        let Kind::Compensate { body, .. } = self[node].kind else {
            return false;
        };
        let action = if let Kind::Retry { body, .. } = self[body].kind {
            body
        } else {
            body
        };
        matches!(self[action].kind, Kind::Task(_))
    }

    /// Refuses a name that no step has.
    pub fn check_step(&self, name: &str) -> Result<(), ApiError> {
        self.step_named(name).map(drop)
    }

    pub(crate) fn step_named(&self, name: &str) -> Result<StepId, ApiError> {
        self.names.get(name).copied().ok_or_else(|| {
            let hint = suggestion(name, self.names.keys().map(|name| &**name));
            Code::Invalid.with_message(format!("no step is named {name:?}{hint}"))
        })
    }

    /// Returns the first queue that the plan names with a literal.
    pub fn first_queue(&self) -> Option<&str> {
        self.nodes.iter().find_map(|node| match &node.kind {
            Kind::Task(task) => task.queue.literal_text(),
            _ => None,
        })
    }

    /// Returns `input` with the defaults of `inputSchema`, or else every way in which the input
    /// does not fit. The problems' paths begin at `path`.
    pub fn admit(&self, input: Payload, path: &FieldPath) -> Result<Payload, Vec<Problem>> {
        let input = match &self.input_schema {
            Some(schema) if input.size() <= pawl_protocol::limits::PAYLOAD => {
                schema.admit(input, path)?
            }
            _ => input,
        };
        if input.size() > pawl_protocol::limits::PAYLOAD {
            return Err(vec![Problem::new(
                path,
                pawl_protocol::limits::over_payload("the input"),
            )]);
        }
        Ok(input)
    }
}

/// Returns a hash of `parts` that is the same in every version.
pub fn digest(parts: &[&[u8]]) -> Uuid {
    let mut hasher = xxhash_rust::xxh3::Xxh3Default::new();
    for part in parts {
        hasher.update(&(part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    uuid::Builder::from_custom_bytes(hasher.digest128().to_be_bytes()).into_uuid()
}

/// A step's place in the order written. The run itself is step 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct StepId(pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct NodeId(pub u32);

impl Index<NodeId> for Plan {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl Index<StepId> for Plan {
    type Output = Step;

    fn index(&self, id: StepId) -> &Step {
        &self.steps[id.0 as usize]
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Step {
    pub name: Arc<str>,
    /// The number of steps that enclose this step.
    pub depth: usize,
    pub in_loop: bool,
    /// True if the step belongs to a `catch` or a `finally`.
    pub in_handler: bool,
    /// True if an expression reads the step's files.
    pub files_read: bool,
    /// The id after the step's last descendant. The descendants are the steps between this step and
    /// `end`.
    pub end: StepId,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Node {
    pub step: StepId,
    pub role: Role,
    /// True if an expression reads the node's output.
    pub read: bool,
    /// True if the node's output is read, or becomes part of an output that is read.
    pub wanted: bool,
    /// True if the node keeps running when an enclosing node is cancelled.
    pub shielded: bool,
    /// True if the node is part of a compensation.
    #[serde(rename = "undoes")]
    pub in_compensation: bool,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Role {
    /// The outermost node of a step.
    Step,
    /// The outermost node of one item or round of a step.
    Instance,
    Layer,
}

impl Node {
    /// Returns true if the node is the outermost one of a step, an item or a round. Such a node has
    /// its own idempotency key, and leaves a record for `steps.NAME`.
    pub(crate) fn is_head(&self) -> bool {
        self.role != Role::Layer
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Kind {
    If {
        condition: Template,
        body: NodeId,
    },
    ForEach {
        items: Template,
        concurrency: Template,
        body: NodeId,
        /// True if items keep the text of their numbers. Only a plan that an earlier release stored
        /// has false.
        #[serde(default)]
        is_exact: bool,
    },
    Repeat {
        body: NodeId,
    },
    /// One item or round, with the loop's variables in scope.
    Round {
        variable: Option<String>,
        until: Option<Template>,
        every: Option<Template>,
        body: NodeId,
    },
    Finally {
        body: NodeId,
        handler: NodeId,
    },
    Catch {
        body: NodeId,
        handlers: Vec<(Option<Vec<String>>, NodeId)>,
    },
    Timeout {
        after: Template,
        body: NodeId,
    },
    Lock {
        key: Template,
        limit: Template,
        body: NodeId,
    },
    Compensate {
        body: NodeId,
        #[serde(rename = "undo")]
        compensation: NodeId,
        reads: Captures,
    },
    #[serde(rename = "Undo")]
    Compensation {
        body: NodeId,
    },
    Retry {
        policy: Box<RetryPolicy>,
        body: NodeId,
    },
    Output {
        value: Template,
        body: NodeId,
    },
    Sequence {
        steps: Vec<NodeId>,
    },
    Parallel {
        steps: Vec<NodeId>,
        dependants: Vec<Vec<u32>>,
    },
    Race {
        steps: Vec<NodeId>,
    },
    Switch {
        arms: Vec<(Option<Template>, NodeId)>,
    },
    Task(Box<Task>),
    Sleep {
        until: Template,
    },
    Signal {
        name: Template,
        filter: Option<Template>,
    },
    Child {
        template: Template,
        input: Template,
        name: Option<Template>,
        detach: bool,
    },
    Set {
        values: BTreeMap<String, Template>,
    },
    Fail {
        kind: Template,
        message: Template,
        details: Template,
    },
}

impl Kind {
    /// Returns true if the node only chooses a branch, items or values, and waits for nothing
    /// itself.
    pub(crate) fn chooses(&self) -> bool {
        matches!(
            self,
            Self::If { .. } | Self::Switch { .. } | Self::ForEach { .. } | Self::Set { .. }
        )
    }

    /// Returns the node's children. A wrapper's body comes first.
    pub(crate) fn children(&self) -> Vec<NodeId> {
        match self {
            Self::If { body, .. }
            | Self::ForEach { body, .. }
            | Self::Repeat { body }
            | Self::Round { body, .. }
            | Self::Timeout { body, .. }
            | Self::Lock { body, .. }
            | Self::Compensation { body }
            | Self::Retry { body, .. }
            | Self::Output { body, .. } => vec![*body],
            Self::Finally {
                body,
                handler: other,
            }
            | Self::Compensate {
                body,
                compensation: other,
                ..
            } => vec![*body, *other],
            Self::Catch { body, handlers } => [*body]
                .into_iter()
                .chain(handlers.iter().map(|(_, node)| *node))
                .collect(),
            Self::Sequence { steps } | Self::Parallel { steps, .. } | Self::Race { steps } => {
                steps.clone()
            }
            Self::Switch { arms } => arms.iter().map(|(_, node)| *node).collect(),
            Self::Task(_) | Self::Sleep { .. } | Self::Signal { .. } | Self::Child { .. } => {
                Vec::new()
            }
            Self::Set { .. } | Self::Fail { .. } => Vec::new(),
        }
    }
}

/// The values that a compensation reads, which may be out of scope by the time that the
/// compensation runs.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Captures {
    pub steps: Vec<StepId>,
    pub names: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct RetryPolicy {
    pub max_attempts: Template,
    pub initial: Template,
    pub factor: Option<f64>,
    pub max: Option<Template>,
    pub except: Vec<String>,
}

impl RetryPolicy {
    const DEFAULT_FACTOR: f64 = 2.0;
    const DEFAULT_MAX: Duration = Duration::from_secs(100);

    /// Returns the wait after this many `failures`, given the values of `initial` and `max`, and a
    /// `jitter` of about 1.
    pub(crate) fn wait(
        &self,
        failures: u64,
        initial: Duration,
        max: Option<Duration>,
        jitter: f64,
    ) -> Duration {
        // The default `max` grows for a written `factor` or a long `initial`, which would otherwise
        // have no effect.
        let needs_room = self.factor.is_some() || initial >= Self::DEFAULT_MAX;
        let room = if needs_room {
            initial.saturating_mul(100)
        } else {
            Duration::ZERO
        };
        let max = max.unwrap_or(room.max(Self::DEFAULT_MAX));
        let growth = self
            .factor
            .unwrap_or(Self::DEFAULT_FACTOR)
            .powf((failures - 1) as f64)
            .min(1e18);
        let seconds = (initial.as_secs_f64() * growth).min(max.as_secs_f64()) * jitter;
        Duration::try_from_secs_f64(seconds).map_or(max, |wait| wait.min(max))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Task {
    pub queue: Template,
    pub activity: Template,
    pub input: Option<Template>,
    pub priority: Option<Template>,
    pub attempt_timeout: Option<Template>,
    pub queue_timeout: Option<Template>,
    pub heartbeat_timeout: Option<Template>,
    pub files: Option<Template>,
    pub at_most_once: bool,
    pub pod: Option<Pod>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Pod {
    pub image: Template,
    pub command: Vec<String>,
    pub script: Option<String>,
    pub env: BTreeMap<String, Template>,
    /// The entries of `env` that Kubernetes fills in.
    pub env_from: Template,
    pub resources: Template,
    pub template: Payload,
}
