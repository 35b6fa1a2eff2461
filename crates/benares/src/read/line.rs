//! Finds what a line of free text says: its moves, its position, or that it is talk.

use super::action::action;
use super::claim::{Excerpt, PegRef};
use super::clause::PhraseReader;
use super::entry::{Content, Entry, Lead};
use super::label::{Label, cues, is_gap, label, shape};
use super::lexer::Lexer;
use super::markers::{Cues, Marker};
use super::phrase::{Phrase, Tone};
use super::repairs::TextRepairs;
use super::stacks::{Stack, listed_position, position, stacks};
use super::token::{Side, Slot, Token, marker_at};
use super::vocabulary::Vocabulary;
use super::words::{spelt_positions, unglued};

/// Reads lines into entries.
pub(super) struct LineReader<'a> {
    pub vocabulary: &'a Vocabulary,
    pub entries: Vec<Entry>,
    /// The words that stand where a peg should, and are no name of one.
    pub other_names: Vec<String>,
    /// The stacks of a position that is drawn a peg a line, and its first line.
    drawn: Vec<Stack>,
    drawn_at: Excerpt,
    /// With two disks, `AB` is a move unless the first such word has one peg twice, as no move can.
    pub pairs_are_positions: Option<bool>,
    has_peg_zero: bool,
}

impl<'a> LineReader<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> LineReader<'a> {
        let (entries, other_names, drawn, drawn_at) = Default::default();
        LineReader { vocabulary, entries, other_names, drawn, drawn_at, pairs_are_positions: None, has_peg_zero: false }
    }

    /// Adds the entries of a line, given its tokens.
    pub fn read(&mut self, text: &str, lexer: Lexer<'_, '_>, excerpt: Excerpt) {
        let Lexer { tokens, mut repairs, .. } = lexer;
        let (label, cues) = (label(&tokens), cues(&tokens));
        repairs.set(TextRepairs::NUMBERING, label.lead != Lead::Nothing);
        let line = Entry {
            shape: shape(text, label, cues),
            indent: text.len() - text.trim_start().len(),
            label: label.number.map(|number| number as i64),
            cues,
            ..Entry::new(Content::Talk, repairs, excerpt)
        };
        let body = &tokens[label.length..];
        if self.add_positions(body, &line) {
            return;
        }
        // Only the name of an action can hold "from" or "to", and then it is joined up.
        let is_worded = |token: &Token<'_>| matches!(token.marker, Marker::From | Marker::To);
        let may_be_action = body.iter().filter(|token| token.slot.is_some()).count() > 2
            && (!body.iter().any(is_worded) || text.contains(['-', '_']));
        if let Some(phrase) = may_be_action.then(|| action(text, self.vocabulary)).flatten() {
            self.end_drawing();
            let step = body.iter().take(2).find_map(|token| token.value()).map(|number| number as i64);
            return self.entries.push(Entry {
                content: Content::Unsettled,
                phrase,
                label: line.label.or(step),
                repairs: repairs - TextRepairs::SPACING,
                ..line
            });
        }
        match unglued(body, self.vocabulary) {
            Some((unglued, is_digits)) => {
                self.clauses(&unglued, line, body[0].value().filter(|_| is_digits && body.len() == 1))
            }
            None => self.clauses(body, line, None),
        }
    }

    /// Adds a line's moves, a clause at a time, and then what follows the last. `count` is the line as a number.
    fn clauses(&mut self, tokens: &[Token<'_>], line: Entry, count: Option<u64>) {
        // Where the next clause starts and the last move ended, the form of the first move, and the line's first words.
        let (mut at, mut end, mut first_form, mut talk) = (0, 0, None, None);
        let (last_slot, mut number) = (
            tokens
                .iter()
                .rposition(|token| token.slot.is_some() || matches!(token.marker, Marker::Arrow | Marker::From)),
            line.label,
        );
        while Some(at) <= last_slot {
            let (mut phrase, length) = self.phrase(&tokens[at..]);
            let is_move = first_form
                .map_or_else(|| self.may_be_move(&phrase, &tokens[at..]), |form| is_sequel(&phrase, form, tokens[at]));
            let ends_line = phrase.is_several
                || phrase.is_spoilt && phrase.has(Side::To)
                || phrase.tone == Tone::Aim && !phrase.has(Side::From);
            if is_move {
                (phrase.count, phrase.form) = (count, phrase.form ^ u64::from(count.is_some()));
                phrase.is_cut = at + length == tokens.len()
                    && !phrase.has(Side::To)
                    && tokens[at + length - 1].marker != Marker::Junk;
                let has_lead = tokens[end..at].iter().any(|token| token.hash != 0);
                let repairs =
                    line.repairs | phrase.repairs | if has_lead { TextRepairs::PROSE } else { TextRepairs::empty() };
                let (label, cues) =
                    (number.take().or(phrase.step.map(|step| step as i64)), cues(&tokens[end..at + length]));
                (first_form, end) = (first_form.or(Some(phrase.form)), at + length);
                self.end_drawing();
                self.entries.push(Entry { content: Content::Unsettled, phrase, label, cues, repairs, ..line.clone() });
            } else if phrase.cues.contains(Cues::RULES) || self.is_drawing(&tokens[at..], length) {
                break;
            } else {
                talk.get_or_insert(phrase);
            }
            at += length.max(1);
            at += tokens[at..]
                .iter()
                .take_while(|token| matches!(token.marker, Marker::Stop | Marker::Comma | Marker::Close))
                .count();
            if is_move && ends_line {
                break;
            } else if is_move && marker_at(tokens, at) == Marker::Ellipsis {
                self.entries.push(Entry { content: Content::Gap, label: None, ..line.clone() });
            } else if let Label { number: Some(next), length, .. } = label(&tokens[at..]) {
                (number, at) = (Some(next as i64), at + length);
            }
        }
        let rest = &tokens[end..];
        if let Some(last) = self.entries.last_mut().filter(|_| end > 0 && !rest.is_empty()) {
            let is_punctuation = rest.iter().all(|token| token.marker.is_separator());
            last.repairs |= if is_punctuation { TextRepairs::PUNCTUATION } else { TextRepairs::COMMENT };
        }
        let drawn = if rest.len() > 1 { stacks(rest, self.vocabulary) } else { Vec::new() };
        if !drawn.is_empty() {
            self.draw(drawn, Entry { cues: cues(rest), label: None, ..line });
        } else if end == 0 {
            self.end_drawing();
            let content = match tokens {
                [only] if let Some(count) = only.value() => Content::Count(count),
                _ if is_gap(tokens) => Content::Gap,
                _ => Content::Talk,
            };
            let phrase = talk.unwrap_or_default();
            let label = line.label.or(phrase.step.map(|step| step as i64));
            self.entries.push(Entry { content, phrase, label, ..line });
        }
    }

    /// The phrase that opens some tokens. What stands in brackets is a remark, unless there is no move without it.
    pub fn phrase(&mut self, tokens: &[Token<'_>]) -> (Phrase, usize) {
        let mut read = |brackets| PhraseReader::new(tokens, self.vocabulary, &mut self.other_names).read(brackets);
        let pegs = |phrase: &Phrase| phrase.slots.iter().filter(|slot| slot.can_be_peg()).count();
        let is_move = |phrase: &Phrase| {
            phrase.is_marked() || pegs(phrase) > 1 && phrase.tone == Tone::Plain && !phrase.is_english
        };
        let opens = marker_at(tokens, 0) == Marker::Open;
        let (mut phrase, mut length) = read(opens);
        let has_brackets = tokens[..length].iter().any(|token| token.marker == Marker::Open);
        if has_brackets && (!is_move(&phrase) || opens && phrase.words != 0) {
            (phrase, length) = Some(read(!opens)).filter(|(other, _)| is_move(other)).unwrap_or((phrase, length));
        }
        phrase.needs_repeating |=
            !phrase.is_marked() && (phrase.tone != Tone::Plain || self.is_like_a_stack(&phrase.slots));
        (phrase, length)
    }

    /// Numbers that run one way, or that no peg has, are more likely a picture or a sum.
    fn is_like_a_stack(&self, slots: &[Slot]) -> bool {
        let numbers = || slots.iter().map(|slot| slot.number);
        let is_past_the_pegs = numbers().next_back().flatten() > Some(self.vocabulary.peg_count as u32);
        let is_sorted = numbers().is_sorted_by(|a, b| a > b) || slots.len() > 2 && numbers().is_sorted_by(|a, b| a < b);
        numbers().all(|number| number > Some(0)) && (is_sorted || is_past_the_pegs)
    }

    /// Whether stacks start among the first `length` of some tokens.
    fn is_drawing(&self, tokens: &[Token<'_>], length: usize) -> bool {
        let marks = tokens[..length.min(64)]
            .iter()
            .any(|token| matches!(token.marker, Marker::Colon | Marker::Bar | Marker::Open));
        marks
            && !stacks(&tokens[..tokens.len().min(64)], self.vocabulary).is_empty()
            && !tokens[..length.min(64)].iter().any(|token| token.marker == Marker::From)
    }

    fn may_be_move(&self, phrase: &Phrase, tokens: &[Token<'_>]) -> bool {
        let has_side = phrase.slots.iter().any(|slot| matches!(slot.side, Side::From | Side::To));
        let is_rules = phrase.cues.contains(Cues::RULES) && !phrase.slots.iter().any(Slot::is_disk);
        let may_be_unmarked = || {
            (phrase.slots.len() > 1 || has_side || phrase.is_spoilt && !phrase.slots.is_empty())
                && !phrase.is_english
                && phrase.tone != Tone::Aim
                && !self.is_drawing(tokens, tokens.len())
        };
        !phrase.cues.contains(Cues::DENIAL)
            && !is_rules
            && if phrase.is_several { has_side } else { phrase.is_marked() || may_be_unmarked() }
    }

    /// Adds stacks to the position that is being drawn.
    pub fn draw(&mut self, stacks: Vec<Stack>, line: Entry) {
        for stack in stacks {
            if self.drawn.iter().any(|drawn| drawn.peg == stack.peg && stack.peg != PegRef::Unsaid) {
                self.end_drawing();
            }
            if self.drawn.is_empty() {
                self.drawn_at = line.excerpt.clone();
            }
            self.drawn.push(stack);
            if self.drawn.len() == self.vocabulary.peg_count {
                let content = Content::Position(position(&std::mem::take(&mut self.drawn), self.vocabulary));
                self.entries.push(Entry { content, excerpt: self.drawn_at.clone(), ..line.clone() });
            }
        }
    }

    /// Ends a drawing that leaves out pegs. It is a position if it shows every disk.
    pub fn end_drawing(&mut self) {
        if !self.drawn.is_empty() {
            let found = position(&std::mem::take(&mut self.drawn), self.vocabulary);
            let content = if found.pegs.is_empty() { Content::Blank } else { Content::Position(found) };
            self.entries.push(Entry::new(content, TextRepairs::PICTURE, self.drawn_at.clone()));
        }
    }

    /// Adds the positions that give a peg for each disk, and says whether the tokens are such.
    pub fn add_positions(&mut self, tokens: &[Token<'_>], line: &Entry) -> bool {
        let Some(lists) = spelt_positions(tokens, self.vocabulary) else { return false };
        self.has_peg_zero |= lists.iter().flatten().any(|&peg| peg == PegRef::Number(0));
        let position = |pegs: &Vec<PegRef>| listed_position(pegs, u16::from(!self.has_peg_zero), self.vocabulary);
        let Some(positions) = lists.iter().map(position).collect::<Option<Vec<_>>>() else { return false };
        if self.vocabulary.disk_count == 2 && !*self.pairs_are_positions.get_or_insert(lists[0][0] == lists[0][1]) {
            return false;
        }
        self.end_drawing();
        self.entries
            .extend(positions.into_iter().map(|found| Entry { content: Content::Position(found), ..line.clone() }));
        true
    }
}

/// Whether a later clause of a line is a move too, rather than a remark on the first.
fn is_sequel(phrase: &Phrase, first_form: u64, opening: Token<'_>) -> bool {
    let is_whole = phrase.is_marked() && !phrase.is_spoilt && (phrase.has(Side::From) || phrase.tone <= Tone::Ordered);
    let is_alike = phrase.words == 0 && (phrase.form == first_form || phrase.is_spoilt && phrase.has(Side::From));
    !phrase.is_several
        && !phrase.cues.contains(Cues::DENIAL)
        && (is_alike || is_whole && opening.marker != Marker::Open)
}
