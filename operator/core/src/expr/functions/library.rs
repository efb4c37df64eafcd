//! The functions on strings, bytes and bits, which the `cel` crate supplies.

use std::sync::LazyLock;

use cel::common::types::{CelBool, CelBytes, CelInt, CelList, CelString, CelUInt};
use cel::common::value::{CowVal, Val};
use cel::{Env, ExecutionError, extensions};

use crate::expr::meter;
use crate::expr::number::Number;
use crate::expr::value::Value;

static LIBRARY: LazyLock<Env> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    for extension in [extensions::strings, extensions::math, extensions::encoders] {
        env.add_extension(extension)
            .expect("no two functions have one signature");
    }
    env
});

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Result<Value, String>> {
    let is_bitwise = name.starts_with("math.bit");
    // A number of data has no integer type of its own, so both operands are unsigned if either must
    // be.
    let is_unsigned = is_bitwise && arguments.iter().take(operands(name)).any(is_unsigned);
    let mut converted = Vec::new();
    for (position, argument) in arguments.iter().enumerate() {
        match to_cel(argument, is_unsigned && position < operands(name)) {
            Some(value) => converted.push(value),
            None if matches!(argument, Value::Number(number) if number.whole().is_none()) => {
                let takes_number = is_bitwise || (position > 0 && takes_position(name));
                return takes_number
                    .then(|| Err(format!("`{name}` needs a whole number, got {argument}")));
            }
            None => return None,
        }
    }
    let function = LIBRARY
        .function(name)?
        .find_overload(!name.contains('.'), &converted)?;
    let result = meter::charge(cost(name, arguments))
        .and_then(|()| function(converted).map_err(|error| explain(name, error)));
    let is_data = is_bitwise
        && matches!(
            arguments,
            [Value::Number(Number::Data(..)), ..] | [_, Value::Number(Number::Data(..))]
        );
    Some(result.map(|result| match from_cel(result.as_ref()) {
        Value::Number(number) if is_data => Value::Number(number.into_data()),
        other => other,
    }))
}

/// Returns how many arguments of a bitwise function share one type. The distance of a shift is
/// always an int.
fn operands(name: &str) -> usize {
    if name.starts_with("math.bitShift") {
        1
    } else {
        2
    }
}

fn takes_position(name: &str) -> bool {
    matches!(
        name,
        "charAt" | "indexOf" | "lastIndexOf" | "replace" | "split" | "substring"
    )
}

fn is_unsigned(value: &Value) -> bool {
    match value {
        Value::Number(Number::Uint(_)) => true,
        Value::Number(number) => number.whole() > Some(i64::MAX.into()),
        _ => false,
    }
}

/// Returns the cost of the functions that can do far more work than the size of their arguments
/// pays for.
fn cost(name: &str, arguments: &[Value]) -> usize {
    let [Value::String(text), Value::String(part), rest @ ..] = arguments else {
        return 0;
    };
    match (name, rest) {
        ("replace", [replacement, ..]) => {
            text.matches(&**part).count() * (1 + replacement.text_length()) / 16
        }
        ("split", _) => text.matches(&**part).count(),
        ("indexOf" | "lastIndexOf", _) => text.len() * part.len() / 256,
        _ => 0,
    }
}

fn explain(name: &str, error: ExecutionError) -> String {
    match error {
        _ if name == "base64.decode" => "`base64.decode`: the text is not base64".to_owned(),
        ExecutionError::FunctionError { message, .. } => format!("`{name}`: {message}"),
        other => format!("`{name}`: {other}"),
    }
}

fn to_cel(value: &Value, is_unsigned: bool) -> Option<CowVal<'_, '_>> {
    Some(match value {
        Value::String(text) => CowVal::owned(CelString::from(&**text)),
        Value::Bytes(bytes) => CowVal::owned(CelBytes::from(bytes.to_vec())),
        Value::Number(number) if is_unsigned => {
            CowVal::owned(CelUInt::from(u64::try_from(number.whole()?).ok()?))
        }
        Value::Number(number) => CowVal::owned(CelInt::from(i64::try_from(number.whole()?).ok()?)),
        _ => return None,
    })
}

fn from_cel(value: &dyn Val) -> Value {
    if let Some(text) = value.downcast_ref::<CelString>() {
        text.inner().into()
    } else if let Some(bool) = value.downcast_ref::<CelBool>() {
        Value::Bool(*bool.inner())
    } else if let Some(int) = value.downcast_ref::<CelInt>() {
        (*int.inner()).into()
    } else if let Some(uint) = value.downcast_ref::<CelUInt>() {
        Value::Number(Number::Uint(*uint.inner()))
    } else if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        Value::Bytes(bytes.inner().into())
    } else if let Some(list) = value.downcast_ref::<CelList>() {
        list.iter()
            .map(|item| from_cel(item.as_ref()))
            .collect::<Vec<_>>()
            .into()
    } else {
        unreachable!("the library's functions on strings, bytes and integers return nothing else")
    }
}
