//! Valid input that makes far more data than one statement can carry.

use pawl_e2e::Database;
use serde_json::json;

use crate::support::*;

/// The most bytes of history that one transaction has written.
fn largest_commit(database: &Database) -> usize {
    let sums = "SELECT sum(coalesce(plain_bytes, length(body))) AS bytes FROM pawl.history GROUP BY xmin::text";
    database
        .query(&format!("SELECT max(bytes) FROM ({sums}) s"))
        .unwrap()
        .parse()
        .unwrap()
}

#[tokio::test]
async fn a_large_result_reaches_many_steps_over_several_commits() {
    let parent = r#"
        steps:
        - name: each
          forEach: {in: "<% range(40) %>", concurrency: 40}
          workflow: {template: child, name: shared}
        output: done"#;
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let dev = folder.dev_on(
        &database,
        &(template("child", WAITING) + &template("parent", parent)),
        "",
    );
    dev.begin("parent", "joins-before-the-end", json!(null))
        .await;
    dev.until_waiting("shared", "signal go").await;
    dev.call("runs/shared/signals/go", json!("x".repeat(2_000_000)))
        .await;
    dev.begin("parent", "asks-after-the-end", json!(null)).await;
    for run in ["joins-before-the-end", "asks-after-the-end"] {
        assert_eq!(dev.ended(run).await["output"], "done");
    }
    assert!(
        largest_commit(&database) < 40 << 20,
        "each parent is given 80 MB"
    );
}

#[tokio::test]
async fn a_commit_that_takes_several_statements_is_read_back_whole() {
    let values: Vec<_> = (0..20)
        .map(|number| format!(r#"v{number}: "<% input %>""#))
        .collect();
    let spec = format!(
        r#"{{steps: [{{name: a, set: {{{}}}}}, {{name: s, signal: {{name: go}}}}], output: "<% size(vars.v19) %>"}}"#,
        values.join(", ")
    );
    let folder = Folder::new();
    let database = Database::start().unwrap();
    let manifests = template("t", &spec);
    let dev = folder.dev_on(&database, &manifests, "");
    dev.begin("t", "large", json!("x".repeat(2_000_000))).await;
    dev.begin("t", "later", json!("")).await;
    assert!(largest_commit(&database) > 40_000_000);
    drop(dev);

    let dev = folder.dev_on(&database, &manifests, "");
    dev.call("runs/large/signals/go", json!(null)).await;
    assert_eq!(dev.pawl(&["wait", "large"]).json(), 2_000_000);
    dev.pawl(&["admin", "verify"]).text();
}
