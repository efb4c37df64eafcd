use super::*;

#[test]
fn a_longer_string_becomes_text_and_data_stays_data() {
    let input = json!({"s": "<% 1 %> $$", "m": {"a": [1, null]}});
    assert_eq!(
        render("<% input.s %>: <% input.m %>", input),
        Ok(json!(r#"<% 1 %> $$: {"a":[1,null]}"#))
    );
    assert_eq!(
        render("<% '<%' %> and <% \"%>\" %>", json!(null)),
        Ok(json!("<% and %>"))
    );
    assert_eq!(render("<% 1 + 1 %>\n", json!(null)), Ok(json!(2)));
}

#[test]
fn null_is_never_text() {
    for text in [
        "app:<% input %>",
        "<% input.?tag %>-x",
        "<% input %>",
        "<% 'app:%s'.format([input]) %>",
    ] {
        let result = compile(text).unwrap().text(&scope("null"));
        assert!(
            matches!(&result, Err(Error::Failed(why)) if why.contains("is null")),
            "{text}: {result:?}"
        );
    }
    fails(
        "null",
        &[
            ("string(input)", "null"),
            ("'a' + input", "null"),
            ("['a', input].join()", "null"),
        ],
    );
    gives("null", &[("input", "null"), ("toJson(input)", r#""null""#)]);
}

#[test]
fn an_optional_lookup_on_null_is_absent() {
    for source in [
        "input.nil.?tag",
        "input.nil[?'tag']",
        "input.nil[?0]",
        "input.?nil.?tag",
        "input.?nil.tag.name",
        "null.?tag",
    ] {
        gives(
            r#"{"nil": null}"#,
            &[(&format!("{source}.orValue('latest')"), r#""latest""#)],
        );
    }
    gives(
        "[null, {\"a\": 1}]",
        &[
            ("input.map(x, x.?a.orValue(0))", "[0,1]"),
            ("input.map(x, has(x.a))", "[false,true]"),
        ],
    );
}

#[test]
fn format_has_the_clauses_of_cel() {
    gives(
        "0",
        &[
            (
                "'%d%% %.2f %.1e %b %o %X %x'.format([5, 2, 1052.0, 5, 11, -30, 'hi'])",
                r#""5% 2.00 1.1e+03 101 13 -1E 6869""#,
            ),
            (
                "'%s'.format([{'b': [1.5, null], 'a': duration('1m')}])",
                r#""{a: 60s, b: [1.5, null]}""#,
            ),
        ],
    );
}
