//! The verdict on a list of moves, and its grounds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::advice::Advice;
use super::fault::Fault;
use super::repair::Repair;
use crate::count::{Count, Optimality};
use crate::puzzle::{Move, Position};

/// What a list of moves achieves. Only its last position counts, and its earliest fault decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It reaches the goal in the fewest moves.
    Optimal,
    /// It reaches the goal in more moves, or the fewest are unknown.
    Solved,
    /// It is legal, but ends elsewhere.
    Unfinished,
    /// A move breaks the rules.
    Illegal,
    /// There are no moves where some are needed, or a move cannot be understood.
    Unreadable,
}

impl Verdict {
    /// Whether the moves are legal and end at the goal.
    pub fn is_solved(self) -> bool {
        matches!(self, Verdict::Optimal | Verdict::Solved)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Verdict::Optimal => "optimal",
            Verdict::Solved => "solved",
            Verdict::Unfinished => "unfinished",
            Verdict::Illegal => "illegal",
            Verdict::Unreadable => "unreadable",
        })
    }
}

/// A figure of a report that a search may be needed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "each is a field of the report")]
pub enum Measure {
    FirstWaste,
    Optimal,
    Remaining,
    Trace,
}

impl Measure {
    /// The name of its field.
    pub fn key(self) -> &'static str {
        ["first_waste", "optimal", "remaining", "trace"][self as usize]
    }
}

/// One list of moves in a text, whether or not it is the one that was judged.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AttemptReport {
    /// Its first and last line, from 1.
    pub lines: (u64, u64),
    /// The characters of the text before it.
    pub offset: u64,
    /// It stands in the thinking.
    pub thinking: bool,
    /// Its verdict.
    pub verdict: Verdict,
    /// The moves that it lists, legal or not, up to any gap.
    pub moves: Count,
    /// The number of its first illegal move, from 1.
    pub first_error: Option<u64>,
}

/// The result of a check. [`Report::answer`] gives the JSON of `benares check`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The number of the first illegal move, from 1.
    pub first_error: Option<u64>,
    /// Why the verdict is `illegal` or `unreadable`.
    pub fault: Option<Fault>,
    /// The first legal move after which the goal can no longer be reached in the fewest moves.
    pub first_waste: Option<u64>,
    /// The first move after which the text states a position that is false.
    pub first_wrong_state: Option<u64>,
    /// Legal moves played.
    pub moves: Count,
    /// The fewest moves possible. `None` if there is no solution, or if [`Report::unknown`] names it.
    pub optimal: Option<Count>,
    /// How we know `optimal`.
    pub optimality: Option<Optimality>,
    /// Where play ended.
    pub end: Position,
    /// The distance from there to the goal. `None` if it cannot be reached, or if [`Report::unknown`] names it.
    pub remaining: Option<Count>,
    /// The first and last line of what was judged, from 1.
    pub lines: Option<(u64, u64)>,
    /// What was passed over or taken for granted.
    pub repairs: Vec<Repair>,
    /// The neighbouring puzzle that a failed answer solves.
    pub advice: Option<Advice>,
    /// The figures that are `None`, or for the trace partly so, because their search would pass the effort.
    pub unknown: Vec<Measure>,
    /// The distance to the goal after each legal move, if a trace was asked for.
    pub trace: Option<Vec<Option<Count>>>,
    /// Every list in the text, if they were asked for.
    pub attempts: Option<Vec<AttemptReport>>,
    /// The legal moves, if the options ask for a trace or to keep them.
    pub played: Vec<Move>,
}

impl Report {
    /// Whether [`Report::unknown`] names this figure.
    pub fn is_unknown(&self, measure: Measure) -> bool {
        self.unknown.contains(&measure)
    }
}
