//! Pegs, disks and moves.

/// A peg, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub u8);

impl Peg {
    /// Its place in a list of pegs.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Each peg of a puzzle that has so many, in order.
    #[inline]
    pub(crate) fn each(pegs: usize) -> impl Iterator<Item = Peg> + Clone {
        (0..pegs as u8).map(Peg)
    }
}

/// A disk. Disk 1 is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disk(pub u32);

impl Disk {
    /// Its place in a list from the smallest.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The inverse of [`Disk::index`].
    #[inline]
    pub(crate) fn from_index(index: usize) -> Disk {
        Disk(index as u32 + 1)
    }
}

/// One disk going from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The disk that moves.
    pub disk: Disk,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it lands on.
    pub to: Peg,
}
