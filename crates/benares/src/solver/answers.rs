//! What the solver is asked, and what it answers, or why it cannot.

use crate::count::{Count, Optimality};
use crate::puzzle::{Move, PuzzleError};
use crate::search::{SearchError, Stats};
use crate::wording::{FrontEnd, Message, Setting, advised, display_in_plain_words};

/// The longest count, in binary digits, that is given in full: about three million decimal digits.
pub const MAX_COUNT_BITS: u64 = 10_000_000;

/// The most disks that may have to move in a three-peg puzzle whose lengths are found a disk at a time, since that
/// takes time in proportion to their square. With every move allowed there is no such work.
pub const MAX_THREE_PEG_DISKS: u64 = 250_000;

/// What [`Solver::count`](super::Solver::count) is to find, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CountOptions {
    /// Give remainders by this. They take no time for a tower of any height, on three pegs under any rules and on
    /// more with every move allowed.
    pub modulus: Option<Count>,
    /// Search exhaustively, even where a formula is known.
    pub search: bool,
    /// Count the shortest solutions too. On four or more pegs this always searches.
    pub solutions: bool,
}

/// The fewest moves, and how we know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distance {
    /// `None` if no solution exists.
    pub moves: Option<Count>,
    /// How we know.
    pub optimality: Optimality,
    /// How many solutions take no more moves, if [`CountOptions::solutions`] asked.
    pub solutions: Option<Count>,
    /// What the search did, if there was one.
    pub stats: Option<Stats>,
}

impl Distance {
    pub(super) fn proved(moves: Option<Count>) -> Distance {
        Distance { moves, optimality: Optimality::Proved, solutions: None, stats: None }
    }

    pub(super) fn searched(moves: Option<u64>, stats: Stats) -> Distance {
        Distance {
            moves: moves.map(Count::from),
            optimality: Optimality::Searched,
            solutions: None,
            stats: Some(stats),
        }
    }
}

/// The best ways to go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The distance to the goal. Its optimality holds for the moves too.
    pub remaining: Distance,
    /// Every move that starts a shortest solution, in the order of the pegs.
    pub moves: Vec<Move>,
}

/// Why the solver gave no answer. That no solution exists is an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// A search stopped, or the watcher cancelled a long count.
    Search(#[from] SearchError),
    /// The puzzle is past a limit.
    Puzzle(#[from] PuzzleError),
    /// The count is longer than [`MAX_COUNT_BITS`].
    CountTooLarge {
        /// Its length in decimal, roughly.
        digits: u64,
    },
    /// More disks must move than [`MAX_THREE_PEG_DISKS`].
    TooManyToMove(u64),
    /// There is no remainder by zero.
    ZeroModulus,
}

impl Message for SolveError {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        match self {
            SolveError::Search(error) => error.word(front_end),
            SolveError::Puzzle(error) => error.to_string(),
            SolveError::CountTooLarge { digits } => {
                let modulus = front_end.with_value(Setting::Modulus, "1e9+7");
                advised(
                    format!("the count has about {digits} digits, and at most about 3 million are given in full"),
                    [modulus.map(|modulus| format!("for its remainder, count with {modulus}"))],
                )
            }
            SolveError::TooManyToMove(disks) => {
                format!("{disks} disks must move, and for these positions and rules the limit is {MAX_THREE_PEG_DISKS}")
            }
            SolveError::ZeroModulus => format!("{} must be 1 or more", front_end.subject(Setting::Modulus)),
        }
    }
}

display_in_plain_words!(SolveError);
