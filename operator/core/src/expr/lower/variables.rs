//! Resolves a name to a macro's variable, a type, a namespace of functions or a path into the
//! scope.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, Expr, operators};

use crate::expr::functions::is_function;
use crate::expr::parse::MAX_DEPTH;
use crate::expr::value::TYPES;

const NAMESPACES: [&str; 6] = ["base64", "cel", "lists", "math", "optional", "strings"];

/// A variable that a macro binds.
pub(super) struct Variable<'a> {
    pub name: &'a str,
    pub is_data: bool,
}

/// The variables of the enclosing macros, outermost first.
#[derive(Default)]
pub(super) struct Variables<'a> {
    pub stack: Vec<Variable<'a>>,
}

impl<'a> Variables<'a> {
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.stack
            .iter()
            .rposition(|variable| variable.name == name)
    }

    pub(super) fn type_name(&self, expr: &Expr) -> Option<&'static str> {
        let mut rest = expr;
        let mut parts = Vec::new();
        while let Expr::Select(select) = rest {
            parts.push(select.field.as_str());
            rest = &select.operand.expr;
        }
        let Expr::Ident(root) = rest else { return None };
        parts.push(root);
        TYPES.into_iter().find(|name| {
            name.rsplit('.').eq(parts.iter().copied()) && self.position(root).is_none()
        })
    }

    /// Returns a call's full name, such as `math.abs`, and its receiver if it has one.
    pub(super) fn qualify(&self, call: &'a CallExpr) -> (String, Option<&'a IdedExpr>) {
        if let Some(IdedExpr {
            expr: Expr::Ident(namespace),
            ..
        }) = call.target.as_deref()
            && NAMESPACES.contains(&namespace.as_str())
        {
            let name = format!("{namespace}.{}", call.func_name);
            // A variable may have the name of a namespace, as in `lists.size()`.
            if is_function(&name)
                || !(is_function(&call.func_name) || self.position(namespace).is_some())
            {
                return (name, None);
            }
        }
        (call.func_name.clone(), call.target.as_deref())
    }

    /// Returns true if `expr` is a path into the scope, and nothing more.
    pub(super) fn is_path(&self, expr: &Expr, depth: usize) -> bool {
        match expr {
            _ if depth == MAX_DEPTH => false,
            Expr::Ident(name) => self.position(name).is_none() && !TYPES.contains(&name.as_str()),
            Expr::Select(select) => self.is_path(&select.operand.expr, depth + 1),
            Expr::Call(CallExpr {
                func_name, args, ..
            }) if func_name == operators::INDEX => {
                let [operand, key] = args.as_slice() else {
                    return false;
                };
                // A path is read once, so its keys must not change between the iterations of a
                // macro.
                let is_fixed = self.stack.is_empty()
                    || matches!(key.expr, Expr::Literal(_))
                    || self.is_path(&key.expr, depth + 1);
                is_fixed && self.is_path(&operand.expr, depth + 1)
            }
            _ => false,
        }
    }
}
