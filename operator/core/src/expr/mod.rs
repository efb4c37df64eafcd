//! CEL in `<% %>`.
//!
//! ```text
//! string -> template -> CEL's parser -> lower -> evaluate, under a meter -> JSON
//! ```
//!
//! The `cel` crate parses, and supplies the functions on strings and bits. Evaluation is Pawl's
//! own, because the crate's values can neither keep the text of a number nor share the parts of a
//! payload.
//!
//! Whatever an expression says, evaluating it takes bounded time, memory and stack.

mod analysis;
mod arithmetic;
mod evaluate;
mod expression;
mod format;
mod functions;
mod items;
mod lower;
mod meter;
mod node;
mod number;
mod operators;
mod output;
mod parse;
mod path;
mod program;
mod regex;
mod rounded;
mod template;
#[cfg(test)]
mod tests;
mod time;
mod value;

pub(crate) use analysis::{Analysis, StaticPath};
pub(crate) use expression::{Error, Expression};
pub(crate) use functions::{NAMES as FUNCTIONS, is_function};
pub(crate) use items::Items;
pub(crate) use meter::spent;
pub(crate) use path::{Datum, Path, Scope};
pub(crate) use template::{OPEN, Template, has_expression};
