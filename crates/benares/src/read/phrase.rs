//! What may be one move, reduced to its form and its slots.

use arrayvec::ArrayVec;

use super::markers::Cues;
use super::repairs::TextRepairs;
use super::token::{Side, Slot};

pub(super) const MOST_SLOTS: usize = 6;

/// How a phrase speaks of its move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tone {
    /// Nothing but the move.
    #[default]
    Plain,
    /// Other words too, with a verb that gives an order.
    Ordered,
    /// Other words, and no such verb.
    Told,
    /// An aim, a condition or a summary.
    Aim,
}

/// A stretch of a line that may hold one move.
#[derive(Clone, Debug, Default)]
pub(super) struct Phrase {
    pub slots: ArrayVec<Slot, MOST_SLOTS>,
    /// A hash of its words and of where its slots stand.
    pub form: u64,
    /// A bit for each of its words, to tell how like another it is.
    pub words: u64,
    /// The hash of its first word.
    pub opening: u64,
    pub tone: Tone,
    /// The number after a word such as "step".
    pub step: Option<u64>,
    /// The number that its line is, if it is no move after all.
    pub count: Option<u64>,
    pub cues: Cues,
    pub repairs: TextRepairs,
    /// It moves several disks.
    pub is_several: bool,
    /// It has a placeholder, a third peg, or the like.
    pub is_spoilt: bool,
    /// Its line ends before its move does.
    pub is_cut: bool,
    /// An unknown word stands where the disk should.
    pub has_odd_disk: bool,
    /// It counts only if other lines have its form.
    pub needs_repeating: bool,
    /// English or a legend, which is no move without markers.
    pub is_english: bool,
    /// Its first number stands apart after the verb, and is a disk only if the list shows that.
    pub may_open_with_step: bool,
    /// It is a plain move after a colon, as after a program's prompt.
    pub is_led_in: bool,
    /// An action of a planner, whose slots have no markers.
    pub is_action: bool,
}

impl Phrase {
    pub fn has(&self, side: Side) -> bool {
        self.slots.iter().any(|slot| slot.side == side)
    }

    /// Whether its markers alone make it a move.
    pub fn is_marked(&self) -> bool {
        let has_mover =
            self.slots.iter().any(|slot| slot.side == Side::Unmarked && (slot.disk.is_some() || slot.is_disk()));
        let (has_from, has_on) = (self.has(Side::From), self.has(Side::On));
        if self.has(Side::To) {
            has_from || has_on || has_mover
        } else {
            has_on && (has_from || has_mover) && self.tone <= Tone::Ordered
        }
    }

    /// Whether it names the disk that moves.
    pub fn has_mover(&self) -> bool {
        self.slots.iter().any(|slot| slot.side == Side::Unmarked && slot.is_disk())
    }
}
