//! One layer of one block.
//!
//! A tile pulls what crosses a border straight from its neighbour's bitmap. Each changed tile goes to a
//! new slot, and the old slots are freed last, so that every pull sees the layer before. Only the states
//! on the block's own borders travel as mail.

use super::arena::{Arena, EMPTY, FULL, Slot};
use super::bits::{Line, Tile, ones};
use super::kernel::{Kernel, pull};
use super::machine::prefetch;
use super::prune::BlockBound;
use super::sweep::Watch;
use super::tiling::{Cell, MAX_TILES, Pair, Tiling};
use crate::search::error::SearchError;

/// Why a tile is to be visited: a bit for each pair across which to pull, and this one.
type Reasons = u32;
const CHANGED: Reasons = 1 << 31;

/// A bit for each tile of a block.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct TileSet([u64; MAX_TILES / 64]);

impl TileSet {
    #[inline(always)]
    fn insert(&mut self, tile: usize) {
        self.0[tile % MAX_TILES / 64] |= 1 << (tile % 64);
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    fn contains(&self, tile: usize) -> bool {
        self.0[tile % MAX_TILES / 64] >> (tile % 64) & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub tile: u16,
    /// How many states it has seen.
    seen: u16,
    pub slot: Slot,
    reasons: Reasons,
}

#[derive(Default)]
pub(super) struct Block {
    /// In order: the tiles that are partly seen, that filled in the last layer, or that are due a visit.
    pub entries: Vec<Entry>,
    full: TileSet,
}

impl Block {
    pub fn is_due(&self) -> bool {
        self.entries.iter().any(|entry| entry.reasons != 0 || entry.slot == FULL)
    }

    pub fn is_blank(&self) -> bool {
        self.entries.is_empty() && self.full == TileSet::default()
    }
}

/// What one layer of a block, or of many, found and cost.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub found: u64,
    pub visits: u64,
}

/// A thread's room to work on a block. Between blocks, every slot is `EMPTY` and no tile has a reason or mail.
pub(super) struct Desk {
    kernel: Kernel,
    slots: [[Slot; MAX_TILES]; 2],
    reasons: [[Reasons; MAX_TILES]; 2],
    seen: [u16; MAX_TILES],
    due: TileSet,
    /// What came by mail for each tile, and last a bin for what came for full ones.
    arrivals: Vec<Tile>,
    border: [Cell; 128],
    retired: Vec<Slot>,
    /// The slots of the next block, to prefetch.
    pub ahead: Vec<Slot>,
    /// For each pair, the fresh states on the block's border.
    pub leaving: Vec<Vec<Cell>>,
    /// What a watch on tiles or states saw.
    pub watched: Vec<Cell>,
}

impl Desk {
    pub fn new(tiling: &Tiling) -> Box<Desk> {
        Box::new(Desk {
            kernel: Kernel::new(),
            slots: [[EMPTY; MAX_TILES]; 2],
            reasons: [[0; MAX_TILES]; 2],
            seen: [0; MAX_TILES],
            due: TileSet::default(),
            arrivals: vec![Tile::default(); tiling.tiles + 1],
            border: [Cell::default(); 128],
            retired: Vec::new(),
            ahead: Vec::new(),
            leaving: vec![Vec::new(); tiling.pairs.len()],
            watched: Vec::new(),
        })
    }

    /// Takes in mail for the block that is next to be visited.
    #[inline(always)]
    pub fn receive(&mut self, block: &Block, cells: &[Cell]) {
        let bin = self.arrivals.len() - 1;
        for cell in cells {
            let (tile, is_full) = (usize::from(cell.tile), block.full.contains(cell.tile.into()));
            self.due.0[tile % MAX_TILES / 64] |= u64::from(!is_full) << (tile % 64);
            self.arrivals[std::hint::select_unpredictable(is_full, bin, tile)].add(cell.cell, cell.bits);
        }
    }

    /// Takes the block one layer on.
    #[inline(always)]
    pub fn visit<L: Line, const STRIP: usize>(
        &mut self,
        tiling: &Tiling,
        block: &mut Block,
        arena: &mut Arena,
        bound: Option<&BlockBound>,
        watch: Watch,
    ) -> Result<Tally, SearchError> {
        arena.reserve(block.entries.len() + self.due.len() + 1, &tiling.full.bits)?;
        let ([slots, next_slots], [reasons, next_reasons]) = (&mut self.slots, &mut self.reasons);
        let mailed = std::mem::take(&mut self.due);
        let mut due = mailed;
        for entry in &block.entries {
            let tile = usize::from(entry.tile) % MAX_TILES;
            slots[tile] = entry.slot;
            self.seen[tile] = entry.seen;
            reasons[tile] = entry.reasons;
            due.insert(tile);
        }

        let (mut tally, mut kept) = (Tally::default(), TileSet::default());
        let words = tiling.tiles.div_ceil(64);
        for word in 0..words {
            for tile in ones(due.0[word]).map(|bit| (64 * word + bit) % MAX_TILES) {
                if let Some(slot) = self.ahead.pop() {
                    prefetch(&arena[slot]);
                }
                let (slot, why) = (slots[tile], std::mem::take(&mut reasons[tile]));
                if slot == FULL || bound.is_some_and(|bound| bound.excludes(tile)) {
                    if mailed.contains(tile) {
                        self.arrivals[tile] = Tile::default();
                    }
                    self.retired.push(slot);
                    continue;
                }
                kept.insert(tile);
                next_slots[tile] = slot;
                if why == 0 && !mailed.contains(tile) {
                    continue;
                }

                let neighbours = &tiling.neighbours[tile * tiling.pairs.len()..];
                let mut reached = self.kernel.load::<L>(&arena[slot]);
                if mailed.contains(tile) {
                    pull(&mut reached, &self.arrivals[tile], &tiling.full);
                    self.arrivals[tile] = Tile::default();
                }
                for pair in ones((why & !CHANGED).into()) {
                    let from = slots[usize::from(neighbours[pair]) % MAX_TILES];
                    pull(&mut reached, &arena[from], &tiling.pairs[pair].border);
                }
                let spare = arena.free[arena.free.len() - 1];
                let step = self.kernel.step::<L, STRIP>(tiling, &mut reached, &mut arena[spare]);
                tally.visits += 1;
                if step.found == 0 {
                    continue;
                }

                tally.found += step.found;
                self.retired.push(slot);
                self.seen[tile] = step.found as u16 + if slot == EMPTY { 0 } else { self.seen[tile] };
                if self.seen[tile] == tiling.tile_states {
                    next_slots[tile] = FULL;
                    block.full.insert(tile);
                } else {
                    next_slots[tile] = spare;
                    next_reasons[tile] |= CHANGED;
                    arena.free.pop();
                }
                let exits = tiling.exits[tile];
                for pair in ones((step.borders & exits.inner).into()) {
                    let neighbour = usize::from(neighbours[pair]) % MAX_TILES;
                    next_reasons[neighbour] |= 1 << pair;
                    kept.insert(neighbour);
                }
                for pair in ones((step.borders & exits.outer).into()) {
                    let cells = on_border(&tiling.pairs[pair], tile as u16, &self.kernel.fresh, &mut self.border);
                    self.leaving[pair].extend_from_slice(cells);
                }
                match watch {
                    Watch::Tiles if slot == EMPTY => self.watched.push(Cell { tile: tile as u16, ..Cell::default() }),
                    Watch::States => self.watched.extend(tiling.cells(tile as u16, &self.kernel.fresh)),
                    _ => {}
                }
            }
        }

        block.entries.drain(..).for_each(|entry| slots[usize::from(entry.tile) % MAX_TILES] = EMPTY);
        for word in 0..words {
            for tile in ones(kept.0[word]).map(|bit| (64 * word + bit) % MAX_TILES) {
                let (slot, reasons) = (std::mem::take(&mut next_slots[tile]), std::mem::take(&mut next_reasons[tile]));
                if slot != EMPTY || reasons != 0 && !block.full.contains(tile) {
                    block.entries.push(Entry { tile: tile as u16, seen: self.seen[tile], slot, reasons });
                }
            }
        }
        arena.free.extend(self.retired.drain(..).filter(|&slot| slot > FULL));
        self.ahead.drain(..).for_each(|slot| prefetch(&arena[slot]));
        Ok(tally)
    }
}

/// The cells of a border that hold a fresh state, found without a branch on each.
#[inline(always)]
fn on_border<'r>(pair: &Pair, tile: u16, fresh: &Tile, room: &'r mut [Cell; 128]) -> &'r [Cell] {
    let (mask, mut end) = (pair.bits, 0);
    for &cell in &pair.cells {
        let bits = fresh.cell(cell) & mask;
        room[end % 128] = Cell { tile, cell, bits };
        end += usize::from(bits != 0);
    }
    &room[..end]
}
