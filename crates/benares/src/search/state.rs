//! Positions packed into one number, for searches.

use super::error::SearchError;
use crate::puzzle::{Disk, Move, Peg, Position, Rules};

/// A few bits for the peg of each disk, the smallest disk lowest. States sort as their positions are written.
pub(super) type State = u128;

/// How states of some number of disks are packed. Disks count from 0 here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Packing {
    pub pegs: usize,
    pub disks: usize,
    bits: usize,
}

impl Packing {
    pub fn new(pegs: usize, disks: u64) -> Result<Packing, SearchError> {
        let bits = pegs.next_power_of_two().ilog2();
        let most = u64::from((State::BITS - 1) / bits);
        if disks > most {
            return Err(SearchError::TooLarge { pegs, disks, most });
        }
        Ok(Packing { pegs, disks: disks as usize, bits: bits as usize })
    }

    /// The same packing for fewer disks.
    pub fn with_disks(self, disks: usize) -> Packing {
        Packing { disks, ..self }
    }

    /// How many states there are, if that fits.
    pub fn size(self) -> Option<u64> {
        (self.pegs as u64).checked_pow(self.disks as u32)
    }

    #[inline]
    pub fn peg(self, state: State, disk: usize) -> usize {
        (state >> (disk * self.bits)) as usize & ((1 << self.bits) - 1)
    }

    /// The pegs of a state, from the smallest disk.
    pub fn pegs_of(self, state: State) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.disks).map(move |disk| self.peg(state, disk))
    }

    pub fn pack(self, smallest_first: impl DoubleEndedIterator<Item = usize>) -> State {
        smallest_first.rev().fold(0, |state, peg| state << self.bits | peg as State)
    }

    /// The state of the smallest disks of a position.
    pub fn state(self, position: &Position) -> State {
        self.pack((1..=self.disks as u32).filter_map(|disk| position.peg_of(Disk(disk))).map(Peg::index))
    }

    pub fn position(self, state: State) -> Position {
        Position::from_smallest(self.pegs_of(state).map(|peg| Peg(peg as u8)))
    }

    /// The state's place in the order of all states: its pegs as digits in base `pegs`.
    pub fn rank(self, state: State) -> usize {
        self.pegs_of(state).rev().fold(0, |rank, peg| rank * self.pegs + peg)
    }

    /// The inverse of [`Packing::rank`].
    pub fn unrank(self, mut rank: usize) -> State {
        (0..self.disks).fold(0, |state, disk| {
            let peg = rank % self.pegs;
            rank /= self.pegs;
            state | (peg as State) << (disk * self.bits)
        })
    }

    /// Splits a state into that of this packing's disks and that of the larger ones.
    pub fn split(self, state: State) -> (State, State) {
        (state & ((1 << (self.disks * self.bits)) - 1), state >> (self.disks * self.bits))
    }

    /// The inverse of [`Packing::split`].
    pub fn join(self, small: State, large: State) -> State {
        small | large << (self.disks * self.bits)
    }

    /// The number of disks up to the largest that is placed differently in two states.
    pub fn differing(self, one: State, other: State) -> usize {
        ((State::BITS - (one ^ other).leading_zeros()) as usize).div_ceil(self.bits)
    }

    /// The only move there can be between two pegs: that of the smallest disk on either.
    #[inline]
    pub fn move_between(self, state: State, (a, b): (usize, usize)) -> Option<Move> {
        let (disk, from) = self.pegs_of(state).enumerate().find(|&(_, peg)| peg == a || peg == b)?;
        Some(Move { disk: Disk::from_index(disk), from: Peg(from as u8), to: Peg((a ^ b ^ from) as u8) })
    }

    /// Calls `visit` with every legal move.
    #[inline]
    pub fn for_each_move(self, rules: &Rules, state: State, mut visit: impl FnMut(Move)) {
        let mut covered = [false; 256];
        for (disk, from) in self.pegs_of(state).enumerate() {
            if !std::mem::replace(&mut covered[from], true) {
                let (disk, from) = (Disk::from_index(disk), Peg(from as u8));
                let open = Peg::each(self.pegs).filter(|&to| !covered[to.index()] && rules.allows(from, to));
                open.for_each(|to| visit(Move { disk, from, to }));
            }
        }
    }

    #[inline]
    pub fn after(self, state: State, step: Move) -> State {
        state ^ State::from(step.from.0 ^ step.to.0) << (step.disk.index() * self.bits)
    }

    /// The move that leads from one state to its neighbour.
    pub fn step(self, from: State, to: State) -> Move {
        let disks = self.differing(from, to);
        let peg = |state| Peg(self.peg(state, disks - 1) as u8);
        Move { disk: Disk(disks as u32), from: peg(from), to: peg(to) }
    }

    /// Every state that leaves two pegs empty, in order.
    pub fn avoiding(self, (a, b): (usize, usize)) -> Vec<State> {
        let free = (0..self.pegs).filter(|&peg| peg != a && peg != b);
        (0..self.disks).fold(vec![0], |states, _| {
            states.iter().flat_map(|&state| free.clone().map(move |peg| state << self.bits | peg as State)).collect()
        })
    }

    pub fn renamed(self, state: State, renaming: &[u8]) -> State {
        self.pack(self.pegs_of(state).map(|peg| renaming[peg].into()))
    }
}

/// For each number of `digits` digits in base `map.len()`, in order, the number with every digit mapped.
pub(super) fn map_digits(map: &[u8], digits: usize) -> Vec<u32> {
    (0..digits).fold(vec![0], |numbers, _| {
        numbers
            .iter()
            .flat_map(|&number| map.iter().map(move |&digit| number * map.len() as u32 + u32::from(digit)))
            .collect()
    })
}
