//! A log of successive positions, in place of moves.

use std::borrow::Cow;

use super::lexer::Kind;
use super::parser::{Parser, cursor};
use super::words::Word;
use super::{Item, Liberties};
use crate::names::PegNames;
use crate::puzzle::Position;
use crate::setup::Setup;

impl Parser<'_> {
    /// Replaces the items by the positions on a line, if it holds nothing else. Unless `any` will do, the first must be
    /// the start.
    pub fn positions(&mut self, text: &str, any: bool) -> bool {
        let disks = self.vocabulary.setup.puzzle().disks();
        if (text.len() as u64) < disks || disks == 0 {
            return false;
        }
        let mut tokens = std::mem::take(&mut self.tokens);
        let mut line = cursor(text, self.vocabulary, &mut tokens);
        line.label();
        // `Start: AAA`, `After move 2: ABC`
        let colon = line.rest().iter().take(5).position(|token| token.kind == Kind::Mark(b':'));
        let is_goal = line.rest().iter().take(colon.unwrap_or(0)).any(|token| token.kind == Kind::Word(Word::Target));
        line.at += colon.filter(|&colon| colon > 0).map_or(0, |colon| colon + 1);
        let is_prose = line.rest().iter().any(|token| {
            matches!(
                token.kind,
                Kind::Word(Word::The | Word::To | Word::Move | Word::Disk | Word::Disks | Word::Is | Word::Of)
            )
        });
        let (start, labelled) = (line.rest().first().map_or(text.len(), |token| token.start), line.at > 0);
        self.tokens = tokens;
        let body = text[start..].trim_end_matches(['`', '*', '"', '\'', '.', ',', ' ', '\t']);
        let found = if is_goal || (is_prose && !self.vocabulary.awkward) { None } else { self.positions_in(body) };
        let Some(found) = found else { return false };
        let opens_log = found.first() == Some(self.vocabulary.setup.puzzle().from());
        if !(any || opens_log) {
            return false;
        }
        self.in_log |= opens_log && !self.seen_move;
        self.items.clear();
        self.items.extend(labelled.then_some(Item::Liberty(Liberties::NUMBERING)));
        self.items.extend(found.into_iter().map(Item::Position));
        true
    }

    fn positions_in(&mut self, body: &str) -> Option<Vec<Position>> {
        let setup = self.vocabulary.setup;
        if !self.in_log && !setup.names().uses_numbers() && body.starts_with(['0', '1']) {
            // A log in numbers shows by its start position where they count from.
            let numbered = |first| {
                let names = PegNames::numbers(setup.names().pegs(), first);
                Some(Setup::with_names(setup.puzzle().clone(), names).ok()?.with_smallest_first(setup.smallest_first()))
            };
            let opens =
                |numbered: &Setup| several(numbered, body).is_some_and(|found| found[0] == *setup.puzzle().from());
            if let Some(numbered) =
                [0, 1].into_iter().filter_map(numbered).find(opens).filter(|_| setup.puzzle().disks() > 1)
            {
                self.log_setup = Cow::Owned(numbered);
            }
        }
        several(&self.log_setup, body)
    }
}

/// One position, or several with arrows or spaces between.
fn several(setup: &Setup, body: &str) -> Option<Vec<Position>> {
    let disks = setup.puzzle().disks();
    let one = |text: &str| {
        // A peg's name alone would be a whole tower.
        let fits = text.len() as u64 >= disks && (disks == 1 || !setup.names().knows(text));
        fits.then(|| setup.parse_position(text).ok())?
    };
    let split = |marks: &[char]| -> Option<Vec<Position>> {
        let pieces =
            body.split(marks).map(|piece| piece.trim_matches([' ', '-', '='])).filter(|piece| !piece.is_empty());
        body.contains(marks).then(|| pieces.map(one).collect::<Option<Vec<_>>>())?.filter(|found| found.len() > 1)
    };
    one(body).map(|position| vec![position]).or_else(|| split(&['>', '→'])).or_else(|| split(&[' ', ',', ';']))
}
