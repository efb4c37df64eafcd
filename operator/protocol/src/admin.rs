//! The bodies of the calls that administer an installation or one of its namespaces.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::RunId;

/// The state of an installation.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Installation {
    /// The reason for the halt, if the whole installation is halted.
    pub halted: Option<String>,
    /// The reason for the halt of each namespace that is halted separately.
    pub halted_namespaces: BTreeMap<String, String>,
    /// The sites that have joined.
    pub sites: Vec<Site>,
}

/// One cluster that has joined the database.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    /// The site's id.
    pub id: String,
    /// The site's name.
    pub name: String,
    /// True if the site holds the shards.
    pub active: bool,
    /// The seconds since one of the site's replicas last reported that it could hold shards.
    pub silent_seconds: u64,
    /// The site's replicas.
    pub replicas: Vec<Replica>,
}

/// One process of the operator.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Replica {
    /// The name of the replica's pod or machine.
    pub name: String,
    /// The replica's major and minor version and its number of migrations, such as `0.1+7`. Only
    /// one version holds shards.
    #[serde(default)]
    pub version: String,
    /// The number of shards that the replica holds.
    pub shards: u16,
    /// True if the replica runs the reconcilers, the schedules and retention.
    pub leads: bool,
}

/// The body of a call to halt.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HaltRequest {
    /// The reason to show to callers that the halt holds up.
    pub reason: Option<String>,
}

/// The body of a call to promote.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PromoteRequest {
    /// The name or the id of the site. Defaults to the site that receives the call.
    pub site: Option<String>,
}

/// The body of a call to verify.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VerifyRequest {
    /// An earlier page's `next`.
    pub after: Option<(i32, RunId)>,
}

/// The result of replaying a page of histories.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Verified {
    /// The number of runs that were replayed.
    pub runs: u64,
    /// The number of snapshots that were compared.
    #[serde(rename = "checkpoints")]
    pub snapshots: u64,
    /// The runs that failed verification.
    pub faults: Vec<Fault>,
    /// The cursor to pass as `after` for the next page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<(i32, RunId)>,
}

/// A run whose stored state does not match its history.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Fault {
    /// The run's namespace.
    pub namespace: String,
    /// The run's name.
    pub name: String,
    /// The run's id.
    pub id: RunId,
    /// A description of the fault.
    pub problem: String,
}

/// The result of an import.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Imported {
    /// The namespaces, which are halted until they are resumed.
    pub namespaces: Vec<String>,
    /// The number of runs in the imported namespaces.
    pub runs: u64,
}
