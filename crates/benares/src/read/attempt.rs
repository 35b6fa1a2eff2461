//! One list of moves: what the text says of it, and the player that it is handed to.

use arrayvec::ArrayVec;

use super::claim::{Claim, Excerpt, Flaw, PegRef, Player};
use super::entry::{Entry, LineShape};
use super::phrase::Tone;
use super::repairs::TextRepairs;

/// The most moves that a list may have mentioned and not yet made.
const MOST_MENTIONS: usize = 64;

/// How a list is written. A later kind outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Prose,
    Positions,
    Lines,
    Brackets,
}

/// Why a list is not whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    Ellipsis,
    CutOff,
}

/// What a list remembers of its last line.
#[derive(Clone, Copy, Default)]
pub(super) struct LastLine {
    pub claim: Claim,
    pub form: u64,
    pub phrase_form: u64,
    pub words: u64,
    pub opening: u64,
    pub shape: LineShape,
    pub indent: usize,
    pub tone: Tone,
    pub is_unproved: bool,
    pub is_led_in: bool,
}

pub(crate) struct Attempt<P> {
    pub player: P,
    /// Its first and last line, and the characters before it.
    pub lines: (u64, u64),
    pub offset: u64,
    pub gap: Option<Gap>,
    pub repairs: TextRepairs,
    /// The moves that it claims, up to its gap.
    pub moves: u64,
    pub(super) kind: Kind,
    /// It follows words such as "final answer".
    pub(super) replaces_earlier: bool,
    /// Its brackets never closed, so lines like its elements go on with it.
    pub(super) is_left_open: bool,
    pub(super) is_remark: bool,
    pub(super) is_example: bool,
    /// Its numbers start past 1, or an ellipsis comes before it.
    pub(super) starts_late: bool,
    pub(super) forms: ArrayVec<u64, 8>,
    pub(super) last: LastLine,
    /// The last number of a step, and the moves since then.
    pub(super) label: Option<i64>,
    pub(super) unlabelled: i64,
    /// Its first two moves, and where its moves have left the disk that it moved first.
    pub(super) opening: ArrayVec<Claim, 2>,
    pub(super) first_disk_on: PegRef,
    /// Moves that it has mentioned and not yet made, each with the number of moves before it.
    mentions: Vec<(Claim, u64, Excerpt)>,
}

impl<P> Attempt<P> {
    /// Whether a line has the number that is due.
    pub(super) fn runs_on(&self, entry: &Entry) -> bool {
        let is_due = |(last, label): (i64, i64)| (1..=1 + self.unlabelled).contains(&(label - last));
        self.label.zip(entry.label).is_some_and(is_due)
    }
}

impl<P: Player> Attempt<P> {
    pub(super) fn new(player: P, kind: Kind, at: &Excerpt) -> Attempt<P> {
        Attempt {
            player,
            lines: (at.line, at.line),
            offset: at.offset,
            gap: None,
            repairs: TextRepairs::empty(),
            moves: 0,
            kind,
            replaces_earlier: false,
            is_left_open: false,
            is_remark: false,
            is_example: false,
            starts_late: false,
            forms: ArrayVec::new(),
            last: LastLine::default(),
            label: None,
            unlabelled: 0,
            opening: ArrayVec::new(),
            first_disk_on: PegRef::Unsaid,
            mentions: Vec::new(),
        }
    }

    /// Makes the move of a line.
    pub(super) fn add(&mut self, entry: &Entry, claim: Claim) {
        let (phrase, form) = (&entry.phrase, entry.form());
        if (entry.is_regular || self.forms.is_empty()) && !self.forms.contains(&form) && !self.forms.is_full() {
            self.forms.push(form);
        }
        let is_unproved = phrase.needs_repeating && !entry.is_regular;
        if u8::from(self.moves > 0)
            + u8::from(entry.is_regular || phrase.tone == Tone::Plain)
            + u8::from(entry.label.is_some())
            > 1
        {
            self.kind = self.kind.max(Kind::Lines);
        }
        let (shape, indent) = (entry.shape, entry.indent);
        self.last = LastLine {
            claim,
            form,
            phrase_form: phrase.form,
            words: phrase.words,
            opening: phrase.opening,
            shape,
            indent,
            tone: phrase.tone,
            is_unproved,
            is_led_in: phrase.is_led_in,
        };
        (self.label, self.unlabelled) = entry.label.map_or((self.label, self.unlabelled + 1), |label| (Some(label), 0));
        if self.opening.try_push(claim).is_ok() && self.opening.len() == 1 {
            self.first_disk_on = claim.from;
        }
        self.mentions.retain(|(mention, ..)| !mention.agrees(&claim));
        self.repairs |= entry.repairs;
        self.play(&[claim], entry.excerpt.line, |_| entry.excerpt.clone());
    }

    /// Makes moves, of which the last stands on `line`. Past a gap they are only followed.
    #[inline]
    pub(super) fn play(&mut self, claims: &[Claim], line: u64, excerpt: impl Fn(usize) -> Excerpt) {
        let first = self.opening[0].disk;
        let takes_first = |on: PegRef, claim: &Claim| {
            if first.and(claim.disk).is_some() { claim.disk == first } else { claim.from == on }
        };
        self.first_disk_on = match claims.iter().rfind(|claim| first.is_some() && claim.disk == first) {
            Some(last) => last.to,
            None => {
                claims.iter().fold(self.first_disk_on, |on, claim| if takes_first(on, claim) { claim.to } else { on })
            }
        };
        self.last.claim = claims[claims.len() - 1];
        if self.gap.is_none() {
            (self.moves, self.lines.1) = (self.moves + claims.len() as u64, self.lines.1.max(line));
            self.player.play(claims, excerpt);
        }
    }

    pub(super) fn stop(&mut self, flaw: Flaw, at: &Excerpt) {
        if self.gap.is_none() {
            self.lines.1 = self.lines.1.max(at.line);
            self.player.stop(flaw, at);
        }
    }

    /// Notes a move that a title or an aim names. The list must go on to make it.
    pub(super) fn mention(&mut self, claim: Claim, at: Excerpt) {
        self.repairs |= TextRepairs::MENTION;
        if self.mentions.len() < MOST_MENTIONS {
            self.mentions.push((claim, self.moves, at));
        }
    }

    pub(super) fn has_mentions(&self) -> bool {
        !self.mentions.is_empty()
    }

    pub(super) fn end(&mut self) {
        if let Some((_, moves, at)) = self.mentions.first().filter(|_| self.gap.is_none()) {
            self.player.doubt(*moves, at);
        }
    }
}
