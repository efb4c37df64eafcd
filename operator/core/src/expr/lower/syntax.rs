//! Recognizes CEL's operators, literals and macros in its syntax tree.

use std::cmp::Ordering;

use cel::IdedExpr;
use cel::common::ast::{Expr, LiteralValue, operators};

use crate::expr::arithmetic::Arithmetic;
use crate::expr::number::Number;
use crate::expr::operators::Operator;
use crate::expr::value::Value;

pub(super) fn identifier(ast: &IdedExpr) -> Option<&str> {
    match &ast.expr {
        Expr::Ident(name) => Some(name),
        _ => None,
    }
}

/// Returns an example of the macro `name`, if there is such a macro.
pub(super) fn macro_usage(name: &str) -> Option<String> {
    Some(match name {
        "has" => "has(input.field)".to_owned(),
        "uuid" => "uuid()".to_owned(),
        "cel.bind" => "cel.bind(x, input.n + 1, x * x)".to_owned(),
        "all" | "exists" | "exists_one" | "existsOne" | "filter" => {
            format!("input.list.{name}(x, x > 0)")
        }
        "map" | "sortBy" => format!("input.list.{name}(x, x.id)"),
        "optMap" => "input.?n.optMap(x, x + 1)".to_owned(),
        "optFlatMap" => "input.?a.optFlatMap(x, x.?b)".to_owned(),
        "transformList" | "transformMap" => format!("input.map.{name}(key, value, value + 1)"),
        "transformMapEntry" => "input.map.transformMapEntry(key, value, {value: key})".to_owned(),
        _ => return None,
    })
}

pub(super) fn binary_operator(name: &str) -> Option<Operator> {
    Some(match name {
        operators::ADD => Operator::Arithmetic(Arithmetic::Add),
        operators::SUBSTRACT => Operator::Arithmetic(Arithmetic::Subtract),
        operators::MULTIPLY => Operator::Arithmetic(Arithmetic::Multiply),
        operators::DIVIDE => Operator::Arithmetic(Arithmetic::Divide),
        operators::MODULO => Operator::Arithmetic(Arithmetic::Remainder),
        operators::LESS => Operator::Order("<", Ordering::is_lt),
        operators::LESS_EQUALS => Operator::Order("<=", Ordering::is_le),
        operators::GREATER => Operator::Order(">", Ordering::is_gt),
        operators::GREATER_EQUALS => Operator::Order(">=", Ordering::is_ge),
        operators::EQUALS => Operator::Equal,
        operators::NOT_EQUALS => Operator::NotEqual,
        operators::IN => Operator::In,
        _ => return None,
    })
}

pub(super) fn literal_value(literal: &LiteralValue) -> Value {
    match literal {
        LiteralValue::Null => Value::Null,
        LiteralValue::Boolean(bool) => Value::Bool(*bool.inner()),
        LiteralValue::Int(int) => (*int.inner()).into(),
        LiteralValue::UInt(uint) => Value::Number(Number::Uint(*uint.inner())),
        LiteralValue::Double(double) => Value::Number(Number::Double(*double.inner())),
        LiteralValue::String(text) => text.inner().into(),
        LiteralValue::Bytes(bytes) => Value::Bytes(bytes.inner().into()),
    }
}
