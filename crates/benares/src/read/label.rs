//! What may stand before a move: a number, a bullet, a few idle words.

use super::cursor::Cursor;
use super::lexer::{Kind, is_separator};
use super::tuple::StepAt;
use super::words::Word;
use super::{Liberties, Style};

/// The number or bullet before a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Label {
    pub step: Option<StepAt>,
    pub style: Style,
}

impl Cursor<'_> {
    /// `3.`, `- `, `Step 3:`, `### Move 3)`.
    pub fn label(&mut self) -> Label {
        let mut label = Label::default();
        self.eat_all(|kind| matches!(kind, Kind::Separator(_) | Kind::Arrow));
        let heading = self.ahead(1).is_some_and(|kind| !matches!(kind, Kind::Number(_)))
            && self.eat_all(|kind| kind == Kind::Mark(b'#'));
        let word = self.spelling();
        let is_roman = ["ivxl", "IVXL"].iter().any(|digits| word.chars().all(|digit| digits.contains(digit)));
        let lettered = (word.len() == 1 && word.starts_with(char::is_lowercase) || is_roman && !self.is_peg_name())
            && matches!(self.ahead(1), Some(Kind::Close | Kind::Mark(b'.')));
        self.at += 2 * usize::from(lettered);
        if self.eat_all(|kind| matches!(kind, Kind::Mark(b'-' | b'+' | b'/')))
            || lettered
            || self.text.trim_start().starts_with("* ")
        {
            label.style = Style::Bullet;
        }
        // `1. Step 1:` has two.
        for _ in 0..2 {
            label = self.attempt(|cursor| cursor.numbered_label(label.step.is_some())).unwrap_or(label);
        }
        self.eat_all(|kind| label.step.is_some() && is_separator(kind));
        if heading {
            label.style = Style::Heading;
        }
        self.liberties |= Liberties::NUMBERING.when(label.style != Style::Plain);
        label
    }

    /// `3.`, `(3)` or `Step 3:`. With `only_titled`, the number must follow a word.
    pub fn numbered_label(&mut self, only_titled: bool) -> Option<Label> {
        let bracketed = self.eat(Kind::Open);
        let is_move = self.peek()? == Kind::Word(Word::Move);
        let titled = self.eat_if(|kind| matches!(kind, Kind::Word(Word::Step | Word::Move | Word::State)));
        let hash = self.eat(Kind::Mark(b'#'));
        let start = self.tokens.get(self.at)?.start;
        let mut step = Some((self.number()?, start));
        // `2.1` and `3/7`
        while let (Some(Kind::Mark(mark @ (b'.' | b'/'))), Some(Kind::Number(_))) = (self.peek(), self.ahead(1))
            && self.one_on().is_glued()
        {
            step = step.filter(|_| mark == b'/');
            self.at += 2;
        }
        let before_words = matches!(self.ahead(1), Some(Kind::Word(Word::Move | Word::Verb | Word::Disk)));
        let style = match self.peek() {
            Some(Kind::Close) => Style::Numbered,
            _ if bracketed || (only_titled && !titled) => return None,
            Some(Kind::Mark(b'.')) => Style::Numbered,
            Some(Kind::Mark(b':')) => Style::Colon,
            Some(Kind::Mark(b'-')) if !self.is_glued() || titled => Style::Numbered,
            Some(Kind::Separator(_)) if before_words || (titled && !is_move) => Style::Numbered,
            // `1st A to B`
            _ if self.is_ordinal_ending() && self.one_on().is_peg_name() => Style::Numbered,
            Some(Kind::Word(Word::Move)) => return Some(Label { step, style: Style::Numbered }),
            // `3 A->C`
            _ if !titled && self.route_follows() => return Some(Label { step, style: Style::Colon }),
            _ if (titled && !is_move) || hash || step.is_none() => return Some(Label { step, style: Style::Titled }),
            _ => return None,
        };
        self.at += 1;
        self.eat_if(|kind| matches!(kind, Kind::Mark(b':' | b'-') | Kind::Close));
        Some(Label { step, style: if titled { Style::Titled } else { style } })
    }

    fn route_follows(mut self) -> bool {
        self.eat_if(|kind| matches!(kind, Kind::Separator(b'|' | b'\t')));
        self.peg().is_some() && self.peek() == Some(Kind::Arrow)
    }

    /// Passes `Then we will`, and says whether it may state an aim rather than a move.
    pub fn fillers(&mut self) -> bool {
        let (start, mut modal) = (self.at, false);
        while let Some(kind) =
            self.peek().filter(|_| !self.is_peg_name() || self.ahead(1) == Some(Kind::Word(Word::Move)))
        {
            let before_verb =
                !matches!(self.ahead(1), Some(Kind::Word(Word::Disk | Word::Peg | Word::Smallest | Word::Largest)));
            match kind {
                Kind::Word(Word::Modal) => modal = true,
                Kind::Word(Word::To) if modal => {}
                Kind::Word(Word::Filler) => {}
                Kind::Word(Word::Ordinal(_) | Word::Last) if before_verb => {}
                Kind::Word(Word::Print) if self.ahead(1) == Some(Kind::Open) => self.at += 1,
                Kind::Separator(b',') if self.at > start => {}
                _ => break,
            }
            self.at += 1;
        }
        self.liberties |= Liberties::COMMENT.when(self.at > start);
        modal
    }
}
