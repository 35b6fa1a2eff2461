//! The options that describe a puzzle, as the user gave them.

use std::borrow::Cow;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::names::split_names;

/// A puzzle in the words of the command's options. [`Options::resolve`] turns it into a [`Setup`](super::Setup).
///
/// It deserializes from strings or natural JSON values (`4`, `[[3,2],[1],[]]`, `["Left","Middle","Right"]`,
/// `[["A","B"],["B","C"]]`). A null or an empty string is an option left out. No option names a file.
///
/// ```
/// let options = benares::Options { from: Some("AACB".into()), rules: Some("linear".into()), ..Default::default() };
/// assert_eq!(options.resolve()?.puzzle.disks(), 4);
/// # Ok::<(), benares::OptionError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The number of disks. Not needed when a position shows it.
    #[serde(deserialize_with = "number", skip_serializing_if = "Option::is_none")]
    pub disks: Option<String>,
    /// The number of pegs. Default: what the names or stacks show, else 3.
    #[serde(deserialize_with = "number", skip_serializing_if = "Option::is_none")]
    pub pegs: Option<String>,
    /// The start: a peg's name for a tower, or a position. Default: the first peg.
    #[serde(deserialize_with = "position", skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    /// The goal, likewise. Default: the last peg.
    #[serde(deserialize_with = "position", skip_serializing_if = "Option::is_none")]
    pub to: Option<String>,
    /// `all`, `linear`, `cyclic`, `star`, or one-way edges. Default: `all`.
    #[serde(deserialize_with = "rules", skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    /// The name of each peg. [`split_names`] cuts a comma list.
    #[serde(deserialize_with = "names", skip_serializing_if = "Option::is_none")]
    pub peg_names: Option<Vec<String>>,
    /// Positions list the smallest disk first.
    #[serde(deserialize_with = "flag", skip_serializing_if = "std::ops::Not::not")]
    pub smallest_first: bool,
}

/// Reads any value that is not blank with `convert`.
fn field<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    expected: &str,
    convert: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null => Ok(None),
        Value::String(text) if text.trim().is_empty() => Ok(None),
        value => convert(&value).map(Some).ok_or_else(|| D::Error::custom(expected)),
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        // A data frame turns a column with gaps into floats.
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").into()),
        _ => None,
    }
}

fn each(value: &Value, convert: impl Fn(&Value) -> Option<String>) -> Option<Vec<String>> {
    value.as_array()?.iter().map(convert).collect()
}

/// The list in a text such as `['L', 'M', 'R']`, which is how a data frame writes one into a cell of CSV.
/// Any other value stays as it is.
fn list_in_cell(value: &Value) -> Cow<'_, Value> {
    let parse =
        |cell: &str| serde_json::from_str(cell).or_else(|_| serde_json::from_str(&cell.replace('\'', "\""))).ok();
    value.as_str().filter(|cell| cell.starts_with('[')).and_then(parse).map_or(Cow::Borrowed(value), Cow::Owned)
}

fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    field(deserializer, "disks and pegs must be numbers", scalar)
}

fn position<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    field(deserializer, "from and to must be a peg, a list of pegs, or a list of stacks", |value| {
        let stack = |stack: &Value| Some(format!("[{}]", each(stack, scalar)?.join(",")));
        scalar(value).or_else(|| stack(value)).or_else(|| Some(format!("[{}]", each(value, stack)?.join(","))))
    })
}

fn rules<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    field(deserializer, "rules must be a word or a list of edges", |value| {
        let value = &*list_in_cell(value);
        let edge = |edge: &Value| scalar(edge).or_else(|| Some(each(edge, scalar)?.join(">")));
        scalar(value).or_else(|| Some(each(value, edge)?.join(",")))
    })
}

fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<String>>, D::Error> {
    field(deserializer, "peg_names must be a list of names", |value| {
        let value = &*list_in_cell(value);
        value.as_str().map(split_names).or_else(|| each(value, scalar))
    })
}

fn flag<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    let read = |value: &Value| match value.as_bool().map(|flag| flag.to_string()).or_else(|| scalar(value)) {
        Some(word) if word == "1" || word.eq_ignore_ascii_case("true") => Some(true),
        Some(word) if word == "0" || word.eq_ignore_ascii_case("false") => Some(false),
        _ => None,
    };
    Ok(field(deserializer, "smallest_first must be true or false", read)?.unwrap_or(false))
}
