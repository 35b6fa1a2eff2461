//! A puzzle with its names: what reads and writes positions for one user.

use std::borrow::Cow;

use super::Options;
use super::drawing::draw;
use super::error::OptionError;
use super::position::{Written, write_pegs};
use super::rules::write_rules;
use crate::english::counted;
use crate::names::{PegNames, place};
use crate::puzzle::{Illegal, MAX_LISTED_DISKS, Peg, Position, Puzzle};

/// A position whose names could make it longer than this is written by places, which keeps it short enough to read back.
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
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The names of its pegs.
    pub names: PegNames,
    /// Positions are read and written with the smallest disk first.
    pub smallest_first: bool,
    /// What was assumed in reading the options, for the user to see.
    pub notes: Vec<String>,
}

impl Setup {
    /// A puzzle with the standard names.
    pub fn new(puzzle: Puzzle) -> Setup {
        Setup { names: PegNames::standard(puzzle.pegs()), puzzle, smallest_first: false, notes: Vec::new() }
    }

    /// Options that resolve to this same setup, with nothing left to assume.
    pub fn to_options(&self) -> Options {
        let (puzzle, standard) = (&self.puzzle, self.names.is_standard());
        let mut tokens = self.tokens();
        if standard && self.names.first_number().is_some() {
            // Bare numbers would count as a choice of numbering, which the user has not made.
            tokens.iter_mut().for_each(|token| token.to_mut().insert(0, ':'));
        }
        let end = |position: &Position| match position.tower_peg() {
            Some(peg) => tokens[peg.index()].to_string(),
            None => write_pegs(&self.in_order(position), &tokens),
        };
        Options {
            disks: Some(puzzle.disks().to_string()),
            pegs: Some(puzzle.pegs().to_string()),
            from: Some(end(puzzle.from())),
            to: Some(end(puzzle.to())),
            rules: Some(write_rules(puzzle.rules(), &tokens)),
            peg_names: (!standard).then(|| self.names.all().to_vec()),
            smallest_first: self.smallest_first,
        }
    }

    /// Reads a position of this puzzle: a peg's name for a tower, one peg a disk, or stacks.
    pub fn parse_position(&self, text: &str) -> Result<Position, OptionError> {
        let disks = self.puzzle.disks();
        let position = Written::read(text, &self.names, self.smallest_first)?.position(disks);
        if position.disks() != disks {
            let shown = counted(position.disks(), "disk");
            let message = format!("the position has {shown} but the puzzle has {disks}; give one peg for each disk");
            return Err(OptionError::plain(message));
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
        let name = |peg| self.names.name(peg);
        match illegal {
            Illegal::NoSuchPeg { .. } => format!("there is no such peg among {}", self.names.listed()),
            Illegal::NoSuchDisk { disk } => {
                format!("there is no disk {} in a puzzle of {}", disk.0, counted(self.puzzle.disks(), "disk"))
            }
            Illegal::SamePeg { peg } => format!("the move starts and ends on peg {}", name(peg)),
            Illegal::EmptyPeg { peg } => format!("peg {} is empty", name(peg)),
            Illegal::NotOnTop { disk, top, peg } => {
                format!("disk {} is not on top of peg {}: disk {} is", disk.0, name(peg), top.0)
            }
            Illegal::OntoSmaller { disk, onto, peg } => {
                format!("disk {} cannot go onto the smaller disk {} on peg {}", disk.0, onto.0, name(peg))
            }
            Illegal::AgainstRules { from, to } => {
                format!("the rules allow no move from peg {} to peg {}", name(from), name(to))
            }
        }
    }

    fn tokens(&self) -> Vec<Cow<'_, str>> {
        Peg::each(self.names.pegs()).map(|peg| self.names.token(peg)).collect()
    }

    fn in_order(&self, position: &Position) -> Vec<Peg> {
        let mut pegs = position.pegs().unwrap_or_else(|_| position.tower_peg().into_iter().collect());
        if !self.smallest_first {
            pegs.reverse();
        }
        pegs
    }
}
