//! Holds entries back until there are enough to settle their roles and to look ahead.
//!
//! Once a list has shown one form for long enough, it is steady: further lines of that form are played as they come.

use super::attempt::Attempt;
use super::attempts::{Attempts, Audience};
use super::cache::Cache;
use super::entry::{Content, Entry, Lead};
use super::roles::Roles;

/// So many lines of one form in a row make a list steady.
const STEADY: usize = 12;
/// The most entries that are held, and how many of them stay to be seen from those before.
const HELD: usize = 1024;
const AHEAD: usize = 128;

pub(super) struct Window<'a, A: Audience> {
    pub attempts: Attempts<'a, A>,
    roles: Roles<'a>,
    cache: Cache,
    entries: Vec<Entry>,
    /// The form of the latest lines, and how many they are.
    run: (u64, usize),
    is_steady: bool,
}

impl<'a, A: Audience> Window<'a, A> {
    pub fn new(attempts: Attempts<'a, A>, roles: Roles<'a>) -> Window<'a, A> {
        Window {
            attempts,
            roles,
            cache: Cache::default(),
            entries: Vec::with_capacity(8),
            run: (0, 0),
            is_steady: false,
        }
    }

    /// Plays the known units that open a text, if the list is steady. Returns their length and their number.
    pub fn replay(&mut self, text: &[u8], in_brackets: bool, line: &mut u64) -> (usize, u64) {
        let Some(list) = self.attempts.list.as_deref_mut().filter(|_| self.is_steady) else { return (0, 0) };
        let before = list.moves;
        (self.cache.replay(text, in_brackets, list, line), list.moves - before)
    }

    pub fn push(&mut self, mut entry: Entry) {
        let is_phrase = matches!(entry.content, Content::Unsettled | Content::Move(_));
        if self.is_steady && is_phrase && entry.form() == self.run.0 {
            self.roles.settle_one(&mut entry);
            let is_due = |list: &Attempt<_>| entry.label.is_none() || entry.label == list.label || list.runs_on(&entry);
            if let Some(&claim) = entry.claim().filter(|_| self.attempts.list.as_deref().is_some_and(is_due)) {
                self.attempts.add(&entry, claim);
                return self.learn(&entry);
            }
        }
        let count = if self.is_steady || self.run.0 != entry.form() { 0 } else { self.run.1 };
        (self.run, self.is_steady) = (if is_phrase { (entry.form(), count + 1) } else { (0, 0) }, false);
        self.entries.push(entry);
        if self.run.1 == STEADY {
            self.hand_over(self.entries.len());
            let holds_run = |list: &Attempt<_>| list.last.form == self.run.0 && list.moves >= STEADY as u64;
            self.is_steady = self.attempts.is_after_move() && self.attempts.list.as_deref().is_some_and(holds_run);
            (self.cache, self.run.1) = (Cache::default(), 0);
            let entries = std::mem::take(&mut self.entries);
            entries[entries.len() - STEADY + 1..].iter().for_each(|entry| self.learn(entry));
        } else if self.entries.len() == HELD {
            self.hand_over(HELD - AHEAD);
            self.entries.drain(..HELD - AHEAD);
        }
    }

    fn learn(&mut self, entry: &Entry) {
        // A mention must see each move, until it is made.
        let is_simple =
            self.is_steady && entry.is_unit && self.attempts.list.as_ref().is_some_and(|list| !list.has_mentions());
        if let Some(&claim) = entry.claim().filter(|_| is_simple && !entry.phrase.has_odd_disk) {
            self.cache.learn(&entry.excerpt.text, claim, entry.label);
        }
    }

    /// Hands over all that is held.
    pub fn flush(&mut self) {
        self.hand_over(self.entries.len());
        self.entries.clear();
        (self.run, self.is_steady) = ((0, 0), false);
    }

    fn hand_over(&mut self, count: usize) {
        self.roles.settle(&mut self.entries);
        if self.entries.iter().any(|entry| matches!(entry.content, Content::Several)) {
            mark_outlines(&mut self.entries);
        }
        for index in 0..count {
            let end = self.entries.len().min(index + 1 + AHEAD);
            if let [entry, ahead @ ..] = &mut self.entries[index..end] {
                self.attempts.take(entry, ahead);
            }
        }
    }
}

/// An outline names the moves of several disks, and of single ones between them. None of its lines is played.
fn mark_outlines(entries: &mut [Entry]) {
    let moves: Vec<usize> = (0..entries.len()).filter(|&index| entries[index].moves_disks()).collect();
    let mut is_outline = false;
    for (place, &index) in moves.iter().enumerate() {
        let neighbour = |place: Option<usize>| place.and_then(|place| moves.get(place)).map(|&index| &entries[index]);
        let (entry, before, after) = (&entries[index], neighbour(place.checked_sub(1)), neighbour(Some(place + 1)));
        let is_sibling = |other: &&Entry| other.is_sibling_of(entry.shape, entry.indent);
        let is_several = |other: &Entry| matches!(other.content, Content::Several);
        let follows = |other: &&Entry| {
            other.excerpt.line + 2 >= entry.excerpt.line
                && other.label.zip(entry.label).is_none_or(|(last, label)| last < label)
                || other.label.is_some() && other.label == entry.label.map(|label| label - 1)
        };
        let before = before.filter(is_sibling).filter(follows);
        if is_several(entry) {
            // A move of several disks that follows single ones is a fault of their list.
            is_outline = before.is_none_or(is_several) || before.is_some() && is_outline;
        } else {
            let is_listed = matches!(entry.shape.lead, Lead::Number | Lead::Bullet) && !entry.shape.is_heading;
            let is_short = moves[place..]
                .iter()
                .take(6)
                .filter(|&&later| {
                    !is_several(&entries[later])
                        && entries[later].is_sibling_of(entry.shape, entry.indent)
                        && entries[later].excerpt.line <= entry.excerpt.line + 6
                })
                .count()
                < 6;
            is_outline &= before.is_some()
                && (is_listed
                    && (entry.label.is_some()
                        || is_short && after.is_none_or(|after| is_several(after) || !is_sibling(&after)))
                    || after.filter(is_sibling).is_some_and(is_several));
            if is_outline {
                entries[index].content = Content::Several;
            }
        }
    }
}
