//! Finds what a line of free text says: its moves, its position, or that it is talk.

use super::action::action;
use super::claim::{Excerpt, PegRef};
use super::entry::{Content, Entry, Lead};
use super::label::{Label, cues, is_gap, label, layout};
use super::lexer::Lexer;
use super::markers::{Cues, Marker};
use super::phrase::{Phrase, Tone, phrase};
use super::repairs::TextRepairs;
use super::stacks::{Stack, listed_position, position, stacks};
use super::token::{Side, Slot, Token};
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
            layout: layout(text, label, cues),
            indent: text.len() - text.trim_start().len(),
            label: label.number.map(|number| number as i64),
            cues,
            ..Entry::new(Content::Talk, repairs, excerpt)
        };
        let body = &tokens[label.length..];
        if self.add_positions(body, &line) {
            return;
        }
        if let Some(phrase) = action(text, self.vocabulary) {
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
            Some((unglued, is_digits)) => self.clauses(&unglued, line, is_digits),
            None => self.clauses(body, line, false),
        }
    }

    /// Adds a line's moves, a clause at a time, and then what follows the last.
    fn clauses(&mut self, tokens: &[Token<'_>], line: Entry, needs_repeating: bool) {
        let (mut at, mut end, mut label, mut first_form) = (0, 0, Label::default(), None);
        let mut talk = Phrase::default();
        while at < tokens.len() && tokens[at..].iter().any(|token| token.slot.is_some()) {
            let (mut phrase, length) = self.phrase(&tokens[at..]);
            let is_first = first_form.is_none();
            phrase.needs_repeating |= needs_repeating;
            phrase.is_cut =
                at + length == tokens.len() && !phrase.has(Side::To) && tokens[at + length - 1].marker != Marker::Junk;
            let is_whole = phrase.is_marked()
                && tokens[at].marker != Marker::Open
                && (phrase.has(Side::From) || phrase.tone <= Tone::Ordered)
                && !phrase.is_spoilt;
            let is_sequel = is_whole
                || phrase.words == 0 && (first_form == Some(phrase.form) || phrase.is_spoilt && phrase.has(Side::From));
            if if is_first { self.may_be_move(&phrase, &tokens[at..]) } else { is_sequel && !phrase.is_several } {
                self.end_drawing();
                first_form = first_form.or(Some(phrase.form));
                let mut entry =
                    Entry { content: Content::Unsettled, cues: cues(&tokens[end..at + length]), ..line.clone() };
                entry.label = label
                    .number
                    .or(phrase.step)
                    .map(|number| number as i64)
                    .filter(|_| !is_first || line.label.is_none())
                    .or(line.label.filter(|_| is_first));
                entry.repairs |= phrase.repairs
                    | if is_first && tokens[..at].iter().any(|token| token.hash != 0) {
                        TextRepairs::PROSE
                    } else {
                        TextRepairs::empty()
                    };
                let is_outline = phrase.is_several
                    || phrase.tone == Tone::Aim
                        && phrase.opening != 0
                        && !phrase.cues.contains(Cues::REMARK)
                        && !phrase.has(Side::From);
                self.entries.push(Entry { phrase, ..entry });
                end = at + length;
                if is_outline {
                    break;
                }
            } else if is_first && (phrase.cues.contains(Cues::RULES) || self.is_drawing(&tokens[at..], length)) {
                break;
            } else if at == 0 {
                talk = phrase;
            }
            at += length.max(1);
            at += tokens[at..]
                .iter()
                .take_while(|token| matches!(token.marker, Marker::Stop | Marker::Comma | Marker::Close))
                .count();
            if first_form.is_some()
                && tokens.get(at).is_some_and(|token| token.marker == Marker::Ellipsis)
                && is_gap(&tokens[at..=at])
                && tokens[end..at].iter().all(|token| token.hash == 0)
            {
                self.entries.push(Entry { content: Content::Gap, label: None, ..line.clone() });
            }
            label = super::label::label(&tokens[at..]);
            label = if label.number.is_some() && at + label.length < tokens.len() { label } else { Label::default() };
            at += label.length;
        }
        let rest = &tokens[end..];
        if let Some(last) = self.entries.last_mut().filter(|_| first_form.is_some() && !rest.is_empty()) {
            let is_punctuation = rest.iter().all(|token| token.marker.is_separator());
            last.repairs |= if is_punctuation { TextRepairs::PUNCTUATION } else { TextRepairs::COMMENT };
        }
        let drawn = if rest.len() > 1 { stacks(rest, self.vocabulary) } else { Vec::new() };
        if !drawn.is_empty() {
            return self.draw(drawn, Entry { cues: cues(rest), label: None, ..line });
        }
        if first_form.is_none() {
            self.end_drawing();
            let content = match tokens {
                [only] if let Some(count) = only.value() => Content::Count(count),
                _ if is_gap(tokens) => Content::Gap,
                _ => Content::Talk,
            };
            let label = line.label.or(talk.step.map(|number| number as i64));
            self.entries.push(Entry { content, phrase: talk, label, ..line });
        }
    }

    /// The phrase that opens some tokens. What stands in brackets is a remark, unless there is no move without it.
    pub fn phrase(&mut self, tokens: &[Token<'_>]) -> (Phrase, usize) {
        let mut read = |reads_brackets| phrase(tokens, self.vocabulary, &mut self.other_names, reads_brackets);
        let opens = tokens.first().is_some_and(|first| first.marker == Marker::Open);
        let is_move = |phrase: &Phrase| {
            phrase.is_marked()
                || phrase.slots.iter().filter(|slot| slot.can_be_peg()).count() > 1
                    && phrase.tone == Tone::Plain
                    && !phrase.is_english
        };
        let mut found = read(opens);
        let has_brackets = tokens[..found.1].iter().any(|token| token.marker == Marker::Open);
        if has_brackets && (!is_move(&found.0) || opens && found.0.words != 0) {
            let other = read(!opens);
            let is_named = !opens && other.0.slots.len() > found.0.slots.len();
            found = if is_move(&other.0) || is_named && found.0.slots.len() > 1 && !other.0.is_english {
                other
            } else {
                found
            };
        }
        found.0.needs_repeating |=
            !found.0.is_marked() && (found.0.tone != Tone::Plain || self.is_like_a_stack(&found.0.slots));
        found
    }

    /// Numbers that run one way, or that no peg has, are more likely a picture or a sum.
    fn is_like_a_stack(&self, slots: &[Slot]) -> bool {
        let numbers = || slots.iter().map(|slot| slot.number);
        let is_past_the_pegs = numbers().next_back().flatten() > Some(self.vocabulary.peg_count as u64);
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
            && !tokens.iter().any(|token| token.marker == Marker::From)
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
