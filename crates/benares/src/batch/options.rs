//! How to judge the records of a batch.

use crate::check::CheckOptions;
use crate::options::Options;

/// How to judge the records of a batch.
#[derive(Clone, Debug, Default)]
pub struct BatchOptions {
    /// How to judge each. Its names for the disks serve the records that have none.
    pub check: CheckOptions,
    /// What a record means by a field that it leaves out.
    pub defaults: Options,
    /// Fields to copy from each record to its report.
    pub keep: Vec<String>,
}
