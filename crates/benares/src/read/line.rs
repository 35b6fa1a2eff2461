//! One line: its label, then its moves, or else what kind of prose it is.

use super::cursor::Cursor;
use super::label::Label;
use super::lexer::{Kind, Token, is_separator};
use super::prose::Prose;
use super::sentence::Reading;
use super::tuple::StepAt;
use super::words::Word;
use super::{Claim, Form, Gap, Item, Liberties, Said, Spot, Style, Tone};

/// Reads lines into `items`.
pub(super) struct Line<'a, 'i> {
    pub cursor: Cursor<'a>,
    pub items: &'i mut Vec<Item>,
    pub label: Label,
    /// The moves from here on stand in prose.
    pub mention: bool,
}

impl Cursor<'_> {
    fn any_move(&mut self) -> Reading {
        match self.tuple() {
            Reading::Nothing => self.sentence(),
            reading => reading,
        }
    }

    /// Whether nothing but punctuation or a comment is left.
    fn only_comment_left(mut self) -> bool {
        self.eat_all(|kind| matches!(kind, Kind::Separator(_) | Kind::Mark(b'.') | Kind::Close));
        match self.peek() {
            None | Some(Kind::Ellipsis | Kind::Mark(b'#' | b'/')) => true,
            Some(Kind::Open | Kind::Mark(b'-')) => matches!(self.ahead(1), Some(Kind::Word(_))) && !self.is_glued(),
            _ => false,
        }
    }
}

impl<'a, 'i> Line<'a, 'i> {
    /// Reads a whole line. Returns its step number, if it has one.
    pub fn read(mut cursor: Cursor<'a>, items: &'i mut Vec<Item>) -> Option<StepAt> {
        let label = cursor.label();
        let mut line = Line { cursor, items, label, mention: false };
        if !(line.keyed() || line.moves(true) || line.led_in() || line.mentions()) {
            line.cursor = cursor;
            line.prose();
        }
        if let [Item::Prose(tone @ (Tone::Plain | Tone::Outline))] = &mut line.items[..]
            && opens_later_part(cursor)
        {
            *tone = Tone::Part;
        }
        line.label.step.or(label.step)
    }

    pub fn push(&mut self, claim: Claim, form: Form) {
        // "From source to target" is more often the method than a move.
        let by_role = self.cursor.liberties.contains(Liberties::ROLE);
        let (mention, step) = (self.mention || by_role, self.label.step.map(|(step, _)| step));
        let liberties = self.cursor.liberties | Liberties::MENTION.when(self.mention);
        let ends_in_colon = self.cursor.tokens.last().is_some_and(|token| token.kind == Kind::Mark(b':'));
        let style = if ends_in_colon { Style::Heading } else { self.label.style };
        let firm = self.mention && !by_role && Prose::new(self.cursor.text, self.cursor.tokens).is_firm();
        self.items.push(Item::Move(Said { claim, step, form, style, mention, firm, liberties }));
    }

    /// Adds what was taken after the last move to that move.
    fn take(&mut self, liberties: Liberties) {
        if let Some(Item::Move(said)) = self.items.last_mut() {
            said.liberties |= liberties;
        }
    }

    fn keyed(&mut self) -> bool {
        let is_key = |pair: &[Token]| {
            matches!(pair[0].kind, Kind::Word(Word::To | Word::Target | Word::Peg | Word::Tower))
                && matches!(pair[1].kind, Kind::Mark(b':' | b'='))
        };
        let is_object = self.cursor.text.trim_start_matches([' ', '\t', '-']).starts_with('{');
        let opens_with_key = matches!(self.cursor.peek(), Some(Kind::Word(Word::Disk | Word::From | Word::Move)));
        if !(is_object || opens_with_key && self.cursor.rest().windows(2).take(24).any(is_key)) {
            return false;
        }
        if let [Some(Kind::Word(Word::Moves)), _, Some(Kind::Number(count))] = [0, 1, 2].map(|by| self.cursor.ahead(by))
        {
            self.items.push(Item::Count(count));
            return true;
        }
        match self.cursor.keyed() {
            (Reading::Move(claim, form), step) => {
                // The quotes belong to the notation.
                self.cursor.liberties = Liberties::NUMBERING.when(self.label.style != Style::Plain);
                self.label.step = self.label.step.or(step);
                self.push(claim, form);
                true
            }
            (reading, _) => is_object && self.fault(reading),
        }
    }

    /// Reports a move that went wrong, unless it is a title or code.
    pub fn fault(&mut self, reading: Reading) -> bool {
        let has = |wanted| self.cursor.tokens.iter().take(3).any(|token| token.kind == wanted);
        let is_title =
            self.label.style == Style::Heading || self.cursor.text.trim_end_matches(['*', ' ']).ends_with(':');
        let has_ellipsis = self.cursor.rest().iter().take(12).any(|token| token.kind == Kind::Ellipsis);
        let item = match reading {
            Reading::Outline if Prose::new(self.cursor.text, self.cursor.tokens).is_gap() => Item::Gap(Gap::Ellipsis),
            Reading::Outline => Item::Prose(Tone::Outline),
            Reading::Nothing | Reading::Move(..) => return false,
            _ if is_title || self.mention || has(Kind::Word(Word::Print)) => return false,
            _ if has_ellipsis => Item::Gap(Gap::Ellipsis),
            Reading::CutOff => Item::Gap(Gap::CutOff),
            Reading::Garbled => Item::Garbled,
        };
        self.items.push(item);
        true
    }

    /// Reads the moves that start at the cursor, if any do.
    pub fn moves(&mut self, opens_line: bool) -> bool {
        let (start, mention) = (self.cursor, self.mention);
        let is_sentence = [0, 1].map(|by| start.ahead(by))
            == [Word::Move, Word::Disk].map(|word| Some(Kind::Word(word)))
            && start.ahead(3) == Some(Kind::Word(Word::From));
        if !is_sentence && self.values() {
            return true;
        }
        let mut reading = self.cursor.any_move();
        if reading == Reading::Nothing {
            self.mention |= self.cursor.fillers();
            if self.cursor.at > start.at {
                reading = self.cursor.any_move();
            }
        }
        if let Reading::Move(claim, form) = reading {
            self.push(claim, form);
            self.more_moves(claim, form);
            return true;
        }
        let found = (opens_line || reading == Reading::Outline) && self.fault(reading);
        (self.cursor, self.mention) = (start, mention);
        found
    }

    /// A line of nothing but values: `A C`, `1,A,C`, `AC AB CB`, `1 3, 1 2`.
    fn values(&mut self) -> bool {
        let mut cursor = self.cursor;
        if cursor.eat_word(Word::Move) {
            cursor.eat(Kind::Mark(b':'));
        }
        let bracketed =
            cursor.at == self.cursor.at && matches!(cursor.ahead(1), Some(Kind::Word(_))) && cursor.eat(Kind::Open);
        // One row of a table without a header may start with its step.
        let mut row = cursor;
        let step = row.tokens.get(row.at).map(|token| token.start).and_then(|start| Some((row.number()?, start)));
        let separator = row.peek().filter(|&kind| is_separator(kind));
        row.eat_if(is_separator);
        let uniform = separator.is_some() || !row.rest().iter().take(4).any(|token| is_separator(token.kind));
        if let Some((claim, form)) = row.values(3).filter(|_| step.is_some() && uniform && row.only_comment_left()) {
            (self.cursor, self.label.step) = (row, step);
            self.push(claim, form);
            self.more_moves(claim, form);
            return true;
        }
        for count in [3, 2, 1] {
            let (mut trial, mut found) = (cursor, Vec::new());
            while let Some(next) =
                trial.attempt(|next| if count == 1 { next.pair_in_a_word() } else { next.values(count) })
            {
                found.push(next);
                if trial.only_comment_left() {
                    break;
                }
                // Triples run together could as well be pairs.
                if !trial.eat_all(|kind| is_separator(kind) || kind == Kind::Word(Word::Filler))
                    && count == 3
                    && next.1 == Form::Numbers
                {
                    break;
                }
            }
            if let Some(&(claim, form)) = found.last().filter(|_| trial.only_comment_left()) {
                trial.eat_if(|kind| bracketed && kind == Kind::Close);
                self.cursor = trial;
                found.into_iter().for_each(|(claim, form)| self.push(claim, form));
                self.more_moves(claim, form);
                return true;
            }
        }
        false
    }

    /// Reads what follows a move: more moves in the same notation, a comment, an ellipsis.
    pub fn more_moves(&mut self, mut last: Claim, form: Form) {
        let alike =
            |other| other == form || matches!((form, other), (Form::Bare, Form::Numbers) | (Form::Numbers, Form::Bare));
        loop {
            let start = self.cursor.at;
            self.cursor.eat_all(|kind| matches!(kind, Kind::Separator(_) | Kind::Mark(b'.' | b'!') | Kind::Close));
            let punctuated =
                self.cursor.tokens[start..self.cursor.at].iter().any(|token| matches!(token.kind, Kind::Mark(_)));
            self.take(Liberties::PUNCTUATION.when(punctuated));
            match self.cursor.peek() {
                None => return,
                Some(Kind::Mark(b'#' | b'/')) => return self.comment(),
                Some(Kind::Ellipsis) => return self.items.push(Item::Gap(Gap::Ellipsis)),
                _ if self.cursor.spelling() == "etc" => return self.items.push(Item::Gap(Gap::Ellipsis)),
                _ => {}
            }
            let mut next = self.cursor;
            let label = next.attempt(|next| next.numbered_label(false));
            next.liberties |= Liberties::NUMBERING.when(label.is_some());
            let modal = next.fillers();
            if let Some(to) = next.attempt(Cursor::onward).filter(|_| matches!(form, Form::Worded | Form::Arrow)) {
                if last.disk.is_none() {
                    // `A → B → C` could be two moves, or the way that a disk circles.
                    self.items.pop();
                    return self.items.push(if self.mention { Item::Prose(Tone::Plain) } else { Item::Garbled });
                }
                (self.cursor, last) = (next, Claim::new(last.disk, last.to, to));
                self.label.step = None;
                self.push(last, form);
                continue;
            }
            next.eat(Kind::Arrow);
            let in_brackets = next.peek() == Some(Kind::Open) && matches!(form, Form::Worded | Form::Arrow);
            let is_pddl = last.onto.is_some();
            match next.any_move() {
                Reading::Move(claim, other) if alike(other) && (!in_brackets || is_pddl || !restates(claim, last)) => {
                    self.mention |= modal;
                    (self.cursor, last) = (next, claim);
                    self.label = label.unwrap_or(Label { step: None, ..self.label });
                    self.push(claim, other);
                }
                reading @ (Reading::CutOff | Reading::Garbled)
                    if !in_brackets && !modal && self.cursor.at > start && self.fault(reading) =>
                {
                    return;
                }
                _ => {
                    if !self.skip_clause() {
                        return self.comment();
                    }
                }
            }
        }
    }

    /// Passes a comment, and says whether a move may follow it.
    fn skip_clause(&mut self) -> bool {
        self.take(Liberties::COMMENT);
        if self.cursor.skip_brackets() {
            return true;
        }
        let is_picture =
            matches!(self.cursor.peek(), Some(Kind::Arrow | Kind::Mark(b':' | b'=') | Kind::Word(Word::State)))
                || matches!(self.cursor.ahead(1), Some(Kind::Mark(b':' | b'=')));
        self.cursor.at += 1;
        while !(self.cursor.is_done() || matches!(self.cursor.peek(), Some(Kind::Separator(_) | Kind::Mark(b'.')))) {
            self.cursor.at += usize::from(!self.cursor.skip_brackets());
        }
        self.mention = true;
        let has_verb =
            self.cursor.rest().iter().take(64).any(|token| matches!(token.kind, Kind::Word(Word::Move) | Kind::Arrow));
        !is_picture && has_verb
    }

    fn comment(&mut self) {
        self.take(Liberties::COMMENT);
        let rest = self.cursor.rest();
        if rest.iter().any(|token| token.kind == Kind::Ellipsis) && Prose::new(self.cursor.text, rest).is_gap() {
            self.items.push(Item::Gap(Gap::Ellipsis));
        }
    }
}

impl Cursor<'_> {
    /// `→ C` or `to C`, where the disk that just moved moves on.
    fn onward(&mut self) -> Option<Spot> {
        self.eat_if(|kind| matches!(kind, Kind::Arrow | Kind::Word(Word::To))).then_some(())?;
        let to = self.peg().filter(|&to| to != Spot::Unknown)?;
        matches!(self.peek(), None | Some(Kind::Arrow | Kind::Separator(_) | Kind::Mark(b'.') | Kind::Word(Word::To)))
            .then_some(to)
    }
}

/// Whether a line opens like `Phase 2`. A step or a part is as often one of the reasoning, with a list of its own.
fn opens_later_part(mut line: Cursor<'_>) -> bool {
    line.at = line.tokens.iter().take_while(|token| matches!(token.kind, Kind::Mark(_))).count();
    ["phase", "stage"].iter().any(|word| line.spelling().eq_ignore_ascii_case(word))
        && matches!(line.ahead(1), Some(Kind::Number(2..)))
}

/// Whether a move in brackets says again what the move before it said.
fn restates(claim: Claim, last: Claim) -> bool {
    claim.from == last.from && claim.to == last.to
}
