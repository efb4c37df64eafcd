//! The step reports that a history gives.

use pawl_protocol::{Counts, Execution, Progress, StepReport};

use super::*;

impl World {
    pub(super) fn reporter(&self, item: Option<u64>) -> StepReporter {
        let mut reporter = StepReporter::new(self.run.plan.clone(), item);
        self.history.iter().for_each(|entry| reporter.read(entry));
        reporter
    }

    fn report(&self, name: &str) -> StepReport {
        self.reporter(None)
            .steps(&[])
            .into_iter()
            .find(|step| step.outline.name == name)
            .unwrap()
    }

    fn executions(&self, name: &str) -> Vec<Execution> {
        self.reporter(None).executions(name).unwrap()
    }
}

#[test]
fn a_step_has_its_input_output_times_and_every_attempt() {
    let mut world = start(
        r#"steps: [{name: a, activity: {queue: q, type: a, input: "<% input %>"}, retry: {}}]"#,
    );
    let began = world.now;
    world.wait(3).lose("a").fail("a", "Flaky");
    assert!(world.report("a").waiting[0].contains("after Flaky"));
    world.wait(2).finish("a", json!(7));

    let step = world.report("a");
    let execution = world.executions("a").remove(0);
    assert_eq!(
        (step.attempts, step.started_at, step.ended_at),
        (3, Some(began), Some(world.now))
    );
    assert_eq!(
        step.spans[0].started_at,
        Some(began + Duration::from_secs(3))
    );
    assert_eq!(
        [
            execution.input.unwrap().text,
            execution.output.unwrap().text
        ],
        [r#"{"n":2}"#, "7"]
    );
    let attempts = execution
        .attempts
        .iter()
        .map(|it| (it.number, it.error.as_ref().map(|error| &*error.kind)));
    assert_eq!(
        attempts.collect::<Vec<_>>(),
        [(1, Some("Lost")), (2, Some("Flaky")), (3, None)]
    );
    assert_eq!(execution.attempts[2].id, Some(world.begun[2].attempt));
}

#[test]
fn a_wide_loop_is_counted_and_keeps_its_failures_and_any_item_asked_for() {
    let mut world = start(
        r#"
        steps:
        - name: all
          forEach: {in: "<% range(500) %>"}
          steps: [{name: bad, if: "<% item == 7 %>", fail: {type: Bad}}, {name: note,
              set: {at: "<% item %>"}}]
          catch: [{}]
        "#,
    );
    world.input(Input::Tick);
    let all = world.report("all");
    let bad = world.report("bad");
    assert_eq!(
        (all.items, all.executions.caught),
        (
            Some(Progress {
                done: 500,
                total: 500
            }),
            1
        )
    );
    assert_eq!(
        (bad.phase, bad.executions),
        (
            Phase::Failed,
            Counts {
                failed: 1,
                skipped: 499,
                ..Counts::default()
            }
        )
    );
    let kept: Vec<_> = world
        .executions("bad")
        .iter()
        .map(|execution| execution.indexes[0])
        .collect();
    assert_eq!(kept, Vec::from_iter([7].into_iter().chain(490..500)));
    let asked = world.reporter(Some(123)).executions("note").unwrap();
    assert_eq!(
        asked
            .iter()
            .map(|it| &*it.input.as_ref().unwrap().text)
            .collect::<Vec<_>>(),
        [r#"{"at":123}"#]
    );
}

#[test]
fn a_retry_starts_the_counts_afresh_and_keeps_what_went_before() {
    let mut world = start("steps: [{name: a, do: a, undo: un-a}, {name: b, do: b}]");
    world.pass("a").fail("b", "Broken").pass("un-a");
    assert_eq!(
        (
            world.report("a").undos.succeeded,
            world.report("b").error.unwrap().kind
        ),
        (1, "Broken".to_owned())
    );

    world.retry().pass("a b");
    let b = world.report("b");
    assert_eq!(
        (b.phase, b.error, b.executions),
        (
            Phase::Succeeded,
            None,
            Counts {
                succeeded: 1,
                ..Counts::default()
            }
        )
    );
    assert_eq!(
        world
            .executions("a")
            .iter()
            .map(|it| it.undo)
            .collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn a_terminated_step_says_so() {
    let mut world = start("steps: [{name: a, do: a}, {name: b, do: b}]");
    world.input(Input::Terminate("enough".into()));
    assert_eq!(
        [world.report("a").phase, world.report("b").phase],
        [Phase::Terminated, Phase::Skipped]
    );
    assert_eq!(
        world.executions("a")[0].attempts[0].span.phase,
        Phase::Terminated
    );
}

#[test]
fn a_large_payload_is_cut_short() {
    let mut world = start("steps: [{name: a, do: a}]");
    let output = world
        .finish("a", json!("é".repeat(500_000)))
        .executions("a")
        .remove(0)
        .output
        .unwrap();
    assert_eq!(
        (output.size, output.text.len()),
        (1_000_002, (256 << 10) - 1)
    );
}

#[test]
fn a_reporter_can_begin_at_a_snapshot() {
    let mut world = start("steps: [{name: a, do: a}, {name: b, forEach: {in: [1, 2, 3]}, do: b}]");
    let read = world.pass("a b").history.len();
    let mut reporter = StepReporter::new(world.run.plan.clone(), None);
    reporter.skip_to(world.run.state.clone(), world.now);
    world.pass("b b").history[read..]
        .iter()
        .for_each(|entry| reporter.read(entry));
    let steps: Vec<_> = reporter
        .steps(&[])
        .iter()
        .map(|step| (step.phase, step.executions.succeeded))
        .collect();
    assert_eq!(steps, [(Phase::Succeeded, 0), (Phase::Succeeded, 2)]);
}
