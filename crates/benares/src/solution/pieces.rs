//! A solution in order, from any step on, as single moves or as whole transfers.

use dashu_int::UBig;

use super::plan::{Plan, Ruler};
use super::steps::{Body, Solution};
use crate::count::Count;
use crate::puzzle::{Move, Part, Stage, Transfer};
use crate::search::LegCursor;
use crate::towers::binary::Counter;

/// A run of a solution's moves. Within one solution, equal transfers are the same moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// One move.
    Move(Move),
    /// The transfer of a tower, and how many moves it takes. [`Solution::moves_of`] gives them.
    Transfer(Transfer, u64),
}

impl Solution {
    /// Every move, in order.
    pub fn moves(&self) -> Moves {
        self.moves_from(&Count::ZERO)
    }

    /// The moves after the first `skip`.
    pub fn moves_from(&self, skip: &Count) -> Moves {
        Moves(self.pieces(skip, 0))
    }

    /// The moves after the first `skip`, with transfers of at most `longest` moves kept whole.
    pub fn pieces(&self, skip: &Count, longest: u64) -> Pieces {
        Pieces::after(self, &skip.0, longest)
    }

    /// The moves of a transfer.
    ///
    /// # Panics
    ///
    /// May panic unless the transfer is one of this solution's pieces.
    pub fn moves_of(&self, transfer: Transfer) -> Moves {
        Moves(self.pieces_of(transfer, 0))
    }

    /// The pieces of one of its transfers.
    pub(crate) fn pieces_of(&self, transfer: Transfer, longest: u64) -> Pieces {
        Pieces::new(self, longest, vec![Part::Transfer(transfer)])
    }
}

/// The iterator of [`Solution::pieces`].
#[derive(Clone, Debug)]
pub struct Pieces {
    solution: Solution,
    longest: u64,
    /// What comes first: the rest of a transfer on three pegs.
    counter: Option<Counter>,
    /// What comes after it, last first.
    pending: Vec<Part>,
    /// For a solution that is a list, the index of the next move.
    listed: usize,
    /// For one that is made of legs, the place in them.
    cursor: LegCursor,
    stages: Vec<Stage>,
}

impl Pieces {
    fn new(solution: &Solution, longest: u64, pending: Vec<Part>) -> Pieces {
        Pieces {
            solution: solution.clone(),
            longest,
            counter: None,
            pending,
            listed: usize::MAX,
            cursor: LegCursor::default(),
            stages: Vec::new(),
        }
    }

    fn after(solution: &Solution, skip: &UBig, longest: u64) -> Pieces {
        let mut pieces = Pieces::new(solution, longest, Vec::new());
        match solution.body() {
            _ if *skip >= solution.length().0 => {}
            Body::List(_) => pieces.listed = skip.try_into().unwrap_or(usize::MAX),
            Body::Legs(legs) => pieces.cursor = legs.after(skip.try_into().unwrap_or_default()),
            Body::Tree(plan, root) => pieces.seek(plan, *root, skip + 1u8),
        }
        pieces
    }

    /// Makes a step of a part, counted from 1, the next.
    fn seek(&mut self, plan: &Plan, mut part: Part, mut step: UBig) {
        let mut ruler = Ruler::new(plan);
        while !step.is_one() {
            match part {
                Part::Transfer(transfer) if plan.is_binary(&transfer) => {
                    self.counter = Some(counter(transfer, self.longest, step - 1u8));
                    return;
                }
                _ => plan.divide(&part, &mut self.stages),
            }
            let index = ruler.enter(&self.stages, &mut step);
            self.pending.extend(self.stages[index + 1..].iter().rev().map(|stage| stage.part));
            part = self.stages[index].part;
        }
        self.pending.push(part);
    }

    #[inline]
    fn counted(&mut self) -> Option<Piece> {
        match self.counter.as_mut()?.advance() {
            Some(Part::Move(step)) => Some(Piece::Move(step)),
            Some(Part::Transfer(transfer)) => Some(Piece::Transfer(transfer, u64::MAX >> (64 - transfer.disks))),
            _ => {
                self.counter = None;
                None
            }
        }
    }

    fn next_pending(&mut self) -> Option<Piece> {
        let plan = match self.solution.body() {
            Body::Tree(plan, _) => plan,
            Body::Legs(legs) => return legs.advance(&mut self.cursor).map(Piece::Move),
            Body::List(moves) => {
                let step = *moves.get(self.listed)?;
                self.listed += 1;
                return Some(Piece::Move(step));
            }
        };
        loop {
            let part = self.pending.pop()?;
            match part {
                Part::Move(step) => return Some(Piece::Move(step)),
                Part::Transfer(transfer) if plan.is_binary(&transfer) => {
                    self.counter = Some(counter(transfer, self.longest, UBig::ZERO));
                    return self.counted();
                }
                Part::Transfer(transfer) if let Some(moves) = plan.length_within(&transfer, self.longest) => {
                    return Some(Piece::Transfer(transfer, moves));
                }
                _ => plan.divide(&part, &mut self.stages),
            }
            self.pending.extend(self.stages.iter().rev().map(|stage| stage.part));
        }
    }
}

/// The counter whose transfers are as long as they may be.
fn counter(transfer: Transfer, longest: u64, done: UBig) -> Counter {
    Counter::new(transfer, (u128::from(longest) + 1).ilog2().clamp(1, transfer.disks), done)
}

impl Iterator for Pieces {
    type Item = Piece;

    #[inline]
    fn next(&mut self) -> Option<Piece> {
        self.counted().or_else(|| self.next_pending())
    }
}

/// The iterator of [`Solution::moves`].
#[derive(Clone, Debug)]
pub struct Moves(Pieces);

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        match self.0.next()? {
            Piece::Move(step) => Some(step),
            Piece::Transfer(..) => unreachable!("no transfer is as short as zero moves"),
        }
    }
}
