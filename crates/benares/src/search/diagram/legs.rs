//! A solution whose equal parts are shared, so that billions of moves fit in megabytes and any step is found at once.
//!
//! A **leg** is what some smallest disks do between two moves of larger ones. It is a few **stays**: the largest of
//! its disks rests on a peg while the others make a leg, and between two stays it moves.

use crate::puzzle::{Disk, Move, Peg};

/// The place of a leg's first stay. The others follow it.
pub(super) type LegId = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stay {
    pub peg: Peg,
    pub is_last: bool,
    /// The leg of the smaller disks, and its moves.
    pub inner: LegId,
    pub moves: u64,
}

#[derive(Debug)]
pub(crate) struct Legs {
    pub(super) stays: Vec<Stay>,
    /// The leg of all the disks.
    pub(super) whole: LegId,
    pub(super) disks: usize,
    pub(super) length: u64,
}

/// A place in a solution: the stay of each disk, from the smallest.
#[derive(Clone, Debug, Default)]
pub(crate) struct LegCursor(Vec<usize>);

impl Legs {
    pub fn length(&self) -> u64 {
        self.length
    }

    /// The place after a number of moves that is at most the length.
    pub fn after(&self, mut moves: u64) -> LegCursor {
        let (mut cursor, mut leg) = (vec![0; self.disks], self.whole);
        for stay in cursor.iter_mut().rev() {
            *stay = leg as usize;
            while moves > self.stays[*stay].moves {
                moves -= self.stays[*stay].moves + 1;
                *stay += 1;
            }
            leg = self.stays[*stay].inner;
        }
        LegCursor(cursor)
    }

    /// The next move. Like an odometer, the smallest disk with a stay left goes on, and the smaller begin new legs.
    #[inline]
    pub fn advance(&self, LegCursor(cursor): &mut LegCursor) -> Option<Move> {
        let disk = cursor.iter().position(|&stay| !self.stays[stay].is_last)?;
        cursor[disk] += 1;
        for smaller in (0..disk).rev() {
            cursor[smaller] = self.stays[cursor[smaller + 1]].inner as usize;
        }
        let [from, to] = [cursor[disk] - 1, cursor[disk]].map(|stay| self.stays[stay].peg);
        Some(Move { disk: Disk::from_index(disk), from, to })
    }

    /// The move at a step from 1 to the length. Brings the disks that move to their pegs after it.
    pub fn at(&self, step: u64, pegs: &mut [Peg]) -> Option<Move> {
        let mut cursor = self.after(step - 1);
        let made = self.advance(&mut cursor);
        pegs.iter_mut().zip(cursor.0).for_each(|(peg, stay)| *peg = self.stays[stay].peg);
        made
    }

    /// The step after which the disks stand on these pegs, if they ever do. The larger disks must be as at the `start`.
    ///
    /// In a shortest solution a leg's largest disk never returns to a peg, since it could have stayed there.
    pub fn locate(&self, pegs: &[Peg], start: &[Peg]) -> Option<u64> {
        let (mut step, mut stay) = (0, self.whole as usize);
        for &peg in pegs[..self.disks].iter().rev() {
            while self.stays[stay].peg != peg {
                step += (!self.stays[stay].is_last).then_some(self.stays[stay].moves + 1)?;
                stay += 1;
            }
            stay = self.stays[stay].inner as usize;
        }
        (pegs[self.disks..] == start[self.disks..]).then_some(step)
    }
}
