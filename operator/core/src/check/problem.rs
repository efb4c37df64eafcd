//! What is wrong, and where.

use std::collections::BTreeSet;
use std::fmt;

use pawl_protocol::clipped;

/// The way to a field, such as `spec.steps[2].activity.queue`.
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
    /// The path of a top-level field.
    pub fn of(name: &str) -> Self {
        Self::default().field(name)
    }

    /// The path of a field of this map.
    pub fn field(&self, name: &str) -> Self {
        self.with(PathSegment::Field(name.to_owned()))
    }

    /// The path of an item of this list.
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

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    /// Where.
    pub path: FieldPath,
    /// What, and how to mend it.
    pub message: String,
}

impl Problem {
    /// A problem at `path`.
    pub fn new(path: &FieldPath, message: impl Into<String>) -> Self {
        Self { path: path.clone(), message: message.into() }
    }

    /// The first twenty of `problems`, as one line.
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
    found: BTreeSet<Problem>,
    /// Fields whose values were replaced to let checking go on.
    replaced: BTreeSet<FieldPath>,
}

impl Problems {
    /// Checking stops helping long before this, and each suggestion costs a search.
    const MAX: usize = 200;

    /// Reports a problem at `path`.
    pub fn add(&mut self, path: &FieldPath, message: impl Into<String>) {
        let follows = |length| self.replaced.contains(&FieldPath(path.0[..length].to_vec()));
        if !self.is_full() && !(0..=path.0.len()).any(follows) {
            self.found.insert(Problem::new(path, message));
        }
    }

    /// Reports `result`'s error at `path`.
    pub fn note<T>(&mut self, path: &FieldPath, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.add(path, message)).ok()
    }

    /// Reports that the map at `path` has none of `fields`, unless one is there but malformed.
    pub fn add_lacking(&mut self, path: &FieldPath, fields: &[&str], message: impl Into<String>) {
        if !fields.iter().any(|field| self.replaced.contains(&path.field(field))) {
            self.add(path, message);
        }
    }

    /// Says that whatever else is found at `path` follows from what has been reported.
    pub(super) fn replace(&mut self, path: FieldPath) {
        self.replaced.insert(path);
    }

    /// Whether no more will be recorded.
    pub fn is_full(&self) -> bool {
        self.found.len() >= Self::MAX
    }

    /// Whether nothing is wrong.
    pub fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    /// The problems, in the order of their paths.
    pub fn into_vec(self) -> Vec<Problem> {
        self.found.into_iter().collect()
    }
}

pub(super) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = clipped(word, 64).to_lowercase();
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= 8);
    let scored = near.map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate));
    scored.filter(|(distance, _)| *distance <= word.len().max(3) / 3).min().map(|(_, candidate)| candidate)
}

/// "; did you mean …?" if one of `candidates` is close to `word`, or else nothing.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, candidates).map_or_else(String::new, |near| format!("; did you mean `{near}`?"))
}
