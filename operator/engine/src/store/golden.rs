//! Pins the names in stored bodies. Rust's variant and field names are the stored format, and a
//! renamed field that has a default would read back as empty with no error. So each body that a
//! release stored must keep all its values when it is decoded and encoded again.

use std::collections::BTreeSet;
use std::path::Path;

use pawl_core::plan::Plan;
use pawl_core::run::{Entry, Message, State};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::types::batch::Claim;
use crate::types::catalog::{QueueSettings, StoredSchedule};
use crate::types::codec::{decode, encode};
use crate::types::schedule::ScheduleState;

/// The variants and the optional fields of format version 1, by the table that has them.
const NAMES: [(&str, &str); 4] = [
    (
        "history",
        "Started Signalled By Joined Adopted CancelRequested Paused Resumed Rewinding Rewound Ended At Entered Ending \
         Left TimerSet TimerFired Listed Satisfied Owed Scheduled Leased Checkpointed Filed Superseded Reported \
         Abandoned Lost Requeued Awaiting Took Assigned Called Answered Requested Granted Recalled Succeeded Failed \
         Cancelled Terminated Skipped Request Resource List Range delivered template labels time resource lineage \
         trace priority attempt_timeout queue_timeout heartbeat_timeout files pod",
    ),
    (
        "checkpoints",
        "ForEach Parallel Round Satisfied Compensate Retry Attempt Awaiting Child Lock None InDoubt Known Owed Queued \
         Leased Set Fired weight entered children last prior ending cancelled caught checkpoint timer undos locals detail \
         rewind memo clocks spent_keys failed_undos",
    ),
    (
        "plans",
        "If ForEach Repeat Round Finally Catch Timeout Lock Compensate Undo Retry Output Sequence Parallel Race Switch \
         Task Sleep Signal Child Set Fail Step Instance Layer",
    ),
    ("inbox", "Start Stop Answer Acquire Release Grant Forfeit"),
];

/// Each body of format version 1, with its table, or in the catalog its kind.
fn bodies() -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../e2e/formats/1");
    let read = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let mut bodies = Vec::new();
    for line in read("export.ndjson").lines() {
        let line: Value = serde_json::from_str(line).unwrap();
        let (table, row) = (&line["row"][0], &line["row"][1]);
        if let Some(hex) = row["body"]
            .as_str()
            .and_then(|body| body.strip_prefix("\\x"))
        {
            let bytes = (0..hex.len())
                .step_by(2)
                .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
            bodies.push((
                row["kind"].as_str().or(table.as_str()).unwrap().to_owned(),
                bytes.collect(),
            ));
        }
    }
    for line in read("messages.ndjson").lines() {
        bodies.push((
            "inbox".to_owned(),
            encode(&serde_json::from_str::<Value>(line).unwrap()),
        ));
    }
    bodies
}

fn rewritten<T: Serialize + DeserializeOwned>(body: &[u8]) -> Value {
    decode(&encode(&decode::<T>(body).unwrap())).unwrap()
}

/// Returns true if `new` has every value that `old` has. A later version may add fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old
            .iter()
            .all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old))),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// Adds the strings in `value`, and the keys whose values are not null or empty.
fn collect_names(value: &Value, names: &mut BTreeSet<String>) {
    match value {
        Value::String(text) => drop(names.insert(text.clone())),
        Value::Array(list) => list.iter().for_each(|item| collect_names(item, names)),
        Value::Object(map) => {
            for (key, value) in map {
                if !["null", "[]", "{}"].contains(&value.to_string().as_str()) {
                    names.insert(key.clone());
                }
                collect_names(value, names);
            }
        }
        _ => {}
    }
}

#[test]
fn no_stored_value_is_lost_when_a_body_is_read_and_written_again() {
    for (table, body) in bodies() {
        let new = match table.as_str() {
            "history" => rewritten::<Vec<Entry>>(&body),
            "checkpoints" => rewritten::<State>(&body),
            "plans" => rewritten::<Plan>(&body),
            "inbox" => rewritten::<Message>(&body),
            "claims" => rewritten::<Claim>(&body),
            "queue" => rewritten::<QueueSettings>(&body),
            "schedule" => rewritten::<StoredSchedule>(&body),
            "schedules" => rewritten::<ScheduleState>(&body),
            other => panic!("nothing is known to read the bodies in {other}"),
        };
        let old: Value = decode(&body).unwrap();
        assert!(
            keeps(&new, &old),
            "a body in {table} was {old}\nand is now {new}"
        );
    }
}

#[test]
fn the_golden_data_has_every_kind_of_event_frame_node_and_message() {
    let bodies = bodies();
    for (table, expected) in NAMES {
        let mut found = BTreeSet::new();
        for (_, body) in bodies.iter().filter(|(within, _)| within == table) {
            collect_names(&decode(body).unwrap(), &mut found);
        }
        let missing: Vec<_> = expected
            .split_whitespace()
            .filter(|name| !found.contains(*name))
            .collect();
        assert!(missing.is_empty(), "{table} lacks {missing:?}");
    }
}
