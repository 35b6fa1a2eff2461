//! Judges anyone's moves.

mod advice;
mod answer;
mod checker;
mod distances;
mod error;
mod fault;
mod judge;
mod neighbours;
mod options;
mod play;
mod referee;
mod repair;
mod report;
mod text;
mod waste;

pub use advice::{Advice, Change};
pub use answer::ReportAnswer;
pub use checker::Checker;
pub(crate) use distances::memory_for;
pub use error::{CheckError, MAX_KEPT_MOVES};
pub use fault::{Cause, Fault};
pub use options::{CheckOptions, DEFAULT_EFFORT};
pub use repair::Repair;
pub use report::{AttemptReport, Measure, Report, Verdict};
