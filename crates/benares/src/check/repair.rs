//! What a check took for granted on the way to its verdict.

use crate::english::counted;
use crate::read::TextRepairs;
use crate::setup::Assumption;
use crate::wording::{FrontEnd, Message, display_in_plain_words};

/// One thing that was passed over or taken for granted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Repair {
    /// One of the reader's repairs.
    Text(TextRepairs),
    /// So many other lists of moves were not judged.
    OtherLists(u64),
    /// Play stopped `after` so many moves, at an ellipsis or where the list is cut off.
    Gap { after: u64, is_cut_off: bool },
    /// Numbered pegs were counted from `first`, because a move names the peg `shown_by`, or for want of such a move.
    PegsCountedFrom { first: u16, shown_by: Option<usize>, pegs: usize },
    /// What was assumed in reading a record's puzzle.
    Assumed(Assumption),
    /// The repair of a stored report, which keeps only its words.
    Stored(String),
}

impl Message for Repair {
    fn word(&self, front_end: &dyn FrontEnd) -> String {
        match self {
            Repair::Text(repair) => repair.words().into(),
            Repair::OtherLists(lists) => format!("passed over {} of moves", counted(lists, "other list")),
            Repair::Gap { after, is_cut_off: true } => format!("stopped after move {after}, where the list is cut off"),
            Repair::Gap { after, .. } => format!("stopped after move {after}, where moves are left out"),
            Repair::PegsCountedFrom { first, shown_by: Some(peg), .. } => {
                format!("counted the pegs from {first}, since a move names peg {peg}")
            }
            Repair::PegsCountedFrom { first, pegs, .. } => {
                format!("counted the pegs from {first}, since no move names peg 0 or peg {pegs}")
            }
            Repair::Assumed(assumption) => assumption.word(front_end),
            Repair::Stored(words) => words.clone(),
        }
    }
}

display_in_plain_words!(Repair);
