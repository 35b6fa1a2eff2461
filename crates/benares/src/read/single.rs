//! Moves that are already apart.

use super::memo::Memo;
use super::parser::{Outcome, Parser};
use super::{Item, Liberties, PIECE_BYTES, Said, Vocabulary};
use crate::write::Template;

/// Reads texts that each hold one move.
pub(crate) struct MoveReader<'a> {
    parser: Parser<'a>,
    memo: Memo,
}

impl<'a> MoveReader<'a> {
    pub fn new(vocabulary: &'a Vocabulary<'a>, template: Option<&'a Template>) -> MoveReader<'a> {
        let mut parser = Parser::new(vocabulary, template.map(Template::parts));
        parser.expect_moves();
        MoveReader { parser, memo: Memo::default() }
    }

    /// The move, if the text holds exactly one.
    pub fn read(&mut self, text: &str) -> Option<Said> {
        let mut found = None;
        if text.len() <= PIECE_BYTES
            && !self.memo.recall(text.as_bytes(), |said| found = Some(*said))
            && let (Outcome::Repeatable(step), &[Item::Move(said)]) = (self.parser.parse(text), &self.parser.items[..])
        {
            let said = Said { liberties: said.liberties.without(Liberties::MARKUP), ..said };
            self.memo.learn(text.as_bytes(), said, step);
            found = Some(said);
        }
        self.parser.next_step += 1;
        found
    }
}
