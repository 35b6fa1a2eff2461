//! The liberties that a reader can take with a text.

use std::ops::{BitOr, BitOrAssign};

/// A set of liberties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Liberties(u32);

macro_rules! liberties {
    ($($bit:literal $name:ident $words:literal)*) => {
        impl Liberties {
            $(pub const $name: Liberties = Liberties(1 << $bit);)*
            const WORDS: &[(Liberties, &str)] = &[$((Liberties::$name, $words)),*];
        }
    };
}

liberties! {
    0 THINKING "dropped the thinking"
    1 ANSWER "read the answer block alone"
    2 TAG "passed over an answer tag"
    3 PROSE "passed over text that is not a move"
    4 FENCE "passed over code fences"
    5 MARKUP "ignored bold, quotes or other markup"
    6 NUMBERING "ignored numbering or bullets"
    7 PUNCTUATION "ignored punctuation after a move"
    8 COMMENT "ignored words beside a move"
    9 SPACING "read a word and a number that run together as two"
    10 WORDING "ignored a stray word inside a move"
    11 SIZE "took a disk described by its size for its number"
    12 ROLE "took a peg described by its place or role for its name"
    13 COUNT "passed over a line that holds only a number"
    14 MENTION "read moves out of sentences of prose"
    15 ASIDE "passed over a move that prose only mentions"
    16 PICTURE "passed over pictures of the pegs"
    17 RESTATED "counted a move once where a heading or sentence announces it"
    18 JOINED "joined the parts of one list across headings, fences or fresh numbering"
    19 STILL "ignored a position that repeats the one before"
    20 LONG_LINE "passed over the rest of a very long line that showed no legal move"
    21 SECOND_LIST "passed over another list of moves"
    22 GAP "stopped at a gap"
    23 STRUCK "passed over text that is struck out"
}

impl Liberties {
    pub const NONE: Liberties = Liberties(0);

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, other: Liberties) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Liberties) -> Liberties {
        Liberties(self.0 & !other.0)
    }

    /// These liberties if the condition holds, else none.
    pub fn when(self, condition: bool) -> Liberties {
        if condition { self } else { Liberties::NONE }
    }

    /// Each liberty in words.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        Liberties::WORDS.iter().filter(move |(liberty, _)| self.contains(*liberty)).map(|&(_, words)| words)
    }
}

impl BitOr for Liberties {
    type Output = Liberties;
    #[inline]
    fn bitor(self, other: Liberties) -> Liberties {
        Liberties(self.0 | other.0)
    }
}

impl BitOrAssign for Liberties {
    #[inline]
    fn bitor_assign(&mut self, other: Liberties) {
        self.0 |= other.0;
    }
}
