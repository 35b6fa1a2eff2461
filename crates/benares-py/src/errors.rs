//! The library's errors as the exceptions of `benares.errors`.

use std::fmt::Display;

use benares::{CheckError, OptionError, SearchError, SolveError};
use benares_cli::host::{Means, pointing};
use pyo3::prelude::*;

use crate::keywords::KeywordNames;

pyo3::import_exception!(benares.errors, InputError);
pyo3::import_exception!(benares.errors, LimitError);
pyo3::import_exception!(benares.errors, PastEndError);

pub fn input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn limit(error: impl Display) -> PyErr {
    LimitError::new_err(error.to_string())
}

pub fn past_end(error: impl Display) -> PyErr {
    PastEndError::new_err(error.to_string())
}

pub fn option(error: OptionError) -> PyErr {
    input(pointing(&error))
}

/// `exploring` says that the search had no goal.
pub fn solving(error: SolveError, means: &Means, exploring: bool) -> PyErr {
    match error {
        SolveError::ZeroModulus | SolveError::Search(SearchError::Checkpoint(_)) => input(error),
        _ => limit(means.explain(&error, exploring, &KeywordNames)),
    }
}

pub fn checking(error: CheckError) -> PyErr {
    match error {
        CheckError::Io(_) => input(error),
        _ => limit(error),
    }
}
