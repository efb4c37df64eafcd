//! The `math` functions, except the bitwise ones.

use std::cmp::Ordering;

use crate::expr::arithmetic::negate;
use crate::expr::number::{Amount, Number};
use crate::expr::value::Value;

pub(super) fn call(name: &str, arguments: &[Value]) -> Option<Result<Value, String>> {
    let result = match (name, arguments) {
        ("math.greatest", [_, ..]) => extreme(name, Ordering::Greater, arguments),
        ("math.least", [_, ..]) => extreme(name, Ordering::Less, arguments),
        (_, [Value::Number(number)]) => match name {
            "math.isNaN" => return Some(Ok(Value::Bool(number.double().is_nan()))),
            "math.isInf" => return Some(Ok(Value::Bool(number.double().is_infinite()))),
            "math.isFinite" => return Some(Ok(Value::Bool(number.double().is_finite()))),
            "math.ceil" => round(name, number, f64::ceil),
            "math.floor" => round(name, number, f64::floor),
            "math.round" => round(name, number, f64::round),
            "math.trunc" => round(name, number, f64::trunc),
            "math.abs" if number.double() < 0.0 => negate(number)?,
            "math.abs" => Ok(number
                .whole()
                .filter(|_| number.is_data())
                .map_or_else(|| number.clone(), whole_data)),
            "math.sign" => Ok(sign(number)),
            "math.sqrt" if number.is_data() && number.double() < 0.0 => {
                Err(format!("{number} has no square root"))
            }
            "math.sqrt" => Ok(like(number, number.double().sqrt())),
            _ => return None,
        },
        _ => return None,
    };
    Some(result.map(Value::Number))
}

fn whole_data(whole: i128) -> Number {
    Number::computed(Amount::Whole(whole))
}

/// Makes a result that is data if the argument is, and otherwise a double.
fn like(argument: &Number, result: f64) -> Number {
    if argument.is_data() {
        Number::Double(result).into_data()
    } else {
        Number::Double(result)
    }
}

fn round(name: &str, number: &Number, to_whole: fn(f64) -> f64) -> Result<Number, String> {
    match number {
        // In `math.ceil(size(list) / 10)` the fraction is already gone, so an answer would be
        // wrong.
        Number::Int(_) | Number::Uint(_) => Err(format!(
            "`{name}` does not apply to an integer; to keep a fraction, divide by 10.0 in place \
             of 10"
        )),
        Number::Data(Amount::Whole(whole), _) => Ok(whole_data(*whole)),
        _ if number.is_too_long_for_double() => Ok(number.clone()),
        _ => Ok(like(number, to_whole(number.double()))),
    }
}

fn sign(number: &Number) -> Number {
    match number {
        Number::Int(int) => Number::Int(int.signum()),
        Number::Uint(uint) => Number::Uint((*uint).min(1)),
        _ if number.double() == 0.0 => like(number, 0.0),
        _ => like(number, number.double().signum()),
    }
}

/// Finds the greatest or least of the arguments, or of the one list that is given. The result is
/// data if any candidate is data.
fn extreme(name: &str, wanted: Ordering, arguments: &[Value]) -> Result<Number, String> {
    let candidates = match arguments {
        [Value::List(list)] => list.charged()?.collect(),
        _ => arguments.to_vec(),
    };
    let mut best = None::<Number>;
    let mut is_data = false;
    for candidate in candidates {
        let number = match candidate {
            Value::Number(number) if !number.double().is_nan() => number,
            other => return Err(format!("`{name}` needs numbers, got {other}")),
        };
        is_data |= number.is_data();
        if best
            .as_ref()
            .is_none_or(|best| number.compare(best) == Some(wanted))
        {
            best = Some(number);
        }
    }
    let best = best.ok_or_else(|| format!("`{name}` does not apply to an empty list"))?;
    Ok(if is_data { best.into_data() } else { best })
}
