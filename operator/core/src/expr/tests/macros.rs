use super::*;

#[test]
fn macros_bind_their_variables() {
    gives(
        r#"{"list": [5, 6, 7], "map": {"b": 2, "a": 1}, "content-type": "text"}"#,
        &[
            (
                "cel.bind(x, 2, cel.bind(y, x + 1, cel.bind(x, y * x, x + y)))",
                "9",
            ),
            ("cel.bind(input, 1, input) + size(input.list)", "4"),
            (
                "[input.list.all(i, x, x == i + 5), input.map.exists(k, v, k == 'b' && v == 2)]",
                "[true,true]",
            ),
            (
                "[input.list.existsOne(i, x, i > 0), input.list.existsOne(i, x, i > 1)]",
                "[false,true]",
            ),
            ("input.list.map(x, x > 5, x * 2)", "[12,14]"),
            ("input.list.transformList(i, x, i != 1, i * x)", "[0,14]"),
            (
                "input.map.transformList(k, v, k + string(v))",
                r#"["a1","b2"]"#,
            ),
            (
                "input.map.transformMap(k, v, k != 'a', v * 10)",
                r#"{"b":20}"#,
            ),
            (
                "input.map.transformMapEntry(k, v, {v: k})",
                r#"{"1":"a","2":"b"}"#,
            ),
            (
                "[input.?list.optMap(l, l[0]), input.?map.optFlatMap(m, m.?z)]",
                "[5,null]",
            ),
            (
                "[[?input.?z, ?input.list[?0]], {?'z': input.?z}]",
                "[[5],{}]",
            ),
            (
                "[input.`content-type`, has(input.`a.b`)]",
                r#"["text",false]"#,
            ),
            (
                "[type(input.?z) == optional_type, type(now) == google.protobuf.Timestamp]",
                "[true,true]",
            ),
        ],
    );
}

#[test]
fn a_decisive_condition_absorbs_the_error_of_another() {
    gives(
        "0",
        &[
            ("[0, 1].exists(x, 1 / x == 1)", "true"),
            ("[0, 1].all(x, 1 / x == 2)", "false"),
            ("1 / 0 > 0 && false", "false"),
        ],
    );
    fails(
        "0",
        &[
            ("[0, 1].all(x, 1 / x == 1)", "division by zero"),
            ("1 / 0 > 0 || false", "division by zero"),
        ],
    );
}

#[test]
fn the_checker_is_told_of_paths_and_functions_but_not_of_variables() {
    let expression =
        Expression::parse("cel.bind(x, steps.a.output, x.all(k, v, math.abz(v) > input[k].n))")
            .unwrap();
    let paths: Vec<_> = expression
        .paths()
        .iter()
        .map(|path| (path.root.as_str(), path.key(0)))
        .collect();
    assert_eq!(paths, [("steps", Some("a")), ("input", None)]);
    assert_eq!(expression.calls(), ["math.abz"]);
}
