//! Fresh puzzles, each with a prompt and its optimal length.

mod error;
mod family;
mod options;
mod prompt;
mod random;

use serde::{Deserialize, Serialize};

use error::MAX_MISSED_DISKS;
pub use error::{MAX_TASK_DISKS, MAX_TASKS, TaskError};
use family::Family;
pub use family::TaskEnd;
pub use options::TaskOptions;
use random::Random;

use crate::count::{Count, Optimality};
use crate::options::Options;
use crate::puzzle::Position;
use crate::setup::{Assumption, Setup};
use crate::solver::{CountOptions, Solver};

/// A puzzle to set. In JSON, with a `response` added, it is a record for a batch.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The seed and the task's number from 1: `7-1`.
    pub id: String,
    /// The number of disks.
    pub disks: u64,
    /// The number of pegs.
    pub pegs: usize,
    /// The names of the pegs, unless they are the standard ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub peg_names: Option<Vec<String>>,
    /// The start.
    pub from: String,
    /// The goal.
    pub to: String,
    /// Which peg may feed which.
    pub rules: String,
    /// The two positions list the smallest disk first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub smallest_first: bool,
    /// The puzzle in plain words, with a request for the moves.
    pub prompt: String,
    /// The fewest moves.
    pub optimal: Count,
    /// How we know.
    pub optimality: Optimality,
}

/// Distinct tasks, shared evenly among the numbers of disks and pegs.
///
/// ```
/// use benares::{Solver, TaskOptions, Tasks};
///
/// let options = TaskOptions { disks: Some(4..=6), seed: 7, distance: Some(11.into()), ..TaskOptions::default() };
/// for task in Tasks::new(Solver::default(), 20, &options)? {
///     assert_eq!(task?.optimal, 11.into());
/// }
/// # Ok::<(), benares::TaskError>(())
/// ```
#[derive(Clone)]
pub struct Tasks {
    solver: Solver,
    families: Vec<Family>,
    /// The families that have yet to give a task in this round, and those that have given one.
    waiting: Vec<usize>,
    served: Vec<usize>,
    random: Random,
    seed: u64,
    distance: Option<Count>,
    made: u64,
    wanted: u64,
    /// The disks of the puzzles without a solution since the last task.
    missed_disks: u64,
}

impl Tasks {
    /// Prepares `how_many` tasks, or says how many exist.
    pub fn new(solver: Solver, how_many: u64, options: &TaskOptions) -> Result<Tasks, TaskError> {
        let families = options.families(&solver)?;
        let sizes = families.iter().map(Family::size).try_fold(0u64, |sum, size| sum.checked_add(size?));
        let (waiting, random, seed) = ((0..families.len()).collect(), Random(options.seed), options.seed);
        let distance = options.distance.clone();
        let tasks = Tasks {
            solver,
            families,
            waiting,
            served: Vec::new(),
            random,
            seed,
            distance,
            made: 0,
            wanted: how_many,
            missed_disks: 0,
        };
        let exist = match tasks.families.iter().all(Family::is_solvable) {
            true => sizes,
            // Only trying them tells how many have a solution, which is not worth a long wait for a refusal.
            false if how_many > MAX_TASKS && sizes.is_none_or(|sizes| sizes > MAX_TASKS / 100) => None,
            false => {
                let (mut trial, mut found) = (tasks.clone(), 0);
                while found < how_many && trial.draw()?.is_some() {
                    found += 1;
                }
                Some(found)
            }
        };
        match exist {
            Some(exist) if exist < how_many => Err(TaskError::TooFew { asked: how_many, exist }),
            _ if how_many > MAX_TASKS => Err(TaskError::TooMany),
            _ => Ok(tasks),
        }
    }

    /// What was assumed in reading the options, for the user to see.
    pub fn assumption(&self) -> Option<Assumption> {
        self.families.first()?.setup.assumption()
    }

    /// The next puzzle that has a solution, with its length.
    fn draw(&mut self) -> Result<Option<(Setup, Count, Optimality)>, TaskError> {
        loop {
            if self.waiting.is_empty() {
                self.waiting = std::mem::take(&mut self.served);
            }
            if self.waiting.is_empty() {
                return Ok(None);
            }
            let index = self.waiting.swap_remove(self.random.below(self.waiting.len() as u64) as usize);
            let family = &mut self.families[index];
            while let Some(setup) = family.draw(&mut self.random) {
                let known = match self.distance.clone().zip(family.optimality()) {
                    None => self
                        .solver
                        .count(setup.puzzle(), &CountOptions::default())
                        .map(|distance| distance.moves.zip(Some(distance.optimality)))?,
                    known => known,
                };
                if let Some((optimal, optimality)) = known {
                    self.served.push(index);
                    self.missed_disks = 0;
                    return Ok(Some((setup, optimal, optimality)));
                }
                self.missed_disks += setup.puzzle().disks();
                if self.missed_disks > MAX_MISSED_DISKS {
                    return Err(TaskError::TooRare);
                }
            }
        }
    }

    fn task(&self, setup: Setup, optimal: Count, optimality: Optimality) -> Task {
        let Options { from, to, rules, peg_names, smallest_first, .. } = setup.to_options();
        let [from, to, rules] = [from, to, rules].map(Option::unwrap_or_default);
        let [from, to] =
            [(from, setup.puzzle().from()), (to, setup.puzzle().to())].map(|(text, end)| no_number(text, end));
        let (id, disks, pegs) = (format!("{}-{}", self.seed, self.made), setup.puzzle().disks(), setup.puzzle().pegs());
        Task {
            id,
            disks,
            pegs,
            peg_names,
            from,
            to,
            rules,
            smallest_first,
            prompt: prompt::prompt(&setup),
            optimal,
            optimality,
        }
    }
}

impl Iterator for Tasks {
    type Item = Result<Task, TaskError>;

    fn next(&mut self) -> Option<Result<Task, TaskError>> {
        (self.made < self.wanted).then_some(())?;
        self.made += 1;
        let drawn = self.draw().inspect_err(|_| self.wanted = 0).transpose()?;
        Some(drawn.map(|(setup, optimal, optimality)| self.task(setup, optimal, optimality)))
    }
}

/// Parts a row of digits by commas, since a data frame would turn `001` into 1, which is a tower.
fn no_number(text: String, position: &Position) -> String {
    let is_number = position.tower_peg().is_none() && text.bytes().all(|byte| byte.is_ascii_digit());
    if is_number { text.chars().map(String::from).collect::<Vec<_>>().join(",") } else { text }
}
