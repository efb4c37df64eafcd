//! Lowers CEL's syntax tree to [`Node`]s. Lowering expands macros, resolves their variables, and
//! collects the paths into the scope and the names of functions for the checker.
//!
//! Stored plans are compiled again when they are loaded, so nothing that once compiled may be
//! refused here.

mod syntax;
mod variables;

use cel::IdedExpr;
use cel::common::ast::{CallExpr, EntryExpr, Expr, operators};

use self::syntax::{binary_operator, identifier, literal_value, macro_usage};
use self::variables::{Variable, Variables};
use super::node::{Element, Fold, Lookup, Loop, Node};
use super::operators::Operator;
use super::parse::{MAX_DEPTH, too_deep};
use super::path::Path;
use super::program::Program;
use super::value::Value;

/// The names in scope that hold no number of data.
const NOT_DATA: [&str; 4] = ["attempt", "index", "now", "run"];

pub(super) fn lower(ast: &IdedExpr) -> Result<Program, String> {
    let mut lowering = Lowering::default();
    let root = lowering.lower(ast)?.node;
    Ok(Program {
        root,
        paths: lowering.paths,
        calls: lowering.calls,
    })
}

struct Lowered {
    node: Node,
    /// True if the value, or a part of it, may come from data.
    is_data: bool,
}

impl Lowered {
    fn new(node: Node, is_data: bool) -> Self {
        Self { node, is_data }
    }

    /// Wraps a choice between values, so that a default of `5` divides as a 5 in the data would.
    fn choice(node: Node, is_data: bool) -> Self {
        Self::new(
            if is_data {
                Node::AsData(node.into())
            } else {
                node
            },
            is_data,
        )
    }
}

#[derive(Default)]
struct Lowering<'a> {
    paths: Vec<Path>,
    calls: Vec<String>,
    variables: Variables<'a>,
    depth: usize,
}

impl<'a> Lowering<'a> {
    fn lower(&mut self, ast: &'a IdedExpr) -> Result<Lowered, String> {
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        self.depth += 1;
        let lowered = self.lower_expr(&ast.expr);
        self.depth -= 1;
        lowered
    }

    fn lower_expr(&mut self, expr: &'a Expr) -> Result<Lowered, String> {
        if let Some(name) = self.variables.type_name(expr) {
            return Ok(Lowered::new(Node::Literal(Value::Type(name)), false));
        }
        if self.variables.is_path(expr, 0) {
            let path = self.path(expr)?;
            return Ok(Lowered::new(
                Node::Read(path),
                !NOT_DATA.contains(&self.paths[path].root.as_str()),
            ));
        }
        match expr {
            Expr::Literal(literal) => {
                Ok(Lowered::new(Node::Literal(literal_value(literal)), false))
            }
            Expr::Ident(name) => {
                let position = self
                    .variables
                    .position(name)
                    .ok_or_else(|| format!("`{name}` is not a value"))?;
                Ok(Lowered::new(
                    Node::Variable(position),
                    self.variables.stack[position].is_data,
                ))
            }
            Expr::Select(select) => {
                let operand = self.lower(&select.operand)?;
                Ok(lookup(
                    operand,
                    Node::Literal(select.field.as_str().into()),
                    false,
                ))
            }
            Expr::List(list) => {
                let (values, is_data) = self.lower_all(&list.elements)?;
                let element = |(index, value)| Element {
                    value,
                    is_optional: list.optional_indices.contains(&index),
                };
                Ok(Lowered::new(
                    Node::List(values.into_iter().enumerate().map(element).collect()),
                    is_data,
                ))
            }
            Expr::Map(map) => {
                let mut entries = Vec::new();
                let mut is_data = false;
                for entry in &map.entries {
                    let EntryExpr::MapEntry(entry) = &entry.expr else {
                        continue;
                    };
                    let key = self.lower(&entry.key)?;
                    let value = self.lower(&entry.value)?;
                    is_data |= key.is_data || value.is_data;
                    entries.push((
                        key.node,
                        Element {
                            value: value.node,
                            is_optional: entry.optional,
                        },
                    ));
                }
                Ok(Lowered::new(Node::Map(entries), is_data))
            }
            Expr::Call(call) => self.call(call),
            Expr::Struct(_) => {
                Err("there are no message types: write a map, as in {'key': value}".to_owned())
            }
            Expr::Comprehension(_) | Expr::Unspecified => Err("it is not valid CEL".to_owned()),
        }
    }

    /// Lowers operands, and tells whether any of them may come from data.
    fn lower_all(
        &mut self,
        operands: impl IntoIterator<Item = &'a IdedExpr>,
    ) -> Result<(Vec<Node>, bool), String> {
        let lowered = operands
            .into_iter()
            .map(|operand| self.lower(operand))
            .collect::<Result<Vec<_>, _>>()?;
        let is_data = lowered.iter().any(|operand| operand.is_data);
        Ok((
            lowered.into_iter().map(|operand| operand.node).collect(),
            is_data,
        ))
    }

    fn pair(
        &mut self,
        left: &'a IdedExpr,
        right: &'a IdedExpr,
    ) -> Result<(Box<[Node; 2]>, bool), String> {
        let left = self.lower(left)?;
        let right = self.lower(right)?;
        Ok((
            Box::new([left.node, right.node]),
            left.is_data || right.is_data,
        ))
    }

    fn call(&mut self, call: &'a CallExpr) -> Result<Lowered, String> {
        let (name, target) = self.variables.qualify(call);
        let operands: Vec<_> = target.into_iter().chain(&call.args).collect();
        if let (Some(operator), [left, right]) = (binary_operator(&name), operands.as_slice()) {
            let (operands, is_data) = self.pair(left, right)?;
            let is_data = is_data && matches!(operator, Operator::Arithmetic(_));
            return Ok(Lowered::new(Node::Binary(operator, operands), is_data));
        }
        Ok(match (name.as_str(), operands.as_slice()) {
            (operators::LOGICAL_AND, [left, right]) => {
                Lowered::new(Node::And(self.pair(left, right)?.0), false)
            }
            (operators::LOGICAL_OR, [left, right]) => {
                Lowered::new(Node::Or(self.pair(left, right)?.0), false)
            }
            (operators::CONDITIONAL, [condition, then, otherwise]) => {
                let condition = self.lower(condition)?.node;
                let (branches, is_data) = self.pair(then, otherwise)?;
                let [then, otherwise] = *branches;
                Lowered::choice(
                    Node::Conditional(Box::new([condition, then, otherwise])),
                    is_data,
                )
            }
            (operators::INDEX | operators::OPT_INDEX | operators::OPT_SELECT, [operand, key]) => {
                lookup(
                    self.lower(operand)?,
                    self.lower(key)?.node,
                    name != operators::INDEX,
                )
            }
            (operators::LOGICAL_NOT, _) => self.function("!", &operands)?,
            (operators::NEGATE, _) => self.function("-", &operands)?,
            ("or", [optional, other]) => {
                let (operands, is_data) = self.pair(optional, other)?;
                Lowered::choice(Node::OrOptional(operands), is_data)
            }
            ("orValue", [optional, default]) => {
                let (operands, is_data) = self.pair(optional, default)?;
                Lowered::choice(Node::OrValue(operands), is_data)
            }
            ("format", [text, list]) => {
                let text = self.lower(text)?;
                let list = self.lower(list)?;
                Lowered::new(
                    Node::Format {
                        operands: Box::new([text.node, list.node]),
                        is_data: list.is_data,
                    },
                    false,
                )
            }
            ("uuid", []) => Lowered::new(Node::Uuid, false),
            ("cron", [line, zone]) => {
                let (mut arguments, _) = self.lower_all([*line, *zone])?;
                arguments.push(Node::Read(self.add_path("now", Vec::new())));
                Lowered::new(Node::Call(name, arguments), false)
            }
            _ => match macro_usage(&name) {
                Some(usage) => self
                    .expand(&name, &operands)?
                    .ok_or_else(|| format!("write `{name}` as in {usage}"))?,
                None => {
                    self.calls.push(name.clone());
                    self.function(&name, &operands)?
                }
            },
        })
    }

    fn function(&mut self, name: &str, operands: &[&'a IdedExpr]) -> Result<Lowered, String> {
        let (arguments, has_data) = self.lower_all(operands.iter().copied())?;
        let gives_integers = name.starts_with("get")
            || matches!(
                name,
                "size" | "int" | "uint" | "indexOf" | "lastIndexOf" | "range" | "lists.range"
            );
        Ok(Lowered::new(
            Node::Call(name.to_owned(), arguments),
            name == "fromJson" || (has_data && !gives_integers),
        ))
    }

    /// Expands a macro. Returns `None` if the operands are not those that the macro takes.
    fn expand(&mut self, name: &str, operands: &[&'a IdedExpr]) -> Result<Option<Lowered>, String> {
        match (name, operands) {
            (
                "has",
                [
                    IdedExpr {
                        expr: expr @ Expr::Select(select),
                        ..
                    },
                ],
            ) => {
                let node = if self.variables.is_path(expr, 0) {
                    Node::Exists(self.path(expr)?)
                } else {
                    Node::Has(
                        self.lower(&select.operand)?.node.into(),
                        select.field.as_str().into(),
                    )
                };
                Ok(Some(Lowered::new(node, false)))
            }
            ("cel.bind", [variable, value, body])
            | ("optMap" | "optFlatMap", [value, variable, body]) => {
                let Some(variable) = identifier(variable) else {
                    return Ok(None);
                };
                let value = self.lower(value)?;
                self.variables.stack.push(Variable {
                    name: variable,
                    is_data: value.is_data,
                });
                let body = self.lower(body)?;
                self.variables.stack.pop();
                let node = match name {
                    "cel.bind" => Node::Bind(Box::new([value.node, body.node])),
                    "optFlatMap" => Node::FlatMap(Box::new([value.node, body.node])),
                    _ => Node::FlatMap(Box::new([
                        value.node,
                        Node::Call("optional.of".to_owned(), vec![body.node]),
                    ])),
                };
                Ok(Some(Lowered::new(node, body.is_data)))
            }
            (_, [range, arguments @ ..]) => self.expand_loop(name, range, arguments),
            _ => Ok(None),
        }
    }

    fn expand_loop(
        &mut self,
        name: &str,
        range: &'a IdedExpr,
        arguments: &[&'a IdedExpr],
    ) -> Result<Option<Lowered>, String> {
        let (fold, variables) = match (name, arguments.len()) {
            ("all", count @ (2 | 3)) => (Fold::All, count - 1),
            ("exists", count @ (2 | 3)) => (Fold::Exists, count - 1),
            ("exists_one" | "existsOne", count @ (2 | 3)) => (Fold::ExistsOne, count - 1),
            ("map", 2 | 3) | ("filter", 2) => (Fold::List, 1),
            ("sortBy", 2) => (Fold::SortBy, 1),
            ("transformList", 3 | 4) => (Fold::List, 2),
            ("transformMap", 3 | 4) => (Fold::Map, 2),
            ("transformMapEntry", 3 | 4) => (Fold::MapEntries, 2),
            _ => return Ok(None),
        };
        let names: Option<Vec<_>> = arguments[..variables]
            .iter()
            .map(|variable| identifier(variable))
            .collect();
        let Some(names) = names.filter(|names| names.first() != names.get(1)) else {
            return Ok(None);
        };
        let (filter, body) = match arguments[variables..] {
            [condition] if name == "filter" => (Some(condition), arguments[0]),
            [condition, body] => (Some(condition), body),
            _ => (None, arguments[variables]),
        };
        let range = self.lower(range)?;
        let outer = self.variables.stack.len();
        // Of two variables, the first is an index or a key.
        let variable = |(position, name)| Variable {
            name,
            is_data: range.is_data && position == variables,
        };
        self.variables.stack.extend((1..).zip(names).map(variable));
        let filter = filter
            .map(|filter| self.lower(filter))
            .transpose()?
            .map(|filter| filter.node);
        let body = self.lower(body)?;
        self.variables.stack.truncate(outer);
        let is_data = if matches!(fold, Fold::SortBy) {
            range.is_data
        } else {
            body.is_data
        };
        let has_two_variables = variables == 2;
        let each = Loop {
            name: name.to_owned(),
            fold,
            range: range.node,
            has_two_variables,
            filter,
            body: body.node,
        };
        Ok(Some(Lowered::new(Node::Loop(each.into()), is_data)))
    }

    /// Adds the path that `expr` is, and returns its index.
    fn path(&mut self, mut expr: &'a Expr) -> Result<usize, String> {
        let mut segments = Vec::new();
        loop {
            expr = match expr {
                Expr::Select(select) => {
                    segments.push(Node::Literal(select.field.as_str().into()));
                    &select.operand.expr
                }
                Expr::Call(call) => {
                    segments.push(self.lower(&call.args[1])?.node);
                    &call.args[0].expr
                }
                Expr::Ident(root) => {
                    segments.reverse();
                    return Ok(self.add_path(root, segments));
                }
                _ => unreachable!("a path is made of nothing else"),
            };
        }
    }

    fn add_path(&mut self, root: &str, segments: Vec<Node>) -> usize {
        self.paths.push(Path {
            root: root.to_owned(),
            segments,
        });
        self.paths.len() - 1
    }
}

fn lookup(
    Lowered {
        node: operand,
        is_data,
    }: Lowered,
    key: Node,
    is_optional: bool,
) -> Lowered {
    Lowered::new(
        Node::Lookup(
            Lookup {
                operand,
                key,
                is_optional,
                is_data,
            }
            .into(),
        ),
        is_data,
    )
}
