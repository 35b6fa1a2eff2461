//! Reads the tokens of one clause into a phrase.
//!
//! Markers give each slot its side. What they leave open, `roles` settles for the whole list.

use super::claim::PegRef;
use super::markers::{Cues, Marker, mix};
use super::noun::named;
use super::phrase::{Phrase, Tone};
use super::repairs::TextRepairs;
use super::token::{Side, Slot, Token, marker_at};
use super::vocabulary::Vocabulary;

/// A move has at most this many tokens before its end.
const LONGEST: usize = 96;
/// The most names that the puzzle lacks which a reading tells apart.
const OTHER_NAMES: usize = 256;

/// What the markers since the last slot say of the next.
#[derive(Clone, Copy, Default)]
struct Pending {
    side: Side,
    /// Unknown words, and whether a disk's noun or a separator has come.
    strays: usize,
    has_disk_noun: bool,
    is_parted: bool,
    /// A comma, a dash or "and" has come, as in a list of disks.
    is_listed: bool,
}

/// Reads phrases from tokens.
pub(super) struct PhraseReader<'a, 't> {
    /// The tokens that are yet to be read.
    rest: &'a [Token<'t>],
    vocabulary: &'a Vocabulary,
    other_names: &'a mut Vec<String>,
    phrase: Phrase,
    pending: Pending,
    has_verb: bool,
    has_strays: bool,
    is_tower: bool,
}

impl<'a, 't> PhraseReader<'a, 't> {
    pub fn new(tokens: &'a [Token<'t>], vocabulary: &'a Vocabulary, other_names: &'a mut Vec<String>) -> Self {
        let (rest, phrase, pending) = (&tokens[..tokens.len().min(LONGEST)], Phrase::default(), Pending::default());
        PhraseReader {
            rest,
            vocabulary,
            other_names,
            phrase,
            pending,
            has_verb: false,
            has_strays: false,
            is_tower: false,
        }
    }

    /// The phrase, and how many tokens it takes. What stands in brackets is a remark, unless it `reads_brackets`.
    pub fn read(mut self, reads_brackets: bool) -> (Phrase, usize) {
        let length = self.rest.len();
        while !self.rest.is_empty() && self.step(reads_brackets) {}
        // "To B or C", "to B and then to C".
        let is_link = |ahead: &usize| matches!(self.marker(*ahead), Marker::Comma | Marker::And | Marker::Filler);
        let onward = (0..4).take_while(is_link).count();
        let is_peg = |slot: Slot| slot.can_be_peg() && (onward == 0 || !slot.is_description());
        let is_third =
            |(slot, end)| is_peg(slot) && !matches!(self.marker(end), Marker::Colon | Marker::Open | Marker::Several);
        let has_third = matches!(self.marker(onward), Marker::Or | Marker::To | Marker::Arrow)
            && self.named(onward + 1).is_some_and(is_third);
        let mut phrase = self.phrase;
        phrase.is_spoilt |= has_third || matches!(self.pending.side, Side::From | Side::To) && !phrase.has(Side::To);
        phrase.tone = match (self.has_strays, self.has_verb) {
            _ if phrase.cues.intersects(Cues::AIM | Cues::DENIAL) => Tone::Aim,
            (false, has_verb) if has_verb || !phrase.has(Side::On) || phrase.has(Side::To) => Tone::Plain,
            (_, true) => Tone::Ordered,
            (_, false) => Tone::Told,
        };
        phrase.repairs |= if self.has_strays { TextRepairs::COMMENT } else { TextRepairs::empty() };
        for slot in phrase.slots.iter().filter(|slot| slot.is_described) {
            phrase.repairs |= if slot.is_disk() { TextRepairs::SIZE } else { TextRepairs::DESCRIBED_PEG };
        }
        (phrase, length - self.rest.len())
    }

    fn marker(&self, ahead: usize) -> Marker {
        marker_at(self.rest, ahead)
    }

    /// The slot that stands so far ahead, after any fillers, and where it ends.
    fn named(&self, ahead: usize) -> Option<(Slot, usize)> {
        let start =
            (ahead..self.rest.len()).find(|&at| self.marker(at) != Marker::Filler || self.rest[at].slot.is_some())?;
        named(&self.rest[start..], self.vocabulary).map(|(slot, length)| (slot, start + length))
    }

    /// Takes a slot or a token, and says whether the phrase goes on.
    fn step(&mut self, reads_brackets: bool) -> bool {
        let token = self.rest[0];
        let found = if self.is_word(token) { None } else { named(self.rest, self.vocabulary) };
        if let Some((slot, length)) = found.or_else(|| self.other_name(token)) {
            self.rest = &self.rest[length..];
            self.add(slot);
            return !self.is_complete();
        }
        let is_over = match token.marker {
            Marker::Comma | Marker::Colon | Marker::Dash | Marker::Bar => !reads_brackets && self.ends_unmarked_move(),
            marker => matches!(marker, Marker::Stop | Marker::Ellipsis),
        };
        if !is_over {
            self.rest = &self.rest[1..];
            self.take(token, reads_brackets);
        }
        let closes = token.marker == Marker::Close && reads_brackets && self.phrase.slots.len() > 1;
        !is_over && !closes
    }

    /// Whether a word that could be a slot is an ordinary word here: Spanish "a", "I", "first", "two".
    fn is_word(&self, token: Token<'_>) -> bool {
        let Some(slot) = token.slot else { return false };
        let (is_awaited, next) = (self.pending.side != Side::Unmarked, self.marker(1));
        match token.marker {
            Marker::Ordinal(_) | Marker::Last | Marker::Cardinal(_) if slot.is_described => {
                !(is_awaited || next.is_noun() || matches!(next, Marker::Smallest | Marker::Largest))
            }
            Marker::ToOrArticle if next.is_noun() && (self.named(1).is_some() || !is_awaited) => true,
            Marker::To | Marker::ToOrArticle => {
                !is_awaited
                    && (self.phrase.is_english
                        || self.phrase.words != 0 && !self.phrase.slots.is_empty() && self.named(1).is_some())
            }
            Marker::From | Marker::Move | Marker::Time | Marker::Filler => {
                !is_awaited && (next == Marker::Colon || self.named(1).is_some() && token.text.len() > 1)
            }
            _ => {
                token.text == "I"
                    && !is_awaited
                    && matches!(next, Marker::Move | Marker::Filler | Marker::Unknown | Marker::English)
            }
        }
    }

    /// A word that stands where only a peg can, as a name that the puzzle lacks.
    fn other_name(&mut self, token: Token<'_>) -> Option<(Slot, usize)> {
        let is_placed = match self.pending.side {
            Side::To => {
                let is_name = self.vocabulary.names_pegs_by_words()
                    && token.text.starts_with(char::is_uppercase)
                    && token.text.len() > 3;
                is_name || self.phrase.slots.iter().any(|slot| matches!(slot.peg, PegRef::Other(26..)))
            }
            side => side == Side::From || self.marker(1) == Marker::Arrow && self.phrase.form == 0,
        };
        if !(is_placed
            && self.pending.strays == 0
            && token.marker == Marker::Unknown
            && token.hash != 0
            && self.marker(1).is_end())
        {
            return None;
        }
        let known = self.other_names.iter().position(|name| name.eq_ignore_ascii_case(token.text));
        let index = known.unwrap_or(self.other_names.len());
        self.other_names.extend(Some(token.text.to_string()).filter(|_| known.is_none() && index < OTHER_NAMES));
        self.phrase.needs_repeating = !self.phrase.slots.iter().any(|slot| matches!(slot.peg, PegRef::Peg(_)));
        Some((Slot { peg: PegRef::Other(26 + index as u16), ..Slot::default() }, 1))
    }

    /// Whether the separator that comes next ends a move that has no markers, as in `A B, A C`.
    fn ends_unmarked_move(&self) -> bool {
        let slots = &self.phrase.slots;
        let has_pegs = slots.iter().filter(|slot| slot.is_peg()).count() > 1;
        let has_more = self
            .named(1)
            .is_some_and(|(_, end)| matches!(self.marker(end), Marker::Comma | Marker::Bar | Marker::Stop));
        let is_pair = self.marker(0) == Marker::Comma
            && self.phrase.form == mix(mix(0, 2), 2)
            && slots.iter().all(|slot| slot.number.is_some());
        self.pending.side == Side::Unmarked
            && slots.iter().all(|slot| slot.side == Side::Unmarked)
            && (is_pair || has_pegs && !has_more)
    }

    /// Takes a token that is no slot.
    fn take(&mut self, token: Token<'_>, reads_brackets: bool) {
        let (next, follows_slot) = (self.marker(0), !self.pending.is_parted && self.pending.strays == 0);
        let is_filler = matches!(token.marker, Marker::Filler | Marker::Moved | Marker::And)
            || token.marker == Marker::English && next == Marker::Moved;
        let is_remark = token.marker == Marker::Open
            && !reads_brackets
            && (self.pending.side == Side::Unmarked || !self.is_bracketed_slot());
        let (phrase, pending) = (&mut self.phrase, &mut self.pending);
        phrase.cues |= token.cues;
        if token.hash != 0 && !is_filler {
            (phrase.form, phrase.words) = (mix(phrase.form, token.hash), phrase.words | 1 << (token.hash >> 58));
            phrase.opening = if phrase.opening == 0 { token.hash } else { phrase.opening };
        }
        pending.is_listed &= is_filler;
        let is_object = pending.side == Side::Unmarked && !phrase.has(Side::From);
        let (is_unsided, last) = (pending.side == Side::Unmarked, phrase.slots.last().copied());
        match token.marker {
            Marker::Open if is_remark => self.skip_remark(),
            Marker::Close => pending.side = Side::Unmarked,
            // "To rest on disk 2".
            Marker::On if !is_unsided => pending.strays = 0,
            Marker::Comma | Marker::Colon | Marker::Dash | Marker::Bar | Marker::And => self.separator(token.marker),
            Marker::Move => {
                (self.has_verb, pending.side) =
                    (true, if pending.side == Side::From { Side::From } else { Side::Unmarked })
            }
            Marker::From => {
                // The "de" of Dutch "de grote schijf van A" was an article.
                if let [only] = &mut phrase.slots[..]
                    && only.is_disk()
                {
                    only.side = Side::Unmarked;
                }
                self.mark(Side::From);
            }
            Marker::To if next == Marker::Move => phrase.cues |= Cues::AIM,
            Marker::To => self.towards(),
            Marker::Arrow if last.is_some() && !(pending.is_parted && phrase.is_english) => self.towards(),
            Marker::ToOrArticle if last.is_some() && is_unsided && follows_slot => self.towards(),
            // The peg in "from disk 2 on A" is on the side of its disk.
            Marker::On => self.mark(
                last.filter(|last| last.is_disk() && last.side != Side::Unmarked).map_or(Side::On, |last| last.side),
            ),
            Marker::FromAfter | Marker::ToAfter if let Some(last) = phrase.slots.last_mut() => {
                last.side = if token.marker == Marker::FromAfter { Side::From } else { Side::To };
            }
            Marker::Disk => pending.has_disk_noun = true,
            Marker::Several => phrase.is_several |= is_object,
            Marker::Tower if is_object && !phrase.has_mover() && !pending.has_disk_noun => {
                (phrase.is_several, self.is_tower) = (true, true)
            }
            Marker::Step | Marker::Time => self.take_step(token.marker),
            Marker::Junk => phrase.is_spoilt |= !is_unsided || pending.has_disk_noun || !self.has_strays,
            Marker::Open | Marker::Arrow | Marker::ToOrArticle | Marker::Id | Marker::Peg | Marker::Tower => {}
            _ if is_filler => {}
            marker => self.stray(marker),
        }
    }

    fn is_bracketed_slot(&self) -> bool {
        self.named(0).is_some_and(|(_, end)| self.marker(end) == Marker::Close)
    }

    fn skip_remark(&mut self) {
        let mut depth = 1;
        let ends = |token: &Token<'_>| {
            depth += i32::from(token.marker == Marker::Open) - i32::from(token.marker == Marker::Close);
            depth == 0
        };
        self.rest = &self.rest[self.rest.iter().position(ends).map_or(self.rest.len(), |close| close + 1)..];
        self.phrase.repairs |= TextRepairs::COMMENT;
    }

    fn stray(&mut self, marker: Marker) {
        self.phrase.is_english |= marker == Marker::English;
        (self.has_strays, self.has_verb) = (true, self.has_verb && marker != Marker::English);
        self.phrase.is_led_in = false;
        self.pending.strays += 1;
        if self.pending.strays > 2 {
            self.pending.side = Side::Unmarked;
        }
    }

    fn separator(&mut self, marker: Marker) {
        let (phrase, pending) = (&mut self.phrase, &mut self.pending);
        match (marker, &phrase.slots[..]) {
            // "A and B" and "A = source" are no moves, and the number of "Move 3:" may be no disk.
            (Marker::And, [_, ..]) => phrase.is_english = true,
            (Marker::Colon, [only]) if only.is_peg() && only.side == Side::Unmarked => phrase.is_english = true,
            (Marker::Colon | Marker::Dash, [only]) if only.number.is_some() => {
                phrase.may_open_with_step = self.has_verb
            }
            (Marker::Colon, []) => {
                self.has_strays &= !phrase.cues.contains(Cues::RESTART);
                (phrase.is_led_in, phrase.is_several) =
                    (true, phrase.is_several && (self.is_tower || !self.has_strays));
            }
            (Marker::Comma, _) => pending.side = Side::Unmarked,
            _ => {}
        }
        pending.is_listed = matches!(marker, Marker::Comma | Marker::Dash | Marker::And);
        pending.is_parted |= marker != Marker::Dash;
        if matches!(marker, Marker::Comma | Marker::Colon | Marker::Bar) {
            phrase.form = mix(phrase.form, 5);
        }
    }

    fn mark(&mut self, side: Side) {
        self.phrase.has_odd_disk |= self.pending.has_disk_noun && self.pending.strays == 1;
        self.pending = Pending { side, ..Pending::default() };
    }

    /// A word for "to", or an arrow, also makes the peg before it the one that is left.
    fn towards(&mut self) {
        let has_from = self.phrase.has(Side::From) || (0..6).any(|ahead| self.marker(ahead) == Marker::From);
        let is_near = !self.pending.is_parted && self.pending.strays < 2;
        // In "1 to B" the number is a disk, since the pegs have names.
        let names_next = self.named(0).is_some_and(|(next, _)| {
            next.number.is_none() && (next.is_disk() || next.letter.is_some() || next.is_described)
        });
        let is_disk = |last: &Slot| last.is_disk() || last.disk.is_some() && names_next;
        if let Some(last) = self.phrase.slots.last_mut().filter(|last| !has_from && is_near && !is_disk(last)) {
            last.side = Side::From;
        }
        self.phrase.form = mix(self.phrase.form, 1);
        self.mark(Side::To);
    }

    /// Takes the number beside "step" or "time", and the end of a span of time.
    fn take_step(&mut self, marker: Marker) {
        let ahead = usize::from(matches!(self.marker(0), Marker::Id | Marker::Colon));
        let value = |at: usize| self.rest.get(at).and_then(Token::value);
        let number = if let Some(number) = value(ahead) {
            let is_span =
                marker == Marker::Time && self.marker(ahead + 1) == Marker::Arrow && value(ahead + 2).is_some();
            self.rest = &self.rest[ahead + if is_span { 3 } else { 1 }..];
            Some(number)
        } else if self.phrase.slots.last().is_some_and(|last| last.number.is_some()) && !self.pending.is_parted {
            self.phrase.slots.pop().and_then(|last| last.number).map(u64::from)
        } else {
            return self.stray(marker);
        };
        self.phrase.step = self.phrase.step.or(number.filter(|_| marker == Marker::Step));
        self.phrase.repairs |= TextRepairs::NUMBERING;
    }

    fn add(&mut self, mut slot: Slot) {
        let (pending, key) =
            (std::mem::take(&mut self.pending), self.named(1).filter(|_| self.marker(0) == Marker::Colon));
        // Unknown words part "to" from a disk, as in "to free disk 2".
        slot.side = if slot.is_disk() && pending.strays > 0 && pending.side == Side::To {
            Side::Unmarked
        } else {
            pending.side
        };
        slot.is_apart = self.phrase.form == 0 || self.marker(0).is_separator();
        let phrase = &mut self.phrase;
        if let (Side::Unmarked, PegRef::Source | PegRef::Target, Some((value, end))) = (slot.side, slot.peg, key) {
            // "Source: A".
            slot = Slot { side: if slot.peg == PegRef::Source { Side::From } else { Side::To }, disk: None, ..value };
            (self.rest, phrase.needs_repeating) = (&self.rest[end..], !phrase.has_mover());
        } else if slot.side == Side::Unmarked
            && pending.is_listed
            && phrase.slots.last().is_some_and(|last| last.is_disk() && last.side == Side::Unmarked)
        {
            phrase.is_several |= slot.is_disk() || phrase.is_english && slot.number.is_some();
        } else if slot.side == Side::Unmarked
            && slot.is_disk()
            && self.has_verb
            && !phrase.has(Side::From)
            && !phrase.has(Side::To)
        {
            // The disk after the verb is the one that moves, whatever the words before it named.
            phrase.slots.retain(|slot| slot.number.is_some() && slot.side == Side::Unmarked);
            phrase.is_several &= !pending.is_parted;
        }
        if phrase.slots.is_full() {
            phrase.slots.remove(0);
        }
        phrase.slots.push(slot);
        phrase.form = mix(phrase.form, 2);
    }

    /// Whether the move has ended with the slot just added.
    fn is_complete(&mut self) -> bool {
        let (phrase, next) = (&self.phrase, self.marker(0));
        let (last, has_from) = (phrase.slots[phrase.slots.len() - 1], phrase.has(Side::From));
        let awaits_from = !has_from
            && (matches!(next, Marker::To | Marker::Arrow)
                || (0..4).any(|ahead| matches!(self.marker(ahead), Marker::From | Marker::FromAfter)));
        let has_to = phrase.has(Side::To) || has_from && last.side == Side::On && self.has_verb;
        if !has_to || awaits_from || last.is_disk() && next == Marker::On {
            return false;
        }
        // The disk may come last, as in "A → B (disk 1)".
        let disk = self.named(usize::from(next.is_separator() && next != Marker::Stop)).filter(|_| !phrase.has_mover());
        if let Some((disk, end)) =
            disk.filter(|(disk, end)| disk.is_disk() && matches!(self.marker(*end), Marker::Stop | Marker::Close))
        {
            self.rest = &self.rest[end..];
            self.add(disk);
        }
        true
    }
}
