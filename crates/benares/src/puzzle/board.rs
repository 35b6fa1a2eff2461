//! A position that can be played on, a move at a time, in constant time.

use std::fmt;

use super::error::PuzzleError;
use super::moves::{Disk, Move, Peg};
use super::position::Position;
use super::rules::Rules;

/// The stack on each peg.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    stacks: Vec<Vec<Disk>>,
    disks: u32,
}

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Illegal {
    /// The puzzle has no such peg.
    NoSuchPeg { peg: Peg },
    /// The puzzle has no such disk.
    NoSuchDisk { disk: Disk },
    /// The move ends where it starts.
    SamePeg { peg: Peg },
    /// There is nothing to take.
    EmptyPeg { peg: Peg },
    /// The move names `disk`, but `top` is on top of `peg`.
    NotOnTop { disk: Disk, top: Disk, peg: Peg },
    /// `disk` would land on the smaller `onto`, on `peg`.
    OntoSmaller { disk: Disk, onto: Disk, peg: Peg },
    /// The rules have no such edge.
    AgainstRules { from: Peg, to: Peg },
}

impl Illegal {
    /// The reason in words, where pegs have these names.
    pub(crate) fn with_names<N: fmt::Display>(self, name: impl Fn(Peg) -> N) -> String {
        match self {
            Illegal::NoSuchPeg { peg } => format!("there is no peg {}", name(peg)),
            Illegal::NoSuchDisk { disk } => format!("there is no disk {disk}"),
            Illegal::SamePeg { peg } => format!("the move starts and ends on peg {}", name(peg)),
            Illegal::EmptyPeg { peg } => format!("peg {} is empty", name(peg)),
            Illegal::NotOnTop { disk, top, peg } => {
                format!("disk {disk} is not on top of peg {}: disk {top} is", name(peg))
            }
            Illegal::OntoSmaller { disk, onto, peg } => {
                format!("disk {disk} cannot go onto the smaller disk {onto} on peg {}", name(peg))
            }
            Illegal::AgainstRules { from, to } => {
                format!("the rules allow no move from peg {} to peg {}", name(from), name(to))
            }
        }
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_names(|peg| peg))
    }
}

impl std::error::Error for Illegal {}

impl Board {
    /// The board that stands in this position.
    pub fn new(rules: &Rules, position: &Position) -> Result<Board, PuzzleError> {
        rules.require(position.last_peg())?;
        let pegs = position.pegs()?;
        let mut stacks = vec![Vec::new(); rules.pegs()];
        for (index, peg) in pegs.iter().enumerate().rev() {
            stacks[peg.index()].push(Disk::from_index(index));
        }
        Ok(Board { rules: rules.clone(), stacks, disks: pegs.len() as u32 })
    }

    /// The disks on each peg, from bottom to top.
    pub fn stacks(&self) -> &[Vec<Disk>] {
        &self.stacks
    }

    pub(crate) fn into_stacks(self) -> Vec<Vec<Disk>> {
        self.stacks
    }

    /// The disk on top of a peg.
    #[inline]
    pub fn top(&self, peg: Peg) -> Option<Disk> {
        self.stacks.get(peg.index())?.last().copied()
    }

    /// Where the disks stand now.
    pub fn position(&self) -> Position {
        let mut pegs = vec![Peg(0); self.disks as usize];
        for (peg, stack) in self.stacks.iter().enumerate() {
            stack.iter().for_each(|disk| pegs[disk.index()] = Peg(peg as u8));
        }
        Position::from_smallest(pegs)
    }

    /// The move between two pegs, if it is legal. Where `disk` is given, that disk must be the one to move.
    #[inline]
    pub fn judge(&self, disk: Option<Disk>, from: Peg, to: Peg) -> Result<Move, Illegal> {
        if let Some(peg) = [from, to].into_iter().find(|peg| peg.index() >= self.stacks.len()) {
            return Err(Illegal::NoSuchPeg { peg });
        }
        if let Some(disk) = disk.filter(|disk| !(1..=self.disks).contains(&disk.0)) {
            return Err(Illegal::NoSuchDisk { disk });
        }
        if from == to {
            return Err(Illegal::SamePeg { peg: from });
        }
        let top = self.top(from).ok_or(Illegal::EmptyPeg { peg: from })?;
        if let Some(disk) = disk.filter(|&disk| disk != top) {
            return Err(Illegal::NotOnTop { disk, top, peg: from });
        }
        if let Some(onto) = self.top(to).filter(|&onto| onto < top) {
            return Err(Illegal::OntoSmaller { disk: top, onto, peg: to });
        }
        if !self.rules.allows(from, to) {
            return Err(Illegal::AgainstRules { from, to });
        }
        Ok(Move { disk: top, from, to })
    }

    /// Makes the move that [`Board::judge`] allows. An illegal move changes nothing.
    #[inline]
    pub fn play(&mut self, disk: Option<Disk>, from: Peg, to: Peg) -> Result<Move, Illegal> {
        let step = self.judge(disk, from, to)?;
        self.make(step);
        Ok(step)
    }

    /// Makes a move that [`Board::judge`] has allowed.
    #[inline]
    pub(crate) fn make(&mut self, step: Move) {
        self.stacks[step.from.index()].pop();
        self.stacks[step.to.index()].push(step.disk);
    }

    /// Every legal move, in the order of the pegs.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + '_ {
        let pegs = Peg::each(self.stacks.len());
        let sources = pegs.clone().filter(|&from| self.top(from).is_some());
        sources.flat_map(move |from| pegs.clone().filter_map(move |to| self.judge(None, from, to).ok()))
    }
}
