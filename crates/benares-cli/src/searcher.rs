//! The solver as the command runs it: within this machine's resources, with progress, and with advice when it fails.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use benares::{Limits, Progress, Setup, Solution, SolveError, Solver, Stats};
use indicatif::HumanCount;

use crate::arguments::Shared;
use crate::failure::{Failure, Result};
use crate::flags::Flags;
use crate::output::{NO_SOLUTION, note, say};
use crate::progress::Display;
use crate::resources::{Resources, size};

pub struct Searcher<'a> {
    shared: &'a Shared,
    resources: Resources,
    solver: Solver,
    display: Arc<Mutex<Display>>,
    exploring: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(shared: &'a Shared) -> Searcher<'a> {
        Searcher::build(shared, false, None)
    }

    /// For a count, whose search can keep a checkpoint.
    pub fn counting(shared: &'a Shared, checkpoint: Option<PathBuf>) -> Searcher<'a> {
        Searcher::build(shared, false, checkpoint)
    }

    /// For a complete search, which can keep a checkpoint.
    pub fn exploring(shared: &'a Shared, checkpoint: Option<PathBuf>) -> Searcher<'a> {
        Searcher::build(shared, true, checkpoint)
    }

    fn build(shared: &'a Shared, exploring: bool, checkpoint: Option<PathBuf>) -> Searcher<'a> {
        let display = Arc::new(Mutex::new(Display::new(exploring && checkpoint.is_none())));
        let watched = Arc::clone(&display);
        let watcher = move |progress: &Progress| {
            watched.lock().unwrap_or_else(PoisonError::into_inner).update(progress);
            ControlFlow::Continue(())
        };
        let resources = Resources::new(&shared.search);
        let limits = Limits { checkpoint, watcher: Some(Arc::new(watcher)), ..resources.limits().clone() };
        Searcher { shared, resources, solver: Solver::new(limits), display, exploring }
    }

    /// Puts a question to the solver, and leaves no bar behind.
    pub fn ask<T>(&self, question: impl FnOnce(&Solver) -> std::result::Result<T, SolveError>) -> Result<T> {
        let answer = question(&self.solver);
        self.display.lock().unwrap_or_else(PoisonError::into_inner).finish();
        answer.map_err(|error| Failure::new(self.resources.explain(&error, self.exploring, &Flags)))
    }

    /// The solution that `solve`, `at` and `locate` follow. If there is none, says so on stderr.
    pub fn solution(&self, setup: &Setup) -> Result<Option<Solution>> {
        let solution = self.ask(|solver| solver.solve(setup.puzzle()))?;
        match &solution {
            Some(solution) if self.shared.search.stats => say("stats", describe(solution.stats())),
            Some(_) => {}
            None => note(NO_SOLUTION),
        }
        Ok(solution)
    }

    /// Under `--stats`, reports a search on stderr, or hands it back for the `stats` field.
    pub fn report(&self, stats: Option<Stats>) -> Option<Stats> {
        match (self.shared.search.stats, self.shared.json) {
            (true, true) if stats.is_some() => return stats,
            (true, _) => say("stats", describe(stats.as_ref())),
            (false, _) => {}
        }
        None
    }
}

pub fn describe(stats: Option<&Stats>) -> String {
    let Some(stats) = stats else { return "no search was needed".into() };
    let figure = |count: &benares::Count| count.to_u64().map_or(count.to_string(), |n| HumanCount(n).to_string());
    let memory = size(stats.memory.to_u64().unwrap_or(u64::MAX));
    let details: String = stats.details.iter().map(|(name, value)| format!("; {name} {}", figure(value))).collect();
    let (states, effort) = (figure(&stats.states), figure(&stats.effort));
    let reason = if stats.reason.is_empty() { String::new() } else { format!(", since {}", stats.reason) };
    format!("method {}{reason}; states {states}; memory {memory}; effort {effort}{details}", stats.method)
}
