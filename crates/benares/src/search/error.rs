//! Why a search gave no answer.

use bytesize::ByteSize;

use super::regions::error::{CheckpointError, ClusterError, NoRegions};
use crate::limits::Forecast;
use crate::puzzle::PuzzleError;
use crate::wording::{FrontEnd, Message, Setting, advised, display_in_plain_words};

/// Why a search gave no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum SearchError {
    /// It would pass `limit` bytes. The answer is proved to be `at_least` this many moves.
    Memory { limit: u64, at_least: u64 },
    /// It would pass `limit` units of work. The answer is proved to be `at_least` this many moves.
    Effort { limit: u64, at_least: u64 },
    /// Searches with fewer disks show that this one could not finish.
    OutOfReach(OutOfReach),
    /// Positions of this many `disks` cannot be numbered; `most` can.
    TooLarge { pegs: usize, disks: u64, most: u64 },
    /// Some distance passes 2^63.
    TooLong,
    /// The watcher asked it to stop.
    Cancelled,
    /// The checkpoint cannot be used.
    Checkpoint(#[from] CheckpointError),
    /// The executor's workers cannot do the jobs.
    Cluster(#[from] ClusterError),
    /// There is a checkpoint or an executor, and this search cannot use one.
    NoRegions(#[from] NoRegions),
    /// The puzzle is past a limit.
    Puzzle(#[from] PuzzleError),
}

/// A search that was refused on its forecast.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfReach {
    /// What it would take.
    pub forecast: Forecast,
    /// The bytes that it may hold.
    pub limit: u64,
    /// The answer is proved to be at least this many moves.
    pub at_least: u64,
    /// Whether the search has no goal, so that its answer is the distance of the farthest position.
    pub is_complete: bool,
    /// The most disks for which the same search is forecast to fit, and to end within a day.
    pub disks_in_reach: u64,
}

impl Message for SearchError {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        let short_of = |what: String, at_least: &u64| {
            format!("the search needs more than {what}; it proved that the distance is at least {at_least}")
        };
        match self {
            SearchError::Memory { limit, at_least } => short_of(format!("{} of memory", size(*limit)), at_least),
            SearchError::Effort { limit, at_least } => short_of(format!("its {limit} units of effort"), at_least),
            SearchError::OutOfReach(refusal) => refusal.word(front_end),
            SearchError::TooLarge { pegs, disks, most } => {
                format!("a search on {pegs} pegs can move at most {most} disks, and this one must move {disks}")
            }
            SearchError::TooLong => "a search counts up to 2^63 moves, and this one must count further".into(),
            SearchError::Cancelled => "the search was cancelled".into(),
            SearchError::Checkpoint(error) => error.word(front_end),
            SearchError::Cluster(error) => error.to_string(),
            SearchError::NoRegions(error) => error.word(front_end),
            SearchError::Puzzle(error) => error.to_string(),
        }
    }
}

impl Message for OutOfReach {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        let OutOfReach { forecast, at_least, disks_in_reach, .. } = self;
        let answer = if self.is_complete { "eccentricity" } else { "distance" };
        let facts = format!(
            "the search is out of reach: it would take {forecast}, and may hold {}. Smaller searches prove that the \
             {answer} is at least {at_least}. About {disks_in_reach} disks are in reach",
            size(self.limit)
        );
        let more = front_end.name(Setting::Memory).filter(|_| forecast.memory / 100 < self.limit);
        let anyway = front_end.with_value(Setting::Without, "forecast");
        advised(facts, [more.map(|name| format!("raise {name}")), anyway.map(|it| format!("give {it} to try anyway"))])
    }
}

display_in_plain_words!(SearchError, OutOfReach);

fn size(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}
