//! Finds the first wasted move of a stream.
//!
//! A move changes the distance to the goal by at most one downwards, so moves played plus distance left never falls:
//! waste never heals. One query at the end of a block therefore clears the whole block, and the first block that fails
//! is bisected.

use super::distances::{Distances, Reach};
use super::error::CheckError;
use crate::count::Count;
use crate::puzzle::{Board, Move, Position};

/// Moves between two queries.
const BLOCK: usize = 1 << 16;

/// What is known of the first waste.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Waste {
    None,
    At(u64),
    Unknown,
}

/// Follows the legal moves of one list.
#[derive(Clone)]
pub(super) struct WasteWatch {
    /// Moves before the block, none of which was wasted.
    cleared: u64,
    block: Vec<Move>,
    budget: u64,
    /// Set once later moves cannot change it.
    outcome: Option<Result<Waste, CheckError>>,
}

impl WasteWatch {
    pub fn new(budget: u64) -> WasteWatch {
        WasteWatch { cleared: 0, block: Vec::new(), budget, outcome: None }
    }

    /// Notes a move that has just been played on `board`.
    #[inline]
    pub fn note(&mut self, step: Move, board: &Board, distances: &Distances<'_>) {
        if self.outcome.is_none() {
            self.block.push(step);
            if self.block.len() == BLOCK {
                self.close_block(board, distances);
            }
        }
    }

    #[cold]
    fn close_block(&mut self, board: &Board, distances: &Distances<'_>) {
        let end = board.position();
        let found = distances.from(&end, &mut self.budget).and_then(|left| self.search(&end, &left, distances));
        self.cleared += self.block.len() as u64;
        self.block.clear();
        self.outcome = Some(found).filter(|found| !matches!(found, Ok(Waste::None)));
    }

    /// The first waste of the whole list, which ends in `end`, `left` moves from the goal.
    pub fn finish(&mut self, end: &Position, left: &Reach, distances: &Distances<'_>) -> Result<Waste, CheckError> {
        self.outcome.take().unwrap_or_else(|| self.search(end, left, distances))
    }

    fn search(&mut self, end: &Position, left: &Reach, distances: &Distances<'_>) -> Result<Waste, CheckError> {
        let optimal = match &distances.optimal()?.0 {
            _ if self.block.is_empty() => return Ok(Waste::None),
            Reach::Moves(optimal) => optimal,
            Reach::Never => return Ok(Waste::None),
            Reach::Unknown => return Ok(Waste::Unknown),
        };
        let cleared = self.cleared;
        let wastes = |moves: usize, left: &Reach| match left {
            Reach::Moves(left) => Some(&(left + &Count::from(cleared + moves as u64)) > optimal),
            Reach::Never => Some(true),
            Reach::Unknown => None,
        };
        // After `good` moves of the block nothing is wasted, and after `bad` moves something is.
        let (mut good, mut bad) = (0, self.block.len());
        match wastes(bad, left) {
            Some(true) => {}
            Some(false) => return Ok(Waste::None),
            None => return Ok(Waste::Unknown),
        }
        if let Some(most) = optimal.to_u64().and_then(|optimal| usize::try_from(optimal.checked_sub(cleared)?).ok()) {
            bad = bad.min(most.saturating_add(1));
        }
        let end = end.pegs()?;
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            let mut pegs = end.clone();
            self.block[middle..].iter().rev().for_each(|step| pegs[step.disk.index()] = step.from);
            match wastes(middle, &distances.from(&Position::from_smallest(pegs), &mut self.budget)?) {
                Some(true) => bad = middle,
                Some(false) => good = middle,
                None => return Ok(Waste::Unknown),
            }
        }
        Ok(Waste::At(cleared + bad as u64))
    }
}
