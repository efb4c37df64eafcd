//! The encoding of stored bodies: one byte for the format, then JSON. A large body's JSON is
//! compressed.

use std::borrow::Cow;
use std::io::Write;

use pawl_core::run::Entry;
use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::zstd_safe::get_frame_content_size;

/// The reason why a stored body cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("stored data cannot be read: {0}")]
pub(crate) struct DecodeError(pub String);

const PLAIN: u8 = 1;
const ZSTD: u8 = 2;
/// A smaller body is left to Postgres's own compression.
const LARGE: usize = 8 << 10;
/// Entries that come to more than this are stored as several rows, since Postgres takes no value of
/// 1 GB.
const HISTORY_ROW: usize = 16 << 20;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut body = Vec::with_capacity(512);
    body.push(PLAIN);
    serde_json::to_writer(&mut body, value).expect("stored types are JSON-shaped");
    body
}

/// Like [`encode`], but returns `None` if the body would exceed `limit` bytes.
pub(crate) fn encode_within(value: &impl Serialize, limit: usize) -> Option<Vec<u8>> {
    struct Bounded(Vec<u8>, usize);
    impl Write for Bounded {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            if self.0.len() > self.1 {
                Err(std::io::ErrorKind::FileTooLarge.into())
            } else {
                self.0.write(bytes)
            }
        }

        fn write_all(&mut self, bytes: &[u8]) -> std::io::Result<()> {
            self.write(bytes).map(drop)
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut body = Bounded(Vec::with_capacity(512), limit);
    body.0.push(PLAIN);
    serde_json::to_writer(&mut body, value)
        .ok()
        .map(|()| body.0)
}

/// The rows of history that hold `entries`.
pub(crate) fn encode_history(entries: &[Entry]) -> Vec<Vec<u8>> {
    if entries.is_empty() {
        return Vec::new();
    }
    if let Some(body) = encode_within(&entries, HISTORY_ROW) {
        return vec![body];
    }
    let row_by_row = |parts: &[Entry]| parts.chunks(1).flat_map(encode_history).collect();
    match entries {
        [entry] => entry
            .halves()
            .map_or_else(|| vec![encode(&entries)], |halves| row_by_row(&halves)),
        _ => row_by_row(entries),
    }
}

/// The compressed form of an encoded body, if it is large enough to have one.
///
/// A step's output is often the next one's input, so the window is wide enough to store a whole
/// payload only once.
pub(crate) fn compress(plain: &[u8]) -> Option<Vec<u8>> {
    let json = plain.get(1..).filter(|json| json.len() >= LARGE)?;
    let mut encoder = zstd::Encoder::new(vec![ZSTD], 1).ok()?;
    encoder
        .long_distance_matching(true)
        .and(encoder.window_log(23))
        .ok()?;
    encoder.set_pledged_src_size(Some(json.len() as u64)).ok()?;
    encoder.write_all(json).and_then(|()| encoder.finish()).ok()
}

/// The bytes that `body` had when it was encoded.
pub(crate) fn plain_size(body: &[u8]) -> usize {
    match body {
        [ZSTD, frame @ ..] => {
            1 + get_frame_content_size(frame).ok().flatten().unwrap_or(0) as usize
        }
        _ => body.len(),
    }
}

pub(crate) fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, DecodeError> {
    let json = match body {
        [PLAIN, json @ ..] => Cow::Borrowed(json),
        [ZSTD, frame @ ..] => zstd::decode_all(frame)
            .map_err(|error| DecodeError(error.to_string()))?
            .into(),
        [format, ..] => {
            return Err(DecodeError(format!(
                "it has format {format}, and this Pawl reads formats up to {ZSTD}"
            )));
        }
        [] => return Err(DecodeError("it is empty".to_owned())),
    };
    serde_json::from_slice(&json).map_err(|error| DecodeError(error.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_payload_that_is_in_a_body_twice_is_stored_once() {
        let mut rng = fastrand::Rng::with_seed(1);
        let text: String = std::iter::repeat_with(|| rng.alphanumeric())
            .take(2 << 20)
            .collect();
        let plain = encode(&[&text, &text]);
        let stored = compress(&plain).unwrap();
        assert!(stored.len() < text.len());
        assert_eq!(plain_size(&stored), plain.len());
        assert!(decode::<Vec<String>>(&stored).unwrap() == [text.clone(), text]);
        assert!(decode::<Vec<String>>(&stored[..1000]).is_err());
    }

    #[test]
    fn a_large_entry_of_small_events_takes_few_rows_and_keeps_its_order() {
        let event =
            |number: usize| serde_json::json!({"CancelRequested": format!("{number:01000}")});
        let events: Vec<_> = (0..20_000).map(event).collect();
        let entry = serde_json::json!({"at": "2027-01-01T00:00:00Z", "events": events});
        let rows = encode_history(&[serde_json::from_value(entry).unwrap()]);
        assert_eq!(rows.len(), 2);
        let entries = rows
            .iter()
            .flat_map(|row| decode::<Vec<serde_json::Value>>(row).unwrap());
        assert!(
            entries
                .flat_map(|entry| entry["events"].as_array().unwrap().clone())
                .eq(events)
        );
    }
}
