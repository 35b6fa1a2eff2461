//! What the reader finds in a text, and who hears of it.

use super::Liberties;
use crate::puzzle::{Disk, Peg, Position};

/// The bytes of a line that are kept for a report.
const KEPT_BYTES: usize = 400;

/// A place that a move names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spot {
    #[default]
    Unsaid,
    /// A peg by name. Of pegs that share a name, the first.
    Peg(Peg),
    /// A peg by number, where the options do not say whether numbers start at 0 or at 1.
    Number(u16),
    /// A name that no peg has.
    Unknown,
}

/// What lies directly under a disk: another disk, or a peg. A name that both have allows either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Beneath {
    pub disk: Option<Disk>,
    pub peg: Spot,
}

/// What a text says about one move. The position in which it is played supplies the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claim {
    pub disk: Option<Disk>,
    pub from: Spot,
    pub to: Spot,
    /// What lies directly under the disk before the move.
    pub leaves: Option<Beneath>,
    /// What lies directly under it afterwards.
    pub onto: Option<Beneath>,
}

impl Claim {
    pub fn new(disk: Option<Disk>, from: Spot, to: Spot) -> Claim {
        Claim { disk, from, to, ..Claim::default() }
    }

    /// Whether what it means depends on where numbers start.
    #[inline]
    pub fn has_number(&self) -> bool {
        let is_number = |spot| matches!(spot, Spot::Number(_));
        let lies_on_number = |beneath: Option<Beneath>| beneath.is_some_and(|beneath| is_number(beneath.peg));
        is_number(self.from) || is_number(self.to) || lies_on_number(self.leaves) || lies_on_number(self.onto)
    }
}

/// The family of notations to which a move belongs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `Move disk 1 from A to C`, a row under a header, JSON, PDDL.
    Worded,
    /// `A->C`.
    Arrow,
    /// `A C`, `[1,A,C]`.
    Bare,
    /// `1 3`, `[1,0,2]`: nothing but numbers, as in a picture of the pegs.
    Numbers,
}

/// What stands before a move on its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Plain,
    Bullet,
    /// `3.`
    Numbered,
    /// `3:`, which some write for the step and some for the disk.
    Colon,
    /// `Step 3:`
    Titled,
    /// A heading, or a line that ends in a colon.
    Heading,
}

/// A move as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Said {
    pub claim: Claim,
    pub step: Option<u64>,
    pub form: Form,
    pub style: Style,
    /// It stands inside a sentence of prose, so it may be talk about a move rather than a move.
    pub mention: bool,
    /// The sentence that mentions it says plainly that it is made, with no aim, condition or doubt.
    pub firm: bool,
    pub liberties: Liberties,
}

impl Said {
    pub fn new(claim: Claim, form: Form) -> Said {
        let (mention, firm) = (false, false);
        Said { claim, step: None, form, style: Style::Plain, mention, firm, liberties: Liberties::NONE }
    }

    /// Whether it is three bare values, of which the first is this number.
    pub fn is_bare_row(&self, number: u64) -> bool {
        matches!(self.form, Form::Bare | Form::Numbers)
            && self.claim.disk.is_some_and(|disk| u64::from(disk.0) == number)
    }
}

/// What a line of prose means for the list of moves around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    /// `Move the top 3 disks to B`: a move of several disks, as in an outline.
    Outline,
    /// `Phase 2:`, which carries on the list, even if its numbers start again.
    Part,
    /// `Why it works:`, `Note:`.
    Note,
    /// `Here is the solution:`, which may also stand between the parts of one list.
    Heading,
    /// A heading such as `Check:` or `Summary:`.
    Review,
    /// `Final answer`, `Let me start again`.
    Final,
    /// `The first moves are:`, `For example:`.
    Excerpt,
    /// `The allowed moves are`, `edges =`.
    Rules,
}

impl Tone {
    /// Whether the moves that follow are not offered as the whole answer.
    pub fn is_excerpt(self) -> bool {
        matches!(self, Tone::Excerpt | Tone::Rules)
    }

    /// Whether it may open another list.
    pub fn is_heading(self) -> bool {
        matches!(self, Tone::Heading | Tone::Review | Tone::Final)
    }
}

/// Why a list lacks some of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    Ellipsis,
    /// Words that stand in for moves, unless the next move follows on.
    Hint,
    CutOff,
}

/// One finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Move(Said),
    Position(Position),
    /// A number alone on its line.
    Count(u64),
    Prose(Tone),
    Gap(Gap),
    /// Something meant as a move that cannot be understood.
    Garbled,
    /// The header of a table.
    Header,
    Fence,
    /// The opening bracket of a list. `named` if it follows `moves =`.
    Open {
        named: bool,
    },
    Close,
    /// The open bracket turned out to hold no list of moves.
    Abandon,
    /// `<answer>` or `</answer>`.
    Answer {
        opens: bool,
    },
    /// All that came before was thinking.
    Forget,
    Liberty(Liberties),
}

/// Where an item stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source<'a> {
    /// The line, from 1.
    pub line: u64,
    /// That line, or the part of it that holds the item.
    pub text: &'a [u8],
}

impl Source<'_> {
    /// As much of it as a report could repeat, to be kept after the text has gone by.
    pub fn keep(self) -> KeptSource {
        KeptSource { line: self.line, text: self.text[..self.text.len().min(KEPT_BYTES)].into() }
    }
}

/// The start of a [`Source`].
#[derive(Clone, Debug)]
pub(crate) struct KeptSource {
    line: u64,
    text: Vec<u8>,
}

impl KeptSource {
    pub fn source(&self) -> Source<'_> {
        Source { line: self.line, text: &self.text }
    }
}

/// Hears the items of a text in order.
pub(crate) trait Listener {
    /// Hears an [`Item::Move`], without the cost of building one.
    fn hear_move(&mut self, said: &Said, source: Source<'_>);

    /// Hears moves that are all written in one `manner`, as far as they need no [`Source`]. Says how many that was.
    fn hear_stretch(&mut self, manner: &Said, claims: &[Claim]) -> usize;

    /// The legal moves of the list that is open.
    fn played(&mut self) -> u64;

    fn hear(&mut self, item: Item, source: Source<'_>);
}
