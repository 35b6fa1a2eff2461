//! What a search may spend, and how it reports and is cancelled.

use std::fmt;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;

use bytesize::ByteSize;

use crate::executor::Executor;

/// Hears a search's progress, on the thread that started the search. `Break` cancels it.
pub type Watcher = Arc<dyn Fn(&Progress) -> ControlFlow<()> + Send + Sync>;

bitflags::bitflags! {
    /// A set of the methods that a search can do without.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Methods: u8 {
        /// Dropping positions that lower bounds show to be on no shortest solution.
        const PRUNING = 1;
        /// Searching one of each class of positions that differ only by the names of pegs.
        const SYMMETRY = 1 << 1;
        /// The processor's vector instructions.
        const VECTORS = 1 << 2;
        /// Splitting a complete search that would not fit in memory.
        const REGIONS = 1 << 3;
        /// Keeping all distances as a tree whose equal parts are shared.
        const DIAGRAM = 1 << 4;
        /// Visiting only the positions in which a large disk can move.
        const BORDERS = 1 << 5;
        /// Refusing a search that smaller ones show to be out of reach.
        const FORECAST = 1 << 6;
    }
}

/// A search that can be asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchMethod {
    /// All distances as a tree whose equal parts are shared.
    Diagram,
    /// Only the positions in which a large disk can move.
    Borders,
    /// Layer after layer of positions, as bitmaps.
    Tiles,
}

/// What a search may spend and which methods it may use. No setting changes a distance or a count.
#[derive(Clone)]
pub struct Limits {
    /// Bytes that the search may hold.
    pub memory: u64,
    /// Threads that it may run, the caller's among them.
    pub threads: usize,
    /// Work that it may do, in units of about a microsecond. A puzzle takes the same work on every
    /// machine and with any number of threads.
    pub effort: Option<u64>,
    /// The methods to leave out, so that an answer can be confirmed another way.
    pub without: Methods,
    /// The search to use wherever it can answer, in place of the quickest.
    pub method: Option<SearchMethod>,
    /// The folder in which a complete search, or the search for a count, saves its work, and from which it resumes.
    pub checkpoint: Option<PathBuf>,
    /// Runs a complete search, or the search for a count, on other processes or machines.
    pub executor: Option<Arc<dyn Executor>>,
    /// Called often, from several times a millisecond to several times a second.
    pub watcher: Option<Watcher>,
}

impl Limits {
    /// Whether a search may use a method.
    pub(crate) fn uses(&self, method: Methods) -> bool {
        !self.without.intersects(method)
    }

    /// Only a search by regions can keep a checkpoint or use an executor.
    pub(crate) fn calls_for_regions(&self) -> bool {
        self.checkpoint.is_some() || self.executor.is_some()
    }
}

impl Default for Limits {
    /// One thread and one gibibyte. The library does not look at the machine; front ends do.
    fn default() -> Limits {
        Limits {
            memory: 1 << 30,
            threads: 1,
            effort: None,
            without: Methods::empty(),
            method: None,
            checkpoint: None,
            executor: None,
            watcher: None,
        }
    }
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// Moves from the start that are fully searched.
    pub depth: u64,
    /// Positions reached.
    pub states: u64,
    /// Bytes held.
    pub memory: u64,
    /// The share of the work that is done, from 0 to 1, where the search can tell.
    pub done: Option<f64>,
    /// The share that a checkpoint already held, if this run resumed from one.
    pub resumed: Option<f64>,
    /// What the whole search is likely to take, if it is large enough to have a forecast.
    pub forecast: Option<Forecast>,
}

/// What a search is likely to take, judged from searches with fewer disks. A figure too large to hold is `u64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The wait, if a unit of effort takes a microsecond and every thread has a core.
    pub seconds: u64,
    /// The most bytes held at once.
    pub memory: u64,
}

/// `about 3 hours and 2.4 GB of memory`.
impl fmt::Display for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [(u64, &str); 4] = [(31_557_600, "years"), (86_400, "days"), (3600, "hours"), (60, "minutes")];
        let (length, unit) = UNITS.into_iter().find(|(length, _)| self.seconds >= 2 * length).unwrap_or((1, "seconds"));
        match self.seconds / length {
            1_000_000.. => write!(f, "over a million {unit}")?,
            amount => write!(f, "about {} {unit}", amount.max(2))?,
        }
        let over = if self.memory == u64::MAX { "over " } else { "" };
        write!(f, " and {over}{} of memory", ByteSize(self.memory).display().si())
    }
}
