//! A run's labels, and label selectors in kubectl's syntax.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::text::clipped;

/// The labels by which a run can be found.
pub type Labels = BTreeMap<String, String>;

const MAX_LABELS: usize = 64;

/// Refuses more labels than a run may have, and any label that Kubernetes would refuse.
pub fn check_labels(labels: &Labels) -> Result<(), String> {
    if labels.len() > MAX_LABELS {
        return Err(format!("over the limit of {MAX_LABELS} labels"));
    }
    labels
        .iter()
        .try_for_each(|(key, value)| check_key(key).and(check_value(value)))
}

fn is_word(text: &str, max_length: usize) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    text.len() <= max_length
        && text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text
            .chars()
            .all(|c| is_plain(c) || matches!(c, '-' | '_' | '.'))
}

fn is_domain(text: &str) -> bool {
    is_word(text, 253) && !text.contains(|c: char| c == '_' || c.is_ascii_uppercase())
}

fn check_key(key: &str) -> Result<(), String> {
    match key.split_once('/') {
        Some((prefix, name)) if is_domain(prefix) && is_word(name, 63) => Ok(()),
        None if is_word(key, 63) => Ok(()),
        _ => Err(format!(
            "{:?} is not a label's key, such as `team` or `example.com/team`",
            clipped(key, 64)
        )),
    }
}

fn check_value(value: &str) -> Result<(), String> {
    if value.is_empty() || is_word(value, 63) {
        return Ok(());
    }
    Err(format!(
        "{:?} is not a label's value: use up to 63 letters, digits and `-_.`",
        clipped(value, 64)
    ))
}

/// One part of a selector.
#[derive(Debug, PartialEq, Serialize)]
pub struct Requirement {
    /// The label's key.
    pub key: String,
    /// The values that the label may have. With `None`, the label only has to exist.
    pub among: Option<Vec<String>>,
    /// True if the requirement is negated.
    pub negated: bool,
}

impl Requirement {
    /// Reads a selector such as `team=shop,tier in (web,db),!canary`.
    pub fn parse_all(selector: &str) -> Result<Vec<Self>, String> {
        let mut is_in_list = false;
        let parts = selector.split(|c| {
            is_in_list = c == '(' || (is_in_list && c != ')');
            c == ',' && !is_in_list
        });
        parts
            .map(str::trim)
            .filter(|part| !part.is_empty())
            .map(Self::parse)
            .collect()
    }

    fn parse(part: &str) -> Result<Self, String> {
        let listed = part.strip_suffix(')').and_then(|part| part.split_once('('));
        let listed =
            listed.and_then(|(head, list)| Some((head.trim_end().rsplit_once(' ')?, list)));
        let (key, among, negated) = match (listed, part.split_once('=')) {
            (Some(((key, word @ ("in" | "notin")), list)), _) => (key, Some(list), word == "notin"),
            (_, Some((key, value))) => match key.strip_suffix('!') {
                Some(key) => (key, Some(value), true),
                None => (key, Some(value.strip_prefix('=').unwrap_or(value)), false),
            },
            _ => part
                .strip_prefix('!')
                .map_or((part, None, false), |key| (key, None, true)),
        };
        let among: Option<Vec<_>> = among.map(|list| {
            list.split(',')
                .map(|value| value.trim().to_owned())
                .collect()
        });
        check_key(key.trim())?;
        among
            .iter()
            .flatten()
            .try_for_each(|value| check_value(value))?;
        Ok(Self {
            key: key.trim().to_owned(),
            among,
            negated,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_selector_reads_as_kubectl_reads_it() {
        let found =
            Requirement::parse_all("a=1, b==2,c!=3,d in (4, 5),x.io/e notin (6),f,!g").unwrap();
        let shown: Vec<_> = found
            .iter()
            .map(|part| {
                format!(
                    "{}{}{:?}",
                    if part.negated { "!" } else { "" },
                    part.key,
                    part.among.as_deref().map(<[_]>::concat)
                )
            })
            .collect();
        let expected =
            r#"aSome("1") bSome("2") !cSome("3") dSome("45") !x.io/eSome("6") fNone !gNone"#;
        assert_eq!(shown.join(" "), expected);
        for bad in ["a=b=c", "a in (b", "=b", "a b", "a=\0"] {
            assert!(Requirement::parse_all(bad).is_err(), "{bad}");
        }
    }
}
