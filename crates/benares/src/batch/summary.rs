//! A row for each group of records, such as each model at each size.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use serde_json::value::RawValue;

use super::error::BatchError;
use super::outcomes::{Accuracy, Outcomes, TITLES};
use super::report::RecordReport;
use super::values::plain;
use crate::check::Report;
use crate::setup::Setup;
use crate::table::{Cell, RowSink, field_name};

/// The value of a field, which sorts as people would sort it: `9` before `10`, and `m-7b` before `m-13b`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct GroupLabel {
    /// The text with each whole number padded to one length.
    order: String,
    text: String,
}

impl GroupLabel {
    fn new(text: &str) -> GroupLabel {
        let (mut order, mut rest) = (String::new(), text.trim());
        while let Some(first) = rest.chars().next() {
            let end = rest.find(|letter: char| letter.is_ascii_digit() != first.is_ascii_digit()).unwrap_or(rest.len());
            let width = if first.is_ascii_digit() && !order.ends_with('.') { 20 } else { 0 };
            order += &format!("{:0>width$}", &rest[..end]);
            rest = &rest[end..];
        }
        GroupLabel { order, text: text.trim().into() }
    }
}

/// Accuracy at each number of disks.
pub(crate) struct Series {
    pub name: String,
    pub points: Vec<(u64, Accuracy)>,
}

/// Totals for each group of records that agree in some fields.
///
/// ```
/// use benares::{BatchOptions, Checker, Record, Summary, TableFormat, TableWriter};
///
/// let mut summary = Summary::new(vec!["disks".into()])?;
/// for response in ["A->C", "A->B"] {
///     let record = Record::json(format!(r#"{{"disks": 1, "response": "{response}"}}"#));
///     summary.add_record(&Checker::default().check_record(record, &BatchOptions::default()));
/// }
/// let mut csv = Vec::new();
/// summary.write(&mut TableWriter::new(TableFormat::Csv, &mut csv))?;
/// assert!(String::from_utf8(csv)?.contains("\n1,2,0.5,0,0.5,0,0,0.5,"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Summary {
    by: Vec<String>,
    /// With the cells that name each group.
    groups: BTreeMap<Vec<GroupLabel>, (Vec<Cell<'static>>, Outcomes)>,
    /// By the fields other than the disks, and then by the disks.
    series: BTreeMap<Vec<GroupLabel>, BTreeMap<u64, Outcomes>>,
}

impl Summary {
    /// Groups by these fields, which a batch must keep. Three are known from the puzzle itself: `disks`, `pegs`, and
    /// `distance`, the fewest moves.
    pub fn new(by: Vec<String>) -> Result<Summary, BatchError> {
        let is_taken =
            |&(index, name): &(usize, &String)| TITLES.contains(&name.as_str()) || by[..index].contains(name);
        match by.iter().enumerate().find(is_taken) {
            Some((_, name)) => Err(BatchError::GroupTitle(name.clone())),
            None => Ok(Summary { by, groups: BTreeMap::new(), series: BTreeMap::new() }),
        }
    }

    /// Adds what a batch says about a record.
    pub fn add_record(&mut self, record: &RecordReport) {
        let kept = |name: &str| record.kept.iter().find(|(kept, _)| kept == name).map(|(_, value)| &**value);
        let judged = record.setup.as_ref().zip(record.report.as_ref().ok());
        self.add(judged, |name| if name == "id" { Some(&record.id) } else { kept(name) });
    }

    /// Adds a report and its puzzle, or with `None` a record that got no report. `field` gives the record's fields.
    pub fn add<'a>(&mut self, judged: Option<(&Setup, &Report)>, field: impl Fn(&str) -> Option<&'a RawValue>) {
        let (mut cells, mut group, mut series) = (Vec::new(), Vec::new(), Vec::new());
        for name in &self.by {
            let kind = field_name(name);
            let cell = match (kind.as_str(), judged) {
                ("disks", Some((setup, _))) => setup.puzzle().disks().into(),
                ("pegs", Some((setup, _))) => (setup.puzzle().pegs() as u64).into(),
                ("distance", Some((_, report))) => report.optimal.clone().into(),
                ("disks" | "pegs", None) => field(name).and_then(|json| plain(json).trim().parse::<u64>().ok()).into(),
                _ => field(name).map_or(Cell::Empty, |json| Cell::Json(Cow::Owned(json.to_owned()))),
            };
            let label = GroupLabel::new(&cell.text());
            series.extend((kind != "disks").then(|| label.clone()));
            group.push(label);
            cells.push(cell);
        }
        self.groups.entry(group).or_insert((cells, Outcomes::default())).1.add(judged.map(|(_, report)| report));
        if let Some((setup, report)) = judged {
            self.series.entry(series).or_default().entry(setup.puzzle().disks()).or_default().add(Some(report));
        }
    }

    /// Gives the table, a row for each group in order. A field that no record has is taken for a slip, and refused.
    pub fn write(&self, sink: &mut dyn RowSink) -> Result<(), BatchError> {
        let is_absent = |&(index, _): &(usize, &String)| self.groups.keys().all(|group| group[index].text.is_empty());
        if let Some((_, name)) = self.by.iter().enumerate().find(is_absent).filter(|_| !self.series.is_empty()) {
            return Err(BatchError::NoGroupField(name.clone()));
        }
        self.rows(sink).map_err(BatchError::Write)
    }

    fn rows(&self, sink: &mut dyn RowSink) -> io::Result<()> {
        sink.titles(&self.by.iter().cloned().chain(TITLES.map(String::from)).collect::<Vec<_>>())?;
        self.groups.values().try_for_each(|(cells, outcomes)| sink.row(&[cells.clone(), outcomes.cells()].concat()))
    }

    /// A series for each group of the fields other than the disks.
    pub(crate) fn series(&self) -> Vec<Series> {
        let fields: Vec<&String> = self.by.iter().filter(|name| field_name(name) != "disks").collect();
        // A bare number or a gap does not say what it is.
        let word = |(field, label): (&&String, &GroupLabel)| match label.text.as_str() {
            "" => format!("no {field}"),
            text if text.parse::<f64>().is_ok() => format!("{field} {text}"),
            text => text.into(),
        };
        let series = |(labels, sizes): (&Vec<GroupLabel>, &BTreeMap<u64, Outcomes>)| Series {
            name: fields.iter().zip(labels).map(word).collect::<Vec<_>>().join(", "),
            points: sizes.iter().filter_map(|(&disks, outcomes)| Some((disks, outcomes.accuracy()?))).collect(),
        };
        self.series.iter().map(series).collect()
    }
}
