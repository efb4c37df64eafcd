//! The tree that an expression is lowered to, and that the evaluator walks.

use super::operators::Operator;
use super::value::Value;

#[derive(Debug)]
pub(crate) enum Node {
    Literal(Value),
    /// The value at the program's path of this index.
    Read(usize),
    /// `has()` of the program's path of this index.
    Exists(usize),
    /// A macro's variable, by its position counted from the outermost one.
    Variable(usize),
    Uuid,
    List(Vec<Element>),
    Map(Vec<(Node, Element)>),
    /// A field or an index of a value that is not a path.
    Lookup(Box<Lookup>),
    /// `has()` of a field of a value that is not a path.
    Has(Box<Node>, Value),
    Binary(Operator, Box<[Node; 2]>),
    And(Box<[Node; 2]>),
    Or(Box<[Node; 2]>),
    Conditional(Box<[Node; 3]>),
    /// `optional.or(other)`.
    OrOptional(Box<[Node; 2]>),
    /// `optional.orValue(default)`.
    OrValue(Box<[Node; 2]>),
    /// A choice between data and another value. A chosen number counts as data, whichever branch it
    /// came from.
    AsData(Box<Node>),
    /// A function and its arguments. The receiver of a method is the first.
    Call(String, Vec<Node>),
    /// `text.format(list)`.
    Format {
        operands: Box<[Node; 2]>,
        is_data: bool,
    },
    /// `cel.bind`: a value, and the body that has it as a variable.
    Bind(Box<[Node; 2]>),
    /// `optFlatMap`: an optional, and the body that has its value as a variable.
    FlatMap(Box<[Node; 2]>),
    Loop(Box<Loop>),
}

/// An item of a list or a value of a map. An optional one, written with `?`, is left out if it is
/// absent.
#[derive(Debug)]
pub(crate) struct Element {
    pub value: Node,
    pub is_optional: bool,
}

#[derive(Debug)]
pub(crate) struct Lookup {
    pub operand: Node,
    pub key: Node,
    /// True if the lookup is written `.?key` or `[?key]`.
    pub is_optional: bool,
    /// True if the operand may come from data. A null in data is absent to the rest of an optional
    /// chain too.
    pub is_data: bool,
}

/// A macro that goes through a list or a map.
#[derive(Debug)]
pub(crate) struct Loop {
    /// The macro's name, for messages.
    pub name: String,
    pub fold: Fold,
    pub range: Node,
    /// True if there is a variable for the index or key, and a second for the value.
    pub has_two_variables: bool,
    pub filter: Option<Node>,
    pub body: Node,
}

/// The way in which a loop combines the values of its body.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fold {
    All,
    Exists,
    ExistsOne,
    List,
    Map,
    MapEntries,
    SortBy,
}
