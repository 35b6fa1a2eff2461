//! The lists of a text or of one answer block, and their ranks. No list ever ranks higher for scoring better.

use std::mem::take;

use super::game::Game;
use super::list::{List, Pause};
use crate::read::{Gap, Liberties, Said, Tone};

/// The kinds of list, from the lowest rank to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Stray,
    Mentions,
    Positions,
    Lines,
    Brackets,
}

/// How much of a list is there, from the lowest rank to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    Excerpt,
    Gapped,
    Whole,
}

struct Ranked {
    rank: (Kind, Extent),
    list: Box<List>,
}

/// What the choice has passed over so far, in all scopes.
#[derive(Default)]
pub(super) struct Tally {
    pub liberties: Liberties,
    /// Closed lists of moves.
    pub lists: u64,
}

/// The lists of the whole text, or of one answer block.
#[derive(Default)]
pub(super) struct Scope {
    pub brackets: Option<Box<List>>,
    /// The open bracket follows `moves =`.
    pub named: bool,
    pub lines: Option<Box<List>>,
    pub positions: Option<Box<List>>,
    /// The best closed list that has brackets, and the best that has none.
    best: [Option<Ranked>; 2],
    /// The tone of the prose since the last move.
    pub lead: Option<Tone>,
    /// Some of that prose says that the final answer follows.
    pub is_final: bool,
    /// While a fence is open and holds no move, the pause before it.
    pub fence: Option<Pause>,
    in_fence: bool,
    /// The last line is an ellipsis that belongs to no list.
    pub after_ellipsis: bool,
}

impl Scope {
    /// A list that knows what led up to it.
    pub fn new_list(&mut self, game: &Game<'_>) -> Box<List> {
        let mut list = Box::new(List::new(game));
        list.lead = self.lead.unwrap_or(Tone::Plain);
        list.is_final = self.is_final;
        list.late_start = take(&mut self.after_ellipsis);
        list.outlines = u64::from(self.lead == Some(Tone::Outline));
        list
    }

    /// The open list that a move would join.
    #[inline]
    pub fn open_moves(&mut self) -> Option<&mut List> {
        self.brackets.as_deref_mut().or(self.lines.as_deref_mut())
    }

    pub fn open_list(&mut self) -> Option<&mut List> {
        self.brackets.as_deref_mut().or(self.lines.as_deref_mut()).or(self.positions.as_deref_mut())
    }

    /// Opens again the lines that prose ended at the goal, if this move carries on their numbers.
    pub fn reopen_for(&mut self, game: &Game<'_>, tally: &mut Tally, said: &Said) {
        let runs_on = |best: &mut Ranked| {
            let List { seen, step, last, pause, player, .. } = &*best.list;
            (*step, said.step, said.style, said.mention) == (Some(*seen), Some(seen + 1), last.style, false)
                && (best.rank.0 == Kind::Lines && *pause < Pause::Break && player.is_seen_at_goal(game))
        };
        let follows_prose = matches!(self.lead, Some(Tone::Plain | Tone::Part));
        if self.lines.is_none()
            && self.brackets.is_none()
            && follows_prose
            && let Some(best) = self.best[1].take_if(runs_on)
        {
            tally.lists -= 1;
            (self.lines, self.lead) = (Some(best.list), None);
        }
    }

    /// Something other than a move has come.
    pub fn pause(&mut self, game: &Game<'_>, tally: &mut Tally, tone: Tone, ends_positions: bool) {
        let ends = |list: &mut List| {
            list.note_prose(tone);
            tone == Tone::Final || list.is_over(game)
        };
        if self.lines.as_deref_mut().is_some_and(ends) {
            self.close_lines(game, tally);
        }
        if ends_positions && self.positions.as_deref_mut().is_some_and(ends) {
            self.close_positions(game, tally);
        }
    }

    /// A fence parts lists, unless it holds no move, as round a picture.
    pub fn pass_fence(&mut self, game: &Game<'_>, tally: &mut Tally) {
        let before = self.lines.as_ref().map(|list| list.pause.max(Pause::Prose));
        self.pause(game, tally, Tone::Heading, true);
        self.in_fence = !self.in_fence;
        if self.in_fence {
            self.fence = before;
        } else if let Some((list, before)) = self.lines.as_mut().zip(self.fence.take()) {
            list.pause = before;
        }
    }

    pub fn close_lines(&mut self, game: &Game<'_>, tally: &mut Tally) {
        let list = self.lines.take();
        self.shelve(game, tally, list, Kind::Lines);
    }

    pub fn close_positions(&mut self, game: &Game<'_>, tally: &mut Tally) {
        let list = self.positions.take();
        self.shelve(game, tally, list, Kind::Positions);
    }

    pub fn close_brackets(&mut self, game: &Game<'_>, tally: &mut Tally) {
        let mut list = self.brackets.take();
        if let Some(list) = list.as_mut().filter(|_| self.named) {
            list.player.prefer_zero_if_it_opens();
        }
        self.shelve(game, tally, list, Kind::Brackets);
    }

    /// Keeps a list that has ended, if none before it ranks higher.
    fn shelve(&mut self, game: &Game<'_>, tally: &mut Tally, list: Option<Box<List>>, kind: Kind) {
        let Some(mut list) = list.filter(|list| list.seen > 0 && !list.is_outline()) else { return };
        list.close();
        let earlier = self.best[1].as_ref().map(|best| &*best.list);
        let kind = match kind {
            Kind::Lines if list.is_stray(earlier) => Kind::Stray,
            Kind::Lines if list.only_mentions => Kind::Mentions,
            Kind::Lines if earlier.is_some_and(|earlier| list.is_remark_on(game, earlier)) => Kind::Mentions,
            Kind::Brackets if list.lead == Tone::Rules => Kind::Mentions,
            // One or two positions that are no moves apart are only pictures.
            Kind::Positions
                if list.player.play.moves == 0 && list.seen <= 2 && tally.liberties.contains(Liberties::PROSE) =>
            {
                return;
            }
            kind => kind,
        };
        let extent = match list.gap {
            _ if (list.lead.is_excerpt() || list.late_start) && !list.player.is_seen_at_goal(game) => Extent::Excerpt,
            Some(_) => Extent::Gapped,
            None => Extent::Whole,
        };
        tally.lists += u64::from(kind != Kind::Positions || list.player.play.moves > 0);
        let best = &mut self.best[usize::from(kind != Kind::Brackets)];
        if best.as_ref().is_none_or(|best| (kind, extent) >= best.rank) {
            *best = Some(Ranked { rank: (kind, extent), list });
        }
    }

    /// Empties the scope, and returns its best list.
    pub fn close(&mut self, game: &Game<'_>, tally: &mut Tally) -> Option<Box<List>> {
        self.close_brackets(game, tally);
        self.close_lines(game, tally);
        self.close_positions(game, tally);
        match take(self).best {
            [Some(brackets), Some(other)] => {
                // An abridged recap does not take the place of a complete answer.
                let abridged = brackets.list.gap == Some(Gap::Ellipsis) || brackets.rank.1 == Extent::Excerpt;
                let complete = other.rank == (Kind::Lines, Extent::Whole)
                    && (game.options.blind || other.list.player.is_at_goal(game));
                Some(if abridged && complete { other.list } else { brackets.list })
            }
            [brackets, other] => brackets.or(other).map(|best| best.list),
        }
    }
}
