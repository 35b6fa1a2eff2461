//! A response in JSON: text, a list of moves, or a conversation with a model.

use std::borrow::Cow;
use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

pub(super) enum Response<'a> {
    Text(Vec<u8>),
    Moves(Vec<Cow<'a, str>>),
}

impl<'a> Response<'a> {
    pub fn read(json: &'a RawValue) -> Result<Response<'a>, &'static str> {
        if let Some(text) = text(json).or_else(|| last_answer(json.get())) {
            return Ok(Response::Text(text));
        }
        let items: Vec<&RawValue> =
            parse(json.get()).ok_or("response must be text, a list of moves or a list of chat messages")?;
        Ok(Response::Moves(items.iter().map(|item| parse(item.get()).map_or(item.get().into(), Cow::Owned)).collect()))
    }
}

#[derive(Deserialize)]
struct Message<'a> {
    role: Option<String>,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
}

/// One part of a message's content.
#[derive(Deserialize)]
struct Part<'a> {
    r#type: String,
    #[serde(borrow)]
    text: Option<&'a RawValue>,
}

/// What a model last said, if this JSON is a chat message or a list of them.
///
/// The user's words, a tool's output, and reasoning that has a field or a part of its own are no answer.
///
/// ```
/// let chat = r#"[{"role": "assistant", "content": "A->C"}, {"role": "user", "content": "Why not A->B?"}]"#;
/// assert_eq!(benares::last_answer(chat), Some(b"A->C".to_vec()));
/// assert_eq!(benares::last_answer(r#"["A->C"]"#), None);
/// ```
pub fn last_answer(json: &str) -> Option<Vec<u8>> {
    let items: Vec<&RawValue> = parse(json).or_else(|| parse(json).map(|only| vec![only]))?;
    let messages: Vec<Message> =
        items.into_iter().map(message).collect::<Option<_>>().filter(|all: &Vec<_>| !all.is_empty())?;
    let is_models = |message: &&Message| message.role.as_deref().is_none_or(|role| role == "assistant");
    let Some(content) = messages.iter().rfind(is_models).and_then(|message| message.content) else {
        return Some(Vec::new());
    };
    text(content).or_else(|| {
        let parts: Vec<Part> = parse(content.get())?;
        let said = parts.iter().filter(|part| matches!(&*part.r#type, "text" | "output_text"));
        Some(said.filter_map(|part| text(part.text?)).flatten().collect())
    })
}

fn message(json: &RawValue) -> Option<Message<'_>> {
    let message: Message = json.get().starts_with('{').then(|| parse(json.get()))??;
    (message.role.is_some() || message.content.is_some()).then_some(message)
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Option<T> {
    serde_json::from_str(json).ok()
}

/// A string or null as bytes, which unlike a `String` can hold the half of an emoji that ends an answer cut short.
fn text(json: &RawValue) -> Option<Vec<u8>> {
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
