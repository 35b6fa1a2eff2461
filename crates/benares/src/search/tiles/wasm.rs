//! A line as four of WebAssembly's vectors, for the page.

use std::arch::wasm32::*;

use super::bits::Vector;

#[derive(Clone, Copy)]
pub(super) struct Simd128([v128; 4]);

/// The line whose vector `$i` is `$vector`. It is spelled out, since a loop would keep the line out of registers.
macro_rules! each {
    (|$i:ident| $vector:expr) => {
        Simd128([
            {
                let $i = 0;
                $vector
            },
            {
                let $i = 1;
                $vector
            },
            {
                let $i = 2;
                $vector
            },
            {
                let $i = 3;
                $vector
            },
        ])
    };
}

impl Vector for Simd128 {
    inlined! {
        fn load(words: &[u64; 8]) -> Self { Simd128(bytemuck::cast(*words)) }
        fn load_bytes(bytes: &[u8; 64]) -> Self { Simd128(bytemuck::cast(*bytes)) }
        fn words(self) -> [u64; 8] { bytemuck::cast(self.0) }
        fn bytes(self) -> [u8; 64] { bytemuck::cast(self.0) }
        fn splat(word: u64) -> Self { Simd128([u64x2_splat(word); 4]) }
        fn or(self, other: Self) -> Self { each!(|i| v128_or(self.0[i], other.0[i])) }
        fn and(self, other: Self) -> Self { each!(|i| v128_and(self.0[i], other.0[i])) }
        fn or_and(self, bits: Self, mask: Self) -> Self { self.or(bits.and(mask)) }
        fn without(self, other: Self) -> Self { each!(|i| v128_andnot(self.0[i], other.0[i])) }
        fn up(self, by: &[u64; 8]) -> Self { each!(|i| u64x2_shl(self.0[i], by[0] as u32)) }
        fn down(self, by: &[u64; 8]) -> Self { each!(|i| u64x2_shr(self.0[i], by[0] as u32)) }
        fn turned<const BITS: i32>(self) -> Self {
            each!(|i| match BITS {
                16 => u16x8_shuffle::<3, 0, 1, 2, 7, 4, 5, 6>(self.0[i], self.0[i]),
                32 => u32x4_shuffle::<1, 0, 3, 2>(self.0[i], self.0[i]),
                _ => v128_or(u64x2_shl(self.0[i], BITS as u32), u64x2_shr(self.0[i], 64 - BITS as u32)),
            })
        }
        fn swapped<const BIT: usize>(self) -> Self {
            each!(|i| if BIT == 1 { u64x2_shuffle::<1, 0>(self.0[i], self.0[i]) } else { self.0[i ^ (BIT / 2)] })
        }
        /// Only the sum is ever read, so all counts go to the first vector, in lanes of 16 bits.
        fn add_counts(self, bits: Self) -> Self {
            let [a, b, c, d] = each!(|i| u8x16_popcnt(bits.0[i])).0;
            let counts = u16x8_extadd_pairwise_u8x16(u8x16_add(u8x16_add(a, b), u8x16_add(c, d)));
            Simd128([u16x8_add(self.0[0], counts); 4])
        }
        fn sum(self) -> u64 { bytemuck::cast::<v128, [u16; 8]>(self.0[0]).into_iter().map(u64::from).sum() }
        fn any(self) -> bool { v128_any_true(v128_or(v128_or(self.0[0], self.0[1]), v128_or(self.0[2], self.0[3]))) }
    }
}
