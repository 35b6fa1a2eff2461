//! Three pegs, any two positions, any rules, without a search.
//!
//! In a shortest solution the largest disk never returns to a peg, since its moves in between could be struck
//! out. So it stays, goes directly, or goes by way of the third peg; and whenever it moves, all smaller disks
//! form a tower on the remaining peg. That leaves subpuzzles of one disk fewer, whose ends are towers or the
//! puzzle's own ends. Their lengths are found a disk at a time: O(n) additions of numbers of O(n) bits.

mod free;
mod lengths;
mod matrix;
mod routes;
mod slots;

pub(crate) use free::Gathering;
pub(crate) use lengths::{Checkpoints, LengthRows};
pub(crate) use matrix::{tower_bits, tower_distance};
pub(crate) use routes::Routes;
pub(crate) use slots::third;
