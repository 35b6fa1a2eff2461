//! What is moved, in any words: `D3`, `the smallest ring`, `the top two disks`.

use super::Liberties;
use super::cursor::Cursor;
use super::lexer::Kind;
use super::words::Word;
use crate::puzzle::Disk;

/// What a sentence moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    Disk(Disk),
    /// `the top disk`.
    Top,
    /// `3 disks`, `disk n`, `the tower`.
    Several,
    /// `disk X`.
    Placeholder,
}

pub(super) fn disk_number(number: u64) -> Disk {
    Disk(u32::try_from(number).unwrap_or(u32::MAX))
}

impl Cursor<'_> {
    /// A disk in one token or two: `3`, `D3`, `disk 3`, or its name.
    pub fn bare_disk(&mut self) -> Option<Disk> {
        if let Some(disk) = self.vocabulary.disk(self.spelling()) {
            self.at += 1;
            return Some(disk);
        }
        self.attempt(|cursor| {
            if matches!(cursor.spelling(), "D" | "d") {
                cursor.at += 1;
                (cursor.is_glued() || !cursor.text[..cursor.tokens.get(cursor.at)?.start].ends_with(' '))
                    .then_some(())?;
            } else {
                cursor.eat_word(Word::Disk);
            }
            cursor.number().map(disk_number)
        })
    }

    /// What is moved, in words: `disk 3`, `the smallest ring`, `the top two disks`.
    pub fn subject(&mut self) -> Option<Subject> {
        self.attempt(|cursor| {
            if cursor.vocabulary.disk(cursor.spelling()).is_none() {
                cursor.eat_word(Word::The);
            }
            if let Some(subject) = cursor.attempt(Cursor::described_disk) {
                return Some(subject);
            }
            let is_number = matches!(cursor.peek()?, Kind::Number(_)) && !cursor.vocabulary.names_disks();
            if is_number { None } else { cursor.bare_disk().map(Subject::Disk) }
        })
    }

    fn described_disk(&mut self) -> Option<Subject> {
        let disks = self.vocabulary.setup.puzzle().disks();
        let (mut size, mut rank, mut several) = (None, None, false);
        for _ in 0..8 {
            if self.vocabulary.disk(self.spelling()).is_some() && self.ahead(1) != Some(Kind::Word(Word::Disk)) {
                return None;
            }
            match self.peek()? {
                Kind::Word(Word::Disk) => break,
                Kind::Word(Word::Disks) => return Some(Subject::Several),
                Kind::Word(Word::Tower) if !matches!(self.ahead(2), Some(Kind::Word(Word::To) | Kind::Arrow)) => {
                    return Some(Subject::Several);
                }
                Kind::Word(Word::From) if size.is_some() => break,
                Kind::Word(Word::To) if size.is_some() && !self.is_peg_name() => break,
                Kind::Word(Word::From | Word::To | Word::Move | Word::Verb | Word::Peg | Word::Tower) => return None,
                Kind::Word(Word::Smallest) => size = Some(rank.unwrap_or(1)),
                Kind::Word(Word::Largest) => size = Some((disks + 1).saturating_sub(rank.unwrap_or(1))),
                Kind::Word(Word::Small) if disks <= 3 => size = Some(1),
                Kind::Word(Word::Medium | Word::Middle) if disks == 3 && !self.is_peg_name() => size = Some(2),
                Kind::Word(Word::Large) if disks <= 3 => size = Some(disks),
                Kind::Word(Word::Ordinal(place)) => rank = Some(place.into()),
                Kind::Word(Word::Cardinal(count)) => several |= count > 1,
                Kind::Word(_) => several |= matches!(self.spelling(), "n" | "N" | "k" | "nth" | "kth"),
                Kind::Number(number) => {
                    if self.one_on().is_ordinal_ending() {
                        rank = Some(number);
                    } else {
                        several |= number != 1;
                    }
                }
                Kind::Mark(b'-') | Kind::Open | Kind::Close => {}
                _ => return None,
            }
            self.at += 1;
        }
        if self.eat_word(Word::Disk) {
            if let Some(subject) = self.attempt(Cursor::disk_after_noun) {
                return Some(subject);
            }
        } else if size.is_none() {
            return None;
        }
        self.eat_if(|kind| kind == Kind::Word(Word::Cardinal(1)));
        self.liberties |= Liberties::SIZE.when(size.is_some());
        Some(match size {
            _ if several => Subject::Several,
            Some(size) => Subject::Disk(disk_number(size)),
            None => Subject::Top,
        })
    }

    fn disk_after_noun(&mut self) -> Option<Subject> {
        self.liberties |= Liberties::SPACING.when(self.is_glued() && matches!(self.peek()?, Kind::Number(_)));
        if !(self.is_glued() && self.eat(Kind::Mark(b'-'))) {
            self.eat_all(|kind| matches!(kind, Kind::Mark(b'#') | Kind::Word(Word::Id | Word::Of)));
        }
        let bracketed = self.ahead(2) == Some(Kind::Close) && self.eat(Kind::Open);
        let subject = match (self.bare_disk(), self.peek()) {
            (Some(_), Some(Kind::Mark(b'-') | Kind::Word(Word::Filler)))
                if matches!(self.ahead(1), Some(Kind::Number(_) | Kind::Word(Word::Disk)))
                    && !matches!(self.ahead(2), Some(Kind::Arrow)) =>
            {
                Subject::Several
            }
            (Some(disk), _) => Subject::Disk(disk),
            (None, Some(Kind::Word(Word::Cardinal(number)))) => {
                self.at += 1;
                Subject::Disk(Disk(number.into()))
            }
            (None, _) if matches!(self.spelling(), "n" | "N" | "k" | "i") => Subject::Several,
            (None, Some(Kind::Word(Word::Other) | Kind::Mark(b'?' | b'-')))
                if !bracketed && !matches!(self.ahead(1), Some(Kind::Word(Word::To) | Kind::Arrow)) =>
            {
                self.at += 1;
                self.number();
                Subject::Placeholder
            }
            _ => return None,
        };
        self.at += usize::from(bracketed);
        Some(subject)
    }
}
