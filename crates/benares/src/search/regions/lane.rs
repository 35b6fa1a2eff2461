//! Distances in as few bits as will hold them, so that a vector instruction takes many at once.

/// A distance above some base. The greatest value, `FAR`, stands for no path, and for any distance that is too great.
pub(super) trait Lane: Copy + Ord + Into<u32> + std::ops::BitOr<Output = Self> {
    const ZERO: Self;
    const ONE: Self;
    const FAR: Self;
    /// The value, or `FAR` if it does not fit.
    fn clamped(value: u32) -> Self;
    /// The sum, or `FAR` if it does not fit.
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;

    /// The same distance in lanes of another width.
    #[inline(always)]
    fn convert<To: Lane>(self) -> To {
        if self == Self::FAR { To::FAR } else { To::clamped(self.into()) }
    }
}

macro_rules! lanes {
    ($($number:ty),*) => {$(
        impl Lane for $number {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const FAR: Self = Self::MAX;

            #[inline(always)]
            fn clamped(value: u32) -> Self {
                value.min(Self::MAX.into()) as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self - other
            }
        }
    )*};
}
lanes!(u8, u16, u32);

/// The least offer that, with `toll` added, beats the distance known for its state. `FAR` if none does.
#[inline(always)]
pub(super) fn least_gain<L: Lane>(offers: &[L], toll: L, known: &[L]) -> L {
    // In runs of a fixed length and without a branch, which is how the compiler comes to use vectors.
    const RUN: usize = 64;
    let gain = |offer: L, known: L| offer.plus(toll) | if offer.plus(toll) < known { L::ZERO } else { L::FAR };
    let ((offer_runs, offers), (known_runs, known)) = (offers.as_chunks::<RUN>(), known.as_chunks::<RUN>());
    let mut least = [L::FAR; RUN];
    for (offers, known) in offer_runs.iter().zip(known_runs) {
        for lane in 0..RUN {
            least[lane] = least[lane].min(gain(offers[lane], known[lane]));
        }
    }
    let mut overall = L::FAR;
    for lane in least {
        overall = overall.min(lane);
    }
    for (&offer, &known) in offers.iter().zip(known) {
        overall = overall.min(gain(offer, known));
    }
    overall
}

/// Lanes that start on a cache line, so that no vector lies across two.
pub(super) struct AlignedLanes<L> {
    padded: Vec<L>,
    range: std::ops::Range<usize>,
}

impl<L: Lane> AlignedLanes<L> {
    const CACHE_LINE: usize = 64;

    /// All `FAR`.
    pub fn new(count: usize) -> AlignedLanes<L> {
        let padded = vec![L::FAR; count + Self::CACHE_LINE];
        let start = padded.as_ptr().align_offset(Self::CACHE_LINE).min(Self::CACHE_LINE);
        AlignedLanes { padded, range: start..start + count }
    }

    #[inline(always)]
    pub fn all(&self) -> &[L] {
        &self.padded[self.range.clone()]
    }

    #[inline(always)]
    pub fn all_mut(&mut self) -> &mut [L] {
        &mut self.padded[self.range.clone()]
    }
}
