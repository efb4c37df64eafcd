//! One expression, from its source to its value.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

use pawl_protocol::{Payload, clipped};
use serde::{Deserialize, Serialize};

use super::analysis::{Analysis, analyze};
use super::evaluate::Evaluator;
use super::lower::lower;
use super::meter;
use super::node::Node;
use super::parse::parse;
use super::path::{Path, Scope};
use super::program::Program;

const MAX_LENGTH: usize = 4096;
/// The stack size for the deepest recursion that an expression of [`MAX_LENGTH`] can cause, in a
/// debug build too.
const PARSER_STACK: usize = 256 << 20;
/// The stack size for each kilobyte of an expression. A longer expression can build values that
/// nest more deeply.
const EVALUATOR_STACK: usize = if cfg!(debug_assertions) {
    16 << 20
} else {
    1 << 20
};

/// The reason that an expression has no value.
#[derive(Debug, PartialEq)]
pub(crate) enum Error {
    Failed(String),
    Limit(String),
}

/// One CEL expression, which is stored as its source and compiled on first use.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Expression {
    source: String,
    #[serde(skip)]
    program: OnceLock<Box<Result<Program, String>>>,
}

impl Expression {
    pub(super) fn parse(source: &str) -> Result<Self, String> {
        let expression = Self {
            source: source.trim().to_owned(),
            program: OnceLock::new(),
        };
        expression.program()?;
        Ok(expression)
    }

    fn program(&self) -> Result<&Program, String> {
        self.program
            .get_or_init(|| Box::new(compile(&self.source)))
            .as_ref()
            .as_ref()
            .map_err(Clone::clone)
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    /// Returns every path that the expression reads from its scope.
    pub(crate) fn paths(&self) -> Vec<&Path> {
        self.program()
            .into_iter()
            .flat_map(|program| &program.paths)
            .collect()
    }

    /// Returns the names of the functions that the expression calls.
    pub(crate) fn calls(&self) -> &[String] {
        self.program().map_or(&[], |program| &program.calls)
    }

    pub(crate) fn analysis(&self) -> Analysis {
        self.program().map(analyze).unwrap_or_default()
    }

    /// Returns true if the expression is one path into its scope, and nothing more.
    pub(super) fn is_path(&self) -> bool {
        self.program()
            .is_ok_and(|program| matches!(program.root, Node::Read(_)))
    }

    pub(super) fn evaluate(&self, scope: &dyn Scope) -> Result<Payload, Error> {
        let program = self.program().map_err(Error::Failed)?;
        self.run(program, &program.root, scope)
    }

    /// Evaluates the `n` of an expression that is all `range(n)`, so that the list need not be
    /// made.
    pub(super) fn range(&self, scope: &dyn Scope) -> Option<Result<Payload, Error>> {
        let program = self.program().ok()?;
        let Node::Call(name, arguments) = &program.root else {
            return None;
        };
        let ("range" | "lists.range", [count]) = (name.as_str(), arguments.as_slice()) else {
            return None;
        };
        Some(self.run(program, count, scope))
    }

    /// Prefixes the cause of an error with the expression's source.
    pub(super) fn locate(&self, why: &str) -> String {
        format!(
            "<% {} %>: {}",
            clipped(&self.source, 200),
            clipped(why, 500)
        )
    }

    fn run(&self, program: &Program, node: &Node, scope: &dyn Scope) -> Result<Payload, Error> {
        let evaluate = || Evaluator::new(&program.paths, scope).payload(node);
        let guarded = || {
            catch_panic(evaluate)
                .unwrap_or_else(|| Err("the expression cannot be evaluated".to_owned()))
        };
        let stack = EVALUATOR_STACK * (1 + self.source.len() / 1024);
        let result = meter::run(|| match node {
            // A plain path does not recurse, and is too common to justify allocating a stack.
            Node::Read(path) if program.paths[*path].is_literal() => evaluate(),
            _ => stacker::maybe_grow(stack, 2 * stack, guarded),
        });
        result
            .map_err(|why| Error::Limit(self.locate(&why)))?
            .map_err(|why| Error::Failed(self.locate(&why)))
    }
}

fn compile(source: &str) -> Result<Program, String> {
    if source.len() > MAX_LENGTH {
        return Err(format!(
            "the expression is over the limit of {MAX_LENGTH} bytes"
        ));
    }
    let compiled = stacker::grow(PARSER_STACK, || catch_panic(|| lower(&parse(source)?)));
    compiled
        .unwrap_or_else(|| Err("it is not valid CEL".to_owned()))
        .map_err(|why| format!("cannot parse <% {} %>: {why}", clipped(source, 200)))
}

/// Runs `work`, and returns `None` if it panics, so that a bug in an expression's evaluation fails
/// one step and not the whole process. This crate's tests let the panic through, so that no test
/// can mistake a panic for an ordinary error.
fn catch_panic<T>(work: impl FnOnce() -> T) -> Option<T> {
    if cfg!(test) {
        return Some(work());
    }
    catch_unwind(AssertUnwindSafe(work)).ok()
}
