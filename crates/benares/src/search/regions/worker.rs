//! The far end of an executor: bytes in, bytes out.

use super::error::ClusterError;
use super::message::{self, Answer, BadMessage, ReceivedJob};
use super::solver::RegionSolver;
use super::sweeper::KeptSweep;
use crate::limits::{Limits, Methods};
use crate::search::budget::Budget;
use crate::search::error::SearchError;

/// Solves the jobs that an [`Executor`](crate::Executor) brings, one at a time. It needs nothing but their bytes, and
/// keeps its tables and memory from one to the next, so give each thread one for as long as it runs.
pub struct Worker {
    name: String,
    limits: Limits,
    budget: Budget,
    /// For the shapes of the last jobs: a search has one or two.
    solvers: Vec<RegionSolver>,
    kept_sweep: KeptSweep,
}

impl Worker {
    /// `name` says where it runs, for the message that refuses a worker of another version. Of the limits it heeds the
    /// memory, the vectors and the watcher.
    pub fn new(name: &str, limits: Limits) -> Worker {
        let limits = Limits { effort: None, ..limits };
        Worker { name: name.into(), budget: Budget::new(&limits), limits, solvers: Vec::new(), kept_sweep: None }
    }

    /// The result of a job. To a job from another version it replies with its own, which ends that search.
    pub fn solve(&mut self, job: &[u8]) -> Result<Vec<u8>, SearchError> {
        let ReceivedJob { id, shape, vectors, job } = match message::read_job(job) {
            Ok(received) => received,
            Err(BadMessage::OtherVersion { .. }) => return Ok(message::write_refusal(&self.name)),
            Err(BadMessage::Damaged) => return Err(ClusterError::DamagedJob.into()),
        };
        let without = self.limits.without | if vectors { Methods::empty() } else { Methods::VECTORS };
        let is_same_search = |solver: &RegionSolver| {
            solver.shape.small == shape.small && [&shape.rules, &shape.rules.reversed()].contains(&&solver.shape.rules)
        };
        if !self.solvers.iter().all(is_same_search)
            || self.budget.limits().without != without
            || self.budget.carry_on().is_err()
        {
            (self.solvers, self.kept_sweep) = (Vec::new(), None);
            self.budget = Budget::new(&Limits { without, ..self.limits.clone() });
        }
        let budget = &self.budget;
        if self.solvers.iter().all(|solver| solver.shape != shape) {
            self.solvers.push(RegionSolver::new(&shape, budget, &|| budget.poll())?);
        }
        let solver = self.solvers.iter().find(|solver| solver.shape == shape).expect("it was just made");
        let (ticks, states) = (budget.ticks(), budget.progress().states);
        let result = solver.solve(&job, &mut self.kept_sweep, &|| budget.poll());
        // A sweep that stopped half way is in no state to be used again.
        let result = result.inspect_err(|_| self.kept_sweep = None)?;
        let answer = Answer { id, ticks: budget.ticks() - ticks, states: budget.progress().states - states, result };
        Ok(message::write_answer(&self.name, &answer))
    }
}
