//! The verdict on a list of moves, and its grounds.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::count::{Count, Optimality};
use crate::puzzle::{Disk, Move, Peg};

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

/// The result of a check. It serializes to the JSON of `benares check`, which leaves out [`Report::evidence`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The verdict.
    pub verdict: Verdict,
    /// The number of the first illegal move, from 1.
    pub first_error: Option<u64>,
    /// Why the verdict is `illegal` or `unreadable`. For an illegal move it opens with the kind of fault and a colon.
    pub reason: Option<String>,
    /// The first legal move after which the goal can no longer be reached in the fewest moves.
    pub first_waste: Option<u64>,
    /// Legal moves played.
    pub moves: Count,
    /// The fewest moves possible. `None` if there is no solution, or if [`Report::unknown`] names it.
    pub optimal: Option<Count>,
    /// How we know `optimal`.
    pub optimality: Option<Optimality>,
    /// Where play ended.
    pub state: String,
    /// The distance from there to the goal. `None` if it cannot be reached, or if [`Report::unknown`] names it.
    pub remaining: Option<Count>,
    /// Each liberty that the reader took.
    pub repairs: Vec<String>,
    /// The fields that are null, or for `trace` partly null, because their search would pass the effort.
    pub unknown: Vec<String>,
    /// The distance to the goal after each legal move, if a trace was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Vec<Option<Count>>>,
    /// What a picture or a replay needs. To store a whole report, serialize this beside it.
    #[serde(skip)]
    pub evidence: Evidence,
}

impl Report {
    /// Whether [`Report::unknown`] names this field.
    pub fn is_unknown(&self, field: &str) -> bool {
        self.unknown.iter().any(|unknown| unknown == field)
    }
}

/// Where in the text play stopped, and the moves up to there.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Evidence {
    /// The line of the illegal or unreadable move, from 1.
    pub line: Option<u64>,
    /// The start of that line.
    pub text: Option<String>,
    /// The illegal move, if both of its pegs exist. Its disk is 0 if it names none and its peg is empty.
    pub attempt: Option<PlayedMove>,
    /// The legal moves, if the options ask for a trace or to keep them.
    pub played: Vec<PlayedMove>,
}

/// A [`Move`] that can be stored: its pegs are places from 0, since names may repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedMove {
    /// The disk that moves.
    pub disk: u32,
    /// The peg that it leaves.
    pub from: u8,
    /// The peg that it lands on.
    pub to: u8,
}

impl From<Move> for PlayedMove {
    fn from(step: Move) -> PlayedMove {
        PlayedMove { disk: step.disk.0, from: step.from.0, to: step.to.0 }
    }
}

impl From<PlayedMove> for Move {
    fn from(step: PlayedMove) -> Move {
        Move { disk: Disk(step.disk), from: Peg(step.from), to: Peg(step.to) }
    }
}
