//! States on their way from one block to another, or to the caller of a sweep.

use std::ops::Range;

use super::tiling::Cell;
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::state::State;

/// Some cells of one block.
#[derive(Clone)]
pub(super) struct Letter {
    pub block: State,
    /// The pair on whose border they lie, where that matters.
    pub pair: usize,
    pub cells: Range<usize>,
}

pub(super) struct Mail {
    pub letters: Vec<Letter>,
    pub cells: Vec<Cell>,
    lease: Lease,
}

impl Mail {
    pub fn new(budget: &Budget) -> Mail {
        Mail { letters: Vec::new(), cells: Vec::new(), lease: budget.lease() }
    }

    #[inline]
    pub fn post(
        &mut self,
        block: State,
        pair: usize,
        cells: impl ExactSizeIterator<Item = Cell>,
    ) -> Result<(), SearchError> {
        self.lease.reserve(&mut self.letters, 1)?;
        self.lease.reserve(&mut self.cells, cells.len())?;
        let start = self.cells.len();
        self.cells.extend(cells);
        match self.letters.last_mut() {
            Some(last) if (last.block, last.pair) == (block, pair) => last.cells.end = self.cells.len(),
            _ => self.letters.push(Letter { block, pair, cells: start..self.cells.len() }),
        }
        Ok(())
    }

    pub fn read(&self) -> impl Iterator<Item = (State, usize, &[Cell])> {
        self.letters.iter().map(|letter| (letter.block, letter.pair, &self.cells[letter.cells.clone()]))
    }

    pub fn clear(&mut self) {
        self.letters.clear();
        self.cells.clear();
    }
}
