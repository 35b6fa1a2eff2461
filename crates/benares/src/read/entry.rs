//! One thing that a line says. A line can say several.

use super::claim::{Claim, Excerpt, Flaw, StatedPosition};
use super::markers::{Cues, mix};
use super::phrase::Phrase;
use super::repairs::TextRepairs;

#[derive(Clone, Debug, Default)]
pub(super) enum Content {
    Blank,
    #[default]
    Talk,
    /// An ellipsis, or words for one.
    Gap,
    /// A number by itself.
    Count(u64),
    Position(StatedPosition),
    /// A phrase whose roles are yet to be settled. It becomes talk, or one of those below.
    Unsettled,
    Move(Claim),
    /// A move of several disks.
    Several,
    /// It looks like a move, and is none.
    Garbled,
    /// The start of a move, at the end of its line.
    CutOff,
    /// It stops a list wherever it stands.
    Flawed(Flaw),
}

/// What opens a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Lead {
    #[default]
    Nothing,
    Bullet,
    Number,
    /// It is a row of a table.
    Row,
    /// It is an element of a bracketed list.
    Element,
}

/// How a line is set out. Lines that are set out alike are siblings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct LineShape {
    pub lead: Lead,
    pub is_heading: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    pub content: Content,
    pub phrase: Phrase,
    pub shape: LineShape,
    pub indent: usize,
    /// The number of its step. Numbers that count down are negative.
    pub label: Option<i64>,
    /// The cues of talk, or of the words before a move.
    pub cues: Cues,
    pub repairs: TextRepairs,
    /// It is all that its excerpt says, whatever comes before, so the cache may learn it.
    pub is_unit: bool,
    /// Other lines have its form.
    pub is_regular: bool,
    pub excerpt: Excerpt,
}

impl Entry {
    pub fn new(content: Content, repairs: TextRepairs, excerpt: Excerpt) -> Entry {
        Entry { content, repairs, excerpt, ..Entry::default() }
    }

    /// The form of its phrase, with its shape.
    pub fn form(&self) -> u64 {
        mix(self.phrase.form, 2 * self.shape.lead as u64 + u64::from(self.shape.is_heading))
    }

    pub fn claim(&self) -> Option<&Claim> {
        if let Content::Move(claim) = &self.content { Some(claim) } else { None }
    }

    /// Whether it moves one disk or several.
    pub fn moves_disks(&self) -> bool {
        matches!(self.content, Content::Move(_) | Content::Several)
    }

    /// Whether the two stand side by side in a list. Numbers are often set flush right, so their indent may differ.
    pub fn is_sibling_of(&self, shape: LineShape, indent: usize) -> bool {
        self.shape == shape && self.indent.abs_diff(indent) <= usize::from(shape.lead == Lead::Number)
    }
}
