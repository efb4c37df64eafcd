//! `retry` and `rollback`.

use super::*;

impl World {
    pub(super) fn retry(&mut self) -> &mut Self {
        let rewind = Rewind::retry(&self.run.plan, &self.history).unwrap();
        self.input(Input::Rewind(Box::new(rewind)))
    }

    pub(super) fn rollback(&mut self, to: &str) -> Result<&mut Self, ApiError> {
        let rewind = Rewind::rollback(&self.run.plan, &self.history, to)?;
        self.try_input(Input::Rewind(Box::new(rewind)))
            .map(|()| self)
    }

    fn keys(&self, activity: &str) -> Vec<uuid::Uuid> {
        let mut keys: Vec<_> = self
            .begun
            .iter()
            .filter(|task| &*task.activity == activity)
            .map(|task| task.idempotency_key)
            .collect();
        keys.dedup();
        keys
    }
}

const ORDER: &str = r#"
    steps:
    - {name: first, do: first}
    - {name: a, do: a, undo: un-a}
    - {name: note, set: {a: "<% steps.a.output %>"}}
    - {name: b, do: b}
    - {name: c, do: c, undo: un-c}
    - {name: d, do: d}
    output: "<% [vars.a, steps.b.output] %>"
    finally: [{name: f, do: f}]
"#;

#[test]
fn retry_redoes_what_was_undone_and_nothing_else_that_finished() {
    let mut world = start(ORDER);
    world
        .pass("first a b")
        .fail("c", "X")
        .pass("un-a f")
        .retry();
    world
        .finish("a", json!("again"))
        .fail("c", "X")
        .pass("un-a f")
        .retry();
    assert_eq!(
        world.finish("a", json!("third")).pass("c d f").output(),
        json!(["third", "b"])
    );
    assert_eq!(
        [
            world.keys("a").len(),
            world.keys("c").len(),
            world.keys("f").len()
        ],
        [3, 1, 3]
    );
}

#[test]
fn retry_of_a_fan_out_runs_only_unfinished_items() {
    let mut world = start(
        r#"steps: [{name: e, timeout: 1m, forEach: {in: [a, b, c], concurrency: 3},
            activity: {queue: q, type: "<% item %>"}}]"#,
    );
    assert_eq!(world.pass("b").wait(60).retry().open(), ["a", "c"]);
    assert_eq!(
        world
            .pass("a")
            .input(Input::Terminate("now".into()))
            .retry()
            .pass("c")
            .output(),
        json!(["a", "b", "c"])
    );
    assert!(Rewind::retry(&world.run.plan, &world.history).is_err());
}

#[test]
fn retry_goes_on_in_the_round_that_failed_and_takes_its_lock_again() {
    let mut world = start(
        r#"{lock: {key: k}, steps: [{name: r, repeat: {until: "<% index == 2 %>"},
            activity: {queue: q, type: "r<% index %>"}}]}"#,
    );
    let grant = |world: &mut World| {
        let Some(Message::Acquire { caller, .. }) = world.messages.pop() else {
            panic!("no request")
        };
        assert!(world.open().is_empty());
        world.input(Input::Grant(caller));
    };
    grant(&mut world);
    grant(world.pass("r0").fail("r1", "X").retry());
    assert_eq!(world.pass("r1 r2").output(), json!("r2"));
}

#[test]
fn rollback_undoes_back_to_a_step_and_runs_on_with_new_keys() {
    let mut world = start(ORDER);
    world
        .pass("first a b c")
        .rollback("b")
        .unwrap()
        .pass("un-c");
    assert_eq!(
        world.finish("b", json!(2)).pass("c d f").output(),
        json!(["a", 2])
    );

    world.rollback("a").unwrap().pass("un-c un-a a b c d f");
    assert_eq!(
        (world.output(), world.keys("b").len()),
        (json!(["a", "b"]), 3)
    );
}

#[test]
fn rollback_is_refused_where_it_would_build_on_what_was_undone() {
    let mut world = start(ORDER);
    assert!(
        world
            .rollback("d")
            .err()
            .unwrap()
            .message
            .contains("has not begun")
    );
    world.pass("first a b").fail("c", "X").pass("un-a f");
    assert!(
        world
            .rollback("b")
            .err()
            .unwrap()
            .message
            .contains("have been undone")
    );
    assert_eq!(world.rollback("a").unwrap().open(), ["a"]);
}

#[test]
fn a_retry_after_a_rollback_keeps_to_what_came_after_the_rollback() {
    let mut world = start(ORDER);
    world
        .pass("first a b")
        .rollback("b")
        .unwrap()
        .finish("b", json!("later"))
        .fail("c", "X")
        .pass("un-a f");
    assert_eq!(
        world.retry().pass("a c d f").output(),
        json!(["a", "later"])
    );
}

#[test]
fn a_retry_draws_the_same_ids_and_times_for_what_it_goes_over_again() {
    let mut world = start(
        r#"
        steps:
        - {name: a, do: a, undo: un-a}
        - {name: note, set: {id: "<% uuid() %>", at: "<% now %>"}}
        - {name: b, activity: {queue: q, type: b, input: "<% vars %>"}}
        "#,
    );
    let first = world.pass("a").lease("b").input;
    assert_eq!(
        world
            .fail("b", "X")
            .pass("un-a")
            .wait(60)
            .retry()
            .pass("a")
            .lease("b")
            .input,
        first
    );
}

#[test]
fn rollback_is_refused_into_a_group_that_is_undone_as_a_whole() {
    let mut world = start(
        r#"
        steps:
        - name: group
          steps: [{name: a, do: a}, {name: b, do: b}]
          compensate: {activity: {queue: q, type: un-group}}
        - {name: c, do: c}
        "#,
    );
    let error = world.pass("a b").rollback("b").err().unwrap();
    assert!(error.message.ends_with("roll back to group"), "{error}");
    world.rollback("group").unwrap().pass("un-group a b c");
}
