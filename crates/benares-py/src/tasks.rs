//! Fresh puzzles.

use std::fs::File;
use std::io;
use std::path::PathBuf;

use benares::{Message, Prompt, PromptTemplate, Setting, Solver, Task, TaskError, TaskOptions, Tasks};
use benares_cli::host::decoded;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use serde_json::Value;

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
    let (disks, pegs) = (sizes(&keywords, Setting::Disks)?, sizes(&keywords, Setting::Pegs)?);
    let puzzles = TaskOptions::from_words(values::options(puzzle.as_mapping())?, disks.as_deref(), pegs.as_deref());
    let options = TaskOptions {
        seed: keywords.number("seed")?.unwrap_or(0),
        distance: keywords.count("distance")?,
        split: keywords.word("split")?.map(|word| word.parse()).transpose().map_err(errors::worded)?,
        repeat: keywords.number("repeat")?,
        prompt: keywords.get("prompt")?.as_ref().map(template).transpose()?.unwrap_or_default(),
        chat: keywords.flag("chat")?,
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
            TaskError::Solve(error) => errors::solving(error, &work.resources, false),
            TaskError::TooFar | TaskError::TooMany | TaskError::TooRare => errors::limit(error.word(&KeywordNames)),
            error => errors::worded(error),
        })
    })?;
    Ok((tasks.into_iter().map(|task| record(py, task)).collect::<PyResult<_>>()?, notes))
}

/// A number or a range in words, unless it is blank.
fn sizes(keywords: &Keywords, setting: Setting) -> PyResult<Option<String>> {
    match keywords.get(setting.key())?.as_ref().map(values::json).transpose()? {
        None | Some(Value::Null) => Ok(None),
        Some(Value::String(text)) => Ok(Some(text).filter(|text| !text.trim().is_empty())),
        Some(Value::Number(number)) => Ok(Some(number.to_string())),
        Some(_) => Err(errors::setting(setting, "give a number, or a range whose step is 1")),
    }
}

/// From a text, or from the file at a path.
fn template(given: &Bound<'_, PyAny>) -> PyResult<PromptTemplate> {
    let text = match given.extract::<String>() {
        Ok(text) => text,
        Err(_) => io::read_to_string(decoded(File::open(given.extract::<PathBuf>()?)?))?,
    };
    text.parse().map_err(errors::worded)
}

/// The fields of a task's JSON, with its length as an integer.
fn record(py: Python<'_>, task: Task) -> PyResult<Bound<'_, PyDict>> {
    py.check_signals()?;
    let fields = PyDict::new(py);
    fields.set_item("id", task.id)?;
    if let Some((shared_id, repeat)) = task.task.zip(task.repeat) {
        fields.set_item("task", shared_id)?;
        fields.set_item("repeat", repeat)?;
    }
    if let Some(split) = task.split {
        fields.set_item("split", split.to_string())?;
    }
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
    match task.prompt {
        Prompt::Text(text) => fields.set_item("prompt", text)?,
        Prompt::Chat([said]) => {
            fields.set_item("prompt", [[("role", said.role), ("content", said.content)].into_py_dict(py)?])?
        }
    }
    fields.set_item("optimal", Int(task.optimal))?;
    fields.set_item("optimality", task.optimality.to_string())?;
    Ok(fields)
}
