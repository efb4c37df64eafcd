//! Errors and warnings about a resource, each with the path of its field.

use std::collections::BTreeSet;
use std::fmt;

use pawl_protocol::clipped;

use crate::references::Reference;

/// The path of a field, such as `spec.steps[2].activity.queue`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldPath(pub Vec<PathSegment>);

/// One part of a [`FieldPath`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathSegment {
    /// A key of a map.
    Field(String),
    /// A position in a list.
    Index(usize),
}

impl FieldPath {
    /// Creates the path of a top-level field.
    pub fn of(name: &str) -> Self {
        Self::default().field(name)
    }

    /// Returns the path of a field of this map.
    pub fn field(&self, name: &str) -> Self {
        self.with(PathSegment::Field(name.to_owned()))
    }

    /// Returns the path of an item of this list.
    pub fn index(&self, index: usize) -> Self {
        self.with(PathSegment::Index(index))
    }

    fn with(&self, segment: PathSegment) -> Self {
        Self(self.0.iter().cloned().chain([segment]).collect())
    }
}

impl fmt::Display for FieldPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, segment) in self.0.iter().enumerate() {
            match segment {
                PathSegment::Field(name) if position == 0 => f.write_str(&clipped(name, 64))?,
                PathSegment::Field(name) => write!(f, ".{}", clipped(name, 64))?,
                PathSegment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// The path of the faulty field.
    pub path: FieldPath,
    /// A description of the problem, and of how to fix it.
    pub message: String,
    /// An error refuses the resource, and a warning does not.
    pub severity: Severity,
    /// The part of the field that is at fault: its key or its value.
    pub target: Target,
}

/// The checker's confidence that a [`Problem`] is a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The result would be wrong, so the resource is refused.
    Error,
    /// The resource may be intended as written, so it is accepted.
    Warning,
}

/// The part of the field that is at fault: its key or its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Target {
    Key,
    Value,
}

impl Problem {
    /// Creates an error in the value at `path`.
    pub fn new(path: &FieldPath, message: impl Into<String>) -> Self {
        Self {
            path: path.clone(),
            message: message.into(),
            severity: Severity::Error,
            target: Target::Value,
        }
    }

    /// Creates a warning about the value at `path`.
    pub fn warning(path: &FieldPath, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::new(path, message)
        }
    }

    /// Returns the same problem, about the field's key.
    pub fn about_key(self) -> Self {
        Self {
            target: Target::Key,
            ..self
        }
    }

    /// Returns the first twenty of `problems`, as one line.
    pub fn join(problems: &[Self]) -> String {
        let shown: Vec<_> = problems.iter().take(20).map(Self::to_string).collect();
        match problems.len() - shown.len() {
            0 => shown.join("; "),
            more => format!("{}; and {more} more", shown.join("; ")),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path, self.message)
    }
}

/// The problems found so far, without those that only follow from another.
#[derive(Debug, Default)]
pub struct Problems {
    errors: BTreeSet<Problem>,
    warnings: BTreeSet<Problem>,
    references: Vec<(FieldPath, Reference)>,
    /// Fields whose values were replaced to let checking go on.
    replaced: BTreeSet<FieldPath>,
}

impl Problems {
    /// Limit on the errors, and on the warnings. More would not help the reader, and each
    /// suggestion costs a search.
    const MAX: usize = 200;

    /// Reports `problem`, unless the problem only follows from another.
    pub fn push(&mut self, problem: Problem) {
        let follows = |length| {
            self.replaced
                .contains(&FieldPath(problem.path.0[..length].to_vec()))
        };
        let found = match problem.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        if found.len() < Self::MAX && !(0..=problem.path.0.len()).any(follows) {
            found.insert(problem);
        }
    }

    /// Reports an error at `path`.
    pub fn add(&mut self, path: &FieldPath, message: impl Into<String>) {
        self.push(Problem::new(path, message));
    }

    /// Reports a warning at `path`.
    pub fn warn(&mut self, path: &FieldPath, message: impl Into<String>) {
        self.push(Problem::warning(path, message));
    }

    /// Records a reference to another resource, for a caller that can check it.
    pub fn refer(&mut self, path: &FieldPath, reference: Reference) {
        self.references.push((path.clone(), reference));
    }

    /// Takes out the references that have been recorded.
    pub fn take_references(&mut self) -> Vec<(FieldPath, Reference)> {
        std::mem::take(&mut self.references)
    }

    /// Reports `result`'s error at `path`.
    pub fn note<T>(&mut self, path: &FieldPath, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.add(path, message)).ok()
    }

    /// Reports that the map at `path` has none of `fields`, unless one is there but malformed.
    pub fn add_lacking(&mut self, path: &FieldPath, fields: &[&str], message: impl Into<String>) {
        if !fields
            .iter()
            .any(|field| self.replaced.contains(&path.field(field)))
        {
            self.add(path, message);
        }
    }

    /// Marks the value at `path` as replaced, so that later problems there are dropped as
    /// consequences of the first.
    pub fn replace(&mut self, path: FieldPath) {
        self.replaced.insert(path);
    }

    /// Returns true if no more errors will be recorded.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= Self::MAX
    }

    /// Returns true if there is no error. There may be warnings.
    pub fn is_empty(&self) -> bool {
        self.errors.is_empty()
    }

    /// Returns the errors, in the order of their paths.
    pub fn into_vec(self) -> Vec<Problem> {
        self.errors.into_iter().collect()
    }

    /// Returns the errors, and then the warnings about the fields that have no error.
    pub fn with_warnings(self) -> Vec<Problem> {
        let refused: BTreeSet<_> = self.errors.iter().map(|error| error.path.clone()).collect();
        self.errors
            .into_iter()
            .chain(
                self.warnings
                    .into_iter()
                    .filter(|found| !refused.contains(&found.path)),
            )
            .collect()
    }
}

/// Returns the candidate of which `word` is most likely a misspelling, if any is close. The result
/// is never `word` itself.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let candidates = candidates
        .into_iter()
        .filter(|candidate| *candidate != word);
    let word = clipped(word, 64).to_lowercase();
    let near = candidates.filter(|candidate| candidate.len().abs_diff(word.len()) <= 8);
    let scored = near.map(|candidate| {
        (
            strsim::osa_distance(&word, &candidate.to_lowercase()),
            candidate,
        )
    });
    scored
        .filter(|(distance, _)| *distance <= word.len().max(3) / 3)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Returns "; did you mean …?" if one of `candidates` is close to `word`, and otherwise an empty
/// string.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, candidates).map_or_else(String::new, |near| format!("; did you mean `{near}`?"))
}
