//! A line that does not open with a move, though it may hold some further on.

use super::cursor::Cursor;
use super::lexer::Kind;
use super::line::Line;
use super::prose::Prose;
use super::sentence::Reading;
use super::words::Word;
use super::{Form, Gap, Item, Liberties, Said, Style, Tone};

fn ends_clause(kind: Kind) -> bool {
    matches!(kind, Kind::Separator(_) | Kind::Mark(b'.' | b':' | b'!' | b'-'))
}

impl Cursor<'_> {
    /// `A ot B`, or two pegs round a character that was saved in another encoding.
    fn is_spoilt_route(mut self) -> bool {
        let is_letter = matches!(self.peek(), Some(Kind::Word(_)));
        let leaves = self.is_peg_name() && self.peg().is_some();
        let is_slip = is_letter && !self.is_peg_name() && self.spelling().bytes().all(|letter| b"to".contains(&letter));
        let joins = self.eat_if(|kind| kind == Kind::Mark(b'~') || (is_slip && kind == Kind::Word(Word::Other)));
        leaves && joins && self.is_peg_name() && self.rest().len() == 1
    }
}

impl Line<'_, '_> {
    /// `Final answer: A->C, A->B`, `The moves are AC AB`.
    pub fn led_in(&mut self) -> bool {
        let start = self.cursor;
        let is_end = |kind| matches!(kind, Kind::Mark(b':' | b'=') | Kind::Separator(b'=') | Kind::Word(Word::Is));
        let ends = start.rest().iter().take(40).enumerate().filter(|(_, token)| is_end(token.kind));
        for (length, end) in ends.take(3) {
            let lead = &start.rest()[..length];
            let shows_pegs = start.is_peg_name()
                || lead.iter().any(|token| matches!(token.kind, Kind::Word(Word::State | Word::Peg | Word::Target)))
                || lead.first().is_some_and(|token| token.kind == Kind::Word(Word::Tower));
            let (count, label) = (self.items.len(), self.label);
            self.cursor.at = start.at + length + 1;
            self.cursor.liberties |= Liberties::COMMENT;
            self.cursor.eat(Kind::Mark(b':'));
            let inner = self.cursor.label();
            self.label = if inner.step.is_some() { inner } else { label };
            if self.moves(false) {
                let tone = Prose::new(start.text, lead).tone(true);
                let is_heading = tone.is_heading();
                let bare = matches!(self.items[count], Item::Move(Said { form: Form::Numbers | Form::Bare, .. }));
                // `All disks moved: A → C`
                let sums_up =
                    self.items.len() == count + 1 && lead.iter().any(|token| token.kind == Kind::Word(Word::Disks));
                let rambles = shows_pegs || length > 4 || end.kind == Kind::Word(Word::Is);
                let talk = !is_heading && (rambles || sums_up);
                let is_example = tone.is_excerpt() && (self.items.len() == count + 1 || lead.len() <= 2);
                let is_picture = talk && bare || shows_pegs && length <= 2;
                if !is_example && !is_picture {
                    for item in self.items[count..].iter_mut().filter(|_| talk) {
                        if let Item::Move(said) = item {
                            (said.mention, said.liberties) = (true, said.liberties | Liberties::MENTION);
                            said.firm |= !rambles;
                        }
                    }
                    if tone != Tone::Plain {
                        self.items.insert(count, Item::Prose(tone));
                    }
                    return true;
                }
                self.items.truncate(count);
                if is_example {
                    self.items.push(Item::Prose(Tone::Plain));
                    return true;
                }
            }
            (self.cursor, self.label) = (start, label);
        }
        false
    }

    /// `With B free, move disk 2 from A to B.`
    pub fn mentions(&mut self) -> bool {
        let start = self.cursor;
        let is_doubt = |word: &str| matches!(word, "If" | "if" | "example" | "like" | "Suppose" | "Otherwise");
        while let Some(kind) = self.cursor.peek().filter(|_| !is_doubt(self.cursor.spelling())) {
            self.cursor.at += 1;
            if !(ends_clause(kind) || kind == Kind::Word(Word::Filler)) {
                continue;
            }
            let mut next = self.cursor;
            next.fillers();
            self.cursor.at = next.at;
            if matches!(next.peek(), Some(Kind::Word(Word::Move | Word::Verb))) {
                match next.sentence() {
                    Reading::Move(claim, form) => {
                        (self.cursor, self.mention) = (next, true);
                        self.push(claim, form);
                        self.more_moves(claim, form);
                        return true;
                    }
                    Reading::Outline if self.cursor.at < start.at + 6 => return self.fault(Reading::Outline),
                    _ => {}
                }
            }
        }
        false
    }

    /// Says what a line without a move is.
    pub fn prose(&mut self) {
        let (cursor, rest) = (self.cursor, self.cursor.rest());
        // `Moisk 2 from Peg 1 to Peg 2`
        let has_route = (2..=3).any(|skip| {
            let mut route = Cursor { at: cursor.at + skip, ..cursor };
            matches!(route.tokens.get(route.at - 1).map(|token| token.kind), Some(Kind::Number(_)))
                && route.peek() == Some(Kind::Word(Word::From))
                && matches!(route.sentence(), Reading::Move(..))
                && route.is_done()
        });
        let item = match rest {
            [only] if self.label.style == Style::Plain && matches!(only.kind, Kind::Number(_)) => {
                Item::Count(Cursor { ..cursor }.number().unwrap_or(0))
            }
            _ if cursor.is_spoilt_route() => Item::Garbled,
            _ if has_route && self.label.style != Style::Heading => Item::Garbled,
            _ => match Prose::new(cursor.text, cursor.tokens) {
                prose if prose.is_gap() => Item::Gap(Gap::Ellipsis),
                prose if prose.hints_at_gap() => Item::Gap(Gap::Hint),
                prose => Item::Prose(prose.tone(false)),
            },
        };
        self.items.push(item);
    }
}
