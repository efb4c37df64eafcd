//! Finds what the checker can know of an expression without evaluating it.

use super::functions;
use super::node::{Fold, Loop, Node};
use super::path::Path;
use super::program::Program;
use super::regex::Patterns;
use super::value::Value;

/// A name in scope and the keys after that name. An index or a computed key is `None`.
#[derive(Clone)]
pub(crate) struct StaticPath {
    pub root: String,
    pub keys: Vec<Option<String>>,
}

impl StaticPath {
    pub(crate) fn of(path: &Path) -> Self {
        let keys = (0..path.segments.len()).map(|position| path.key(position).map(str::to_owned));
        Self {
            root: path.root.clone(),
            keys: keys.collect(),
        }
    }

    /// Returns the key at `position`, if that key is a literal name.
    pub(crate) fn key(&self, position: usize) -> Option<&str> {
        self.keys.get(position)?.as_deref()
    }

    fn within(mut self, key: Option<&str>) -> Self {
        self.keys.push(key.map(str::to_owned));
        self
    }
}

#[derive(Default)]
pub(crate) struct Analysis {
    /// Each path that the expression reads, whether directly, by an optional lookup or through a
    /// macro's variable.
    pub static_paths: Vec<StaticPath>,
    /// The path of the expression's value, or of the list from which the expression selects items.
    pub result: Option<StaticPath>,
    /// The literal line and zone of each call of `cron()`.
    pub cron_calls: Vec<[Option<String>; 2]>,
    /// The calls of `duration()`, `timestamp()` and `matches()` that parse a literal.
    pub literal_calls: Vec<LiteralCall>,
}

/// A call that parses a literal argument, so that the checker can try the call in advance.
pub(crate) struct LiteralCall {
    name: String,
    arguments: Vec<Value>,
}

impl LiteralCall {
    fn of(name: &str, arguments: &[Node]) -> Option<Self> {
        let arguments = match (name, arguments) {
            ("duration" | "timestamp", [Node::Literal(value)]) => vec![value.clone()],
            // A pattern is valid or not whatever the text is.
            ("matches", [_, Node::Literal(pattern)]) if pattern.as_str().is_some() => {
                vec!["".into(), pattern.clone()]
            }
            _ => return None,
        };
        Some(Self {
            name: name.to_owned(),
            arguments,
        })
    }

    /// Returns the error that the call would raise each time that it is evaluated.
    pub(crate) fn check(&self) -> Result<(), String> {
        functions::call(&self.name, &self.arguments, &mut Patterns::default()).map(drop)
    }
}

pub(super) fn analyze(program: &Program) -> Analysis {
    let mut analyzer = Analyzer {
        paths: &program.paths,
        variables: Vec::new(),
        found: Analysis::default(),
    };
    let result = analyzer.visit(&program.root);
    Analysis {
        result,
        ..analyzer.found
    }
}

struct Analyzer<'a> {
    paths: &'a [Path],
    /// The path that each macro's variable stands for, outermost first.
    variables: Vec<Option<StaticPath>>,
    found: Analysis,
}

impl Analyzer<'_> {
    /// Analyzes `node`, and returns the path of its value, if the value has a path.
    fn visit(&mut self, node: &Node) -> Option<StaticPath> {
        match node {
            Node::Literal(_) | Node::Uuid => None,
            Node::Variable(position) => self.variables[*position].clone(),
            Node::Read(path) | Node::Exists(path) => {
                let path = &self.paths[*path];
                self.visit_all(&path.segments);
                self.record(StaticPath::of(path))
            }
            Node::Lookup(lookup) => {
                self.visit(&lookup.key);
                let operand = self.visit(&lookup.operand)?;
                self.record(operand.within(text(&lookup.key)))
            }
            Node::Has(operand, field) => {
                let operand = self.visit(operand)?;
                self.record(operand.within(field.as_str()))
            }
            Node::AsData(choice) => self.visit(choice),
            // A default that is not empty may have fields of its own.
            Node::OrValue(operands) => self
                .visit_all(&**operands)
                .filter(|_| is_empty(&operands[1])),
            Node::Call(name, arguments) => {
                if let ("cron", [line, zone, _]) = (name.as_str(), arguments.as_slice()) {
                    self.found
                        .cron_calls
                        .push([line, zone].map(|argument| text(argument).map(str::to_owned)));
                }
                self.found
                    .literal_calls
                    .extend(LiteralCall::of(name, arguments));
                let keeps_items = matches!(
                    name.as_str(),
                    "distinct" | "reverse" | "slice" | "sort" | "value"
                );
                self.visit_all(arguments).filter(|_| keeps_items)
            }
            Node::Bind(operands) | Node::FlatMap(operands) => {
                let value = self.visit(&operands[0]);
                self.variables.push(value);
                let body = self.visit(&operands[1]);
                self.variables.pop();
                body
            }
            Node::Loop(each) => self.visit_loop(each),
            Node::List(elements) => self
                .visit_all(elements.iter().map(|element| &element.value))
                .and(None),
            Node::Map(entries) => self
                .visit_all(
                    entries
                        .iter()
                        .flat_map(|(key, element)| [key, &element.value]),
                )
                .and(None),
            Node::Conditional(operands) => self.visit_all(&**operands).and(None),
            Node::Binary(_, operands)
            | Node::And(operands)
            | Node::Or(operands)
            | Node::OrOptional(operands)
            | Node::Format { operands, .. } => self.visit_all(&**operands).and(None),
        }
    }

    /// Analyzes each of `nodes`, and returns the path of the first.
    fn visit_all<'n>(&mut self, nodes: impl IntoIterator<Item = &'n Node>) -> Option<StaticPath> {
        let static_paths: Vec<_> = nodes.into_iter().map(|node| self.visit(node)).collect();
        static_paths.into_iter().next().flatten()
    }

    fn visit_loop(&mut self, each: &Loop) -> Option<StaticPath> {
        let range = self.visit(&each.range);
        let outer = self.variables.len();
        self.variables
            .extend(each.has_two_variables.then_some(None));
        let item = self.variables.len();
        self.variables
            .push(range.clone().map(|range| range.within(None)));
        self.visit_all(each.filter.iter().chain([&each.body]));
        self.variables.truncate(outer);
        match (each.fold, &each.body) {
            (Fold::SortBy, _) => range,
            (Fold::List, Node::Variable(position)) if *position == item => range,
            _ => None,
        }
    }

    fn record(&mut self, static_path: StaticPath) -> Option<StaticPath> {
        self.found.static_paths.push(static_path.clone());
        Some(static_path)
    }
}

fn text(node: &Node) -> Option<&str> {
    if let Node::Literal(value) = node {
        value.as_str()
    } else {
        None
    }
}

fn is_empty(node: &Node) -> bool {
    match node {
        Node::List(elements) => elements.is_empty(),
        Node::Map(entries) => entries.is_empty(),
        other => matches!(other, Node::Literal(Value::Null)),
    }
}
