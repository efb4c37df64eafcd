//! Reads the result of a command or an `http` call that has succeeded.
//!
//! No failure here is retryable, because another attempt would repeat the work's side effects.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use mime::Mime;
use pawl_protocol::{Failure, Payload, clipped, error_type, limits};

/// Returns the failure of work that succeeded, and whose result cannot be used.
pub(crate) fn invalid(message: impl Into<String>) -> Failure {
    Failure::fatal(error_type::INVALID_OUTPUT, message)
}

/// Returns the result of a command that has written `bytes` to `$PAWL_OUTPUT`.
pub(crate) fn of_command(bytes: &[u8]) -> Result<Payload, Failure> {
    check_size(bytes)?;
    let text = decode(bytes, UTF_8).map_err(|encoding| {
        invalid(format!(
            "the command succeeded, but $PAWL_OUTPUT is not {} text; write binary data to a file \
             in $PAWL_FILES_OUT",
            encoding.name()
        ))
    })?;
    parse_json(&text).map_err(|why| {
        invalid(format!(
            "the command succeeded, but $PAWL_OUTPUT is not JSON: {why}; to return text, write it \
             as a JSON string, as in: echo '\"some text\"' > \"$PAWL_OUTPUT\""
        ))
    })
}

/// Returns the result of a call that was answered with a 2xx status, this `Content-Type` and
/// `body`.
pub(crate) fn of_response(content_type: Option<&str>, body: &[u8]) -> Result<Payload, Failure> {
    check_size(body)?;
    if body.is_empty() {
        return Ok(Payload::null());
    }
    let media_type = content_type
        .and_then(|text| text.parse().ok())
        .unwrap_or(mime::APPLICATION_OCTET_STREAM);
    let text = decode(body, charset(&media_type)?).map_err(|encoding| {
        invalid(format!(
            "the call succeeded, but its response is not {} text; answer with JSON, or with text \
             whose Content-Type names its charset",
            encoding.name()
        ))
    })?;
    if media_type.subtype() == mime::JSON || media_type.suffix() == Some(mime::JSON) {
        return parse_json(&text).map_err(|why| {
            invalid(format!(
                "the call succeeded, but its response is not the JSON that its Content-Type \
                 names: {why}; to return text, answer with Content-Type: text/plain"
            ))
        });
    }
    let as_string = || Payload::of(&text);
    // HTTP has no other way to say that the type is unknown, so only the body can tell.
    let is_untyped = media_type.subtype() == mime::OCTET_STREAM;
    Ok(if is_untyped {
        parse_json(&text).unwrap_or_else(|_| as_string())
    } else {
        as_string()
    })
}

fn charset(media_type: &Mime) -> Result<&'static Encoding, Failure> {
    let Some(label) = media_type.get_param(mime::CHARSET) else {
        return Ok(UTF_8);
    };
    Encoding::for_label_no_replacement(label.as_str().as_bytes()).ok_or_else(|| {
        invalid(format!(
            "the call succeeded, but its response has the unknown charset {}",
            clipped(label.as_str(), 64)
        ))
    })
}

fn check_size(bytes: &[u8]) -> Result<(), Failure> {
    let size = bytes.strip_suffix(b"\n").unwrap_or(bytes).len();
    if size > limits::PAYLOAD {
        Err(Failure::too_large("the result"))
    } else {
        Ok(())
    }
}

/// Decodes `bytes` by their byte order mark, or else as `declared`. The error is the encoding that
/// they do not fit.
fn decode<'a>(
    bytes: &'a [u8],
    declared: &'static Encoding,
) -> Result<Cow<'a, str>, &'static Encoding> {
    let (text, encoding, is_malformed) = declared.decode(bytes);
    if is_malformed {
        Err(encoding)
    } else {
        Ok(text)
    }
}

fn parse_json(text: &str) -> serde_json::Result<Payload> {
    if text.trim_ascii().is_empty() {
        Ok(Payload::null())
    } else {
        Payload::parse(text.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commands_output_is_json_with_or_without_a_byte_order_mark() {
        let cases: [(&[u8], &str); 6] = [
            (b"", "null"),
            (b" \n", "null"),
            (b"[1]\r\n", "[1]"),
            (b"\xef\xbb\xbf[1]\n", "[1]"),
            (b"\xef\xbb\xbf", "null"),
            (b"\xff\xfe[\x001\x00]\x00", "[1]"),
        ];
        for (bytes, expected) in cases {
            assert_eq!(of_command(bytes).unwrap().text(), expected);
        }
    }

    #[test]
    fn a_commands_unusable_output_is_never_retried_and_the_error_says_what_to_write() {
        let large = vec![b'1'; limits::PAYLOAD + 1];
        let cases: [(&[u8], &str); 4] = [
            (b"cfe12d6\n", "write it as a JSON string"),
            (b"{}\n{}\n", "is not JSON"),
            (b"\"caf\xe9\"", "$PAWL_FILES_OUT"),
            (&large, "2 MiB"),
        ];
        for (bytes, phrase) in cases {
            let failure = of_command(bytes).unwrap_err();
            assert!(
                !failure.retryable && failure.message.contains(phrase),
                "{failure}"
            );
        }
    }

    #[test]
    fn a_response_is_read_by_its_content_type_and_charset() {
        let cases: [(Option<&str>, &[u8], &str); 16] = [
            (Some("text/plain"), b"ok", r#""ok""#),
            (Some("text/plain"), b"007\n", r#""007\n""#),
            (Some("text/html; charset=utf-8"), b"42", r#""42""#),
            (Some("application/xml"), b"<a/>", r#""<a/>""#),
            (Some("application/x-ndjson"), b"1\n", r#""1\n""#),
            (
                Some("text/plain; charset=ISO-8859-1"),
                b"caf\xe9",
                r#""café""#,
            ),
            (
                Some("text/plain;charset=\"utf-16be\""),
                b"\0o\0k",
                r#""ok""#,
            ),
            (Some("text/plain"), b"\xef\xbb\xbfok", r#""ok""#),
            (Some("text/plain"), b"", "null"),
            (Some("application/json"), b"", "null"),
            (
                Some("Application/JSON; Charset=UTF-8"),
                b"\xef\xbb\xbf[1]",
                "[1]",
            ),
            (Some("application/json;"), b"[1]", "[1]"),
            (Some("application/vnd.api+json"), b"42", "42"),
            (Some("application/octet-stream"), b"[1]", "[1]"),
            (None, b"[1]", "[1]"),
            (None, b"ok", r#""ok""#),
        ];
        for (content_type, body, expected) in cases {
            assert_eq!(
                of_response(content_type, body).unwrap().text(),
                expected,
                "{content_type:?}"
            );
        }
    }

    #[test]
    fn an_unusable_response_is_never_retried() {
        let large = vec![b'x'; limits::PAYLOAD + 1];
        let cases: [(&str, &[u8], &str); 5] = [
            ("application/json", b"ok", "Content-Type: text/plain"),
            ("image/png", b"\x89PNG", "is not UTF-8 text"),
            ("text/plain", b"caf\xe9", "names its charset"),
            (
                "text/plain; charset=klingon",
                b"ok",
                "unknown charset klingon",
            ),
            ("text/plain", &large, "2 MiB"),
        ];
        for (content_type, body, phrase) in cases {
            let failure = of_response(Some(content_type), body).unwrap_err();
            assert!(
                !failure.retryable && failure.message.contains(phrase),
                "{failure}"
            );
        }
    }
}
