//! A place among the tokens of a line.

use super::Liberties;
use super::lexer::{Kind, Token};
use super::vocabulary::Vocabulary;
use super::words::Word;

/// Copy it to try a reading, and keep the copy if the reading fits.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    pub at: usize,
    pub vocabulary: &'a Vocabulary<'a>,
    /// Those taken in reading this far.
    pub liberties: Liberties,
}

impl<'a> Cursor<'a> {
    pub fn ahead(&self, by: usize) -> Option<Kind> {
        self.tokens.get(self.at + by).map(|token| token.kind)
    }

    pub fn peek(&self) -> Option<Kind> {
        self.ahead(0)
    }

    /// A copy that stands at the next token.
    pub fn one_on(&self) -> Cursor<'a> {
        Cursor { at: self.at + 1, ..*self }
    }

    pub fn rest(&self) -> &'a [Token] {
        self.tokens.get(self.at..).unwrap_or_default()
    }

    pub fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn spelling(&self) -> &'a str {
        self.tokens.get(self.at).map_or("", |token| &self.text[token.start..token.end])
    }

    /// Whether nothing stands between this token and the one before.
    pub fn is_glued(&self) -> bool {
        self.at > 0 && !self.is_done() && self.tokens[self.at - 1].end == self.tokens[self.at].start
    }

    /// Whether this token is the end of `1st` or `4th`.
    pub fn is_ordinal_ending(&self) -> bool {
        self.is_glued() && matches!(self.spelling(), "st" | "nd" | "rd" | "th")
    }

    pub fn eat_if(&mut self, wanted: impl Fn(Kind) -> bool) -> bool {
        let found = self.peek().is_some_and(wanted);
        self.at += usize::from(found);
        found
    }

    pub fn eat(&mut self, wanted: Kind) -> bool {
        self.eat_if(|kind| kind == wanted)
    }

    pub fn eat_word(&mut self, wanted: Word) -> bool {
        self.eat(Kind::Word(wanted))
    }

    pub fn eat_all(&mut self, wanted: impl Fn(Kind) -> bool) -> bool {
        let start = self.at;
        while self.eat_if(&wanted) {}
        self.at > start
    }

    pub fn number(&mut self) -> Option<u64> {
        let Kind::Number(number) = self.peek()? else { return None };
        self.at += 1;
        Some(number)
    }

    /// Runs a reading, and stays in place if it does not fit.
    pub fn attempt<T>(&mut self, reading: impl FnOnce(&mut Cursor<'a>) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let found = reading(&mut trial)?;
        *self = trial;
        Some(found)
    }

    /// Passes a pair of brackets and all between them. An unclosed pair runs to the end of the line.
    pub fn skip_brackets(&mut self) -> bool {
        if !self.eat(Kind::Open) {
            return false;
        }
        let mut depth = 1;
        while let Some(kind) = self.peek().filter(|_| depth > 0) {
            depth += i32::from(kind == Kind::Open) - i32::from(kind == Kind::Close);
            self.at += 1;
        }
        true
    }

    /// Passes a remark inside a sentence: `(the smallest)`.
    pub fn skip_remark(&mut self) {
        let close = self.rest().iter().take(10).position(|token| token.kind == Kind::Close);
        let holds_a_route =
            |close| self.rest()[..close].iter().any(|token| token.kind == Kind::Arrow) || self.one_on().is_route();
        if let Some(close) = close.filter(|&close| self.peek() == Some(Kind::Open) && !holds_a_route(close)) {
            self.at += close + 1;
            self.liberties |= Liberties::COMMENT;
        }
    }
}
