//! Builds JSON values from the YAML parser's events, as kubectl does.
//!
//! No YAML library for Rust has kubectl's rules for scalars, keys and merges, so they are applied
//! here. Wherever the result may not be what was written, the document gets a problem.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pawl_core::check::{FieldPath, PathSegment, Problem, Severity};
use pawl_protocol::clipped;
use serde_json::{Map, Value};
use serde_saphyr::granit_parser::{
    Event, Options, Parser, ScalarStyle, StrInput, StructureStyle, Tag,
};

use super::positions::Positions;
use super::scalars;
use super::syntax::{self, RawScalar};

const MAX_DEPTH: usize = 120;
/// The approximate bytes that anchors and aliases may copy in one document, which is far more than
/// a resource can hold.
const MAX_COPIED: usize = 64 << 20;
const MAX_PROBLEMS: usize = 200;

#[derive(Default)]
pub(super) struct Document {
    pub value: Value,
    pub positions: Positions,
    /// The problems with the document's YAML. Their paths begin at the document's root.
    pub problems: Vec<LocatedProblem>,
}

/// A problem, and the bytes of the file to point at.
pub(super) struct LocatedProblem {
    pub range: Range<usize>,
    pub problem: Problem,
}

/// Why a file cannot be parsed, and at which byte.
pub(super) struct ParseError {
    pub at: usize,
    pub why: String,
}

/// The parser that kubectl gives a file to. JSON has none of YAML's ambiguities.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Notation {
    Yaml,
    Json,
}

/// Returns the documents in `text`, which begins `offset` bytes into its file.
pub(super) fn documents(
    text: &str,
    offset: usize,
    notation: Notation,
) -> Result<Vec<Document>, ParseError> {
    let mut options = Options::default();
    options.emit_anchor_events = true;
    options.set_emit_comments(false);
    let parser = Parser::new_from_str_with_options(text, options);
    let mut reader = Reader {
        text,
        offset,
        notation,
        parser,
        state: State::default(),
    };
    let mut documents = Vec::new();
    let mut previous_end = offset;
    loop {
        match reader.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(documents),
            (Event::DocumentStart { .. }, range) => {
                let (before, rest) = text.split_at(range.start - offset);
                let between = before.get(previous_end - offset..).unwrap_or_default();
                reader.add_if_error(
                    &range,
                    syntax::check_separator(between, rest, documents.is_empty()),
                );
                let first = reader.next()?;
                let (value, positions) = reader.node(first, false)?;
                documents.push(Document {
                    value,
                    positions,
                    problems: std::mem::take(&mut reader.state).problems,
                });
            }
            (Event::DocumentEnd { .. }, range) => previous_end = range.start,
            _ => {}
        }
    }
}

type Spanned<'a> = (Event<'a>, Range<usize>);

struct Reader<'a> {
    text: &'a str,
    offset: usize,
    notation: Notation,
    parser: Parser<'a, StrInput<'a>>,
    state: State,
}

/// The reader's state within one document.
#[derive(Default)]
struct State {
    path: FieldPath,
    anchors: BTreeMap<usize, Value>,
    copied: usize,
    problems: Vec<LocatedProblem>,
    warnings: usize,
}

impl<'a> Reader<'a> {
    /// Returns the next event that is not the name of an anchor.
    fn next(&mut self) -> Result<Spanned<'a>, ParseError> {
        let end = self.offset + self.text.len();
        let next = self.parser.next().ok_or_else(|| ParseError {
            at: end,
            why: "the file ends too soon".to_owned(),
        })?;
        let (event, span) = next.map_err(|error| {
            let at = self
                .text
                .char_indices()
                .nth(error.marker().index())
                .map_or(end, |(at, _)| self.offset + at);
            ParseError {
                at,
                why: error.info(),
            }
        })?;
        let range = span.byte_range().map_or(end..end, |range| {
            range.start + self.offset..range.end + self.offset
        });
        let Event::Anchor { name, .. } = &event else {
            return Ok((event, range));
        };
        if !name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_'))
        {
            self.add_error(
                &range,
                "kubectl takes only letters, digits, `-` and `_` in the name of an anchor",
            );
        }
        self.next()
    }

    fn push(&mut self, range: &Range<usize>, problem: Problem) {
        // Warnings are counted apart, so that they never crowd out an error.
        let State {
            problems, warnings, ..
        } = &mut self.state;
        let is_warning = problem.severity == Severity::Warning;
        if (if is_warning {
            *warnings
        } else {
            problems.len() - *warnings
        }) < MAX_PROBLEMS
        {
            *warnings += usize::from(is_warning);
            problems.push(LocatedProblem {
                range: range.clone(),
                problem,
            });
        }
    }

    fn add_error(&mut self, range: &Range<usize>, message: impl Into<String>) {
        self.push(range, Problem::new(&self.state.path, message));
    }

    fn add_if_error(&mut self, range: &Range<usize>, result: Result<(), String>) {
        result.unwrap_or_else(|message| self.add_error(range, message));
    }

    /// Reads the value that begins with `first`.
    fn node(
        &mut self,
        first: Spanned<'a>,
        in_flow: bool,
    ) -> Result<(Value, Positions), ParseError> {
        let (event, range) = first;
        let mut positions = Positions {
            start: range.start,
            ..Positions::default()
        };
        if self.state.path.0.len() > MAX_DEPTH {
            return Err(too_deep(range.start));
        }
        self.check_indentation(&range, in_flow);
        let value = match &event {
            Event::SequenceStart { style, .. } => {
                self.list(&mut positions, *style == StructureStyle::Flow)?
            }
            Event::MappingStart { style, .. } => {
                self.map(&mut positions, *style == StructureStyle::Flow)?
            }
            Event::Alias { anchor_id, .. } => {
                positions.value = Some(range.clone());
                let why = || ParseError {
                    at: range.start,
                    why: "an alias cannot be within its own anchor".to_owned(),
                };
                let anchored = self.state.anchors.get(anchor_id).cloned().ok_or_else(why)?;
                self.count_copy(&anchored, self.state.path.0.len(), range.start)?;
                anchored
            }
            _ => {
                positions.value = Some(range.clone());
                self.scalar(&event, &range, in_flow)
            }
        };
        self.add_if_error(&range, check_tag(event.tag(), &value));
        self.anchor(&event, &value, range.start)?;
        Ok((value, positions))
    }

    fn check_indentation(&mut self, range: &Range<usize>, in_flow: bool) {
        if self.notation == Notation::Yaml && !in_flow {
            self.add_if_error(
                range,
                syntax::check_indentation(&self.text[..range.start - self.offset]),
            );
        }
    }

    fn anchor(&mut self, event: &Event, value: &Value, at: usize) -> Result<(), ParseError> {
        let Some(id) = event.anchor_id() else {
            return Ok(());
        };
        self.state.anchors.insert(id, value.clone());
        self.count_copy(value, 0, at)
    }

    /// Counts a copy of `value` that is put `depth` levels deep against the limits.
    fn count_copy(&mut self, value: &Value, depth: usize, at: usize) -> Result<(), ParseError> {
        self.state.copied += size_of::<Value>() + value.as_str().map_or(0, str::len);
        match value {
            _ if depth > MAX_DEPTH => Err(too_deep(at)),
            _ if self.state.copied > MAX_COPIED => Err(ParseError {
                at,
                why: "its aliases expand to over the limit of 64 MiB".to_owned(),
            }),
            Value::Array(list) => list
                .iter()
                .try_for_each(|item| self.count_copy(item, depth + 1, at)),
            Value::Object(map) => map.iter().try_for_each(|(key, item)| {
                self.state.copied += size_of::<String>() + key.len();
                self.count_copy(item, depth + 1, at)
            }),
            _ => Ok(()),
        }
    }

    fn raw_scalar<'b>(
        &self,
        event: &'b Event,
        range: &Range<usize>,
        in_flow: bool,
    ) -> Option<RawScalar<'b>>
    where
        'a: 'b,
    {
        let (text, style) = event.scalar()?;
        let (before, after) = self.text.split_at(range.end - self.offset);
        let is_omitted = matches!(style, ScalarStyle::Plain { implicit: true, .. });
        let (text, source) = if is_omitted {
            ("", "")
        } else {
            (text, &before[range.start - self.offset..])
        };
        Some(RawScalar {
            text,
            style,
            source,
            before: &before[..range.start - self.offset],
            after,
            in_flow,
        })
    }

    fn scalar(&mut self, event: &Event, range: &Range<usize>, in_flow: bool) -> Value {
        let Some(raw) = self.raw_scalar(event, range, in_flow) else {
            return Value::Null;
        };
        let value = match event.tag().and_then(Tag::core_suffix) {
            Some(tag) => scalars::resolve_as(tag, raw.text),
            None if raw.is_plain() => scalars::resolve(raw.text),
            None => Some(raw.text.into()),
        };
        let Some(value) = value else {
            self.add_error(
                range,
                format!("JSON has no number `{}`; quote it if it is text", raw.text),
            );
            return Value::Null;
        };
        let path = &self.state.path;
        let mut problem = scalars::check_rounding(raw.text, &value, path);
        if self.notation == Notation::Yaml {
            problem = (raw.check().err().map(|why| Problem::new(path, why)))
                .or(problem)
                .or_else(|| {
                    scalars::check_spelling(raw.text, &value, path)
                        .filter(|_| event.tag().is_none())
                })
                .or_else(|| raw.warning(path).map(|why| Problem::warning(path, why)));
        }
        problem
            .into_iter()
            .for_each(|problem| self.push(range, problem));
        value
    }

    fn list(&mut self, positions: &mut Positions, in_flow: bool) -> Result<Value, ParseError> {
        let mut list = Vec::new();
        loop {
            let first = self.next()?;
            if matches!(first.0, Event::SequenceEnd { .. }) {
                return Ok(list.into());
            }
            self.state.path.0.push(PathSegment::Index(list.len()));
            let (item, position) = self.node(first, in_flow)?;
            positions
                .children
                .extend(self.state.path.0.pop().map(|segment| (segment, position)));
            list.push(item);
        }
    }

    fn map(&mut self, positions: &mut Positions, in_flow: bool) -> Result<Value, ParseError> {
        let mut map = Map::new();
        let mut written = BTreeSet::new();
        loop {
            let (event, range) = self.next()?;
            if matches!(event, Event::MappingEnd { .. }) {
                return Ok(map.into());
            }
            let is_merge = event.tag().is_none()
                && self
                    .raw_scalar(&event, &range, in_flow)
                    .is_some_and(|key| key.is_plain() && key.text == "<<");
            let key = self.enter_key((event, range.clone()), in_flow)?;
            let first = self.next()?;
            let is_list = matches!(first.0, Event::SequenceStart { .. });
            let (value, position) = self.node(first, in_flow)?;
            if is_merge {
                self.add_if_error(&range, merge(&mut map, value, is_list));
            } else {
                if !written.insert(key.clone()) {
                    self.add_error(
                        &range,
                        "this key is written twice, and kubectl would keep only the last",
                    );
                }
                map.insert(key, value);
            }
            let position = Positions {
                key: Some(range),
                ..position
            };
            positions
                .children
                .extend(self.state.path.0.pop().map(|segment| (segment, position)));
        }
    }

    /// Reads the key that begins with `first`, and adds it to the path.
    fn enter_key(&mut self, first: Spanned<'a>, in_flow: bool) -> Result<String, ParseError> {
        let (event, range) = &first;
        let Some(key) = self.raw_scalar(event, range, in_flow) else {
            // A nested key counts towards the depth limit, as a value does.
            let range = range.clone();
            self.state.path.0.push(PathSegment::Field("?".to_owned()));
            let (key, _) = self.node(first, in_flow)?;
            if !key.is_string() {
                self.add_error(
                    &range,
                    "a key must be text; if this is a value that begins with `{`, quote it",
                );
            }
            return Ok(key.as_str().map_or_else(|| key.to_string(), str::to_owned));
        };
        self.state
            .path
            .0
            .push(PathSegment::Field(key.text.to_owned()));
        self.check_indentation(range, in_flow);
        let is_typed = key.is_plain() && event.tag().is_none();
        if self.notation == Notation::Yaml {
            let result = key.check().and(if is_typed {
                scalars::check_key(key.text)
            } else {
                Ok(())
            });
            self.add_if_error(range, result.and(check_tag(event.tag(), &key.text.into())));
            if in_flow && key.source.contains(['\r', '\n']) {
                self.add_error(
                    range,
                    "kubectl cannot read a key that spans lines; is a `,` missing?",
                );
            }
            if is_typed && in_flow && key.after.trim_start().starts_with([',', '}']) {
                let why = "this is read as a key with no value; put a space after `:`, or quote \
                    text that has a `,`";
                self.push(range, Problem::warning(&self.state.path, why).about_key());
            }
        }
        let value = if is_typed {
            scalars::resolve(key.text).unwrap_or_default()
        } else {
            key.text.into()
        };
        self.anchor(event, &value, range.start)?;
        Ok(key.text.to_owned())
    }
}

fn too_deep(at: usize) -> ParseError {
    ParseError {
        at,
        why: format!("it is over the limit of {MAX_DEPTH} levels of nesting"),
    }
}

/// Refuses a tag unless it only names the type that `value` has.
fn check_tag(tag: Option<&Tag>, value: &Value) -> Result<(), String> {
    let Some(tag) = tag else { return Ok(()) };
    let name = clipped(&tag.original(), 64);
    match (tag.core_suffix(), value) {
        (Some("str"), Value::String(_))
        | (Some("bool"), Value::Bool(_))
        | (Some("null"), Value::Null)
        | (Some("float"), Value::Number(_))
        | (Some("seq"), Value::Array(_))
        | (Some("map"), Value::Object(_)) => Ok(()),
        (Some("int"), _) if value.is_i64() => Ok(()),
        (Some(_), _) => Err(format!("the value does not fit its tag `{name}`")),
        (None, _) if name.starts_with("!!") => Err(format!(
            "the tag `{name}` is not supported; write the value itself"
        )),
        (None, _) => Err(format!(
            "kubectl takes `{name}` for a YAML tag and drops it; quote the whole value"
        )),
    }
}

/// Applies `<<: value` to `map`. Of a list of maps, the first that has a key gives its value.
fn merge(map: &mut Map<String, Value>, value: Value, is_list: bool) -> Result<(), String> {
    let sources = match value {
        Value::Array(list) if is_list => list,
        other => vec![other],
    };
    let mut merged = Map::new();
    for source in sources.into_iter().rev() {
        let Value::Object(source) = source else {
            return Err("`<<` takes a map, or a list of maps".to_owned());
        };
        merged.extend(source);
    }
    let replaced = merged
        .iter()
        .find(|(key, value)| map.get(*key).is_some_and(|earlier| earlier != *value));
    let result = replaced.map_or(Ok(()), |(key, _)| {
        Err(format!(
            "kubectl lets this `<<` replace the earlier `{}`, which other YAML readers keep; \
             put one `<<` first, as in `<<: [*a, *b]`, where the first to have a key wins",
            clipped(key, 64)
        ))
    });
    map.extend(merged);
    result
}
