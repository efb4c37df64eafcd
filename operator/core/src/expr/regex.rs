//! `matches`. CEL's patterns are RE2's, so they are first translated where the `regex` crates read
//! them otherwise.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use pawl_protocol::clipped;
use regex_automata::meta::{self, Regex};
use regex_automata::nfa::thompson::WhichCaptures;
use regex_syntax::hir::{Hir, HirKind};

use super::meter;

/// Limit on the memory of a compiled pattern. The limit allows `\pL{1,1000}`, which has RE2's
/// largest count.
const MAX_SIZE: usize = 24 << 20;

/// The patterns that one evaluation has compiled, so that a loop pays for each only once.
#[derive(Default)]
pub(super) struct Patterns(BTreeMap<Arc<str>, Pattern>);

struct Pattern {
    regex: Regex,
    /// The number of places that a search can be at in the pattern, which bounds its work for each
    /// byte.
    positions: usize,
}

impl Patterns {
    pub(super) fn matches(&mut self, text: &str, pattern: &Arc<str>) -> Result<bool, String> {
        let pattern = match self.0.entry(pattern.clone()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(compile(pattern)?),
        };
        meter::charge(pattern.positions.saturating_mul(text.len()) / 128)?;
        Ok(pattern.regex.is_match(text))
    }
}

fn compile(pattern: &str) -> Result<Pattern, String> {
    // A Unicode class takes far longer to build than its few characters suggest.
    let classes = pattern.matches("\\p").count() + pattern.matches("\\P").count();
    meter::charge(8 * pattern.len() + 1000 * classes)?;
    let invalid = |why: &dyn std::fmt::Display| {
        format!(
            "the pattern `{}` is not valid: {why}",
            clipped(pattern, 100)
        )
    };
    let hir = regex_syntax::parse(&translate(pattern)).map_err(|error| match &error {
        regex_syntax::Error::Parse(error) => invalid(error.kind()),
        regex_syntax::Error::Translate(error) => invalid(error.kind()),
        other => invalid(other),
    })?;
    let config = meta::Config::new()
        .nfa_size_limit(Some(MAX_SIZE))
        .which_captures(WhichCaptures::Implicit);
    // The DFA engines also compile the pattern in reverse, which is several times larger for a
    // Unicode class.
    let config = config.dfa(false).hybrid(false);
    let regex = meta::Builder::new().configure(config).build_from_hir(&hir);
    // Finding out that a pattern is too large is work too.
    meter::charge_text(regex.as_ref().map_or(MAX_SIZE, Regex::memory_usage))?;
    Ok(Pattern {
        regex: regex.map_err(|_| invalid(&"it repeats too much"))?,
        positions: positions(&hir),
    })
}

fn positions(hir: &Hir) -> usize {
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Repetition(repeated) => positions(&repeated.sub)
            .saturating_mul(repeated.max.unwrap_or(repeated.min).max(1) as usize),
        other => other
            .subs()
            .iter()
            .map(positions)
            .fold(0, usize::saturating_add)
            .max(1),
    }
}

fn translate(pattern: &str) -> String {
    let mut translator = Translator {
        rest: pattern,
        out: String::new(),
    };
    while let Some(c) = translator.next() {
        match c {
            '\\' => translator.escape(),
            '[' => translator.class(),
            '{' if !begins_with_counts(translator.rest) => translator.literal(c),
            _ => translator.out.push(c),
        }
    }
    translator.out
}

/// Returns true if `text` begins with `3}`, `3,}` or `3,5}`. Before anything else, RE2 reads `{` as
/// itself.
fn begins_with_counts(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let after = text.trim_start_matches(is_digit);
    text.starts_with(is_digit)
        && after
            .strip_prefix(',')
            .unwrap_or(after)
            .trim_start_matches(is_digit)
            .starts_with('}')
}

struct Translator<'a> {
    rest: &'a str,
    out: String,
}

impl<'a> Translator<'a> {
    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest
            .strip_prefix(prefix)
            .map(|rest| self.rest = rest)
            .is_some()
    }

    /// Takes the text before `end`, and passes over `end`.
    fn take_until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn literal(&mut self, c: char) {
        regex_syntax::escape_into(c.encode_utf8(&mut [0; 4]), &mut self.out);
    }

    /// Translates what follows a backslash.
    fn escape(&mut self) {
        let Some(c) = self.next() else {
            return self.out.push('\\');
        };
        let translation = match c {
            'd' => "[0-9]".to_owned(),
            'D' => "[^0-9]".to_owned(),
            'w' => "[0-9A-Za-z_]".to_owned(),
            'W' => "[^0-9A-Za-z_]".to_owned(),
            's' => r"[\t\n\f\r\x20]".to_owned(),
            'S' => r"[^\t\n\f\r\x20]".to_owned(),
            'b' | 'B' => format!(r"(?-u:\{c})"),
            'C' => "(?s:.)".to_owned(),
            'Q' => regex_syntax::escape(self.take_until(r"\E")),
            'p' if self.skip("{^") => format!(r"\P{{{}}}", self.take_until("}")),
            'P' if self.skip("{^") => format!(r"\p{{{}}}", self.take_until("}")),
            'p' | 'P' | 'x' | 'u' | 'U' if self.skip("{") => {
                format!(r"\{c}{{{}}}", self.take_until("}"))
            }
            'p' | 'P' => format!(r"\{c}{}", self.next().map(String::from).unwrap_or_default()),
            // A single digit other than 0 would be a back-reference, which the parser refuses by
            // name.
            '0'..='7' if c == '0' || self.rest.starts_with(|next: char| next.is_digit(8)) => {
                let length = self
                    .rest
                    .chars()
                    .take(2)
                    .take_while(|next| next.is_digit(8))
                    .count();
                let (digits, rest) = self.rest.split_at(length);
                self.rest = rest;
                format!(
                    r"\x{{{:x}}}",
                    u32::from_str_radix(&format!("{c}{digits}"), 8).unwrap_or_default()
                )
            }
            '<' | '>' => c.to_string(),
            _ => format!(r"\{c}"),
        };
        self.out.push_str(&translation);
    }

    /// Translates what follows `[`. RE2 has no nested classes and no set operations, so `[`, `&&`
    /// and `--` are plain.
    fn class(&mut self) {
        let opening = if self.skip("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        loop {
            let is_character = self.class_member();
            if is_character && !self.rest.starts_with("-]") && self.skip("-") {
                self.out.push('-');
                self.class_member();
            }
            if self.skip("]") {
                return self.out.push(']');
            }
            if self.rest.is_empty() {
                return;
            }
        }
    }

    /// Translates one member of a class, and returns whether it is a single character, which can
    /// begin a range.
    fn class_member(&mut self) -> bool {
        let named = self
            .rest
            .strip_prefix("[:")
            .map(|name| name.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == '^'));
        if named.is_some_and(|after| after.starts_with(":]")) {
            let name = self.take_until(":]");
            self.out.extend([name, ":]"]);
            return false;
        }
        if self.skip("\\") {
            let is_class = self
                .rest
                .starts_with(['d', 'D', 'w', 'W', 's', 'S', 'p', 'P']);
            self.escape();
            return !is_class;
        }
        self.next().map(|c| self.literal(c)).is_some()
    }
}
