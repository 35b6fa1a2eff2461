//! One list of moves, played as it is read.

use super::MAX_KEPT_MOVES;
use super::game::{Game, Objection};
use super::waste::WasteWatch;
use crate::puzzle::{Board, Move};
use crate::read::{Claim, Source};

/// Characters of a line that a report repeats.
const EXCERPT: usize = 100;

/// Why play stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Objection(Objection, Claim),
    /// What is wrong with the text of the next move.
    Unreadable(String),
    /// What is wrong with the text as a whole.
    Whole(String),
}

/// The first fault of a list.
#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub cause: Cause,
    pub line: u64,
    pub text: String,
}

impl Fault {
    pub fn new(cause: Cause, source: Source<'_>) -> Fault {
        let text = String::from_utf8_lossy(&source.text[..source.text.len().min(4 * EXCERPT)]);
        let mut shown: String =
            text.trim().chars().take(EXCERPT).map(|c| if c.is_control() { ' ' } else { c }).collect();
        if shown.len() < text.trim().len() && text.trim().chars().count() > EXCERPT {
            shown.push('…');
        }
        Fault { cause, line: source.line, text: shown }
    }
}

/// The state of play under one way of numbering the pegs.
#[derive(Clone)]
pub(super) struct Play {
    pub board: Board,
    /// The number of the first peg.
    pub first: u16,
    /// Legal moves played.
    pub moves: u64,
    pub last: Option<Move>,
    pub fault: Option<Box<Fault>>,
    pub waste: WasteWatch,
    /// The moves themselves, where the options ask for them.
    pub kept: Option<Vec<Move>>,
}

impl Play {
    #[inline]
    fn step(&mut self, game: &Game<'_>, claim: &Claim, source: Source<'_>) {
        if self.fault.is_none()
            && let Err(objection) = self.try_step(game, claim)
        {
            self.fail(Cause::Objection(objection, *claim), source);
        }
    }

    #[inline(always)]
    fn try_step(&mut self, game: &Game<'_>, claim: &Claim) -> Result<(), Objection> {
        let step = game.resolve(&self.board, claim, self.first, self.moves + 1)?;
        self.board.make(step);
        (self.moves, self.last) = (self.moves + 1, Some(step));
        self.waste.note(step, &self.board, &game.distances);
        if let Some(kept) = self.kept.as_mut().filter(|_| self.moves <= MAX_KEPT_MOVES) {
            kept.push(step);
        }
        Ok(())
    }

    #[cold]
    fn fail(&mut self, cause: Cause, source: Source<'_>) {
        self.fault.get_or_insert_with(|| Box::new(Fault::new(cause, source)));
    }
}

/// How the numbers of pegs were read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Numbering {
    /// No peg was a number that needed reading.
    Unused,
    /// No move has named 0 or the number of pegs.
    Open,
    Shown,
    /// The options say so.
    Given,
}

/// Plays a list. While its numbers could count from 1 or from 0, it plays both, since no move is stored.
#[derive(Clone)]
pub(super) struct Player {
    pub play: Play,
    from_zero: Option<Box<Play>>,
    pub numbering: Numbering,
}

impl Player {
    pub fn new(game: &Game<'_>) -> Player {
        let kept = (game.options.trace || game.options.keep_moves).then(Vec::new);
        let (board, waste) = (game.start.clone(), WasteWatch::new(game.distances.effort));
        let (first, numbering) =
            if game.options.counts_from_zero() { (0, Numbering::Given) } else { (1, Numbering::Unused) };
        Player {
            play: Play { board, first, moves: 0, last: None, fault: None, waste, kept },
            from_zero: None,
            numbering,
        }
    }

    #[inline]
    pub fn step(&mut self, game: &Game<'_>, claim: &Claim, source: Source<'_>) {
        if self.numbering == Numbering::Open || (self.numbering == Numbering::Unused && claim.has_number()) {
            self.settle(game, claim, source);
        }
        self.play.step(game, claim, source);
    }

    /// Plays claims up to the first that is illegal or bears on the numbering, and says how many that was.
    pub fn stretch(&mut self, game: &Game<'_>, claims: &[Claim]) -> usize {
        let settled = matches!(self.numbering, Numbering::Shown | Numbering::Given);
        let play = &mut self.play;
        match self.numbering {
            Numbering::Open => 0,
            _ if play.fault.is_some() => claims.iter().take_while(|claim| settled || !claim.has_number()).count(),
            _ => claims
                .iter()
                .take_while(|claim| (settled || !claim.has_number()) && play.try_step(game, claim).is_ok())
                .count(),
        }
    }

    fn settle(&mut self, game: &Game<'_>, claim: &Claim, source: Source<'_>) {
        if self.numbering == Numbering::Unused {
            self.numbering = Numbering::Open;
            self.from_zero = Some(Box::new(Play { first: 0, ..self.play.clone() }));
        }
        if let Some(first) = game.numbering(claim) {
            self.numbering = Numbering::Shown;
            if let Some(from_zero) = self.from_zero.take().filter(|_| first == 0) {
                self.play = *from_zero;
            }
        }
        if let Some(from_zero) = &mut self.from_zero {
            from_zero.step(game, claim, source);
        }
    }

    /// Counts from 0 if nothing has settled the matter and the first move finds its disk only that way.
    pub fn prefer_zero_if_it_opens(&mut self) {
        let stuck = self.play.moves == 0 && self.play.fault.is_some();
        if let Some(from_zero) = self.from_zero.take().filter(|from_zero| stuck && from_zero.moves > 0) {
            self.play = *from_zero;
        }
    }

    /// Stops play, unless it has stopped before.
    pub fn fail(&mut self, why: &str, source: Source<'_>) {
        for play in std::iter::once(&mut self.play).chain(self.from_zero.as_deref_mut()) {
            if play.fault.is_none() {
                play.fail(Cause::Unreadable(why.into()), source);
            }
        }
    }

    /// Finds fault with the text as a whole, unless play has stopped before.
    pub fn fail_whole(&mut self, why: String, line: u64) {
        self.play.fail(Cause::Whole(why), Source { line, text: b"" });
    }

    fn plays(&self) -> impl Iterator<Item = &Play> {
        std::iter::once(&self.play).chain(self.from_zero.as_deref())
    }

    pub fn has_stopped(&self) -> bool {
        self.plays().all(|play| play.fault.is_some())
    }

    pub fn is_at_goal(&self, game: &Game<'_>) -> bool {
        self.play.fault.is_none() && self.play.board.stacks() == game.goal.stacks()
    }

    /// Whether play is at the goal, as far as the choice of moves may know.
    pub fn is_seen_at_goal(&self, game: &Game<'_>) -> bool {
        !game.options.blind && self.is_at_goal(game)
    }

    /// Whether this claim would be a legal next move. A blind check may not know.
    pub fn allows(&self, game: &Game<'_>, claim: &Claim) -> Option<bool> {
        let fits =
            |play: &Play| play.fault.is_none() && game.resolve(&play.board, claim, play.first, play.moves + 1).is_ok();
        (!game.options.blind).then(|| self.plays().any(fits))
    }
}
