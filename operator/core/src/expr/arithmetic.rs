//! Arithmetic on numbers.

use super::number::{Amount, EXACT_DOUBLES, Number};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Arithmetic {
    pub(super) fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
        }
    }

    /// Returns `None` if the operator does not apply to numbers of these types.
    pub(super) fn apply(self, left: &Number, right: &Number) -> Option<Result<Number, String>> {
        Some(match (left, right) {
            (Number::Data(..), _) | (_, Number::Data(..)) => {
                self.on_data(left, right).map(Number::computed)
            }
            (&Number::Int(left), &Number::Int(right)) => {
                self.on_integers(left, right, "an int").map(Number::Int)
            }
            (&Number::Uint(left), &Number::Uint(right)) => {
                self.on_integers(left, right, "a uint").map(Number::Uint)
            }
            (Number::Double(_), _) | (_, Number::Double(_)) if self != Self::Remainder => Ok(
                Number::Double(self.on_doubles(left.double(), right.double())),
            ),
            _ => return None,
        })
    }

    fn on_integers<T: Into<i128> + TryFrom<i128>>(
        self,
        left: T,
        right: T,
        kind: &str,
    ) -> Result<T, String> {
        let left = left.into();
        let right = right.into();
        self.check_divisor(right as f64)?;
        let result = self
            .on_wholes(left, right)
            .and_then(|whole| whole.try_into().ok());
        result.ok_or_else(|| {
            format!(
                "{left} {} {right} is out of range for {kind}",
                self.symbol()
            )
        })
    }

    /// Applies the operator to numbers from data. Whole numbers give an exact result if one exists,
    /// and all others are computed as doubles.
    fn on_data(self, left: &Number, right: &Number) -> Result<Amount, String> {
        self.check_divisor(right.double())?;
        let double = self.on_doubles(left.double(), right.double());
        if let (Some(left), Some(right)) = (left.whole(), right.whole())
            && (self != Self::Divide || left.checked_rem(right) == Some(0))
        {
            return Ok(self
                .on_wholes(left, right)
                .map_or(Amount::Real(double), Amount::Whole));
        }
        if !double.is_finite() {
            return Err(format!(
                "the result of `{}` is too large for a number",
                self.symbol()
            ));
        }
        // The last digits of a long operand can be lost only where they would be a small fraction
        // of the result.
        let scales_down =
            matches!(self, Self::Multiply | Self::Divide) && double.abs() < EXACT_DOUBLES;
        match [left, right]
            .into_iter()
            .find(|operand| !scales_down && operand.is_too_long_for_double())
        {
            Some(long) => Err(format!(
                "`{}` would round {}; use double() if that is meant",
                self.symbol(),
                long.digits()
            )),
            None => Ok(double.into()),
        }
    }

    fn check_divisor(self, right: f64) -> Result<(), String> {
        if matches!(self, Self::Divide | Self::Remainder) && right == 0.0 {
            return Err("division by zero".to_owned());
        }
        Ok(())
    }

    fn on_wholes(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
        }
    }

    fn on_doubles(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Remainder => left % right,
        }
    }
}

/// Returns `None` for a uint, which has no negative.
pub(super) fn negate(number: &Number) -> Option<Result<Number, String>> {
    match number {
        Number::Double(double) => Some(Ok(Number::Double(-double))),
        other => Arithmetic::Subtract.apply(&Number::Int(0), other),
    }
}
