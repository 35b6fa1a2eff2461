//! The parts into which a recursive solution divides.

use std::ops::Range;

use super::moves::{Disk, Move, Peg};

/// A tower of consecutive disks going from one peg to another while all other disks stand still.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    /// How many disks are smaller than the tower's top one.
    pub(crate) base: u32,
    pub(crate) disks: u32,
    pub(crate) from: Peg,
    pub(crate) to: Peg,
    /// The first spare peg, on which the top of the tower waits.
    pub(crate) park: Peg,
    /// How many more spare pegs it may use. They are the last of the whole solution's, and empty before and after.
    pub(crate) more: u8,
}

impl Transfer {
    /// The disk at the top of the tower.
    pub fn smallest(&self) -> Disk {
        Disk(self.base + 1)
    }

    /// The disk at the bottom of the tower.
    pub fn largest(&self) -> Disk {
        Disk(self.base + self.disks)
    }

    /// The peg that the tower leaves.
    pub fn from(&self) -> Peg {
        self.from
    }

    /// The peg that the tower ends on.
    pub fn to(&self) -> Peg {
        self.to
    }

    /// The tower's disks, as indices into a list from the smallest.
    pub(crate) fn range(&self) -> Range<usize> {
        self.base as usize..(self.base + self.disks) as usize
    }
}

/// The smallest `disks` disks going between two arrangements on three pegs. An end is a tower on
/// the peg given or, without one, as in the puzzle's start or goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Subpuzzle {
    pub disks: u32,
    pub from: Option<Peg>,
    pub to: Option<Peg>,
}

/// A run of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Move(Move),
    Transfer(Transfer),
    Subpuzzle(Subpuzzle),
}

impl Part {
    /// The largest disk that it concerns.
    pub fn largest(&self) -> Disk {
        match self {
            Part::Move(step) => step.disk,
            Part::Transfer(transfer) => transfer.largest(),
            Part::Subpuzzle(subpuzzle) => Disk(subpuzzle.disks),
        }
    }
}

/// A part within a larger one, whose other disks meanwhile stand together on one peg.
#[derive(Clone, Debug)]
pub(crate) struct Stage {
    pub part: Part,
    /// Those other disks, as indices into a list from the smallest.
    pub still: Range<usize>,
    pub on: Peg,
}
