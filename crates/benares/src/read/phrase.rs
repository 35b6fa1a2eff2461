//! Reduces the tokens of one move to its form and its slots.
//!
//! Markers give a slot its side and nouns its kind. What they leave open, `roles` settles for the whole list.

use arrayvec::ArrayVec;

use super::claim::PegRef;
use super::markers::{Cues, Marker, mix};
use super::repairs::TextRepairs;
use super::token::{Side, Slot, Token};
use super::vocabulary::Vocabulary;
use crate::puzzle::Disk;

/// A move has at most this many tokens before its end.
const LONGEST: usize = 96;
/// The most names that the puzzle lacks which a reading tells apart.
const OTHER_NAMES: usize = 256;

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
    pub slots: ArrayVec<Slot, 8>,
    /// A hash of its words and of where its slots stand.
    pub form: u64,
    /// A bit for each of its words, to tell how like another it is.
    pub words: u64,
    /// The hash of its first word.
    pub opening: u64,
    pub tone: Tone,
    /// The number after a word such as "step".
    pub step: Option<u64>,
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
    /// An action of a planner, whose slots have no markers.
    pub is_action: bool,
}

impl Phrase {
    pub fn has(&self, side: Side) -> bool {
        self.slots.iter().any(|slot| slot.side == side)
    }

    /// Whether its markers alone make it a move.
    pub fn is_marked(&self) -> bool {
        match self.has(Side::To) {
            true => {
                self.has(Side::From)
                    || self.slots.iter().any(|slot| {
                        slot.side != Side::To && (slot.disk.is_some() || slot.is_disk() || slot.side == Side::On)
                    })
            }
            false => {
                self.has(Side::On) && (self.has(Side::From) || self.slots[0].is_disk()) && self.tone <= Tone::Ordered
            }
        }
    }
}

/// Reads a phrase from tokens.
pub(super) struct PhraseReader<'a, 't> {
    tokens: &'a [Token<'t>],
    at: usize,
    vocabulary: &'a Vocabulary,
    other_names: &'a mut Vec<String>,
    /// What stands in brackets is the move, rather than a remark.
    reads_brackets: bool,
    phrase: Phrase,
    /// What the markers so far say of the next slot.
    side: Side,
    noun: Marker,
    /// Unknown words since the last marker or slot.
    strays: usize,
    /// The token after the last slot, and whether a comma has come since.
    slot_end: usize,
    after_comma: bool,
    has_verb: bool,
    has_strays: bool,
}

/// The phrase that opens some tokens, and how many of them it takes.
pub(super) fn phrase(
    tokens: &[Token<'_>],
    vocabulary: &Vocabulary,
    other_names: &mut Vec<String>,
    reads_brackets: bool,
) -> (Phrase, usize) {
    let mut reader = PhraseReader {
        tokens: &tokens[..tokens.len().min(LONGEST)],
        at: 0,
        vocabulary,
        other_names,
        reads_brackets,
        phrase: Phrase::default(),
        side: Side::Unmarked,
        noun: Marker::Unknown,
        strays: 0,
        slot_end: 0,
        after_comma: false,
        has_verb: false,
        has_strays: false,
    };
    while reader.at < reader.tokens.len() && reader.step() {}
    reader.finish()
}

impl PhraseReader<'_, '_> {
    fn marker(&self, ahead: usize) -> Marker {
        self.tokens.get(self.at + ahead).map_or(Marker::Stop, |token| token.marker)
    }

    fn slot(&self, ahead: usize) -> Option<Slot> {
        self.tokens.get(self.at + ahead)?.slot
    }

    /// How far ahead the next token stands that is no noun or filler.
    fn past_nouns(&self, from: usize) -> usize {
        (from..)
            .find(|&ahead| {
                self.slot(ahead).is_some() || !(self.marker(ahead).is_noun() || self.marker(ahead) == Marker::Filler)
            })
            .unwrap_or(from)
    }

    /// Takes one token, and says whether the phrase goes on.
    fn step(&mut self) -> bool {
        let token = self.tokens[self.at];
        self.at += 1;
        if let Some(slot) = token.slot.and_then(|slot| self.in_context(token, slot)).or_else(|| self.other_name(token))
        {
            self.add(slot);
            return !self.is_complete();
        }
        self.phrase.cues |= token.cues;
        let is_passive = token.marker == Marker::English && self.marker(0) == Marker::Moved;
        if token.hash != 0 && !matches!(token.marker, Marker::Filler | Marker::Moved | Marker::And) && !is_passive {
            self.phrase.form = mix(self.phrase.form, token.hash);
            self.phrase.words |= 1 << (token.hash >> 58);
            self.phrase.opening = if self.phrase.opening == 0 { token.hash } else { self.phrase.opening };
        }
        match token.marker {
            // "From 1. to 2."
            Marker::Stop
                if self.phrase.has(Side::From)
                    && self.marker(0) == Marker::To
                    && self.tokens[self.at].text.starts_with(char::is_lowercase) => {}
            Marker::Stop | Marker::Ellipsis => {
                self.at -= 1;
                return false;
            }
            Marker::Open if !self.reads_brackets => self.skip_remark(),
            Marker::Open => self.noun = if self.alias(0) { self.noun } else { Marker::Unknown },
            Marker::Close if self.reads_brackets && self.phrase.slots.len() > 1 && self.side == Side::Unmarked => {
                return false;
            }
            Marker::Comma | Marker::Colon | Marker::Dash | Marker::Bar => return self.separator(token.marker),
            Marker::Move => {
                (self.has_verb, self.side) = (true, if self.side == Side::From { Side::From } else { Side::Unmarked })
            }
            Marker::From => self.mark(Side::From),
            Marker::To if self.marker(0) == Marker::Move => self.phrase.cues |= Cues::AIM,
            Marker::Arrow if self.phrase.slots.is_empty() => {}
            Marker::ToOrArticle if self.slot_end > 0 && self.at - self.slot_end <= 2 && self.strays == 0 => {
                self.towards(Marker::To)
            }
            Marker::And => self.phrase.is_english |= !self.phrase.slots.is_empty(),
            Marker::To | Marker::Arrow => self.towards(token.marker),
            Marker::On if self.side == Side::Unmarked => {
                let last = self.phrase.slots.last().filter(|last| last.is_disk() && last.side != Side::Unmarked);
                self.mark(last.map_or(Side::On, |last| last.side));
            }
            Marker::FromAfter | Marker::ToAfter => {
                if let Some(last) = self.phrase.slots.last_mut().filter(|_| self.at - self.slot_end <= 3) {
                    last.side = if token.marker == Marker::FromAfter { Side::From } else { Side::To };
                    return !(self.phrase.has(Side::From) && self.phrase.has(Side::To) && self.phrase.slots.len() > 2);
                }
            }
            Marker::Disk | Marker::Peg | Marker::Tower => self.take_noun(token.marker),
            // "No. 3 disks" is one disk.
            Marker::Several
                if self.at - 1 == self.slot_end && self.at > 2 && self.tokens[self.at - 3].marker == Marker::Id =>
            {
                self.take_noun(Marker::Disk)
            }
            Marker::Several if !self.phrase.has(Side::From) && self.side == Side::Unmarked => {
                self.phrase.is_several = true
            }
            Marker::Step | Marker::Time => self.take_step(token.marker),
            Marker::Junk => {
                self.phrase.is_spoilt |= self.side != Side::Unmarked || self.noun == Marker::Disk || !self.has_strays
            }
            Marker::Close => self.side = Side::Unmarked,
            Marker::Filler | Marker::Moved | Marker::ToOrArticle | Marker::Id | Marker::On => {}
            _ if is_passive => {}
            _ => self.stray(token.marker),
        }
        true
    }

    fn has_mover(&self) -> bool {
        self.phrase.slots.iter().any(|slot| slot.side == Side::Unmarked && slot.is_disk())
    }

    fn mark(&mut self, side: Side) {
        self.phrase.has_odd_disk |= self.noun == Marker::Disk && self.strays == 1;
        (self.side, self.noun, self.strays) = (side, Marker::Unknown, 0);
    }

    fn stray(&mut self, marker: Marker) {
        self.has_strays = true;
        self.phrase.is_english |= marker == Marker::English;
        self.has_verb &= marker != Marker::English;
        self.strays += 1;
        if self.strays > 2 {
            (self.side, self.noun) = (Side::Unmarked, Marker::Unknown);
        }
    }

    /// A word for "to", or an arrow, which also makes the peg before it the one that is left.
    fn towards(&mut self, marker: Marker) {
        let next = self.slot(self.past_nouns(0));
        let is_near = !self.after_comma && (self.at - self.slot_end <= 2 || marker == Marker::To && self.strays < 2);
        let is_open = !self.phrase.has(Side::From) && !(0..6).any(|ahead| self.marker(ahead) == Marker::From);
        let has_disk = self.phrase.slots.iter().any(Slot::is_disk);
        if let Some(last) = self.phrase.slots.last_mut().filter(|last| is_open && is_near && last.can_be_peg()) {
            // In "1 to B" the number is a disk, since the pegs have names.
            let is_disk = last.disk.is_some()
                && !has_disk
                && next.is_some_and(|next| next.is_disk() || next.disk.is_none() && last.number.is_some());
            last.side = if is_disk { last.side } else { Side::From };
        }
        self.phrase.form = mix(self.phrase.form, 1);
        self.mark(Side::To);
    }

    fn take_noun(&mut self, noun: Marker) {
        let follows = self.at - self.slot_end <= 2
            && (self.at - 1 == self.slot_end || self.tokens[self.at - 2].marker == Marker::Id);
        let precedes =
            self.slot(self.past_nouns(0)).is_some() || matches!(self.marker(0), Marker::Open | Marker::Colon);
        match self.phrase.slots.last_mut() {
            Some(last) if follows && !precedes && self.side == Side::Unmarked => {
                // "Move 1 disk" counts the disks, and "the 1st disk" names one.
                let is_count = noun == Marker::Disk
                    && last.disk == Some(Disk(1))
                    && self.at - 1 == self.slot_end
                    && (last.number.is_some() || self.tokens[self.slot_end - 1].marker == Marker::Cardinal(1));
                if is_count && self.at >= 3 && self.tokens[self.at - 3].marker != Marker::Id {
                    self.phrase.slots.pop();
                } else {
                    last.narrow(noun);
                }
            }
            _ => {
                let is_object = self.side == Side::Unmarked
                    && !self.phrase.has(Side::From)
                    && !self.phrase.slots.iter().any(Slot::is_disk);
                let is_named = precedes && (self.marker(0) != Marker::Filler || self.slot(0).is_some());
                self.phrase.is_several |= noun == Marker::Tower && is_object && !is_named && self.noun != Marker::Disk;
                (self.noun, self.strays) = (noun, 0);
            }
        }
    }

    /// Takes the number after "step" or "time", and its end if it is a span.
    fn take_step(&mut self, marker: Marker) {
        let ahead = usize::from(matches!(self.marker(0), Marker::Id | Marker::Colon));
        let Some(number) = self.slot(ahead).and_then(|slot| slot.number) else {
            let follows =
                self.at - 1 == self.slot_end && self.phrase.slots.last().is_some_and(|last| last.number.is_some());
            let last = if follows { self.phrase.slots.pop() } else { None };
            return match last {
                Some(last) => self.phrase.step = self.phrase.step.or(last.number),
                None => self.stray(marker),
            };
        };
        self.at += ahead + 1;
        if matches!(self.marker(0), Marker::Arrow | Marker::Dash)
            && marker == Marker::Time
            && self.slot(1).is_some_and(|slot| slot.number.is_some())
        {
            self.at += 2;
        }
        self.phrase.step = self.phrase.step.or((marker == Marker::Step).then_some(number));
        self.phrase.repairs |= TextRepairs::NUMBERING;
        self.side = Side::Unmarked;
    }

    /// The tokens after an opening bracket, up to its close, if they are only another name for a slot.
    fn alias(&self, ahead: usize) -> bool {
        let named = self.past_nouns(ahead);
        self.slot(named).is_some() && self.marker(self.past_nouns(named + 1)) == Marker::Close
    }

    fn skip_remark(&mut self) {
        let last = self.phrase.slots.last();
        let is_awaited = self.side != Side::Unmarked || self.noun != Marker::Unknown;
        let renames = is_awaited
            || last.is_some_and(|last| last.is_described)
            || (self.marker(0) == Marker::Disk || self.slot(0).is_some_and(|slot| slot.is_disk())) && !self.has_mover();
        if self.alias(0) && renames {
            return;
        }
        let mut depth = 1;
        while depth > 0 && self.at < self.tokens.len() {
            depth += i32::from(self.marker(0) == Marker::Open) - i32::from(self.marker(0) == Marker::Close);
            self.at += 1;
        }
        self.slot_end = if self.slot_end > 0 { self.at } else { 0 };
        self.phrase.repairs |= TextRepairs::COMMENT;
    }

    /// Whether a phrase without markers goes on past a separator.
    fn separator(&mut self, marker: Marker) -> bool {
        let slots = &self.phrase.slots;
        let is_unmarked = slots.iter().all(|slot| slot.side == Side::Unmarked) && self.side == Side::Unmarked;
        let lone_slot_follows =
            self.slot(0).is_some() && self.marker(1).is_separator() && self.marker(1) != Marker::Dash;
        let has_pegs = slots.iter().filter(|slot| slot.is_peg()).count() >= 2;
        let is_pair = marker == Marker::Comma
            && !self.has_strays
            && matches!(slots[..], [a, b] if a.number.and(b.number).is_some())
            && !self.tokens[..self.at - 1].iter().any(|token| matches!(token.marker, Marker::Comma | Marker::Colon));
        if is_unmarked && !self.reads_brackets && (is_pair || has_pegs && !lone_slot_follows) {
            self.at -= 1;
            return false;
        }
        match slots[..] {
            // "Move 3:" and "A = source".
            [only] if only.number.is_some() && marker != Marker::Comma => {
                self.phrase.may_open_with_step = self.has_verb
            }
            [.., last]
                if last.is_peg()
                    && marker == Marker::Colon
                    && last.side == Side::Unmarked
                    && slots.iter().filter(|slot| slot.is_peg()).count() == 1 =>
            {
                self.phrase.is_english = true
            }
            [] if self.phrase.cues.contains(Cues::RESTART) => self.has_strays = false,
            _ => {}
        }
        self.side = if marker == Marker::Comma { Side::Unmarked } else { self.side };
        self.after_comma |= matches!(marker, Marker::Comma | Marker::Bar | Marker::Colon);
        self.phrase.form = mix(self.phrase.form, 5 + u64::from(marker == Marker::Colon));
        true
    }

    /// What a word that could be a slot is, given its neighbours.
    fn in_context(&mut self, token: Token<'_>, slot: Slot) -> Option<Slot> {
        let (is_awaited, next) = (self.side != Side::Unmarked || self.noun != Marker::Unknown, self.marker(0));
        let sized = |disk: u32| Some(Slot { disk: Some(Disk(disk)), is_described: true, ..Slot::default() });
        let disks = self.vocabulary.disk_count as u32;
        let rank = match token.marker {
            Marker::Ordinal(rank) => Some(u32::from(rank)),
            _ => None,
        };
        match (token.marker, next) {
            (Marker::Middle, Marker::Disk) => Some(Slot { disk: (disks == 3).then_some(Disk(2)), ..sized(2)? }),
            (Marker::Ordinal(_), Marker::Smallest | Marker::Largest) => {
                self.at += 1;
                sized(if next == Marker::Smallest { rank? } else { (disks + 1).saturating_sub(rank?) })
            }
            (Marker::Smallest | Marker::Largest, _)
                if self.at >= 2 && self.tokens[self.at - 2].text.eq_ignore_ascii_case("next") =>
            {
                Some(Slot { disk: None, ..slot })
            }
            (Marker::Ordinal(_), Marker::Disk) => sized(rank?),
            (Marker::Ordinal(_) | Marker::Last, _)
                if slot.is_described && !(is_awaited || matches!(next, Marker::Peg | Marker::Tower)) =>
            {
                None
            }
            (Marker::Cardinal(number), _) if is_awaited && self.noun != Marker::Unknown => {
                Some(Slot::number(&number.to_string(), number.into(), self.vocabulary))
            }
            (Marker::Cardinal(_), _) if next != Marker::Disk || self.side != Side::Unmarked => None,
            (Marker::Left | Marker::Right | Marker::Source | Marker::Target, Marker::Disk | Marker::Several) => None,
            (Marker::ToOrArticle, Marker::Peg | Marker::Tower) if self.slot(1).is_some() => None,
            // A name that is also a word, such as Spanish "a".
            (
                Marker::From
                | Marker::To
                | Marker::ToOrArticle
                | Marker::Move
                | Marker::Disk
                | Marker::Peg
                | Marker::Time
                | Marker::Filler,
                _,
            ) if self.side == Side::Unmarked => {
                let has_words = self
                    .tokens
                    .iter()
                    .any(|token| token.slot.is_none() && token.hash != 0 && token.marker != Marker::Move);
                let leads = self.slot(self.past_nouns(0)).is_some()
                    || next.is_noun()
                    || self.phrase.is_english
                    || next == Marker::Colon && token.marker == Marker::Time;
                let is_word = self.noun == Marker::Unknown && leads && (has_words || token.text.len() > 1);
                let is_to = matches!(token.marker, Marker::To | Marker::ToOrArticle);
                (!is_word || is_to && self.phrase.slots.is_empty() && !next.is_noun()).then_some(slot)
            }
            _ if token.text == "I"
                && !is_awaited
                && matches!(next, Marker::Move | Marker::Filler | Marker::Unknown | Marker::English) =>
            {
                None
            }
            _ => Some(slot),
        }
    }

    /// A word that stands where only a peg can, as a name that the puzzle lacks.
    fn other_name(&mut self, token: Token<'_>) -> Option<Slot> {
        let ends = self.slot(self.past_nouns(0)).is_none()
            && (self.marker(0).is_separator() || matches!(self.marker(0), Marker::To | Marker::Arrow | Marker::Peg));
        let is_placed = matches!(self.side, Side::From | Side::To) && self.strays == 0
            || self.marker(0) == Marker::Arrow && self.at == 1;
        let has_other = self.phrase.slots.iter().any(|slot| matches!(slot.peg, PegRef::Other(26..)));
        let is_likely = self.side != Side::To
            || has_other
            || self.vocabulary.names_pegs_by_words()
                && token.text.starts_with(char::is_uppercase)
                && token.text.len() > 3;
        if token.marker != Marker::Unknown
            || token.hash == 0
            || self.noun == Marker::Disk
            || !(ends && is_placed && is_likely)
        {
            return None;
        }
        let known = self.other_names.iter().position(|name| name.eq_ignore_ascii_case(token.text));
        let index = known.unwrap_or(self.other_names.len());
        if known.is_none() && index < OTHER_NAMES {
            self.other_names.push(token.text.into());
        }
        self.phrase.needs_repeating = !self.phrase.slots.iter().any(|slot| matches!(slot.peg, PegRef::Peg(_)));
        Some(Slot { peg: PegRef::Other(26 + index as u16), ..Slot::default() })
    }

    fn add(&mut self, mut slot: Slot) {
        slot.narrow(self.noun);
        slot.side = self.side;
        let between = &self.tokens[self.slot_end..self.at - 1];
        let only =
            |allowed: &[Marker]| between.iter().all(|token| token.marker.is_noun() || allowed.contains(&token.marker));
        let slots = &mut self.phrase.slots;
        match slots.last().copied() {
            // A name after a description replaces it: "the smallest disk (1)", "target peg C", "Source: A".
            Some(last)
                if last.is_described
                    && last.letter.is_none()
                    && only(&[Marker::Open, Marker::Colon])
                    && (last.is_disk() || slot.can_be_peg())
                    && (!between.is_empty()
                        || last.side != Side::Unmarked
                        || last.is_disk() && slot.disk.is_some())
                    && !(last.is_disk() && between.last().is_some_and(|token| token.marker == Marker::Colon)) =>
            {
                slots.pop();
                let is_key = last.side == Side::Unmarked && matches!(last.peg, PegRef::Source | PegRef::Target);
                self.phrase.needs_repeating |= is_key && !slots.iter().any(Slot::is_disk);
                slot.narrow(if last.is_disk() { Marker::Disk } else { Marker::Peg });
                if matches!(slot.peg, PegRef::Other(_)) || slot.is_described || slot.is_disk() && slot.disk.is_none() {
                    slot = if last.is_disk() {
                        Slot { disk: last.disk.or(slot.disk), letter: slot.letter, ..last }
                    } else {
                        last
                    };
                }
                slot.side = if !is_key {
                    last.side
                } else if last.peg == PegRef::Source {
                    Side::From
                } else {
                    Side::To
                };
            }
            // "Left (L)" is one peg.
            Some(last) if last.is_peg() && last.peg == slot.peg && !between.is_empty() && only(&[Marker::Open]) => {
                slots.pop();
                slot.side = last.side;
            }
            Some(last)
                if last.side == Side::Unmarked
                    && slot.side == Side::Unmarked
                    && last.is_disk()
                    && (slot.is_disk()
                        || slot.number.is_some() && between.iter().any(|token| token.marker == Marker::And))
                    && !between.is_empty()
                    && only(&[Marker::Comma, Marker::And, Marker::Dash]) =>
            {
                self.phrase.is_several = true;
                slot.narrow(Marker::Disk);
            }
            _ if slot.side == Side::Unmarked
                && self.noun == Marker::Disk
                && !slots.iter().any(|slot| matches!(slot.side, Side::From | Side::To)) =>
            {
                // The disk that moves is the last one named before the pegs.
                slots.retain(|slot| {
                    slot.number.is_some() && slot.side == Side::Unmarked
                        || self.has_strays && !self.has_verb && slot.side == Side::Unmarked && slot.can_be_peg()
                });
                self.phrase.is_several &= !self.has_verb || between.iter().all(|token| token.marker != Marker::Move);
            }
            _ => {}
        }
        if slot.is_disk() && slot.side != Side::Unmarked && self.strays > 0 {
            slot.side = Side::Unmarked;
        }
        if slots.is_full() {
            slots.remove(0);
        }
        slots.push(slot);
        self.phrase.form = mix(self.phrase.form, 2);
        (self.side, self.noun, self.strays, self.slot_end, self.after_comma) =
            (Side::Unmarked, Marker::Unknown, 0, self.at, false);
    }

    /// Whether the move has ended with the slot just added.
    fn is_complete(&mut self) -> bool {
        let last = self.phrase.slots[self.phrase.slots.len() - 1];
        let has_from = self.phrase.has(Side::From);
        if !(self.phrase.has(Side::To) || has_from && last.side == Side::On && self.has_verb) {
            return false;
        }
        if matches!(self.marker(0), Marker::Peg | Marker::Tower) && self.slot(0).is_none() && self.slot(1).is_none() {
            self.at += 1;
            self.slot_end = self.at;
        }
        let ahead = usize::from(matches!(self.marker(0), Marker::Open | Marker::Comma | Marker::Colon));
        let (next, named) = (self.marker(0), self.past_nouns(ahead));
        let is_alias = next == Marker::Open && self.alias(1)
            || next != Marker::Comma
                && self.slot(named).is_some()
                && (next.is_noun() || matches!(last.peg, PegRef::Source | PegRef::Spare | PegRef::Target));
        let goes_on = last.is_described && last.letter.is_none() && is_alias
            || last.is_disk() && last.side == Side::To && next == Marker::On
            || !has_from
                && (matches!(next, Marker::To | Marker::Arrow)
                    || (0..4).any(|ahead| matches!(self.marker(ahead), Marker::From | Marker::FromAfter)))
            || !self.has_mover()
                && (self.marker(ahead) == Marker::Disk
                    || next == Marker::Open && self.slot(1).is_some_and(|slot| slot.is_disk()))
                && self.slot(named).is_some()
                && matches!(self.marker(named + 1), Marker::Stop | Marker::Close);
        !goes_on || !self.phrase.is_marked() && next == Marker::Stop
    }

    fn finish(mut self) -> (Phrase, usize) {
        let third = self.past_nouns(1);
        let has_third = matches!(self.marker(0), Marker::Or | Marker::To | Marker::Arrow)
            && self.slot(third).is_some_and(|slot| slot.can_be_peg())
            && !matches!(self.marker(third + 1), Marker::Colon | Marker::Open | Marker::Several | Marker::Disk);
        let phrase = &mut self.phrase;
        phrase.is_spoilt |= has_third
            || matches!(self.side, Side::From | Side::To) && !phrase.has(Side::To) && !phrase.slots.is_empty();
        phrase.tone = match () {
            _ if phrase.cues.intersects(Cues::AIM | Cues::DENIAL) => Tone::Aim,
            _ if !self.has_strays && (self.has_verb || !phrase.has(Side::On) || phrase.has(Side::To)) => Tone::Plain,
            _ if self.has_verb => Tone::Ordered,
            _ => Tone::Told,
        };
        phrase.repairs.set(TextRepairs::COMMENT, self.has_strays || phrase.repairs.contains(TextRepairs::COMMENT));
        for slot in phrase.slots.iter().filter(|slot| slot.is_described) {
            phrase.repairs |= if slot.is_disk() { TextRepairs::SIZE } else { TextRepairs::DESCRIBED_PEG };
        }
        (self.phrase, self.at)
    }
}
