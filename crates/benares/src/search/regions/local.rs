//! Runs a search by regions on this machine's threads, each of which solves a region of its own.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::coordinator::Coordinator;
use super::sizing;
use super::solver::RegionSolver;
use crate::search::budget::Budget;
use crate::search::error::SearchError;
use crate::search::threads::on_threads;

/// How long a thread with no region to solve waits before it looks at the watcher and the clock again.
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) fn run(coordinator: &mut Coordinator, checkpoint: Option<&mut Checkpoint>) -> Result<(), SearchError> {
    let budget = coordinator.budget.clone();
    let mut solvers: Vec<RegionSolver> = Vec::new();
    for ledger in &coordinator.ledgers {
        if solvers.iter().all(|solver| solver.shape != ledger.shape) {
            solvers.push(RegionSolver::new(&ledger.shape, &budget, &|| budget.report(&coordinator.progress()))?);
        }
    }
    let mut checkpoints: Vec<_> = (0..sizing::threads(&coordinator.partition, budget.limits())).map(|_| None).collect();
    checkpoints[0] = checkpoint;
    let shared = SharedSearch {
        coordinator: Mutex::new(coordinator),
        changed: Condvar::new(),
        is_over: AtomicBool::new(false),
        solvers,
        budget,
    };
    on_threads(&mut checkpoints, |checkpoint, is_caller| shared.work(is_caller, checkpoint.as_deref_mut()))
}

/// What the threads share.
struct SharedSearch<'a> {
    coordinator: Mutex<&'a mut Coordinator>,
    changed: Condvar,
    /// Set as soon as one thread leaves: with the answer, with an error or in a panic.
    is_over: AtomicBool,
    /// One for each side, or one for both.
    solvers: Vec<RegionSolver>,
    budget: Budget,
}

/// Tells the other threads when this one leaves. A region that it had taken would keep them waiting for ever.
struct EndOnDrop<'s, 'a>(&'s SharedSearch<'a>);

impl Drop for EndOnDrop<'_, '_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
        self.0.changed.notify_all();
    }
}

impl<'a> SharedSearch<'a> {
    fn lock(&self) -> MutexGuard<'_, &'a mut Coordinator> {
        self.coordinator.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Solves regions until the search is over. The caller's thread also reports and saves.
    fn work(&self, is_caller: bool, mut checkpoint: Option<&mut Checkpoint>) -> Result<(), SearchError> {
        let (_end, mut kept_sweep) = (EndOnDrop(self), None);
        let poll = || match is_caller {
            true => {
                let progress = self.lock().progress();
                self.budget.report(&progress)
            }
            false => self.budget.carry_on(),
        };
        loop {
            poll()?;
            if let Some(checkpoint) = checkpoint.as_mut().filter(|checkpoint| checkpoint.is_stale()) {
                let snapshot = self.lock().snapshot();
                checkpoint.save(&snapshot)?;
            }
            let mut coordinator = self.lock();
            if self.is_over.load(Relaxed) || coordinator.is_finished() {
                return Ok(());
            }
            let Some(assignment) = coordinator.take() else {
                drop(self.changed.wait_timeout(coordinator, PATIENCE));
                continue;
            };
            drop(coordinator);
            let solver = &self.solvers[assignment.side.min(self.solvers.len() - 1)];
            let result = solver.solve(&assignment.job, &mut kept_sweep, &poll)?;
            self.lock().settle(&assignment, result)?;
            self.changed.notify_all();
        }
    }
}
