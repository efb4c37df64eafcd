//! Children, locks and schedules.

use std::collections::BTreeSet;

use pawl_e2e::Dev;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn children_recurse_across_shards_up_to_the_limit_and_keep_their_errors_type() {
    let sum = r#"
        inputSchema: {type: integer}
        steps:
        - {name: bad, if: "<% input < 0 %>", fail: {type: Negative}}
        - {name: rest, if: "<% input > 0 %>", workflow: {template: sum, input: "<% input - 1 %>"}}
        output: "<% input > 0 ? input + steps.rest.output : 0 %>""#;
    let call = r#"steps: [{name: c, workflow: {template: sum, input: "<% input %>"}}]"#;
    let folder = Folder::new();
    let dev = folder.dev(&(template("sum", sum) + &template("call", call)));
    let run = async |template, input: Value| {
        dev.call(
            "runs",
            json!({"template": template, "input": input, "wait": true}),
        )
        .await
    };
    assert_eq!(run("sum", json!(32)).await["output"], 528);
    assert_eq!(
        run("sum", json!(33)).await["error"]["message"],
        "over the limit of 32 levels of child runs"
    );
    assert_eq!(run("call", json!(-1)).await["error"]["type"], "Negative");
    assert_eq!(
        run("call", json!("x")).await["error"]["type"],
        "InvalidInput"
    );
}

#[tokio::test]
async fn a_child_is_cancelled_with_its_parent_unless_it_is_detached() {
    let child = r#"steps: [{name: a, activity: {queue: q, type: note, input: "<% run.name %>"}, compensate: {activity: {queue: q, type: note, input: undone}}}, {name: s, signal: {name: go}}]"#;
    let parent = "
        steps:
        - {name: free, workflow: {template: child, name: free, detach: true}}
        - name: all
          mode: Parallel
          steps: [{name: bound, workflow: {template: child, name: bound}}, {name: missing, workflow: {template: nowhere}}]";
    let folder = Folder::new();
    let manifests = ledger_queue() + &template("child", child) + &workflow("parent", parent);
    let dev = folder.dev(&manifests);
    dev.until_waiting("bound", "signal go").await;
    dev.until_waiting("free", "signal go").await;
    drop(dev);

    let dev = folder.dev(&manifests);
    dev.until_waiting("parent", "template nowhere, which does not exist")
        .await;
    let view = dev.view("parent").await;
    let waits = view["waiting"].as_array().unwrap().iter();
    let reasons: Vec<_> = waits.map(|wait| [&wait["reason"], &wait["name"]]).collect();
    assert_eq!(
        reasons,
        [["ChildRun", "bound"], ["TemplateNotFound", "nowhere"]]
    );
    dev.call("runs/parent/cancel", json!(null)).await;
    assert_eq!(dev.ended("parent").await["phase"], "Cancelled");
    assert_eq!(
        [
            &dev.view("bound").await["phase"],
            &dev.view("free").await["phase"]
        ],
        ["Cancelled", "Running"]
    );
    assert_eq!(folder.ledger()[2..], ["undone"]);
}

#[tokio::test]
async fn steps_that_name_one_child_share_it() {
    let parent =
        r#"steps: [{name: c, workflow: {template: child, name: shared, input: "<% input %>"}}]"#;
    let folder = Folder::new();
    let dev = folder.dev(&(template("child", WAITING) + &template("parent", parent)));
    dev.begin("parent", "first", json!(1)).await;
    dev.until_waiting("shared", "signal go").await;
    dev.begin("parent", "second", json!(1)).await;
    dev.begin("parent", "other", json!(2)).await;
    assert_eq!(dev.ended("other").await["error"]["type"], "Conflict");
    dev.call("runs/shared/signals/go", json!("done")).await;
    assert_eq!(
        [
            &dev.ended("first").await["output"],
            &dev.ended("second").await["output"]
        ],
        ["done", "done"]
    );
}

async fn holders(dev: &Dev, runs: &[&str]) -> Vec<String> {
    let mut holding = Vec::new();
    for run in runs {
        holding.extend(
            dev.view(run).await["waiting"]
                .to_string()
                .contains("signal go")
                .then(|| (*run).to_owned()),
        );
    }
    holding
}

#[tokio::test]
async fn a_lock_passes_in_order_however_its_holder_ends_and_through_crashes() {
    let folder = Folder::new();
    let manifests = template(
        "hold",
        "steps: [{name: s, lock: {key: k}, signal: {name: go}}]",
    );
    let mut dev = folder.dev(&manifests);
    let runs = ["a", "b", "gives-up", "c", "d"];
    for run in runs {
        dev.begin("hold", run, json!(null)).await;
    }
    dev.call("runs/gives-up/cancel", json!(null)).await;
    for (holder, ending) in [
        ("a", "cancel"),
        ("b", "terminate"),
        ("c", "signals/go"),
        ("d", "signals/go"),
    ] {
        dev.until_waiting(holder, "signal go").await;
        assert_eq!(holders(&dev, &runs).await, [holder]);
        dev.call(&format!("runs/{holder}/{ending}"), json!(null))
            .await;
        drop(dev);
        dev = folder.dev(&manifests);
    }
    assert_eq!(dev.ended("d").await["phase"], "Succeeded");
}

#[tokio::test]
async fn a_semaphore_never_has_more_holders_than_its_limit() {
    let work = r#"
        lock: {key: pool, limit: 3}
        steps: [{name: in, activity: {queue: q, type: note, input: in}}, {name: nap, sleep: 20ms}, {name: out, activity: {queue: q, type: note, input: out}}]"#;
    let all = r#"steps: [{name: each, forEach: {in: "<% range(30) %>", concurrency: 30}, workflow: {template: work}}]"#;
    let folder = Folder::new();
    output_of(&mut folder.run(&(ledger_queue() + &template("work", work) + &workflow("all", all))))
        .text();
    let inside = folder.ledger().into_iter().scan(0, |inside, entry| {
        *inside += if entry == "in" { 1 } else { -1 };
        Some(*inside)
    });
    assert_eq!((inside.max(), folder.ledger().len()), (Some(3), 60));
}

#[test]
fn a_child_that_wants_its_ancestors_lock_is_a_deadlock() {
    let manifests = template("inner", "steps: [{name: a, lock: {key: k}, sleep: 0s}]")
        + &workflow(
            "outer",
            "steps: [{name: c, lock: {key: k}, workflow: {template: inner}}]",
        );
    output_of(&mut Folder::new().run(&manifests)).failed(1, &["Deadlock"]);
}

#[test]
fn a_child_that_would_join_its_ancestor_is_a_deadlock() {
    let calling = |name, child, template_name| {
        template(
            name,
            &format!(
                "steps: [{{name: c, workflow: {{name: {child}, template: {template_name}}}}}]"
            ),
        )
    };
    let outer = workflow(
        "outer",
        "steps: [{name: c, workflow: {name: top, template: a}}]",
    );
    let manifests = calling("a", "middle", "b") + &calling("b", "top", "a") + &outer;
    output_of(&mut Folder::new().run(&manifests)).failed(1, &["Deadlock"]);
}

fn each_second(name: &str, fields: &str) -> String {
    resource(
        "WorkflowSchedule",
        name,
        &format!("{{cron: \"* * * * * *\", {fields}}}"),
    )
}

/// The nominal times and the phases of a schedule's runs, oldest first.
async fn runs_of(dev: &Dev, schedule: &str) -> Vec<(i64, String)> {
    let (_, page) = dev.get("runs?limit=1000").await.unwrap();
    let runs = page["runs"].as_array().unwrap().iter().rev();
    runs.filter_map(|run| {
        Some((
            run["name"].as_str()?.strip_prefix(schedule)?[1..]
                .parse()
                .ok()?,
            run["phase"].as_str()?.to_owned(),
        ))
    })
    .collect()
}

#[tokio::test]
async fn a_schedule_starts_one_run_for_each_time_through_restarts_on_the_tick() {
    let time = r#"{steps: [{name: a, sleep: 0s}], output: "<% int(run.time) %>"}"#;
    let folder = Folder::new();
    let manifests = template("time", time)
        + &each_second("tick", "template: time, overlap: Allow, catchUp: 1h");
    for _ in 0..4 {
        let _dev = folder.dev(&manifests);
        let second = jiff::Timestamp::now().as_second();
        eventually("the tick", async || {
            (jiff::Timestamp::now().as_second() > second).then_some(())
        })
        .await;
    }
    let dev = folder.dev(&manifests);
    let now = jiff::Timestamp::now().as_second();
    let runs = eventually("catching up", async || {
        Some(runs_of(&dev, "tick").await)
            .filter(|runs| runs.last().is_some_and(|(time, _)| *time >= now))
    })
    .await;
    assert!(
        runs.len() >= 4 && runs.windows(2).all(|pair| pair[1].0 == pair[0].0 + 1),
        "{runs:?}"
    );
    assert_eq!(
        dev.ended(&format!("tick-{}", runs[0].0)).await["output"],
        runs[0].0
    );
}

#[tokio::test]
async fn overlap_skips_allows_queues_or_replaces() {
    // Without `catchUp`, a stall would cost the queue the time that is next in line.
    let schedules = [
        ("skip", "Skip"),
        ("allow", "Allow"),
        ("queue", "Queue, catchUp: 1h"),
        ("replace", "Replace"),
    ]
    .map(|(name, overlap)| each_second(name, &format!("template: wait, overlap: {overlap}")));
    let folder = Folder::new();
    let dev = folder.dev(
        &(template("wait", WAITING)
            + &schedules.concat()
            + &each_second("idle", "template: wait, suspend: true")),
    );
    let at_least = async |schedule, count| {
        eventually(schedule, async || {
            Some(runs_of(&dev, schedule).await).filter(|runs| runs.len() >= count)
        })
        .await
    };
    assert_eq!(
        at_least("allow", 4)
            .await
            .into_iter()
            .map(|(_, phase)| phase)
            .collect::<BTreeSet<_>>(),
        ["Running".to_owned()].into()
    );
    assert_eq!(at_least("replace", 2).await[0].1, "Cancelled");
    assert!(runs_of(&dev, "idle").await.is_empty());

    for (schedule, is_next_in_line) in [("skip", false), ("queue", true)] {
        let [(first, _)] = runs_of(&dev, schedule).await[..] else {
            panic!("{schedule} has started several")
        };
        dev.call(&format!("runs/{schedule}-{first}/signals/go"), json!(null))
            .await;
        assert_eq!(
            at_least(schedule, 2).await[1].0 == first + 1,
            is_next_in_line,
            "{schedule}"
        );
    }
}
