//! Fresh puzzles.

use benares::{Message, Solver, Task, TaskError, TaskOptions, Tasks};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::count::Int;
use crate::errors;
use crate::keywords::{KeywordNames, notes};
use crate::values::{self, Keywords};
use crate::work::Work;

/// The tasks, and what was assumed in reading the options.
#[pyfunction]
pub fn tasks<'py>(
    how_many: Int,
    puzzle: &Bound<'py, PyDict>,
    keywords: &Bound<'py, PyDict>,
) -> PyResult<(Vec<Bound<'py, PyDict>>, Vec<String>)> {
    let (py, keywords) = (puzzle.py(), Keywords(keywords));
    let (disks, pegs) = (keywords.word("disks")?, keywords.word("pegs")?);
    let puzzles = TaskOptions::from_words(values::options(puzzle.as_mapping())?, disks.as_deref(), pegs.as_deref());
    let options = TaskOptions {
        seed: keywords.number("seed")?.unwrap_or(0),
        distance: keywords.count("distance")?,
        ..puzzles.map_err(errors::option)?
    };
    let work = Work::new(&keywords)?;
    let make = || {
        let tasks = Tasks::new(Solver::new(work.limits()), how_many.0.to_u64().unwrap_or(u64::MAX), &options)?;
        let notes = notes(tasks.assumption());
        Ok((tasks.take_while(|_| work.halt.heed().is_continue()).collect::<Result<Vec<_>, _>>()?, notes))
    };
    let (tasks, notes) = work.run(py, || {
        make().map_err(|error| match error {
            TaskError::Option(error) => errors::option(error),
            TaskError::Solve(error) => errors::solving(error, &work.means, false),
            TaskError::TooFar | TaskError::TooMany | TaskError::TooRare => errors::limit(error.word(&KeywordNames)),
            error => errors::worded(error),
        })
    })?;
    Ok((tasks.into_iter().map(|task| record(py, task)).collect::<PyResult<_>>()?, notes))
}

/// The fields of a task's JSON, with its length as an integer.
fn record(py: Python<'_>, task: Task) -> PyResult<Bound<'_, PyDict>> {
    py.check_signals()?;
    let fields = PyDict::new(py);
    fields.set_item("id", task.id)?;
    fields.set_item("disks", task.disks)?;
    fields.set_item("pegs", task.pegs)?;
    if let Some(names) = task.peg_names {
        fields.set_item("peg_names", names)?;
    }
    fields.set_item("from", task.from)?;
    fields.set_item("to", task.to)?;
    fields.set_item("rules", task.rules)?;
    if task.smallest_first {
        fields.set_item("smallest_first", true)?;
    }
    fields.set_item("prompt", task.prompt)?;
    fields.set_item("optimal", Int(task.optimal))?;
    fields.set_item("optimality", task.optimality.to_string())?;
    Ok(fields)
}
