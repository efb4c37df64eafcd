//! Rewrites CEL's syntax tree to give it Pawl's rules.
//!
//! - Paths into the scope become names of their own, so that only what is read gets converted.
//! - Whatever a function is given or a literal holds is charged for.
//! - Arithmetic mixes whole numbers and fractions, and maps iterate in key order.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, EntryExpr, Expr, LiteralValue, operators};
use cel::common::types::CelBool;
use cel::common::value::Val;

use super::path::{Path, Scope, Segment};
use super::{convert, functions};

/// The name that `uuid()` becomes. Users cannot write a name with `@`.
pub(super) const UUID: &str = "@uuid";
const ACCUMULATOR: &str = "@result";
pub(super) const MAX_DEPTH: usize = 100;
const NAMESPACES: [&str; 5] = ["base64", "lists", "math", "optional", "strings"];
const TYPES: [&str; 11] =
    ["bool", "bytes", "double", "google", "int", "list", "map", "null_type", "string", "type", "uint"];

#[derive(Debug)]
pub(super) struct Compiled {
    pub ast: IdedExpr,
    pub reads: Vec<Read>,
    pub calls: Vec<String>,
}

#[derive(Debug)]
pub(super) struct Read {
    pub path: Path,
    /// Whether it is the argument of `has`.
    test: bool,
}

impl Read {
    pub(super) fn value(&self, scope: &dyn Scope) -> Result<Box<dyn Val>, String> {
        if self.test {
            return Ok(Box::new(CelBool::from(self.path.exists(scope)?)));
        }
        self.path.read(scope, convert::to_cel)
    }
}

/// Which of [`Compiled::reads`] `name` stands for.
pub(super) fn read_index(name: &str) -> Option<usize> {
    name.strip_prefix('@')?.parse().ok()
}

impl Compiled {
    /// The path that is the whole expression, which then needs no CEL.
    pub(super) fn lone_path(&self) -> Option<&Path> {
        let Expr::Ident(name) = &self.ast.expr else { return None };
        self.reads.get(read_index(name)?).filter(|read| !read.test).map(|read| &read.path)
    }

    pub(super) fn range_length(&self) -> Option<&IdedExpr> {
        match &self.ast.expr {
            Expr::Call(CallExpr { func_name, target: None, args }) if func_name == "range" && args.len() == 1 => {
                args.first()
            }
            _ => None,
        }
    }
}

pub(super) fn compile(mut ast: IdedExpr) -> Result<Compiled, String> {
    let mut rewriter = Rewriter::default();
    rewriter.visit(&mut ast)?;
    Ok(Compiled { ast, reads: rewriter.reads, calls: rewriter.calls })
}

#[derive(Default)]
struct Rewriter {
    reads: Vec<Read>,
    calls: Vec<String>,
    /// The variables of the macros around this point.
    bound: Vec<String>,
    depth: usize,
}

impl Rewriter {
    fn visit(&mut self, node: &mut IdedExpr) -> Result<(), String> {
        if self.depth == MAX_DEPTH {
            return Err(format!("the expression is over the limit of {MAX_DEPTH} operations within each other"));
        }
        if let Some(path) = self.path(&node.expr, 0) {
            self.reads.push(Read { path, test: matches!(&node.expr, Expr::Select(select) if select.test) });
            node.expr = Expr::Ident(format!("@{}", self.reads.len() - 1));
            return Ok(());
        }
        self.depth += 1;
        match &mut node.expr {
            Expr::Call(call) if call.func_name == "uuid" && call.target.is_none() && call.args.is_empty() => {
                node.expr = Expr::Ident(UUID.to_owned());
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Select(select) => self.visit(&mut select.operand)?,
            Expr::List(list) => list.elements.iter_mut().try_for_each(|element| self.charged(element))?,
            Expr::Map(map) => {
                for entry in &mut map.entries {
                    if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                        self.charged(&mut entry.key)?;
                        self.charged(&mut entry.value)?;
                    }
                }
            }
            Expr::Comprehension(each) => {
                self.visit(&mut each.iter_range)?;
                wrap(&mut each.iter_range, functions::ORDERED);
                self.charged(&mut each.accu_init)?;
                let outer = self.bound.len();
                self.bound.extend([each.accu_var.clone(), each.iter_var.clone()]);
                [&mut each.loop_cond, &mut each.loop_step, &mut each.result]
                    .into_iter()
                    .try_for_each(|part| self.visit(part))?;
                self.bound.truncate(outer);
            }
            Expr::Struct(_) => return Err("there are no message types: write a map, as in {'key': value}".to_owned()),
            Expr::Ident(_) | Expr::Literal(_) | Expr::Unspecified => {}
        }
        self.depth -= 1;
        Ok(())
    }

    fn charged(&mut self, node: &mut IdedExpr) -> Result<(), String> {
        self.visit(node)?;
        if !matches!(node.expr, Expr::List(_) | Expr::Map(_)) {
            wrap(node, functions::CHARGE);
        }
        Ok(())
    }

    fn call(&mut self, call: &mut CallExpr) -> Result<(), String> {
        if let Some(target) = &call.target
            && let Expr::Ident(namespace) = &target.expr
            && NAMESPACES.contains(&namespace.as_str())
            && !self.bound.contains(namespace)
            && functions::is_function(&format!("{namespace}.{}", call.func_name))
        {
            call.func_name = format!("{namespace}.{}", call.func_name);
            call.target = None;
        }
        if call.func_name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.calls.push(call.func_name.clone());
        }

        if call.func_name == "cron" && call.args.len() == 2 {
            call.args.push(IdedExpr { id: 0, expr: Expr::Ident("now".to_owned()) });
        }

        // CEL knows a macro's accumulation by its shape, and does it in place.
        let accumulates =
            matches!(call.args.first(), Some(IdedExpr { expr: Expr::Ident(name), .. }) if name == ACCUMULATOR);
        let name = call.func_name.as_str();
        let looks_inside = [operators::INDEX, operators::OPT_INDEX, operators::OPT_SELECT].contains(&name);
        let only_chooses = accumulates || name == operators::CONDITIONAL;
        for (position, operand) in call.target.as_deref_mut().into_iter().chain(&mut call.args).enumerate() {
            let is_field = name == operators::OPT_SELECT;
            if only_chooses || is_field || (looks_inside && position == 0) {
                self.visit(operand)?;
            } else {
                self.charged(operand)?;
            }
        }
        if !accumulates && let Some(ours) = functions::replacement(name, call.args.len()) {
            call.func_name = ours.to_owned();
            call.args.splice(0..0, call.target.take().map(|target| *target));
        }
        Ok(())
    }

    /// `expr` as a path into the scope, if it is nothing more.
    fn path(&self, expr: &Expr, depth: usize) -> Option<Path> {
        let (base, segment) = match expr {
            _ if depth == MAX_DEPTH => return None,
            Expr::Ident(name) if self.bound.contains(name) || TYPES.contains(&name.as_str()) => return None,
            Expr::Ident(name) => return Some(Path { root: name.clone(), segments: Vec::new() }),
            Expr::Select(select) if depth == 0 || !select.test => {
                (&select.operand.expr, Segment::Key(select.field.as_str().into()))
            }
            Expr::Call(call) if call.func_name == operators::INDEX => {
                let [base, key] = call.args.as_slice() else { return None };
                let segment = match &key.expr {
                    Expr::Literal(LiteralValue::String(key)) => Segment::Key(key.inner().into()),
                    Expr::Literal(LiteralValue::Int(index)) => Segment::Key((*index.inner()).into()),
                    other => Segment::Lookup(self.path(other, depth + 1)?),
                };
                (&base.expr, segment)
            }
            _ => return None,
        };
        let mut path = self.path(base, depth + 1)?;
        path.segments.push(segment);
        Some(path)
    }
}

fn wrap(node: &mut IdedExpr, function: &str) {
    let inner = std::mem::take(node);
    node.expr = Expr::Call(CallExpr { func_name: function.to_owned(), target: None, args: vec![inner] });
}
