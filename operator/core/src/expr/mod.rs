//! CEL in `<% %>`.
//!
//! ```text
//! string -> template -> CEL's parser -> rewrite -> CEL's evaluator, under a meter -> JSON
//! ```
//!
//! Whatever an expression says, evaluating it takes bounded time, memory and stack.

mod convert;
mod functions;
mod meter;
mod path;
mod rewrite;
mod template;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, OnceLock};

use cel::common::types::CelString;
use cel::common::value::{CowVal, Val};
use cel::context::VariableResolver;
use cel::{Context, ExecutionError, IdedExpr};
use pawl_protocol::{Payload, clipped};
use serde::{Deserialize, Serialize};

pub(crate) use functions::{NAMES as FUNCTIONS, is_function};
pub(crate) use meter::spent;
pub(crate) use path::{Datum, Path, Scope};
pub(crate) use template::{Items, OPEN, Template};

use rewrite::{Compiled, Read};

const MAX_LENGTH: usize = 4096;
/// Room for the deepest recursion that an expression of [`MAX_LENGTH`] can cause, in a debug build too.
const PARSER_STACK: usize = 256 << 20;
const EVALUATOR_STACK: usize = if cfg!(debug_assertions) { 16 << 20 } else { 1 << 20 };

/// Why an expression has no value.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error("{0}")]
    Failed(String),
    #[error("{0}")]
    Limit(String),
}

impl From<String> for Error {
    fn from(message: String) -> Self {
        Self::Failed(message)
    }
}

/// One CEL expression. It is stored as its source, and compiled on first use.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Expression {
    source: String,
    #[serde(skip)]
    compiled: OnceLock<Box<Result<Compiled, String>>>,
}

impl Expression {
    fn parse(source: &str) -> Result<Self, String> {
        let expression = Self { source: source.trim().to_owned(), compiled: OnceLock::new() };
        expression.compiled()?;
        Ok(expression)
    }

    fn compiled(&self) -> Result<&Compiled, String> {
        self.compiled.get_or_init(|| Box::new(compile(&self.source))).as_ref().as_ref().map_err(Clone::clone)
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    /// Everything that it reads from its scope.
    pub(crate) fn paths(&self) -> Vec<&Path> {
        let reads = self.compiled().into_iter().flat_map(|compiled| &compiled.reads);
        reads.flat_map(|read| read.path.with_lookups()).collect()
    }

    /// The names of the functions that it calls.
    pub(crate) fn calls(&self) -> &[String] {
        self.compiled().map_or(&[], |compiled| &compiled.calls)
    }

    fn evaluate(&self, scope: &dyn Scope) -> Result<Payload, Error> {
        let compiled = self.compiled()?;
        let result = match compiled.lone_path() {
            Some(path) => path.read(scope, convert::to_payload).map_err(Error::Failed),
            None => execute(&compiled.ast, &compiled.reads, scope),
        };
        self.blame(result)
    }

    /// The `n` of an expression that is all `range(n)`, so that the list need not be made.
    fn range(&self, scope: &dyn Scope) -> Option<Result<Payload, Error>> {
        let compiled = self.compiled().ok()?;
        Some(self.blame(execute(compiled.range_length()?, &compiled.reads, scope)))
    }

    fn blame(&self, result: Result<Payload, Error>) -> Result<Payload, Error> {
        let place = |why: String| format!("<% {} %>: {}", clipped(&self.source, 200), clipped(&why, 500));
        result.map_err(|error| match error {
            Error::Failed(why) => Error::Failed(place(why)),
            Error::Limit(why) => Error::Limit(place(why)),
        })
    }
}

fn compile(source: &str) -> Result<Compiled, String> {
    if source.len() > MAX_LENGTH {
        return Err(format!("the expression is over the limit of {MAX_LENGTH} bytes"));
    }
    let parse = || match functions::ENV.parser().max_recursion_depth(rewrite::MAX_DEPTH as u16).parse(source) {
        Ok(ast) => rewrite::compile(ast),
        Err(errors) => Err(errors.errors.first().map_or_else(String::new, |first| {
            let why = first.msg.split(" expecting {").next().unwrap_or_default();
            format!("cannot parse <% {} %>: {}", clipped(source, 200), clipped(why, 200))
        })),
    };
    stacker::grow(PARSER_STACK, || catch_unwind(parse))
        .unwrap_or_else(|_| Err(format!("cannot parse <% {} %>", clipped(source, 200))))
}

fn execute(ast: &IdedExpr, reads: &[Read], scope: &dyn Scope) -> Result<Payload, Error> {
    let values = reads.iter().map(|_| OnceLock::new()).collect();
    let resolver = Resolver { reads, scope, values, missing: Mutex::default() };
    let run = || {
        let mut context = Context::with_env(functions::ENV.clone());
        context.set_variable_resolver(&resolver);
        context.set_interrupt(&meter::Iterations);
        let value = context.resolve(ast).map_err(|error| resolver.explain(&error))?;
        convert::from_cel(&value).map(|json| Payload::of(&json))
    };
    let result = meter::run(|| {
        stacker::maybe_grow(EVALUATOR_STACK, 2 * EVALUATOR_STACK, || catch_unwind(AssertUnwindSafe(run)))
    });
    Ok(result.map_err(Error::Limit)?.unwrap_or_else(|_| Err("the expression cannot be evaluated".to_owned()))?)
}

/// Gives CEL only the parts of the scope that it reads, when it reads them.
struct Resolver<'a> {
    reads: &'a [Read],
    scope: &'a dyn Scope,
    values: Vec<OnceLock<Option<Box<dyn Val>>>>,
    missing: Mutex<Vec<(usize, String)>>,
}

impl Resolver<'_> {
    fn explain(&self, error: &ExecutionError) -> String {
        if let ExecutionError::UndeclaredReference(name) = error
            && let Ok(missing) = self.missing.lock()
            && let Some((_, why)) = missing.iter().find(|(index, _)| Some(*index) == rewrite::read_index(name))
        {
            return why.clone();
        }
        match error {
            ExecutionError::FunctionError { message, .. } => message.clone(),
            other => other.to_string(),
        }
    }
}

impl VariableResolver for Resolver<'_> {
    fn resolve<'b>(&'b self, name: &str) -> Option<CowVal<'b, 'b>> {
        if name == rewrite::UUID {
            return Some(CowVal::owned(CelString::from(self.scope.uuid().to_string())));
        }
        let index = rewrite::read_index(name)?;
        let value = self.values.get(index)?.get_or_init(|| {
            let value = self.reads[index].value(self.scope);
            value.map_err(|why| self.missing.lock().map(|mut missing| missing.push((index, why))).is_ok()).ok()
        });
        Some(CowVal::Borrowed(value.as_deref()?))
    }
}
