//! The moves within a tile for the usual four pegs, in half the instructions of the general masks.
//!
//! With every move allowed, a disk that is on top may go to any peg where it would be on top. So keep
//! the states in which it is, merge the four places of the disk, and keep those states again.

use std::array::from_fn;

use super::bits::{LINES, Tile, Vector};

pub(super) const DISKS: usize = 6;

/// For each disk of a tile, the states in which it is on top of its peg.
pub(super) struct OnTop(pub [Tile; DISKS]);

impl OnTop {
    /// Adds every state that is one move from a seen one, and some that are seen already.
    #[inline(always)]
    pub fn spread<V: Vector>(&self, seen: impl Fn(usize) -> V, reached: &mut [V; LINES]) {
        let top = |disk: usize, line: usize| V::load(&self.0[disk].0[line]);
        for (line, reached) in reached.iter_mut().enumerate() {
            let seen = seen(line);
            let first = merge::<V>(seen, 1, 0x1111_1111_1111_1111);
            let second = merge::<V>(seen.and(top(1, 0)), 4, 0x000f_000f_000f_000f);
            let third = seen.and(top(2, 0));
            let third = third.or(third.turned::<16>());
            let fourth = seen.and(top(3, line));
            let fourth = fourth.or(fourth.swapped::<1>());
            *reached = (reached.or(first).or_and(second, top(1, 0)))
                .or_and(third.or(third.turned::<32>()), top(2, 0))
                .or_and(fourth.or(fourth.swapped::<2>()), top(3, line));
        }
        // The fifth disk picks a half of one of two lines, and the sixth one of four pairs of lines.
        for line in (0..LINES).step_by(2) {
            let fifth = seen(line).and(top(4, 0)).or_and(seen(line + 1), top(4, 1));
            let fifth = fifth.or(fifth.swapped::<4>());
            reached[line] = reached[line].or_and(fifth, top(4, 0));
            reached[line + 1] = reached[line + 1].or_and(fifth, top(4, 1));
        }
        for half in 0..2 {
            let lines: [usize; 4] = from_fn(|peg| 2 * peg + half);
            let mut sixth = V::splat(0);
            for line in lines {
                sixth = sixth.or_and(seen(line), top(5, line));
            }
            for line in lines {
                reached[line] = reached[line].or_and(sixth, top(5, line));
            }
        }
    }
}

/// Sets all four of each run of fields, `width` bits wide, to their union. `first` masks the first of each run.
#[inline(always)]
fn merge<V: Vector>(bits: V, width: u64, first: u64) -> V {
    let pairs = bits.or(bits.down(&[width; 8]));
    let union = pairs.or(pairs.down(&[2 * width; 8])).and(V::splat(first));
    let pairs = union.or(union.up(&[width; 8]));
    pairs.or(pairs.up(&[2 * width; 8]))
}
