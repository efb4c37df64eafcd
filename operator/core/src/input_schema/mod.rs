//! A definition's `inputSchema`: compiling the schema, and checking inputs and expressions against
//! it.

mod keywords;
mod reads;
mod schema;
mod written_input;

pub(crate) use reads::{Key, check_read};
pub use schema::InputSchema;
