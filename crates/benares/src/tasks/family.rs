//! The puzzles with one number of disks and pegs, drawn without repeats.
//!
//! A puzzle is a row of choices, each among a few pegs. Where the rows can be numbered, their numbers are shuffled.
//! Where there are too many for that, a repeat is so rare that drawing again costs nothing.

use std::collections::HashSet;
use std::sync::Arc;

use dashu_int::UBig;

use super::error::{LAYER_EFFORT, TaskError};
use super::random::{Random, Shuffle};
use crate::count::{Count, Optimality};
use crate::limits::Limits;
use crate::puzzle::{Peg, Position};
use crate::search::SearchError;
use crate::setup::Setup;
use crate::solver::{Layer, SolveError, Solver};

/// How the start or the goal of a task is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TaskEnd {
    /// As the puzzle's options have it.
    #[default]
    Fixed,
    /// A tower on any peg.
    Tower,
    /// Any position.
    Random,
}

#[derive(Clone)]
enum Supply {
    Ends(TaskEnd, TaskEnd),
    Layer(Arc<Layer>),
    /// On three pegs with every move allowed, disk k is off the peg where it is wanted just if bit k-1 of the distance
    /// to a tower is set. It then stands on either of the other two, and the smaller disks are wanted on the third.
    Bits {
        distance: UBig,
        goal: Peg,
    },
}

#[derive(Clone)]
pub(super) struct Family {
    pub setup: Setup,
    supply: Supply,
    /// How many choices make a puzzle, and among how many each is.
    choices: usize,
    among: u64,
    shuffle: Option<Shuffle>,
    seen: HashSet<u64>,
}

impl Family {
    pub fn with_ends(setup: Setup, from: TaskEnd, to: TaskEnd) -> Family {
        let choices = choices(from, &setup) + choices(to, &setup);
        let pegs = setup.puzzle().pegs() as u64;
        Family::new(setup, Supply::Ends(from, to), choices, pegs)
    }

    /// The positions that it has to list come off `room`.
    pub fn at_distance(setup: Setup, distance: &Count, limits: &Limits, room: &mut u64) -> Result<Family, TaskError> {
        let puzzle = setup.puzzle();
        if let Some(goal) = puzzle.to().tower_peg().filter(|_| puzzle.pegs() == 3 && puzzle.rules().allows_all()) {
            let exists = distance.0 < UBig::ONE << puzzle.disks() as usize;
            let (choices, among) = if exists { (distance.0.count_ones(), 2) } else { (1, 0) };
            return Ok(Family::new(setup, Supply::Bits { distance: distance.0.clone(), goal }, choices, among));
        }
        let solver = Solver::new(Limits { effort: Some(LAYER_EFFORT), threads: 1, ..limits.clone() });
        let layer = match solver.layer(puzzle, distance.to_u64().unwrap_or(u64::MAX), *room) {
            Ok(Some(layer)) => layer,
            Ok(None) | Err(SolveError::Search(SearchError::Effort { .. })) => return Err(TaskError::TooFar),
            Err(error) => return Err(error.into()),
        };
        let size = layer.len();
        *room -= size;
        Ok(Family::new(setup, Supply::Layer(layer.into()), 1, size))
    }

    fn new(setup: Setup, supply: Supply, choices: usize, among: u64) -> Family {
        let shuffle = among.checked_pow(choices as u32).map(Shuffle::new);
        Family { setup, supply, choices, among, shuffle, seen: HashSet::new() }
    }

    /// How we know the distance, where the family is made of puzzles at one distance.
    pub fn optimality(&self) -> Option<Optimality> {
        match self.supply {
            Supply::Ends(..) => None,
            Supply::Layer(_) => Some(Optimality::Searched),
            Supply::Bits { .. } => Some(Optimality::Proved),
        }
    }

    /// Whether every puzzle that can be drawn has a solution.
    pub fn is_solvable(&self) -> bool {
        self.optimality().is_some() || self.setup.puzzle().rules().is_connected()
    }

    /// How many puzzles can be drawn, if there are few enough to number.
    pub fn size(&self) -> Option<u64> {
        let (puzzle, pegs) = (self.setup.puzzle(), self.among);
        let is_tower = |position: &Position| u64::from(position.tower_peg().is_some());
        let solved = match self.supply {
            Supply::Ends(TaskEnd::Fixed, TaskEnd::Fixed) | Supply::Layer(_) | Supply::Bits { .. } => 0,
            _ if puzzle.disks() == 0 => 1,
            Supply::Ends(TaskEnd::Random, TaskEnd::Random) => puzzle.positions()?,
            Supply::Ends(TaskEnd::Fixed, TaskEnd::Tower) => is_tower(puzzle.from()),
            Supply::Ends(TaskEnd::Tower, TaskEnd::Fixed) => is_tower(puzzle.to()),
            Supply::Ends(TaskEnd::Fixed, _) | Supply::Ends(_, TaskEnd::Fixed) => 1,
            Supply::Ends(..) => pegs,
        };
        Some(pegs.checked_pow(self.choices as u32)? - solved)
    }

    /// A puzzle not drawn before. A start or goal that is left to chance is never the other one.
    pub fn draw(&mut self, random: &mut Random) -> Option<Setup> {
        loop {
            let row = self.row(random)?;
            let (from, to) = self.ends(&row);
            if from != to
                || !matches!(self.supply, Supply::Ends(from, to) if (from, to) != (TaskEnd::Fixed, TaskEnd::Fixed))
            {
                return self.setup.between(from, to).ok();
            }
        }
    }

    fn row(&mut self, random: &mut Random) -> Option<Vec<u64>> {
        let among = self.among;
        if let Some(shuffle) = &mut self.shuffle {
            let mut number = shuffle.draw(random)?;
            return Some((0..self.choices).map(|_| (number % among, number /= among).0).collect());
        }
        loop {
            let row: Vec<u64> = (0..self.choices).map(|_| random.below(among)).collect();
            if self.seen.insert(row.iter().fold(0, |print, &choice| Random(print ^ choice).next())) {
                return Some(row);
            }
        }
    }

    fn ends(&self, row: &[u64]) -> (Position, Position) {
        let puzzle = self.setup.puzzle();
        let end = |end, row: &[u64], fixed: &Position| match (end, row.first()) {
            (TaskEnd::Fixed, _) | (_, None) => fixed.clone(),
            (TaskEnd::Tower, Some(&peg)) => Position::tower(puzzle.disks(), Peg(peg as u8)),
            (TaskEnd::Random, _) => Position::from_smallest(row.iter().map(|&peg| Peg(peg as u8))),
        };
        match &self.supply {
            &Supply::Ends(from, to) => {
                let (start, goal) = row.split_at(choices(from, &self.setup));
                (end(from, start, puzzle.from()), end(to, goal, puzzle.to()))
            }
            Supply::Layer(layer) => (layer.position(row[0]), puzzle.to().clone()),
            Supply::Bits { distance, goal } => {
                let (bytes, mut wanted, mut row) = (distance.to_le_bytes(), goal.0, row.iter());
                let mut pegs = vec![*goal; puzzle.disks() as usize];
                for (disk, peg) in pegs.iter_mut().enumerate().rev() {
                    *peg = Peg(wanted);
                    let is_off = bytes.get(disk / 8).is_some_and(|byte| byte >> (disk % 8) & 1 == 1);
                    if let Some(&side) = is_off.then(|| row.next()).flatten() {
                        *peg = Peg((wanted + 1 + side as u8) % 3);
                        wanted = 3 - wanted - peg.0;
                    }
                }
                (Position::from_smallest(pegs), puzzle.to().clone())
            }
        }
    }
}

fn choices(end: TaskEnd, setup: &Setup) -> usize {
    match end {
        TaskEnd::Fixed => 0,
        TaskEnd::Tower => setup.puzzle().disks().min(1) as usize,
        TaskEnd::Random => setup.puzzle().disks() as usize,
    }
}
