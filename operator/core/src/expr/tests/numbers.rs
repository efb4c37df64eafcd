use super::*;

#[test]
fn division_is_exact_if_either_side_is_data() {
    gives(
        r#"{"total": 20.00, "n": 7, "list": [7], "zero": 0}"#,
        &[
            ("input.total / 8", "2.5"),
            ("14 / (input.n + 1)", "1.75"),
            ("input.n / 2u", "3.5"),
            ("-input.n / 2", "-3.5"),
            ("input.n / size([1, 2])", "3.5"),
            ("input.list.map(x, x / 2)", "[3.5]"),
            (
                "input.list.transformList(i, x, (i + 1) / 2 + x / 2)",
                "[3.5]",
            ),
            ("cel.bind(x, input.n, x / 2)", "3.5"),
            ("fromJson('7') / 2", "3.5"),
            ("{'a': input.n}.a / 2", "3.5"),
            ("{input.n: 0}.map(key, key / 2)", "[3.5]"),
            ("math.floor(input.n) / 2", "3.5"),
            ("math.abs(input.n) / 2", "3.5"),
            ("math.bitAnd(input.n, 7) / 2", "3.5"),
            // A default that replaces data divides as the data would.
            ("input.?missing.orValue(7) / 2", "3.5"),
            ("(has(input.missing) ? input.missing : 7) / 2", "3.5"),
            ("math.greatest(input.zero, 7) / 2", "3.5"),
        ],
    );
}

#[test]
fn integers_by_their_own_text_divide_as_in_cel() {
    gives(
        r#"{"n": 7, "list": [1, 2, 3]}"#,
        &[
            (
                "[7 / 2, index / 2, int(input.n) / 2, size(input.list) / 2]",
                "[3,3,3,1]",
            ),
            ("(input.n > 0 ? 7 : size(input.list)) / 2", "3"),
            ("range(input.n).map(i, i / 2)", "[0,0,1,1,2,2,3]"),
            ("cel.bind(x, 7, x / 2)", "3"),
        ],
    );
}

#[test]
fn the_spelling_of_a_number_changes_no_result() {
    for input in ["2", "2.0", "2.00", "2e0", "0.2E+1"] {
        gives(
            input,
            &[
                (
                    "[input / 4, 5 % input, input % 1.5, input * 3, input - 0.5]",
                    "[0.5,1,0.5,6,1.5]",
                ),
                (
                    "[input == 2, input == 2.0, input < 2.5, input in [2], 2u in [input], input \
                     in {2: 0}]",
                    "[true,true,true,true,true,true]",
                ),
                (
                    "[math.round(input), math.floor(input), math.ceil(input), \
                     math.trunc(input), math.abs(input)]",
                    "[2,2,2,2,2]",
                ),
                (
                    "[math.sign(input), math.sqrt(input * 2), math.bitShiftLeft(input, input), \
                     math.bitOr(input, 1u)]",
                    "[1,2,8,3]",
                ),
                (
                    "[math.isNaN(input), math.isInf(input), math.isFinite(input)]",
                    "[false,false,true]",
                ),
                (
                    "[string(input), '%d %.2f %s %x'.format([input, input, input, input])]",
                    r#"["2","2 2.00 2 2"]"#,
                ),
                (
                    "[range(input), [5, 6, 7][input], [5, 6, 7].slice(0, input), \
                     [[[1]]].flatten(input)]",
                    "[[0,1],7,[5,6],[1]]",
                ),
                (
                    "['abcd'.substring(input), 'abc'.charAt(input), 'a,b,c'.split(',', input)]",
                    r#"["cd","c",["a","b,c"]]"#,
                ),
                ("[2.5, input, 1].sort() == [1, 2, 2.5]", "true"),
                ("size([input, 2, 2.0, 2u].distinct())", "1"),
                (
                    "[type(input) == double, int(input), timestamp(input)]",
                    r#"[true,2,"1970-01-01T00:00:02Z"]"#,
                ),
            ],
        );
        let template = compile("<% input %>").unwrap();
        assert_eq!(template.typed::<u32>(&scope(input), "a count"), Ok(2));
        assert_eq!(
            compile("<% range(input) %>").unwrap().items(&scope(input)),
            Ok(Items::Range(2))
        );
    }
    assert!(
        compile("<% input %>")
            .unwrap()
            .typed::<u32>(&scope("4.5"), "a count")
            .is_err()
    );
}

#[test]
fn whole_numbers_and_fractions_mix() {
    gives(
        "[19.99, 20.00, 5]",
        &[
            ("input.map(p, math.round(p * 100))", "[1999,2000,500]"),
            ("input.map(p, double(p) % 2 > 0)", "[true,false,true]"),
            ("input.sort()", "[5,19.99,20.00]"),
            ("input.sortBy(p, -p)", "[20.00,19.99,5]"),
            ("input.map(p, p % 2 > 0)", "[true,false,true]"),
            ("input.map(p, type(p) == double)", "[true,true,true]"),
            ("[math.greatest(input), math.least(input)]", "[20.00,5]"),
            ("input[2] * 1000000000 * 5000000000", "25000000000000000000"),
            ("input[1] * 1e15 * 1e15 * 1e15 > 1e46", "true"),
        ],
    );
    for input in ["20", "19.99"] {
        let zero = "division by zero";
        fails(
            input,
            &[
                ("input / 0", zero),
                ("input / 0.0 > 1", zero),
                ("input % 0", zero),
                ("1.5 / (input - input)", zero),
            ],
        );
        fails(
            input,
            &[
                ("input * 1e308 > 0", "too large"),
                ("double(input) / 0 > 1", zero),
            ],
        );
    }
}

#[test]
fn a_number_that_nothing_computes_with_keeps_its_text() {
    for number in [
        "123456789012345678901234",
        "1234567.123456789012345",
        "20.00",
        "1E3",
        "-0",
        &"9".repeat(60),
    ] {
        let input = format!(r#"{{"n": {number}, "list": [{{"n": {number}}}]}}"#);
        for source in [
            "input.n",
            "[input.n][0]",
            "{'a': input.n}.a",
            "input.list.filter(x, x.n == input.n)[0].n",
            "input.list.map(x, x.n).distinct().sort().reverse()[0]",
            "(input.list + []).sortBy(x, x.n)[0].n",
            "input.transformMap(key, value, value).n",
            "input.?n.orValue(0)",
            "true ? input.n : 0",
            "cel.bind(x, input.n, x)",
            "fromJson(toJson(input)).n",
        ] {
            gives(&input, &[(source, number)]);
        }
        gives(&input, &[("input.list", &format!(r#"[{{"n":{number}}}]"#))]);
        let text = compile("<% input.n %> <% input.list %>")
            .unwrap()
            .text(&scope(&input));
        assert_eq!(text, Ok(format!(r#"{number} [{{"n":{number}}}]"#)));
    }
}

#[test]
fn a_long_id_is_never_rounded() {
    let ids = "[123456789012345678901235, 123456789012345678901234]";
    gives(
        ids,
        &[
            (
                "[input[0] == input[1], input[0] > input[1], input[0] in [input[1]], \
                 size(input.distinct())]",
                "[false,true,false,2]",
            ),
            (
                "input.sort()",
                "[123456789012345678901234,123456789012345678901235]",
            ),
            (
                "[input[0] + 1, input[0] % 10, math.floor(input[0])]",
                "[123456789012345678901236,5,123456789012345678901235]",
            ),
            (
                "[string(input[0]), '%d'.format(input), '%.0f'.format(input)].distinct()",
                r#"["123456789012345678901235"]"#,
            ),
            ("double(input[0]) + 0.5", "1.2345678901234569e+23"),
            ("{input[0]: 1}", r#"{"123456789012345678901235":1}"#),
        ],
    );
    fails(
        ids,
        &[
            ("input[0] + 0.5", "would round"),
            ("input[0] / 10", "would round"),
            ("int(input[0])", "64 bits"),
        ],
    );

    gives(
        "18446744073709551615",
        &[(
            "[math.bitAnd(input, 255), math.bitShiftRight(input, 63), uint(input)]",
            "[255,1,18446744073709551615]",
        )],
    );

    let longer = format!("[{0}2, {0}1]", "1".repeat(50));
    gives(
        &longer,
        &[(
            "[input[0] == input[1], input[0] > input[1]]",
            "[false,true]",
        )],
    );
    fails(
        &longer,
        &[
            ("input[0] + 1", "would round"),
            ("input[0] % 10", "would round"),
        ],
    );
}
