//! The bitmap of a tile, and the operations on one cache line of it.

use std::array::from_fn;

pub(super) const LINES: usize = 8;
pub(in crate::search) const TILE_BYTES: usize = size_of::<Tile>();

/// One bit for each placement of the smallest disks.
#[derive(Clone, Copy, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Tile(pub [[u64; 8]; LINES]);

impl Tile {
    /// The bits from the start of a cell to the end of its word. A cell's address counts in half words.
    #[inline(always)]
    pub fn cell(&self, cell: u8) -> u64 {
        self.0.as_flattened()[usize::from(cell / 2) % 64] >> (cell % 2 * 32)
    }

    #[inline(always)]
    pub fn add(&mut self, cell: u8, bits: u64) {
        self.0.as_flattened_mut()[usize::from(cell / 2) % 64] |= bits << (cell % 2 * 32);
    }
}

/// Some states of a tile.
#[derive(Default)]
pub(super) struct Mask {
    pub bits: Tile,
    /// The line to read for each line. Where the mask is empty any will do, so it is one that is read
    /// anyway: that spares the cache, and needs no branch.
    pub lines: [u8; LINES],
}

impl Mask {
    pub fn new(bits: Tile) -> Mask {
        let is_used = |line: &u8| bits.0[usize::from(*line)] != [0; 8];
        let used = (0..LINES as u8).find(is_used).unwrap_or(0);
        Mask { bits, lines: from_fn(|line| Some(line as u8).filter(is_used).unwrap_or(used)) }
    }
}

/// The number of each set bit.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Eight words that are worked on at once.
pub(in crate::search) trait Vector: Copy {
    fn load(words: &[u64; 8]) -> Self;
    fn load_bytes(bytes: &[u8; 64]) -> Self;
    fn words(self) -> [u64; 8];
    fn bytes(self) -> [u8; 64];
    fn splat(word: u64) -> Self;
    fn or(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    /// `self | bits & mask`.
    fn or_and(self, bits: Self, mask: Self) -> Self;
    fn without(self, other: Self) -> Self;
    /// Shifts each word up. All eight amounts are the same.
    fn up(self, by: &[u64; 8]) -> Self;
    fn down(self, by: &[u64; 8]) -> Self;
    /// Rotates each word.
    fn turned<const BITS: i32>(self) -> Self;
    /// Exchanges the words whose places differ in this bit.
    fn swapped<const BIT: usize>(self) -> Self;
    /// Adds to each word the number of bits in that word of `bits`.
    fn add_counts(self, bits: Self) -> Self;
    fn sum(self) -> u64;
    fn any(self) -> bool;
}

/// A line in plain Rust, which the compiler vectorises as far as the target allows.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Portable([u64; 8]);

macro_rules! inlined {
    ($($function:item)*) => {$(#[inline(always)] $function)*};
}

impl Vector for Portable {
    inlined! {
        fn load(words: &[u64; 8]) -> Self { Portable(*words) }
        fn load_bytes(bytes: &[u8; 64]) -> Self { Portable(from_fn(|i| u64::from_le_bytes(bytes.as_chunks().0[i]))) }
        fn words(self) -> [u64; 8] { self.0 }
        fn bytes(self) -> [u8; 64] {
            let mut bytes = [0; 64];
            bytes.copy_from_slice(self.0.map(u64::to_le_bytes).as_flattened());
            bytes
        }
        fn splat(word: u64) -> Self { Portable([word; 8]) }
        fn or(self, other: Self) -> Self { Portable(from_fn(|i| self.0[i] | other.0[i])) }
        fn or_and(self, bits: Self, mask: Self) -> Self { Portable(from_fn(|i| self.0[i] | bits.0[i] & mask.0[i])) }
        fn without(self, other: Self) -> Self { Portable(from_fn(|i| self.0[i] & !other.0[i])) }
        fn up(self, by: &[u64; 8]) -> Self { Portable(from_fn(|i| self.0[i] << by[0])) }
        fn down(self, by: &[u64; 8]) -> Self { Portable(from_fn(|i| self.0[i] >> by[0])) }
        fn and(self, other: Self) -> Self { Portable(from_fn(|i| self.0[i] & other.0[i])) }
        fn turned<const BITS: i32>(self) -> Self { Portable(from_fn(|i| self.0[i].rotate_left(BITS as u32))) }
        fn swapped<const BIT: usize>(self) -> Self { Portable(from_fn(|i| self.0[i ^ BIT])) }
        fn add_counts(self, bits: Self) -> Self { Portable(from_fn(|i| self.0[i] + u64::from(bits.0[i].count_ones()))) }
        fn sum(self) -> u64 { self.0.iter().sum() }
        fn any(self) -> bool { self.0.iter().fold(0, |any, word| any | word) != 0 }
    }
}
