//! The rule that a view holds replicas of one version only. Other versions are played by their
//! heartbeats' SQL.

use pawl_e2e::{Database, command};
use serde_json::{Value, json};
use uuid::Uuid;

use crate::support::*;

const NEWER: &str = "{99,0,7}";

/// A replica that exists only as its heartbeats. Its lease outlasts the test.
struct FakeReplica<'a> {
    database: &'a Database,
    id: Uuid,
    site: &'a str,
    /// `None` stands for the first release, which reports no version.
    version: Option<&'a str>,
    is_api_only: bool,
}

impl<'a> FakeReplica<'a> {
    fn new(database: &'a Database, version: Option<&'a str>) -> Self {
        Self {
            database,
            id: Uuid::new_v4(),
            site: "local",
            version,
            is_api_only: false,
        }
    }

    fn try_heartbeat(&self, serves: bool) -> anyhow::Result<Value> {
        let Self { id, site, .. } = self;
        // With no wait before a takeover, a standby site takes the shards whenever it is allowed
        // to.
        let arguments = format!(
            "'{id}', '{id}', NULL, (SELECT secret FROM pawl.installation), '{site}', '{site}', true, false, {serves}, \
             0, '1h', true, '0s', 0, 0::smallint, 0, false"
        );
        let call = match self.version {
            None => format!("pawl.beat({arguments})"),
            Some(version) => format!(
                "pawl.heartbeat({arguments}, '{version}', {})",
                self.is_api_only
            ),
        };
        let members = self.database.query(&format!("SELECT {call}"))?;
        Ok(serde_json::from_str(&members)?)
    }

    #[track_caller]
    fn heartbeat(&self, serves: bool) -> Value {
        self.try_heartbeat(serves).unwrap()
    }

    #[track_caller]
    fn assert_must_exit(&self) {
        let error = self.try_heartbeat(true).unwrap_err().to_string();
        assert!(error.contains("has taken over the database"), "{error}");
    }
}

fn admin(database: &Database, control: &str) -> String {
    output_of(command("pawl").args(["admin", control, "--database-url", &database.url()])).text()
}

fn migrated_database() -> Database {
    let database = Database::start().unwrap();
    admin(&database, "status");
    database
}

fn owners(database: &Database) -> Vec<Uuid> {
    let query = "SELECT replica FROM pawl.owners JOIN pawl.installation USING (view) ORDER BY slot";
    let ids = database.query(query).unwrap();
    ids.lines().map(|id| id.parse().unwrap()).collect()
}

#[test]
fn the_shards_pass_to_the_newest_ready_version_and_never_come_back() {
    let database = migrated_database();
    let leader = FakeReplica::new(&database, None);
    let follower = FakeReplica::new(&database, None);
    leader.heartbeat(true);
    follower.heartbeat(true);

    // A newer replica has no old peer to wait for, and takes nothing until it is ready.
    let newer = FakeReplica::new(&database, Some(NEWER));
    let members = newer.heartbeat(false);
    assert_eq!(members["owners"], json!([]));
    assert_eq!(members["replicas"].as_array().unwrap().len(), 1);
    let members = leader.heartbeat(true);
    assert_eq!(members["owners"], json!([leader.id, follower.id]));
    assert_eq!(members["replicas"].as_array().unwrap().len(), 2);
    let status = admin(&database, "status");
    assert!(
        status.contains("0.1+5") && status.contains("99.0+7"),
        "{status}"
    );

    // Only the old leader's heartbeat moves the shards, so that two leaders never overlap.
    newer.heartbeat(true);
    follower.heartbeat(true);
    assert_eq!(owners(&database), [leader.id, follower.id]);
    assert_eq!(leader.heartbeat(true)["owners"], json!([]));
    assert_eq!(owners(&database), [newer.id]);
    leader.assert_must_exit();
    follower.assert_must_exit();

    // Neither an old replica nor an old standby site gets the shards once the newer version is
    // gone.
    newer.heartbeat(false);
    let standby = FakeReplica {
        site: "west",
        ..FakeReplica::new(&database, None)
    };
    standby.assert_must_exit();
    leader.assert_must_exit();
    admin(&database, "resume");
    assert!(owners(&database).is_empty());
}

#[test]
fn a_newer_version_takes_the_shards_of_an_old_leader_that_has_died() {
    let database = migrated_database();
    FakeReplica::new(&database, None).heartbeat(true);
    database
        .query("UPDATE pawl.replicas SET expires_at = now()")
        .unwrap();
    let newer = FakeReplica::new(&database, Some(NEWER));
    assert_eq!(newer.heartbeat(true)["owners"], json!([newer.id]));
}

#[test]
fn a_newer_standby_site_changes_nothing_until_it_takes_over() {
    let database = migrated_database();
    let old = FakeReplica::new(&database, None);
    old.heartbeat(true);
    let standby = FakeReplica {
        site: "west",
        ..FakeReplica::new(&database, Some(NEWER))
    };
    let set_last_seen = |time: &str| {
        let update = format!("UPDATE pawl.sites SET seen_at = {time}");
        database.query(&update).unwrap();
    };
    set_last_seen("now() + '1h'");
    assert_eq!(standby.heartbeat(true)["role"], "Standby");
    assert_eq!(old.heartbeat(true)["owners"], json!([old.id]));

    set_last_seen("now() - interval '1h'");
    assert_eq!(standby.heartbeat(true)["owners"], json!([standby.id]));
    old.assert_must_exit();
}

#[test]
fn an_upgrade_waits_for_a_new_api_only_replica_if_old_ones_take_the_calls() {
    let database = migrated_database();
    let old = FakeReplica::new(&database, None);
    old.heartbeat(true);
    FakeReplica::new(&database, None).heartbeat(false);
    let newer = FakeReplica::new(&database, Some(NEWER));
    newer.heartbeat(true);
    assert_eq!(old.heartbeat(true)["owners"], json!([old.id]));

    let api = FakeReplica {
        is_api_only: true,
        ..FakeReplica::new(&database, Some(NEWER))
    };
    // An owner that the replica cannot reach keeps it unready.
    assert_eq!(api.heartbeat(false)["owners"], json!([old.id]));
    old.heartbeat(true);
    assert_eq!(api.heartbeat(false)["owners"], json!([newer.id]));
}

#[tokio::test]
async fn a_replica_exits_when_a_newer_version_takes_over() {
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let mut dev = folder.dev_on(&database, &template("t", WAITING), "");
    let newer = FakeReplica::new(&database, Some(NEWER));
    newer.heartbeat(true);
    let status = eventually("the replica to exit", async || {
        dev.process.0.try_wait().unwrap()
    })
    .await;
    assert_eq!(status.code(), Some(1));
    assert_eq!(owners(&database), [newer.id]);
}
