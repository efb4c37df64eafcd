//! The order in which steps run when nothing goes wrong.

use super::*;

#[test]
fn steps_run_in_order_and_pass_values_on() {
    let mut world = start(
        r#"
        steps:
        - {name: a, activity: {queue: q, type: a, input: "<% input.n %>"}}
        - {name: skipped, if: "<% input.n > 5 %>", do: never}
        - {name: swap, set: {x: "<% steps.a.output %>", old: "<% has(vars.x) %>"}}
        - {name: nap, sleep: 5d}
        output: "<% [vars, steps.skipped.phase, steps.skipped.output, run.name] %>"
        "#,
    );
    assert_eq!(world.lease("a").input.text(), "2");
    world.finish("a", json!(3)).wait(5 * 86_400 - 1);
    assert_eq!(
        world.view().waiting[0].to_string(),
        "nap: waiting for the timer at 2027-01-09T15:59:00Z"
    );
    assert_eq!(
        world.wait(1).output(),
        json!([{"old": false, "x": 3}, "Skipped", null, "run"])
    );
}

#[test]
fn a_branch_chosen_at_1659_is_kept_when_recovered_at_1703() {
    let mut world = start(
        r#"
        steps:
        - name: ship
          mode: Switch
          steps:
          - {name: same, if: "<% now.getHours('Europe/Berlin') < 17 %>", do: same-day}
          - {name: next, do: next-day}
        "#,
    );
    world.run = Run::recover(world.run.plan.clone(), None, &world.history);
    world.wait(240).lose("same-day");
    assert_eq!(world.open(), ["same-day"]);
}

#[test]
fn parallel_follows_needs_and_outputs_a_map() {
    let mut world = start(
        "
        steps:
        - name: g
          mode: Parallel
          steps: [{name: c, needs: [a, b], do: c}, {name: a, do: a}, {name: b, do: b},
              {name: s, if: false, do: s}]
        ",
    );
    assert_eq!(world.open(), ["a", "b"]);
    assert_eq!(world.pass("b").open(), ["a"]);
    assert_eq!(
        world.pass("a c").output(),
        json!({"a": "a", "b": "b", "c": "c", "s": null})
    );
}

#[test]
fn a_race_ends_once_its_losers_have_stopped_and_they_take_no_signal() {
    let mut world = start(
        "
        steps:
        - name: race
          mode: Race
          steps: [{name: slow, do: slow}, {name: bad, do: bad}, {name: ear, signal: {name: s}},
              {name: fast, do: fast}]
        - {name: after, signal: {name: s}}
        output: ['<% steps.race.output %>', '<% steps.slow.phase %>', '<% steps.after.output %>']
        ",
    );
    world.lease("slow");
    world.fail("bad", "X").pass("fast").signal("s", json!(1));
    assert!(
        world
            .run
            .task(world.frame_of("slow"))
            .unwrap()
            .is_interrupted()
    );
    assert_eq!(world.pass("slow").output(), json!(["fast", "Cancelled", 1]));
}

#[test]
fn a_tied_race_goes_to_the_first_listed() {
    let mut world = start(
        "steps: [{name: r, mode: Race, steps: [{name: a, steps: [{name: a1, sleep: 1s}], \
         output: a}, {name: b, steps: [{name: b1, sleep: 1s}], output: b}]}]",
    );
    assert_eq!(world.wait(5).output(), json!("a"));
}

#[test]
fn for_each_keeps_to_its_concurrency_and_outputs_in_item_order() {
    let mut world = start(
        r#"
        steps:
        - name: each
          forEach: {in: [a, b, c, d], as: x, concurrency: 2,
              until: "<% steps.each.output == 'stop' %>"}
          activity: {queue: q, type: "<% x %><% index %>"}
        "#,
    );
    assert_eq!(world.pass("b1").open(), ["a0", "c2"]);
    assert_eq!(world.view().steps[0].items.unwrap().to_string(), "1/4");
    assert_eq!(
        world.finish("c2", json!("stop")).pass("a0").output(),
        json!(["a0", "b1", "stop"])
    );
}

#[test]
fn repeat_waits_from_the_start_of_each_round() {
    let mut world = start(
        r#"steps: [{name: poll, repeat: {until: "<% index == 1 %>", every: 10s}, do: poll}]"#,
    );
    assert!(world.wait(4).pass("poll").wait(5).open().is_empty());
    assert_eq!(
        world.wait(1).finish("poll", json!("last")).output(),
        json!("last")
    );
}

#[test]
fn loops_that_nothing_reads_stay_small_and_yield() {
    let mut world = start(
        r#"
        steps:
        - {name: each, forEach: {in: "<% range(1000000) %>", until: "<% index == 5000 %>"},
            set: {last: "<% item %>"}}
        - name: forever
          repeat: {}
          steps: [{name: a, do: a, undo: un}, {name: b, do: b}]
          catch: [{}]
        "#,
    );
    assert!(world.run.has_yielded());
    let size = |world: &mut World, rounds| {
        (0..rounds).for_each(|_| _ = world.pass("a").fail("b", "X").pass("un a b"));
        serde_json::to_string(&world.run.state).unwrap().len()
    };
    let early = size(world.wait(0), 10);
    assert!(early < 3000 && size(&mut world, 300) < early + 50);
}

#[test]
fn a_loop_that_never_waits_still_times_out_and_loses_a_race() {
    let spin = "{name: spin, repeat: {}, set: {x: 1}}";
    let mut world = start(&format!("timeout: 5s\nsteps: [{spin}]"));
    assert_eq!(world.wait(5).error(), (Phase::Failed, "Timeout".into()));

    let mut world = start(&format!(
        "steps: [{{name: r, mode: Race, steps: [{spin}, {{name: quick, set: {{x: 2}}}}]}}]"
    ));
    assert_eq!(world.wait(0).output(), json!(null));
}

#[test]
fn signals_wait_for_a_matching_step_and_go_to_the_oldest_waiter() {
    let mut world = start(
        r#"
        steps:
        - {name: gate, do: gate}
        - {name: picky, signal: {name: s, where: "<% signal.ok %>"}}
        - {name: two, forEach: {in: [1, 2], concurrency: 2}, signal: {name: t}}
        output: "<% [steps.picky.output, steps.two.output] %>"
        "#,
    );
    world
        .signal("s", json!("not a map"))
        .signal("s", json!({"ok": true}))
        .pass("gate");
    world.signal("t", json!("x")).signal("t", json!("y"));
    assert_eq!(world.output(), json!([{"ok": true}, ["x", "y"]]));
    assert_eq!(world.view().unread_signals["s"], 1);
}

#[test]
fn a_resent_signal_is_harmless_even_after_the_end_and_others_are_refused() {
    let mut world = start("steps: [{name: two, forEach: {in: [1, 2]}, signal: {name: s}}]");
    let keyed = |id: &str| Input::Signal {
        name: "s".into(),
        payload: Payload::of(&id),
        key: Some(SignalKey::Resource(id.into())),
    };
    world
        .input(keyed("a"))
        .input(keyed("a"))
        .input(keyed("b"))
        .input(keyed("b"));
    assert_eq!(world.output(), json!(["a", "b"]));
    assert!(
        world
            .try_input(keyed("c"))
            .unwrap_err()
            .message
            .contains("has ended")
    );
}

#[test]
fn pause_starts_nothing_new_while_timers_run_on() {
    let mut world = start("steps: [{name: a, do: a}, {name: b, do: b, timeout: 1m}]");
    world.lease("a");
    assert!(world.input(Input::Pause).pass("a").open().is_empty());
    assert_eq!(world.input(Input::Resume).open(), ["b"]);
    assert!(world.input(Input::Pause).open().is_empty());
    assert_eq!(world.wait(60).error(), (Phase::Failed, "Timeout".into()));
}

#[test]
fn a_lock_inside_itself_is_a_deadlock_and_is_released() {
    let mut world = start("lock: {key: k}\nsteps: [{name: a, lock: {key: k}, do: a}]");
    let Some(Message::Acquire { caller, .. }) = world.messages.pop() else {
        panic!("no request")
    };
    assert_eq!(
        world.input(Input::Grant(caller.clone())).error(),
        (Phase::Failed, "Deadlock".into())
    );
    assert_eq!(
        world.messages,
        [Message::Release {
            caller,
            key: "k".into()
        }]
    );
}

#[test]
fn limits_are_raised_by_name() {
    for (steps, limit) in [
        (
            r#"[{name: a, forEach: {in: "<% range(1000001) %>"}, sleep: 1s}]"#,
            "1,000,000",
        ),
        (
            r#"[{name: a, set: {s: x}}, {name: b, repeat: {}, set: {s: "<% vars.s + vars.s %>"}}]"#,
            "2 MiB",
        ),
    ] {
        let error = start(&format!("steps: {steps}"))
            .wait(0)
            .view()
            .error
            .unwrap();
        assert!(
            error.kind == "Limit" && error.message.contains(limit),
            "{error}"
        );
    }
}

#[test]
fn yielding_never_decides_a_race() {
    let race = "mode: Race, steps: [{name: a, steps: [{name: a1, set: {x: 1}}], output: 0}, \
        {name: b, steps: [], output: 1}]";
    let mut world = start(&format!(
        r#"steps: [{{name: r, forEach: {{in: "<% range(3000) %>"}}, {race}}}]"#
    ));
    assert_eq!(world.wait(0).output(), json!(vec![0; 3000]));
}

#[test]
fn a_fan_out_of_large_inputs_grows_only_as_wide_as_memory_allows() {
    let plan = check_yaml(
        r#"steps: [{name: e, forEach: {in: "<% range(600) %>", concurrency: 600},
            activity: {queue: q, type: a, input: "<% input %>"}}]"#,
    );
    let mut world = World::start(plan.unwrap(), json!("x".repeat(2_000_000)));
    assert_eq!(
        (world.wait(0).open().len(), world.pass("a").open().len()),
        (34, 34)
    );
}
