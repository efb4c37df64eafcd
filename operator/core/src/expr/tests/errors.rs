use super::*;

#[test]
fn a_syntax_error_names_its_place_and_cause() {
    fails(
        "0",
        &[
            ("", "the expression is empty"),
            ("1 +", "not complete"),
            ("size(input", "not complete"),
            ("true ? 2", "not complete"),
            ("input ?? 2", "unexpected `?` at column 8"),
            ("input 2", "unexpected `2` at column 7"),
            ("'é' ) 2", "unexpected `)` at column 5"),
            ("input = 2", "unexpected `=` at column 7; compare with `==`"),
            ("true and false", "unexpected `and` at column 6; write `&&`"),
            ("1 +\n * 2", "unexpected `*` at line 2, column 2"),
            ("'abc", "the string at column 1 is not closed"),
            (r"input.matches('\d')", r"write a pattern as in r'\d+'"),
            (r"'\ud800'", "an escape that is not valid"),
            (
                "123456789012345678901234",
                "the number at column 1 is too large",
            ),
            ("while", "`while` at column 1 is a reserved word"),
            ("input.all(x)", "write `all` as in input.list.all(x, x > 0)"),
            ("input.all(x, x, true)", "write `all` as in"),
            ("input.map(1, 2)", "write `map` as in"),
            ("has(input)", "write `has` as in has(input.field)"),
            ("uuid(1)", "write `uuid` as in uuid()"),
        ],
    );
}

#[test]
fn a_failure_names_its_cause() {
    fails(
        r#"{"map": {"a": 1}, "nil": null, "half": 0.5}"#,
        &[
            ("input.map.z + 1", r#"input.map has no "z""#),
            ("input.nil.z", r#"input.nil is null, so it has no "z""#),
            ("[input.map].map(x, x.z)", r#"the map has no "z""#),
            ("[1][1]", "a list of size 1 has no 1"),
            ("true + 1", "`+` does not apply to bool and int"),
            (
                "input.half < 'a'",
                "`<` does not apply to number and string",
            ),
            (
                "input.?half + 1",
                "take the value of an optional with orValue()",
            ),
            ("input.half.orValue(1)", "`orValue` needs an optional"),
            ("input.half ? 1 : 2", "needs true or false, got 0.5"),
            ("[1].filter(x, x)", "`filter` needs true or false, got 1"),
            ("input.nil.map(x, x)", "`map` does not apply to null"),
            ("9223372036854775807 + 1", "out of range for an int"),
            ("-(-9223372036854775808)", "out of range for an int"),
            ("0u - 1u", "out of range for a uint"),
            ("1.0 / 0", "not a finite number"),
            ("math.ceil(size(input) / 2)", "divide by 10.0"),
            ("int('x')", r#""x" cannot be converted to an int"#),
            ("range(input.half)", "`range` needs a whole number, got 0.5"),
            (
                "'ab'.substring(input.half)",
                "`substring` needs a whole number, got 0.5",
            ),
            ("'ab'.charAt(9)", "`charAt`: index out of range: 9"),
            ("[1, 'a'].sort()", "`sort` cannot compare int with string"),
            ("{'a': 1, 'a': 2}", r#"has the key "a" twice"#),
            ("base64.decode('*')", "not base64"),
            ("fromJson('{')", "not JSON"),
            ("'%d %d'.format([1])", "more clauses"),
            ("b'x'", "bytes are not JSON"),
        ],
    );
}

#[test]
fn every_function_gives_a_value_or_a_plain_error_for_any_arguments() {
    let values = "[null, true, -1, 2u, 0.5, fromJson('3.0'), 'a', '', b'a', [1], {'a': 1}, now, \
        duration('1s'), optional.of(1), int]";
    for name in FUNCTIONS.split(' ') {
        let mut is_callable = false;
        for arguments in [
            "",
            "v[input[0]]",
            "v[input[0]], v[input[1]]",
            "v[input[0]], v[input[1]], 1",
            "'a', 'a', 'a'",
            "[1], 0, 1",
        ] {
            let source = format!("<% cel.bind(v, {values}, type({name}({arguments})) != null) %>");
            let template = match compile(&source) {
                Ok(template) => template,
                // Only a macro is refused for the form of its arguments.
                Err(Error::Failed(why)) if why.contains(&format!("write `{name}` as in")) => {
                    is_callable = true;
                    continue;
                }
                Err(error) => panic!("{name}: {error:?}"),
            };
            for pair in 0..15usize.pow(arguments.matches("input").count() as u32) {
                match template.evaluate(&scope(&format!("[{}, {}]", pair % 15, pair / 15))) {
                    Ok(_) => is_callable = true,
                    Err(Error::Failed(message) | Error::Limit(message)) => {
                        let (_, cause) = message.split_once("%>: ").unwrap();
                        let jargon = ["overload", "Int(", "Error", "cannot be evaluated", "@"];
                        assert!(
                            !jargon.iter().any(|word| cause.contains(word)),
                            "{name}: {cause}"
                        );
                        is_callable |= !cause.contains("does not apply")
                            && !cause.contains("needs an argument");
                    }
                }
            }
        }
        assert!(is_callable, "{name}");
    }
}
