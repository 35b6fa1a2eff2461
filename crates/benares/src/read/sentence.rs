//! One move in words or with an arrow: `Move disk 1 from A to C`, `Disk 1: A → C`, `A->C`.

use super::cursor::Cursor;
use super::disk::{Subject, disk_number};
use super::lexer::{Kind, is_separator};
use super::peg::is_peg_noun;
use super::words::Word;
use super::{Beneath, Claim, Form, Liberties, Spot};
use crate::puzzle::Disk;

/// What some tokens turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Move(Claim, Form),
    /// A move of several disks.
    Outline,
    /// The line ends before the move does.
    CutOff,
    Garbled,
    Nothing,
}

fn is_verb(kind: Kind) -> bool {
    matches!(kind, Kind::Word(Word::Move | Word::Verb))
}

/// The parts of a sentence that have been read.
#[derive(Default)]
struct Parts {
    verb: bool,
    subject: Option<Subject>,
    from: Option<Spot>,
    to: Option<Spot>,
    /// `onto disk 2`
    onto: Option<Disk>,
    /// The word `from` was there.
    says_from: bool,
    arrow: bool,
}

impl Cursor<'_> {
    /// Reads a sentence. The cursor moves only past a move.
    pub fn sentence(&mut self) -> Reading {
        let (mut cursor, mut parts) = (*self, Parts::default());
        cursor.opening(&mut parts);
        if parts.subject == Some(Subject::Several) {
            return if parts.verb || parts.from.is_some() { Reading::Outline } else { Reading::Nothing };
        }
        cursor.route(&mut parts);
        let reading = cursor.conclude(parts);
        if matches!(reading, Reading::Move(..)) {
            *self = cursor;
        }
        reading
    }

    /// The verb and the disk, in either order.
    fn opening(&mut self, parts: &mut Parts) {
        // `From A, move disk 1 to C`
        parts.from = self.attempt(|cursor| {
            let from = cursor.eat_word(Word::From).then(|| cursor.peg())??;
            cursor.eat(Kind::Separator(b','));
            cursor.peek().is_some_and(is_verb).then_some(from)
        });
        parts.says_from = parts.from.is_some();
        parts.verb = self.eat_if(is_verb);
        if parts.verb {
            self.eat_all(|kind| matches!(kind, Kind::Word(Word::Is) | Kind::Mark(b':' | b'=')));
        }
        parts.subject = self.subject().or_else(|| self.attempt(|cursor| cursor.number_as_subject(parts.verb)));
        if parts.subject.is_none() && parts.verb {
            parts.subject = self.attempt(Cursor::misspelt_subject);
        }
        if parts.subject.is_some() {
            self.skip_remark();
            loop {
                if self.is_peg_name() {
                    break;
                } else if self.eat_if(|kind| is_verb(kind) || kind == Kind::Word(Word::Moves)) {
                    parts.verb = true;
                } else if !self.eat_if(|kind| {
                    matches!(kind, Kind::Word(Word::Is) | Kind::Mark(b':' | b'-' | b'=') | Kind::Separator(_))
                }) {
                    break;
                }
            }
            self.attempt(Cursor::misspelt_from);
        }
    }

    /// `form` or `frm`, before a route.
    fn misspelt_from(&mut self) -> Option<()> {
        let word = self.spelling();
        let is_like = word.len() >= 3 && word.contains('m') && word.bytes().all(|letter| b"from".contains(&letter));
        self.liberties |= Liberties::WORDING;
        (is_like && !self.is_peg_name() && self.eat_word(Word::Other) && self.is_route()).then_some(())
    }

    /// `Move 1 from A to C`, `1 A->C`, `1 -> C`.
    fn number_as_subject(&mut self, verb: bool) -> Option<Subject> {
        let is_peg = self.is_peg_name();
        let bracketed = verb && self.ahead(2) == Some(Kind::Close) && self.eat(Kind::Open);
        let disk = disk_number(self.number()?);
        self.at += usize::from(bracketed);
        let mut next = *self;
        let fits = match next.peek()? {
            Kind::Word(Word::From) => true,
            Kind::Word(Word::To) | Kind::Arrow => {
                next.at += 1;
                !is_peg && matches!(next.peg(), Some(Spot::Peg(_))) && (verb || self.peek() == Some(Kind::Arrow))
            }
            _ => {
                next.eat_if(|kind| matches!(kind, Kind::Separator(_) | Kind::Mark(b':')));
                next.peg().is_some() && next.peek() == Some(Kind::Arrow)
            }
        };
        fits.then_some(Subject::Disk(disk))
    }

    /// `dsik 4` and `top`, if `from` follows.
    fn misspelt_subject(&mut self) -> Option<Subject> {
        self.eat_word(Word::The);
        let subject = if self.eat_word(Word::Top) || self.eat_word(Word::It) {
            Subject::Top
        } else {
            let mut letters: Vec<u8> = self.spelling().bytes().map(|letter| letter.to_ascii_lowercase()).collect();
            letters.retain(|letter| !b"disk".contains(letter));
            (self.spelling().len() >= 3 && letters.len() <= 1 && self.eat_word(Word::Other)).then_some(())?;
            self.liberties |= Liberties::WORDING;
            Subject::Disk(disk_number(self.number()?))
        };
        (self.peek() == Some(Kind::Word(Word::From))).then_some(subject)
    }

    /// Where from and where to.
    fn route(&mut self, parts: &mut Parts) {
        let bracketed = parts.subject.is_some() && self.eat(Kind::Open);
        if parts.from.is_none() {
            // `the disk on A to C`
            let on = self.attempt(|cursor| {
                cursor.eat_if(|kind| matches!(kind, Kind::Word(Word::On | Word::Of))).then_some(())?;
                let mut next = *cursor;
                next.top_of_peg().and(next.peek()).filter(|kind| matches!(kind, Kind::Word(Word::To) | Kind::Arrow))
            });
            let on = on.is_some();
            parts.says_from = on || self.eat_word(Word::From);
            self.eat_if(|kind| parts.says_from && matches!(kind, Kind::Mark(b':' | b'=') | Kind::Word(Word::Of)));
            parts.from = self.top_of_peg();
            if parts.says_from && parts.from.is_none() {
                return;
            }
        }
        if parts.from.is_some() {
            self.skip_remark();
            // `…from A and put it on C`
            self.attempt(|cursor| {
                cursor.eat_all(|kind| matches!(kind, Kind::Separator(b',') | Kind::Word(Word::Filler | Word::Is)));
                cursor.eat_if(is_verb).then(|| cursor.eat_word(Word::It));
                (parts.says_from && matches!(cursor.peek()?, Kind::Word(Word::To | Word::On))).then_some(())
            });
        }
        // `A-C`
        let dash = self.peek() == Some(Kind::Mark(b'-')) && matches!(parts.from, Some(Spot::Peg(_))) && {
            let ends = !matches!(self.ahead(2), Some(Kind::Word(_) | Kind::Arrow));
            matches!(self.ahead(1), Some(Kind::Word(_))) && (ends || self.ahead(3) == Some(Kind::Mark(b'-')))
        };
        parts.arrow = self.eat_if(|kind| kind == Kind::Arrow || dash);
        if !(parts.arrow || self.eat_word(Word::To) || (parts.verb && self.eat_word(Word::On))) {
            return;
        }
        self.eat_if(|kind| matches!(kind, Kind::Mark(b':' | b'=') | Kind::Word(Word::To)));
        parts.to = self.top_of_peg().or_else(|| self.attempt(|cursor| cursor.misspelt_peg(parts.from?)));
        if parts.to.is_none() {
            parts.onto = self.attempt(|cursor| {
                cursor.eat_all(|kind| matches!(kind, Kind::Word(Word::The | Word::Top | Word::Of)));
                (cursor.peek()? == Kind::Word(Word::Disk)).then(|| cursor.bare_disk())?
            });
        }
        if parts.to.is_some() && parts.from.is_none() {
            parts.from = self.attempt(|cursor| cursor.eat_word(Word::From).then(|| cursor.peg())?);
        }
        self.eat_if(|kind| bracketed && kind == Kind::Close);
    }

    fn top_of_peg(&mut self) -> Option<Spot> {
        self.attempt(|cursor| {
            cursor.eat_word(Word::The);
            (cursor.eat_word(Word::Top) && cursor.eat_word(Word::Of)).then(|| cursor.peg())?
        })
        .or_else(|| self.peg())
    }

    /// A capitalised word that ends a move from a peg that exists, and is no name cut short.
    fn misspelt_peg(&mut self, from: Spot) -> Option<Spot> {
        let word = self.spelling();
        let cut_short = self.vocabulary.setup.names().all().iter().any(|name| name.starts_with(word));
        let fits =
            from != Spot::Unknown && word.starts_with(char::is_uppercase) && !cut_short && !"Peg".starts_with(word);
        (fits && self.eat_word(Word::Other) && matches!(self.peek(), None | Some(Kind::Mark(b'.'))))
            .then_some(Spot::Unknown)
    }

    fn conclude(&mut self, parts: Parts) -> Reading {
        let mut disk = match parts.subject {
            Some(Subject::Disk(disk)) => Some(disk),
            _ => None,
        };
        let real = |spot: Option<Spot>| spot.is_some_and(|spot| spot != Spot::Unknown);
        if let Some(onto) = parts.onto {
            // Without a peg to leave, it more often describes a move than makes one.
            let onto = Some(Beneath { disk: Some(onto), peg: Spot::Unsaid });
            let claim = |from| Claim { disk, from, onto, ..Claim::default() };
            return parts
                .from
                .filter(|_| parts.verb)
                .map_or(Reading::Nothing, |from| Reading::Move(claim(from), Form::Worded));
        }
        let Some(to) = parts.to else { return self.failure(&parts, real(parts.from)) };
        if disk.is_none() && !real(parts.from) && (parts.from.is_none() || !real(parts.to)) {
            return if parts.verb && real(parts.to) && parts.subject.is_some() {
                Reading::Garbled
            } else {
                Reading::Nothing
            };
        }
        let runs_on = self.is_glued() && matches!(self.peek(), Some(Kind::Word(_) | Kind::Number(_)));
        let wavers = self.spelling() == "or"
            || (self.peek() == Some(Kind::Mark(b'/')) && self.is_glued() && {
                self.ahead(1) != Some(Kind::Mark(b'/'))
            });
        if parts.subject == Some(Subject::Placeholder) || runs_on || wavers {
            return if parts.verb || (parts.arrow && parts.subject != Some(Subject::Placeholder)) {
                Reading::Garbled
            } else {
                Reading::Nothing
            };
        }
        let words_follow = matches!(self.peek(), Some(Kind::Word(word)) if word != Word::Filler);
        let weak = !parts.verb && (parts.from.is_none() || !(parts.arrow || disk.is_some()));
        let explains = matches!(self.spelling(), "means" | "denotes" | "represents" | "indicates" | "stands");
        if (weak && words_follow) || explains {
            return Reading::Nothing;
        }
        if parts.subject.is_none() {
            disk = self.attempt(Cursor::disk_afterwards);
        }
        let form = if parts.arrow && !parts.verb { Form::Arrow } else { Form::Worded };
        Reading::Move(Claim::new(disk, parts.from.unwrap_or_default(), to), form)
    }

    /// `(disk 1)` after a route.
    fn disk_afterwards(&mut self) -> Option<Disk> {
        let bracketed = self.eat(Kind::Open);
        self.eat_if(|kind| !bracketed && matches!(kind, Kind::Mark(b':' | b'-') | Kind::Separator(b',' | b'|')));
        self.eat_if(is_verb);
        let disk = (self.peek()? == Kind::Word(Word::Disk)).then(|| self.bare_disk())??;
        (if bracketed { self.eat(Kind::Close) } else { self.is_done() }).then_some(disk)
    }

    /// What a sentence is that names no peg to go to.
    fn failure(&self, parts: &Parts, from_is_real: bool) -> Reading {
        let numbered = matches!(parts.subject, Some(Subject::Disk(_)));
        let left = self.rest().len();
        let only_words = self.rest().iter().all(|token| matches!(token.kind, Kind::Word(_)));
        // What is left may be the start of the next word, which may follow `Peg`.
        let ends = only_words && left <= 1 + usize::from(self.peek().is_some_and(is_peg_noun));
        let ends = ends && !self.text.trim_end().ends_with(['.', ':', '*']);
        let begun = parts.verb || (from_is_real && (parts.arrow || parts.subject.is_some() && parts.says_from));
        if ends && begun && (left == 0 || self.tokens[self.tokens.len() - 1].end - self.rest()[0].start <= 7) {
            return Reading::CutOff;
        }
        let rambles = self.rest().iter().filter(|token| matches!(token.kind, Kind::Word(_))).count() > 2;
        let meant = match (parts.verb, from_is_real) {
            (true, true) => (parts.says_from || parts.arrow) && (numbered || !rambles),
            (true, false) => numbered && (parts.says_from && left <= 7 || !rambles),
            (false, true) if self.peek() == Some(Kind::Mark(b'<')) => left <= 3,
            (false, true) => {
                parts.arrow && self.rest().iter().take(3).take_while(|token| !is_separator(token.kind)).count() <= 2
            }
            (false, false) => false,
        };
        if meant { Reading::Garbled } else { Reading::Nothing }
    }
}
