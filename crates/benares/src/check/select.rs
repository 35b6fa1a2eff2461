//! Hears what the reader finds, deals it to lists, and gives the one that is to be judged.

use std::mem::take;

use super::error::{CheckError, MAX_LISTED_WORK};
use super::fit::Fit;
use super::game::Game;
use super::list::{GARBLED, List, Pause};
use super::scope::{Scope, Tally};
use crate::puzzle::Position;
use crate::read::{Claim, Gap, Item, KeptSource, Liberties, Listener, Said, Source, Style, Tone};
use crate::write::{CountLine, Layout};

/// The list to judge, and what was passed over.
pub(super) struct Choice {
    pub list: Option<Box<List>>,
    pub liberties: Liberties,
    pub other_lists: u64,
    /// The first thing that looked like a move but was not understood.
    pub garbled: Option<KeptSource>,
}

/// Hears a text, and plays each of its lists.
pub(super) struct Selector<'a> {
    game: &'a Game<'a>,
    scope: Scope,
    /// While an answer block is open, the text around it.
    outside: Option<Scope>,
    answer: Option<Box<List>>,
    tally: Tally,
    opened: u64,
    garbled: Option<KeptSource>,
    /// The count line that the options announce.
    count: Option<(u64, u64)>,
    /// Nothing that follows can change the verdict.
    pub done: bool,
    pub error: Option<CheckError>,
}

impl<'a> Selector<'a> {
    pub fn new(game: &'a Game<'a>) -> Selector<'a> {
        let (scope, outside, answer, tally, garbled, count, error) = Default::default();
        Selector { game, scope, outside, answer, tally, opened: 0, garbled, count, done: false, error }
    }

    fn new_list(&mut self) -> Box<List> {
        self.opened += 1;
        if self.opened * self.game.setup.puzzle().disks() > MAX_LISTED_WORK {
            (self.done, self.error) = (true, Some(CheckError::TooManyLists));
        }
        self.scope.new_list(self.game)
    }

    fn answer_tag(&mut self, opens: bool) {
        match self.outside.take() {
            Some(outside) => {
                self.answer = self.scope.close(self.game, &mut self.tally).or(self.answer.take());
                self.scope = outside;
            }
            None => {
                self.scope.close_lines(self.game, &mut self.tally);
                self.scope.close_positions(self.game, &mut self.tally);
            }
        }
        if opens {
            self.outside = Some(take(&mut self.scope));
        }
    }

    pub fn finish(mut self) -> Result<Choice, CheckError> {
        self.answer_tag(false);
        let outside = self.scope.close(self.game, &mut self.tally);
        if self.answer.is_some() {
            self.tally.liberties = self.tally.liberties.without(Liberties::TAG) | Liberties::ANSWER;
        }
        let mut list = self.answer.take().or(outside);
        if self.game.options.count.is_some() {
            let list = list.get_or_insert_with(|| Box::new(List::new(self.game)));
            let (line, why) = match self.count {
                None => (0, "the line with the number of moves is missing".into()),
                Some((line, count)) => (line, format!("the count says {count} moves, but there are {}", list.seen)),
            };
            if self.count.is_none_or(|(_, count)| count != list.seen) {
                list.player.fail_whole(why, line);
            }
        }
        let other_lists = self.tally.lists.saturating_sub(1);
        let choice = Choice { list, liberties: self.tally.liberties, other_lists, garbled: self.garbled };
        self.error.map_or(Ok(choice), Err)
    }

    /// The list that is being read, opened if there is none.
    fn current(&mut self) -> &mut List {
        if self.scope.brackets.is_none() && self.scope.lines.is_none() {
            self.scope.lines = Some(self.new_list());
        }
        self.scope.open_moves().expect("one was just opened")
    }

    /// Whether a move would stand in another list than one before it.
    fn has_earlier_list(&self) -> bool {
        let has_log = self.scope.positions.as_ref().is_some_and(|log| log.seen > 0);
        self.tally.lists > 0 || has_log || (self.scope.brackets.is_some() && self.scope.lines.is_some())
    }

    /// Takes some liberties, or under `--strict` ends the reading there. Says whether to go on.
    fn take(&mut self, liberties: Liberties, source: Source<'_>) -> bool {
        self.tally.liberties |= liberties;
        let Some(liberty) = liberties.words().next().filter(|_| self.game.options.strict) else { return true };
        let mut list = self
            .scope
            .positions
            .take()
            .filter(|list| list.seen > 0)
            .or_else(|| self.scope.close(self.game, &mut self.tally))
            .unwrap_or_else(|| self.new_list());
        list.gap = None;
        list.fail(&format!("is not strict: a lenient reader would have {}", liberty.replace("took", "taken")), source);
        (self.answer, self.outside, self.done) = (Some(list), None, true);
        false
    }

    #[inline(never)]
    fn hear_unusual_move(&mut self, said: &Said, source: Source<'_>) {
        let game = self.game;
        if self.done || (game.options.strict && !self.take(said.liberties, source)) {
            return;
        }
        if let Some(list) = self.scope.lines.as_mut().filter(|_| self.scope.brackets.is_none()) {
            match list.fit(game, said) {
                Fit::Add => {}
                Fit::NewList => self.scope.close_lines(self.game, &mut self.tally),
                Fit::Ignore(liberty) => {
                    self.take(liberty, source);
                    return;
                }
            }
        }
        self.scope.reopen_for(game, &mut self.tally, said);
        if game.options.strict && !self.take(Liberties::SECOND_LIST.when(self.has_earlier_list()), source) {
            return;
        }
        let verifies_steps = matches!(game.options.layout, Layout::Template(_));
        let list = self.current();
        list.late_start |= list.seen == 0 && said.style != Style::Colon && said.step.is_some_and(|step| step > 1);
        if verifies_steps && said.step.is_some_and(|step| step != list.seen + 1) {
            list.fail("has the wrong step number", source);
        }
        list.add(game, said, source);
        (self.scope.lead, self.scope.is_final, self.scope.fence) = (None, false, None);
    }

    fn hear_position(&mut self, position: &Position, source: Source<'_>) {
        let game = self.game;
        if self.scope.lines.as_ref().is_some_and(|list| list.seen > 0) {
            self.scope.pause(self.game, &mut self.tally, Tone::Plain, false);
            self.take(Liberties::PICTURE, source);
            return;
        }
        let starts_again =
            |list: &List| list.pause == Pause::Break && list.seen > 0 && position == game.setup.puzzle().from();
        if self.scope.positions.as_deref().is_some_and(starts_again) {
            self.scope.close_positions(self.game, &mut self.tally);
        }
        let mut list = self.scope.positions.take().unwrap_or_else(|| self.new_list());
        list.add_position(game, position, source);
        list.seen += u64::from(list.seen == 0 && list.player.has_stopped());
        let liberties = list.liberties;
        self.scope.positions = Some(list);
        if game.options.strict {
            self.take(liberties, source);
        }
    }

    fn hear_gap(&mut self, gap: Gap, source: Source<'_>) {
        let (game, in_brackets) = (self.game, self.scope.brackets.is_some());
        let is_prose =
            self.scope.open_list().is_none_or(|list| gap != Gap::CutOff && !in_brackets && list.is_over(game));
        if is_prose {
            self.scope.pause(self.game, &mut self.tally, Tone::Plain, true);
            self.take(Liberties::PROSE, source);
            self.scope.after_ellipsis = gap == Gap::Ellipsis;
        } else if (!game.options.strict || self.take(Liberties::GAP, source))
            && let Some(list) = self.scope.open_list()
        {
            list.note_gap(gap, source);
        }
    }

    fn hear_count(&mut self, count: u64, source: Source<'_>) {
        let has_moves = self.tally.lists > 0
            || [&self.scope.lines, &self.scope.positions].into_iter().flatten().any(|list| list.seen > 0);
        match self.game.options.count {
            Some(CountLine::First) if !has_moves && self.count.is_none() => self.count = Some((source.line, count)),
            Some(CountLine::Last) if has_moves || count == 0 => self.count = Some((source.line, count)),
            _ => _ = self.take(Liberties::COUNT, source),
        }
    }
}

impl Listener for Selector<'_> {
    #[inline]
    fn hear_move(&mut self, said: &Said, source: Source<'_>) {
        let (game, scope) = (self.game, &mut self.scope);
        let allowed = !game.options.strict || said.liberties.is_empty();
        match scope.open_moves() {
            Some(list) if list.seen > 0 && list.runs_on(said) && allowed => list.add(game, said, source),
            _ => self.hear_unusual_move(said, source),
        }
    }

    fn hear_stretch(&mut self, manner: &Said, claims: &[Claim]) -> usize {
        let list = self.scope.open_moves();
        list.filter(|list| list.seen > 0).map_or(0, |list| list.add_stretch(self.game, manner, claims))
    }

    fn played(&mut self) -> u64 {
        self.scope.open_list().map_or(0, |list| list.player.play.moves)
    }

    fn hear(&mut self, item: Item, source: Source<'_>) {
        let liberty = match item {
            _ if self.done => return,
            Item::Prose(_) => Liberties::PROSE,
            Item::Fence => Liberties::FENCE,
            Item::Answer { .. } => Liberties::TAG,
            Item::Forget => Liberties::THINKING,
            Item::Abandon => Liberties::PROSE,
            Item::Liberty(liberty) => liberty,
            _ => Liberties::NONE,
        };
        if !self.take(liberty, source) {
            return;
        }
        match item {
            Item::Move(said) => self.hear_move(&said, source),
            Item::Position(position) => self.hear_position(&position, source),
            Item::Count(count) => self.hear_count(count, source),
            Item::Gap(gap) => self.hear_gap(gap, source),
            Item::Prose(tone) => {
                self.scope.pause(self.game, &mut self.tally, tone, true);
                (self.scope.lead, self.scope.after_ellipsis) = (Some(tone), false);
                self.scope.is_final |= tone == Tone::Final;
            }
            Item::Fence => self.scope.pass_fence(self.game, &mut self.tally),
            Item::Header => self.scope.pause(self.game, &mut self.tally, Tone::Heading, true),
            Item::Garbled => {
                self.garbled.get_or_insert_with(|| source.keep());
                self.current().fail(GARBLED, source);
            }
            Item::Open { named } => (self.scope.brackets, self.scope.named) = (Some(self.new_list()), named),
            Item::Close => self.scope.close_brackets(self.game, &mut self.tally),
            Item::Abandon => self.scope.brackets = None,
            Item::Answer { opens } => self.answer_tag(opens),
            Item::Forget => {
                let tally = Tally { liberties: Liberties::THINKING, lists: 0 };
                *self = Selector { tally, opened: self.opened, ..Selector::new(self.game) }
            }
            Item::Liberty(_) => {}
        }
    }
}
