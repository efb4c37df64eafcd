//! The controls over a whole installation, or one namespace of it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::RunId;

/// How an installation stands.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Installation {
    /// Why all of it is halted, if it is.
    pub halted: Option<String>,
    /// Why each namespace is that is halted on its own.
    pub halted_namespaces: BTreeMap<String, String>,
    /// The sites that have joined.
    pub sites: Vec<Site>,
}

/// One cluster that has joined the database.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    /// What identifies it.
    pub id: String,
    /// What people call it.
    pub name: String,
    /// Whether it holds the shards.
    pub active: bool,
    /// How long ago one of its replicas last said that it could hold them.
    pub silent_seconds: u64,
    /// Its replicas.
    pub replicas: Vec<Replica>,
}

/// One process.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Replica {
    /// Its pod or machine.
    pub name: String,
    /// The replica's major and minor version and its number of migrations, such as `0.1+7`. Only one version holds shards.
    #[serde(default)]
    pub version: String,
    /// How many shards it holds.
    pub shards: u16,
    /// Whether it runs the reconcilers, the schedules and retention.
    pub leads: bool,
}

/// The body of a call to halt.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HaltRequest {
    /// What those who are held up by it are told.
    pub reason: Option<String>,
}

/// The body of a call to promote.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PromoteRequest {
    /// The name or the id of the site. It defaults to the one that is called.
    pub site: Option<String>,
}

/// The body of a call to verify.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct VerifyRequest {
    /// An earlier page's `next`.
    pub after: Option<(i32, RunId)>,
}

/// What replaying some histories has shown.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Verified {
    /// How many runs were replayed.
    pub runs: u64,
    /// How many checkpoints were compared.
    #[serde(rename = "checkpoints")]
    pub snapshots: u64,
    /// The runs that are not sound.
    pub faults: Vec<Fault>,
    /// Pass it as `after` to go on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<(i32, RunId)>,
}

/// A run that is not as its history says.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Fault {
    /// Its namespace.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// Its id.
    pub id: RunId,
    /// What is wrong.
    pub problem: String,
}

/// What an import has brought in.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Imported {
    /// The namespaces, which are halted until they are resumed.
    pub namespaces: Vec<String>,
    /// How many runs they have.
    pub runs: u64,
}
