//! What a search asks of an engine that runs its jobs on other processes or machines. See docs/cluster.md.

use std::time::Duration;

/// Carries jobs to [`Worker`](crate::Worker)s and their results back. A search that has one in its
/// [`Limits`](crate::Limits) goes by regions, and calls it only from the thread that started the search.
///
/// It may lose, delay, reorder or repeat results. When the search returns, some jobs may be outstanding; their results
/// are not needed, so cancel them.
pub trait Executor: Send + Sync {
    /// What it can run now. The search asks often, and keeps two jobs in flight for each core.
    fn capacity(&self) -> Capacity;

    /// Starts a job. The same ticket and bytes come again if the job fails or is long overdue.
    fn submit(&self, ticket: u64, job: Vec<u8>);

    /// The next job to end, if one does within the timeout.
    fn receive(&self, timeout: Duration) -> Option<Reply>;
}

/// The workers that an [`Executor`] has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Capacity {
    /// How many jobs can run at once.
    pub cores: usize,
    /// The bytes that one job may hold, if that is known.
    pub memory_per_core: Option<u64>,
}

/// How a job ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The ticket with which it was submitted.
    pub ticket: u64,
    /// What [`Worker::solve`](crate::Worker::solve) returned, or why there is nothing.
    pub outcome: Result<Vec<u8>, String>,
}
