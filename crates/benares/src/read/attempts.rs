//! Deals settled entries out to attempts, and offers each attempt to the choice when it ends.

use super::attempt::{Attempt, Gap, Kind};
use super::between::Between;
use super::choice::Choice;
use super::claim::{Claim, Excerpt, Flaw, PegRef, Player, StatedPosition};
use super::entry::{Content, Entry, Lead};
use super::joining::{Context, Relation};
use super::log::Log;
use super::markers::Cues;
use super::phrase::Tone;
use super::repairs::TextRepairs;
use super::token::Side;

/// Makes the players, and hears of every attempt. It cannot bear on what is read.
pub(crate) trait Audience {
    type Player: Player;
    /// `counts_from_zero` says where numbered pegs start if no move shows it.
    fn player(&mut self, counts_from_zero: bool) -> Self::Player;
    fn attempt_ended(&mut self, attempt: &Attempt<Self::Player>, is_thinking: bool);
    /// All attempts so far were thinking.
    fn all_were_thinking(&mut self);
}

/// A number on a line of its own.
pub(crate) type StatedCount = Option<(u64, Excerpt)>;

pub(super) struct Attempts<'a, A: Audience> {
    pub audience: &'a mut A,
    pub list: Option<Box<Attempt<A::Player>>>,
    log: Option<Log<A::Player>>,
    between: Between,
    pub choice: Choice<A::Player>,
    is_strict: bool,
    /// A line that holds only a number is no repair.
    expects_count: bool,
    /// Fewer moves than this, told in prose, are no list.
    fewest_told: u64,
    /// Where a bracketed list has opened that has had no element yet.
    brackets_at: Option<Excerpt>,
    /// The repairs that belong to no attempt.
    pub repairs: TextRepairs,
    /// The first line that looks like a move and is none.
    pub garbled: Option<Excerpt>,
    /// The first number before all moves, and the last after them.
    pub counts: (StatedCount, StatedCount),
    /// Strict reading has met a repair, so nothing further counts.
    pub is_done: bool,
    pub is_thinking: bool,
}

impl<'a, A: Audience> Attempts<'a, A> {
    pub fn new(audience: &'a mut A, is_strict: bool, expects_count: bool, fewest_told: u64) -> Attempts<'a, A> {
        let (between, repairs, counts) = Default::default();
        let choice = Choice::new();
        Attempts {
            audience,
            list: None,
            log: None,
            between,
            choice,
            is_strict,
            expects_count,
            fewest_told,
            brackets_at: None,
            repairs,
            garbled: None,
            counts,
            is_done: false,
            is_thinking: false,
        }
    }

    /// Notes repairs of the text as a whole. Strict reading stops at the first.
    pub fn repair(&mut self, repairs: TextRepairs, at: &Excerpt) {
        self.repairs |= if self.is_thinking { TextRepairs::THINKING } else { repairs };
        self.require_none(repairs, at);
    }

    fn require_none(&mut self, repairs: TextRepairs, at: &Excerpt) {
        if self.is_strict && !repairs.is_empty() && !self.is_done {
            let log = self.log.take().and_then(|log| log.attempt);
            self.list = self.list.take().or(log);
            self.stop(Flaw::NeedsRepair(repairs), at);
            self.is_done = true;
        }
    }

    /// Stops the open list, or one that has yet to make a move.
    fn stop(&mut self, flaw: Flaw, at: &Excerpt) {
        let audience = &mut *self.audience;
        self.list.get_or_insert_with(|| Box::new(Attempt::new(audience.player(false), Kind::Lines, at))).stop(flaw, at);
    }

    /// Ends the attempts that are open.
    pub fn end(&mut self) {
        self.end_list();
        self.end_log();
        self.between = Between::default();
    }

    fn end_list(&mut self) {
        let is_told = |list: &Attempt<_>| {
            list.last.tone > Tone::Plain
                || matches!(list.last.claim.to, PegRef::Source | PegRef::Spare | PegRef::Target)
        };
        let is_mention = |list: &Attempt<_>| {
            list.kind == Kind::Prose
                && list.moves < self.fewest_told
                && is_told(list)
                && self.repairs.contains(TextRepairs::PROSE)
        };
        if let Some(list) = self.list.take().filter(|list| self.is_strict || !is_mention(list)) {
            self.offer(list);
        }
    }

    fn end_log(&mut self) {
        if let Some(log) = self.log.take().and_then(|log| log.attempt) {
            self.offer(log);
        }
    }

    fn offer(&mut self, mut attempt: Box<Attempt<A::Player>>) {
        attempt.end();
        self.audience.attempt_ended(&attempt, self.is_thinking);
        if !self.is_thinking {
            self.choice.offer(attempt);
        }
    }

    pub fn open_brackets(&mut self, at: Excerpt) {
        self.brackets_at = Some(at);
    }

    /// Takes an entry, with a view of those after it.
    pub fn take(&mut self, entry: &mut Entry, ahead: &[Entry]) {
        if self.is_done {
            return;
        }
        match &entry.content {
            Content::Position(position) => self.position(position, entry),
            _ if entry.shape.lead == Lead::Element => self.element(entry),
            &Content::Move(claim) => self.line(entry, claim, ahead),
            Content::Blank => {
                self.between.has_blank = true;
                self.repair(entry.repairs, &entry.excerpt);
            }
            &Content::Count(count) => self.count(count, entry),
            Content::Gap => self.gap(Gap::Ellipsis, entry),
            Content::Several => self.several(entry, ahead),
            Content::Garbled | Content::CutOff => self.garbled(entry, ahead),
            &Content::Flawed(flaw) => self.stop(flaw, &entry.excerpt),
            Content::Talk if self.orders_last_move(entry, ahead) => self.stop(Flaw::Garbled, &entry.excerpt),
            Content::Talk | Content::Unsettled => self.talk(entry),
        }
    }

    /// Whether a line such as "4. Move disk 1 back" ends the list whose numbers it runs on.
    fn orders_last_move(&self, entry: &Entry, ahead: &[Entry]) -> bool {
        let is_order = entry.phrase.tone == Tone::Plain
            && entry.phrase.words != 0
            && entry.phrase.slots.iter().any(|slot| slot.is_disk());
        let is_next = self.list.as_ref().is_some_and(|list| list.runs_on(entry)) && self.between.talk == 0;
        is_order && is_next && !entry.shape.is_heading && !ahead.iter().take(4).any(Entry::moves_disks)
    }

    fn talk(&mut self, entry: &Entry) {
        let is_fence = entry.repairs == TextRepairs::FENCE;
        self.repair(if is_fence { entry.repairs } else { TextRepairs::PROSE }, &entry.excerpt);
        // A line with nearly the words of the list was meant as one of its moves.
        if let Some(list) = self.list.as_ref().filter(|list| entry.is_sibling_of(list.last.shape, list.last.indent)) {
            let (words, own) = (entry.phrase.words, list.last.words);
            if own.count_ones() > 2
                && !entry.moves_disks()
                && (words ^ own).count_ones() <= 2
                && entry.phrase.slots.len() > 1
            {
                self.between.flaw.get_or_insert((Flaw::Garbled, entry.excerpt.clone()));
            }
        }
        self.between.add_talk(entry);
    }

    fn count(&mut self, count: u64, entry: &Entry) {
        let is_first = self.list.is_none() && self.choice.attempts == 0 && self.counts.0.is_none();
        self.counts.1 = Some((count, entry.excerpt.clone()));
        if is_first {
            self.counts.0.clone_from(&self.counts.1);
        }
        self.repair(if self.expects_count { TextRepairs::empty() } else { TextRepairs::COUNT }, &entry.excerpt);
    }

    /// A gap that directly follows a list abridges it, unless the numbers show that it leaves nothing out.
    fn gap(&mut self, gap: Gap, entry: &Entry) {
        self.require_none(TextRepairs::GAP, &entry.excerpt);
        if let Some(list) = self
            .list
            .as_mut()
            .filter(|list| self.between.talk == 0 && (list.kind != Kind::Brackets || entry.shape.lead == Lead::Element))
        {
            list.gap.get_or_insert(gap);
        }
        self.between.has_gap = true;
        self.between.near = Cues::LATE;
    }

    /// A move of several disks is a title, unless it stands inside a list as one of its moves.
    fn several(&mut self, entry: &Entry, ahead: &[Entry]) {
        let from = entry.phrase.slots.iter().find(|slot| slot.side == Side::From).map(|slot| slot.peg);
        let next = ahead.iter().find_map(Entry::claim).map(|claim| claim.from);
        let announces = !matches!((from, next), (Some(PegRef::Peg(from)), Some(PegRef::Peg(next))) if from != next);
        if let Some(list) = self
            .list
            .as_mut()
            .filter(|list| list.kind != Kind::Brackets && !entry.shape.is_heading && entry.phrase.tone <= Tone::Ordered)
        {
            let is_alike =
                entry.is_sibling_of(list.last.shape, list.last.indent) && entry.phrase.opening == list.last.opening;
            if is_alike && self.between.talk == 0 && !self.between.has_blank {
                list.stop(Flaw::SeveralDisks, &entry.excerpt);
            } else if is_alike || !announces {
                self.between.flaw.get_or_insert((Flaw::SeveralDisks, entry.excerpt.clone()));
            }
        }
        self.talk(entry);
        self.between.has_title = true;
    }

    /// A line that looks like a move stops the list that it touches or stands inside.
    fn garbled(&mut self, entry: &Entry, ahead: &[Entry]) {
        self.garbled.get_or_insert_with(|| entry.excerpt.clone());
        let touches = self.between.talk == 0 && !entry.shape.is_heading;
        let list = self.list.as_mut().filter(|list| list.kind != Kind::Brackets);
        let is_sibling = list
            .as_ref()
            .is_some_and(|list| entry.is_sibling_of(list.last.shape, list.last.indent) || list.runs_on(entry));
        let opens_list = list.is_none()
            && ahead.first().is_some_and(|next| {
                next.claim().is_some()
                    && next.is_sibling_of(entry.shape, entry.indent)
                    && (next.phrase.words ^ entry.phrase.words).count_ones() <= 2
            });
        let is_last = !ahead
            .iter()
            .any(|later| later.moves_disks() || matches!(later.content, Content::Garbled | Content::CutOff));
        match list {
            Some(_) if is_sibling && touches && is_last && matches!(entry.content, Content::CutOff) => {
                self.gap(Gap::CutOff, entry)
            }
            Some(list) if is_sibling && touches && !self.between.has_blank => list.stop(Flaw::Garbled, &entry.excerpt),
            _ if opens_list => self.between.flaw = Some((Flaw::Garbled, entry.excerpt.clone())),
            _ => {
                self.talk(entry);
                if is_sibling {
                    self.between.flaw.get_or_insert((Flaw::Garbled, entry.excerpt.clone()));
                }
            }
        }
    }

    fn position(&mut self, position: &StatedPosition, entry: &Entry) {
        let cues = self.between.cues | entry.cues;
        if let Some(list) = self.list.as_mut().filter(|list| list.kind != Kind::Brackets) {
            if !self.between.has_position
                && !cues.contains(Cues::ELSEWHERE)
                && list.gap.is_none()
                && self.between.talk <= 3
                && !self.between.has_title
            {
                list.player.compare(position);
            }
            // The first position after a move of a list illustrates that move.
            let illustrates = !std::mem::replace(&mut self.between.has_position, true) && list.kind == Kind::Lines;
            self.repair(TextRepairs::PICTURE, &entry.excerpt);
            if illustrates {
                return;
            }
        }
        let audience = &mut *self.audience;
        match self.log.as_mut() {
            // The goal is no step of a log.
            log if log.as_ref().is_none_or(|log| log.attempt.is_none())
                && (self.between.near | entry.cues).contains(Cues::AIM) => {}
            Some(log) if log.takes(position, self.between.talk > 0) => {
                if self.is_strict && log.attempt.is_some() && log.is_still(position) {
                    return self.require_none(TextRepairs::STILL, &entry.excerpt);
                }
                let repairs = log.add(position, &entry.excerpt, || audience.player(false)) | entry.repairs;
                log.attempt.iter_mut().for_each(|attempt| attempt.repairs |= repairs);
                self.require_none(repairs, &entry.excerpt);
            }
            _ => {
                self.end_log();
                self.log = Some(Log::new(position, &entry.excerpt));
            }
        }
        if self.list.is_none() {
            self.between = Between::default();
        }
    }

    /// Every element of a bracketed list is a move, a gap, or stops it.
    fn element(&mut self, entry: &Entry) {
        if let Some(at) = self.brackets_at.take() {
            let is_part = self.between.cues.contains(Cues::PART)
                && self.list.as_ref().is_some_and(|list| list.kind == Kind::Brackets);
            if !is_part {
                self.begin(Kind::Brackets, &at, entry.claim().is_some_and(|claim| claim.disk.is_some()));
                self.list.iter_mut().for_each(|list| list.starts_late |= matches!(entry.content, Content::Gap));
            }
            self.between = Between::default();
        }
        match &entry.content {
            &Content::Move(claim) => self.add(entry, claim),
            Content::Gap => self.gap(Gap::Ellipsis, entry),
            Content::CutOff if entry.phrase.slots.is_empty() => self.gap(Gap::CutOff, entry),
            Content::Several => self.stop(Flaw::SeveralDisks, &entry.excerpt),
            _ => self.stop(Flaw::Garbled, &entry.excerpt),
        }
    }

    fn line(&mut self, entry: &mut Entry, claim: Claim, ahead: &[Entry]) {
        self.between.cues |= entry.cues;
        // A number on a line of its own belongs to the move below it.
        if let (None, Some((label, _))) = (entry.label, &self.between.label) {
            let last = self.list.as_ref().map(|list| list.label);
            entry.label = Some(*label)
                .filter(|&label| last.flatten().map_or(label == 1 && last.is_none(), |last| label == last + 1));
        }
        let relation = Context { entry, claim: &claim, between: &self.between, ahead }.relation(self.list.as_deref());
        match relation {
            Relation::Unrelated => return self.repair(TextRepairs::PICTURE, &entry.excerpt),
            Relation::Repeats => {
                if let Some((list, disk)) = self.list.as_mut().zip(claim.disk).filter(|(list, _)| list.gap.is_none()) {
                    list.player.confirm(disk, &entry.excerpt);
                }
                return self.repair(TextRepairs::RESTATED, &entry.excerpt);
            }
            Relation::Announces => {
                self.between.announced = claim.disk;
                return self.repair(TextRepairs::RESTATED, &entry.excerpt);
            }
            Relation::Mentions => {
                if self.list.as_ref().is_some_and(|list| !list.last.claim.agrees(&claim))
                    && !entry.shape.is_heading
                    && self.between.mentions.len() < 64
                {
                    self.between.mentions.push((claim, entry.excerpt.clone()));
                }
                self.between.has_title |= entry.shape.is_heading;
                return self.talk(entry);
            }
            Relation::Begins => {
                let flaw = self.between.flaw.take().filter(|_| self.list.is_none());
                self.between.near |= entry.cues;
                self.begin(Kind::Prose, &entry.excerpt, false);
                self.list
                    .iter_mut()
                    .for_each(|list| list.starts_late |= entry.label > Some(1) && !entry.cues.contains(Cues::RESTART));
                flaw.into_iter().for_each(|(flaw, at)| self.stop(flaw, &at));
            }
            Relation::Continues | Relation::Joins => {
                self.list.iter_mut().for_each(|list| self.between.resume(list, entry, relation == Relation::Joins))
            }
        }
        self.add(entry, Claim { disk: claim.disk.or(self.between.announced), ..claim });
    }

    fn begin(&mut self, kind: Kind, at: &Excerpt, counts_from_zero: bool) {
        if self.list.is_some() || self.log.as_ref().is_some_and(|log| log.attempt.is_some()) {
            self.require_none(TextRepairs::SECOND_LIST, at);
        }
        if !self.is_done {
            self.end_list();
            let Between { cues, near, .. } = self.between;
            let mut list = Box::new(Attempt::new(self.audience.player(counts_from_zero), kind, at));
            list.replaces_earlier = cues.contains(Cues::RESTART) && !near.contains(Cues::REMARK);
            list.is_remark = cues.contains(Cues::REMARK) && !cues.intersects(Cues::RETRACTION | Cues::RESTART);
            list.is_example = near.contains(Cues::EXAMPLE);
            list.starts_late = near.contains(Cues::LATE) && !near.contains(Cues::EXAMPLE);
            self.list = Some(list);
        }
    }

    /// Whether nothing has come since the last move.
    pub fn is_after_move(&self) -> bool {
        self.between.talk == 0 && !self.between.has_gap && self.between.flaw.is_none()
    }

    pub fn add(&mut self, entry: &Entry, claim: Claim) {
        self.require_none(entry.repairs, &entry.excerpt);
        if let Some(list) = self.list.as_mut().filter(|_| !self.is_done) {
            if entry.phrase.has_odd_disk && claim.disk.is_none() && list.last.claim.disk.is_some() {
                list.stop(Flaw::Garbled, &entry.excerpt);
            }
            list.add(entry, claim);
        }
        (self.between, self.counts.1) = (Between::default(), None);
    }
}
