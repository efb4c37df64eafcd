use super::*;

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
        "range(100000).exists(n, 'x'.matches(r'\\w{500}' + string(n)))",
        "input.matches('(aa|ab){1000}c')",
        "range(100000).exists(n, 'x'.matches('((a{999}){999}){999}'))",
        "range(3000).all(i, a, range(3000).all(j, b, true))",
        "size(range(3000).transformList(i, a, range(3000).transformMap(j, b, 0)))",
        "cel.bind(l, range(3000), l.all(a, l == l))",
        "cel.bind(l, range(3000), size(l.map(a, l).flatten()))",
        "size(range(10000).map(n, input).sort())",
        "size(range(10000).map(n, input).distinct())",
        "size('%s'.format([range(10000).map(n, input)]))",
        "range(10000).exists(n, input in {'a': 1})",
        &format!("{nested} == {nested}"),
        &format!("size({nested}.distinct())"),
        "range(10000).map(n, input)",
        &doubled,
        &nested,
    ] {
        let result = render(&format!("<% {source} %>"), json!("a".repeat(100_000)));
        assert!(
            matches!(result, Err(Error::Limit(_))),
            "{source}: {result:?}"
        );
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
        ("input.?list[?5].orValue(0)", 5),
        ("[7].map(i, input.list[i])[0]", 7),
        ("input.list[input.at + 1] * 2", 4),
    ] {
        let before = spent();
        assert_eq!(
            render(&format!("<% {source} %>"), input.clone()),
            Ok(json!(expected)),
            "{source}"
        );
        assert!(spent() - before < 20, "{source}");
    }
    assert!(matches!(
        render("<% range(100).exists(i, 'x' in input.list) %>", input),
        Err(Error::Limit(_))
    ));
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
        let result = evaluate(&source);
        assert!(
            matches!(&result, Err(Error::Failed(why)) if why.contains("over the limit")),
            "{result:?}"
        );
    }
    assert_eq!(
        evaluate(&("1".to_owned() + &"+1".repeat(90))),
        Ok(json!(91))
    );
}

#[test]
fn a_loop_costs_the_same_for_each_item() {
    for source in [
        "input.map(x, x * 2)",
        "input.filter(x, input[x] >= 0)",
        "input.transformList(i, x, i + x)",
        "input.transformMap(i, x, x)",
        "input.transformMapEntry(i, x, {string(x): i})",
        "input.sortBy(x, -x).distinct()",
        r"input.filter(x, string(x).matches(r'^[\pL\d]{1,9}$'))",
    ] {
        let input = json!((0..20_000).collect::<Vec<_>>());
        let before = spent();
        assert_eq!(
            render(&format!("<% size({source}) %>"), input),
            Ok(json!(20_000)),
            "{source}"
        );
        assert!(spent() - before < 15 * 20_000, "{source}");
    }
}

#[test]
fn the_deepest_value_fits_the_stack() {
    let deeper = format!(".map(l, {}l{})", "[".repeat(70), "]".repeat(70));
    let source = format!(
        "cel.bind(l, [1]{}, [l == l, size(toJson(l)), size('%s'.format([l].distinct()))])",
        deeper.repeat(26)
    );
    assert_eq!(evaluate(&source), Ok(json!([true, 3643, 3643])));
}
