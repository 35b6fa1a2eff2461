//! What a batch says about one record.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::check::Report;
use crate::setup::Setup;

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
    pub report: Result<Report, String>,
    /// The record's puzzle, where there is a report. It is not serialized.
    pub setup: Option<Setup>,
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
            error: Option<&'a String>,
        }
        let (report, error) = (self.report.as_ref().ok(), self.report.as_ref().err());
        Line { id: &self.id, kept: Kept(&self.kept), report, error }.serialize(serializer)
    }
}
