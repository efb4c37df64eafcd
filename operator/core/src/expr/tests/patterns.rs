use super::*;

#[test]
fn patterns_mean_what_they_mean_in_re2() {
    for (pattern, matching, other) in [
        (r"^\w{3,32}$", "user_42", "usér"),
        (r"^\d+$", "123", "١٢٣"),
        (r"^\D\W\S$", "١é\u{a0}", "1é\u{a0}"),
        (r"^[\d\s]+$", "1 \t", "1\u{b}"),
        (r"^[^\W\d]$", "a", "é"),
        (r"\bcaf\b", "café", "cafe"),
        (r"a\Bb", "ab", "a b"),
        (r"^\Qa.b*\E+$", "a.b**", "axb"),
        (r"^\Q(a", "(a", "a"),
        (r"^\pL{1,1000}$", "Zoë", "Zo3"),
        (r"^\p{Greek}\p{^Greek}$", "αa", "αα"),
        (r"^.{1,1000}$", "é", ""),
        (r"^a{,2}{x}$", "a{,2}{x}", "aa"),
        (r"^\101\x42\x{43}\0$", "ABC\0", "ABC"),
        (r"^\<a\>$", "<a>", "a"),
        (r"^[a&&b~~[]+$", "a&~[", "c"),
        (r"^[]a-c-]+$", "]b-", "d"),
        (r"^[\w-.]+$", "a-.", "a,"),
        (r"^[+--]+$", "+,-", "."),
        (r"^[[:alpha:]_]+$", "a_", "é"),
        (r"(?i)^(?P<name>é)\z", "É", "É\n"),
    ] {
        let result = render(
            "<% input.texts.map(x, x.matches(input.pattern)) %>",
            json!({"pattern": pattern, "texts": [matching, other]}),
        );
        assert_eq!(result, Ok(json!([true, false])), "{pattern}");
    }
}

#[test]
fn a_bad_pattern_is_quoted_as_it_was_written() {
    fails(
        "0",
        &[
            (
                r"'a'.matches(r'(\d')",
                r"the pattern `(\d` is not valid: unclosed group",
            ),
            (r"'a'.matches(r'[a')", "unclosed character class"),
            (r"'a'.matches(r'(a)\1')", "backreferences are not supported"),
            (r"'a'.matches('(?=a)')", "look-ahead"),
        ],
    );
}
