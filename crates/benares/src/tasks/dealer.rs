//! Deals distinct puzzles that have a solution, one from each family in turn, in a random order.

use super::error::{MAX_MISSED_DISKS, MAX_TASKS, TaskError};
use super::family::Family;
use super::options::TaskOptions;
use super::random::Random;
use super::split::Split;
use crate::count::{Count, Optimality};
use crate::setup::{Assumption, Setup};
use crate::solver::{CountOptions, Solver};

/// The fewest moves, and how we know.
type Length = (Count, Optimality);

#[derive(Clone)]
pub(super) struct Dealer {
    solver: Solver,
    families: Vec<Family>,
    /// The families that have yet to give a puzzle in this round, and those that have given one.
    waiting: Vec<usize>,
    served: Vec<usize>,
    random: Random,
    distance: Option<Count>,
    split: Option<Split>,
}

impl Dealer {
    pub fn new(solver: Solver, options: &TaskOptions) -> Result<Dealer, TaskError> {
        let families = options.families(&solver)?;
        Ok(Dealer {
            solver,
            waiting: (0..families.len()).collect(),
            served: Vec::new(),
            families,
            random: Random(options.seed),
            distance: options.distance.clone(),
            split: options.split,
        })
    }

    pub fn assumption(&self) -> Option<Assumption> {
        self.families.first()?.setup.assumption()
    }

    /// How many puzzles it can deal, unless that is plainly more than `wanted`, or too costly to find out.
    pub fn how_many_exist(&self, wanted: u64) -> Result<Option<u64>, TaskError> {
        let drawable = self.families.iter().map(Family::size).try_fold(0u64, |sum, size| sum.checked_add(size?));
        let all_solvable = self.families.iter().all(Family::is_solvable);
        if all_solvable && self.split.is_none() {
            return Ok(drawable);
        }
        // The smaller split holds a fifth. The chance that it falls short of a twentieth of so many is below 10^-30.
        let are_plenty = all_solvable && drawable.is_none_or(|drawable| drawable / 20 > wanted.max(50));
        // Only trying them tells, which is not worth a long wait for a refusal.
        let is_refused = wanted > MAX_TASKS && drawable.is_none_or(|drawable| drawable > MAX_TASKS / 100);
        if are_plenty || is_refused {
            return Ok(None);
        }
        let (mut trial, mut found) = (self.clone(), 0);
        while found < wanted && trial.draw(Dealer::is_solvable)?.is_some() {
            found += 1;
        }
        Ok(Some(found))
    }

    /// The next puzzle, with its length.
    pub fn deal(&mut self) -> Result<Option<(Setup, Length)>, TaskError> {
        self.draw(Dealer::length)
    }

    /// The next puzzle of the split for which `solve` finds something.
    fn draw<T>(
        &mut self,
        solve: impl Fn(&Dealer, usize, &Setup) -> Result<Option<T>, TaskError>,
    ) -> Result<Option<(Setup, T)>, TaskError> {
        let mut missed_disks = 0;
        loop {
            if self.waiting.is_empty() {
                self.waiting = std::mem::take(&mut self.served);
            }
            if self.waiting.is_empty() {
                return Ok(None);
            }
            let family = self.waiting.swap_remove(self.random.below(self.waiting.len() as u64) as usize);
            while let Some(setup) = self.families[family].draw(&mut self.random) {
                if self.split.is_some_and(|split| split != Split::of(setup.puzzle())) {
                    continue;
                }
                if let Some(found) = solve(self, family, &setup)? {
                    self.served.push(family);
                    return Ok(Some((setup, found)));
                }
                missed_disks += setup.puzzle().disks();
                if missed_disks > MAX_MISSED_DISKS {
                    return Err(TaskError::TooRare);
                }
            }
        }
    }

    fn length(&self, family: usize, setup: &Setup) -> Result<Option<Length>, TaskError> {
        if let Some(known) = self.distance.clone().zip(self.families[family].optimality()) {
            return Ok(Some(known));
        }
        let distance = self.solver.count(setup.puzzle(), &CountOptions::default())?;
        Ok(distance.moves.map(|moves| (moves, distance.optimality)))
    }

    /// As [`Dealer::length`], but with no search where the rules settle it.
    fn is_solvable(&self, family: usize, setup: &Setup) -> Result<Option<()>, TaskError> {
        let has_solution = self.families[family].is_solvable() || self.length(family, setup)?.is_some();
        Ok(has_solution.then_some(()))
    }
}
