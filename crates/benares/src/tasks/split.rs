//! The two parts into which all puzzles fall, once and for all.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::TaskError;
use super::random::Random;
use crate::puzzle::Puzzle;

/// A part of all puzzles. Which part holds a puzzle depends on its start and goal alone: not on the seed, the other
/// options or the release. So no task for training is ever a task for testing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    /// About four puzzles in five.
    Train,
    /// The others.
    Test,
}

impl Split {
    pub(super) fn of(puzzle: &Puzzle) -> Split {
        let pegs = [puzzle.from(), puzzle.to()].into_iter().flat_map(|end| end.pegs().unwrap_or_default());
        let print = pegs.fold(0, |print, peg| Random(print ^ u64::from(peg.0)).next());
        if print % 5 == 0 { Split::Test } else { Split::Train }
    }
}

impl FromStr for Split {
    type Err = TaskError;
    fn from_str(text: &str) -> Result<Split, TaskError> {
        let is_named = |split: &Split| split.to_string().eq_ignore_ascii_case(text.trim());
        [Split::Train, Split::Test].into_iter().find(is_named).ok_or_else(|| TaskError::UnknownSplit(text.into()))
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Split::Train => "train",
            Split::Test => "test",
        })
    }
}
