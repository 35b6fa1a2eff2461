//! How far a position lies along any of a tower's Frame–Stewart solutions.
//!
//! On four or more pegs there are many: each call may take any best split, and park its top on any spare peg. A
//! position is on one if, for some such choice, the disks that a part leaves alone stand where that part needs them,
//! and the others are on the way of that part. Each transfer is asked once, so tens of disks take under a millisecond.

use std::collections::HashMap;
use std::ops::Range;

use super::formula::Formula;
use crate::puzzle::Peg;

/// The most disks and pegs that [`moves_left`] takes.
pub(crate) const MOST_DISKS: u64 = 64;
pub(crate) const MOST_PEGS: usize = 8;

/// A tower of consecutive disks, on its way between two of the pegs whose bits are `free`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Trip {
    disks: Range<usize>,
    from: Peg,
    to: Peg,
    free: u8,
}

struct Tracker<'a> {
    /// The peg of each disk, from the smallest.
    pegs: &'a [Peg],
    /// The moves of a tower, by its pegs less 3 and its disks less 1.
    lengths: Vec<Vec<u128>>,
    known: HashMap<Trip, Option<u128>>,
}

/// The moves that are left, if the disks stand on `pegs` at some step of a solution between these two towers.
pub(crate) fn moves_left(pegs: &[Peg], peg_count: usize, from: Peg, to: Peg) -> Option<u128> {
    let length = |disks, count| u128::try_from(Formula::new(disks as u64, count).exact()).unwrap_or(u128::MAX);
    let lengths = (3..=peg_count).map(|count| (1..=pegs.len()).map(|disks| length(disks, count)).collect()).collect();
    let whole = Trip { disks: 0..pegs.len(), from, to, free: u8::MAX >> (8 - peg_count) };
    Tracker { pegs, lengths, known: HashMap::new() }.left(whole)
}

impl Tracker<'_> {
    /// `None` for a tower that cannot move on so few pegs.
    fn length(&self, disks: usize, pegs: u32) -> Option<u128> {
        if disks == 1 { Some(1) } else { Some(self.lengths[pegs.checked_sub(3)? as usize][disks - 1]) }
    }

    fn stand_on(&self, disks: &Range<usize>, peg: Peg) -> bool {
        self.pegs[disks.clone()].iter().all(|&other| other == peg)
    }

    fn left(&mut self, trip: Trip) -> Option<u128> {
        if self.stand_on(&trip.disks, trip.to) {
            return Some(0);
        }
        if self.stand_on(&trip.disks, trip.from) {
            return self.length(trip.disks.len(), trip.free.count_ones());
        }
        if let Some(&left) = self.known.get(&trip) {
            return left;
        }
        let left = (1..trip.disks.len()).find_map(|split| self.left_by_split(&trip, split));
        self.known.insert(trip, left);
        left
    }

    fn left_by_split(&mut self, trip: &Trip, split: usize) -> Option<u128> {
        let Trip { ref disks, from, to, free } = *trip;
        let (top, others, pegs) = (disks.start..disks.start + split, disks.start + split..disks.end, free.count_ones());
        let (top_moves, other_moves) = (self.length(top.len(), pegs)?, self.length(others.len(), pegs - 1)?);
        if 2 * top_moves + other_moves != self.length(disks.len(), pegs)? {
            return None;
        }
        Peg::each(MOST_PEGS).filter(|&peg| free >> peg.0 & 1 == 1 && peg != from && peg != to).find_map(|park| {
            if self.stand_on(&others, from) {
                Some(self.left(Trip { disks: top.clone(), from, to: park, free })? + other_moves + top_moves)
            } else if self.stand_on(&others, to) {
                self.left(Trip { disks: top.clone(), from: park, to, free })
            } else if self.stand_on(&top, park) {
                Some(self.left(Trip { disks: others.clone(), from, to, free: free & !(1 << park.0) })? + top_moves)
            } else {
                None
            }
        })
    }
}
