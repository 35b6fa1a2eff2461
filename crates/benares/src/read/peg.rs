//! A peg in any words: `C`, `Peg 3`, `the right rod`.

use super::cursor::Cursor;
use super::lexer::Kind;
use super::words::{Word, classify};
use super::{Liberties, Spot};

impl Cursor<'_> {
    /// Whether this token is the name of a peg.
    pub fn is_peg_name(&self) -> bool {
        matches!(self.peek(), Some(Kind::Word(_) | Kind::Number(_))) && self.vocabulary.peg(self.spelling()).is_some()
    }

    /// Whether `A to B` starts here.
    pub fn is_route(mut self) -> bool {
        let exists = |spot: Option<Spot>| spot.is_some_and(|spot| spot != Spot::Unknown);
        exists(self.peg()) && self.eat_word(Word::To) && self.peg().is_some()
    }

    /// A peg in one token: a name, a number, or a capital letter that no peg has.
    pub fn bare_peg(&mut self) -> Option<Spot> {
        let spelling = self.spelling();
        let spot = match self.peek()? {
            Kind::Number(number) => self.vocabulary.numbered_peg(spelling, number),
            Kind::Word(_) => match self.vocabulary.peg(spelling) {
                Some(peg) => Spot::Peg(peg),
                None if matches!(spelling.as_bytes(), [b'A'..=b'Z']) => Spot::Unknown,
                None => return None,
            },
            _ => return None,
        };
        self.at += 1;
        Some(spot)
    }

    /// A peg in any words: `C`, `Peg 3`, `peg3`, `the right rod`.
    pub fn peg(&mut self) -> Option<Spot> {
        self.attempt(|cursor| {
            if let Some(spot) = cursor.attempt(Cursor::peg_after_noun) {
                return Some(spot);
            }
            if let (Some(Kind::Open), Some(Kind::Close)) = (cursor.peek(), cursor.ahead(2)) {
                return cursor.bracketed_peg();
            }
            let is_article = cursor.spelling() == "a"
                && matches!(cursor.ahead(1), Some(Kind::Word(Word::Other | Word::Peg | Word::Spare | Word::Disk)));
            if is_article {
                return None;
            }
            if !cursor.is_peg_name() {
                cursor.eat_word(Word::The);
            }
            let spot = cursor.attempt(Cursor::peg_after_noun).or_else(|| cursor.peg_by_role());
            let spot = spot.or_else(|| cursor.bare_peg()).or_else(|| cursor.attempt(Cursor::peg_glued_to_noun))?;
            let named = cursor.attempt(|cursor| {
                cursor.eat_if(is_peg_noun).then_some(())?;
                cursor.attempt(|cursor| cursor.is_peg_name().then(|| cursor.bare_peg())?).or(Some(spot))
            });
            named.or(Some(spot))
        })
    }

    fn peg_after_noun(&mut self) -> Option<Spot> {
        let initial = matches!(self.spelling(), "P" | "p" | "T" | "R") && !self.is_peg_name();
        if initial {
            self.at += 1;
            return (self.is_glued() && matches!(self.peek()?, Kind::Number(_))).then(|| self.bare_peg())?;
        }
        self.eat_if(is_peg_noun).then_some(())?;
        self.liberties |= Liberties::SPACING.when(self.is_glued());
        if !self.is_peg_name() {
            self.eat_if(|kind| matches!(kind, Kind::Mark(b'#' | b'-') | Kind::Word(Word::Id)));
        }
        if let Some(Kind::Word(Word::Cardinal(number))) = self.peek().filter(|_| !self.is_peg_name()) {
            self.at += 1;
            return Some(self.vocabulary.numbered_peg(&number.to_string(), number.into()));
        }
        self.bare_peg().or_else(|| self.bracketed_peg())
    }

    /// `[A]`. A number in brackets would be a stack.
    fn bracketed_peg(&mut self) -> Option<Spot> {
        let fits = self.eat(Kind::Open) && self.is_peg_name() && matches!(self.peek()?, Kind::Word(_));
        fits.then(|| self.bare_peg())?.filter(|_| self.eat(Kind::Close))
    }

    /// `PegA`.
    fn peg_glued_to_noun(&mut self) -> Option<Spot> {
        let spelling = self.spelling();
        let (noun, name) = spelling.split_at_checked(spelling.len().checked_sub(1)?)?;
        let capital = name.starts_with(char::is_uppercase) && is_peg_noun(Kind::Word(classify(noun)));
        let peg = self.vocabulary.peg(name).filter(|_| capital)?;
        self.at += 1;
        self.liberties |= Liberties::SPACING;
        Some(Spot::Peg(peg))
    }

    fn peg_by_role(&mut self) -> Option<Spot> {
        let Kind::Word(word) = self.peek().filter(|_| !self.is_peg_name())? else { return None };
        let peg = self.vocabulary.role(word)?;
        let before_noun = self.ahead(1).is_some_and(is_peg_noun);
        // In code, `source` is a variable.
        let is_code = self.text.trim_start().starts_with(['#', '/'])
            || self.text[..self.tokens[self.at].start].ends_with('{')
            || self.tokens[0].kind == Kind::Word(Word::Print);
        if (matches!(word, Word::Ordinal(_) | Word::Last) && !before_noun) || is_code {
            return None;
        }
        self.at += 1;
        self.liberties |= Liberties::ROLE;
        Some(Spot::Peg(peg))
    }
}

pub(super) fn is_peg_noun(kind: Kind) -> bool {
    matches!(kind, Kind::Word(Word::Peg | Word::Tower))
}
