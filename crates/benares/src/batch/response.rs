//! A response in JSON: text, a list of moves, or a conversation with a model.

use std::borrow::Cow;
use std::fmt;

use serde::de::Visitor;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::check::{CheckOptions, Checker, Report};
use crate::setup::Setup;

/// Judges a response of any kind.
pub(super) fn check(
    checker: &Checker,
    setup: &Setup,
    json: &RawValue,
    options: &CheckOptions,
) -> Result<Report, String> {
    let report = match text(json).or_else(|| last_answer(json.get())) {
        Some(text) => checker.check(setup, text, options),
        None if json.get().starts_with('[') => {
            let moves = items(json).map(|item| parse(item.get()).map_or(item.get().into(), Cow::<str>::Owned));
            checker.check_list(setup, moves, options)
        }
        None => return Err("response must be text, a list of moves or a list of chat messages".into()),
    };
    report.map_err(|error| error.to_string())
}

/// The items of a list, one at a time, since there may be millions. Any other value is its own one item.
fn items(json: &RawValue) -> impl Iterator<Item = &RawValue> {
    let mut rest = json.get().strip_prefix('[').unwrap_or(json.get());
    std::iter::from_fn(move || {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter();
        let item = values.next()?.ok()?;
        rest = rest[values.byte_offset()..].trim_start().strip_prefix(',').unwrap_or("");
        Some(item)
    })
}

/// What the formats of chat call the model.
const MODEL_ROLES: [&str; 6] = ["assistant", "model", "ai", "gpt", "bot", "chatbot"];

#[derive(Deserialize)]
struct Message<'a> {
    role: Option<String>,
    /// Where some libraries put the role.
    r#type: Option<String>,
    #[serde(borrow)]
    content: Option<&'a RawValue>,
}

impl Message<'_> {
    fn is_models(&self) -> bool {
        let role = self.role.as_ref().or(self.r#type.as_ref());
        role.is_none_or(|role| MODEL_ROLES.iter().any(|name| role.eq_ignore_ascii_case(name)))
    }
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
    let mut messages = items(parse(json)?).map(message).peekable();
    messages.peek()?;
    let last = messages.try_fold(None, |last, message| Some(Some(message?).filter(Message::is_models).or(last)))?;
    let Some(content) = last.and_then(|message| message.content) else { return Some(Vec::new()) };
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
