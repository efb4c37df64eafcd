//! Children: going back to an earlier one, and sharing one.

use pawl_protocol::Nonce;

use super::*;

impl World {
    /// Returns the requests for children that have been sent since the last call.
    fn requests(&mut self) -> Vec<ChildRequest> {
        let starts = std::mem::take(&mut self.messages)
            .into_iter()
            .filter_map(|message| match message {
                Message::Start(request) => Some(request),
                _ => None,
            });
        starts.collect()
    }

    #[track_caller]
    fn request(&mut self) -> ChildRequest {
        let [request] = self.requests().try_into().unwrap();
        request
    }

    fn end_child(&mut self, request: &ChildRequest, outcome: Outcome) -> &mut Self {
        self.input(Input::Answer {
            to: request.lineage.parent.clone(),
            outcome,
            is_from_child: true,
        })
    }
}

fn failed() -> Outcome {
    Failure::new("X", "it broke").into()
}

#[test]
fn a_retry_goes_back_to_the_child_whatever_the_time_is_now() {
    let mut world = start(
        r#"steps: [{name: c, workflow: {template: t, input: ["<% now %>", "<% uuid() %>"]}}]"#,
    );
    let first = world.request();
    let mut last = first.clone();
    for _ in 0..2 {
        last = world
            .end_child(&last, failed())
            .wait(60)
            .retry()
            .crash()
            .request();
        assert_eq!(
            (&last.name, &last.input, last.reopen),
            (&first.name, &first.input, Some(Reopen::Required))
        );
    }
    assert_eq!(first.reopen, None);
}

#[test]
fn a_retry_of_a_loop_goes_back_to_each_child_that_did_not_succeed() {
    let mut world = start(
        "steps: [{name: c, forEach: {in: [a, b, c], concurrency: 3}, workflow: {template: t}}]",
    );
    let first = world.requests();
    world
        .end_child(&first[0], Outcome::null())
        .end_child(&first[1], failed())
        .end_child(&first[2], Outcome::Cancelled);
    let names: Vec<_> = world
        .retry()
        .requests()
        .into_iter()
        .map(|request| request.name)
        .collect();
    assert_eq!(names, [first[1].name.clone(), first[2].name.clone()]);
}

#[test]
fn a_child_that_may_never_have_started_need_not_be_found() {
    let mut world = start("steps: [{name: c, workflow: {template: t}}]");
    let first = world.request();
    let again = world
        .input(Input::Terminate("now".into()))
        .retry()
        .request();
    assert_eq!(
        (again.name, again.reopen),
        (first.name, Some(Reopen::IfFound))
    );
}

#[test]
fn each_attempt_of_a_group_goes_back_to_its_children() {
    let mut world = start(
        r#"steps: [{name: g, retry: {}, steps: [{name: c, workflow: {template: t,
            input: "<% uuid() %>"}}, {name: a, do: a}]}]"#,
    );
    let first = world.request();
    let second = world.end_child(&first, failed()).crash().wait(2).request();
    let third = world
        .end_child(&second, Outcome::null())
        .fail("a", "X")
        .wait(4)
        .request();
    assert!(
        [second, third]
            .iter()
            .all(|later| later.name == first.name && later.reopen.is_some())
    );
}

#[test]
fn other_work_gets_a_new_child() {
    let mut world =
        start(r#"steps: [{name: c, retry: {}, workflow: {template: t, input: "<% attempt %>"}}]"#);
    let first = world.request();
    let second = world.end_child(&first, failed()).wait(2).request();
    assert!(second.name != first.name && second.reopen.is_none());

    let mut world =
        start("steps: [{name: c, workflow: {template: t}, undo: un-c}, {name: a, do: a}]");
    let first = world.request();
    let after_undo = world
        .end_child(&first, Outcome::null())
        .fail("a", "X")
        .pass("un-c")
        .retry()
        .request();
    assert!(after_undo.name != first.name && after_undo.reopen.is_none());
    let after_rollback = world
        .end_child(&after_undo, failed())
        .rollback("c")
        .unwrap()
        .request();
    assert!(after_rollback.name != after_undo.name && after_rollback.reopen.is_none());
}

fn caller(number: u64) -> Caller {
    Caller {
        name: "parent".into(),
        run: Default::default(),
        frame: FrameId(number),
        call: Nonce(number),
    }
}

/// Returns a run that waits for a signal, as the child of `caller(0)`, which `caller(1)` has
/// joined.
fn shared_child() -> World {
    let mut world = start("steps: [{name: s, signal: {name: go}}]");
    let span = world.run.state.origin.span();
    let lineage = Lineage {
        parent: caller(0),
        ancestors: Vec::new(),
        locks: Vec::new(),
        span,
    };
    for state in [&mut world.run.state, &mut world.replayed] {
        state.origin.lineage = Some(Box::new(lineage.clone()));
    }
    world
        .input(Input::Join(caller(0)))
        .input(Input::Join(caller(1)));
    world
}

#[test]
fn a_child_lives_until_its_last_caller_leaves() {
    for (terminate, phase) in [(false, Phase::Cancelled), (true, Phase::Terminated)] {
        let mut world = shared_child();
        assert_eq!(
            world
                .input(Input::Leave {
                    caller: caller(0),
                    terminate
                })
                .view()
                .phase,
            Phase::Running
        );
        assert!(
            world
                .try_input(Input::Leave {
                    caller: caller(0),
                    terminate
                })
                .is_err()
        );
        assert_eq!(
            world
                .input(Input::Leave {
                    caller: caller(1),
                    terminate
                })
                .view()
                .phase,
            phase
        );
        assert_eq!(world.messages.len(), 2, "each caller is answered once");
    }
}

#[test]
fn a_child_that_has_been_detached_outlives_every_caller() {
    let mut world = shared_child();
    world.input(Input::Detach);
    for number in [1, 0] {
        world.input(Input::Leave {
            caller: caller(number),
            terminate: true,
        });
    }
    assert_eq!(world.signal("go", json!(1)).output(), json!(1));
}

#[test]
fn a_large_result_is_not_sent_to_many_callers_at_once() {
    let mut world = shared_child();
    for number in 2..10 {
        world.input(Input::Join(caller(number)));
    }
    world.signal("go", json!("x".repeat(1 << 20)));
    assert_eq!(
        world
            .messages
            .iter()
            .filter(|message| matches!(message, Message::Collect { .. }))
            .count(),
        10
    );
    assert_eq!(world.messages.iter().map(Message::size).sum::<usize>(), 0);
}

#[test]
fn a_group_that_is_retried_goes_back_to_a_child_whose_result_was_recalled() {
    let mut world = start(
        r#"
        steps:
        - name: group
          retry: {maxAttempts: 2}
          steps: [{name: c, workflow: {template: t}}, {name: a, do: a}]
        "#,
    );
    let first = world.request();
    world.end_child(&first, Outcome::null()).fail("a", "X");
    let second = world.wait(5).request();
    world.end_child(&second, Outcome::null()).fail("a", "X");

    let after_retry = world.retry().fail("a", "X").wait(5).request();
    assert_eq!(after_retry.name, first.name);
}
