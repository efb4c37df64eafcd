mod errors;
mod limits;
mod macros;
mod numbers;
mod patterns;
mod text;
mod times;

use pawl_protocol::Payload;
use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::check::FieldPath;

struct Fixed(Payload);

impl Scope for Fixed {
    fn get(&self, path: &Path) -> Option<Datum<'_>> {
        match path.root.as_str() {
            "input" => Some(Datum::of(&self.0)),
            "now" => Some(Datum::time("2027-01-04T15:59:00Z".parse().unwrap())),
            "index" => Some(Datum::int(7)),
            _ => None,
        }
    }

    fn uuid(&self) -> Uuid {
        Uuid::max()
    }
}

fn compile(text: &str) -> Result<Template, Error> {
    let mut problem = None;
    let template = Template::compile(&text.into(), &FieldPath::default(), &mut |_, found| {
        problem = problem.take().or(found.err())
    });
    problem.map_or(Ok(template), |why| Err(Error::Failed(why)))
}

fn scope(input: &str) -> Fixed {
    Fixed(Payload::parse(input.as_bytes()).unwrap())
}

fn render(text: &str, input: Value) -> Result<Value, Error> {
    compile(text)?
        .evaluate(&scope(&input.to_string()))
        .map(|payload| payload.decode().unwrap())
}

/// Asserts the exact JSON text that each expression gives.
#[track_caller]
fn gives(input: &str, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        let result = compile(&format!("<% {source} %>"))
            .and_then(|template| template.evaluate(&scope(input)));
        assert_eq!(
            result.as_ref().map(Payload::text),
            Ok(*expected),
            "{source}"
        );
    }
}

/// Asserts that each expression fails with a message that names it, and has the given words.
#[track_caller]
fn fails(input: &str, cases: &[(&str, &str)]) {
    for (source, cause) in cases {
        let result = compile(&format!("<% {source} %>"))
            .and_then(|template| template.evaluate(&scope(input)));
        let Err(Error::Failed(message)) = &result else {
            panic!("{source} gave {result:?}")
        };
        let (_, said) = message
            .split_once(&format!("<% {source} %>: "))
            .expect(message);
        assert!(said.contains(cause), "{message}");
    }
}

fn evaluate(source: &str) -> Result<Value, Error> {
    render(
        &format!("<% {source} %>"),
        json!({
            "n": 7,
            "half": 0.5,
            "whole": 4.0,
            "list": [3, 1, 2],
            "map": {"b": 2, "c": 3, "a": 1},
            "key": "b",
            "nil": null,
        }),
    )
}

#[test]
fn expressions_give_the_documented_values() {
    for (source, expected) in [
        ("input.n / 2", json!(3.5)),
        ("input.whole / 8", json!(0.5)),
        ("input.n * input.half + 1", json!(4.5)),
        ("2 - 0.5", json!(1.5)),
        ("input.n > 6.5 && 2 == 2.0", json!(true)),
        ("input.map.map(k, k)", json!(["a", "b", "c"])),
        (
            "{'z': 1, 'a': 2, 'm': 3}.filter(k, k != 'm')",
            json!(["a", "z"]),
        ),
        ("input.map[input.key]", json!(2)),
        ("input.list[input.n - 6]", json!(1)),
        (
            "[has(input.nil), has(input.nope), 'a' in input.map]",
            json!([true, false, true]),
        ),
        ("input.?nope.orValue(5)", json!(5)),
        (
            "[input.?n.orValue(5), input.map[?'z'].orValue(0), input.list[?1].orValue(0)]",
            json!([7, 0, 1]),
        ),
        (
            "['z' in input.map, 3 in input.list, 'a' in input.list]",
            json!([false, true, false]),
        ),
        (
            "[size(input.list), input.key.size(), size('abc')]",
            json!([3, 1, 3]),
        ),
        (
            "[0, 2].map(i, input.list[i] + input.list[input.n - 6])",
            json!([4, 3]),
        ),
        ("input.list[input.whole - 4]", json!(3)),
        ("input.nope > 1 || true", json!(true)),
        ("input.list.sort() + [size(input.map)]", json!([1, 2, 3, 3])),
        ("input.list.sortBy(x, -x)", json!([3, 2, 1])),
        ("[1, '1', 1, [2], [2]].distinct()", json!([1, "1", [2]])),
        (
            "input.list.exists(x, x > 2) && input.list.all(x, x > 0) && \
             input.list.exists_one(x, x == 1)",
            json!(true),
        ),
        (
            "'a-b'.replace('-', '+').upperAscii().split('+').join('/')",
            json!("A/B"),
        ),
        (
            "['hello'.indexOf('l'), 'hello'.lastIndexOf('l')]",
            json!([2, 3]),
        ),
        ("'%s=%.1f'.format(['x', 1.25 * 2])", json!("x=2.5")),
        (
            "'abc1'.matches('^[a-z]+\\\\d$') && !matches('x', 'y')",
            json!(true),
        ),
        (
            "[math.greatest(1, 5, 2), math.abs(-2), math.ceil(1.2)]",
            json!([5, 2, 2]),
        ),
        ("now.getHours('Europe/Berlin')", json!(16)),
        ("now + duration('1h')", json!("2027-01-04T16:59:00Z")),
        ("timestamp('2027-01-04T16:00:30Z') - now", json!("90s")),
        (
            "cron('0 9 * * *', 'Europe/Berlin')",
            json!("2027-01-05T08:00:00Z"),
        ),
        ("range(3) + lists.range(1)", json!([0, 1, 2, 0])),
        ("toJson(input.map)", json!(r#"{"a":1,"b":2,"c":3}"#)),
        ("fromJson('{\"a\": [9]}').a[0] / 2", json!(4.5)),
        ("uuid()", json!(Uuid::max())),
        ("type(input.n) == double", json!(true)),
        ("base64.encode(bytes('hi'))", json!("aGk=")),
    ] {
        assert_eq!(evaluate(source), Ok(expected), "{source}");
    }
}

#[test]
fn any_text_gives_a_value_or_an_error_that_says_something() {
    let pieces = [
        "<%", "%>", "<% ", " %>", "input", ".a", "0", "'", "\"", "\\", "(", ")", "[", "]", "{",
        "}", "+", "?", ":", "é",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let text: String = (0..rng.usize(..12))
            .map(|_| pieces[rng.usize(..pieces.len())])
            .collect();
        match render(&text, json!({"a": [1]})) {
            Ok(value) => assert!(text.contains(OPEN) || value == json!(text), "{text}"),
            Err(Error::Failed(why) | Error::Limit(why)) => assert!(!why.is_empty(), "{text}"),
        }
    }
}
