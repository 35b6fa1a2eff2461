//! Distances to the goal, within a budget of effort.
//!
//! A puzzle is small if a table of all its distances takes little effort, and a small one is always in reach. Its
//! queries go to the solver until they have cost as much as the table would; then that is built, and shared by every
//! later check. Either way gives the same numbers, so what other records did changes only the speed.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::error::CheckError;
use super::options::DEFAULT_EFFORT;
use crate::count::{Count, Optimality};
use crate::limits::Limits;
use crate::puzzle::{Move, Position, Puzzle, Rules};
use crate::search::{DistanceTable, SearchError, Stats};
use crate::solution::Solution;
use crate::solver::{CountOptions, SolveError, Solver};

/// The most effort of one table, and of all tables together. A unit makes about 64 bytes of a table.
const TABLE_EFFORT: u64 = 1 << 18;
const SHARED_EFFORT: u64 = 1 << 21;
/// The most goals whose costs are remembered.
const SHARED_GOALS: usize = 1 << 12;
/// What starting a search costs, beside the effort that it reports.
const SEARCH_UNITS: u64 = 20;

/// The memory that comes with some effort. A search that needs more counts as passing the effort.
pub(crate) fn memory_for(effort: u64) -> u64 {
    effort.max(DEFAULT_EFFORT).saturating_mul(200)
}

/// The table of one goal, and the effort that has been spent for want of it.
#[derive(Default)]
struct Shelf {
    table: OnceLock<DistanceTable>,
    spent: AtomicU64,
    building: Mutex<()>,
}

/// The tables that checks share.
#[derive(Default)]
pub(super) struct Tables {
    shelves: Mutex<HashMap<(Rules, Position), Arc<Shelf>>>,
    /// The effort of those that are kept.
    effort: AtomicU64,
    /// All searches so far, added up.
    stats: Mutex<Option<Stats>>,
}

impl Tables {
    pub fn stats(&self) -> Option<Stats> {
        self.stats.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Adds a search, which is one of the `searches` or one of the `tables`.
    fn tally(&self, search: &Stats, kind: &'static str) {
        let mut total = self.stats.lock().unwrap_or_else(PoisonError::into_inner);
        let total = total.get_or_insert_with(|| Stats {
            method: search.method.clone(),
            reason: search.reason,
            ..Stats::default()
        });
        total.states.0 += &search.states.0;
        total.effort.0 += &search.effort.0;
        total.memory = search.memory.clone().max(total.memory.clone());
        total.details.entry(kind).or_default().0 += 1u8;
    }

    fn shelf(&self, puzzle: &Puzzle) -> Arc<Shelf> {
        let mut shelves = self.shelves.lock().unwrap_or_else(PoisonError::into_inner);
        if shelves.len() >= SHARED_GOALS || self.effort.load(Ordering::Relaxed) > SHARED_EFFORT {
            shelves.clear();
            self.effort.store(0, Ordering::Relaxed);
        }
        shelves.entry((puzzle.rules().clone(), puzzle.to().clone())).or_default().clone()
    }
}

/// A distance, as far as it is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Moves(Count),
    /// The goal cannot be reached.
    Never,
    /// Finding out would pass the effort.
    Unknown,
}

impl Reach {
    pub fn moves(&self) -> Option<Count> {
        if let Reach::Moves(moves) = self { Some(moves.clone()) } else { None }
    }
}

/// The distances of one puzzle, for one check.
pub(super) struct Distances<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    limits: &'a Limits,
    /// What each field of the report may spend.
    pub effort: u64,
    /// The effort of its table, if the puzzle is small.
    small: Option<u64>,
    shelf: OnceLock<Arc<Shelf>>,
    optimal: OnceLock<(Reach, Option<Optimality>)>,
    solution: OnceLock<Option<Solution>>,
}

impl<'a> Distances<'a> {
    pub fn new(puzzle: &'a Puzzle, tables: &'a Tables, limits: &'a Limits, effort: u64) -> Distances<'a> {
        let table = (4..=8).contains(&puzzle.pegs()).then(|| Solver::new(limits.clone()).table_effort(puzzle));
        let small = table.filter(|&table| table <= TABLE_EFFORT.min(effort));
        let (shelf, optimal, solution) = Default::default();
        Distances { puzzle, tables, limits, effort, small, shelf, optimal, solution }
    }

    fn solver(&self, effort: u64) -> Solver {
        // One thread, since what a search holds may vary with their number.
        let (effort, memory) =
            (self.small.is_none().then_some(effort), self.limits.memory.min(memory_for(self.effort)));
        Solver::new(Limits { effort, memory, threads: 1, ..self.limits.clone() })
    }

    /// The fewest moves from the start, and how we know.
    pub fn optimal(&self) -> Result<&(Reach, Option<Optimality>), CheckError> {
        if let Some(known) = self.optimal.get() {
            return Ok(known);
        }
        let found = match self.shelf().and_then(|shelf| shelf.table.get()).filter(|_| Solver::needs_search(self.puzzle))
        {
            Some(table) => (from_table(table, self.puzzle.from()), Some(Optimality::Searched)),
            None => self.count(self.puzzle, &mut { self.effort })?,
        };
        Ok(self.optimal.get_or_init(|| found))
    }

    /// The distance from a position. What it costs comes off the budget.
    pub fn from(&self, position: &Position, budget: &mut u64) -> Result<Reach, CheckError> {
        if position == self.puzzle.from() {
            return Ok(self.optimal()?.0.clone());
        }
        if let Some(table) = self.table()? {
            return Ok(from_table(table, position));
        }
        let puzzle = self.puzzle.starting_at(position.clone())?;
        // The known solution from tower to tower needs no search, however tall they are.
        let free = self.small.is_none() && Solver::needs_search(&puzzle) && !Solver::needs_search(self.puzzle);
        if let Some(solution) = free.then(|| self.solution()).flatten()
            && let Some(left) = solution.locate(position).and_then(|step| solution.length().checked_sub(&step))
        {
            return Ok(Reach::Moves(left));
        }
        Ok(self.count(&puzzle, budget)?.0)
    }

    /// The move that our own solution makes at a step, if that solution is in reach.
    pub fn own_move(&self, step: u64) -> Option<Move> {
        self.solution()?.at(&step.into()).ok()?.0
    }

    fn solution(&self) -> Option<&Solution> {
        self.solution.get_or_init(|| self.solver(self.effort).solve(self.puzzle).ok().flatten()).as_ref()
    }

    fn count(&self, puzzle: &Puzzle, budget: &mut u64) -> Result<(Reach, Option<Optimality>), CheckError> {
        if !Solver::needs_search(puzzle) {
            match budget.checked_sub(arithmetic_effort(puzzle)) {
                Some(left) => *budget = left,
                None => return Ok((Reach::Unknown, None)),
            }
        }
        let distance = match self.solver(*budget).count(puzzle, &CountOptions::default()) {
            Ok(distance) => distance,
            Err(SolveError::Search(SearchError::Cancelled)) => return Err(CheckError::Cancelled),
            // To call it unknown would make the report depend on the machine.
            Err(error @ SolveError::Search(SearchError::Memory { .. } | SearchError::OutOfReach(_)))
                if self.limits.memory < memory_for(self.effort) =>
            {
                return Err(CheckError::Search(error));
            }
            Err(_) => {
                *budget = 0;
                return Ok((Reach::Unknown, None));
            }
        };
        distance.stats.iter().for_each(|stats| self.tables.tally(stats, "searches"));
        let spent =
            distance.stats.map_or(0, |stats| stats.effort.to_u64().unwrap_or(u64::MAX).saturating_add(SEARCH_UNITS));
        match self.shelf() {
            Some(shelf) => drop(shelf.spent.fetch_add(spent, Ordering::Relaxed)),
            None => *budget = budget.saturating_sub(spent),
        }
        Ok((distance.moves.map_or(Reach::Never, Reach::Moves), Some(distance.optimality)))
    }

    fn shelf(&self) -> Option<&Shelf> {
        self.small.map(|_| &**self.shelf.get_or_init(|| self.tables.shelf(self.puzzle)))
    }

    fn table(&self) -> Result<Option<&DistanceTable>, CheckError> {
        let Some((shelf, effort)) = self.shelf().zip(self.small) else { return Ok(None) };
        let pays = shelf.table.get().is_none() && shelf.spent.load(Ordering::Relaxed) > effort;
        // While one thread builds, the others go on asking the solver.
        if let Some(_building) =
            pays.then(|| shelf.building.try_lock().ok()).flatten().filter(|_| shelf.table.get().is_none())
        {
            match self.solver(0).table(self.puzzle.rules(), self.puzzle.to()) {
                Ok(table) => {
                    shelf.table.get_or_init(|| table);
                    self.tables.tally(
                        &Stats { states: self.puzzle.positions().unwrap_or_default().into(), ..Stats::default() },
                        "tables",
                    );
                    self.tables.effort.fetch_add(effort, Ordering::Relaxed);
                }
                Err(SolveError::Search(SearchError::Cancelled)) => return Err(CheckError::Cancelled),
                Err(_) => shelf.spent.store(0, Ordering::Relaxed),
            }
        }
        Ok(shelf.table.get())
    }
}

fn from_table(table: &DistanceTable, position: &Position) -> Reach {
    table.distance(position).map_or(Reach::Never, |moves| Reach::Moves(moves.into()))
}

/// The work of a distance that needs no search. It is nothing unless there are thousands of disks.
fn arithmetic_effort(puzzle: &Puzzle) -> u64 {
    let (disks, towers) = (puzzle.disks(), puzzle.from().tower_peg().and(puzzle.to().tower_peg()).is_some());
    match puzzle.rules().allows_all() {
        _ if disks < 1000 => 0,
        true if towers => 0,
        false if !towers => disks * disks / 5000,
        _ => disks / 50,
    }
}
