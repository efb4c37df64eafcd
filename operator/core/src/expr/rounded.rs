//! Lists a loop's items for a plan that was stored before items kept the text of their numbers.
//!
//! An item's idempotency key is a digest of its text. When such a run retries a loop, it must write
//! each number as it did the first time, or the items that have finished would run again under new
//! keys.

use pawl_protocol::Payload;
use serde_json::Value;

use super::expression::Error;
use super::items::Items;
use super::number::Amount;
use super::path::Scope;
use super::template::Template;

impl Template {
    pub(crate) fn rounded_items(&self, scope: &dyn Scope) -> Result<Items, Error> {
        Ok(match self.items(scope)? {
            Items::List(list) => {
                let mut list = list
                    .value()
                    .map_err(|why| Error::Failed(why.to_owned()))?
                    .clone();
                self.respell(&mut list);
                Items::RoundedList(Payload::of(&list))
            }
            other => other,
        })
    }

    /// Drops the fraction of each whole number in `value` that came through more than a plain path.
    fn respell(&self, value: &mut Value) {
        match (self, value) {
            (Self::Expression(expression), value) if !expression.is_path() => {
                drop_zero_fractions(value)
            }
            (Self::List(parts), Value::Array(list)) => {
                parts
                    .iter()
                    .zip(list)
                    .for_each(|(part, value)| part.respell(value));
            }
            (Self::Map(parts), value) => parts
                .iter()
                .for_each(|(key, part)| part.respell(&mut value[key])),
            _ => {}
        }
    }
}

fn drop_zero_fractions(value: &mut Value) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(drop_zero_fractions),
        Value::Object(map) => map.values_mut().for_each(drop_zero_fractions),
        Value::Number(number) if number.is_f64() => {
            if let Some(Amount::Whole(whole)) = number.as_f64().map(Amount::from) {
                *number = (whole as i64).into();
            }
        }
        _ => {}
    }
}
