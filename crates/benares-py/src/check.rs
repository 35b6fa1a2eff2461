//! Judges one answer.

use std::sync::LazyLock;

use benares::{AttemptReport, CheckOptions, Checker, Conversation, DEFAULT_EFFORT, RecordError, report_svg};
use benares_cli::host::{Flags, decoded};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyString, PyType};

use crate::count::Int;
use crate::errors;
use crate::feed::{self, Blocks};
use crate::keywords::KeywordNames;
use crate::puzzle::Setup;
use crate::values::{self, Keywords};
use crate::work::Work;

/// A checker for this work. All of them share their tables of distances.
pub fn checker(work: &Work) -> Checker {
    static SHARED: LazyLock<Checker> = LazyLock::new(Checker::default);
    SHARED.with_limits(work.limits())
}

/// The options that single checks and batches share.
pub fn options(keywords: &Keywords) -> PyResult<CheckOptions> {
    let all_turns = match keywords.word("turns")?.map(|turns| turns.to_lowercase()).as_deref() {
        None | Some("last") => false,
        Some("all") => true,
        Some(_) => return Err(errors::input("turns: give \"last\" or \"all\"")),
    };
    if all_turns && (keywords.flag("attempts")? || keywords.get("count")?.is_some()) {
        return Err(errors::input("attempts= and count= read one answer, so leave them out with turns=\"all\""));
    }
    Ok(CheckOptions {
        all_turns,
        strict: keywords.flag("strict")?,
        own_names_only: keywords.flag("own_names_only")?,
        needs_answer_block: keywords.flag("needs_answer_block")?,
        attempts: keywords.flag("attempts")?,
        trace: keywords.flag("trace")?,
        keep_moves: keywords.flag("keep_moves")?,
        effort: keywords.number("effort")?.unwrap_or(DEFAULT_EFFORT),
        layout: keywords.layout()?,
        count: keywords.count_line()?,
        ..CheckOptions::default()
    })
}

fn check(
    setup: &Bound<'_, Setup>,
    keywords: &Bound<'_, PyDict>,
    judge: impl FnOnce(&Work, &benares::Setup, &CheckOptions) -> Result<benares::Report, RecordError> + Send,
) -> PyResult<Report> {
    let (keywords, puzzle) = (Keywords(keywords), &setup.get().0);
    let options = CheckOptions { disk_names: keywords.disk_names(puzzle.puzzle().disks())?, ..options(&keywords)? };
    let work = Work::new(&keywords)?;
    let report = work.run(setup.py(), || judge(&work, puzzle, &options).map_err(errors::record))?;
    Ok(Report::of(setup.clone().unbind(), report))
}

/// Judges the moves in a short text.
#[pyfunction]
pub fn check_text(
    setup: &Bound<'_, Setup>,
    text: &Bound<'_, PyString>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    let text = text.to_string_lossy();
    let text = text.trim_start_matches('\u{feff}');
    check(setup, keywords, |work, setup, options| checker(work).check_answer(setup, text, options))
}

/// Judges the moves in the bytes of a file, which come in blocks.
#[pyfunction]
pub fn check_blocks(
    setup: &Bound<'_, Setup>,
    blocks: Py<PyIterator>,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<Report> {
    check(setup, keywords, |work, setup, options| {
        checker(work).check_answer_file(setup, decoded(Blocks::new(&blocks, &work.halt)), options)
    })
}

/// Judges moves that are already apart.
#[pyfunction]
pub fn check_list(setup: &Bound<'_, Setup>, moves: Py<PyIterator>, keywords: &Bound<'_, PyDict>) -> PyResult<Report> {
    check(setup, keywords, |work, setup, options| {
        Ok(checker(work).check_list(setup, feed::moves(&moves, &work.halt), options)?)
    })
}

/// The JSON of a chat message or a list of them, whether they are mappings or objects. `None` for anything else.
#[pyfunction]
pub fn conversation(chat: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
    Ok(Some(values::json(chat)?.to_string()).filter(|json| Conversation::from_json(json).is_some()))
}

/// A report in a pickle: its setup, and the JSON of itself and its evidence.
type Stored = (Py<Setup>, String);

/// A report, with what it needs to word and draw itself.
#[pyclass(frozen, module = "benares._native")]
pub struct Report {
    setup: Py<Setup>,
    report: benares::Report,
}

impl Report {
    pub fn of(setup: Py<Setup>, mut report: benares::Report) -> Report {
        // A picture needs the moves only as far as the first that is wasted.
        if report.trace.is_none() {
            report.played.truncate(report.first_waste.map_or(0, |step| step as usize));
            report.played.shrink_to_fit();
        }
        Report { setup, report }
    }

    pub fn judged(&self) -> (&benares::Setup, &benares::Report) {
        (&self.setup.get().0, &self.report)
    }
}

#[pymethods]
impl Report {
    /// From what `__reduce__` gives.
    #[new]
    fn new(setup: Py<Setup>, stored: String) -> PyResult<Report> {
        let report = benares::Report::from_stored(&stored, &setup.get().0).map_err(errors::input)?;
        Ok(Report { setup, report })
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyType>, Stored)> {
        let Report { setup, report } = this.get();
        let stored = report.to_stored(&setup.get().0, &KeywordNames);
        Ok((this.get_type(), (setup.clone_ref(this.py()), stored)))
    }

    /// The fields of its JSON, with counts as integers.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (report, fields) = (self.report.answer(&self.setup.get().0, &KeywordNames), PyDict::new(py));
        let int = |count: &Option<benares::Count>| count.clone().map(Int);
        fields.set_item(intern!(py, "verdict"), report.verdict.to_string())?;
        fields.set_item(intern!(py, "first_error"), report.first_error)?;
        fields.set_item(intern!(py, "reason"), &report.reason)?;
        fields.set_item(intern!(py, "first_waste"), report.first_waste)?;
        fields.set_item(intern!(py, "moves"), Int(report.moves.clone()))?;
        fields.set_item(intern!(py, "optimal"), int(&report.optimal))?;
        fields.set_item(intern!(py, "optimality"), report.optimality.map(|how| how.to_string()))?;
        fields.set_item(intern!(py, "state"), &report.state)?;
        fields.set_item(intern!(py, "remaining"), int(&report.remaining))?;
        fields.set_item(intern!(py, "repairs"), &report.repairs)?;
        fields
            .set_item(intern!(py, "unknown"), report.unknown.iter().map(|measure| measure.key()).collect::<Vec<_>>())?;
        fields.set_item(intern!(py, "lines"), report.lines)?;
        fields.set_item(intern!(py, "advice"), &report.advice)?;
        fields.set_item(intern!(py, "first_wrong_state"), report.first_wrong_state)?;
        let attempt = |each: &AttemptReport| {
            (
                each.lines,
                each.offset,
                each.thinking,
                each.verdict.to_string(),
                Int(each.moves.clone()),
                each.first_error,
            )
        };
        fields.set_item(
            intern!(py, "attempts"),
            report.attempts.as_ref().map(|all| all.iter().map(attempt).collect::<Vec<_>>()),
        )?;
        let trace = report.trace.as_ref().map(|trace| trace.iter().map(int).collect::<Vec<_>>());
        fields.set_item(intern!(py, "trace"), trace)?;
        Ok(fields)
    }

    fn reward(&self) -> Option<f64> {
        self.report.reward()
    }

    fn json(&self) -> PyResult<String> {
        serde_json::to_string(&self.report.answer(&self.setup.get().0, &Flags)).map_err(errors::input)
    }

    fn text(&self) -> String {
        self.report.text(&self.setup.get().0, &KeywordNames)
    }

    fn svg(&self) -> PyResult<String> {
        report_svg(&self.setup.get().0, &self.report).map_err(errors::limit)
    }
}
