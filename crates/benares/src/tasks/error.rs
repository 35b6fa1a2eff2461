//! The limits on tasks, and why they may not be made.

use crate::english::counted;
use crate::options::OptionError;
use crate::solver::SolveError;

/// The most tasks in one run, since each is remembered so as not to repeat it.
pub const MAX_TASKS: u64 = 10_000_000;

/// The most positions at the distance, in all sizes together.
pub(super) const MAX_LISTED_STARTS: u64 = 1 << 23;

/// The work that finding the positions at a distance may take, for each size: about two seconds.
pub(super) const LAYER_EFFORT: u64 = 2_000_000;

/// Under rules that strand disks, the most disks in a run of random puzzles that have no solution.
pub(super) const MAX_MISSED_DISKS: u64 = 3_000_000;

/// Why tasks cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TaskError {
    /// The options make no puzzles.
    #[error(transparent)]
    Option(#[from] OptionError),
    /// More were asked for than exist.
    #[error("cannot make {}, only {exist}; ask for fewer, or widen -n, -p, --from or --to", counted(asked, "task"))]
    TooFew {
        /// How many were asked for.
        asked: u64,
        /// How many there are.
        exist: u64,
    },
    /// More than [`MAX_TASKS`] were asked for.
    #[error("at most {MAX_TASKS} tasks can be made in one run; use several seeds")]
    TooMany,
    /// The positions at the distance are too many to list.
    #[error(
        "--distance: too many positions lie within it: the limit is {MAX_LISTED_STARTS} at it, and {LAYER_EFFORT} units of effort; try a smaller distance or fewer disks"
    )]
    TooFar,
    /// Nearly all puzzles under these rules have no solution.
    #[error(
        "under these rules no solution came up in the limit of {MAX_MISSED_DISKS} disks of random puzzles; try fewer disks, or --distance"
    )]
    TooRare,
    /// The optimal length of a task is out of reach.
    #[error(transparent)]
    Solve(#[from] SolveError),
}
