//! Checkpoints, heartbeats, the config barrier and files.

use super::*;

impl World {
    fn at(&mut self, activity: &str, input: impl FnOnce(FrameId) -> Input) -> &mut Self {
        self.lease(activity);
        self.input(input(self.frame_of(activity)))
    }

    fn leave_files(&mut self, activity: &str, names: &[&str]) -> String {
        let attempt = self.lease(activity).attempt;
        let files = names.iter().map(ToString::to_string).collect();
        self.at(activity, |frame| {
            Input::Report(
                frame,
                Report {
                    files,
                    ..Report::new(attempt, Ok(Payload::null()))
                },
            )
        });
        format!("pawl://{attempt}")
    }
}

#[test]
fn a_checkpoint_reaches_the_next_attempt_whether_this_one_is_lost_fails_or_goes_silent() {
    let mut world =
        start("steps: [{name: a, activity: {queue: q, type: a, heartbeatTimeout: 5s}, retry: {}}]");
    world
        .at("a", |frame| Input::Checkpoint(frame, Payload::of(&1)))
        .lose("a")
        .fail("a", "X")
        .wait(2);
    world
        .at("a", |frame| Input::Checkpoint(frame, Payload::of(&2)))
        .at("a", Input::Expire)
        .wait(3)
        .at("a", Input::Expire);
    assert_eq!(
        world
            .begun
            .iter()
            .map(|task| task.checkpoint.text())
            .collect::<Vec<_>>(),
        ["null", "1", "1", "2"]
    );
    assert_eq!(
        world
            .begun
            .iter()
            .map(|task| task.number)
            .collect::<Vec<_>>(),
        [1, 2, 3, 4]
    );
    assert_eq!(
        world.view().error.unwrap().to_string(),
        "Timeout in step a: no heartbeat came within 5s"
    );
}

#[test]
fn a_superseded_attempt_costs_nothing() {
    let mut world = start("steps: [{name: a, do: a}]");
    (0..20).for_each(|_| _ = world.at("a", Input::Supersede));
    let last = world.lease("a");
    assert!(last.number == 1 && last.attempt != world.begun[0].attempt);
}

#[test]
fn no_checkpoint_crosses_a_change_of_config() {
    let endings: [fn(&mut World) -> &mut World; 3] = [
        |world| world.at("a", Input::Supersede),
        |world| world.lose("a"),
        |world| world.fail("a", "X").wait(2),
    ];
    for end in endings {
        let mut world = start("steps: [{name: a, do: a, retry: {}}]");
        end(world.at("a", |frame| Input::Checkpoint(frame, Payload::of(&1))));
        world.input(Input::Lease(
            world.frame_of("a"),
            WorkerId("host/2".into()),
            Some(uuid::Uuid::max()),
        ));
        assert!(world.lease("a").checkpoint.is_null());
    }
}

#[test]
fn files_pass_by_pointer_and_lists_and_maps_become_directories() {
    let mut world = start(
        r#"
        steps:
        - {name: split, do: split, retry: {}, timeout: 1h, finally: [{name: f, sleep: 0s}]}
        - {name: each, forEach: {in: [1, 2]}, do: each, catch: [{}]}
        - name: merge
          activity: {queue: q, type: merge, files: {first: "<% steps.split.files['0.ts'] %>",
              parts: "<% steps.each.files %>"}}
        - {name: bad, activity: {queue: q, type: bad,
            files: {"../up": "<% steps.split.files['0.ts'] %>"}}}
        "#,
    );
    let split = world.leave_files("split", &["0.ts"]);
    let second = world.fail("each", "X").leave_files("each", &["sub/out"]);
    let given = |world: &World| json!(world.run.task(world.frame_of("merge")).unwrap().job().files);
    let expected = json!({
        "first": format!("{split}/0.ts"),
        "parts/0001/sub/out": format!("{second}/sub/out"),
    });
    assert_eq!(given(&world), expected);
    assert_eq!(given(world.fail("merge", "X").retry()), expected);
    assert!(
        world
            .pass("merge")
            .view()
            .error
            .unwrap()
            .message
            .contains("is not a file's name")
    );
}

#[test]
fn the_default_longest_wait_cuts_nothing_that_was_written() {
    for (retry, waits) in [
        ("initial: 5m", [300, 600, 1200]),
        ("initial: \"<% '5m' %>\"", [300, 600, 1200]),
        ("initial: 1m, factor: 3", [60, 180, 540]),
        ("initial: 1m", [60, 100, 100]),
        ("initial: 5m, max: 6m", [300, 360, 360]),
    ] {
        let mut world = start(&format!(
            "steps: [{{name: a, do: a, retry: {{maxAttempts: 0, {retry}}}}}]"
        ));
        for seconds in waits {
            assert!(
                world
                    .fail("a", "X")
                    .wait(seconds * 9 / 10 - 1)
                    .open()
                    .is_empty(),
                "{retry}: {seconds}"
            );
            assert_eq!(
                world.wait(seconds / 5 + 1).open(),
                ["a"],
                "{retry}: {seconds}"
            );
        }
    }
}

#[test]
fn a_computed_heartbeat_timeout_that_is_too_short_is_refused_like_a_written_one() {
    let world = start(
        r#"steps: [{name: a, activity: {queue: q, type: a, heartbeatTimeout: "<% '200ms' %>"}}]"#,
    );
    assert_eq!(
        world.view().error.unwrap().to_string(),
        "Expression in step a: `heartbeatTimeout` must be at least 1s"
    );
}

#[test]
fn a_new_owner_waits_a_little_for_results_before_it_times_attempts_out() {
    let mut world = start(
        r#"steps: [{name: e, forEach: {in: [a, b, c], concurrency: 3}, retry: {},
            activity: {queue: q, type: "<% item %>", attemptTimeout: 10s}}]"#,
    );
    ["a", "b", "c"]
        .into_iter()
        .for_each(|activity| drop(world.lease(activity)));
    world.now += Duration::from_secs(60);
    world
        .input(Input::Recover)
        .pass("a b")
        .wait(5)
        .pass("c")
        .wait(2);
    assert_eq!(
        world.open(),
        ["c"],
        "only the attempt that was late is tried again"
    );
}

#[test]
fn a_task_whose_result_is_refused_is_undone() {
    let definition = "steps: [{name: a, do: a, undo: un-a}]";
    assert_eq!(
        start(definition).fail("a", "InvalidOutput").open(),
        ["un-a"]
    );
    assert_eq!(
        start(definition)
            .finish("a", json!("x".repeat(3 << 20)))
            .open(),
        ["un-a"]
    );
    let group = "steps: [{name: g, steps: [{name: a, do: a}], undo: un-g}]";
    assert_eq!(
        start(group).fail("a", "InvalidOutput").error().0,
        Phase::Failed
    );
}
