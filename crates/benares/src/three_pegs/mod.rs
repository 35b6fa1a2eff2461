//! Three pegs, any two positions, any rules, without a search.
//!
//! In a shortest solution the largest disk never returns to a peg, since its moves in between could be struck
//! out. So it stays, goes directly, or goes by way of the third peg; and whenever it moves, all smaller disks
//! form a tower on the remaining peg. That leaves [`Errand`]s of one disk fewer, whose ends are towers or the
//! puzzle's own ends. Their lengths are found a disk at a time: O(n) additions of numbers of O(n) bits.

mod free;
mod lengths;
mod matrix;
mod routes;

pub(crate) use free::Gathering;
pub(crate) use lengths::{Checkpoints, Rows};
pub(crate) use matrix::{tower_bits, tower_distance};
pub(crate) use routes::Routes;

use crate::puzzle::{Errand, Peg};

/// The peg that is neither of two different pegs.
pub(crate) fn third(one: Peg, other: Peg) -> Peg {
    Peg(3 - one.0 - other.0)
}

/// How many errands there are for one number of disks.
const SLOTS: usize = 16;

/// Numbers the errands of one size.
fn slot(errand: &Errand) -> usize {
    let end = |end: Option<Peg>| end.map_or(3, Peg::index);
    end(errand.from) * 4 + end(errand.to)
}

/// The errands of one size that may be part of `whole`.
fn errands_within(whole: Errand, disks: u32) -> impl Iterator<Item = Errand> {
    const ENDS: [Option<Peg>; 4] = [Some(Peg(0)), Some(Peg(1)), Some(Peg(2)), None];
    let ends = |end: Option<Peg>| ENDS[..if end.is_some() { 3 } else { 4 }].iter().copied();
    ends(whole.from)
        .flat_map(move |from| ends(whole.to).map(move |to| Errand { disks, from, to }))
        .filter(|errand| errand.from.or(errand.to).is_some())
}
