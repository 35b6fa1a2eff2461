//! Records of words, of any length, in large pages. A freed record is the next to be used for its size.

use super::machine::prefetch;
use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::slab::{HUGE_PAGE, Slab};

/// The number of a record: its page, and its place there in units. 0 and 1 are no record's.
pub(super) type Handle = u32;

/// Records take whole units of this many words.
const UNIT: usize = 4;
const PLACE_BITS: u32 = 21;
const SMALLEST_PAGE: usize = 1 << 10;
const HUGE_WORDS: usize = HUGE_PAGE / size_of::<u32>();
const LARGEST_PAGE: usize = UNIT << PLACE_BITS;

pub(super) struct Pool {
    pages: Vec<Slab<u32>>,
    /// The words of the last page that have been given out.
    used: usize,
    /// For each size in units, the first free record, which holds the handle of the next. 0 ends the list.
    free: Vec<Handle>,
    /// The words of all pages.
    capacity: usize,
    budget: Budget,
    lease: Lease,
}

/// The units that a record takes. Long records come in eight sizes for each doubling.
#[inline(always)]
fn units(words: usize) -> usize {
    let units = words.div_ceil(UNIT);
    let spare_bits = (1 << (units | 8).ilog2() >> 3) - 1;
    (units + spare_bits) & !spare_bits
}

impl Pool {
    pub fn new(budget: &Budget) -> Pool {
        Pool {
            pages: Vec::new(),
            used: 0,
            free: Vec::new(),
            capacity: 0,
            budget: budget.clone(),
            lease: budget.lease(),
        }
    }

    /// The words from the start of a record to the end of its page.
    #[inline(always)]
    pub fn get(&self, handle: Handle) -> &[u32] {
        &self.pages[(handle >> PLACE_BITS) as usize][(handle % (1 << PLACE_BITS)) as usize * UNIT..]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, handle: Handle) -> &mut [u32] {
        &mut self.pages[(handle >> PLACE_BITS) as usize][(handle % (1 << PLACE_BITS)) as usize * UNIT..]
    }

    /// Starts to bring the first words of a record into the cache.
    #[inline(always)]
    pub fn prefetch(&self, handle: Handle, words: usize) {
        self.get(handle).iter().take(words).step_by(16).for_each(prefetch);
    }

    #[inline(always)]
    pub fn allocate(&mut self, words: usize) -> Result<Handle, SearchError> {
        match self.free.get(units(words)) {
            Some(&handle) if handle != 0 => {
                let next = self.get(handle)[0];
                self.free[units(words)] = next;
                self.prefetch(next, words);
                Ok(handle)
            }
            _ => self.extend(units(words)),
        }
    }

    fn extend(&mut self, units: usize) -> Result<Handle, SearchError> {
        let words = units * UNIT;
        if self.pages.last().is_none_or(|page| page.len() - self.used < words) {
            // The first units are left out, so that the lowest handles are free to mean something else.
            let skipped = if self.pages.is_empty() { 2 * UNIT } else { 0 };
            let size = (self.capacity / 8).clamp(SMALLEST_PAGE, LARGEST_PAGE).max(skipped + words);
            let size = if size > HUGE_WORDS / 4 { size.next_multiple_of(HUGE_WORDS) } else { size };
            self.lease.grow(size * size_of::<u32>())?;
            let has_handles = size <= LARGEST_PAGE && self.pages.len() < 1 << (Handle::BITS - PLACE_BITS);
            self.pages.push(Slab::new(size).filter(|_| has_handles).ok_or_else(|| self.budget.out_of_memory())?);
            (self.capacity, self.used) = (self.capacity + size, skipped);
        }
        self.free.resize(self.free.len().max(units + 1), 0);
        self.used += words;
        Ok(((self.pages.len() - 1) << PLACE_BITS | ((self.used - words) / UNIT)) as Handle)
    }

    #[inline(always)]
    pub fn free(&mut self, handle: Handle, words: usize) {
        self.get_mut(handle)[0] = std::mem::replace(&mut self.free[units(words)], handle);
    }

    /// Gives a record another length, and keeps its first `kept` words.
    #[inline(always)]
    pub fn resize(&mut self, handle: Handle, [old, new]: [usize; 2], kept: usize) -> Result<Handle, SearchError> {
        if units(old) == units(new) {
            return Ok(handle);
        }
        let moved = self.allocate(new)?;
        let [(from_page, from), (to_page, to)] = [handle, moved]
            .map(|handle| ((handle >> PLACE_BITS) as usize, (handle % (1 << PLACE_BITS)) as usize * UNIT));
        match self.pages.get_disjoint_mut([from_page, to_page]) {
            Ok([source, target]) => target[to..][..kept].copy_from_slice(&source[from..][..kept]),
            Err(_) => self.pages[to_page].copy_within(from..from + kept, to),
        }
        self.free(handle, old);
        Ok(moved)
    }
}
