//! A list of moves among others in a text: its moves so far, its gaps, and what is wrong with it.

use super::game::Game;
use super::play::Player;
use crate::puzzle::{Disk, Position};
use crate::read::{Claim, Form, Gap, KeptSource, Liberties, Said, Source, Spot, Style, Tone};

pub(super) const GARBLED: &str = "cannot be understood";

/// What has come between the last move and the next, from the least to the most decisive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pause {
    None,
    Prose,
    /// The title of a later part of the same list.
    Part,
    /// A fence or a heading. The list goes on only if the next move cannot open another.
    Break,
}

/// What the labels `1:`, `2:` of a list have proved to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Colons {
    Either,
    Steps,
    Disks,
}

#[derive(Clone)]
pub(super) struct List {
    pub player: Player,
    /// Moves read, whether or not they were played.
    pub seen: u64,
    /// The first gap, which ends play.
    pub gap: Option<Gap>,
    /// Moves read before the latest words that may stand in for moves.
    pub gap_after: u64,
    pub liberties: Liberties,
    pub pause: Pause,
    /// Every move so far stands inside prose.
    pub only_mentions: bool,
    /// The tone of the prose just before it.
    pub lead: Tone,
    /// It is announced as the final answer.
    pub is_final: bool,
    /// It follows an ellipsis, or its numbers start past 1.
    pub late_start: bool,
    /// Moves of several disks before and among its lines, if one came directly before it.
    pub outlines: u64,
    /// A line that stops in the middle of a move. It is a gap only if the list ends there.
    cut: Option<KeptSource>,
    pub last: Said,
    /// The latest step number.
    pub step: Option<u64>,
    pub colons: Colons,
    pub only_numbers: bool,
    /// In every row so far, the value that was read as the disk is the number of the row.
    pub counts_up: bool,
}

impl List {
    pub fn new(game: &Game<'_>) -> List {
        List {
            player: Player::new(game),
            seen: 0,
            gap: None,
            gap_after: 0,
            late_start: false,
            liberties: Liberties::NONE,
            pause: Pause::None,
            only_mentions: true,
            lead: Tone::Plain,
            is_final: false,
            outlines: 0,
            cut: None,
            last: Said::new(Claim::default(), Form::Worded),
            step: None,
            colons: Colons::Either,
            only_numbers: true,
            counts_up: true,
        }
    }

    /// Whether a move plainly carries on from the line before, as nearly all do.
    #[inline]
    pub fn runs_on(&self, said: &Said) -> bool {
        self.pause == Pause::None
            && (said.form, said.style, said.mention) == (self.last.form, self.last.style, false)
            && said.step == self.step.map(|step| step.wrapping_add(1))
            && (said.style != Style::Colon || self.colons != Colons::Either)
            && !self.last.mention
    }

    #[inline]
    pub fn add(&mut self, game: &Game<'_>, said: &Said, source: Source<'_>) {
        if self.cut.is_some() {
            self.resume_after_cut();
        }
        self.seen += 1;
        self.liberties |= said.liberties;
        self.only_mentions &= said.mention;
        self.only_numbers &= said.form == Form::Numbers;
        self.counts_up = self.counts_up && said.is_bare_row(self.seen);
        (self.pause, self.last, self.step) = (Pause::None, *said, said.step);
        if self.gap.is_none() {
            match said.style {
                Style::Colon => self.step_after_colon(game, said, source),
                _ => self.player.step(game, &said.claim, source),
            }
        }
    }

    /// Adds moves that run on, as far as they need no source, and says how many that was.
    pub fn add_stretch(&mut self, game: &Game<'_>, manner: &Said, claims: &[Claim]) -> usize {
        if self.cut.is_some() || !(self.liberties.contains(manner.liberties) && self.runs_on(manner)) {
            return 0;
        }
        let count = if self.gap.is_none() { self.player.stretch(game, claims) } else { claims.len() };
        self.seen += count as u64;
        self.counts_up = false;
        self.last.claim = claims[..count].last().copied().unwrap_or(self.last.claim);
        count
    }

    #[inline(never)]
    fn step_after_colon(&mut self, game: &Game<'_>, said: &Said, source: Source<'_>) {
        let label = said.step.and_then(|label| u32::try_from(label).ok()).filter(|_| said.claim.disk.is_none());
        if self.seen == 1 && label.is_some_and(|label| label > 1) {
            self.colons = Colons::Disks;
        }
        let disk = label.filter(|_| self.colons == Colons::Disks).map(Disk).or(said.claim.disk);
        self.player.step(game, &Claim { disk, ..said.claim }, source);
    }

    #[cold]
    fn resume_after_cut(&mut self) {
        let Some(cut) = self.cut.take() else { return };
        match self.pause {
            Pause::None => self.fail(GARBLED, cut.source()),
            _ => drop(self.gap.get_or_insert(Gap::CutOff)),
        }
    }

    /// Adds the move that leads to a position.
    pub fn add_position(&mut self, game: &Game<'_>, position: &Position, source: Source<'_>) {
        self.pause = Pause::None;
        if self.gap.is_some() || self.player.has_stopped() {
            self.seen += 1;
            return;
        }
        let (before, after) =
            (self.player.play.board.position().pegs().unwrap_or_default(), position.pegs().unwrap_or_default());
        let mut changes = before.iter().zip(&after).zip(1..).filter(|((from, to), _)| from != to);
        match (changes.next(), changes.next()) {
            (None, _) => self.liberties |= Liberties::STILL.when(self.seen > 0),
            (Some(((&from, &to), disk)), None) => {
                let claim = Claim::new(Some(Disk(disk)), Spot::Peg(from), Spot::Peg(to));
                self.add(game, &Said::new(claim, Form::Worded), source);
            }
            _ => self.fail("is a position in which more than one disk has moved", source),
        }
    }

    pub fn fail(&mut self, why: &str, source: Source<'_>) {
        if self.gap.is_none() {
            self.player.fail(why, source);
        }
    }

    pub fn note_gap(&mut self, gap: Gap, source: Source<'_>) {
        match gap {
            Gap::CutOff if self.cut.is_some() => self.resume_after_cut(),
            Gap::CutOff => self.cut = Some(source.keep()),
            Gap::Ellipsis | Gap::Hint if self.gap.is_none() => {
                (self.gap, self.gap_after, self.pause) = (Some(gap), self.seen, self.pause.max(Pause::Prose));
            }
            Gap::Ellipsis | Gap::Hint => self.gap_after = 0,
        }
    }

    pub fn note_prose(&mut self, tone: Tone) {
        self.outlines += u64::from(tone == Tone::Outline && self.outlines > 0);
        self.pause = self.pause.max(match tone {
            Tone::Plain | Tone::Outline | Tone::Note => Pause::Prose,
            Tone::Part => Pause::Part,
            _ => Pause::Break,
        });
    }

    /// Whether prose would end it: it holds no move, or has reached the goal.
    pub fn is_over(&self, game: &Game<'_>) -> bool {
        self.seen == 0 || (self.gap.is_none() && self.player.is_seen_at_goal(game))
    }

    /// Ends the list.
    pub fn close(&mut self) {
        self.gap = self.gap.or(self.cut.take().map(|_| Gap::CutOff));
        // The edges that rules allow name no disk, and are no final answer.
        if self.lead == Tone::Rules && (self.is_final || self.last.claim.disk.is_some()) {
            self.lead = Tone::Plain;
        }
    }

    fn fails_at_once(&self) -> bool {
        self.player.has_stopped() && self.player.play.moves == 0
    }

    /// Whether these are the single moves of an outline: `Move 2 disks to B. Move disk 3 to C. Move 2 disks to C.`
    pub fn is_outline(&self) -> bool {
        self.outlines > 0 && self.fails_at_once() && self.seen < 2 * self.outlines
    }

    /// Whether it only talks about an `earlier` list, which has reached the goal: it is called a check, a summary or a
    /// note, or it is one move that cannot follow on, and stands among words or under a bullet of its own.
    pub fn is_remark_on(&self, game: &Game<'_>, earlier: &List) -> bool {
        let is_point = self.last.style == Style::Bullet && earlier.last.style != Style::Bullet;
        let is_aside = (is_point || self.liberties.contains(Liberties::COMMENT))
            && self.seen == 1
            && earlier.player.allows(game, &self.last.claim) == Some(false);
        (is_aside || matches!(self.lead, Tone::Review | Tone::Note))
            && !self.is_final
            && earlier.player.is_seen_at_goal(game)
            && !self.player.is_at_goal(game)
    }

    /// Whether these are rows of numbers that make no sense as moves, such as a picture of the pegs or a table of counts.
    pub fn is_stray(&self, earlier: Option<&List>) -> bool {
        let after_words = earlier.is_some_and(|earlier| !earlier.only_numbers && !earlier.only_mentions);
        self.only_numbers && self.fails_at_once() && (self.seen <= 2 || after_words)
    }
}
