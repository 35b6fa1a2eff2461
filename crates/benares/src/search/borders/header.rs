//! What the record of an open cell holds before its entries.

use super::shape::CellEntry;

/// A time that never comes, or a distance that is not known.
pub(super) const NEVER: u32 = 0xffff;

/// Its times and distances, and those of the entries, count from `origin`.
#[derive(Clone, Copy)]
pub(super) struct CellHeader {
    pub origin: u64,
    pub entries: usize,
    pub settled: usize,
    /// When to visit the cell or, if it has no fresh entries, to close it.
    pub due: u32,
    /// The greatest distance on its borders.
    pub farthest: u32,
}

impl CellHeader {
    pub const WORDS: usize = 4;

    /// No search lives to see a depth of 2^48, so the origin shares two words with the number of settled entries.
    #[inline(always)]
    pub fn read(words: &[u32]) -> CellHeader {
        let [low, high, entries, times] = *words.first_chunk().expect("a record starts with its header");
        let (origin, settled) = (u64::from(high >> 16) << 32 | u64::from(low), (high & 0xffff) as usize);
        CellHeader { origin, entries: entries as usize, settled, due: times >> 16, farthest: times & 0xffff }
    }

    #[inline(always)]
    pub fn write(self, words: &mut [u32]) {
        let CellHeader { origin, entries, settled, due, farthest } = self;
        let header =
            [origin as u32, ((origin >> 32) as u32) << 16 | settled as u32, entries as u32, due << 16 | farthest];
        words[..CellHeader::WORDS].copy_from_slice(&header);
    }

    /// The least distance of the record's entries, or the origin if it has none.
    #[inline(always)]
    pub fn nearest(self, entries: &[u32]) -> u64 {
        self.origin + u64::from(CellEntry(entries.iter().copied().min().unwrap_or(0)).distance())
    }

    #[inline(always)]
    pub fn record_words(self) -> usize {
        CellHeader::WORDS + self.entries
    }
}
