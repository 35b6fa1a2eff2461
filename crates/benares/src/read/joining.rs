//! How a line that makes a move relates to the list before it.
//!
//! A list is lines of one form, or lines whose numbers run on. Numbers that start again, or the same opening again,
//! begin another. A line of another form is played if it stands inside the list.

use super::attempt::{Attempt, Kind};
use super::between::Between;
use super::claim::{Claim, PegRef};
use super::entry::{Entry, Lead};
use super::markers::Cues;
use super::phrase::Tone;

/// How many moves of other forms may stand in a row inside a list.
const LONGEST_DETOUR: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Continues,
    /// It continues the list as a new part, which is numbered or written afresh.
    Joins,
    Begins,
    /// It tells the move before it a second time.
    Repeats,
    /// It tells the move after it.
    Announces,
    /// It names a move without making it.
    Mentions,
    Unrelated,
}

/// A move, with what stands round it.
pub(super) struct Context<'a> {
    pub entry: &'a Entry,
    pub claim: &'a Claim,
    pub between: &'a Between,
    pub ahead: &'a [Entry],
}

impl Context<'_> {
    fn next(&self) -> Option<&Entry> {
        self.ahead.iter().find(|entry| entry.moves_disks())
    }

    fn next_has_next_label(&self) -> bool {
        self.next()
            .zip(self.entry.label)
            .is_some_and(|(next, label)| next.label == label.checked_add(1) && next.claim().is_some())
    }

    /// An aim, or a heading with moves under it.
    fn is_title(&self) -> bool {
        let has_moves_under = self.entry.shape.is_heading && self.next().is_some_and(|next| !next.shape.is_heading);
        (self.entry.phrase.tone == Tone::Aim || has_moves_under) && !self.next_has_next_label()
    }

    pub fn relation<P>(&self, list: Option<&Attempt<P>>) -> Relation {
        let (entry, between) = (self.entry, self.between);
        if list.is_some_and(|list| list.is_left_open && list.last.phrase_form == entry.phrase.form) {
            return Relation::Continues;
        }
        let Some(list) = list.filter(|list| list.kind != Kind::Brackets && !list.opening.is_empty()) else {
            return if self.is_title() { Relation::Mentions } else { Relation::Begins };
        };
        let (has_form, runs_on) = (list.forms.contains(&entry.form()), list.runs_on(entry));
        if self.is_title() && !has_form && !(runs_on && entry.phrase.tone == Tone::Aim) {
            return Relation::Mentions;
        }
        if runs_on && !entry.cues.contains(Cues::RESTART) {
            return Relation::Continues;
        }
        if between.cues.contains(Cues::RESTART) || list.is_example && between.talk > 0 {
            return Relation::Begins;
        }
        if self.numbers_start_again(list) {
            return if self.is_next_part(list) { Relation::Joins } else { Relation::Begins };
        }
        let resumes = || {
            self.ahead
                .iter()
                .filter(|entry| entry.moves_disks())
                .take(LONGEST_DETOUR)
                .any(|later| self.resumes(list, later))
        };
        if self.repeats_last(list) && (between.talk == 0 || has_form || resumes()) {
            return Relation::Repeats;
        }
        match (has_form, resumes()) {
            (true, _) if self.opens_again(list) => Relation::Begins,
            (true, _) => Relation::Continues,
            // A row of numbers that spells a stack is a picture.
            (false, _)
                if entry.phrase.needs_repeating
                    && entry.phrase.words == 0
                    && (between.talk == 0 || !entry.is_regular) =>
            {
                Relation::Unrelated
            }
            (false, true) => self.inside(list),
            (false, false) => self.after(list),
        }
    }

    /// Whether a later line takes up the list.
    fn resumes<P>(&self, list: &Attempt<P>, later: &Entry) -> bool {
        let goes_back = later.label.is_some_and(|label| list.label.is_none_or(|last| label <= last));
        let opens = later.claim().is_some_and(|claim| {
            opens_like(list, claim)
                && list.opening[0].agrees(claim)
                && list.first_disk_on != claim.from
                && claim.disk.is_some()
        });
        later.claim().is_some() && (list.runs_on(later) || list.forms.contains(&later.form()) && !goes_back && !opens)
    }

    fn numbers_start_again<P>(&self, list: &Attempt<P>) -> bool {
        let has_talk = self.between.talk > 0;
        match (list.label, self.entry.label) {
            (_, None) => false,
            (None, Some(label)) => (0..=1).contains(&label) || has_talk && label != list.moves as i64 + 1,
            // Every item may be numbered 1.
            (Some(last), Some(label)) if last == label && label <= 1 => {
                has_talk && (self.next_has_next_label() || self.between.cues.contains(Cues::OPENING))
            }
            (Some(last), Some(label)) => label <= last && (has_talk || (0..=1).contains(&label)),
        }
    }

    /// Whether a title makes this the next part of the list, or it takes the first disk from where the list left it.
    fn is_next_part<P>(&self, list: &Attempt<P>) -> bool {
        let (between, first) = (self.between, &list.opening[0]);
        let takes_first_disk = self.claim.from == list.first_disk_on
            && self.claim.from != PegRef::Unsaid
            && self.claim.from != first.from
            && self.claim.disk.zip(first.disk).is_none_or(|(a, b)| a == b);
        let is_listed = self.entry.is_regular || self.entry.phrase.tone == Tone::Plain;
        let is_titled =
            between.has_title && is_listed && !self.has_same_opening(list) || takes_first_disk && between.talk > 0;
        !between.cues.intersects(Cues::REMARK | Cues::RETRACTION)
            && (between.cues.contains(Cues::PART)
                || is_titled
                    && list.kind == Kind::Lines
                    && (list.label.is_some() || self.entry.label.is_none())
                    && !between.cues.contains(Cues::OPENING))
    }

    /// Whether the first two moves come again, though the list has moved its first disk away.
    fn has_same_opening<P>(&self, list: &Attempt<P>) -> bool {
        let next = self.next().and_then(Entry::claim);
        opens_like(list, self.claim)
            && list.opening[0].agrees(self.claim)
            && list.opening.get(1).zip(next).is_some_and(|(second, next)| second.agrees(next))
    }

    fn opens_again<P>(&self, list: &Attempt<P>) -> bool {
        let cues = self.between.cues;
        let is_announced =
            cues.intersects(Cues::RETRACTION | Cues::OPENING) && !cues.contains(Cues::PART) && self.next().is_some();
        let has_break = self.between.talk > 0 || self.between.has_blank && list.moves > 2;
        has_break && self.has_same_opening(list) || is_announced && opens_like(list, self.claim)
    }

    fn repeats_last<P>(&self, list: &Attempt<P>) -> bool {
        let (entry, last) = (self.entry, &list.last);
        let is_written_alike = entry.form() == last.form
            || entry.phrase.words == last.words
                && entry.phrase.opening == last.opening
                && entry.indent == last.indent
                && entry.excerpt.line != list.lines.1;
        let explains = entry.indent > last.indent + 1
            && self.claim.from == PegRef::Unsaid
            && self.claim.to == last.claim.to
            && last.claim.disk.is_none();
        (last.claim.agrees(self.claim) || explains) && !is_written_alike
    }

    /// A line of another form, after which the list goes on.
    fn inside<P>(&self, list: &Attempt<P>) -> Relation {
        let announces = self.next().and_then(Entry::claim).is_some_and(|next| next.agrees(self.claim));
        let is_aside = list.label.is_some() && self.entry.label.is_none() || self.entry.excerpt.line == list.lines.1;
        match self.entry.phrase.tone {
            _ if announces && self.entry.phrase.words != list.last.words => Relation::Announces,
            Tone::Told if is_aside && !self.entry.is_regular => Relation::Mentions,
            _ => Relation::Continues,
        }
    }

    /// A line of another form, after which the list does not go on.
    fn after<P>(&self, list: &Attempt<P>) -> Relation {
        let (entry, between) = (self.entry, self.between);
        // How firmly a line belongs to what it touches: across a blank line, only directly, or not at all.
        let reach = |tone: Tone, is_regular: bool| match tone {
            Tone::Plain => 2,
            Tone::Ordered => 1 + u8::from(is_regular),
            _ if is_regular => 1,
            _ => 0,
        };
        let distance = if between.talk > 0 { 3 } else { 1 + u8::from(between.has_blank) };
        let list_reach = if list.last.is_unproved {
            0
        } else {
            reach(list.last.tone, list.kind == Kind::Lines || list.last.is_led_in)
        };
        let is_story = list.kind == Kind::Prose
            && !entry.is_regular
            && list.last.tone != Tone::Plain
            && entry.shape.lead == Lead::Nothing;
        match () {
            _ if list_reach.min(reach(entry.phrase.tone, entry.is_regular)) >= distance => Relation::Continues,
            _ if entry.excerpt.line == list.lines.1 && entry.phrase.tone == Tone::Plain => Relation::Continues,
            _ if is_story
                && between.talk < 2
                && !between.cues.intersects(Cues::REMARK | Cues::RETRACTION | Cues::OPENING) =>
            {
                Relation::Continues
            }
            _ if entry.phrase.tone != Tone::Told && self.is_next_part(list) => Relation::Joins,
            _ => Relation::Begins,
        }
    }
}

/// Whether a move starts as the list did, though the list has moved its first disk away.
fn opens_like<P>(list: &Attempt<P>, claim: &Claim) -> bool {
    let first = &list.opening[0];
    let is_same_disk = first.disk.zip(claim.disk).is_none_or(|(a, b)| a == b);
    claim.from != PegRef::Unsaid && claim.from == first.from && list.first_disk_on != first.from && is_same_disk
}
