//! Where each field of a document is in its file, and where kubectl would not read what was meant.

use std::ops::Range;

use pawl_core::check::{FieldPath, PathSegment, Problem};
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

/// What YAML 1.1 takes for a boolean, and YAML 1.2 does not.
const BOOLEANS: [&str; 16] =
    ["y", "Y", "yes", "Yes", "YES", "n", "N", "no", "No", "NO", "on", "On", "ON", "off", "Off", "OFF"];
const MAX_TRAPS: usize = 200;

#[derive(Default)]
pub(super) struct Positions {
    root: Node,
    pub traps: Vec<Problem>,
}

#[derive(Default)]
struct Node {
    key: Option<Range<usize>>,
    /// Set if it is a scalar.
    value: Option<Range<usize>>,
    start: usize,
    is_map: bool,
    children: Vec<(PathSegment, Node)>,
    /// In a map, the key whose value comes next.
    pending: Option<(PathSegment, Range<usize>)>,
}

impl Node {
    fn next_segment(&self) -> PathSegment {
        self.pending.as_ref().map_or(PathSegment::Index(self.children.len()), |(key, _)| key.clone())
    }
}

impl Positions {
    /// Those of each document in `text`, which begins `offset` bytes into its file.
    pub(super) fn of(text: &str, offset: usize) -> Vec<Self> {
        let (mut documents, mut open, mut current) = (Vec::new(), Vec::<Node>::new(), Self::default());
        for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
            let range = span.byte_range().map_or(offset..offset, |range| range.start + offset..range.end + offset);
            let mut trap = |open: &[Node], message| {
                let path = FieldPath(open.iter().map(Node::next_segment).collect());
                current.traps.extend((current.traps.len() < MAX_TRAPS).then_some(Problem { path, message }));
            };
            if let Some(tag) = event.tag().filter(|tag| !tag.is_yaml_core_schema()) {
                trap(
                    &open,
                    format!("kubectl takes `{}` for a YAML tag and drops it; quote the whole value", tag.original()),
                );
            }
            let is_key = open.last().is_some_and(|parent| parent.is_map && parent.pending.is_none());
            let node = match event {
                Event::Scalar { value, style, tag, .. } if is_key => {
                    open.last_mut().into_iter().for_each(|parent| {
                        parent.pending = Some((PathSegment::Field(value.to_string()), range.clone()))
                    });
                    if matches!(style, ScalarStyle::Plain { .. }) && tag.is_none() && BOOLEANS.contains(&&*value) {
                        trap(
                            &open,
                            format!(
                                "kubectl turns the unquoted key `{value}` into a boolean; quote it, as \"{value}\""
                            ),
                        );
                    }
                    continue;
                }
                Event::Scalar { .. } | Event::Alias { .. } => {
                    Node { start: range.start, value: Some(range), ..Node::default() }
                }
                Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                    open.push(Node {
                        start: range.start,
                        is_map: matches!(event, Event::MappingStart { .. }),
                        ..Node::default()
                    });
                    continue;
                }
                Event::MappingEnd { .. } | Event::SequenceEnd { .. } => open.pop().unwrap_or_default(),
                _ => continue,
            };
            match open.last_mut() {
                Some(parent) => {
                    let segment = parent.next_segment();
                    parent.children.push((segment, Node { key: parent.pending.take().map(|(_, key)| key), ..node }));
                }
                None => documents.push(Self { root: node, traps: std::mem::take(&mut current.traps) }),
            }
        }
        documents
    }

    /// The text to point at for `path`: its value if that is short, or else its key, or else what it is missing from.
    pub(super) fn find(&self, path: &FieldPath, is_about_key: bool) -> Range<usize> {
        let mut node = &self.root;
        for segment in &path.0 {
            match node.children.iter().find(|(found, _)| found == segment) {
                Some((_, child)) => node = child,
                None => break,
            }
        }
        let value = node.value.clone().filter(|value| !is_about_key && !value.is_empty());
        let first_key = || node.children.first().and_then(|(_, child)| child.key.clone());
        value.or(node.key.clone()).or_else(first_key).unwrap_or(node.start..node.start)
    }
}
