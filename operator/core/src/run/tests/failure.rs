//! Retries, timeouts, handlers and compensation.

use super::*;

#[test]
fn retries_back_off_and_keep_their_key() {
    let mut world = start("steps: [{name: a, do: a, retry: {initial: 10s, except: [Fatal]}}]");
    assert!(world.fail("a", "X").wait(8).open().is_empty());
    assert!(
        world
            .wait(4)
            .lose("a")
            .fail("a", "X")
            .wait(17)
            .open()
            .is_empty()
    );
    assert_eq!(
        world.wait(6).fail("a", "Last").error(),
        (Phase::Failed, "Last".into())
    );
    assert_eq!(
        world
            .begun
            .iter()
            .map(|task| task.number)
            .collect::<Vec<_>>(),
        [1, 2, 3, 4]
    );
    assert!(
        world
            .begun
            .iter()
            .all(|task| task.idempotency_key == world.begun[0].idempotency_key)
    );

    let mut world = start("steps: [{name: a, do: a, retry: {except: [Fatal]}}]");
    assert_eq!(
        world.fail("a", "Fatal").error(),
        (Phase::Failed, "Fatal".into())
    );
}

#[test]
fn a_lost_attempt_runs_again_ten_times_unless_at_most_once() {
    let mut world = start("steps: [{name: a, do: a}]");
    (0..10).for_each(|_| _ = world.lose("a"));
    assert_eq!(world.lose("a").error(), (Phase::Failed, "Lost".into()));

    let mut world =
        start("steps: [{name: a, activity: {queue: q, type: a, atMostOnce: true}, undo: un}]");
    assert_eq!(
        world.lose("a").pass("un").error(),
        (Phase::Failed, "Lost".into())
    );
}

#[test]
fn a_failure_undoes_newest_first_and_then_runs_handlers() {
    let mut world = start(
        r#"
        steps:
        - {name: a, do: a, undo: un-a}
        - name: each
          forEach: {in: [1, 2]}
          do: b
          compensate: {activity: {queue: q, type: "un-b<% item %>",
              input: "<% steps.each.output %>"}}
        - {name: c, do: c, undo: un-c}
        catch: [{errors: [Other], output: wrong}, {output: "<% error.type + error.step %>",
            steps: [{name: tell, do: tell}]}]
        finally: [{name: last, activity: {queue: q, type: last, input: "<% error %>"}}]
        "#,
    );
    world.pass("a b").finish("b", json!(22)).fail("c", "X");
    assert_eq!(world.lease("un-b2").input.text(), "22");
    assert_eq!(
        world.pass("un-b2 un-b1 un-a tell last").output(),
        json!("Xc")
    );
    assert!(world.begun.last().unwrap().input.is_null());
}

#[test]
fn a_step_cut_short_is_undone_with_null_output_if_it_began() {
    let yaml = r#"
        steps:
        - name: a
          do: a
          timeout: 5s
          compensate: {activity: {queue: q, type: un, input: "<% [steps.a.output, steps.a.key] %>"}}
        "#;
    let mut world = start(yaml);
    let key = world.lease("a").idempotency_key;
    assert_eq!(
        world.wait(5).pass("a").lease("un").input,
        Payload::of(&json!([null, key]))
    );
    assert_eq!(world.pass("un").error(), (Phase::Failed, "Timeout".into()));

    assert_eq!(
        start(yaml).wait(5).error(),
        (Phase::Failed, "Timeout".into())
    );
}

#[test]
fn attempt_and_queue_timeouts_are_retried() {
    let mut world = start(
        "steps: [{name: a, activity: {queue: q, type: a, attemptTimeout: 5s, queueTimeout: 1m}, \
         retry: {}}]",
    );
    world.wait(60).wait(2).lease("a");
    world.wait(5).pass("a").wait(3);
    assert_eq!(world.finish("a", json!(3)).output(), json!(3));
}

#[test]
fn a_retried_group_is_undone_first_and_what_was_undone_gets_a_new_key() {
    let mut world = start(
        "steps: [{name: g, retry: {}, steps: [{name: a, do: a, undo: un}, {name: b, do: b}]}]",
    );
    world
        .pass("a")
        .fail("b", "X")
        .pass("un")
        .wait(2)
        .pass("a b");
    let keys: Vec<_> = world
        .begun
        .iter()
        .map(|task| task.idempotency_key)
        .collect();
    assert!(keys[0] != keys[3] && keys[1] == keys[4]);
}

#[test]
fn a_failing_undo_stalls_the_run_and_one_that_gives_up_is_reported() {
    let mut world = start(
        "
        steps:
        - {name: a, do: a, undo: un-a}
        - {name: b, do: b, compensate: {activity: {queue: q, type: un-b}, retry: {maxAttempts: 1}}}
        - {name: c, fail: {type: Boom}}
        ",
    );
    world.pass("a b").fail("un-b", "Stuck");
    (0..20).for_each(|_| _ = world.fail("un-a", "X").wait(100));
    assert!(world.view().stalled.unwrap().contains("undo of step a"));
    assert_eq!(world.pass("un-a").error(), (Phase::Failed, "Boom".into()));
    assert_eq!(world.view().failed_undos[0].kind, "Stuck");
}

#[test]
fn cancel_undoes_cannot_be_caught_and_does_not_interrupt_finally() {
    let mut world = start(
        "
        steps:
        - {name: a, do: a, undo: un}
        - {name: b, do: b, catch: [{}], finally: [{name: tidy, do: tidy}]}
        catch: [{}]
        ",
    );
    world.pass("a b").lease("tidy");
    assert!(!world.cancel().run.tasks().any(|task| task.is_interrupted()));
    assert_eq!(
        world.pass("tidy un").error(),
        (Phase::Cancelled, "Cancelled".into())
    );
}

#[test]
fn terminate_neither_undoes_nor_runs_finally() {
    let mut world =
        start("steps: [{name: a, do: a, undo: un}, {name: b, do: b}]\nfinally: [{name: f, do: f}]");
    assert_eq!(
        world
            .pass("a")
            .input(Input::Terminate("now".into()))
            .error()
            .0,
        Phase::Terminated
    );
    assert!(world.open().is_empty());
}

#[test]
fn finally_outlasts_the_runs_timeout_and_never_replaces_its_error() {
    let mut world = start(
        "timeout: 5s\nsteps: [{name: a, sleep: 1h}]\nfinally: [{name: nap, sleep: 1m}, {name: \
         f, do: f}]",
    );
    assert_eq!(
        world.wait(5).wait(60).fail("f", "Other").error(),
        (Phase::Failed, "Timeout".into())
    );
}

#[test]
fn a_failing_finally_fails_a_successful_step_which_is_then_undone() {
    let mut world = start("steps: [{name: a, do: a, undo: un, finally: [{name: f, do: f}]}]");
    assert_eq!(
        world.pass("a").fail("f", "X").pass("un").error(),
        (Phase::Failed, "X".into())
    );
}

#[test]
fn catch_on_a_loop_applies_per_item_and_a_failure_cancels_the_rest() {
    let mut world = start(
        r#"steps: [{name: e, forEach: {in: [a, b, c], concurrency: 3}, activity: {queue: q,
            type: "<% item %>"}, catch: [{errors: [Soft], output: skipped}]}]"#,
    );
    assert_eq!(world.fail("a", "Soft").open(), ["b", "c"]);
    assert_eq!(
        world.fail("c", "Hard").error(),
        (Phase::Failed, "Hard".into())
    );
}

#[test]
fn a_caught_error_stays_readable_and_a_failing_expression_is_not_retried() {
    let mut world = start(
        r#"
        steps: [{name: a, set: {x: "<% input.nope %>"}, retry: {}, catch: [{}]}]
        output: "<% [steps.a.phase, steps.a.error.type] %>"
        "#,
    );
    assert_eq!(world.wait(0).output(), json!(["Succeeded", "Expression"]));
}

#[test]
fn a_run_that_is_cancelled_while_paused_undoes_before_finally_and_tells_it_why() {
    let mut world = start(
        r#"{steps: [{name: a, do: a, undo: un}], finally: [{name: f, activity: {queue: q,
            type: f, input: "<% error.type %>"}}]}"#,
    );
    world.lease("a");
    assert_eq!(world.input(Input::Pause).pass("a").cancel().open(), ["un"]);
    assert_eq!(world.pass("un").lease("f").input, Payload::of(&"Cancelled"));
}
