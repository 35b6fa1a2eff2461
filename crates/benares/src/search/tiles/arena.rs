//! The tiles of one shard, by slot. A freed slot is the next to be used, while it is still in the cache.

use std::ops::{Index, IndexMut};

use super::bits::Tile;
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::slab::{HUGE_PAGE, Slab};

pub(super) type TileSlot = u32;

/// The tiles in a huge page.
const HUGE: usize = HUGE_PAGE / size_of::<Tile>();

/// The slot of every tile that has seen nothing.
pub(super) const EMPTY: TileSlot = 0;
/// The slot of every tile that has seen all.
pub(super) const FULL: TileSlot = 1;

pub(super) struct Arena {
    /// All are huge but the first, which doubles until it is, so that a small search stays small.
    slabs: Vec<Slab<Tile>>,
    pub free: Vec<TileSlot>,
    capacity: usize,
    budget: Budget,
    lease: Lease,
}

impl Arena {
    pub fn new(budget: &Budget) -> Arena {
        Arena { slabs: Vec::new(), free: Vec::new(), capacity: 0, budget: budget.clone(), lease: budget.lease() }
    }

    /// Sees to it that `tiles` slots are free.
    #[inline]
    pub fn reserve(&mut self, tiles: usize, full: &Tile) -> Result<(), SearchError> {
        while self.free.len() < tiles {
            self.grow(full)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, full: &Tile) -> Result<(), SearchError> {
        let old = self.capacity;
        let new = old + old.clamp(8, HUGE);
        let end = TileSlot::try_from(new).map_err(|_| self.budget.out_of_memory())?;
        self.lease.resize(new * (size_of::<Tile>() + size_of::<TileSlot>()))?;
        let mut slab = Slab::new(new.min(HUGE)).ok_or_else(|| self.budget.out_of_memory())?;
        if old < HUGE {
            self.slabs.pop().inspect(|first| slab[..old].copy_from_slice(first));
            slab[FULL as usize] = *full;
        }
        self.slabs.push(slab);
        self.free.extend(((old as TileSlot).max(FULL + 1)..end).rev());
        self.capacity = new;
        Ok(())
    }

    /// Frees every slot and keeps the memory.
    pub fn clear(&mut self) {
        self.free.clear();
        self.free.extend((FULL + 1..self.capacity as TileSlot).rev());
    }
}

impl Index<TileSlot> for Arena {
    type Output = Tile;
    #[inline(always)]
    fn index(&self, slot: TileSlot) -> &Tile {
        &self.slabs[slot as usize / HUGE][slot as usize % HUGE]
    }
}

impl IndexMut<TileSlot> for Arena {
    #[inline(always)]
    fn index_mut(&mut self, slot: TileSlot) -> &mut Tile {
        &mut self.slabs[slot as usize / HUGE][slot as usize % HUGE]
    }
}
