//! What a batch says about one record.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::error::RecordError;
use crate::check::Report;
use crate::setup::Setup;
use crate::wording::{FrontEnd, Message, PlainWords};

/// The names that a field to keep cannot have.
pub(super) const REPORT_FIELDS: [&str; 13] = [
    "verdict",
    "first_error",
    "reason",
    "first_waste",
    "moves",
    "optimal",
    "optimality",
    "state",
    "remaining",
    "repairs",
    "unknown",
    "trace",
    "error",
];

/// What a batch says about one record. It serializes to `{id, kept fields…, the report's fields…}` or `{id, …, error}`.
#[derive(Clone, Debug)]
pub struct RecordReport {
    /// The record's `id`, exactly as written, or null.
    pub id: Box<RawValue>,
    /// The fields to keep, null where the record lacks them.
    pub kept: Vec<(String, Box<RawValue>)>,
    /// The report, or what is wrong with the record.
    pub report: Result<Report, RecordError>,
    /// The line of its file on which the record starts.
    pub line: Option<u64>,
    /// The record's puzzle, where there is a report. It is not serialized.
    pub setup: Option<Setup>,
}

impl RecordReport {
    /// What is wrong with the record, and on which line of its file.
    pub fn error(&self, front_end: &dyn FrontEnd) -> Option<String> {
        let error = self.report.as_ref().err()?.word(front_end);
        Some(self.line.map_or_else(String::new, |line| format!("line {line}: ")) + &error)
    }
}

impl Serialize for RecordReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Kept<'a>(&'a [(String, Box<RawValue>)]);
        impl Serialize for Kept<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
            }
        }
        #[derive(Serialize)]
        struct Line<'a> {
            id: &'a RawValue,
            #[serde(flatten)]
            kept: Kept<'a>,
            #[serde(flatten)]
            report: Option<&'a Report>,
            #[serde(skip_serializing_if = "Option::is_none")]
            error: Option<String>,
        }
        let (report, error) = (self.report.as_ref().ok(), self.error(&PlainWords));
        Line { id: &self.id, kept: Kept(&self.kept), report, error }.serialize(serializer)
    }
}
