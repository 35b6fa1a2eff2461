//! The limits of a check, and why it may give no report.

use std::io;
use std::sync::Arc;

use crate::puzzle::PuzzleError;
use crate::solver::SolveError;
use crate::wording::{FrontEnd, Message, Setting, advised, display_in_plain_words};

/// The most legal moves in a check that keeps them or traces them.
pub const MAX_KEPT_MOVES: u64 = 1 << 22;

/// The most traced moves times the disks of their puzzle, since a distance can have a digit or so for each disk.
pub(super) const MAX_TRACED_WORK: u64 = 500_000_000;

/// The most lists in a text times the disks of its puzzle, since each list is played on a board of its own.
pub(super) const MAX_LISTED_WORK: u64 = 1_000_000_000;

/// Why there is no report. Bad moves, and text that holds none, get a report.
#[derive(Clone, Debug, thiserror::Error)]
pub enum CheckError {
    /// The puzzle is past a limit.
    Puzzle(#[from] PuzzleError),
    /// A search that the effort allows ran out of memory.
    Search(SolveError),
    /// There are more than [`MAX_KEPT_MOVES`] to trace or keep.
    TooManyMoves(u64),
    /// There are too many moves to trace for a puzzle of its size.
    TraceTooLong,
    /// The text starts a new list too often for a puzzle of its size.
    TooManyLists,
    /// The watcher asked it to stop.
    Cancelled,
    /// The text could not be read.
    Io(Arc<io::Error>),
}

impl Message for CheckError {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        match self {
            CheckError::Puzzle(error) => error.to_string(),
            CheckError::Search(error) => {
                let (memory, effort) = (front_end.name(Setting::Memory), front_end.name(Setting::Effort));
                advised(
                    error,
                    [memory.map(|memory| format!("raise {memory}")), effort.map(|effort| format!("lower {effort}"))],
                )
            }
            CheckError::TooManyMoves(moves) => {
                format!("{moves} moves are too many to trace or replay: the limit is {MAX_KEPT_MOVES}")
            }
            CheckError::TraceTooLong => {
                format!("the trace would be too long: moves times disks may be at most {MAX_TRACED_WORK}")
            }
            CheckError::TooManyLists => {
                format!("the text holds too many separate lists: lists times disks may be at most {MAX_LISTED_WORK}")
            }
            CheckError::Cancelled => "the check was cancelled".into(),
            CheckError::Io(error) => error.to_string(),
        }
    }
}

display_in_plain_words!(CheckError);
