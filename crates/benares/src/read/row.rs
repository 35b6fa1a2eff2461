//! The move and the position that titled cells hold: a row of a table, or the fields of an object.

use std::borrow::Cow;

use super::action::action;
use super::claim::Excerpt;
use super::entry::{Content, Entry, Lead};
use super::label::is_gap;
use super::lexer::Lexer;
use super::line::LineReader;
use super::markers::Marker;
use super::phrase::{Phrase, Tone};
use super::repairs::TextRepairs;
use super::stacks::{Stack, stacks};
use super::table::Column;
use super::token::{Side, Token};
use super::words::unglued;

/// All rows have one form, since their titles give the roles.
const FORM: u64 = 4;

struct TitledCell<'t> {
    column: Column,
    text: &'t str,
    tokens: Vec<Token<'t>>,
}

struct TitledRow<'t>(Vec<TitledCell<'t>>);

/// Adds the entries of a row, and says whether it had any.
pub(super) fn read_row(lines: &mut LineReader<'_>, fields: &[(Column, Cow<'_, str>)], excerpt: &Excerpt) -> bool {
    let (vocabulary, before) = (lines.vocabulary, lines.entries.len());
    let texts = fields.iter().map(|(column, text)| (*column, if text == "null" { "" } else { &**text }));
    let row = TitledRow(
        texts.map(|(column, text)| TitledCell { column, text, tokens: Lexer::of(text, vocabulary).tokens }).collect(),
    );
    let mut entry = Entry::new(Content::Unsettled, TextRepairs::empty(), excerpt.clone());
    entry.shape.lead = Lead::Row;
    let has_pegs = row.cell(Column::From).or(row.cell(Column::Disk).and(row.cell(Column::To))).is_some();
    let phrase = if has_pegs { row.move_in_columns(lines) } else { row.move_in_a_cell(lines) };
    if let Some(phrase) = phrase.filter(|_| !row.is_titled()) {
        let form = if phrase.is_action { phrase.form } else { FORM };
        let is_cut = phrase.is_spoilt && row.cell(Column::To).is_none() && fields.len() < 3;
        let phrase = Phrase { form, tone: Tone::Plain, needs_repeating: false, is_cut, ..phrase };
        lines.entries.push(Entry { phrase, label: row.label(), ..entry.clone() });
    } else if row.0.iter().any(|cell| is_gap(&cell.tokens)) && !row.has_value(Column::Disk) {
        lines.entries.push(Entry { content: Content::Gap, ..entry.clone() });
    }
    let mut drawn = row.stacks();
    if let Some(state) = row.cell(Column::State) {
        lines.pairs_are_positions = Some(true);
        lines.add_positions(state, &entry);
        drawn = stacks(state, vocabulary);
    }
    if drawn.iter().any(|stack| !stack.disks.is_empty()) {
        lines.draw(drawn, entry);
        lines.end_drawing();
    }
    lines.entries.len() > before
}

impl<'t> TitledRow<'t> {
    fn cell(&self, column: Column) -> Option<&[Token<'t>]> {
        self.0.iter().find(|cell| cell.column == column).map(|cell| &cell.tokens[..])
    }

    fn has_value(&self, column: Column) -> bool {
        self.cell(column).is_some_and(|tokens| tokens.iter().any(|token| token.slot.is_some()))
    }

    /// A cell's tokens after the marker that its title stands for.
    fn marked(&self, marker: Marker, column: Column) -> impl Iterator<Item = Token<'t>> {
        self.cell(column).into_iter().flat_map(move |tokens| [Token::sign(marker)].into_iter().chain(tokens.to_vec()))
    }

    fn label(&self) -> Option<i64> {
        let number = |cell: &TitledCell<'_>| {
            let mut words =
                cell.tokens.iter().filter(|token| !token.marker.is_separator() && token.marker != Marker::Step);
            words.next()?.value().filter(|_| words.next().is_none())
        };
        let numbers = self.0.iter().filter(|cell| matches!(cell.column, Column::Step | Column::Move)).find_map(number);
        numbers.map(|number| number as i64)
    }

    /// Whether words stand where the number of the step should, as in the title of a section or a total.
    fn is_titled(&self) -> bool {
        let first = &self.0[0];
        let holds_steps =
            first.column == Column::Step || first.column == Column::Move && self.cell(Column::From).is_some();
        let has_words = first.tokens.iter().any(|token| token.hash != 0 && token.slot.is_none());
        let is_alone =
            first.column == Column::Move && self.0.len() > 2 && self.0[1..].iter().all(|cell| cell.tokens.is_empty());
        self.label().is_none() && (holds_steps && has_words || is_alone)
    }

    fn move_in_columns(&self, lines: &mut LineReader<'_>) -> Option<Phrase> {
        let columns = [(Marker::Disk, Column::Disk), (Marker::From, Column::From), (Marker::To, Column::To)];
        let tokens: Vec<_> = columns.into_iter().flat_map(|(marker, column)| self.marked(marker, column)).collect();
        let mut phrase = lines.phrase(&tokens).0;
        let names_disk = phrase.slots.iter().any(|slot| slot.is_disk() && slot.disk.is_some());
        phrase.is_spoilt |= self.cell(Column::Disk).is_some_and(|tokens| tokens.len() > 1) && !names_disk;
        phrase.is_spoilt |= !phrase.is_marked() || self.cell(Column::From).is_some() && !phrase.has(Side::From);
        // Prose can have as many commas as a row.
        let is_row = self.label().is_some() || self.has_value(Column::Disk) || phrase.tone == Tone::Plain;
        (phrase.is_marked() || is_row && (self.has_value(Column::From) || self.has_value(Column::To))).then_some(phrase)
    }

    /// The first move in words; failing that, a planner's action, whose order of arguments is less sure.
    fn move_in_a_cell(&self, lines: &mut LineReader<'_>) -> Option<Phrase> {
        let mut first_action = None;
        for cell in self.0.iter().filter(|cell| matches!(cell.column, Column::Move | Column::Other)) {
            if let Some(action) = action(cell.text, lines.vocabulary) {
                first_action.get_or_insert(action);
                continue;
            }
            let parted = unglued(&cell.tokens, lines.vocabulary).filter(|(_, is_digits)| !is_digits);
            let mut tokens: Vec<_> =
                self.marked(Marker::Disk, Column::Disk).chain([Token::sign(Marker::Bar)]).collect();
            tokens.extend(parted.as_ref().map_or(&cell.tokens, |(parted, _)| parted));
            let phrase = lines.phrase(&tokens).0;
            let is_pair = cell.column == Column::Move && phrase.slots.iter().filter(|slot| slot.is_peg()).count() == 2;
            if phrase.is_marked()
                || is_pair && phrase.tone == Tone::Plain
                || cell.column == Column::Move && phrase.is_spoilt
            {
                return Some(phrase);
            }
        }
        first_action
    }

    /// The cells under the names of pegs.
    fn stacks(&self) -> Vec<Stack> {
        let stack = |cell: &TitledCell<'_>| match cell.column {
            Column::Stack(peg) => {
                Some(Stack { peg, disks: cell.tokens.iter().filter_map(|token| token.slot?.disk).collect() })
            }
            _ => None,
        };
        self.0.iter().filter_map(stack).collect()
    }
}
