//! What a search reports: its answer's cost, or why there is no answer.

use serde::Serialize;

use crate::count::Count;
use crate::puzzle::{Position, PuzzleError};

/// What a search did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The method, in a few words.
    pub method: String,
    /// Positions reached, counting one of each class that symmetry joins.
    pub states: Count,
    /// Work done, in the units of [`Limits::effort`](crate::Limits::effort).
    pub effort: Count,
    /// The most bytes held at once.
    pub memory: Count,
    /// Figures that belong to the method, by name.
    #[serde(flatten)]
    pub details: std::collections::BTreeMap<&'static str, Count>,
}

/// The result of a complete search from one position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exploration {
    /// How many positions lie at each distance, from 0.
    pub layers: Vec<u64>,
    /// The positions of the last layer in order, if they were asked for.
    pub farthest: Vec<Position>,
    /// What the search did.
    pub stats: Stats,
}

impl Exploration {
    /// How many positions can be reached.
    pub fn states(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// The distance of the farthest.
    pub fn eccentricity(&self) -> usize {
        self.layers.len() - 1
    }

    /// The size of the largest layer.
    pub fn width(&self) -> u64 {
        self.layers.iter().copied().max().unwrap_or(0)
    }
}

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum SearchError {
    /// It would pass `limit` bytes. The answer is proved to be `at_least` this many moves.
    #[error(
        "the search needs more than its {limit} bytes of memory; it proved that the distance is at least {at_least}"
    )]
    Memory { limit: u64, at_least: u64 },
    /// It would pass `limit` units of work. The answer is proved to be `at_least` this many moves.
    #[error(
        "the search needs more than its {limit} units of effort; it proved that the distance is at least {at_least}"
    )]
    Effort { limit: u64, at_least: u64 },
    /// Positions of this many `disks` cannot be numbered; `most` can.
    #[error("a search on {pegs} pegs can move at most {most} disks, and this one must move {disks}")]
    TooLarge { pegs: usize, disks: u64, most: u64 },
    /// The watcher asked it to stop.
    #[error("the search was cancelled")]
    Cancelled,
    /// The checkpoint cannot be used, for the reason given.
    #[error("{0}")]
    Checkpoint(String),
    /// The puzzle is past a limit.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}
