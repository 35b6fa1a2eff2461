//! The subpuzzles of one size, and their places in a row of a table.

use crate::puzzle::{Peg, Subpuzzle};

/// The peg that is neither of two different pegs.
pub(crate) fn third(one: Peg, other: Peg) -> Peg {
    Peg(3 - one.0 - other.0)
}

/// How many subpuzzles there are for one number of disks.
pub(super) const SLOTS: usize = 16;

/// Numbers the subpuzzles of one size.
pub(super) fn slot(subpuzzle: &Subpuzzle) -> usize {
    let end = |end: Option<Peg>| end.map_or(3, Peg::index);
    end(subpuzzle.from) * 4 + end(subpuzzle.to)
}

/// The subpuzzles of one size that may be part of `whole`.
pub(super) fn subpuzzles_within(whole: Subpuzzle, disks: u32) -> impl Iterator<Item = Subpuzzle> {
    const ENDS: [Option<Peg>; 4] = [Some(Peg(0)), Some(Peg(1)), Some(Peg(2)), None];
    let ends = |end: Option<Peg>| ENDS[..if end.is_some() { 3 } else { 4 }].iter().copied();
    ends(whole.from)
        .flat_map(move |from| ends(whole.to).map(move |to| Subpuzzle { disks, from, to }))
        .filter(|subpuzzle| subpuzzle.from.or(subpuzzle.to).is_some())
}
