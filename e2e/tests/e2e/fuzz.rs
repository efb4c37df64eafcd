//! The parsers that are Pawl's own, on seeded mutations of good input. `PAWL_FUZZ` says how many
//! times the usual.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Once;

use fastrand::Rng;
use pawl_core::run::{Run, StartOptions, Turn};
use pawl_core::time::{parse_duration, parse_moment};
use pawl_crds::Spec;
use pawl_crds::schedule::ScheduleSpec;
use pawl_crds::template::TemplateSpec;
use pawl_e2e::Dev;
use pawl_protocol::{AttemptId, FilePointer, Payload, Requirement, RunId, TraceParent};
use serde_json::{Value, json};

use crate::support::*;

const FRAGMENTS: &str = "<% %> <%% ' \" ''' \\ \\u0000 \0 ( ) [ ] { } . , : ? ! - + * / % && || == < in é 日 \u{202e} \n 0 -1 1e308 0.0 \
    9223372036854775807 -9223372036854775808 18446744073709551615u 4294967296 null true input now run.time steps vars \
    range( toJson( fromJson( uuid() cron( duration( timestamp( int( uint( double( string( bytes( size( has( .map(x, .filter(x, \
    .all(x, .substring( .charAt( .indexOf( .split( .slice( .matches( .getHours( .sort() .flatten( math.bitShiftLeft( math.abs( \
    '9999-12-31T23:59:59Z' '0001-01-01T00:00:00Z' '2562047h' ns us ms s m h d w P T ago @daily L # 60 31 // .. =";

fn rounds(usual: usize) -> usize {
    usual * std::env::var("PAWL_FUZZ").map_or(1, |times| times.parse().unwrap())
}

fn mutate(rng: &mut Rng, corpus: &[&str]) -> String {
    let fragments = FRAGMENTS.split(' ').collect::<Vec<_>>();
    let mut text = rng.choice(corpus).unwrap().to_string();
    for _ in 0..rng.usize(1..4) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let span = start..text.floor_char_boundary(start + [0, 1, 2, 8][rng.usize(..4)]);
        let replacement = match rng.u8(..20) {
            0 => text[span.clone()].repeat(rng.usize(..400)),
            1 | 2 => rng
                .choice(corpus)
                .unwrap()
                .trim_matches(['<', '%', '>'])
                .to_owned(),
            3..6 => String::new(),
            _ => rng.choice(&fragments).unwrap().to_string(),
        };
        text.replace_range(span, &replacement);
    }
    text
}

/// Returns true if `work` panics, even if `work` catches the panic itself, as the evaluator of
/// expressions does.
fn panics(work: impl FnOnce()) -> bool {
    thread_local! {
        static PANICKED: Cell<bool> = const { Cell::new(false) };
    }
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |info| {
            PANICKED.set(true);
            print(info);
        }));
    });
    PANICKED.set(false);
    catch_unwind(AssertUnwindSafe(work)).is_err() || PANICKED.get()
}

#[test]
fn the_fuzzer_sees_a_panic_that_is_caught() {
    assert!(panics(|| drop(catch_unwind(|| panic!("on purpose")))));
    assert!(!panics(|| ()));
}

/// Asserts that `target` never panics. `target` returns true if it accepted the text, and must
/// accept at least one in a hundred, since text that is rejected at once tests little.
fn fuzz(usual: usize, corpus: &[&str], target: impl Fn(&str) -> bool) {
    let mut rng = Rng::with_seed(1);
    let mut accepted = 0;
    let found: Vec<_> = (0..rounds(usual))
        .map(|_| mutate(&mut rng, corpus))
        .filter(|text| panics(|| accepted += usize::from(target(text))))
        .take(10)
        .collect();
    assert_eq!(found, [""; 0]);
    assert!(
        accepted >= rounds(usual) / 100,
        "only {accepted} mutations were accepted"
    );
}

/// Checks a step, and if it passes runs it as far as it goes. Returns true if it passed.
fn check_and_run(step: Value) -> bool {
    let Ok(plan) = TemplateSpec::check(&Payload::of(&json!({"steps": [step]}))) else {
        return false;
    };
    let stored = serde_json::from_str(Payload::of(&plan).text())
        .expect("a plan that was checked can be read back");
    let options = StartOptions {
        input: Payload::of(&json!({"n": 7, "s": "héllo", "l": [3, 1.5, null]})),
        ..StartOptions::default()
    };
    Run::start(
        stored,
        options,
        &mut Turn::new(
            jiff::Timestamp::constant(1_800_000_000, 0),
            &mut Rng::with_seed(1),
        ),
    );
    true
}

#[test]
fn no_expression_panics() {
    let corpus = [
        "<% input.n / 2 + 1.5 * -3 % 2 %>",
        "a <% input.s.substring(1, 3) %> b <% '<%' %> <% input.s.charAt(2) + string(input.s.indexOf('l', 1)) %>",
        "<% range(5).map(x, x * input.n).filter(x, x > 1)[0] %>",
        "<% {'a': [1, 2].slice(0, 1), 'b': fromJson(toJson(input.l))}.a %>",
        "<% now.getHours('Europe/Berlin') < 17 ? now + duration('1h') : timestamp('2030-01-01T00:00:00Z') - duration('5s') %>",
        "<% cron('30 2 * * *', 'UTC') - run.time %>",
        "<% has(input.s) && input.s.matches('^h.*') || input.s.split('l', 2).join('-') in ['x'] %>",
        "<% math.bitShiftLeft(int(input.n), 3) + math.abs(-1) + size(bytes(uuid())) + int(math.floor(2.5)) %>",
    ];
    fuzz(4000, &corpus, |text| {
        check_and_run(json!({"name": "s", "set": {"x": text}}))
    });
}

#[test]
fn no_duration_or_cron_line_panics() {
    fuzz(
        4000,
        &[
            "250ms",
            "1h30m",
            "5d",
            "0.5s",
            "PT1H",
            "2030-01-31T09:00:00Z",
        ],
        |text| {
            let _ = (
                parse_duration(text),
                parse_moment(text, jiff::Timestamp::MAX),
            );
            check_and_run(json!({"name": "s", "sleep": text, "timeout": text}))
        },
    );
    fuzz(
        500,
        &["30 2 * * *", "*/5 1-3 L * MON#2", "0 0 0 29 2 *", "@daily"],
        |text| {
            ScheduleSpec::check(&Payload::of(
                &json!({"cron": text, "template": "t", "timeZone": "Europe/Berlin"}),
            ))
            .is_ok()
        },
    );
}

#[test]
fn a_token_that_is_read_is_written_back_as_one_that_means_the_same() {
    let attempt = "00000000000000070192f3a8b5c47d1e8f0a1b2c3d4e5f60";
    let pointer = format!("pawl://{attempt}/a/b.txt");
    let name = format!("order-{}", &attempt[16..]);
    let corpus = [
        attempt,
        &pointer,
        &name,
        "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01",
        "a=b,c notin (d,e),!f",
    ];
    /// Returns true if `text` could be read.
    fn round_trip<T: std::str::FromStr + ToString + PartialEq>(text: &str) -> bool {
        let Ok(read) = text.parse::<T>() else {
            return false;
        };
        assert!(read.to_string().parse::<T>().ok() == Some(read));
        true
    }
    let read_counts = [const { Cell::new(0) }; 3];
    fuzz(20_000, &corpus, |text| {
        let round_trips = [
            round_trip::<AttemptId>,
            round_trip::<FilePointer>,
            round_trip::<TraceParent>,
        ];
        let mut was_read = false;
        for (count, round_trip) in read_counts.iter().zip(round_trips) {
            if round_trip(text) {
                count.set(count.get() + 1);
                was_read = true;
            }
        }
        let _ = (
            RunId::from_generated_name(text),
            Requirement::parse_all(text),
        );
        assert!(
            text.parse::<FilePointer>()
                .ok()
                .is_none_or(|file| !file.name.split('/').any(|part| part == ".."))
        );
        was_read
    });
    assert!(
        read_counts.iter().all(|count| count.get() >= 20),
        "too few mutations could be read: {read_counts:?}"
    );
}

/// Replaces one randomly chosen part of `value`.
fn mutate_json(rng: &mut Rng, value: &mut Value) {
    let odd = [
        json!(null),
        json!(0),
        json!(-1),
        json!(u64::MAX),
        json!(u32::MAX),
        json!(i64::MAX),
        json!(true),
        json!([]),
        json!({}),
        json!("\0"),
    ];
    match value {
        Value::Object(map) if !map.is_empty() && rng.u8(..8) > 0 => {
            let at = rng.usize(..map.len());
            mutate_json(rng, map.values_mut().nth(at).unwrap());
        }
        Value::Array(list) if !list.is_empty() && rng.u8(..4) > 0 => mutate_json(rng, &mut list[0]),
        Value::Array(list) => list.extend(list.clone()),
        Value::String(text) if rng.bool() => *text = mutate(rng, &[text]),
        _ => *value = rng.choice(&odd).unwrap().clone(),
    }
}

async fn exchange(dev: &Dev, request: &Value) -> (u16, Value) {
    dev.post("queues/q/exchange", request.clone())
        .await
        .unwrap()
}

/// A valid request of `worker` that reports on the tasks in `reply`, in every way that a worker
/// can.
fn report_on(reply: &Value, worker: &str, round: usize) -> Value {
    let tasks = reply["tasks"].as_array().unwrap();
    let attempt = |number: usize| &tasks[number % tasks.len()]["attempt"];
    let error = json!({"type": "T", "message": "m", "details": 1, "retryable": true, "step": "s"});
    let results = [
        json!({"attempt": attempt(0), "output": {"a": 1}, "files": ["a/b"]}),
        json!({"attempt": attempt(1), "error": error}),
        json!({"attempt": attempt(2), "abandoned": "NotBegun"}),
        json!({"attempt": attempt(0), "output": {"a": 1}}),
    ];
    json!({
        "worker": worker,
        "token": reply["token"],
        "sequence": round,
        "want": 3,
        "holding": [attempt(1)],
        "results": [results[round % 4], results[(round + 1) % 4]],
        "checkpoints": [{"attempt": attempt(0), "data": [1]}],
        "logs": [{"attempt": attempt(0), "offset": 5, "text": "héllo"}],
    })
}

#[tokio::test]
async fn no_exchange_harms_the_server_or_a_run() {
    let folder = Folder::new();
    let mut rng = Rng::with_seed(1);
    let activity = "activity: {queue: q, type: t}";
    let endless = format!(
        "steps: [{{name: a, forEach: {{in: [1, 2, 3], concurrency: 3}}, repeat: {{}}, catch: [{{}}], {activity}}}]"
    );
    let single = format!("steps: [{{name: a, {activity}}}]");
    let dev = folder.dev(&(template("endless", &endless) + &template("single", &single)));

    // A well-behaved worker on the same queue holds another run's attempt throughout.
    dev.begin("single", "bystander", json!(null)).await;
    let (_, lease) = exchange(&dev, &json!({"worker": "honest", "want": 1})).await;
    let held = &lease["tasks"][0]["attempt"];
    let heartbeat =
        json!({"worker": "honest", "token": lease["token"], "holding": [held], "hurry": true});

    let total = rounds(300);
    let mut runs = Vec::<String>::new();
    let mut round = 0;
    let mut accepted = 0;
    while round < total {
        // A mutation can lease the tasks to an unknown worker, or make the server refuse this
        // worker's next requests. A new run and a new worker then take over, so that every round
        // reports on real attempts.
        let run = format!("run-{}", runs.len());
        dev.begin("endless", &run, json!(null)).await;
        let first_round = round;
        while round < total.min(first_round + 20) {
            let poll =
                json!({"worker": run, "want": 3, "sequence": round, "hurry": round > first_round});
            let (status, reply) = exchange(&dev, &poll).await;
            assert!(matches!(status, 200 | 409), "{reply}");
            if status == 409 || reply["tasks"] == json!([]) {
                assert!(round > first_round, "a new run's tasks were not dispatched");
                break;
            }
            let mut request = report_on(&reply, &run, round);
            for _ in 0..rng.u8(1..3) {
                mutate_json(&mut rng, &mut request);
            }
            if let Some(fields) = request.as_object_mut() {
                fields.insert("hurry".to_owned(), json!(true));
            }
            let (status, answer) = exchange(&dev, &request).await;
            assert!(matches!(status, 200 | 400 | 409), "{request} got {answer}");
            accepted += usize::from(status == 200);
            assert_eq!(exchange(&dev, &heartbeat).await.0, 200);
            round += 1;
        }
        // A run that had failed or been quarantined would not end as terminated.
        dev.call(&format!("runs/{run}/terminate"), json!(null))
            .await;
        assert_eq!(dev.ended(&run).await["phase"], "Terminated");
        runs.push(run);
    }

    // The mutations prove nothing unless many pass validation, and their results reach the runs.
    assert!(
        (total / 10..total).contains(&accepted),
        "{accepted} of {total} requests were accepted"
    );
    let mut events = String::new();
    for run in &runs {
        let (_, history) = dev.get(&format!("runs/{run}/history")).await.unwrap();
        events += &kinds(&history).join(" ");
    }
    for kind in ["AttemptSucceeded", "AttemptFailed", "AttemptReturned"] {
        assert!(events.contains(kind), "no request led to an {kind}");
    }

    let result = json!({"attempt": held, "output": "unharmed"});
    let report = json!({"worker": "honest", "token": lease["token"], "results": [result]});
    assert_eq!(exchange(&dev, &report).await.1["refused"], json!([]));
    assert_eq!(dev.ended("bystander").await["output"], "unharmed");
    dev.pawl(&["admin", "verify"]).text();
}
