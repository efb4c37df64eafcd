//! Finds the YAML that kubectl's older parser refuses or reads differently, and the text that YAML
//! cuts or joins.

use pawl_core::check::{FieldPath, PathSegment};
use serde_saphyr::granit_parser::ScalarStyle;

/// A scalar, with the text of the file around it.
pub(super) struct RawScalar<'a> {
    /// The scalar's value, with escapes and line breaks processed.
    pub text: &'a str,
    pub style: ScalarStyle,
    /// The scalar as it is written in the file.
    pub source: &'a str,
    /// The file before the scalar.
    pub before: &'a str,
    /// The file after the scalar.
    pub after: &'a str,
    /// True if the scalar is within `[]` or `{}`.
    pub in_flow: bool,
}

impl RawScalar<'_> {
    pub(super) fn is_plain(&self) -> bool {
        matches!(self.style, ScalarStyle::Plain { .. })
    }

    /// Refuses a spelling that kubectl does not read as YAML 1.2 does.
    pub(super) fn check(&self) -> Result<(), String> {
        let in_flow = self.is_plain() && self.in_flow && !self.source.is_empty();
        let colon_is_next = self
            .after
            .strip_prefix(':')
            .is_some_and(|rest| rest.starts_with([',', '[', ']', '{', '}']));
        let why = match self.style {
            _ if in_flow && (self.text.contains('?') || self.text.starts_with(':')) => {
                "kubectl cannot read an unquoted `?` or a leading `:` within [] or {}; quote the \
                 value"
            }
            _ if in_flow && colon_is_next => {
                "kubectl takes the `:` as part of this key; put a space after it"
            }
            ScalarStyle::DoubleQuoted { .. }
                if escapes(self.source).any(|rest| rest.starts_with('/')) =>
            {
                "kubectl does not know the escape `\\/`; write `/`"
            }
            ScalarStyle::DoubleQuoted { .. } if escapes(self.source).any(is_surrogate) => {
                "kubectl cannot read a pair of `\\u` escapes in YAML; write the character itself"
            }
            ScalarStyle::Literal { .. } | ScalarStyle::Folded { .. }
                if self.text.trim_start_matches('\n').starts_with('\t') =>
            {
                "kubectl cannot read a block whose first line begins with a tab; indent it with \
                 spaces"
            }
            _ => return Ok(()),
        };
        Err(why.to_owned())
    }

    /// Describes how YAML has cut or joined the value at `path`, if its writer may not expect that.
    pub(super) fn warning(&self, path: &FieldPath) -> Option<&'static str> {
        let rest = self.after.trim_start_matches([' ', '\t']);
        let rest = if self.source.is_empty() {
            rest.trim_start_matches([':', ' ', '\t'])
        } else {
            rest
        };
        if let Some(comment) = rest.strip_prefix('#').filter(|_| self.is_plain()) {
            let has_open_quote = is_script(path)
                && ['"', '\'']
                    .iter()
                    .any(|quote| self.text.matches(*quote).count() % 2 == 1);
            if has_open_quote || comment.starts_with(|c: char| c.is_alphanumeric() || c == '!') {
                return Some(
                    "YAML takes the `#` and all after it as a comment; quote the value if they \
                     are part of it",
                );
            }
        }
        if self.is_plain()
            && matches!(self.source, "~" | "null" | "Null" | "NULL")
            && is_env_value(path)
        {
            return Some(
                "YAML reads this as null, which leaves the variable empty; quote it if it is text",
            );
        }
        let header = if is_script(path) {
            self.before.trim_end().lines().next_back()
        } else {
            None
        };
        if header
            .and_then(|line| line.split_once("script:"))
            .is_some_and(|(_, rest)| rest.contains(" #!"))
        {
            return Some(
                "YAML takes the `#!` beside `script:` as a comment; write `|` there, and `#!` on \
                 the next line",
            );
        }
        let count_lines = |text: &str| text.lines().filter(|line| !line.trim().is_empty()).count();
        let is_joined = match self.style {
            ScalarStyle::Literal { .. } => false,
            // A backslash at the end of a line joins it to the next on purpose, and `\n` breaks
            // one.
            ScalarStyle::DoubleQuoted { .. }
                if escapes(self.source).any(|rest| rest.starts_with(['n', '\r', '\n'])) =>
            {
                false
            }
            _ => count_lines(self.text).max(1) < count_lines(self.source),
        };
        (is_joined && is_script(path)).then_some(
            "YAML joins the lines of this script with spaces; begin it with `|` to keep them",
        )
    }
}

/// Returns true if `path` is the `script` of a pod or a queue's activity, or a word of a `command`.
fn is_script(path: &FieldPath) -> bool {
    let owner = match &path.0[..] {
        [owner @ .., last] if is(last, "script") => owner,
        [owner @ .., list, PathSegment::Index(_)] if is(list, "command") => owner,
        _ => return false,
    };
    matches!(owner, [.., outer, inner] if is(inner, "pod") || is(outer, "activities"))
}

/// Returns true if `path` takes only a string, so that quoting is the only fix for a number there.
pub(super) fn needs_text(path: &FieldPath) -> bool {
    is_script(path) || is_env_value(path)
}

fn is_env_value(path: &FieldPath) -> bool {
    match &path.0[..] {
        [.., list, PathSegment::Index(_), last] => is(list, "env") && is(last, "value"),
        _ => false,
    }
}

fn is(segment: &PathSegment, name: &str) -> bool {
    matches!(segment, PathSegment::Field(field) if field == name)
}

/// Returns advice for the `line` on which the parser stopped. `rest` is the text that is left.
pub(super) fn help(line: &str, rest: &str) -> Option<&'static str> {
    if line.contains("<%") {
        Some("quote a value that has an expression in it, as in \"<% … %>\"")
    } else if rest.starts_with("```") {
        Some("remove the Markdown fence around the YAML")
    } else if rest.starts_with(['*', '@', '`', '%']) {
        Some("quote a value that begins with `*`, `@`, `%` or a backtick, as in \"*/5 * * * *\"")
    } else if line.matches(": ").count() > 1 {
        Some("quote a value that has `: ` in it")
    } else {
        None
    }
}

/// Returns the text after each backslash that begins an escape.
fn escapes(source: &str) -> impl Iterator<Item = &str> {
    source
        .split("\\\\")
        .flat_map(|part| part.split('\\').skip(1))
}

fn is_surrogate(escape: &str) -> bool {
    let code = escape
        .strip_prefix('u')
        .and_then(|rest| u32::from_str_radix(rest.get(..4)?, 16).ok());
    code.is_some_and(|code| char::from_u32(code).is_none())
}

/// Refuses a tab in the indentation of the value that follows `before`, or at the start of a blank
/// line above it.
pub(super) fn check_indentation(before: &str) -> Result<(), String> {
    let rest = before.trim_end_matches([' ', '\t', '-', '?']);
    let follows_line_of_tabs = before[before.trim_end().len()..].contains("\n\t");
    if follows_line_of_tabs || (rest.ends_with('\n') && before[rest.len()..].contains('\t')) {
        let why = "kubectl cannot read a tab in the indentation of this line or of a blank one \
            above it; use spaces";
        return Err(why.to_owned());
    }
    Ok(())
}

/// Finds the first character that kubectl rejects or takes for a line break. Returns its offset and
/// advice.
pub(super) fn unreadable_character(text: &str) -> Option<(usize, String)> {
    let is_unreadable = |c: char| {
        (c.is_control() && !matches!(c, '\t' | '\n' | '\r'))
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    let (at, found) = text.char_indices().find(|(_, c)| is_unreadable(*c))?;
    let code = u32::from(found);
    Some((
        at,
        format!(
            "kubectl cannot read the character U+{code:04X}; remove it, or write \\u{code:04X} in \
             double quotes"
        ),
    ))
}

/// Finds the first no-break space where YAML needs a plain space. Returns its offset and advice.
pub(super) fn no_break_space(text: &str) -> Option<(usize, String)> {
    let mut spaces = text.match_indices('\u{a0}').map(|(at, _)| at);
    let at = spaces.find(|at| {
        text[..*at]
            .trim_end_matches(' ')
            .ends_with([':', '-', '\n'])
    })?;
    Some((
        at,
        "this is a no-break space (U+00A0); replace it with a plain space".to_owned(),
    ))
}

/// Refuses the start of a document that kubectl would not find, as it splits a file at the lines
/// that are `---`.
///
/// `before` is the text between the previous document and this one, and `rest` begins with this
/// one.
pub(super) fn check_separator(before: &str, rest: &str, is_first: bool) -> Result<(), String> {
    let after_marker = rest
        .strip_prefix("---")
        .map(|rest| rest.split('\n').next().unwrap_or_default().trim());
    let why = match after_marker {
        _ if before.lines().any(|line| line.starts_with('%')) => {
            "kubectl cannot read a `%` directive; remove it"
        }
        Some(text) if before.ends_with('\r') || text.contains('\r') => {
            "kubectl does not see a `---` among lines that end in \\r alone; save the file with \
             \\n or \\r\\n"
        }
        Some(text) if !text.is_empty() && !text.starts_with('#') => {
            "kubectl needs `---` on a line of its own"
        }
        None if !is_first => "kubectl ignores a document that does not begin with `---`",
        _ => return Ok(()),
    };
    Err(why.to_owned())
}
