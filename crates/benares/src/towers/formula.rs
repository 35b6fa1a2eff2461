//! The Frame–Stewart number in closed form.
//!
//! With q = pegs - 3, each further disk costs 2^t more moves, and C(t+q, q) disks share each *level* t.
//! So C(t+q, q+1) disks lie below level t, and their moves S(q) = Σ_{j<t} 2^j C(j+q, q) obey
//! S(q) = 2^t C(t+q-1, q) - S(q-1), with S(0) = 2^t - 1. Unrolled, the number is a small multiple of 2^t, plus
//! or minus one. It costs O(pegs · log disks) word operations.

use dashu_int::UBig;
use dashu_int::fast_div::ConstDivisor;

/// The number `factor · 2^level ± 1`.
pub(crate) struct Formula {
    factor: u128,
    level: u64,
    plus: bool,
}

impl Formula {
    /// The moves of a tower of one or more disks.
    pub fn new(disks: u64, pegs: usize) -> Formula {
        let q = pegs as u128 - 3;
        let below = |level: u64| binomial(u128::from(level) + q, q + 1);
        let mut level = 1u64;
        // No level is above the number of disks.
        let most_bits = (u64::BITS - disks.leading_zeros()).min(if q == 0 { 64 } else { 33 });
        for bit in (0..most_bits).rev() {
            level = level.checked_add(1 << bit).filter(|&higher| below(higher) <= disks.into()).unwrap_or(level);
        }
        let (mut term, mut sum) = (1, 1);
        for k in 1..=q {
            term = term * (u128::from(level) + k - 1) / k;
            sum = term - sum;
        }
        Formula { factor: sum + u128::from(disks) - below(level), level, plus: q % 2 == 1 }
    }

    /// The length of the number in binary, or one more.
    pub fn bits(&self) -> u64 {
        self.level.saturating_add((u128::BITS - self.factor.leading_zeros()).into())
    }

    /// The number itself. The caller has looked at [`Formula::bits`].
    pub fn exact(&self) -> UBig {
        let even = UBig::from(self.factor) << self.level as usize;
        if self.plus { even + 1u8 } else { even - 1u8 }
    }

    /// The remainder by a modulus above zero. `heed` sees the modulus before each squaring, and may stop the work.
    pub fn modulo<E>(&self, modulus: &UBig, heed: impl Fn(&UBig) -> Result<(), E>) -> Result<UBig, E> {
        if modulus.is_one() {
            return Ok(UBig::ZERO);
        }
        let ring = ConstDivisor::new(modulus.clone());
        let mut power = ring.reduce(1u8);
        for bit in (0..=self.level.ilog2()).rev() {
            heed(modulus)?;
            power = if self.level >> bit & 1 == 1 { power.sqr().dbl() } else { power.sqr() };
        }
        let even = power * ring.reduce(self.factor);
        Ok(if self.plus { even + ring.reduce(1u8) } else { even - ring.reduce(1u8) }.residue())
    }
}

/// C(n, k) for n ≥ k, or the largest value if it is far past any number of disks.
fn binomial(n: u128, k: u128) -> u128 {
    let k = k.min(n - k);
    (1..=k).try_fold(1u128, |product, i| Some(product.checked_mul(n - k + i)? / i)).unwrap_or(u128::MAX)
}
