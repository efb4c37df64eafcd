//! Evaluates [`Node`]s against a scope.

use std::collections::BTreeMap;
use std::sync::Arc;

use pawl_protocol::Payload;

use super::format::format;
use super::node::{Element, Fold, Lookup, Loop, Node};
use super::path::{Datum, Path, Scope};
use super::regex::Patterns;
use super::value::{Value, insert, mismatch};
use super::{functions, meter, output};

/// The state of one evaluation.
pub(super) struct Evaluator<'a> {
    paths: &'a [Path],
    scope: &'a dyn Scope,
    /// The result of each path that has been read or tested, so that a loop reads it once.
    reads: BTreeMap<usize, Result<Value, String>>,
    variables: Vec<Value>,
    patterns: Patterns,
}

/// The position in a path at which a key does not exist.
struct Missing {
    position: usize,
    message: String,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(paths: &'a [Path], scope: &'a dyn Scope) -> Self {
        Self {
            paths,
            scope,
            reads: BTreeMap::new(),
            variables: Vec::new(),
            patterns: Patterns::default(),
        }
    }

    /// Evaluates to JSON. A path that leads to a whole payload gives that payload, unparsed.
    pub(super) fn payload(&mut self, node: &Node) -> Result<Payload, String> {
        match node {
            Node::Read(path) => self.read(*path)?.into_payload(),
            other => output::payload(&self.evaluate(other)?),
        }
    }

    fn evaluate(&mut self, node: &Node) -> Result<Value, String> {
        match node {
            Node::Literal(value) => Ok(value.clone()),
            Node::Variable(position) => Ok(self.variables[*position].clone()),
            Node::Read(path) => self.once(*path, |this| this.read(*path)?.into_value()),
            Node::Exists(path) => self.once(*path, |this| this.exists(*path).map(Value::Bool)),
            Node::Uuid => meter::charge(4).map(|()| self.scope.uuid().to_string().as_str().into()),
            Node::List(elements) => self.list(elements),
            Node::Map(entries) => self.map(entries),
            Node::Lookup(lookup) => self.lookup(lookup),
            Node::Has(operand, field) => match self.evaluate(operand)? {
                Value::Optional(Some(operand)) => Ok(Value::Bool(operand.get(field)?.is_some())),
                operand => Ok(Value::Bool(operand.get(field)?.is_some())),
            },
            Node::Binary(operator, operands) => {
                operator.apply(&self.evaluate(&operands[0])?, &self.evaluate(&operands[1])?)
            }
            Node::And(operands) => any_is(
                false,
                operands.iter().map(|operand| self.condition("&&", operand)),
            ),
            Node::Or(operands) => any_is(
                true,
                operands.iter().map(|operand| self.condition("||", operand)),
            ),
            Node::Conditional(operands) => {
                let [condition, then, otherwise] = &**operands;
                let branch = if self.condition("? :", condition)? {
                    then
                } else {
                    otherwise
                };
                self.evaluate(branch)
            }
            Node::OrOptional(operands) => match self.optional("or", &operands[0])? {
                None => self.optional("or", &operands[1]).map(Value::optional),
                present => Ok(Value::optional(present)),
            },
            Node::OrValue(operands) => self
                .optional("orValue", &operands[0])?
                .map_or_else(|| self.evaluate(&operands[1]), Ok),
            Node::AsData(choice) => self.evaluate(choice).map(into_data),
            Node::Call(name, arguments) => {
                let arguments = arguments
                    .iter()
                    .map(|argument| self.evaluate(argument))
                    .collect::<Result<Vec<_>, _>>()?;
                functions::call(name, &arguments, &mut self.patterns)
            }
            Node::Format { operands, is_data } => {
                match [self.evaluate(&operands[0])?, self.evaluate(&operands[1])?] {
                    [Value::String(text), Value::List(list)] => {
                        Ok(Value::String(format(&text, &list, *is_data)?.into()))
                    }
                    others => Err(mismatch("format", &others)),
                }
            }
            Node::Bind(operands) => {
                let value = self.evaluate(&operands[0])?;
                self.with([value], |this| this.evaluate(&operands[1]))
            }
            Node::FlatMap(operands) => match self.optional("optMap", &operands[0])? {
                Some(value) => self
                    .with([value], |this| this.optional("optFlatMap", &operands[1]))
                    .map(Value::optional),
                None => Ok(Value::Optional(None)),
            },
            Node::Loop(each) => self.run_loop(each),
        }
    }

    fn condition(&mut self, name: &str, node: &Node) -> Result<bool, String> {
        match self.evaluate(node)? {
            Value::Bool(bool) => Ok(bool),
            other => Err(format!("`{name}` needs true or false, got {other}")),
        }
    }

    fn optional(&mut self, name: &str, node: &Node) -> Result<Option<Value>, String> {
        meter::charge(1)?;
        match self.evaluate(node)? {
            Value::Optional(value) => Ok(value.map(Arc::unwrap_or_clone)),
            other => Err(format!(
                "`{name}` needs an optional, such as input.?field, got {other}"
            )),
        }
    }

    /// Runs `body` with further variables.
    fn with<T>(
        &mut self,
        values: impl IntoIterator<Item = Value>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.variables.len();
        self.variables.extend(values);
        let result = body(self);
        self.variables.truncate(outer);
        result
    }

    fn once(
        &mut self,
        path: usize,
        read: impl FnOnce(&mut Self) -> Result<Value, String>,
    ) -> Result<Value, String> {
        if let Some(result) = self.reads.get(&path) {
            return result.clone();
        }
        let result = read(self);
        self.reads.insert(path, result.clone());
        result
    }

    fn read(&mut self, path: usize) -> Result<Datum<'a>, String> {
        self.follow(&self.paths[path])?
            .map_err(|missing| missing.message)
    }

    /// Returns true if the last key of a path exists. A missing key before the last is an error.
    fn exists(&mut self, path: usize) -> Result<bool, String> {
        let path = &self.paths[path];
        match self.follow(path)? {
            Ok(_) => Ok(true),
            Err(missing) if missing.position + 1 == path.segments.len() => Ok(false),
            Err(missing) => Err(missing.message),
        }
    }

    fn follow(&mut self, path: &Path) -> Result<Result<Datum<'a>, Missing>, String> {
        let mut datum = self
            .scope
            .get(path)
            .ok_or_else(|| format!("`{}` is not in scope", path.root))?;
        for (position, segment) in path.segments.iter().enumerate() {
            let key = self.evaluate(segment)?;
            let is_null = datum.is_null();
            let Some(part) = datum.part(&key)? else {
                let cause = if is_null { " is null, so it" } else { "" };
                return Ok(Err(Missing {
                    position,
                    message: format!("{}{cause} has no {key}", path.prefix(position)),
                }));
            };
            datum = part;
        }
        Ok(Ok(datum))
    }

    fn lookup(&mut self, lookup: &Lookup) -> Result<Value, String> {
        // After an optional lookup, the rest of the chain is optional too.
        let (operand, is_chained) = match self.evaluate(&lookup.operand)? {
            Value::Optional(None) => return Ok(Value::Optional(None)),
            Value::Optional(Some(operand)) => (Arc::unwrap_or_clone(operand), true),
            operand => (operand, false),
        };
        let key = self.evaluate(&lookup.key)?;
        match (&operand, &key) {
            (Value::Null, _) if lookup.is_optional || (is_chained && lookup.is_data) => {
                Ok(Value::Optional(None))
            }
            (Value::Map(_), _) | (Value::List(_), Value::Number(_))
                if lookup.is_optional || is_chained =>
            {
                operand.get(&key).map(Value::optional)
            }
            _ => operand.get(&key)?.ok_or_else(|| match &operand {
                Value::Null => format!("null has no {key}"),
                Value::List(list) => format!("a list of size {} has no {key}", list.len()),
                other => format!("the {} has no {key}", other.kind()),
            }),
        }
    }

    fn element(&mut self, element: &Element) -> Result<Option<Value>, String> {
        Ok(match self.evaluate(&element.value)? {
            Value::Optional(value) if element.is_optional => value.map(Arc::unwrap_or_clone),
            value => Some(value),
        })
    }

    fn list(&mut self, elements: &[Element]) -> Result<Value, String> {
        meter::charge(elements.len().max(1))?;
        let items = elements
            .iter()
            .filter_map(|element| self.element(element).transpose());
        items.collect::<Result<Vec<_>, _>>().map(Value::from)
    }

    fn map(&mut self, entries: &[(Node, Element)]) -> Result<Value, String> {
        meter::charge(entries.len().max(1))?;
        let mut map = BTreeMap::new();
        for (key, element) in entries {
            let key = self.evaluate(key)?;
            if let Some(value) = self.element(element)? {
                insert(&mut map, &key, value)?;
            }
        }
        Ok(map.into())
    }

    fn run_loop(&mut self, each: &Loop) -> Result<Value, String> {
        let range = self.evaluate(&each.range)?;
        let entries: Box<dyn Iterator<Item = (Value, Value)>> = match &range {
            Value::List(list) => Box::new((0..).map(Value::from).zip(list.iter())),
            Value::Map(map) if each.has_two_variables => map.iter(),
            Value::Map(map) => Box::new(map.iter().map(|(key, _)| (key.clone(), key))),
            other => return Err(mismatch(&each.name, [other])),
        };
        let iterations =
            entries.filter_map(|(key, item)| self.iteration(each, key, item).transpose());
        let as_bool = |iteration: Result<Iteration, String>| match iteration?.result {
            Value::Bool(bool) => Ok(bool),
            other => Err(format!("`{}` needs true or false, got {other}", each.name)),
        };
        match each.fold {
            Fold::All => any_is(false, iterations.map(as_bool)),
            Fold::Exists => any_is(true, iterations.map(as_bool)),
            Fold::ExistsOne => Ok(Value::Bool(
                iterations
                    .map(|iteration| as_bool(iteration).map(u64::from))
                    .sum::<Result<u64, _>>()?
                    == 1,
            )),
            Fold::List => iterations
                .map(|iteration| Ok(iteration?.result))
                .collect::<Result<Vec<_>, _>>()
                .map(Value::from),
            Fold::SortBy => {
                let keyed = iterations
                    .map(|iteration| iteration.map(|iteration| (iteration.result, iteration.item)));
                functions::sort(&each.name, keyed.collect::<Result<_, _>>()?)
            }
            Fold::Map | Fold::MapEntries => {
                let mut map = BTreeMap::new();
                for iteration in iterations {
                    match (each.fold, iteration?) {
                        (Fold::Map, iteration) => {
                            insert(&mut map, &iteration.key, iteration.result)?
                        }
                        (
                            _,
                            Iteration {
                                result: Value::Map(entries),
                                ..
                            },
                        ) => {
                            entries
                                .iter()
                                .try_for_each(|(key, value)| insert(&mut map, &key, value))?;
                        }
                        (_, iteration) => {
                            return Err(format!(
                                "`{}` needs a map for each item, got {}",
                                each.name, iteration.result
                            ));
                        }
                    }
                }
                Ok(map.into())
            }
        }
    }

    /// Evaluates a loop's body for one item, unless the filter leaves the item out.
    fn iteration(
        &mut self,
        each: &Loop,
        key: Value,
        item: Value,
    ) -> Result<Option<Iteration>, String> {
        meter::charge(1)?;
        let variables = each
            .has_two_variables
            .then(|| key.clone())
            .into_iter()
            .chain([item.clone()]);
        self.with(variables, |this| match &each.filter {
            Some(filter) if !this.condition(&each.name, filter)? => Ok(None),
            _ => Ok(Some(Iteration {
                key,
                item,
                result: this.evaluate(&each.body)?,
            })),
        })
    }
}

/// One item of a loop, with its index or key, and the value of the body for it.
struct Iteration {
    key: Value,
    item: Value,
    result: Value,
}

/// Returns `decisive` as soon as one condition has that value, even after another condition has
/// failed, as CEL's `&&` and `||` do.
fn any_is(
    decisive: bool,
    conditions: impl Iterator<Item = Result<bool, String>>,
) -> Result<Value, String> {
    let mut failure = None;
    for condition in conditions {
        meter::charge(1)?;
        match condition {
            Ok(bool) if bool == decisive => return Ok(Value::Bool(decisive)),
            Ok(_) => {}
            Err(why) => failure = failure.or(Some(why)),
        }
    }
    failure.map_or(Ok(Value::Bool(!decisive)), Err)
}

fn into_data(value: Value) -> Value {
    match value {
        Value::Number(number) => Value::Number(number.into_data()),
        Value::Optional(Some(value)) => {
            Value::optional(Some(into_data(Arc::unwrap_or_clone(value))))
        }
        other => other,
    }
}
