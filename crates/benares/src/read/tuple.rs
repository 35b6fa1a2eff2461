//! One move as bare values: `A C`, `AC`, `[1,0,2]`, `(move d1 d2 peg3)`, `{"disk":1,"from":"A","to":"C"}`.

use super::cursor::Cursor;
use super::disk::disk_number;
use super::lexer::{Kind, is_separator};
use super::sentence::Reading;
use super::words::Word;
use super::{Beneath, Claim, Form, Liberties, Spot};
use crate::puzzle::Peg;

/// A step number, and where in the line it starts.
pub(super) type StepAt = (u64, usize);

impl Cursor<'_> {
    /// Reads a move in brackets, with or without `move` before them. The cursor moves only past a move.
    pub fn tuple(&mut self) -> Reading {
        let mut cursor = *self;
        let named = cursor.eat_word(Word::Move);
        cursor.eat_if(|kind| named && kind == Kind::Word(Word::Disk));
        cursor.eat_if(|kind| named && matches!(kind, Kind::Mark(b'=' | b':')));
        if !cursor.eat(Kind::Open)
            || cursor.ahead(2) == Some(Kind::Word(Word::From)) && cursor.ahead(1) == Some(Kind::Close)
        {
            return Reading::Nothing;
        }
        let inside = cursor;
        let closed = |cursor: &mut Cursor<'_>, found| {
            cursor.eat(Kind::Separator(b','));
            cursor.eat(Kind::Close).then_some(found)
        };
        let found = None
            .or_else(|| cursor.attempt(|cursor| cursor.pddl().and_then(|claim| closed(cursor, (claim, Form::Worded)))))
            .or_else(|| cursor.attempt(|cursor| cursor.values(3).and_then(|found| closed(cursor, found))))
            .or_else(|| cursor.attempt(|cursor| cursor.values(2).and_then(|found| closed(cursor, found))))
            .or_else(|| cursor.attempt(|cursor| cursor.pair_in_a_word().and_then(|found| closed(cursor, found))))
            .or_else(|| match cursor.sentence() {
                Reading::Move(claim, form) => closed(&mut cursor, (claim, form)),
                _ => None,
            });
        let Some((claim, form)) = found else { return inside.broken_tuple(named) };
        if !named && form == Form::Numbers && cursor.has_stack_beside() {
            return Reading::Nothing;
        }
        *self = cursor;
        Reading::Move(claim, if named && form == Form::Numbers { Form::Bare } else { form })
    }

    /// Whether one of the next few brackets is too short for a move, as in `[3,2] [] [1]`.
    fn has_stack_beside(mut self) -> bool {
        (1..self.vocabulary.setup.names().pegs()).any(|_| {
            self.eat_all(is_separator);
            let start = self.at;
            let inside = self.ahead(1);
            self.skip_brackets() && self.at - start <= 3 && matches!(inside, Some(Kind::Close | Kind::Number(_)))
        })
    }

    fn broken_tuple(self, named: bool) -> Reading {
        let close = self.rest().iter().take(12).position(|token| token.kind == Kind::Close);
        let opens_with_value = matches!(self.peek(), Some(Kind::Number(_))) || self.is_peg_name();
        let is_list = self.ahead(1) == Some(Kind::Separator(b','));
        let is_pddl = self.peek() == Some(Kind::Word(Word::Move)) && self.ahead(2) != Some(Kind::Word(Word::Other));
        // A stack lists its disks in falling order.
        let numbers =
            self.rest().iter().take_while(|token| token.kind != Kind::Close).filter_map(|token| match token.kind {
                Kind::Number(number) => Some(number),
                _ => None,
            });
        let is_stack = numbers.clone().count() > 3 && numbers.is_sorted_by(|a, b| a > b && *b > 0);
        match close {
            None if self.rest().len() < 7 && (opens_with_value || is_pddl || named) => Reading::CutOff,
            Some(_) if opens_with_value && (named || is_list && !is_stack) => Reading::Garbled,
            Some(_) if is_pddl && self.one_on().bare_disk().is_some() => Reading::Garbled,
            _ => Reading::Nothing,
        }
    }

    /// `move d1 d2 peg3`: the disk, what it leaves, what it lands on.
    fn pddl(&mut self) -> Option<Claim> {
        self.eat_word(Word::Move).then_some(())?;
        let disk = Some(self.bare_disk()?);
        let (leaves, onto) = (Some(self.pddl_object()?), Some(self.pddl_object()?));
        Some(Claim { disk, leaves, onto, ..Claim::default() })
    }

    fn pddl_object(&mut self) -> Option<Beneath> {
        let names = self.vocabulary.setup.names();
        if let Some(Kind::Number(place)) = self.ahead(1).filter(|_| self.spelling() == "peg") {
            self.at += 1;
            let mut peg = self.bare_peg()?;
            if !names.uses_numbers() && (1..=names.pegs() as u64).contains(&place) {
                peg = Spot::Peg(Peg(place as u8 - 1));
            }
            return Some(Beneath { disk: None, peg });
        }
        let peg = self.vocabulary.peg(self.spelling()).map_or(Spot::Unsaid, Spot::Peg);
        let is_number = matches!(self.peek()?, Kind::Number(_));
        match (!is_number).then(|| self.bare_disk()).flatten() {
            None if peg != Spot::Unsaid => self.bare_peg().map(|peg| Beneath { disk: None, peg }),
            None => Some(Beneath { disk: None, peg: self.peg()? }),
            disk => Some(Beneath { disk, peg: if self.vocabulary.names_disks() { peg } else { Spot::Unsaid } }),
        }
    }

    /// Two values (from, to) or three (disk, from, to).
    pub fn values(&mut self, count: usize) -> Option<(Claim, Form)> {
        let start = self.at;
        let mut disk = None;
        let disk_last = count == 3 && self.is_peg_name() && matches!(self.peek()?, Kind::Word(_));
        if count == 3 && !disk_last {
            disk = Some(self.bare_disk()?);
            self.eat_if(|kind| is_separator(kind) || kind == Kind::Mark(b':'));
            if let Some((pair, form)) = self.pair_in_a_word() {
                return Some((Claim { disk, ..pair }, form));
            }
        }
        let from = self.peg()?;
        // `1-3`, but not `Total: 4-1`.
        let is_sum = self.liberties.contains(Liberties::COMMENT)
            && self.tokens.len() == start + 3
            && self.tokens[..start].last().is_some_and(|token| token.kind == Kind::Mark(b':'));
        let dash = count == 2 && !is_sum && self.is_glued() && matches!(self.ahead(1), Some(Kind::Number(_)));
        self.eat_if(|kind| is_separator(kind) || (dash && kind == Kind::Mark(b'-')));
        let to = self.peg()?;
        // Where pegs have names, the number in `1 B` is the disk.
        if let (2, Kind::Number(number), Spot::Number(_), Spot::Peg(_)) = (count, self.tokens[start].kind, from, to) {
            return Some((Claim::new(Some(disk_number(number)), Spot::Unsaid, to), Form::Bare));
        }
        if disk_last {
            self.eat_if(is_separator);
            disk = Some(self.bare_disk()?);
        }
        let worded = self.tokens[start..self.at].iter().any(|token| matches!(token.kind, Kind::Word(_)));
        if worded && from == Spot::Unknown && to == Spot::Unknown {
            return None;
        }
        Some((Claim::new(disk, from, to), if worded { Form::Bare } else { Form::Numbers }))
    }

    /// `AC`. One of the letters may lie a little past the last peg, which is a mistake rather than a word.
    pub fn pair_in_a_word(&mut self) -> Option<(Claim, Form)> {
        let word = self.spelling();
        let mut letters = word.char_indices().map(|(at, letter)| &word[at..at + letter.len_utf8()]);
        let (Some(Kind::Word(_)), Some(from), Some(to), None) =
            (self.peek(), letters.next(), letters.next(), letters.next())
        else {
            return None;
        };
        let near = |letter: &str| {
            let past = usize::from(letter.as_bytes()[0].wrapping_sub(b'A'));
            (past < (self.vocabulary.setup.names().pegs() + 3).min(26)).then_some(Spot::Unknown)
        };
        let spot = |letter| self.vocabulary.peg(letter).map(Spot::Peg).or_else(|| near(letter));
        let (from, to) = (spot(from)?, spot(to)?);
        let one_case = word == word.to_uppercase() || word == word.to_lowercase();
        if (from, to) == (Spot::Unknown, Spot::Unknown) || !(one_case || self.vocabulary.setup.names().case_matters()) {
            return None;
        }
        self.at += 1;
        Some((Claim::new(None, from, to), Form::Bare))
    }

    /// Reads keys and values in any order, to the end of the tokens: `"disk": 1, "from": "A"`, `src=A dst=C`.
    pub fn keyed(mut self) -> (Reading, Option<StepAt>) {
        let (mut claim, mut step, mut keys, mut unclear) = (Claim::default(), None, 0, false);
        while let Some(kind) = self.peek() {
            self.at += 1;
            let Kind::Word(key) = kind else { continue };
            let mut value = self;
            value.eat_all(|kind| matches!(kind, Kind::Word(Word::Peg | Word::Tower | Word::Id)));
            if !value.eat_if(|kind| matches!(kind, Kind::Mark(b':' | b'='))) {
                continue;
            }
            let start = value.tokens.get(value.at).map_or(0, |token| token.start);
            let slot = match key {
                Word::From | Word::Source => &mut claim.from,
                Word::To | Word::Target => &mut claim.to,
                Word::Disk => {
                    claim.disk = value.bare_disk();
                    if claim.disk.is_none() && !matches!(value.spelling(), "null" | "None") {
                        unclear = true;
                    }
                    self.at = value.at;
                    continue;
                }
                Word::Step | Word::Move | Word::Id => {
                    match value.sentence() {
                        Reading::Move(inner, _) => claim = Claim { disk: inner.disk.or(claim.disk), ..inner },
                        _ => step = step.or(value.number().map(|number| (number, start))),
                    }
                    self.at = value.at;
                    continue;
                }
                _ => continue,
            };
            keys += 1;
            if *slot != Spot::Unsaid {
                return (Reading::Garbled, None);
            }
            *slot = value.peg().unwrap_or_default();
            self.at = value.at;
        }
        let reading = match (claim.from, claim.to) {
            (Spot::Unknown, Spot::Unknown) | (Spot::Unsaid, Spot::Unsaid) => Reading::Nothing,
            (_, Spot::Unsaid) if !self.text.contains('}') => Reading::CutOff,
            (_, Spot::Unsaid) => Reading::Garbled,
            _ if unclear => Reading::Garbled,
            (Spot::Unsaid, _) if claim.disk.is_none() || keys > 1 => Reading::Garbled,
            _ => Reading::Move(claim, Form::Worded),
        };
        (reading, step)
    }
}
