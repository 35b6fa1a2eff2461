//! Looks up, for a whole tile, a lower bound on the moves still needed.
//!
//! A bound is a sum of table entries, one for each of some groups of the large disks. An entry's index
//! is a part from the block plus a part from the tile.

use std::ops::Range;
use std::sync::Arc;

use super::tiling::Tiling;
use crate::search::state::State;

struct Term {
    table: Arc<Vec<u16>>,
    /// What the peg of each disk that names the block adds to the index.
    weights: Vec<usize>,
    /// What each tile adds.
    offsets: Vec<usize>,
}

#[derive(Default)]
pub(in crate::search) struct Bound {
    terms: Vec<Term>,
}

impl Bound {
    /// Adds a table that is indexed by the rank of some disks' placement. Disk 0 is the smallest that is
    /// not within a tile. No two tables may count the moves of the same disk.
    pub fn add(&mut self, tiling: &Tiling, table: Arc<Vec<u16>>, disks: Range<usize>) {
        let mut of_tile = vec![0; tiling.of_tile.disks + tiling.of_block.disks];
        (0..).zip(disks).for_each(|(digit, disk)| of_tile[disk] = tiling.all.pegs.pow(digit));
        let weights = of_tile.split_off(tiling.of_tile.disks);
        let offset = |tile| dot(tiling.of_tile.pegs_of(tiling.of_tile.unrank(tile)), &of_tile);
        self.terms.push(Term { table, weights, offsets: (0..tiling.tiles).map(offset).collect() });
    }

    /// The bound for the tiles of a block, when `spare` moves are left.
    pub(super) fn of_block(&self, tiling: &Tiling, block: State, spare: u64) -> BlockBound<'_> {
        let pegs = tiling.of_block.pegs_of(block);
        let row = |term: &'_ Term| dot(pegs.clone(), &term.weights);
        BlockBound {
            rows: self.terms.iter().map(|term| (&term.table[row(term)..], &term.offsets[..])).collect(),
            spare,
        }
    }
}

fn dot(pegs: impl Iterator<Item = usize>, weights: &[usize]) -> usize {
    pegs.zip(weights).map(|(peg, weight)| peg * weight).sum()
}

pub(super) struct BlockBound<'a> {
    rows: Vec<(&'a [u16], &'a [usize])>,
    spare: u64,
}

impl BlockBound<'_> {
    /// Whether every state of the tile needs more moves than are left.
    #[inline(always)]
    pub fn excludes(&self, tile: usize) -> bool {
        self.rows.iter().map(|(row, offsets)| u64::from(row[offsets[tile]])).sum::<u64>() > self.spare
    }
}
