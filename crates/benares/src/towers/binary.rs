//! A transfer on three pegs, read from the step number in binary.
//!
//! Bit k of the step says whether disk k + 1 has made its move within the innermost call that moves it. So
//! step t moves disk ν + 1, where 2^ν is the lowest bit of t, and with the pegs numbered round a circle it goes from
//! (t - 2^ν) mod 3 to (t + 2^ν) mod 3. A move costs constant time, and a position one pass over the bits.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::puzzle::{Disk, Move, Part, Peg, Transfer};

/// The number of moves in a transfer.
pub(crate) fn length(transfer: &Transfer) -> UBig {
    UBig::ones(transfer.disks as usize)
}

/// The move at a step from 1 to the length. Puts the transfer's disks in `pegs` where they are after it.
pub(crate) fn at(transfer: &Transfer, step: &UBig, pegs: &mut [Peg]) -> Move {
    let Transfer { mut from, mut to, mut park, .. } = *transfer;
    let mut made = Move { disk: transfer.largest(), from, to };
    for (bit, peg) in pegs[transfer.range()].iter_mut().enumerate().rev() {
        if step.bit(bit) {
            made = Move { disk: Disk(transfer.base + bit as u32 + 1), from, to };
            *peg = to;
            std::mem::swap(&mut from, &mut park);
        } else {
            *peg = from;
            std::mem::swap(&mut to, &mut park);
        }
    }
    made
}

/// The step after which the transfer's disks stand as in `pegs`, if they ever do.
pub(crate) fn locate(transfer: &Transfer, pegs: &[Peg]) -> Option<UBig> {
    let Transfer { mut from, mut to, mut park, .. } = *transfer;
    let mut step = vec![0u8; transfer.disks.div_ceil(8) as usize];
    for (bit, &peg) in pegs[transfer.range()].iter().enumerate().rev() {
        if peg == to {
            step[bit / 8] |= 1 << (bit % 8);
            std::mem::swap(&mut from, &mut park);
        } else if peg == from {
            std::mem::swap(&mut to, &mut park);
        } else {
            return None;
        }
    }
    Some(UBig::from_le_bytes(&step))
}

/// The rest of a transfer. Its whole state is the step number.
#[derive(Clone, Debug)]
pub(crate) struct Counter {
    whole: Transfer,
    /// How many of the smallest disks travel as one, and so count as a single disk.
    bundle: u32,
    /// What `bundle` becomes as soon as those disks are together and a larger one has moved.
    wanted: u32,
    circle: [Peg; 3],
    step: UBig,
    step_mod_3: usize,
}

impl Counter {
    /// Starts after `done` moves. The top `wanted` disks, from one to all, move in a single step where they can.
    pub fn new(whole: Transfer, wanted: u32, done: UBig) -> Counter {
        let bundle = if done.trailing_zeros().is_none_or(|zeros| zeros >= wanted as usize) { wanted } else { 1 };
        let step = done >> (bundle as usize - 1);
        let Transfer { from, to, park, .. } = whole;
        let circle = if (whole.disks - bundle).is_multiple_of(2) { [from, park, to] } else { [from, to, park] };
        Counter { whole, bundle, wanted, circle, step_mod_3: (&step % 3u8).into(), step }
    }

    /// The next step, until the first `None`.
    #[inline]
    pub fn advance(&mut self) -> Option<Part> {
        self.step += UBig::ONE;
        self.step_mod_3 = (self.step_mod_3 + 1) % 3;
        let lowest = self.step.trailing_zeros()?;
        let disk = self.bundle + lowest as u32;
        if disk > self.whole.disks {
            return None;
        }
        let peg = |turns: usize| self.circle[(self.step_mod_3 + turns) % 3];
        let (from, to) = (peg(2 - lowest % 2), peg(1 + lowest % 2));
        if lowest == 0 && self.bundle > 1 {
            return Some(Part::Transfer(Transfer { disks: self.bundle, from, to, park: peg(0), ..self.whole }));
        }
        if self.bundle < self.wanted && disk > self.wanted {
            *self = Counter::new(self.whole, self.wanted, std::mem::take(&mut self.step));
        }
        Some(Part::Move(Move { disk: Disk(self.whole.base + disk), from, to }))
    }
}
