//! A compiled expression.

use super::node::Node;
use super::path::Path;

#[derive(Debug)]
pub(super) struct Program {
    pub root: Node,
    pub paths: Vec<Path>,
    pub calls: Vec<String>,
}
