//! Judges many answers, on all cores.

use benares::{BatchError, BatchOptions, CheckOptions, Record, RecordError, RecordReport};
use benares::{CheckError, OptionError, Setting};
use benares_cli::host::decoded;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyMapping};

use crate::check::{self, Report};
use crate::errors;
use crate::feed::Blocks;
use crate::keywords::KeywordNames;
use crate::puzzle::Setup;
use crate::values::{self, Keywords};
use crate::work::Work;

/// Why a record has no report.
#[pyclass(frozen, get_all, module = "benares._native")]
pub struct Refusal {
    message: String,
    /// No field shows the disks, or one that only may describe a puzzle does not.
    has_no_puzzle: bool,
    /// The puzzle is sound, but checking the response is past a limit.
    is_past_limit: bool,
}

/// A record's report, or what is wrong with it.
#[derive(IntoPyObject)]
pub enum Outcome {
    Report(Py<Report>),
    Refusal(Refusal),
}

fn outcome(py: Python<'_>, judged: RecordReport) -> PyResult<Outcome> {
    let message = judged.error(&KeywordNames).unwrap_or_default();
    Ok(match (judged.report, judged.setup) {
        (Ok(report), Some(setup)) => Outcome::Report(Py::new(py, Report::of(Py::new(py, Setup(setup))?, report))?),
        (report, _) => Outcome::Refusal(Refusal {
            message,
            has_no_puzzle: matches!(
                report,
                Err(RecordError::Puzzle(OptionError::NoDisks) | RecordError::OtherName { .. })
            ),
            is_past_limit: matches!(&report, Err(RecordError::Check(error)) if !matches!(error, CheckError::Puzzle(_))),
        }),
    })
}

/// A mapping as a record. The library says what is wrong with anything else.
fn record(record: &Bound<'_, PyAny>) -> PyResult<Record> {
    let Ok(fields) = record.cast::<PyMapping>() else { return Ok(Record::json(values::word(record)?)) };
    Ok(Record::json(serde_json::to_vec(&values::fields(fields, Record::is_judged_field)?).map_err(errors::input)?))
}

fn judge(
    defaults: &Bound<'_, PyDict>,
    keywords: &Bound<'_, PyDict>,
    batch: impl FnOnce(&Work, &BatchOptions) -> Result<Vec<RecordReport>, BatchError> + Send,
) -> PyResult<Vec<RecordReport>> {
    let keywords = Keywords(keywords);
    let keep = keywords.get("keep")?.map(|names| names.extract()).transpose()?.unwrap_or_default();
    let check = CheckOptions { disk_names: keywords.disk_names(None)?, ..check::options(&keywords)? };
    let options = BatchOptions { check, defaults: values::options(defaults.as_mapping())?, keep };
    let work = Work::new(&keywords)?;
    work.run(defaults.py(), || batch(&work, &options).map_err(errors::worded))
}

/// Judges mappings.
#[pyfunction]
pub fn check_records(
    records: Vec<Bound<'_, PyAny>>,
    defaults: &Bound<'_, PyDict>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Vec<Outcome>> {
    let records = records.iter().map(record).collect::<PyResult<_>>()?;
    let reports = judge(defaults, keywords, |work, options| check::checker(work).check_records(records, options))?;
    reports.into_iter().map(|judged| outcome(defaults.py(), judged)).collect()
}

/// A record's `id` and its kept fields, in JSON.
type Labels = (String, Vec<(String, String)>);

/// Judges a file of JSON Lines or CSV, whose bytes come in blocks.
#[pyfunction]
pub fn check_file(
    blocks: Py<PyIterator>,
    defaults: &Bound<'_, PyDict>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Vec<(Outcome, Labels)>> {
    let labelled = |judged: RecordReport| {
        let kept = judged.kept.iter().map(|(name, value)| (name.clone(), value.get().into())).collect();
        let labels = (judged.id.get().into(), kept);
        Ok((outcome(defaults.py(), judged)?, labels))
    };
    let reports = judge(defaults, keywords, |work, options| {
        check::checker(work).check_file(decoded(Blocks::new(&blocks, &work.halt)), options)
    });
    reports?.into_iter().map(labelled).collect()
}

/// The puzzle of a record, read as a batch reads it.
#[pyfunction]
pub fn record_setup(fields: &Bound<'_, PyAny>) -> PyResult<Setup> {
    let (py, record) = (fields.py(), record(fields)?);
    let work = Work::new(&Keywords(&PyDict::new(py)))?;
    work.run(py, || record.setup(&work.limits()).map(Setup).map_err(errors::record))
}

/// The part of the puzzle that a record's field of this name may hold.
#[pyfunction]
pub fn setting_of(name: &Bound<'_, PyAny>) -> PyResult<Option<&'static str>> {
    Ok(Record::setting_of(&values::word(name)?).map(Setting::key))
}

/// What all the spellings of a field's name have in common.
#[pyfunction]
pub fn field_name(title: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(benares::field_name(&values::word(title)?))
}
