//! Maps each field of a document to its position in the file.

use std::ops::Range;

use pawl_core::check::{FieldPath, PathSegment, Target};

/// The place of one value, and of the values within it, as byte offsets into the file.
#[derive(Default)]
pub(super) struct Positions {
    pub start: usize,
    /// Set if the value belongs to a map.
    pub key: Option<Range<usize>>,
    /// Set if the value is a scalar or an alias.
    pub value: Option<Range<usize>>,
    pub children: Vec<(PathSegment, Positions)>,
}

impl Positions {
    /// Returns the bytes to point at for `path`: a scalar value, or else the key, or else the
    /// parent that lacks the field.
    pub(super) fn find(&self, path: &FieldPath, target: Target) -> Range<usize> {
        let mut node = self;
        for segment in &path.0 {
            match node.children.iter().find(|(found, _)| found == segment) {
                Some((_, child)) => node = child,
                None => break,
            }
        }
        let value = node
            .value
            .clone()
            .filter(|value| target == Target::Value && !value.is_empty());
        let first_key = || {
            node.children
                .first()
                .and_then(|(_, child)| child.key.clone())
        };
        value
            .or(node.key.clone())
            .or_else(first_key)
            .unwrap_or(node.start..node.start)
    }
}
