//! The library's errors as the exceptions of `benares.errors`.

use std::ffi::CString;
use std::fmt::Display;

use benares::{CheckError, FrontEnd, Message, OptionError, RecordError, SearchError, Setting, SolveError};
use benares_cli::host::{Resources, pointing};
use pyo3::prelude::*;

use crate::keywords::KeywordNames;

pyo3::import_exception!(benares.errors, ClusterError);
pyo3::import_exception!(benares.errors, InputError);
pyo3::import_exception!(benares.errors, LimitError);
pyo3::import_exception!(benares.errors, Note);
pyo3::import_exception!(benares.errors, PastEndError);

/// Warns the user who called the package with a `Note`.
pub fn warn(py: Python<'_>, note: String) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<Note>(), &CString::new(note)?, 2)
}

pub fn input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn limit(error: impl Display) -> PyErr {
    LimitError::new_err(error.to_string())
}

pub fn cluster(error: impl Display) -> PyErr {
    ClusterError::new_err(error.to_string())
}

pub fn past_end(error: impl Display) -> PyErr {
    PastEndError::new_err(error.to_string())
}

/// Bad input, with settings named by their keywords.
pub fn worded(error: impl Message) -> PyErr {
    input(error.word(&KeywordNames))
}

/// Bad input for one setting.
pub fn setting(setting: Setting, why: impl Display) -> PyErr {
    input(format!("{}: {why}", KeywordNames.subject(setting)))
}

pub fn option(error: impl Into<OptionError>) -> PyErr {
    input(pointing(&error.into(), &KeywordNames))
}

/// `exploring` says that the search had no goal.
pub fn solving(error: SolveError, resources: &Resources, exploring: bool) -> PyErr {
    match error {
        SolveError::ZeroModulus | SolveError::Search(SearchError::Checkpoint(_) | SearchError::NoRegions(_)) => {
            worded(error)
        }
        SolveError::Search(SearchError::Cluster(error)) => cluster(error),
        _ => limit(resources.explain(&error, exploring, &KeywordNames)),
    }
}

pub fn checking(error: CheckError) -> PyErr {
    match error {
        CheckError::Io(_) => input(error),
        _ => limit(error.word(&KeywordNames)),
    }
}

pub fn record(error: RecordError) -> PyErr {
    match error {
        RecordError::Check(error) => checking(error),
        error => worded(error),
    }
}
