//! A complete search that is larger than memory.
//!
//! A **region** is every placement of the smallest disks for one placement of the rest. Between solves
//! only the distances of its border states are kept. Solving a region turns the distances known so far
//! into better ones, which its neighbours take up, one move later. A region whose border has improved is
//! due again, the lowest distance first. Distances only fall, and when no region is due each is that of
//! a shortest path, in whatever order the solves ran.

mod border;
mod checkpoint;
mod format;
mod ledger;
mod partition;
mod solve;

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use checkpoint::Checkpoint;
use ledger::Ledger;
pub(super) use partition::Partition;
use solve::{RegionSolver, Shape};

use super::budget::Budget;
use super::state_set::{Keep, StateSet};
use super::threads::on_threads;
use super::{Exploration, SearchError};
use crate::limits::Progress;

/// How long a thread with no region to solve waits before it looks at the watcher and the clock again.
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) fn explore(mut partition: Partition, farthest: bool, budget: Budget) -> Result<Exploration, SearchError> {
    let limits = budget.limits();
    let mut checkpoint = limits.checkpoint.as_deref().map(Checkpoint::open).transpose()?;
    let saved = checkpoint.as_mut().map(|checkpoint| checkpoint.load(&partition, &budget)).transpose()?.flatten();
    let is_resumed = saved.is_some();
    let saved = saved.unwrap_or_else(|| partition.fresh());
    partition.region_disks = saved.region_disks;
    let shape = Shape::new(&partition);
    let ledger = Ledger::new(&partition, &shape, saved, &budget)?;

    let resumed = is_resumed.then(|| ledger.done());
    let crew =
        Crew { ledger: Mutex::new(ledger), changed: Condvar::new(), partition: &partition, budget: &budget, resumed };
    let mut rooms: Vec<_> =
        (0..partition.threads(limits)).map(|_| (RegionSolver::new(&shape, &budget), None)).collect();
    rooms[0].1 = checkpoint.as_mut();
    let outcome = on_threads(&mut rooms, |(solver, checkpoint), is_caller| {
        crew.work(solver, is_caller, checkpoint.as_deref_mut()).inspect_err(|_| crew.lock().is_stopped = true)
    });
    let (mut solver, checkpoint) = rooms.swap_remove(0);
    let ledger = crew.lock();
    if let Some(checkpoint) = checkpoint.filter(|_| !matches!(outcome, Err(SearchError::Checkpoint(_)))) {
        let saved = checkpoint.save(&partition, &ledger.snapshot());
        // A finished search has its answer, which a full disk must not withhold.
        if outcome.is_err() {
            saved?;
        }
    }
    outcome?;

    let layers = ledger.layers()?;
    let (last, mut found, mut lease) = (layers.len() as u32 - 1, Vec::new(), budget.lease());
    for id in ledger.reaching(last).filter(|_| farthest) {
        for state in solver.states_at(&ledger.input(id), last)?.iter() {
            lease.reserve(&mut found, partition.group.len())?;
            found.extend(partition.group.images(partition.packing, partition.small().join(*state, id)));
        }
        budget.report(&crew.progress(&ledger))?;
    }
    let farthest = StateSet::collect(found.into_iter(), Keep::All, &budget)?.positions(partition.packing)?;
    ledger.figures().into_iter().for_each(|(name, figure)| budget.record(name, figure));
    Ok(Exploration { layers, farthest, stats: Default::default() })
}

/// What the threads share.
struct Crew<'a> {
    ledger: Mutex<Ledger<'a>>,
    changed: Condvar,
    partition: &'a Partition,
    budget: &'a Budget,
    resumed: Option<f64>,
}

impl<'a> Crew<'a> {
    fn lock(&self) -> MutexGuard<'_, Ledger<'a>> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn progress(&self, ledger: &Ledger) -> Progress {
        Progress { done: Some(ledger.done()), resumed: self.resumed, ..self.budget.progress() }
    }

    /// Solves regions until none is due. The caller's thread also reports and saves.
    fn work(
        &self,
        solver: &mut RegionSolver,
        is_caller: bool,
        mut checkpoint: Option<&mut Checkpoint>,
    ) -> Result<(), SearchError> {
        loop {
            if is_caller {
                let progress = self.progress(&self.lock());
                self.budget.report(&progress)?;
            }
            if let Some(checkpoint) = checkpoint.as_mut().filter(|checkpoint| checkpoint.is_stale()) {
                let snapshot = self.lock().snapshot();
                checkpoint.save(self.partition, &snapshot)?;
            }
            let mut ledger = self.lock();
            if ledger.is_stopped || ledger.is_finished() {
                return Ok(());
            }
            let Some((id, input)) = ledger.take() else {
                drop(self.changed.wait_timeout(ledger, PATIENCE));
                continue;
            };
            drop(ledger);
            let output = solver.solve(&input)?;
            self.lock().settle(id, output)?;
            self.changed.notify_all();
        }
    }
}
