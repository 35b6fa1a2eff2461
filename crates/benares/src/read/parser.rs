//! Turns one line, or one element of a bracketed list, into items.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::lexer::{Kind, Token, lex};
use super::line::Line;
use super::pattern::{Leeway, match_line};
use super::table::Table;
use super::tuple::StepAt;
use super::vocabulary::Vocabulary;
use super::words::{Word, classify};
use super::{Claim, Form, Gap, Item, Liberties, Said, Spot, Tone};
use crate::setup::Setup;
use crate::write::TemplatePart;

/// Reads lines, and remembers the little that one line settles for later ones.
pub(super) struct Parser<'a> {
    pub vocabulary: &'a Vocabulary<'a>,
    template: Option<&'a [TemplatePart]>,
    /// Our own formats, tried first where names are awkward.
    formats: Vec<Vec<TemplatePart>>,
    pub tokens: Vec<Token>,
    pub table: Option<Table>,
    /// The names in which positions are written.
    pub log_setup: Cow<'a, Setup>,
    /// A log has opened with the start position, so that `AC` is a position too.
    pub in_log: bool,
    pub seen_move: bool,
    /// The step that the next line of a template should have.
    pub next_step: u64,
    pub items: Vec<Item>,
}

/// Whether the same text would give the same items again.
pub(super) enum Outcome {
    /// It would, and so would the text with another step number.
    Repeatable(Option<StepAt>),
    /// This line has changed how lines are read.
    Changed,
}

pub(super) fn cursor<'c>(text: &'c str, vocabulary: &'c Vocabulary<'c>, tokens: &'c mut Vec<Token>) -> Cursor<'c> {
    let liberties = lex(text, vocabulary, tokens);
    Cursor { text, tokens, at: 0, vocabulary, liberties }
}

impl<'a> Parser<'a> {
    pub fn new(vocabulary: &'a Vocabulary<'a>, template: Option<&'a [TemplatePart]>) -> Parser<'a> {
        use TemplatePart::{Disk, From, Text, To};
        let text = |text: &str| Text(text.into());
        let mut formats = Vec::new();
        if vocabulary.awkward {
            let verb = if vocabulary.names_disks() { "Move " } else { "Move disk " };
            formats.push(vec![text(verb), Disk, text(" from "), From, text(" to "), To]);
            formats.push(vec![From, text("->"), To]);
        }
        let (tokens, items, log_setup) = (Vec::with_capacity(16), Vec::new(), Cow::Borrowed(vocabulary.setup));
        Parser {
            vocabulary,
            template,
            formats,
            tokens,
            table: None,
            log_setup,
            in_log: false,
            seen_move: false,
            next_step: 1,
            items,
        }
    }

    pub fn setup(&self) -> &'a Setup {
        self.vocabulary.setup
    }

    /// Whether the template opens with a placeholder or a digit, so that a line of digits may belong to a move.
    pub fn may_open_with_digits(&self) -> bool {
        !matches!(self.template, Some([TemplatePart::Text(text), ..]) if !text.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Whether a text is no more than `Peg C:`.
    pub fn is_peg_label(&self, text: &[u8]) -> bool {
        let label = str::from_utf8(text).ok().and_then(|text| text.trim_end().strip_suffix(':')).unwrap_or("");
        let is_peg = |(noun, name)| classify(noun) == Word::Peg && self.vocabulary.peg(name).is_some();
        label.trim_start_matches(['-', ' ']).split_once(' ').is_some_and(is_peg)
    }

    /// Reads text that fits both as a move rather than a position.
    pub fn expect_moves(&mut self) {
        self.seen_move = true;
    }

    /// Forgets the table or log that was open.
    pub fn start_afresh(&mut self) {
        (self.table, self.in_log, self.seen_move) = (None, false, false);
    }

    /// Fills `items`.
    pub fn parse(&mut self, text: &str) -> Outcome {
        self.items.clear();
        if let Some(parts) = self.template {
            return Outcome::Repeatable(self.by_template(parts, text));
        }
        if let Some(found) =
            self.formats.iter().find_map(|parts| match_line(parts, text, self.vocabulary, 0, Leeway::None))
        {
            self.items.push(Item::Move(Said::new(found.claim, Form::Worded)));
            return Outcome::Repeatable(None);
        }
        if let Some(step) = self.row(text) {
            return Outcome::Repeatable(step);
        }
        let line = cursor(text, self.vocabulary, &mut self.tokens);
        let step = Line::read(line, &mut self.items);
        if line.liberties.contains(Liberties::STRUCK)
            && matches!(self.items[..], [Item::Prose(Tone::Plain) | Item::Gap(Gap::CutOff)])
        {
            self.items = vec![Item::Liberty(Liberties::STRUCK)];
            return Outcome::Repeatable(None);
        }
        let (was_in_log, may_open_log) = (self.in_log, !self.seen_move);
        match self.items.iter().find(|item| matches!(item, Item::Move(_))) {
            Some(Item::Move(Said { form: Form::Worded, .. })) => (self.in_log, self.seen_move) = (false, true),
            // With one disk every move would also be two positions, and every first move would open a log.
            Some(Item::Move(_)) if !(was_in_log || may_open_log) || self.setup().puzzle().disks() == 1 => {}
            Some(Item::Move(_)) => self.seen_move = !self.positions(text, was_in_log),
            _ if self.tokens.iter().all(|token| matches!(token.kind, Kind::Mark(_) | Kind::Separator(_))) => {
                // A rule under a header, or a spreadsheet's empty row.
                self.items.retain(|_| text.trim().starts_with(['-', '=', '*', '_']) && self.table.is_none());
            }
            _ => {
                if !self.positions(text, true) && self.header(text) {
                    return Outcome::Changed;
                }
            }
        }
        if self.in_log == was_in_log { Outcome::Repeatable(step) } else { Outcome::Changed }
    }

    fn by_template(&mut self, parts: &[TemplatePart], text: &str) -> Option<StepAt> {
        let matched = |leeway| match_line(parts, text, self.vocabulary, self.next_step, leeway);
        let exists = |claim: Claim| claim.disk.is_some() || claim.from != Spot::Unknown || claim.to != Spot::Unknown;
        let named = matched(Leeway::None).or_else(|| matched(Leeway::Step));
        if let Some(found) = named.or_else(|| matched(Leeway::Names).filter(|found| exists(found.claim))) {
            let step = found.step.map(|(step, _)| step);
            self.items.push(Item::Move(Said { step, ..Said::new(found.claim, Form::Worded) }));
            // Where other digits touch the step, only the whole line says what it means.
            let stands_alone = |&(step, at): &StepAt| {
                text[at..].bytes().take_while(u8::is_ascii_digit).count() == step.max(1).ilog10() as usize + 1
                    && !text[..at].ends_with(|c: char| c.is_ascii_digit())
            };
            let once = parts.iter().filter(|&part| *part == TemplatePart::Step).count() == 1;
            return found.step.filter(|step| once && stands_alone(step));
        }
        Line::read(cursor(text, self.vocabulary, &mut self.tokens), &mut self.items);
        let opens_alike = matches!(parts.first(), Some(TemplatePart::Text(opening)) if opening.trim().len() > 1 && text.starts_with(opening));
        if opens_alike || self.items.iter().any(|item| matches!(item, Item::Move(Said { mention: false, .. }))) {
            self.items = vec![Item::Garbled];
        }
        self.items.retain(|item| !matches!(item, Item::Move(_)));
        if self.items.is_empty() {
            self.items.push(Item::Prose(Tone::Plain));
        }
        None
    }
}
