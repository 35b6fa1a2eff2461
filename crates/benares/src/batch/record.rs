//! One record of a batch: its fields, and the puzzle that they describe.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::fields::{Fields, NO_OBJECT, PUZZLE_FIELDS, Wanted, field_name};
use super::{BatchOptions, RecordReport, response};
use crate::check::{Checker, Report};
use crate::options::Options;
use crate::setup::Setup;

/// The most bytes in a field that describes the puzzle: enough for a million disks.
const PUZZLE_FIELD_BYTES: usize = 10 << 20;

/// A puzzle and an answer to it: `{id, disks, pegs, peg_names, from, to, rules, response}`.
///
/// The response is text, a list of moves, or a list of chat messages in which the assistant's last is the answer.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) content: Content,
    pub(super) line: Option<u64>,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Json(Vec<u8>),
    /// The field that each column holds, and the cells.
    Row(Arc<[String]>, Vec<String>),
    Bad(String),
}

impl Record {
    /// A record from the text of a JSON object. It is parsed when it is judged.
    pub fn json(text: impl Into<Vec<u8>>) -> Record {
        Record { content: Content::Json(text.into()), line: None }
    }

    /// Whether a field of this name describes the puzzle.
    pub fn is_puzzle_field(name: &str) -> bool {
        PUZZLE_FIELDS.contains(&field_name(name).as_str())
    }

    /// Whether a field of this name can change the report.
    pub fn is_judged_field(name: &str) -> bool {
        Record::is_puzzle_field(name) || field_name(name) == "response"
    }

    pub(super) fn size(&self) -> usize {
        match &self.content {
            Content::Json(text) => text.len(),
            Content::Row(_, cells) => cells.iter().map(String::len).sum(),
            Content::Bad(_) => 0,
        }
    }

    /// Drops the text of a line that is no JSON object.
    pub(super) fn into_bad(self) -> Record {
        Record { content: Content::Bad(NO_OBJECT.into()), ..self }
    }

    pub(super) fn judge(self, checker: &Checker, options: &BatchOptions, wanted: &Wanted) -> RecordReport {
        let text = if let Content::Json(text) = &self.content { utf8(text) } else { "".into() };
        let (fields, fault) = match &self.content {
            Content::Json(_) => {
                wanted.in_json(&text).map_or_else(|fault| (Fields::new(), Some(fault)), |fields| (fields, None))
            }
            Content::Row(header, cells) => wanted.in_row(header, cells),
            Content::Bad(fault) => (Fields::new(), Some(fault.clone())),
        };
        let copy = |name: &str| fields.get(&field_name(name)).map_or(RawValue::NULL, |value| value).to_owned();
        let (report, setup) = match fault.map_or_else(|| report(checker, &fields, options), Err) {
            Ok((report, setup)) => (Ok(report), Some(setup)),
            Err(fault) => (Err(fault), None),
        };
        let (id, kept) = (copy("id"), wanted.kept.iter().map(|name| (name.clone(), copy(name))).collect());
        // The line is the only way to find a record that has no id.
        let line = self.line.filter(|_| id.get() == "null").map_or_else(String::new, |line| format!("line {line}: "));
        RecordReport { id, kept, report: report.map_err(|fault| line + &fault), setup }
    }
}

/// Quicker than the lossy conversion alone, where the text is sound.
fn utf8(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

fn report(checker: &Checker, fields: &Fields<'_>, options: &BatchOptions) -> Result<(Report, Setup), String> {
    let setup =
        puzzle(fields, &options.defaults)?.resolve_within(checker.limits()).map_err(|error| error.to_string())?;
    let response = fields.get("response").ok_or("the record has no field response")?;
    let mut report = response::check(checker, &setup, response, &options.check)?;
    if !options.check.strict {
        report.repairs.extend(setup.assumption().map(|assumption| assumption.to_string()));
    }
    Ok((report, setup))
}

fn puzzle(fields: &Fields<'_>, defaults: &Options) -> Result<Options, String> {
    let mut given = serde_json::Map::new();
    for (name, value) in PUZZLE_FIELDS.into_iter().filter_map(|name| Some((name, fields.get(name)?.get()))) {
        if value.len() > PUZZLE_FIELD_BYTES {
            return Err(format!("{name} is longer than the limit of {} MiB", PUZZLE_FIELD_BYTES >> 20));
        }
        given.insert(name.into(), serde_json::from_str(value).map_err(|error| format!("{name}: {error}"))?);
    }
    let has_order = given.contains_key("smallest_first");
    let own = Options::from_json(&given.into()).map_err(|error| error.to_string())?;
    let or = |own: Option<String>, default: &Option<String>| own.or_else(|| default.clone());
    Ok(Options {
        disks: own.disks.or(defaults.disks),
        pegs: own.pegs.or(defaults.pegs),
        from: or(own.from, &defaults.from),
        to: or(own.to, &defaults.to),
        rules: or(own.rules, &defaults.rules),
        peg_names: own.peg_names.or_else(|| defaults.peg_names.clone()),
        smallest_first: if has_order { own.smallest_first } else { defaults.smallest_first },
    })
}
