//! A puzzle with its names: what reads and writes positions for one user.

use std::borrow::Cow;

use crate::names::{NameError, PegNames, numbers_listed, place};
use crate::notation::{NotationError, NotationErrorKind, WrittenPosition, draw, write_pegs};
use crate::puzzle::{Illegal, MAX_LISTED_DISKS, Peg, Position, Puzzle, PuzzleError};
use crate::wording::{FrontEnd, Message, Setting, advised, display_in_plain_words};

/// A position that names could make longer than this is written by places, which keeps it short enough to read back.
const MAX_STATE_BYTES: u64 = 32 << 20;

/// A puzzle, and the way in which its user writes pegs and positions.
///
/// ```
/// let setup = benares::Setup::new(benares::Puzzle::classic(4, 3)?);
/// let position = setup.parse_position("[[4,3],[1],[2]]")?;
/// assert_eq!(setup.state(&position), "AACB");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    puzzle: Puzzle,
    /// One for each peg of the puzzle.
    names: PegNames,
    smallest_first: bool,
    assumption: Option<Assumption>,
}

/// What was assumed in reading some options, for the user to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// Numbered pegs count from 1, where counting from 0 would give the same answer.
    PegsFromOne {
        /// How many there are.
        pegs: usize,
    },
}

impl Message for Assumption {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        let Assumption::PegsFromOne { pegs } = *self;
        let from_0 = front_end.with_value(Setting::PegNames, &numbers_listed(pegs, 0));
        advised("counting the pegs from 1", [from_0.map(|names| format!("to count from 0 give {names}"))])
    }
}

display_in_plain_words!(Assumption);

impl Setup {
    /// A puzzle with the standard names, whose positions list the largest disk first.
    pub fn new(puzzle: Puzzle) -> Setup {
        Setup { names: PegNames::standard(puzzle.pegs()), puzzle, smallest_first: false, assumption: None }
    }

    /// A puzzle with names of your own, one for each peg.
    pub fn with_names(puzzle: Puzzle, names: PegNames) -> Result<Setup, NameError> {
        names.require_pegs(puzzle.pegs())?;
        Ok(Setup { puzzle, names, smallest_first: false, assumption: None })
    }

    /// The same, with positions that list the smallest disk first, or not.
    pub fn with_smallest_first(self, smallest_first: bool) -> Setup {
        Setup { smallest_first, ..self }
    }

    /// The same rules and names, with another start and goal.
    pub fn between(&self, from: Position, to: Position) -> Result<Setup, PuzzleError> {
        Ok(Setup { puzzle: Puzzle::new(self.puzzle.rules().clone(), from, to)?, ..self.clone() })
    }

    pub(crate) fn assuming(self, assumption: Assumption) -> Setup {
        Setup { assumption: Some(assumption), ..self }
    }

    /// The puzzle.
    #[inline]
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The names of its pegs.
    #[inline]
    pub fn names(&self) -> &PegNames {
        &self.names
    }

    /// Whether positions are read and written with the smallest disk first.
    pub fn smallest_first(&self) -> bool {
        self.smallest_first
    }

    /// What was assumed in reading its options, if anything.
    pub fn assumption(&self) -> Option<Assumption> {
        self.assumption
    }

    /// Reads a position of this puzzle: a peg's name for a tower, one peg a disk, or stacks.
    pub fn parse_position(&self, text: &str) -> Result<Position, NotationError> {
        let disks = self.puzzle.disks();
        let position = WrittenPosition::read(text, &self.names, self.smallest_first)?.position(disks);
        if position.disks() != disks {
            return Err(NotationErrorKind::OtherSize { shown: position.disks(), disks }.into());
        }
        Ok(position)
    }

    /// A position as one peg a disk, which [`Setup::parse_position`] reads back. A tower too tall to list is its peg.
    pub fn state(&self, position: &Position) -> String {
        self.state_writer()(position)
    }

    /// [`Setup::state`], for many positions.
    pub(crate) fn state_writer(&self) -> impl Fn(&Position) -> String {
        let mut tokens = self.tokens();
        let longest = tokens.iter().map(|token| token.len() as u64 + 1).max().unwrap_or(0);
        if self.puzzle.disks() <= MAX_LISTED_DISKS && self.puzzle.disks() * longest > MAX_STATE_BYTES {
            tokens = Peg::each(tokens.len()).map(|peg| place(peg).into()).collect();
        }
        move |position| write_pegs(&self.in_order(position), &tokens)
    }

    /// The disks on each peg, from bottom to top. A tower too tall to list shows none.
    pub fn stacks(&self, position: &Position) -> Vec<Vec<u32>> {
        let mut stacks = vec![Vec::new(); self.names.pegs()];
        for (index, peg) in position.pegs().unwrap_or_default().iter().enumerate().rev() {
            if let Some(stack) = stacks.get_mut(peg.index()) {
                stack.push(index as u32 + 1);
            }
        }
        stacks
    }

    /// A picture of a position in plain text, in lines that each end with a newline. It is small at any size.
    pub fn draw(&self, position: &Position) -> String {
        draw(&self.stacks(position), self.names.all())
    }

    /// Why a move cannot be made, in words.
    pub fn explain(&self, illegal: Illegal) -> String {
        self.names.explain(illegal, self.puzzle.disks())
    }

    /// How to write each peg so that it reads back.
    pub(crate) fn tokens(&self) -> Vec<Cow<'_, str>> {
        Peg::each(self.names.pegs()).map(|peg| self.names.token(peg)).collect()
    }

    /// The peg of each disk, in the order in which they are written.
    pub(crate) fn in_order(&self, position: &Position) -> Vec<Peg> {
        let mut pegs = position.pegs().unwrap_or_else(|_| position.tower_peg().into_iter().collect());
        if !self.smallest_first {
            pegs.reverse();
        }
        pegs
    }
}
