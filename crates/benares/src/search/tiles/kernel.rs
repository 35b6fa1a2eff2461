//! One layer of breadth-first search within one tile, for all of its states at once.
//!
//! A tile keeps only the states seen so far. Their neighbours, less themselves, are the next layer, so
//! no frontier is stored. The rules are data (see `tiling`), and the code is the same for any pegs.

use std::array::from_fn;

use super::bits::{LINES, Mask, TILE_BYTES as BYTES, Tile, Vector};
use super::tiling::{Hop, Tiling};

/// Room to work on one tile.
#[repr(C)]
pub(super) struct Kernel {
    /// The states that the last step found.
    pub fresh: Tile,
    /// The tile between two empty ones, so that a hop is a load at an offset.
    padded: [u8; 3 * BYTES],
}

pub(super) struct TileStep {
    pub found: u64,
    /// A bit for each pair whose border holds a fresh state.
    pub borders: u32,
}

impl Kernel {
    pub fn new() -> Kernel {
        Kernel { fresh: Tile::default(), padded: [0; 3 * BYTES] }
    }

    /// Starts a step from the states that a tile has seen.
    #[inline(always)]
    pub fn load<V: Vector>(&mut self, seen: &Tile) -> [V; LINES] {
        for (bytes, line) in self.padded[BYTES..].as_chunks_mut().0.iter_mut().zip(&seen.0) {
            *bytes = V::load(line).bytes();
        }
        [V::splat(0); LINES]
    }

    #[inline(always)]
    fn line<V: Vector>(&self, line: usize) -> V {
        V::load_bytes(&self.padded.as_chunks().0[LINES + line])
    }

    /// Adds to a strip of lines every state that is one move from a seen one.
    #[inline(always)]
    fn spread<V: Vector, const STRIP: usize>(
        &self,
        tiling: &Tiling,
        first: usize,
        mut reached: [V; STRIP],
    ) -> [V; STRIP] {
        let seen: [V; STRIP] = from_fn(|line| self.line(first + line));
        // Shifts keep the arithmetic units busy and hops the load units, so they take turns.
        let mut hops = tiling.hops.iter();
        for shift in &tiling.ups {
            for line in 0..STRIP {
                reached[line] = reached[line].or_and(seen[line].up(&shift.by), V::splat(shift.mask));
            }
            self.hop(hops.next(), first, &mut reached);
        }
        for shift in &tiling.downs {
            for line in 0..STRIP {
                reached[line] = reached[line].or_and(seen[line].down(&shift.by), V::splat(shift.mask));
            }
            self.hop(hops.next(), first, &mut reached);
        }
        for hop in hops {
            self.hop(Some(hop), first, &mut reached);
        }
        reached
    }

    #[inline(always)]
    fn hop<V: Vector, const STRIP: usize>(&self, hop: Option<&Hop>, first: usize, reached: &mut [V; STRIP]) {
        let Some(hop) = hop else { return };
        let source = self.padded[hop.source % (2 * BYTES)..][..BYTES].as_chunks().0;
        for (line, reached) in (first..).zip(reached) {
            *reached = reached.or_and(V::load_bytes(&source[line]), V::load(&hop.mask.0[line]));
        }
    }

    /// Makes every move of the tile's own disks, adds the states already `reached` by moves of larger
    /// ones, and writes all that the tile has now seen to `next`.
    #[inline(always)]
    pub fn step<V: Vector, const STRIP: usize>(
        &mut self,
        tiling: &Tiling,
        reached: &mut [V; LINES],
        next: &mut Tile,
    ) -> TileStep {
        if let Some(on_top) = &tiling.on_top {
            on_top.spread(|line| self.line(line), reached);
        } else {
            for first in (0..LINES).step_by(STRIP) {
                let strip = self.spread::<V, STRIP>(tiling, first, from_fn(|line| reached[first + line]));
                // A copy of the slice would become a call, and take the lines out of their registers.
                strip.into_iter().enumerate().for_each(|(line, spread)| reached[first + line] = spread);
            }
        }
        let mut found = V::splat(0);
        for (line, reached) in reached.iter_mut().enumerate() {
            let seen = self.line::<V>(line);
            next.0[line] = reached.or(seen).words();
            *reached = reached.without(seen);
            self.fresh.0[line] = reached.words();
            found = found.add_counts(*reached);
        }
        let mut borders = 0;
        for pair in tiling.pairs.iter().rev() {
            let mut on_border = V::splat(0);
            for (&fresh, border) in reached.iter().zip(&pair.border.bits.0) {
                on_border = on_border.or_and(fresh, V::load(border));
            }
            borders = 2 * borders + u32::from(on_border.any());
        }
        TileStep { found: found.sum(), borders }
    }
}

/// Adds the states of `from` that lie within `mask`.
#[inline(always)]
pub(super) fn pull<V: Vector>(reached: &mut [V; LINES], from: &Tile, mask: &Mask) {
    for ((reached, &line), mask) in reached.iter_mut().zip(&mask.lines).zip(&mask.bits.0) {
        *reached = reached.or_and(V::load(&from.0[usize::from(line) % LINES]), V::load(mask));
    }
}
