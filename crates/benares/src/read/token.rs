//! A word, sign or value of a line, and what it could stand for.

use super::claim::PegRef;
use super::markers::{Cues, Marker, meaning, word_hash};
use super::vocabulary::Vocabulary;
use crate::puzzle::{Disk, Peg};

/// The end of a move that the words beside a slot give it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Side {
    #[default]
    Unmarked,
    From,
    To,
    /// Either, as in "the disk on A" and "put it on A".
    On,
}

/// A part of a line that varies from move to move, with each thing that it could be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Slot {
    pub peg: PegRef,
    pub disk: Option<Disk>,
    /// A number with no noun, which could also count the steps.
    pub number: Option<u32>,
    /// Its capital, if it is one letter. What that stands for can depend on the other letters of the list.
    pub letter: Option<u8>,
    /// It is a place, a role, a size or an initial, rather than a name.
    pub is_described: bool,
    /// It opens its phrase, or a separator or the end follows it, as befits the number of a step.
    pub is_apart: bool,
    pub side: Side,
}

impl Slot {
    pub fn number(spelling: &str, number: u64, vocabulary: &Vocabulary) -> Slot {
        let small = number.try_into().unwrap_or(u32::MAX);
        let disk = vocabulary.disk(spelling).unwrap_or(Disk(small));
        Slot {
            peg: vocabulary.numbered_peg(spelling, number),
            disk: Some(disk),
            number: Some(small),
            ..Slot::default()
        }
    }

    pub fn size(disk: Option<u32>) -> Slot {
        Slot { disk: disk.map(Disk), is_described: true, ..Slot::default() }
    }

    /// Whether it is a word for a place, a role or a size, which a name may follow.
    pub fn is_description(&self) -> bool {
        self.is_described && self.letter.is_none()
    }

    pub fn can_be_peg(&self) -> bool {
        self.peg != PegRef::Unsaid
    }

    /// Whether it is a peg and nothing else.
    pub fn is_peg(&self) -> bool {
        self.can_be_peg() && self.disk.is_none()
    }

    /// Whether it is a disk and nothing else.
    pub fn is_disk(&self) -> bool {
        !self.can_be_peg()
    }

    /// Keeps only what a noun beside it allows.
    pub fn narrow(&mut self, noun: Marker) {
        match noun {
            Marker::Disk if self.disk.is_some() || self.letter.is_some() => self.peg = PegRef::Unsaid,
            Marker::Peg | Marker::Tower if self.can_be_peg() => self.disk = None,
            Marker::Peg | Marker::Tower if let Some(letter) = self.letter => {
                (self.peg, self.disk) = (PegRef::Other((letter - b'A').into()), None);
            }
            _ => return,
        }
        self.number = None;
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'t> {
    pub text: &'t str,
    pub marker: Marker,
    pub cues: Cues,
    /// Of a word; 0 for all else.
    pub hash: u64,
    pub slot: Option<Slot>,
}

impl<'t> Token<'t> {
    pub fn sign(marker: Marker) -> Token<'t> {
        Token { text: "", marker, cues: Cues::empty(), hash: 0, slot: None }
    }

    pub fn number(text: &'t str, vocabulary: &Vocabulary) -> Token<'t> {
        let slot = Slot::number(text, text.parse().unwrap_or(u64::MAX), vocabulary);
        Token { text, slot: Some(slot), ..Token::sign(Marker::Value) }
    }

    /// A word is a slot if it is a name, a capital, or describes a peg or a disk. It may be a marker as well.
    pub fn word(text: &'t str, vocabulary: &Vocabulary) -> Token<'t> {
        // Cyrillic capitals that look like those of the pegs.
        let twin = ["А", "В", "С"].iter().position(|twin| *twin == text).filter(|_| vocabulary.peg(text).is_none());
        let text = twin.map_or(text, |index| ["A", "B", "C"][index]);
        let hash = word_hash(text);
        let (marker, cues) = meaning(hash);
        let (peg, disk) = (vocabulary.peg(text), vocabulary.disk(text));
        let letter = if let &[letter] = text.as_bytes() { Some(letter.to_ascii_uppercase()) } else { None };
        let letter = letter.filter(u8::is_ascii_uppercase);
        let initial = match letter {
            Some(letter) => vocabulary.peg_of_initial(letter.into()),
            None if marker == Marker::Unknown && peg.is_none() && disk.is_none() => vocabulary.peg_of_inflection(text),
            None => None,
        };
        let is_capital = letter.is_some() && text.starts_with(|c: char| c.is_ascii_uppercase());
        let slot = match (peg.or(initial), letter) {
            (Some(own), _) => {
                Some(Slot { peg: PegRef::Peg(own), disk, letter, is_described: peg.is_none(), ..Slot::default() })
            }
            _ if disk.is_some() => Some(Slot { disk, letter, ..Slot::default() }),
            (None, Some(capital)) if is_capital => {
                Some(Slot { peg: PegRef::Other((capital - b'A').into()), letter, ..Slot::default() })
            }
            _ => described(marker, vocabulary),
        };
        let marker = if slot.is_some() && (is_capital || marker == Marker::Unknown) { Marker::Value } else { marker };
        Token { text, marker, cues, hash, slot }
    }

    /// Its value, if it is a number that no noun has claimed.
    pub fn value(&self) -> Option<u64> {
        self.slot
            .filter(|_| self.marker == Marker::Value)?
            .number
            .and_then(|_| self.text.parse().ok())
            .filter(|&number| number < 1 << 62)
    }
}

/// The marker of the token at a place. Past the last, a sentence ends.
pub(super) fn marker_at(tokens: &[Token<'_>], at: usize) -> Marker {
    tokens.get(at).map_or(Marker::Stop, |token| token.marker)
}

/// The slot of a word such as `left`, `target` or `smallest`.
fn described(marker: Marker, vocabulary: &Vocabulary) -> Option<Slot> {
    let (pegs, disks) = (vocabulary.peg_count as u8, vocabulary.disk_count as u32);
    let place = |index: u8| if index < pegs { PegRef::Peg(Peg(index)) } else { PegRef::Missing };
    let (peg, disk) = match marker {
        Marker::Left => (place(0), None),
        Marker::Middle => (if pegs == 3 { place(1) } else { PegRef::Missing }, None),
        Marker::Right | Marker::Last => (place(pegs - 1), None),
        Marker::Ordinal(ordinal) => (place(ordinal - 1), None),
        Marker::Source => (PegRef::Source, None),
        Marker::Spare => (PegRef::Spare, None),
        Marker::Target => (PegRef::Target, None),
        Marker::Smallest => (PegRef::Unsaid, Some(1)),
        Marker::Medium => (PegRef::Unsaid, (disks == 3).then_some(2)),
        Marker::Largest => (PegRef::Unsaid, Some(disks)),
        Marker::Cardinal(number) => (PegRef::Unsaid, Some(number.into())),
        _ => return None,
    };
    let peg = if vocabulary.own_names_only && peg != PegRef::Unsaid { PegRef::Missing } else { peg };
    Some(Slot { peg, disk: disk.map(Disk), is_described: true, ..Slot::default() })
}
