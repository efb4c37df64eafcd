use serde_json::{Value, json};
use uuid::Uuid;

use super::*;
use crate::check::FieldPath;

struct Fixed(Payload);

impl Scope for Fixed {
    fn get(&self, path: &Path) -> Option<Datum<'_>> {
        match path.root.as_str() {
            "input" => Some(Datum::Payload(&self.0)),
            "now" => Some(Datum::Time("2027-01-04T15:59:00Z".parse().unwrap())),
            _ => None,
        }
    }

    fn uuid(&self) -> Uuid {
        Uuid::max()
    }
}

fn render(text: &str, input: Value) -> Result<Value, Error> {
    let mut problem = None;
    let template = Template::compile(&text.into(), &FieldPath::default(), &mut |_, found| {
        problem = problem.take().or(found.err())
    });
    match problem {
        Some(why) => Err(Error::Failed(why)),
        None => template.evaluate(&Fixed(Payload::of(&input))).map(|payload| payload.decode().unwrap()),
    }
}

fn evaluate(source: &str) -> Result<Value, Error> {
    render(
        &format!("<% {source} %>"),
        json!({"n": 7, "half": 0.5, "whole": 4.0, "list": [3, 1, 2], "map": {"b": 2, "c": 3, "a": 1}, "key": "b", "nil": null}),
    )
}

#[test]
fn expressions_give_the_documented_values() {
    for (source, expected) in [
        ("input.n / 2", json!(3)),
        ("input.whole / 3", json!(1)),
        ("input.n * input.half + 1", json!(4.5)),
        ("2 - 0.5", json!(1.5)),
        ("input.n > 6.5 && 2 == 2.0", json!(true)),
        ("input.map.map(k, k)", json!(["a", "b", "c"])),
        ("{'z': 1, 'a': 2, 'm': 3}.filter(k, k != 'm')", json!(["a", "z"])),
        ("input.map[input.key]", json!(2)),
        ("input.list[input.n - 6]", json!(1)),
        ("[has(input.nil), has(input.nope), 'a' in input.map]", json!([true, false, true])),
        ("input.?nope.orValue(5)", json!(5)),
        ("[input.?n.orValue(5), input.map[?'z'].orValue(0), input.list[?1].orValue(0)]", json!([7, 0, 1])),
        ("['z' in input.map, 3 in input.list, 'a' in input.list]", json!([false, true, false])),
        ("[size(input.list), input.key.size(), size('abc')]", json!([3, 1, 3])),
        ("[0, 2].map(i, input.list[i] + input.list[input.n - 6])", json!([4, 3])),
        ("input.list[input.whole - 4]", json!(3)),
        ("input.nope > 1 || true", json!(true)),
        ("input.list.sort() + [size(input.map)]", json!([1, 2, 3, 3])),
        ("input.list.sortBy(x, -x)", json!([3, 2, 1])),
        ("[1, '1', 1, [2], [2]].distinct()", json!([1, "1", [2]])),
        ("input.list.exists(x, x > 2) && input.list.all(x, x > 0) && input.list.exists_one(x, x == 1)", json!(true)),
        ("'a-b'.replace('-', '+').upperAscii().split('+').join('/')", json!("A/B")),
        ("['hello'.indexOf('l'), 'hello'.lastIndexOf('l')]", json!([2, 3])),
        ("'%s=%.1f'.format(['x', 1.25 * 2])", json!("x=2.5")),
        ("'abc1'.matches('^[a-z]+\\\\d$') && !matches('x', 'y')", json!(true)),
        ("[math.greatest(1, 5, 2), math.abs(-2), math.ceil(1.2)]", json!([5, 2, 2])),
        ("now.getHours('Europe/Berlin')", json!(16)),
        ("now + duration('1h')", json!("2027-01-04T16:59:00Z")),
        ("timestamp('2027-01-04T16:00:30Z') - now", json!("90s")),
        ("cron('0 9 * * *', 'Europe/Berlin')", json!("2027-01-05T08:00:00Z")),
        ("range(3) + lists.range(1)", json!([0, 1, 2, 0])),
        ("toJson(input.map)", json!(r#"{"a":1,"b":2,"c":3}"#)),
        ("fromJson('{\"a\": [9]}').a[0] / 2", json!(4)),
        ("uuid()", json!(Uuid::max())),
        ("type(input.n) == int", json!(true)),
        ("base64.encode(bytes('hi'))", json!("aGk=")),
    ] {
        assert_eq!(evaluate(source), Ok(expected), "{source}");
    }
}

#[test]
fn a_longer_string_becomes_text_and_data_stays_data() {
    let input = json!({"s": "<% 1 %> $$", "m": {"a": [1]}});
    assert_eq!(render("<% input.s %>: <% input.m %> <% null %>", input), Ok(json!(r#"<% 1 %> $$: {"a":[1]} null"#)));
    assert_eq!(render("<% '<%' %> and <% \"%>\" %>", json!(null)), Ok(json!("<% and %>")));
    assert_eq!(render("<% 1 + 1 %>\n", json!(null)), Ok(json!(2)));
}

#[test]
fn errors_name_the_expression_and_the_cause() {
    assert_eq!(
        evaluate("input.map.z + 1"),
        Err(Error::Failed(r#"<% input.map.z + 1 %>: input.map has no "z""#.into()))
    );
    assert_eq!(evaluate("true + 1"), Err(Error::Failed("<% true + 1 %>: `+` does not apply to bool and int".into())));
    for source in ["1 / 0", "9223372036854775807 + 1", "1.0 / 0", "b'x'", "'x'.matches('(')", "1 +", ""] {
        assert!(matches!(evaluate(source), Err(Error::Failed(_))), "{source}");
    }
}

#[test]
fn no_expression_outruns_its_budget() {
    let doubled = (0..40).fold("['ab']".to_owned(), |text, _| text + ".map(s, s + s)");
    let nested = (0..40).fold("[[1]]".to_owned(), |text, _| text + ".map(l, [l, l])");
    for source in [
        "size(range(1000000000000))",
        "range(3000).all(a, range(3000).all(b, true)) || true",
        "[range(3000)].all(l, l.all(a, l.all(b, true)))",
        "size(input.replace('a', input))",
        "size(range(100000).map(n, '').join(input))",
        "input.indexOf(input.substring(1, 50000) + 'b')",
        "range(100000).exists(n, 'x'.matches('\\\\w{500}'))",
        "range(10000).map(n, input)",
        &doubled,
        &nested,
    ] {
        let result = render(&format!("<% {source} %>"), json!("a".repeat(100_000)));
        assert!(matches!(result, Err(Error::Limit(_))), "{source}: {result:?}");
    }
}

#[test]
fn looking_into_a_large_value_costs_only_the_part_that_is_read() {
    let input = json!({"list": (0..100_000).collect::<Vec<_>>(), "at": 1.0});
    for (source, expected) in [
        ("input.?flag.orValue(1)", 1),
        ("'flag' in input ? 1 : 0", 0),
        ("size(input.list) - 1", 99_999),
        ("input.list[input.at]", 1),
        ("input.list[input.at + 1] * 2", 4),
    ] {
        let before = spent();
        assert_eq!(render(&format!("<% {source} %>"), input.clone()), Ok(json!(expected)), "{source}");
        assert!(spent() - before < 20, "{source}");
    }
    assert!(matches!(render("<% range(100).exists(i, 'x' in input.list) %>", input), Err(Error::Limit(_))));
}

#[test]
fn a_number_is_whole_however_it_was_written() {
    let template = Template::compile(&"<% input %>".into(), &FieldPath::default(), &mut |_, _| ());
    let count = |text: &str| template.typed::<u32>(&Fixed(Payload::parse(text.as_bytes()).unwrap()), "a count").ok();
    assert_eq!([count("4"), count("4.0"), count("4.5")], [Some(4), Some(4), None]);
}

#[test]
fn deep_or_long_expressions_are_refused() {
    for source in [
        "(".repeat(2000) + "1" + &")".repeat(2000),
        "[".repeat(4000),
        "1".to_owned() + &"+1".repeat(2000),
        "input".to_owned() + &".a".repeat(2000),
        "input".to_owned() + &"[0]".repeat(1300),
        "true?1:".repeat(500) + "1",
        "1+".repeat(50_000) + "1",
    ] {
        assert!(evaluate(&source).is_err(), "{}", &source[..20]);
    }
    assert_eq!(evaluate(&("1".to_owned() + &"+1".repeat(90))), Ok(json!(91)));
}

#[test]
fn every_suggested_function_exists() {
    let macros = ["has", "all", "exists", "exists_one", "map", "filter", "sortBy", "uuid"];
    let missing: Vec<_> = FUNCTIONS.split(' ').filter(|name| !is_function(name) && !macros.contains(name)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn any_text_gives_a_value_or_an_error_that_says_something() {
    let pieces = [
        "<%", "%>", "<% ", " %>", "input", ".a", "0", "'", "\"", "\\", "(", ")", "[", "]", "{", "}", "+", "?", ":", "é",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let text: String = (0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        match render(&text, json!({"a": [1]})) {
            Ok(value) => assert!(text.contains(OPEN) || value == json!(text), "{text}"),
            Err(Error::Failed(why) | Error::Limit(why)) => assert!(!why.is_empty(), "{text}"),
        }
    }
}
