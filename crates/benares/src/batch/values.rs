//! JSON values, read no further than is needed.

use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

pub(super) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    serde_json::from_str(json).ok()
}

/// The items of a list, one at a time, since there may be millions; or else the values that follow one another in the
/// text. Commas may be missing, as NumPy leaves them out. Where the text is broken, the last item is `None`.
pub(super) fn items(json: &str) -> impl Iterator<Item = Option<&RawValue>> {
    let json = json.trim();
    let (json, end) = json.strip_prefix('[').map_or((json, ""), |items| (items, "]"));
    let mut rest = Some(json.trim_start());
    std::iter::from_fn(move || {
        let json = rest.take().filter(|&rest| rest != end)?;
        let mut values = serde_json::Deserializer::from_str(json).into_iter();
        let item = values.next().and_then(Result::ok);
        if item.is_some() {
            rest = Some(json[values.byte_offset()..].trim_start().trim_start_matches(',').trim_start());
        }
        Some(item)
    })
}

/// A string or null as bytes, which unlike a `String` can hold the half of an emoji that ends an answer cut short.
pub(super) fn text(json: &RawValue) -> Option<Vec<u8>> {
    struct Bytes;
    impl Visitor<'_> for Bytes {
        type Value = Vec<u8>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("text")
        }

        fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
            Ok(bytes.into())
        }
    }
    match json.get() {
        "null" => Some(Vec::new()),
        json => serde_json::Deserializer::from_str(json).deserialize_bytes(Bytes).ok(),
    }
}

/// A string without its quotes, null as nothing, and any other value as its JSON.
pub(super) fn plain(json: &RawValue) -> String {
    text(json).map_or_else(|| json.get().into(), |text| String::from_utf8_lossy(&text).into())
}
