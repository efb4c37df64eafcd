//! The `TaskQueue` resource.

use std::collections::BTreeMap;
use std::time::Duration;

use k8s_openapi::api::core::v1::{EnvVar, PodTemplateSpec, ResourceRequirements};
use pawl_core::check::{
    FieldPath, Problem, Problems, check_env_names, check_program, forbid_expressions,
    warn_of_expressions, without_nulls,
};
use pawl_core::time::parse_literal;
use pawl_protocol::{Action, Payload, Program};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::kubernetes;
use crate::object::{Spec, cached_schema};
use crate::quantity::check_quantities;

const USE_INPUT: &str = "a queue has no expressions, so read the value from the activity's input";
/// Limit on the bytes of `activities`. A pool's pods receive them in an annotation, and all of a
/// pod's annotations must fit in 256 KiB.
const MAX_ACTIVITIES: usize = 200 << 10;
/// Limit on the bytes of `config`, which has to fit in an environment variable and in an HTTP
/// header.
const MAX_CONFIG: usize = 32 << 10;

/// A queue of activity tasks, with the workers that run them and the rules for scaling those
/// workers.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueSpec {
    /// The kind of workers. `Pool` (the default) runs a Deployment of workers, `Pod` runs a pod for
    /// each task, and `External` relies on workers that run elsewhere.
    mode: Option<Mode>,
    /// The workers' container image. Any image works.
    image: Option<String>,
    /// The command, script or URL for each activity type. Without this field, the container must
    /// itself be a worker.
    activities: Option<BTreeMap<String, Activity>>,
    /// The number of tasks that each worker runs at once. Defaults to 8.
    slots: Option<u32>,
    /// The bounds on the number of workers.
    scaling: Option<Scaling>,
    /// The limits on running tasks, across all workers.
    limits: Option<Limits>,
    /// If true, no new task starts.
    paused: Option<bool>,
    /// JSON that every task receives as `$PAWL_CONFIG`. An attempt that started under an older
    /// value runs again.
    config: Option<Value>,
    /// Raise this number to get a new key for the queue. The previous key stays valid.
    key_generation: Option<u32>,
    /// The workers' environment variables, in the same form as a container's `env`.
    env: Option<Vec<Map<String, Value>>>,
    /// The workers' `requests` and `limits`.
    resources: Option<Map<String, Value>>,
    /// Any other settings of the workers' pods. The worker runs in the container `main`.
    pod_template: Option<Map<String, Value>>,
}

/// The kind of workers that run a queue's tasks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[allow(missing_docs)]
pub enum Mode {
    #[default]
    Pool,
    Pod,
    External,
}

/// The implementation of one activity type. Set exactly one of `command`, `script` and `http`.
#[derive(Debug, Deserialize, JsonSchema)]
struct Activity {
    /// The program and its arguments.
    command: Option<Vec<String>>,
    /// A script, which is run by the interpreter in its `#!` line, or else by `sh -e`.
    script: Option<String>,
    /// A URL to POST the input to.
    http: Option<String>,
}

/// The limits on running tasks, across all workers.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Limits {
    /// The most tasks that may run at once.
    concurrency: Option<u32>,
    /// The most tasks that may start each second. The value may be a fraction.
    per_second: Option<f64>,
}

/// A pool's size is `ceil((ready + running) / slots)`, within these bounds.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
struct Scaling {
    /// The smallest size of the pool. Defaults to 0.
    min_replicas: Option<u32>,
    /// The largest size of the pool. Defaults to 20, or to `minReplicas` if that is larger.
    max_replicas: Option<u32>,
    /// The time for which a pool must have been too large before it shrinks. Defaults to `5m`.
    scale_down_after: Option<Value>,
    /// If true, Pawl leaves the Deployment's `replicas` to an HPA or KEDA.
    external: Option<bool>,
}

/// A `TaskQueue` that has no problems, with its defaults filled in.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct CheckedQueue {
    pub mode: Mode,
    pub worker: WorkerPod,
    pub slots: u32,
    pub min_replicas: u32,
    pub max_replicas: u32,
    pub scale_down_after: Duration,
    pub is_scaled_outside: bool,
    pub concurrency: Option<u32>,
    pub per_second: Option<f64>,
    pub paused: bool,
    pub config: Payload,
    pub key_generation: u32,
}

/// A queue's settings for its worker pods. A field that is not given is empty or null.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct WorkerPod {
    pub image: Option<String>,
    pub activities: BTreeMap<String, Action>,
    pub env: Vec<Value>,
    pub resources: Value,
    pub template: Value,
}

impl CheckedQueue {
    /// Returns the problems that keep the queue `name` from running in a cluster, although the
    /// queue can run locally.
    pub fn cluster_problems(&self, name: &str) -> Vec<Problem> {
        let containers = self.worker.template["spec"]["containers"].as_array();
        let has_image = self.worker.image.is_some()
            || containers
                .into_iter()
                .flatten()
                .any(|c| c["name"] == "main" && c["image"].is_string());
        let image = (self.mode != Mode::External && !has_image).then(|| {
            Problem::new(
                &FieldPath::of("spec").field("image"),
                "its workers need an image; or set `mode: External`",
            )
        });
        let name = (name.len() > 63).then(|| {
            Problem::new(
                &FieldPath::of("metadata").field("name"),
                "is over the limit of 63 characters",
            )
        });
        name.into_iter().chain(image).collect()
    }
}

/// The current load of a queue.
#[derive(Debug, Default, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueStatus {
    /// The number of tasks that are waiting for a worker.
    pub ready: u64,
    /// The number of tasks that workers are running.
    pub running: u64,
    /// The number of hosts whose workers have polled recently.
    pub workers: u64,
    /// The size of the pool.
    pub replicas: u32,
    /// The time for which the oldest ready task has waited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub oldest_wait: Option<String>,
    /// The name of the Secret that holds the queue's newest key. Only a queue whose workers are
    /// standalone programs has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key_secret: Option<String>,
}

impl Spec for QueueSpec {
    const KIND: &str = "TaskQueue";
    const PLURAL: &str = "taskqueues";
    const SHORT: &str = "ptq";
    const COLUMNS: &[(&str, &str, &str)] = &[
        ("Waiting", "integer", ".status.ready"),
        ("Running", "integer", ".status.running"),
        ("Oldest", "string", ".status.oldestWait"),
        ("Workers", "integer", ".status.workers"),
        ("Replicas", "integer", ".status.replicas"),
        crate::status::MESSAGE_COLUMN,
    ];
    type Status = QueueStatus;
    type Checked = CheckedQueue;

    cached_schema!();

    fn rules(
        self,
        source: &Value,
        path: &FieldPath,
        problems: &mut Problems,
    ) -> Option<CheckedQueue> {
        warn_of_unused(self.mode.unwrap_or_default(), source, path, problems);
        let [env, resources, pod_template] = [
            json!(self.env),
            json!(self.resources),
            json!(self.pod_template),
        ]
        .map(|value| without_nulls(&value));
        kubernetes::check::<Vec<EnvVar>>(&env, &path.field("env"), problems);
        kubernetes::check::<ResourceRequirements>(&resources, &path.field("resources"), problems);
        kubernetes::check::<PodTemplateSpec>(&pod_template, &path.field("podTemplate"), problems);
        check_quantities(&resources, &pod_template, path, problems);
        let pod_fields = json!({
            "image": self.image,
            "env": env,
            "resources": resources,
            "podTemplate": pod_template,
        });
        forbid_expressions(&pod_fields, path, USE_INPUT, problems);
        warn_of_expressions(&source["config"], &path.field("config"), problems);
        let names = env
            .as_array()
            .into_iter()
            .flatten()
            .map(|variable| variable["name"].as_str().unwrap_or_default());
        check_env_names(names, &path.field("env"), problems);
        let runs_activities = self
            .activities
            .as_ref()
            .is_some_and(|activities| !activities.is_empty());
        let replaced = [
            ("image", self.image.is_some()),
            ("resources", self.resources.is_some()),
            ("command", runs_activities),
            ("args", runs_activities),
        ];
        kubernetes::warn_of_replaced(&pod_template, &replaced, path, problems);

        let activities = self
            .activities
            .unwrap_or_default()
            .into_iter()
            .map(|(name, activity)| {
                let path = path.field("activities").field(&name);
                forbid_expressions(
                    &json!(name),
                    &path,
                    "an activity type is matched as it is written",
                    problems,
                );
                let action = activity.action(&path, problems);
                (name, action)
            });
        let activities: BTreeMap<_, _> = activities.collect();
        if json!(activities).to_string().len() > MAX_ACTIVITIES {
            problems.add(
                &path.field("activities"),
                "are over the limit of 200 KiB; put long scripts in the image",
            );
        }
        if self.slots == Some(0) {
            problems.add(&path.field("slots"), "must be at least 1");
        }

        let scaling = self.scaling.unwrap_or_default();
        let at = path.field("scaling");
        let min_replicas = scaling.min_replicas.unwrap_or(0);
        let max_replicas = scaling.max_replicas.unwrap_or(min_replicas.max(20));
        if min_replicas > max_replicas {
            problems.add(&at.field("minReplicas"), "is more than `maxReplicas`");
        }
        let scale_down_after = duration(
            &scaling.scale_down_after,
            &at.field("scaleDownAfter"),
            problems,
        )
        .unwrap_or(Duration::from_secs(300));
        let Limits {
            concurrency,
            per_second,
        } = self.limits.unwrap_or_default();
        for (field, _) in [
            ("concurrency", concurrency.map(f64::from)),
            ("perSecond", per_second),
        ]
        .into_iter()
        .filter(|(_, limit)| limit.is_some_and(|limit| limit <= 0.0))
        {
            problems.add(
                &path.field("limits").field(field),
                "must be more than 0; `paused` stops a queue",
            );
        }
        // Client-side apply drops nulls and server-side apply keeps them, which must not count as a
        // change.
        let config = Payload::of(&self.config.as_ref().map(without_nulls));
        if config.size() > MAX_CONFIG {
            problems.add(&path.field("config"), "is over the limit of 32 KiB");
        }
        let env = env.as_array().cloned().unwrap_or_default();
        Some(CheckedQueue {
            mode: self.mode.unwrap_or_default(),
            worker: WorkerPod {
                image: self.image,
                activities,
                env,
                resources,
                template: pod_template,
            },
            slots: self.slots.unwrap_or(8),
            min_replicas,
            max_replicas,
            scale_down_after,
            is_scaled_outside: scaling.external.unwrap_or_default(),
            concurrency,
            per_second,
            paused: self.paused.unwrap_or_default(),
            config,
            key_generation: self.key_generation.unwrap_or_default(),
        })
    }
}

impl Activity {
    fn action(self, path: &FieldPath, problems: &mut Problems) -> Action {
        let Some(url) = self.http else {
            check_program(&self.command, &self.script, path, USE_INPUT, problems);
            return Action::Run(Program {
                command: self.command.unwrap_or_default(),
                script: self.script,
                env: BTreeMap::new(),
            });
        };
        if self.command.is_some() || self.script.is_some() {
            problems.add(path, "can have only one of command, script and http");
        }
        let advice =
            "a queue has no expressions, and the activity's input is the body of the request";
        forbid_expressions(&json!(url), &path.field("http"), advice, problems);
        if !url.starts_with("http://") && !url.starts_with("https://") {
            problems.add(
                &path.field("http"),
                "expected a URL that begins with http:// or https://",
            );
        } else if let Err(why) = url::Url::parse(&url) {
            problems.add(&path.field("http"), format!("is not a valid URL: {why}"));
        } else if ["${", "$(", "{{"]
            .iter()
            .any(|placeholder| url.contains(placeholder))
        {
            problems.warn(
                &path.field("http"),
                "is used as it is written; nothing is substituted in it",
            );
        }
        Action::Post(url)
    }
}

/// Warns of the fields of a queue's `spec` that have no effect in its `mode`.
fn warn_of_unused(mode: Mode, spec: &Value, path: &FieldPath, problems: &mut Problems) {
    let (unused, why): (&[&str], _) = match mode {
        Mode::Pool => return,
        Mode::Pod => (
            &["slots", "scaling"],
            "with `mode: Pod`; `limits.concurrency` bounds the pods",
        ),
        Mode::External => (
            &["slots", "scaling", "env", "resources", "podTemplate"],
            "with `mode: External`",
        ),
    };
    for field in unused.iter().filter(|field| !spec[field].is_null()) {
        problems
            .push(Problem::warning(&path.field(field), format!("has no effect {why}")).about_key());
    }
}

/// Reads a field that holds a duration and no expression.
pub(crate) fn duration(
    value: &Option<Value>,
    path: &FieldPath,
    problems: &mut Problems,
) -> Option<Duration> {
    problems.note(path, parse_literal(value.as_ref()?))
}
