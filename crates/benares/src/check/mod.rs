//! Judges anyone's moves.

mod advice;
mod answer;
mod checker;
mod distances;
mod error;
mod fault;
mod game;
mod judge;
mod neighbours;
mod options;
mod play;
mod referee;
mod repair;
mod report;
mod script;
mod text;
mod turns;
mod waste;

pub use advice::{Advice, Change};
pub use answer::ReportAnswer;
pub use checker::Checker;
pub(crate) use distances::memory_for;
pub use error::{CheckError, MAX_KEPT_MOVES};
pub use fault::{Cause, Fault};
pub use game::{Game, Ruling};
pub use options::{CheckOptions, DEFAULT_EFFORT};
pub use repair::Repair;
pub use report::{AttemptReport, Measure, Report, Verdict};
pub(crate) use turns::ModelTurn;
