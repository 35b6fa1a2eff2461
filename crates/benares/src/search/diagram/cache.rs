//! A cache that forgets: each key has one place, and the last comer keeps it.
//!
//! Most results are asked for again soon or never. The cache doubles whenever it has been overwritten a few times, so
//! its size follows the work, and is the same under any limit on memory.

use bytemuck::Pod;

use crate::search::budget::{Budget, Lease};
use crate::search::error::SearchError;
use crate::search::slab::Slab;

const FIRST_SIZE: usize = 256;
/// Insertions for each place, before the cache doubles.
const TURNOVER: usize = 4;

/// An entry holds a key and then one word of result. No key is all zeros.
pub(super) struct LossyCache<const WORDS: usize> {
    entries: Slab<[u64; WORDS]>,
    insertions_left: usize,
    lease: Lease,
}

impl<const WORDS: usize> LossyCache<WORDS>
where
    [u64; WORDS]: Pod,
{
    pub fn new(budget: &Budget) -> Result<Self, SearchError> {
        let mut lease = budget.lease();
        Ok(LossyCache { entries: lease.slab(FIRST_SIZE)?, insertions_left: TURNOVER * FIRST_SIZE, lease })
    }

    #[inline(always)]
    pub fn get(&self, key: &[u64]) -> Option<u64> {
        let entry = &self.entries[place(key, self.entries.len())];
        key.iter().zip(entry).all(|(wanted, held)| wanted == held).then_some(entry[WORDS - 1])
    }

    #[inline(always)]
    pub fn insert(&mut self, entry: [u64; WORDS]) -> Result<(), SearchError> {
        put(&mut self.entries, entry);
        self.insertions_left -= 1;
        if self.insertions_left == 0 { self.double() } else { Ok(()) }
    }

    #[cold]
    fn double(&mut self) -> Result<(), SearchError> {
        let size = 2 * self.entries.len();
        self.insertions_left = TURNOVER * size;
        let old = std::mem::replace(&mut self.entries, self.lease.slab(size)?);
        old.iter().filter(|entry| entry[0] != 0).for_each(|&entry| put(&mut self.entries, entry));
        self.lease.resize(size_of_val(&*self.entries))
    }
}

#[inline(always)]
fn put<const WORDS: usize>(entries: &mut [[u64; WORDS]], entry: [u64; WORDS]) {
    entries[place(&entry[..WORDS - 1], entries.len())] = entry;
}

/// Where a key belongs in a table of any size.
#[inline(always)]
pub(super) fn place(key: &[u64], size: usize) -> usize {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = key.iter().fold(0, |hash: u64, word| {
        let product = u128::from(hash ^ word) * u128::from(GOLDEN);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(GOLDEN)
    });
    ((u128::from(hash) * size as u128) >> 64) as usize
}
