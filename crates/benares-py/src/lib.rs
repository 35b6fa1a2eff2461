//! `benares._native`, on which the Python sources in `python/benares` build the package's interface.
//!
//! It converts values, releases the GIL and hears Ctrl-C. `_native.pyi` gives its types.

mod batch;
mod check;
mod cluster;
mod count;
mod environment;
mod errors;
mod feed;
mod game;
mod keywords;
mod puzzle;
mod solution;
mod tables;
mod tasks;
mod values;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::{Refusal, check_file, check_records, field_name, record_setup, setting_of},
        check::{Report, check_blocks, check_list, check_text, conversation},
        cluster::Worker,
        count::{brief, decimal, number},
        environment::Environment,
        game::Game,
        puzzle::{Setup, layers_svg},
        solution::{Cursor, Solution},
        tables::{summarize, trials},
        tasks::tasks,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const NO_SOLUTION: &str = benares_cli::host::NO_SOLUTION;
    #[pymodule_export]
    const PRESUMED: &str = benares_cli::host::PRESUMED;

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn run(arguments: Vec<OsString>) -> u8 {
        // A panic ends the native command with 101. Python's 1 would read as the answer no.
        std::panic::catch_unwind(|| benares_cli::run(arguments)).unwrap_or(101)
    }
}
