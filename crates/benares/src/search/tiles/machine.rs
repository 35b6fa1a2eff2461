//! What the tile search asks of the machine: vector instructions and prefetching.
#![allow(unsafe_code)]

use super::bits::{Portable, Tile, Vector};

/// Work that is written once for any kind of [`Vector`], and handles `STRIP` lines at a time.
pub(in crate::search) trait Vectorised {
    type Output;
    /// Must be `#[inline(always)]`, down to the lines, to be compiled for each instruction set.
    fn run<V: Vector, const STRIP: usize>(self) -> Self::Output;
}

/// Runs the work with the widest instructions that this processor has, or else portably.
pub(in crate::search) fn run<W: Vectorised>(work: W, vectors: bool) -> W::Output {
    #[cfg(target_arch = "x86_64")]
    if vectors && x86::has_avx2() {
        // SAFETY: the processor has the features that each function is compiled for.
        return unsafe { if x86::has_avx512() { x86::run_avx512(work) } else { x86::run_avx2(work) } };
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if vectors {
        return work.run::<super::wasm::Simd128, 1>();
    }
    let _ = vectors;
    work.run::<Portable, 1>()
}

/// Starts to bring a tile into the cache.
#[inline(always)]
pub(super) fn prefetch(tile: &Tile) {
    #[cfg(target_arch = "x86_64")]
    for line in &tile.0 {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(line.as_ptr().cast()) }
    }
    let _ = tile;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Portable, Vector, Vectorised};

    pub fn has_avx2() -> bool {
        is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt")
    }

    pub fn has_avx512() -> bool {
        #[cfg(test)]
        if super::tests::HIDES_AVX512.get() {
            return false;
        }
        is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq")
    }

    #[target_feature(enable = "avx2,bmi2,popcnt")]
    pub fn run_avx2<W: Vectorised>(work: W) -> W::Output {
        work.run::<Portable, 2>()
    }

    #[target_feature(enable = "avx2,bmi2,popcnt,avx512f,avx512vpopcntdq")]
    pub fn run_avx512<W: Vectorised>(work: W) -> W::Output {
        work.run::<Avx512, 8>()
    }

    /// Only `run_avx512` names this type, so its methods run only where the processor has AVX-512.
    #[derive(Clone, Copy)]
    struct Avx512(__m512i);

    macro_rules! avx512 {
        ($(fn $name:ident $(<const $constant:ident: $kind:ty>)? ($($arguments:tt)*) -> $output:ty { $($body:tt)* })*) => {$(
            #[inline(always)]
            fn $name $(<const $constant: $kind>)? ($($arguments)*) -> $output {
                // SAFETY: see `Avx512`. Any 64 bytes are a vector, and the reverse.
                unsafe { $($body)* }
            }
        )*};
    }

    impl Vector for Avx512 {
        avx512! {
            fn load(words: &[u64; 8]) -> Self { Avx512(transmute::<[u64; 8], __m512i>(*words)) }
            fn load_bytes(bytes: &[u8; 64]) -> Self { Avx512(transmute::<[u8; 64], __m512i>(*bytes)) }
            fn words(self) -> [u64; 8] { transmute::<__m512i, [u64; 8]>(self.0) }
            fn bytes(self) -> [u8; 64] { transmute::<__m512i, [u8; 64]>(self.0) }
            fn splat(word: u64) -> Self { Avx512(_mm512_set1_epi64(word as i64)) }
            fn or(self, other: Self) -> Self { Avx512(_mm512_or_si512(self.0, other.0)) }
            fn or_and(self, bits: Self, mask: Self) -> Self { Avx512(_mm512_ternarylogic_epi64::<0xf8>(self.0, bits.0, mask.0)) }
            fn without(self, other: Self) -> Self { Avx512(_mm512_andnot_si512(other.0, self.0)) }
            fn up(self, by: &[u64; 8]) -> Self { Avx512(_mm512_sllv_epi64(self.0, Self::load(by).0)) }
            fn down(self, by: &[u64; 8]) -> Self { Avx512(_mm512_srlv_epi64(self.0, Self::load(by).0)) }
            fn and(self, other: Self) -> Self { Avx512(_mm512_and_si512(self.0, other.0)) }
            fn turned<const BITS: i32>(self) -> Self { Avx512(_mm512_rol_epi64::<BITS>(self.0)) }
            fn swapped<const BIT: usize>(self) -> Self {
                let places = _mm512_xor_si512(Self::load(&[0, 1, 2, 3, 4, 5, 6, 7]).0, Self::splat(BIT as u64).0);
                Avx512(_mm512_permutexvar_epi64(places, self.0))
            }
            fn add_counts(self, bits: Self) -> Self { Avx512(_mm512_add_epi64(self.0, _mm512_popcnt_epi64(bits.0))) }
            fn sum(self) -> u64 { _mm512_reduce_add_epi64(self.0) as u64 }
            fn any(self) -> bool { _mm512_test_epi64_mask(self.0, self.0) != 0 }
        }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::cell::Cell;

    use crate::limits::{Limits, Methods};
    use crate::puzzle::{Peg, Position, Rules};
    use crate::search::explore::explore;

    thread_local! {
        /// Without this, the code for AVX2 would never run on a processor that has AVX-512.
        pub static HIDES_AVX512: Cell<bool> = const { Cell::new(false) };
    }

    #[test]
    fn avx2_agrees_with_the_portable_code() {
        HIDES_AVX512.set(true);
        for (pegs, disks) in [(3, 8), (4, 8), (5, 7), (6, 6), (7, 5), (8, 5)] {
            for rules in [Rules::all, Rules::linear, Rules::cyclic].map(|rules| rules(pegs).unwrap()) {
                let [wide, portable] = [Methods::empty(), Methods::VECTORS].map(|without| {
                    explore(&rules, &Position::tower(disks, Peg(0)), true, &Limits { without, ..Limits::default() })
                });
                assert_eq!(wide.unwrap(), portable.unwrap(), "{rules:?}");
            }
        }
    }
}
