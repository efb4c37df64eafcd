use super::*;

#[test]
fn duration_reads_what_fields_read_and_all_of_it() {
    gives(
        "10",
        &[
            ("duration('5d')", r#""432000s""#),
            (
                "[duration('1h 30m'), duration('12h 1d'), duration('-1.5h')]",
                r#"["5400s","129600s","-5400s"]"#,
            ),
            ("duration('1500us')", r#""0.0015s""#),
            (
                "duration(string(input / 3) + 's').getMilliseconds()",
                "3333",
            ),
        ],
    );
    let cause = "is not a duration such as";
    fails(
        "0",
        &[
            ("duration('1h30')", cause),
            ("duration('1month')", cause),
            ("duration('5s later')", cause),
        ],
    );
    fails("0", &[("duration('320000000000s')", "10,000 years")]);
}

#[test]
fn timestamps_are_in_utc() {
    gives(
        r#""2027-01-01T00:30:00.000000001+01:00""#,
        &[
            (
                "cel.bind(t, timestamp(input), [t.getHours(), t.getDate(), t.getMonth(), \
                 t.getFullYear()])",
                "[23,31,11,2026]",
            ),
            (
                "cel.bind(t, timestamp(input), [t.getDayOfWeek(), t.getDayOfYear(), \
                 t.getDayOfMonth()])",
                "[4,364,30]",
            ),
            (
                "cel.bind(t, timestamp(input), [t.getHours('Asia/Tokyo'), t.getMinutes('-02:30')])",
                "[8,0]",
            ),
            ("timestamp(input)", r#""2026-12-31T23:30:00.000000001Z""#),
            (
                "string(timestamp(input))",
                r#""2026-12-31T23:30:00.000000001Z""#,
            ),
            ("timestamp(1700000000.1)", r#""2023-11-14T22:13:20.1Z""#),
            (
                "timestamp('9999-12-31T23:59:59Z')",
                r#""9999-12-31T23:59:59Z""#,
            ),
        ],
    );
}

#[test]
fn a_timestamp_needs_a_time_and_a_zone_within_range() {
    fails(
        "0",
        &[
            ("timestamp('2027-03-01')", "a time and a zone"),
            ("timestamp('2027-03-01T10:00:00')", "a time and a zone"),
            (
                "timestamp('9999-12-31T23:59:59Z') + duration('1s')",
                "years 1 to 9999",
            ),
            ("timestamp(1700000000000)", "years 1 to 9999"),
            ("now - timestamp('0001-01-01T00:00:00Z')", "292 years"),
            ("now.getHours('Berlin')", "not a time zone"),
        ],
    );
}
