//! Stored bodies: one byte of version, then JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Error;

const VERSION: u8 = 1;

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    let mut body = Vec::with_capacity(512);
    body.push(VERSION);
    serde_json::to_writer(&mut body, value).expect("stored types are JSON-shaped");
    body
}

pub(super) fn decode<T: DeserializeOwned>(body: &[u8]) -> Result<T, Error> {
    match body {
        [VERSION, json @ ..] => serde_json::from_slice(json).map_err(|error| Error::Format(error.to_string())),
        [version, ..] => Err(Error::Format(format!("it has format {version}, and this Pawl reads format {VERSION}"))),
        [] => Err(Error::Format("it is empty".to_owned())),
    }
}
