//! Where every disk is. The order on a peg follows from the sizes, so any list of pegs is legal.

use std::sync::Arc;

use super::error::{MAX_LISTED_DISKS, PuzzleError};
use super::moves::{Disk, Peg};

/// A peg for each disk. Cheap to clone, and a tower of any height takes no memory.
///
/// It prints and parses as a letter for each disk, largest first: `AACB`. It also parses from stacks,
/// `[[4,3],[1],[2]]`, and from `A*64` for a tower, which is how one too tall to list prints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Placement);

/// A position on one peg is always a `Tower`, so that equal positions compare equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Placement {
    Tower { disks: u64, peg: Peg },
    Spread { smallest_first: Arc<[Peg]> },
}

impl Position {
    /// All disks on one peg.
    pub fn tower(disks: u64, peg: Peg) -> Position {
        Position(Placement::Tower { disks, peg: if disks == 0 { Peg(0) } else { peg } })
    }

    /// The position with disk 1 on the first of these pegs, disk 2 on the second, and so on.
    pub fn from_smallest(pegs: impl IntoIterator<Item = Peg>) -> Position {
        let pegs: Arc<[Peg]> = pegs.into_iter().collect();
        let first = pegs.first().copied().unwrap_or(Peg(0));
        if pegs.iter().all(|&peg| peg == first) {
            Position::tower(pegs.len() as u64, first)
        } else {
            Position(Placement::Spread { smallest_first: pegs })
        }
    }

    /// The number of disks.
    pub fn disks(&self) -> u64 {
        match &self.0 {
            Placement::Tower { disks, .. } => *disks,
            Placement::Spread { smallest_first } => smallest_first.len() as u64,
        }
    }

    /// The peg that holds every disk, if one does.
    pub fn tower_peg(&self) -> Option<Peg> {
        match self.0 {
            Placement::Tower { peg, .. } => Some(peg),
            Placement::Spread { .. } => None,
        }
    }

    /// The peg of each disk, from the smallest. Fails past [`MAX_LISTED_DISKS`].
    pub fn pegs(&self) -> Result<Vec<Peg>, PuzzleError> {
        match &self.0 {
            _ if self.disks() > MAX_LISTED_DISKS => Err(PuzzleError::TooManyDisks(self.disks())),
            Placement::Tower { disks, peg } => Ok(vec![*peg; *disks as usize]),
            Placement::Spread { smallest_first } => Ok(smallest_first.to_vec()),
        }
    }

    /// The peg of one disk, if there is such a disk.
    pub fn peg_of(&self, disk: Disk) -> Option<Peg> {
        let index = disk.0.checked_sub(1)?;
        match &self.0 {
            Placement::Tower { disks, peg } => (u64::from(index) < *disks).then_some(*peg),
            Placement::Spread { smallest_first } => smallest_first.get(index as usize).copied(),
        }
    }

    pub(crate) fn last_peg(&self) -> Peg {
        match &self.0 {
            Placement::Tower { peg, .. } => *peg,
            Placement::Spread { smallest_first } => smallest_first.iter().copied().max().unwrap_or(Peg(0)),
        }
    }
}
