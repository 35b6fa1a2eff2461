//! How to read the moves, and how much to find out about them.

use crate::names::DiskNames;
use crate::write::{CountLine, Format, Layout, Template};

/// The work that each field of a report may take unless the options say otherwise: about a second.
pub const DEFAULT_EFFORT: u64 = 1_000_000;

/// How to read the moves, and how much to find out about them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckOptions {
    /// Take no liberties: the first one that the text would need makes it unreadable.
    pub strict: bool,
    /// Give no benefit of the doubt: how play has gone never decides which moves are judged. An answer then gains
    /// nothing by offering a choice of moves or of lists, which matters where it is trained on the result.
    pub blind: bool,
    /// Give the distance to the goal after every move.
    pub trace: bool,
    /// Keep the legal moves in [`Evidence::played`](crate::Evidence::played).
    pub keep_moves: bool,
    /// The work that each field of the report may take, in the units of [`Limits::effort`](crate::Limits::effort).
    pub effort: u64,
    /// A template that every move must match. Formats are known by sight, but [`Format::List`] makes pegs count from 0
    /// whatever their names.
    pub layout: Layout,
    /// The names of the disks.
    pub disk_names: Option<DiskNames>,
    /// A line there must hold the number of moves.
    pub count: Option<CountLine>,
}

impl Default for CheckOptions {
    fn default() -> CheckOptions {
        let (layout, effort) = (Layout::default(), DEFAULT_EFFORT);
        CheckOptions {
            strict: false,
            blind: false,
            trace: false,
            keep_moves: false,
            effort,
            layout,
            disk_names: None,
            count: None,
        }
    }
}

impl CheckOptions {
    pub(super) fn template(&self) -> Option<Template> {
        if let Layout::Template(template) = &self.layout { Some(template.as_read()) } else { None }
    }

    pub(super) fn counts_from_zero(&self) -> bool {
        self.layout == Layout::Format(Format::List)
    }
}
