//! JSON with expressions in its strings.

use std::collections::BTreeMap;

use pawl_protocol::{Json, Payload, clipped, limits};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::expression::{Error, Expression};
use super::format::NULL_IN_TEXT;
use super::items::Items;
use super::number::Number;
use super::path::Scope;
use super::value::unreadable;
use crate::problem::FieldPath;

pub(crate) const OPEN: &str = "<%";
const CLOSE: &str = "%>";

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Template {
    Literal(Payload),
    /// A string that is one expression and nothing else. The value keeps its type.
    Expression(Expression),
    /// Parts that are joined as text.
    Text(Vec<Template>),
    List(Vec<Template>),
    Map(BTreeMap<String, Template>),
}

impl Template {
    /// Compiles `value`, telling `found` of each expression and of each string that is malformed.
    pub(crate) fn compile(
        value: &Value,
        path: &FieldPath,
        found: &mut impl FnMut(&FieldPath, Result<&Expression, String>),
    ) -> Self {
        Self::compile_at(value, path, 0, found)
    }

    fn compile_at(
        value: &Value,
        path: &FieldPath,
        depth: usize,
        found: &mut impl FnMut(&FieldPath, Result<&Expression, String>),
    ) -> Self {
        let mut inner = |value, path| Self::compile_at(value, &path, depth + 1, found);
        let template = match value {
            Value::String(text) if text.contains(OPEN) => {
                return Self::compile_text(text, |result| found(path, result));
            }
            Value::Array(_) | Value::Object(_) if depth == limits::DEPTH => {
                found(
                    path,
                    Err(format!(
                        "over the limit of {} levels of nesting",
                        limits::DEPTH
                    )),
                );
                None
            }
            Value::Array(list) => Some(Self::List(
                list.iter()
                    .enumerate()
                    .map(|(i, item)| inner(item, path.index(i)))
                    .collect(),
            )),
            Value::Object(map) => Some(Self::Map(
                map.iter()
                    .map(|(key, item)| (key.clone(), inner(item, path.field(key))))
                    .collect(),
            )),
            _ => None,
        };
        template
            .filter(|template| !template.is_constant())
            .unwrap_or_else(|| Self::Literal(Payload::of(value)))
    }

    fn is_constant(&self) -> bool {
        match self {
            Self::List(list) => list.iter().all(|item| item.literal().is_some()),
            Self::Map(map) => map.values().all(|item| item.literal().is_some()),
            _ => false,
        }
    }

    fn compile_text(text: &str, mut found: impl FnMut(Result<&Expression, String>)) -> Self {
        let mut parts = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once(OPEN) {
            parts.extend((!before.is_empty()).then(|| Self::Literal(Payload::of(&before))));
            let Some(end) = closing(after) else {
                found(Err(
                    "`<%` has no `%>` to close it; write <% '<%' %> for the characters themselves"
                        .to_owned(),
                ));
                return Self::Text(parts);
            };
            match Expression::parse(&after[..end]) {
                Ok(expression) => {
                    found(Ok(&expression));
                    parts.push(Self::Expression(expression));
                }
                Err(why) => found(Err(why)),
            }
            rest = &after[end + CLOSE.len()..];
        }
        // YAML ends a block scalar with a newline that the author did not intend.
        if parts.len() == 1 && text.starts_with(OPEN) && matches!(rest, "" | "\n") {
            return parts.swap_remove(0);
        }
        parts.extend((!rest.is_empty()).then(|| Self::Literal(Payload::of(&rest))));
        Self::Text(parts)
    }

    /// Returns the template's value, if the template has no expression.
    pub(crate) fn literal(&self) -> Option<&Payload> {
        match self {
            Self::Literal(payload) => Some(payload),
            _ => None,
        }
    }

    /// Returns the template's value, if the template is a string with no expression.
    pub(crate) fn literal_text(&self) -> Option<&str> {
        self.literal()?.value().ok()?.as_str()
    }

    pub(crate) fn evaluate(&self, scope: &dyn Scope) -> Result<Payload, Error> {
        let mut size = 0;
        let mut part = |template: &Self| {
            let payload = template.evaluate(scope)?;
            size += payload.size();
            bounded(size).map(|()| payload)
        };
        let payload = match self {
            Self::Literal(payload) => return Ok(payload.clone()),
            Self::Expression(expression) => expression.evaluate(scope)?,
            Self::Text(parts) => Payload::of(
                &parts
                    .iter()
                    .map(|each| each.as_text(&part(each)?))
                    .collect::<Result<String, _>>()?,
            ),
            Self::List(list) => Payload::of(&list.iter().map(part).collect::<Result<Vec<_>, _>>()?),
            Self::Map(map) => {
                let entries = map.iter().map(|(key, value)| Ok((key, part(value)?)));
                Payload::of(&entries.collect::<Result<BTreeMap<_, _>, Error>>()?)
            }
        };
        bounded(payload.size()).map(|()| payload)
    }

    /// Evaluates the template to text. A string is used as it is, null is an error, and any other
    /// value is written as JSON.
    pub(crate) fn text(&self, scope: &dyn Scope) -> Result<String, Error> {
        self.as_text(&self.evaluate(scope)?)
    }

    fn as_text(&self, payload: &Payload) -> Result<String, Error> {
        match payload.json() {
            Ok(Json::Null) => Err(self.failure(NULL_IN_TEXT)),
            Ok(Json::String(text)) => Ok(text.to_string()),
            Ok(json) => Ok(Payload::of(json).text().to_owned()),
            Err(_) => Ok(payload.text().to_owned()),
        }
    }

    /// Evaluates the template to a `T`. `expected` describes the type for error messages.
    pub(crate) fn typed<T: serde::de::DeserializeOwned>(
        &self,
        scope: &dyn Scope,
        expected: &str,
    ) -> Result<T, Error> {
        let payload = self.evaluate(scope)?;
        // A whole number may have been written with a fraction or an exponent, such as `2.0`.
        let respelt = || Payload::of(&whole(&payload)?).decode().ok();
        payload
            .decode()
            .ok()
            .or_else(respelt)
            .ok_or_else(|| self.unexpected(expected, &payload))
    }

    pub(crate) fn items(&self, scope: &dyn Scope) -> Result<Items, Error> {
        let items = if let Self::Expression(expression) = self
            && let Some(count) = expression.range(scope)
        {
            let count = count?;
            let count = whole(&count)
                .ok_or_else(|| self.unexpected("a whole number for `range`", &count))?;
            Items::Range(count.clamp(0, u64::MAX.into()) as u64)
        } else {
            let list = self.evaluate(scope)?;
            if !matches!(
                list.json().map_err(|why| self.failure(&unreadable(why)))?,
                Json::List(_)
            ) {
                return Err(self.unexpected("a list", &list));
            }
            Items::List(list)
        };
        if items.count() > limits::ITEMS {
            return Err(Error::Limit(format!(
                "{} items are over the limit of 1,000,000 in a forEach",
                items.count()
            )));
        }
        Ok(items)
    }

    fn unexpected(&self, expected: &str, got: &Payload) -> Error {
        self.failure(&format!(
            "expected {expected}, got {}",
            clipped(got.text(), 100)
        ))
    }

    fn failure(&self, why: &str) -> Error {
        Error::Failed(match self {
            Self::Expression(expression) => expression.locate(why),
            _ => why.to_owned(),
        })
    }
}

fn bounded(size: usize) -> Result<(), Error> {
    if size > limits::PAYLOAD {
        Err(Error::Limit(limits::over_payload("the value")))
    } else {
        Ok(())
    }
}

fn whole(payload: &Payload) -> Option<i128> {
    match payload.json() {
        Ok(Json::Number(text, double)) => Number::written(text, *double).whole(),
        _ => None,
    }
}

/// Finds the `%>` that ends the expression at the start of `text`. A `%>` inside a CEL string is
/// skipped.
fn closing(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 0;
    let mut quote: &[u8] = b"";
    let mut raw = false;
    while at < bytes.len() {
        let rest = &bytes[at..];
        at += match (quote.is_empty(), rest[0]) {
            (true, _) if rest.starts_with(CLOSE.as_bytes()) => return Some(at),
            (true, mark @ (b'\'' | b'"')) => {
                raw = at > 0 && bytes[at - 1].eq_ignore_ascii_case(&b'r');
                quote = &rest[..if rest.starts_with(&[mark; 3]) { 3 } else { 1 }];
                quote.len()
            }
            (false, b'\\') if !raw => 2,
            (false, _) if rest.starts_with(quote) => std::mem::take(&mut quote).len(),
            _ => 1,
        };
    }
    // An unclosed string is for CEL's parser to report.
    text.find(CLOSE)
}

/// Returns true if any string or key of `value` has `<%` in it.
pub(crate) fn has_expression(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains(OPEN),
        Value::Array(list) => list.iter().any(has_expression),
        Value::Object(map) => map
            .iter()
            .any(|(key, item)| key.contains(OPEN) || has_expression(item)),
        _ => false,
    }
}
