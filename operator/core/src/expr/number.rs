//! Numbers: CEL's three types, and the numbers of data.
//!
//! JSON has one type of number, so `20`, `20.00` and `19.99` must all behave alike. A number from
//! data therefore mixes with every other type, and whatever is computed from one is data too.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

/// The magnitude below which a double holds every whole number exactly.
pub(super) const EXACT_DOUBLES: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

#[derive(Clone, Debug)]
pub(crate) enum Number {
    Int(i64),
    Uint(u64),
    Double(f64),
    /// A number from data, which keeps its text until something computes with the number.
    Data(Amount, Option<Arc<str>>),
}

/// The value of a number, apart from its type.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Amount {
    Whole(i128),
    /// A fraction, or a number too large to be held exactly.
    Real(f64),
}

impl From<f64> for Amount {
    fn from(double: f64) -> Self {
        if double.fract() == 0.0 && double.abs() <= EXACT_DOUBLES {
            Self::Whole(double as i128)
        } else {
            Self::Real(double)
        }
    }
}

impl Number {
    /// Reads a number of JSON, given its text and the nearest double.
    pub(super) fn written(text: &Arc<str>, double: f64) -> Self {
        let amount = if double.abs() < EXACT_DOUBLES {
            double.into()
        } else {
            integer_digits(text)
                .and_then(|digits| digits.parse().ok())
                .map_or(Amount::Real(double), Amount::Whole)
        };
        Self::Data(amount, Some(text.clone()))
    }

    pub(super) fn computed(amount: Amount) -> Self {
        Self::Data(amount, None)
    }

    pub(super) fn is_data(&self) -> bool {
        matches!(self, Self::Data(..))
    }

    /// Returns the same number as data. Infinity and NaN, which data cannot hold, stay doubles.
    pub(super) fn into_data(self) -> Self {
        if self.is_data() || !self.double().is_finite() {
            self
        } else {
            Self::computed(self.amount())
        }
    }

    pub(super) fn amount(&self) -> Amount {
        match *self {
            Self::Int(int) => Amount::Whole(int.into()),
            Self::Uint(uint) => Amount::Whole(uint.into()),
            Self::Double(double) => double.into(),
            Self::Data(amount, _) => amount,
        }
    }

    pub(super) fn whole(&self) -> Option<i128> {
        match self.amount() {
            Amount::Whole(whole) => Some(whole),
            Amount::Real(_) => None,
        }
    }

    /// Returns the nearest double.
    pub(super) fn double(&self) -> f64 {
        match *self {
            Self::Int(int) => int as f64,
            Self::Uint(uint) => uint as f64,
            Self::Double(double) | Self::Data(Amount::Real(double), _) => double,
            Self::Data(Amount::Whole(whole), _) => whole as f64,
        }
    }

    /// Returns the text that the number has in its payload.
    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Data(_, text) => text.as_deref(),
            _ => None,
        }
    }

    /// Writes the value in a way that is the same for all equal numbers.
    pub(super) fn digits(&self) -> String {
        match self.amount() {
            Amount::Whole(whole) => whole.to_string(),
            Amount::Real(double) => self
                .text()
                .and_then(integer_digits)
                .map_or_else(|| double.to_string(), str::to_owned),
        }
    }

    /// Returns true if the nearest double lacks some of the digits of this whole number.
    pub(super) fn is_too_long_for_double(&self) -> bool {
        self.double().abs() >= EXACT_DOUBLES && self.digits() != self.double().to_string()
    }

    /// Compares as `==` and `<` do. CEL compares a double with any other number as two doubles.
    pub(super) fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Double(_), _) | (_, Self::Double(_)) => {
                self.double().partial_cmp(&other.double())
            }
            _ => Some(self.cmp(other)),
        }
    }
}

/// Compares by every digit. Unlike [`Number::compare`] this order is total, as sorting and keys
/// need.
impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        if let (Some(left), Some(right)) = (self.whole(), other.whole()) {
            return left.cmp(&right);
        }
        let double = self.double();
        double.total_cmp(&other.double()).then_with(|| {
            if double.abs() < EXACT_DOUBLES {
                return Ordering::Equal;
            }
            let left = self.digits();
            let right = other.digits();
            let by_size = (left.len(), &left).cmp(&(right.len(), &right));
            if double < 0.0 {
                by_size.reverse()
            } else {
                by_size
            }
        })
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

/// Writes the number as `string()` does: with every digit, and no zeros at the end of a fraction.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.text().map(|text| text.trim_end_matches('0')) {
            Some(text)
                if text.contains('.') && !text.ends_with('.') && !text.contains(['e', 'E']) =>
            {
                f.write_str(text)
            }
            _ => f.write_str(&self.digits()),
        }
    }
}

/// Returns the sign and digits of a number that is written as `12` or `12.00`.
fn integer_digits(text: &str) -> Option<&str> {
    // A double has at most 309 digits before its point. The bound keeps a huge text from making
    // each use slow.
    const MAX_LENGTH: usize = 400;
    if text.len() > MAX_LENGTH || text.contains(['e', 'E']) {
        return None;
    }
    let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
    fraction
        .bytes()
        .all(|digit| digit == b'0')
        .then_some(digits)
}
