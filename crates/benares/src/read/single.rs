//! Texts that are read by themselves: moves that are already apart, and the first elements of a list.

use hashbrown::HashMap;

use super::claim::{Claim, Excerpt, PegRef};
use super::entry::{Content, Entry};
use super::label::{cues, is_gap};
use super::lexer::Lexer;
use super::markers::Cues;
use super::parser::Parser;
use super::repairs::TextRepairs;
use super::roles::Roles;
use super::vocabulary::Vocabulary;
use crate::write::Template;

const MOST_KNOWN: usize = 1 << 15;

/// Reads texts that each hold one move.
pub(crate) struct MoveReader<'a> {
    parser: Parser<'a>,
    roles: Roles<'a>,
    has_template: bool,
    known: HashMap<String, (Claim, TextRepairs)>,
}

impl<'a> MoveReader<'a> {
    pub fn new(vocabulary: &'a Vocabulary, template: Option<&'a Template>) -> MoveReader<'a> {
        let parser = Parser::new(vocabulary, template.map(Template::parts));
        MoveReader { parser, roles: Roles::new(vocabulary), has_template: template.is_some(), known: HashMap::new() }
    }

    /// The move, if the text holds exactly one, and the repairs that it needs.
    pub fn read(&mut self, text: &str) -> Option<(Claim, TextRepairs)> {
        if let Some(&known) = self.known.get(text) {
            self.parser.next_step += 1;
            return Some(known);
        }
        self.parser.lines.pairs_are_positions = Some(false);
        let mut entries = self
            .entries(text)
            .into_iter()
            .filter(|entry| !matches!(entry.content, Content::Position(_) | Content::Blank));
        let only = entries.next().filter(|_| entries.next().is_none())?;
        let found = (*only.claim()?, only.repairs - TextRepairs::MARKUP);
        if only.label.is_none() && text.len() < 256 && self.known.len() < MOST_KNOWN {
            self.known.insert(text.into(), found);
        }
        Some(found)
    }

    fn entries(&mut self, text: &str) -> Vec<Entry> {
        if self.has_template {
            self.parser.templated(text, &Excerpt::default());
        } else if text.len() <= super::PIECE_BYTES {
            self.parser.element(text, Excerpt::default());
        }
        let mut entries = std::mem::take(&mut self.parser.lines.entries);
        entries.iter_mut().for_each(|entry| self.roles.settle_one(entry));
        entries
    }

    pub(super) fn is_position(&mut self, text: &str) -> bool {
        matches!(&self.entries(text)[..], [Entry { content: Content::Position(_), .. }])
    }

    /// Whether a text is a position, or a move between pegs that no variable of a program could stand for. Numbers that
    /// spell a stack are no move if they stand alone.
    pub(super) fn is_step(&mut self, text: &str, is_alone: bool) -> bool {
        let is_literal = |claim: &Claim| {
            text.contains(['"', '\'']) || !matches!(claim.to, PegRef::Source | PegRef::Spare | PegRef::Target)
        };
        self.entries(text).first().is_some_and(|entry| {
            entry.claim().is_some_and(is_literal) && !(is_alone && entry.phrase.needs_repeating)
                || matches!(entry.content, Content::Position(_))
        })
    }

    pub(super) fn is_gap(&self, text: &str) -> bool {
        let lexer = Lexer::of(text.trim_start_matches(['#', '/']), self.parser.lines.vocabulary);
        is_gap(&lexer.tokens)
    }

    pub(super) fn cues(&self, text: &str) -> Cues {
        let lexer = Lexer::of(text, self.parser.lines.vocabulary);
        cues(&lexer.tokens)
    }
}
